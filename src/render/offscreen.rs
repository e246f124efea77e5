//! A texture to draw on without a window, and its pixels.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use super::{Compositor, Gpu, UiFrame};
use crate::panics::without_crash_report;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const STOPPED: &str = "the graphics driver stopped answering";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub size: [u32; 2],
    /// sRGB, four bytes a pixel, from the top left.
    pub rgba: Vec<u8>,
}

pub struct Offscreen {
    gpu: Gpu,
    target: wgpu::Texture,
    pub compositor: Compositor,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Result<Self> {
        let limit = gpu.max_texture_side();
        ensure!(
            width.max(height) <= limit,
            "this graphics driver draws at most {limit} pixels a side"
        );
        let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("offscreen"),
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        Ok(Self {
            gpu: gpu.clone(),
            target,
            compositor: Compositor::new(gpu, FORMAT),
        })
    }

    pub fn draw(&mut self, frame: &UiFrame) {
        self.compositor.draw(frame, &self.target);
    }

    /// Blocks until everything sent to the GPU is done.
    pub fn finish(&self) -> Result<()> {
        poll(&self.gpu, wgpu::PollType::wait_indefinitely())
    }

    pub fn read(&self) -> Result<Image> {
        let readback = self.start_reading();
        self.finish()?;
        readback.image()?.context(STOPPED)
    }

    /// For a browser, where nothing may block.
    pub fn start_reading(&self) -> Readback {
        let size = self.target.size();
        let padded_row_bytes =
            (size.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(padded_row_bytes) * u64::from(size.height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(padded_row_bytes),
            ..Default::default()
        };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.target.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            size,
        );
        self.gpu.queue.submit([encoder.finish()]);
        let mapped = Arc::new(OnceLock::new());
        let report = Arc::clone(&mapped);
        buffer.map_async(wgpu::MapMode::Read, .., move |result| {
            _ = report.set(result)
        });
        Readback {
            gpu: self.gpu.clone(),
            buffer,
            size: [size.width, size.height],
            mapped,
        }
    }
}

/// A picture on its way back from the GPU.
pub struct Readback {
    gpu: Gpu,
    buffer: wgpu::Buffer,
    size: [u32; 2],
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Readback {
    /// `None` until it has arrived.
    pub fn image(&self) -> Result<Option<Image>> {
        poll(&self.gpu, wgpu::PollType::Poll)?;
        let Some(mapped) = self.mapped.get() else {
            return Ok(None);
        };
        mapped.clone().context(STOPPED)?;
        let padded = self.buffer.get_mapped_range(..).context(STOPPED)?;
        let [width, height] = self.size.map(|side| side as usize);
        let mut rgba = Vec::with_capacity(4 * width * height);
        for row in padded.chunks(padded.len() / height) {
            rgba.extend_from_slice(&row[..4 * width]);
        }
        Ok(Some(Image {
            size: self.size,
            rgba,
        }))
    }
}

/// wgpu panics if the device is lost during the call.
fn poll(gpu: &Gpu, how: wgpu::PollType) -> Result<()> {
    ensure!(!gpu.is_lost(), STOPPED);
    let polled = without_crash_report(|| gpu.device.poll(how));
    ensure!(matches!(polled, Some(Ok(_))), STOPPED);
    Ok(())
}
