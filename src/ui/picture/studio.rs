//! Still pictures, drawn by the shaders.

use std::io::Write;

use anyhow::Result;

use super::Shot;
use crate::{
    render::{Gpu, Image, Offscreen, UiFrame, add_system_fonts},
    ui::widgets::{self, Medium},
};

pub struct Studio {
    ctx: egui::Context,
    offscreen: Offscreen,
    pub(super) size: [u32; 2],
}

impl Studio {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self> {
        let ctx = egui::Context::default();
        widgets::install_fonts(&ctx);
        add_system_fonts(&ctx);
        Ok(Self {
            ctx,
            offscreen: Offscreen::new(gpu, size)?,
            size,
        })
    }

    pub fn take(&mut self, shot: &Shot) -> Result<Image> {
        self.draw(shot).read()
    }

    pub fn draw(&mut self, shot: &Shot) -> &Offscreen {
        let (page, pixels_per_point) = Shot::page(self.size);
        let palette = shot.marks.theme.palette();
        let mut input = egui::RawInput {
            screen_rect: Some(page),
            ..Default::default()
        };
        let viewport = input.viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(pixels_per_point);
        let output = (self.ctx).run_ui(input, |ui| shot.paint(ui.painter(), page, Medium::Lit));
        self.offscreen
            .compositor
            .update_textures(output.textures_delta);
        self.offscreen
            .draw(&UiFrame::new(&self.ctx, output.shapes, palette.ground));
        &self.offscreen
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
