//! The board's pipelines and buffers. A board takes at most seven draw calls, whatever its size.

use std::{collections::HashMap, sync::Arc};

use egui_wgpu::ScreenDescriptor;
use wgpu::util::DeviceExt;

use super::{
    BoardDrawing, Gpu,
    order::{DrawOrder, INDICES_PER_QUAD, Layer, Sight},
    pipeline::{Recipe, UNFILTERED},
    shader::{self, PRIMITIVE_TEXELS, PRIMITIVES_PER_ROW},
    uniform::FrameUniform,
};
use crate::view::{Detail, Primitive, Scene};

/// Running totals, for tests and benchmarks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawStats {
    pub draw_calls: usize,
    pub scene_uploads: usize,
}

pub struct BoardRenderer {
    layout: wgpu::BindGroupLayout,
    backdrop: wgpu::RenderPipeline,
    panes: wgpu::RenderPipeline,
    lines: wgpu::RenderPipeline,
    solids: wgpu::RenderPipeline,
    is_software: bool,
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
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let device = &gpu.device;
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
            backdrop: pipeline("backdrop"),
            panes: pipeline("pane"),
            lines: pipeline("line"),
            solids: pipeline("solid"),
            is_software: gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu,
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
        let sight = Sight {
            projection: &drawing.projection,
            effects: drawing.effects,
            is_lavish: match drawing.detail {
                Detail::Auto => !self.is_software,
                Detail::Plain => false,
                Detail::Full => true,
            },
        };
        let viewport = info.viewport_in_pixels();
        let uniform = FrameUniform::new(drawing, sight, &viewport, screen.pixels_per_point);
        queue.write_buffer(&board.uniform, 0, bytemuck::bytes_of(&uniform));
        board.order.update(&drawing.scene, sight);
        queue.write_buffer(
            &board.indices,
            0,
            bytemuck::cast_slice(&board.order.indices),
        );
        board.is_in_use = true;
        self.stats.draw_calls += board.order.layers.len();
        self.boards.insert(drawing.id, board);
    }

    pub(super) fn paint(&self, pass: &mut wgpu::RenderPass<'_>, drawing: &BoardDrawing) {
        let Some(board) = self.boards.get(&drawing.id) else {
            return;
        };
        pass.set_bind_group(0, &board.bind_group, &[]);
        pass.set_index_buffer(board.indices.slice(..), wgpu::IndexFormat::Uint32);
        for (layer, indices) in &board.order.layers {
            pass.set_pipeline(self.pipeline(*layer));
            pass.draw_indexed(indices.clone(), 0, 0..1);
        }
    }

    /// Frees the boards that were not drawn since the last call.
    pub fn end_frame(&mut self) {
        self.boards.retain(|_, board| board.is_in_use);
        for board in self.boards.values_mut() {
            board.is_in_use = false;
        }
    }

    fn pipeline(&self, layer: Layer) -> &wgpu::RenderPipeline {
        match layer {
            Layer::Backdrop => &self.backdrop,
            Layer::FarGlass | Layer::NearGlass => &self.panes,
            Layer::Edges | Layer::Lines => &self.lines,
            Layer::Solids | Layer::OnTop => &self.solids,
        }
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
        // The backdrop is one quad more.
        let indices = buffer(
            "draw order",
            (padded.len() + 1) * INDICES_PER_QUAD * size_of::<u32>(),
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
