//! Finding an adapter that works, and noticing when it stops.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install a Vulkan or OpenGL driver. On Debian or Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers"
} else {
    "Update your graphics driver."
};

#[derive(Debug, thiserror::Error)]
#[error("no graphics driver was found that can draw the board. {DRIVER_ADVICE}")]
pub struct GpuError;

#[derive(Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    lost: Arc<AtomicBool>,
}

struct Candidate<'window> {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
    surface: Option<wgpu::Surface<'window>>,
}

/// Tries hardware on the native API, then hardware on GL, then software. `WGPU_BACKEND` narrows the choice.
///
/// GL is only loaded if it is needed, since that costs time and memory. `surface` makes a surface on an instance, if
/// one is wanted.
pub fn connect<'window>(
    descriptor: impl Fn() -> wgpu::InstanceDescriptor,
    surface: impl Fn(&wgpu::Instance) -> Result<Option<wgpu::Surface<'window>>, wgpu::CreateSurfaceError>,
) -> Result<(Gpu, Option<wgpu::Surface<'window>>), GpuError> {
    let allowed = wgpu::Backends::from_env().unwrap_or_default();
    let candidate = |backends: wgpu::Backends| {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor().with_env() });
        let surface = surface(&instance).inspect_err(|error| log::debug!("no {backends:?} surface: {error}")).ok()?;
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::LowPower),
            compatible_surface: surface.as_ref(),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options));
        let adapter = adapter.inspect_err(|error| log::debug!("no {backends:?} adapter: {error}")).ok()?;
        Some(Candidate { instance, adapter, surface })
    };
    let mut software: Vec<Candidate<'window>> = Vec::new();
    for backends in [wgpu::Backends::PRIMARY & allowed, wgpu::Backends::GL & allowed] {
        if backends.is_empty() || (!software.is_empty() && !may_have_hardware()) {
            continue;
        }
        match candidate(backends) {
            Some(found) if found.adapter.get_info().device_type == wgpu::DeviceType::Cpu => software.push(found),
            found => {
                if let Some(opened) = found.and_then(Candidate::open) {
                    return Ok(opened);
                }
            }
        }
    }
    software.into_iter().find_map(Candidate::open).ok_or(GpuError)
}

/// On Linux a GPU shows as one of these devices. Without any, GL would only be a second software driver.
fn may_have_hardware() -> bool {
    !cfg!(target_os = "linux")
        || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|path| std::path::Path::new(path).exists())
}

impl<'window> Candidate<'window> {
    fn open(self) -> Option<(Gpu, Option<wgpu::Surface<'window>>)> {
        let Self { instance, adapter, surface } = self;
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("hypertac"),
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        });
        let info = adapter.get_info();
        let (device, queue) =
            pollster::block_on(request).inspect_err(|error| log::warn!("{}: {error}", info.name)).ok()?;
        log::debug!("drawing with {} on {}", info.name, info.backend);
        let lost = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&lost);
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        // The default handler panics, and a lost device raises errors before it reports its loss.
        device.on_uncaptured_error(Arc::new(|error| log::error!("graphics: {error}")));
        Some((Gpu { instance, adapter, device, queue, lost }, surface))
    }
}

impl Gpu {
    pub fn headless() -> Result<Self, GpuError> {
        connect(wgpu::InstanceDescriptor::new_without_display_handle, |_| Ok(None)).map(|(gpu, _)| gpu)
    }

    /// Once true, everything made on this device must be made again on a new one.
    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    pub fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }
}
