//! The winit loop. It sleeps until an event or a deadline, and never polls.

use anyhow::{Context, Result, bail};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    window::WindowId,
};

use super::{
    shell::{Shell, Wake},
    system,
};
use crate::{
    app::Launch,
    system::disk::{Folders, report_crashes_in},
};

/// Opens the window, and returns when it closes.
pub fn run(launch: Launch) -> Result<()> {
    system::check()?;
    let folders = Folders::find()?;
    report_crashes_in(folders.data.clone());
    let event_loop = match EventLoop::<Wake>::with_user_event().build() {
        Ok(event_loop) => event_loop,
        Err(error) => {
            log::debug!("{error}");
            bail!(
                "cannot connect to the display. Check that DISPLAY or WAYLAND_DISPLAY names a \
                 running desktop"
            );
        }
    };
    let mut handler = Handler {
        launch: Some(launch),
        folders,
        proxy: event_loop.create_proxy(),
        shell: None,
        result: Ok(()),
    };
    event_loop
        .run_app(&mut handler)
        .context("the connection to the display was lost")?;
    handler.result
}

struct Handler {
    launch: Option<Launch>,
    folders: Folders,
    proxy: EventLoopProxy<Wake>,
    shell: Option<Shell>,
    result: Result<()>,
}

impl Handler {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.result = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<Wake> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(launch) = self.launch.take() {
            match Shell::open(event_loop, &self.proxy, self.folders.clone(), launch) {
                Ok(shell) => self.shell = Some(shell),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(shell) = &mut self.shell
            && let Err(error) = shell.handle(event_loop, &event)
        {
            self.fail(event_loop, error);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        if let Some(shell) = &mut self.shell {
            shell.wake(event_loop, wake);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let due = self.shell.as_mut().and_then(|shell| shell.tick(event_loop));
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// Under Wayland, GPU and clipboard state must go before the display connection does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(shell) = self.shell.take() {
            shell.close();
        }
    }
}
