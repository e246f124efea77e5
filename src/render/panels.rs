//! Draws egui's meshes.
//!
//! egui-wgpu's own shader has a branch that filters textures by hand. A software driver runs both
//! sides of a branch, and the panels alone then take several frames' time. So egui-wgpu keeps the
//! textures and the clipping, and each mesh is handed back to it as a callback that draws with
//! one-line shaders.

use std::ops::Range;

use egui::{
    ClippedPrimitive, Mesh, Pos2, Rect,
    epaint::{Primitive, Vertex},
};
use egui_wgpu::{Callback, CallbackResources, CallbackTrait};

use super::{
    Gpu,
    batches::batches,
    pipeline::{Recipe, UNFILTERED},
};

/// In bytes. A buffer grows when a frame needs more.
const FIRST_BUFFER_SIZE: u64 = 1 << 16;

pub(super) struct PanelRenderer {
    bindings: wgpu::BindGroupLayout,
    fills: wgpu::RenderPipeline,
    glyphs: wgpu::RenderPipeline,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

struct MeshDrawing {
    atlas: wgpu::BindGroup,
    batches: Vec<BatchRanges>,
}

/// Where a batch is in the index buffer.
struct BatchRanges {
    fills: Range<u32>,
    glyphs: Range<u32>,
}

/// All of one frame's meshes.
#[derive(Default)]
struct Geometry {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Geometry {
    fn add(&mut self, mesh: &Mesh, screen: Rect) -> Vec<BatchRanges> {
        debug_assert_eq!(
            mesh.texture_id,
            egui::TextureId::default(),
            "the interface draws no images"
        );
        let base = self.vertices.len() as u32;
        self.vertices
            .extend(mesh.vertices.iter().map(|vertex| Vertex {
                pos: to_clip_space(vertex.pos, screen),
                ..*vertex
            }));
        let mut ranges = Vec::new();
        for batch in batches(mesh) {
            ranges.push(BatchRanges {
                fills: self.add_indices(&batch.fills, base),
                glyphs: self.add_indices(&batch.glyphs, base),
            });
        }
        ranges
    }

    /// WebGL2 has no base vertex, so the indices are moved instead.
    fn add_indices(&mut self, indices: &[u32], base: u32) -> Range<u32> {
        let first = self.indices.len() as u32;
        self.indices
            .extend(indices.iter().map(|index| base + index));
        first..self.indices.len() as u32
    }
}

impl PanelRenderer {
    pub(super) fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let bindings = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("panel"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility,
                ty: UNFILTERED,
                count: None,
            }],
        });
        let module = device.create_shader_module(wgpu::include_wgsl!("../../shaders/panel.wgsl"));
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4];
        let recipe = |name| Recipe {
            name,
            module: &module,
            bindings: &bindings,
            vertices: Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &attributes,
            }),
        };
        Self {
            fills: recipe("fill").build(device, format),
            glyphs: recipe("glyph").build(device, format),
            bindings,
            vertices: buffer(device, wgpu::BufferUsages::VERTEX, FIRST_BUFFER_SIZE),
            indices: buffer(device, wgpu::BufferUsages::INDEX, FIRST_BUFFER_SIZE),
        }
    }

    /// Uploads the meshes, and returns the same primitives with a callback in place of each mesh.
    pub(super) fn prepare(
        &mut self,
        gpu: &Gpu,
        primitives: &[ClippedPrimitive],
        screen: Rect,
        atlas: &wgpu::Texture,
    ) -> Vec<ClippedPrimitive> {
        let view = atlas.create_view(&Default::default());
        let atlas = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("panel"),
            layout: &self.bindings,
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&view),
            }],
        });
        let mut geometry = Geometry::default();
        let mut converted = Vec::with_capacity(primitives.len());
        for clipped in primitives {
            let Primitive::Mesh(mesh) = &clipped.primitive else {
                converted.push(clipped.clone());
                continue;
            };
            let drawing = MeshDrawing {
                atlas: atlas.clone(),
                batches: geometry.add(mesh, screen),
            };
            converted.push(ClippedPrimitive {
                clip_rect: clipped.clip_rect,
                primitive: Primitive::Callback(Callback::new_paint_callback(screen, drawing)),
            });
        }
        upload(
            gpu,
            &mut self.vertices,
            bytemuck::cast_slice(&geometry.vertices),
        );
        upload(
            gpu,
            &mut self.indices,
            bytemuck::cast_slice(&geometry.indices),
        );
        converted
    }
}

impl CallbackTrait for MeshDrawing {
    fn paint(
        &self,
        _info: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        let Some(renderer) = resources.get::<PanelRenderer>() else {
            return;
        };
        pass.set_bind_group(0, &self.atlas, &[]);
        pass.set_vertex_buffer(0, renderer.vertices.slice(..));
        pass.set_index_buffer(renderer.indices.slice(..), wgpu::IndexFormat::Uint32);
        let mut draw = |pipeline: &wgpu::RenderPipeline, indices: &Range<u32>| {
            if !indices.is_empty() {
                pass.set_pipeline(pipeline);
                pass.draw_indexed(indices.clone(), 0, 0..1);
            }
        };
        for batch in &self.batches {
            draw(&renderer.fills, &batch.fills);
            draw(&renderer.glyphs, &batch.glyphs);
        }
    }
}

fn to_clip_space(point: Pos2, screen: Rect) -> Pos2 {
    Pos2::new(
        2.0 * point.x / screen.width() - 1.0,
        1.0 - 2.0 * point.y / screen.height(),
    )
}

fn buffer(device: &wgpu::Device, usage: wgpu::BufferUsages, size: u64) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("panel"),
        size,
        usage,
        mapped_at_creation: false,
    })
}

fn upload(gpu: &Gpu, target: &mut wgpu::Buffer, bytes: &[u8]) {
    if target.size() < bytes.len() as u64 {
        *target = buffer(
            &gpu.device,
            target.usage(),
            bytes.len().next_power_of_two() as u64,
        );
    }
    gpu.queue.write_buffer(target, 0, bytes);
}
