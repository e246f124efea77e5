//! A texture to draw on without a window, and its pixels.

use anyhow::{Context, Result, ensure};

use super::{Compositor, Gpu, UiFrame};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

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
        ensure!(width.max(height) <= limit, "this graphics driver draws at most {limit} pixels a side");
        let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("offscreen"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        Ok(Self { gpu: gpu.clone(), target, compositor: Compositor::new(gpu, FORMAT) })
    }

    pub fn draw(&mut self, frame: &UiFrame) {
        self.compositor.draw(frame, &self.target);
    }

    /// Blocks until everything sent to the GPU is done.
    pub fn finish(&self) -> Result<()> {
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).context("the graphics driver stopped answering")?;
        Ok(())
    }

    pub fn read(&self) -> Result<Image> {
        let size = self.target.size();
        let row_bytes = size.width * 4;
        let padded_row_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(padded_row_bytes) * u64::from(size.height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row_bytes), ..Default::default() };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            size,
        );
        self.gpu.queue.submit([encoder.finish()]);
        // A failure to map shows up below.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.finish()?;
        let padded = buffer.get_mapped_range(..).context("cannot read the picture back from the graphics driver")?;
        let rows = padded.chunks(padded_row_bytes as usize).map(|row| &row[..row_bytes as usize]);
        Ok(Image { size: [size.width, size.height], rgba: rows.collect::<Vec<&[u8]>>().concat() })
    }
}
