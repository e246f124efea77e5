//! One open window: it feeds events to egui, steps the app, and draws.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use egui::{ViewportId, ViewportInfo};
use egui_winit::{accesskit_winit, clipboard::Clipboard};
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoopProxy},
    raw_window_handle::HasDisplayHandle,
    window::Window,
};

use super::{
    placement,
    surface::{Canvas, Drawn},
    system,
};
use crate::{
    app::{App, Launch},
    modes::{FileAction, services::Subject},
    render::{UiFrame, add_system_fonts},
    store::WindowState,
    system::{desktop::Desktop, disk::Folders, sound::Speaker},
};

/// A hidden window gets no redraws, so the app is stepped this long after asking for one that has
/// not come.
const WITHOUT_REDRAW: Duration = Duration::from_millis(200);
/// Before trying again to draw a frame that failed.
const RETRY_DELAY: Duration = Duration::from_millis(50);

/// What wakes the loop from other threads.
pub(super) enum Wake {
    Repaint,
    Access(accesskit_winit::Event),
}

impl From<accesskit_winit::Event> for Wake {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Access(event)
    }
}

pub(super) struct Shell {
    app: App,
    ctx: egui::Context,
    /// `None` between losing a device and finding another.
    canvas: Option<Canvas>,
    input: egui_winit::State,
    viewport: ViewportInfo,
    window: Arc<Window>,
    state: WindowState,
    /// When the next frame should be asked for.
    frame_due: Option<Instant>,
    /// When to stop waiting for a frame that was asked for.
    step_due: Option<Instant>,
    last_frame: Instant,
    frame_time: Duration,
    is_occluded: bool,
}

impl Shell {
    /// The app is only made once there is a window to show it, so a failed launch touches no saved
    /// game.
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        proxy: &EventLoopProxy<Wake>,
        folders: Folders,
        launch: Launch,
    ) -> Result<Self> {
        let monitor = event_loop
            .primary_monitor()
            .or_else(|| event_loop.available_monitors().next());
        let state = WindowState::load(&folders);
        let attributes = placement::attributes(state, monitor.as_ref())
            .with_title("Hypertac")
            .with_window_icon(Some(system::icon()))
            // AccessKit must be attached before the window first shows.
            .with_visible(false);
        let is_maximised = attributes.maximized;
        let window = Arc::new(
            event_loop
                .create_window(system::identified(attributes))
                .context("cannot open a window")?,
        );
        let canvas = Canvas::new(event_loop, &window)?;

        let ctx = egui::Context::default();
        add_system_fonts(&ctx);
        let waker = proxy.clone();
        let window_thread = std::thread::current().id();
        // Requests from this thread arrive with each step's output instead.
        ctx.set_request_repaint_callback(move |_| {
            if std::thread::current().id() != window_thread {
                waker.send_event(Wake::Repaint).ok();
            }
        });
        let max_texture_side = Some(canvas.gpu.max_texture_side() as usize);
        let mut input = egui_winit::State::new(
            ctx.clone(),
            ViewportId::ROOT,
            event_loop,
            None,
            None,
            max_texture_side,
        );
        input.init_accesskit(event_loop, &window, proxy.clone());
        window.set_visible(true);
        // An X11 window manager ignores this for a window that is not yet shown.
        if is_maximised {
            window.set_maximized(true);
        }
        let display = event_loop.display_handle().ok();
        // SAFETY: the app is dropped before the display connection is.
        let mut clipboard = unsafe { Clipboard::new(display.map(|handle| handle.as_raw())) };
        let read_clipboard = Arc::new(Mutex::new(move || clipboard.get()));
        let millihertz = monitor
            .and_then(|monitor| monitor.refresh_rate_millihertz())
            .unwrap_or(0)
            .max(60_000);
        Ok(Self {
            app: App::new(
                &ctx,
                Desktop::open(&ctx, Box::new(folders), Speaker::new(), read_clipboard),
                launch,
            ),
            ctx,
            canvas: Some(canvas),
            input,
            viewport: ViewportInfo::default(),
            window,
            state,
            frame_due: Some(Instant::now()),
            step_due: None,
            last_frame: Instant::now(),
            // A little under one refresh: vsync sets the pace where it works, and this where it
            // does not.
            frame_time: Duration::from_secs(900) / millihertz,
            is_occluded: false,
        })
    }

    pub(super) fn handle(
        &mut self,
        event_loop: &ActiveEventLoop,
        event: &WindowEvent,
    ) -> Result<()> {
        // egui merges the input of one step. Stepping around each press and release keeps them
        // apart and in order, however slow the frames are.
        let is_discrete = matches!(
            event,
            WindowEvent::MouseInput { .. }
                | WindowEvent::KeyboardInput { .. }
                | WindowEvent::ModifiersChanged(_)
        );
        if is_discrete && !self.input.egui_input().events.is_empty() {
            self.step(event_loop);
        }
        // egui-winit would read the clipboard on this thread, however long that takes.
        if system::is_paste(event, self.ctx.input(|input| input.modifiers)) {
            self.app.perform(FileAction::AskToPaste.into());
            return Ok(());
        }
        let wants_repaint = self.input.on_window_event(&self.window, event).repaint;
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            // egui-winit asks for a repaint here too, and obeying it would spin a core.
            WindowEvent::RedrawRequested => return self.redraw(event_loop),
            WindowEvent::Resized(_) => placement::note(&mut self.state, &self.window),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = *is_occluded,
            _ if is_discrete => {
                self.step(event_loop);
            }
            _ => {}
        }
        if wants_repaint {
            self.want_frame(Duration::ZERO);
        }
        Ok(())
    }

    pub(super) fn wake(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        if let Wake::Access(event) = wake {
            match event.window_event {
                accesskit_winit::WindowEvent::InitialTreeRequested => self.ctx.enable_accesskit(),
                accesskit_winit::WindowEvent::ActionRequested(request) => {
                    self.input.on_accesskit_action_request(request)
                }
                accesskit_winit::WindowEvent::AccessibilityDeactivated => {
                    self.ctx.disable_accesskit()
                }
            }
        }
        self.step(event_loop);
        self.want_frame(Duration::ZERO);
    }

    /// Does what is due, and returns when something next will be.
    pub(super) fn tick(&mut self, event_loop: &ActiveEventLoop) -> Option<Instant> {
        let now = Instant::now();
        if self.step_due.take_if(|due| *due <= now).is_some() {
            self.step(event_loop);
        }
        if self.frame_due.take_if(|due| *due <= now).is_some() {
            if !self.is_occluded && self.window.is_minimized() != Some(true) {
                self.window.request_redraw();
            }
            self.step_due.get_or_insert(now + WITHOUT_REDRAW);
        }
        self.frame_due.into_iter().chain(self.step_due).min()
    }

    pub(super) fn close(mut self) {
        placement::note(&mut self.state, &self.window);
        let storage = &self.app.services().storage;
        storage.write(Subject::Window, move |storage, _| self.state.save(storage));
        self.app.shut_down();
    }

    fn want_frame(&mut self, delay: Duration) {
        if let Some(due) = Instant::now().checked_add(delay) {
            let due = due.max(self.last_frame + self.frame_time);
            self.frame_due = Some(self.frame_due.map_or(due, |sooner| sooner.min(due)));
        }
    }

    /// Runs the app once, and returns what it would draw.
    fn step(&mut self, event_loop: &ActiveEventLoop) -> Vec<egui::epaint::ClippedShape> {
        egui_winit::update_viewport_info(&mut self.viewport, &self.ctx, &self.window, false);
        self.viewport.occluded = Some(self.is_occluded);
        let mut input = self.input.take_egui_input(&self.window);
        input
            .viewports
            .insert(ViewportId::ROOT, self.viewport.clone());
        let mut output = self.ctx.run_ui(input, |ui| self.app.update(ui));
        match &mut self.canvas {
            Some(canvas) => canvas.compositor.update_textures(output.textures_delta),
            None => output.textures_delta.clear(),
        }
        self.input
            .handle_platform_output(&self.window, output.platform_output);
        if let Some(root) = output.viewport_output.remove(&ViewportId::ROOT) {
            let mut ignored_requests = Vec::new();
            egui_winit::process_viewport_commands(
                &self.ctx,
                &mut self.viewport,
                root.commands,
                &self.window,
                &mut ignored_requests,
            );
            if self.viewport.close_requested() {
                event_loop.exit();
            }
            self.want_frame(root.repaint_delay);
        }
        output.shapes
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let canvas = self.canvas.as_ref();
        if canvas.is_none_or(|canvas| canvas.gpu.is_lost()) {
            self.replace_canvas(event_loop)?;
        }
        self.last_frame = Instant::now();
        self.frame_due = None;
        self.step_due = None;
        let shapes = self.step(event_loop);
        let frame = UiFrame::new(
            &self.ctx,
            shapes,
            self.app.services().settings.theme.palette().ground,
        );
        let drawn = match &mut self.canvas {
            Some(canvas) => canvas.draw(&frame),
            None => Drawn::Lost,
        };
        if drawn == Drawn::Lost {
            self.canvas = None;
        }
        if drawn != Drawn::Done {
            self.want_frame(RETRY_DELAY);
        }
        Ok(())
    }

    fn replace_canvas(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        log::warn!("the graphics device or surface was lost; starting another");
        // A window can have only one surface at a time.
        self.canvas = None;
        let mut canvas = Canvas::new(event_loop, &self.window)?;
        canvas.compositor.restore_fonts(&self.ctx);
        self.canvas = Some(canvas);
        Ok(())
    }
}
