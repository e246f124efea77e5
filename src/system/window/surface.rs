//! The window's surface, and the device that draws on it. All of it can be thrown away and made
//! again.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::ActiveEventLoop, window::Window};

use crate::{
    panics::without_crash_report,
    render::{Compositor, Gpu, UiFrame, connect},
};

pub(super) struct Canvas {
    pub(super) compositor: Compositor,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    has_drawn: bool,
    pub(super) gpu: Gpu,
    window: Arc<Window>,
}

#[derive(PartialEq, Eq)]
pub(super) enum Drawn {
    Done,
    /// The surface was not ready, and may be soon.
    TryAgain,
    /// The surface is gone, and this canvas must be replaced.
    Lost,
}

impl Canvas {
    pub(super) fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Result<Self> {
        let descriptor = || {
            wgpu::InstanceDescriptor::new_with_display_handle(Box::new(
                event_loop.owned_display_handle(),
            ))
        };
        Ok(connect(descriptor, |instance, gpu| {
            Self::on(instance, gpu, window)
        })?)
    }

    /// An adapter can claim to support a surface and yet fail to configure it, so that is tried
    /// here.
    fn on(instance: &wgpu::Instance, gpu: Gpu, window: &Arc<Window>) -> Result<Self> {
        let surface = instance.create_surface(Arc::clone(window))?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context("it cannot draw on this window")?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [
            wgpu::TextureFormat::Bgra8Unorm,
            wgpu::TextureFormat::Rgba8Unorm,
        ];
        config.format = formats
            .into_iter()
            .find(|format| plain.contains(format))
            .unwrap_or(config.format);
        let drawn_as = config.format.remove_srgb_suffix();
        if drawn_as != config.format {
            config.view_formats.push(drawn_as);
        }
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let compositor = Compositor::new(&gpu, drawn_as);
        let window = Arc::clone(window);
        let mut canvas = Self {
            compositor,
            surface,
            config,
            is_configured: false,
            has_drawn: false,
            gpu,
            window,
        };
        canvas.configure()?;
        Ok(canvas)
    }

    pub(super) fn draw(&mut self, frame: &UiFrame) -> Drawn {
        let size = self.window.inner_size();
        if size.width == 0 || size.height == 0 {
            return Drawn::Done;
        }
        without_crash_report(|| self.try_to_draw(frame)).unwrap_or(Drawn::Lost)
    }

    fn try_to_draw(&mut self, frame: &UiFrame) -> Drawn {
        if self.configure().is_err() {
            return Drawn::Lost;
        }
        let target = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(target) => target,
            CurrentSurfaceTexture::Suboptimal(target) => {
                self.is_configured = false;
                target
            }
            CurrentSurfaceTexture::Occluded => return Drawn::Done,
            CurrentSurfaceTexture::Timeout => return Drawn::TryAgain,
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
                self.is_configured = false;
                return Drawn::TryAgain;
            }
            CurrentSurfaceTexture::Lost => return Drawn::Lost,
        };
        self.compositor.draw(frame, &target.texture);
        if self.gpu.is_lost() {
            // wgpu lets go of the texture of a lost device only while unwinding. Otherwise dropping
            // the surface panics.
            std::panic::resume_unwind(Box::new(()));
        }
        self.window.pre_present_notify();
        self.gpu.queue.present(target);
        if !self.has_drawn && log::log_enabled!(log::Level::Debug) {
            // The launch benchmark waits for this, so the pixels must really be done.
            self.gpu
                .device
                .poll(wgpu::PollType::wait_indefinitely())
                .ok();
            log::debug!("first frame");
        }
        self.has_drawn = true;
        Drawn::Done
    }

    /// The only place where the surface is configured.
    fn configure(&mut self) -> Result<()> {
        let size = self.window.inner_size();
        let [width, height] =
            [size.width, size.height].map(|side| side.clamp(1, self.gpu.max_texture_side()));
        if self.is_configured && width == self.config.width && height == self.config.height {
            return Ok(());
        }
        self.config.width = width;
        self.config.height = height;
        self.is_configured = true;
        let filters = [
            wgpu::ErrorFilter::Validation,
            wgpu::ErrorFilter::Internal,
            wgpu::ErrorFilter::OutOfMemory,
        ];
        let scopes = filters.map(|filter| self.gpu.device.push_error_scope(filter));
        self.surface.configure(&self.gpu.device, &self.config);
        let mut errors = Vec::new();
        for scope in scopes.into_iter().rev() {
            errors.extend(pollster::block_on(scope.pop()));
        }
        ensure!(
            errors.is_empty() && !self.gpu.is_lost(),
            "it cannot configure the window: {errors:?}"
        );
        Ok(())
    }
}
