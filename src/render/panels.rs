//! Draws egui's meshes.
//!
//! egui-wgpu's own shader has a branch that filters textures by hand. A software driver runs both
//! sides of a branch, and the panels alone then take several frames' time. So egui-wgpu keeps the
//! textures and the clipping, and each mesh is handed back to it as a callback that draws with
//! one-line shaders.

use std::ops::Range;

use egui::{
    ClippedPrimitive, Pos2, Rect,
    epaint::{Primitive, Vertex},
};
use egui_wgpu::{Callback, CallbackResources, CallbackTrait};

use super::{
    Gpu,
    batches::{Batch, batches},
    pipeline::{Recipe, UNFILTERED},
};

pub(super) struct PanelRenderer {
    bindings: wgpu::BindGroupLayout,
    /// For fills, then for glyphs.
    pipelines: [wgpu::RenderPipeline; 2],
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

struct MeshDrawing {
    atlas: wgpu::BindGroup,
    /// Ranges of indices: fills and glyphs in turn.
    draws: Vec<Range<u32>>,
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
        let pipelines = ["fill", "glyph"].map(|name| recipe(name).build(device, format));
        let [vertices, indices] = [wgpu::BufferUsages::VERTEX, wgpu::BufferUsages::INDEX]
            .map(|usage| buffer(device, usage, 1 << 16));
        Self {
            bindings,
            pipelines,
            vertices,
            indices,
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
        let to_clip = |at: Pos2| {
            Pos2::new(
                2.0 * at.x / screen.width() - 1.0,
                1.0 - 2.0 * at.y / screen.height(),
            )
        };
        let (mut vertices, mut indices): (Vec<Vertex>, Vec<u32>) = Default::default();
        let mut convert = |primitive: &Primitive| {
            let Primitive::Mesh(mesh) = primitive else {
                return primitive.clone();
            };
            debug_assert_eq!(
                mesh.texture_id,
                egui::TextureId::default(),
                "the interface draws no images"
            );
            // WebGL2 has no base vertex, so the indices are moved instead.
            let base = vertices.len() as u32;
            let append = |part: Vec<u32>| {
                let first = indices.len() as u32;
                indices.extend(part.iter().map(|index| base + index));
                first..indices.len() as u32
            };
            let draws = batches(mesh)
                .into_iter()
                .flat_map(|Batch { fills, glyphs }| [fills, glyphs])
                .map(append)
                .collect();
            vertices.extend(mesh.vertices.iter().map(|vertex| Vertex {
                pos: to_clip(vertex.pos),
                ..*vertex
            }));
            let drawing = MeshDrawing {
                atlas: atlas.clone(),
                draws,
            };
            Primitive::Callback(Callback::new_paint_callback(screen, drawing))
        };
        let converted = primitives
            .iter()
            .map(|clipped| ClippedPrimitive {
                clip_rect: clipped.clip_rect,
                primitive: convert(&clipped.primitive),
            })
            .collect();
        upload(gpu, &mut self.vertices, bytemuck::cast_slice(&vertices));
        upload(gpu, &mut self.indices, bytemuck::cast_slice(&indices));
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
        if let Some(renderer) = resources.get::<PanelRenderer>() {
            pass.set_bind_group(0, &self.atlas, &[]);
            pass.set_vertex_buffer(0, renderer.vertices.slice(..));
            pass.set_index_buffer(renderer.indices.slice(..), wgpu::IndexFormat::Uint32);
            for (indices, pipeline) in self
                .draws
                .iter()
                .zip(renderer.pipelines.iter().cycle())
                .filter(|(indices, _)| !indices.is_empty())
            {
                pass.set_pipeline(pipeline);
                pass.draw_indexed(indices.clone(), 0, 0..1);
            }
        }
    }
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
