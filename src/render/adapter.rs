//! Finding an adapter that works, on a desktop.

use super::Gpu;

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install a Vulkan or OpenGL driver. On Debian or Ubuntu: \
     sudo apt install libvulkan1 mesa-vulkan-drivers"
} else {
    "Update your graphics driver."
};

#[derive(Debug, thiserror::Error)]
#[error("no graphics driver was found that can draw the board. {DRIVER_ADVICE}")]
pub struct GpuError;

/// Tries hardware on the native API, then hardware on GL, then software. `WGPU_BACKEND` narrows the
/// choice.
///
/// GL is only loaded if it is needed, since that costs time and memory. `adopt` makes whatever is
/// wanted of a device, and where it cannot, the next is tried.
pub fn connect<T>(
    descriptor: impl Fn() -> wgpu::InstanceDescriptor,
    adopt: impl Fn(&wgpu::Instance, Gpu) -> anyhow::Result<T>,
) -> Result<T, GpuError> {
    let open = |(instance, adapter): (wgpu::Instance, wgpu::Adapter)| {
        let name = adapter.get_info().name;
        match Gpu::request(adapter).and_then(|gpu| adopt(&instance, gpu)) {
            Ok(adopted) => Some(adopted),
            Err(error) => {
                log::warn!("passing over {name}: {error:#}");
                None
            }
        }
    };
    let allowed = wgpu::Backends::from_env().unwrap_or_default();
    let mut software: Vec<(wgpu::Instance, wgpu::Adapter)> = Vec::new();
    for family in [wgpu::Backends::PRIMARY, wgpu::Backends::GL] {
        let backends = family & allowed;
        if backends.is_empty() {
            continue;
        }
        if !may_have_hardware()
            && let Some(adopted) = software.drain(..).find_map(open)
        {
            return Ok(adopted);
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..descriptor().with_env()
        });
        let mut adapters = pollster::block_on(instance.enumerate_adapters(backends));
        adapters.sort_by_key(|adapter| adapter.get_info().device_type != preferred_type());
        for adapter in adapters {
            if adapter.get_info().device_type == wgpu::DeviceType::Cpu {
                software.push((instance.clone(), adapter));
            } else if let Some(adopted) = open((instance.clone(), adapter)) {
                return Ok(adopted);
            }
        }
    }
    software.into_iter().find_map(open).ok_or(GpuError)
}

/// The frugal one, unless `WGPU_POWER_PREF` says otherwise.
fn preferred_type() -> wgpu::DeviceType {
    match wgpu::PowerPreference::from_env() {
        Some(wgpu::PowerPreference::HighPerformance) => wgpu::DeviceType::DiscreteGpu,
        _ => wgpu::DeviceType::IntegratedGpu,
    }
}

/// On Linux a GPU shows as one of these devices. Without any, GL would only be a second software
/// driver.
fn may_have_hardware() -> bool {
    !cfg!(target_os = "linux")
        || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"]
            .iter()
            .any(|path| std::path::Path::new(path).exists())
}

impl Gpu {
    fn request(adapter: wgpu::Adapter) -> anyhow::Result<Self> {
        let descriptor = Self::descriptor(&adapter);
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        Ok(Self::new(adapter, device, queue))
    }

    pub fn headless() -> Result<Self, GpuError> {
        connect(
            wgpu::InstanceDescriptor::new_without_display_handle,
            |_, gpu| Ok(gpu),
        )
    }
}
