//! The window's surface, and the device that draws on it. All of it can be thrown away and made again.

use std::sync::Arc;

use anyhow::{Context, Result};
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::ActiveEventLoop, window::Window};

use crate::render::{Compositor, Gpu, UiFrame, connect};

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
        let descriptor =
            || wgpu::InstanceDescriptor::new_with_display_handle(Box::new(event_loop.owned_display_handle()));
        let (gpu, surface) = connect(descriptor, |instance| instance.create_surface(Arc::clone(window)).map(Some))?;
        let unusable = "the graphics driver cannot draw on this window";
        let surface = surface.context(unusable)?;
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).context(unusable)?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        config.format = formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        let drawn_as = config.format.remove_srgb_suffix();
        config.view_formats = Vec::from_iter((drawn_as != config.format).then_some(drawn_as));
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let compositor = Compositor::new(&gpu, drawn_as);
        Ok(Self {
            compositor,
            surface,
            config,
            is_configured: false,
            has_drawn: false,
            gpu,
            window: Arc::clone(window),
        })
    }

    pub(super) fn draw(&mut self, frame: &UiFrame) -> Drawn {
        if !self.configure() {
            return Drawn::Done;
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
        self.window.pre_present_notify();
        self.gpu.queue.present(target);
        if !std::mem::replace(&mut self.has_drawn, true) && log::log_enabled!(log::Level::Debug) {
            // The launch benchmark waits for this, so the pixels must really be done.
            self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
            log::debug!("first frame");
        }
        Drawn::Done
    }

    /// The only place where the surface is configured. Returns false while the window has no area.
    fn configure(&mut self) -> bool {
        let size = self.window.inner_size();
        let [width, height] = [size.width, size.height].map(|side| side.min(self.gpu.max_texture_side()));
        if width == 0 || height == 0 {
            return false;
        }
        if !self.is_configured || (width, height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height, self.is_configured) = (width, height, true);
            self.surface.configure(&self.gpu.device, &self.config);
        }
        true
    }
}
