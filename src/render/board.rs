//! The board's pipelines and buffers. A board takes at most four draw calls, whatever its size.

use std::{collections::HashMap, sync::Arc};

use egui_wgpu::ScreenDescriptor;
use wgpu::util::DeviceExt;

use super::{
    BoardDrawing,
    order::{DrawOrder, INDICES_PER_QUAD},
    pipeline::{Recipe, UNFILTERED},
    shader::{self, PRIMITIVE_TEXELS, PRIMITIVES_PER_ROW},
    uniform::FrameUniform,
};
use crate::view::{Primitive, Scene};

/// Running totals, for tests and benchmarks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawStats {
    pub draw_calls: usize,
    pub scene_uploads: usize,
}

pub struct BoardRenderer {
    layout: wgpu::BindGroupLayout,
    lines: wgpu::RenderPipeline,
    tiles: wgpu::RenderPipeline,
    marks: wgpu::RenderPipeline,
    boards: HashMap<egui::Id, BoardBuffers>,
    pub(super) stats: DrawStats,
}

/// One board's GPU objects.
struct BoardBuffers {
    scene: Arc<Scene>,
    uniform: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
    order: DrawOrder,
    indices: wgpu::Buffer,
    is_in_use: bool,
}

impl BoardRenderer {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("board"),
            source: wgpu::ShaderSource::Wgsl(shader::source().into()),
        });
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(size_of::<FrameUniform>() as u64),
        };
        let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("board"),
            entries: &[
                entry(0, wgpu::ShaderStages::VERTEX_FRAGMENT, uniform),
                entry(1, wgpu::ShaderStages::VERTEX, UNFILTERED),
            ],
        });
        let pipeline = |name| {
            let recipe = Recipe {
                name,
                module: &module,
                bindings: &layout,
                vertices: None,
            };
            recipe.build(device, format)
        };
        Self {
            lines: pipeline("line"),
            tiles: pipeline("tile"),
            marks: pipeline("mark"),
            layout,
            boards: HashMap::new(),
            stats: DrawStats::default(),
        }
    }

    pub(super) fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        screen: &ScreenDescriptor,
        drawing: &BoardDrawing,
    ) {
        let mut board = match self.boards.remove(&drawing.id) {
            Some(board) if Arc::ptr_eq(&board.scene, &drawing.scene) => board,
            _ => {
                self.stats.scene_uploads += 1;
                BoardBuffers::new(device, queue, &self.layout, &drawing.scene)
            }
        };
        let info = egui::PaintCallbackInfo {
            viewport: drawing.rect,
            clip_rect: drawing.rect,
            pixels_per_point: screen.pixels_per_point,
            screen_size_px: screen.size_in_pixels,
        };
        let uniform =
            FrameUniform::new(drawing, &info.viewport_in_pixels(), screen.pixels_per_point);
        queue.write_buffer(&board.uniform, 0, bytemuck::bytes_of(&uniform));
        board.order.update(&drawing.scene, &drawing.projection);
        queue.write_buffer(
            &board.indices,
            0,
            bytemuck::cast_slice(&board.order.indices),
        );
        board.is_in_use = true;
        self.stats.draw_calls += self.draws(&board).count();
        self.boards.insert(drawing.id, board);
    }

    pub(super) fn paint(&self, pass: &mut wgpu::RenderPass<'_>, drawing: &BoardDrawing) {
        let Some(board) = self.boards.get(&drawing.id) else {
            return;
        };
        pass.set_bind_group(0, &board.bind_group, &[]);
        pass.set_index_buffer(board.indices.slice(..), wgpu::IndexFormat::Uint32);
        for (pipeline, indices) in self.draws(board) {
            pass.set_pipeline(pipeline);
            pass.draw_indexed(indices, 0, 0..1);
        }
    }

    /// Frees the boards that were not drawn since the last call.
    pub fn end_frame(&mut self) {
        self.boards.retain(|_, board| board.is_in_use);
        for board in self.boards.values_mut() {
            board.is_in_use = false;
        }
    }

    fn draws(
        &self,
        board: &BoardBuffers,
    ) -> impl Iterator<Item = (&wgpu::RenderPipeline, std::ops::Range<u32>)> {
        // One for each of `DrawOrder::layers`.
        let pipelines = [&self.lines, &self.tiles, &self.marks, &self.lines];
        pipelines
            .into_iter()
            .zip(board.order.layers.clone())
            .filter(|(_, indices)| !indices.is_empty())
    }
}

impl BoardBuffers {
    fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        layout: &wgpu::BindGroupLayout,
        scene: &Arc<Scene>,
    ) -> Self {
        let rows = (scene.primitives.len() as u32)
            .div_ceil(PRIMITIVES_PER_ROW)
            .max(1);
        let mut padded = scene.primitives.clone();
        padded.resize(
            (rows * PRIMITIVES_PER_ROW) as usize,
            <Primitive as bytemuck::Zeroable>::zeroed(),
        );
        let descriptor = wgpu::TextureDescriptor {
            label: Some("primitives"),
            size: wgpu::Extent3d {
                width: PRIMITIVES_PER_ROW * PRIMITIVE_TEXELS,
                height: rows,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba32Float,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let primitives = device.create_texture_with_data(
            queue,
            &descriptor,
            Default::default(),
            bytemuck::cast_slice(&padded),
        );
        let buffer = |label: &str, size: usize, usage: wgpu::BufferUsages| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: size as u64,
                usage: usage | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        };
        let uniform = buffer(
            "frame",
            size_of::<FrameUniform>(),
            wgpu::BufferUsages::UNIFORM,
        );
        let indices = buffer(
            "draw order",
            padded.len() * INDICES_PER_QUAD * size_of::<u32>(),
            wgpu::BufferUsages::INDEX,
        );
        let view = primitives.create_view(&Default::default());
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("board"),
            layout,
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: uniform.as_entire_binding(),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::TextureView(&view),
                },
            ],
        });
        Self {
            scene: Arc::clone(scene),
            uniform,
            bind_group,
            order: DrawOrder::default(),
            indices,
            is_in_use: true,
        }
    }
}
