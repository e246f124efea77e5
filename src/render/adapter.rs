//! Finding an adapter that works, on a desktop.

use super::Gpu;

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install a Vulkan or OpenGL driver. On Debian or Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers"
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
        let device = pollster::block_on(adapter.request_device(&Gpu::descriptor(&adapter)));
        let adopted = device
            .map_err(Into::into)
            .and_then(|(device, queue)| adopt(&instance, Gpu::new(adapter, device, queue)));
        adopted
            .inspect_err(|error| log::warn!("passing over {name}: {error:#}"))
            .ok()
    };
    let allowed = wgpu::Backends::from_env().unwrap_or_default();
    let mut software: Vec<(wgpu::Instance, wgpu::Adapter)> = Vec::new();
    for backends in [
        wgpu::Backends::PRIMARY & allowed,
        wgpu::Backends::GL & allowed,
    ]
    .into_iter()
    .filter(|it| !it.is_empty())
    {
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
        adapters.sort_by_key(rank);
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

/// The frugal one first, unless `WGPU_POWER_PREF` says otherwise.
fn rank(adapter: &wgpu::Adapter) -> bool {
    let wanted = match wgpu::PowerPreference::from_env() {
        Some(wgpu::PowerPreference::HighPerformance) => wgpu::DeviceType::DiscreteGpu,
        _ => wgpu::DeviceType::IntegratedGpu,
    };
    adapter.get_info().device_type != wanted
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
    pub fn headless() -> Result<Self, GpuError> {
        connect(
            wgpu::InstanceDescriptor::new_without_display_handle,
            |_, gpu| Ok(gpu),
        )
    }
}
