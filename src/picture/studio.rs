//! Still pictures.

use std::{io::Write, sync::Arc};

use anyhow::Result;
use egui::{Pos2, Rect};
use glam::Vec2;

use crate::{
    render::{BoardDrawing, Gpu, Image, Offscreen, UiFrame},
    rules::Position,
    view::{Effects, Framing, Marks, Projection, Scene},
    widgets,
};

/// A picture's shorter side is laid out as at most this many points, so labels and strokes grow with a large one.
const POINTS: f32 = 800.0;

/// Everything that decides a picture but its size.
#[derive(Clone, Debug)]
pub struct Shot {
    pub position: Position,
    pub marks: Marks,
    pub framing: Framing,
    pub effects: Effects,
    pub backdrop: bool,
}

impl Shot {
    /// With every animation at its end.
    pub fn still(position: Position, marks: Marks, framing: Framing) -> Self {
        let effects = Effects { dimming: marks.dimming(&position), ..Effects::default() };
        Self { position, marks, framing, effects, backdrop: true }
    }
}

pub struct Studio {
    ctx: egui::Context,
    offscreen: Offscreen,
    pub(super) size: [u32; 2],
    pixels_per_point: f32,
}

impl Studio {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self> {
        let ctx = egui::Context::default();
        widgets::install_fonts(&ctx);
        let pixels_per_point = (size[0].min(size[1]) as f32 / POINTS).max(1.0);
        Ok(Self { ctx, offscreen: Offscreen::new(gpu, size)?, size, pixels_per_point })
    }

    /// Where each playable cell's centre falls, in pixels from the top left.
    pub fn centres(&self, shot: &Shot) -> impl Iterator<Item = (crate::rules::Cell, Vec2)> {
        let (projection, scale) = (self.projection(shot), self.pixels_per_point);
        shot.position.board().playable_cells().map(move |cell| (cell, projection.centre(cell) * scale))
    }

    pub fn take(&mut self, shot: &Shot) -> Result<Image> {
        let (projection, palette) = (self.projection(shot), shot.marks.theme.palette());
        let rect = Rect::from_min_size(Pos2::ZERO, projection.viewport.to_array().into());
        let mut input = egui::RawInput { screen_rect: Some(rect), ..Default::default() };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.pixels_per_point);
        let output = self.ctx.run_ui(input, |ui| {
            let scene = Arc::new(Scene::new(&shot.position, &shot.marks));
            let Shot { effects, backdrop, .. } = *shot;
            widgets::paint_board(
                ui.painter(),
                BoardDrawing { id: ui.scope_id(), rect, scene, projection, palette, effects, backdrop },
            );
        });
        self.offscreen.compositor.update_textures(output.textures_delta);
        self.offscreen.draw(&UiFrame::new(&self.ctx, output.shapes, palette.ground));
        self.offscreen.read()
    }

    fn projection(&self, shot: &Shot) -> Projection {
        Projection::new(&shot.framing, glam::UVec2::from(self.size).as_vec2() / self.pixels_per_point)
    }
}

pub fn write_png(image: &Image, out: impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, image.size[0], image.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let rgb: Vec<u8> = image.rgba.chunks_exact(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    Ok(writer.finish()?)
}
