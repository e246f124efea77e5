//! Still pictures.

use std::{io::Write, sync::Arc};

use anyhow::Result;
use egui::{Pos2, Rect};
use glam::Vec2;

use super::Caption;
use crate::{
    render::{BoardDrawing, Gpu, Image, Offscreen, UiFrame, add_system_fonts},
    rules::{Cell, Position},
    ui::widgets,
    view::{Detail, Effects, Framing, Marks, Projection, Scene},
};

/// A picture's shorter side is laid out as at most this many points, so labels and strokes grow
/// with a large one.
const POINTS: f32 = 800.0;
const SMALLEST_LETTERED: f32 = 240.0;

/// Everything that decides a picture but its size.
#[derive(Clone, Debug)]
pub struct Shot {
    pub position: Position,
    pub marks: Marks,
    pub framing: Framing,
    pub effects: Effects,
    pub detail: Detail,
    pub caption: Option<Caption>,
}

impl Shot {
    /// With every animation at its end. One picture can afford every effect, with a GPU or without.
    pub fn still(position: Position, marks: Marks, framing: Framing) -> Self {
        Self {
            effects: Effects::at_rest(&position),
            detail: Detail::Full,
            position,
            marks,
            framing,
            caption: None,
        }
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
        add_system_fonts(&ctx);
        let pixels_per_point = (size[0].min(size[1]) as f32 / POINTS).max(1.0);
        Ok(Self {
            ctx,
            offscreen: Offscreen::new(gpu, size)?,
            size,
            pixels_per_point,
        })
    }

    /// Where each playable cell's centre falls, in pixels from the top left.
    pub fn centres(&self, shot: &Shot) -> impl Iterator<Item = (Cell, Vec2)> {
        let (rect, projection) = self.layout(shot);
        let scale = self.pixels_per_point;
        let corner = Vec2::new(rect.left(), rect.top());
        let cells = shot.position.board().playable_cells();
        cells.map(move |cell| (cell, (corner + projection.centre(cell)) * scale))
    }

    pub fn take(&mut self, shot: &Shot) -> Result<Image> {
        self.draw(shot).read()
    }

    pub fn draw(&mut self, shot: &Shot) -> &Offscreen {
        let (rect, projection) = self.layout(shot);
        let palette = shot.marks.theme.palette();
        let mut input = egui::RawInput {
            screen_rect: Some(rect.with_min_y(0.0)),
            ..Default::default()
        };
        let viewport = input.viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.pixels_per_point);
        let output = self.ctx.run_ui(input, |ui| {
            let drawing = BoardDrawing {
                id: ui.scope_id(),
                rect,
                scene: Arc::new(Scene::new(&shot.position, &shot.marks)),
                projection,
                palette,
                effects: shot.effects,
                detail: shot.detail,
            };
            widgets::paint_board(ui.painter(), drawing);
            let strip = Rect::from_min_max(Pos2::ZERO, rect.right_top());
            if let Some(caption) = &shot.caption
                && strip.height() > 0.0
            {
                caption.paint(ui.painter(), strip, palette);
            }
        });
        self.offscreen
            .compositor
            .update_textures(output.textures_delta);
        self.offscreen
            .draw(&UiFrame::new(&self.ctx, output.shapes, palette.ground));
        &self.offscreen
    }

    /// The board has all but the caption's strip. A thumbnail has no room for lettering.
    fn layout(&self, shot: &Shot) -> (Rect, Projection) {
        let size = glam::UVec2::from(self.size).as_vec2() / self.pixels_per_point;
        let is_lettered = size.min_element() >= SMALLEST_LETTERED;
        let top = if is_lettered && shot.caption.is_some() {
            Caption::HEIGHT
        } else {
            0.0
        };
        let mut framing = shot.framing;
        if !is_lettered {
            framing.label_height = 0.0;
        }
        let rect = Rect::from_min_max(Pos2::new(0.0, top), Pos2::new(size.x, size.y));
        (rect, Projection::new(&framing, size - Vec2::Y * top))
    }
}

pub fn write_png(image: &Image, out: impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, image.size[0], image.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let rgb: Vec<u8> = image
        .rgba
        .chunks_exact(4)
        .flat_map(|pixel| [pixel[0], pixel[1], pixel[2]])
        .collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    Ok(writer.finish()?)
}
