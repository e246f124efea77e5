//! Draws a whole egui frame, boards included, in one pass.

use egui_wgpu::ScreenDescriptor;

use super::{DrawStats, Gpu, board::BoardRenderer, panels::PanelRenderer, rounded};
use crate::view::Colour;

pub struct UiFrame {
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub pixels_per_point: f32,
    pub ground: Colour,
}

impl UiFrame {
    pub fn new(
        ctx: &egui::Context,
        mut shapes: Vec<egui::epaint::ClippedShape>,
        ground: Colour,
    ) -> Self {
        let pixels_per_point = ctx.pixels_per_point();
        for clipped in &mut shapes {
            rounded::simplify(&mut clipped.shape, pixels_per_point);
        }
        Self {
            primitives: ctx.tessellate(shapes, pixels_per_point),
            pixels_per_point,
            ground,
        }
    }
}

pub struct Compositor {
    gpu: Gpu,
    egui: egui_wgpu::Renderer,
    stale_textures: Vec<egui::TextureId>,
}

impl Compositor {
    /// `format` must not be an sRGB one: colours are written as they stand.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let mut egui = egui_wgpu::Renderer::new(&gpu.device, format, Default::default());
        egui.callback_resources
            .insert(PanelRenderer::new(&gpu.device, format));
        egui.callback_resources
            .insert(BoardRenderer::new(gpu, format));
        Self {
            gpu: gpu.clone(),
            egui,
            stale_textures: Vec::new(),
        }
    }

    /// Call this for every egui frame, drawn or not: each delta builds on the last.
    pub fn update_textures(&mut self, mut delta: egui::TexturesDelta) {
        let Gpu { device, queue, .. } = &self.gpu;
        for id in self.stale_textures.drain(..) {
            self.egui.free_texture(&id);
        }
        for (id, images) in delta.set.drain() {
            for image in &images {
                self.egui.update_texture(device, queue, id, image);
            }
        }
        self.stale_textures.extend(delta.free.drain());
    }

    /// For a compositor that takes over from another: egui would send it only the changes to its
    /// font texture.
    pub fn restore_fonts(&mut self, ctx: &egui::Context) {
        let whole = egui::epaint::ImageDelta::full(
            ctx.fonts(|fonts| fonts.image()),
            egui::TextureOptions::LINEAR,
        );
        self.egui.update_texture(
            &self.gpu.device,
            &self.gpu.queue,
            egui::TextureId::default(),
            &whole,
        );
    }

    pub fn draw(&mut self, frame: &UiFrame, target: &wgpu::Texture) {
        let primitives = self.prepare_panels(frame, target);
        let Gpu { device, queue, .. } = &self.gpu;
        let screen = ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point: frame.pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self
            .egui
            .update_buffers(device, queue, &mut encoder, &primitives, &screen);
        let [r, g, b] = frame.ground.0.to_array().map(f64::from);
        let view = target.create_view(&wgpu::TextureViewDescriptor {
            format: Some(target.format().remove_srgb_suffix()),
            ..Default::default()
        });
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("frame"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        self.egui
            .render(&mut pass.forget_lifetime(), &primitives, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        if let Some(boards) = self.egui.callback_resources.get_mut::<BoardRenderer>() {
            boards.end_frame();
        }
    }

    /// The frame's primitives, with our own drawing of each mesh in place of egui's.
    fn prepare_panels(
        &mut self,
        frame: &UiFrame,
        target: &wgpu::Texture,
    ) -> Vec<egui::ClippedPrimitive> {
        let atlas = self.egui.texture(&egui::TextureId::default());
        let atlas = atlas.and_then(|atlas| atlas.texture.clone());
        let panels = self.egui.callback_resources.get_mut::<PanelRenderer>();
        let (Some(atlas), Some(panels)) = (atlas, panels) else {
            return frame.primitives.clone();
        };
        let pixels = egui::vec2(target.width() as f32, target.height() as f32);
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, pixels / frame.pixels_per_point);
        panels.prepare(&self.gpu, &frame.primitives, screen, &atlas)
    }

    pub fn stats(&self) -> DrawStats {
        let boards = self.egui.callback_resources.get::<BoardRenderer>();
        boards.map(|boards| boards.stats).unwrap_or_default()
    }
}
