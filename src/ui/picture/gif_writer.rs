//! Encodes frames as a looping GIF.
//!
//! Quantising each frame afresh makes still parts shimmer, and spends colours on the ground. The
//! theme's few inks are known, so one palette of their blends serves every frame, and a frame holds
//! only the pixels that changed.

use std::io::Write;

use anyhow::{Context, Result};
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Shot;
use crate::{
    render::Image,
    rules::{Player, Shape},
    view::{Colour, Palette},
};

const UNCHANGED: u8 = 0;

pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    size: [u16; 2],
    colours: Vec<[u8; 3]>,
    nearest: FxHashMap<[u8; 3], u8>,
    shown: Vec<u8>,
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W, size: [u32; 2], shot: &Shot) -> Result<Self> {
        let side =
            |pixels: u32| u16::try_from(pixels).context("a GIF is at most 65,535 pixels a side");
        let size = [side(size[0])?, side(size[1])?];
        let colours = blends(shot.marks.theme.palette(), shot.framing.shape);
        let mut encoder = gif::Encoder::new(out, size[0], size[1], colours.as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let shown = vec![UNCHANGED; usize::from(size[0]) * usize::from(size[1])];
        Ok(Self {
            encoder,
            size,
            colours,
            nearest: FxHashMap::default(),
            shown,
        })
    }

    pub fn add(&mut self, image: &Image, delay: u16) -> Result<()> {
        let changes = image
            .rgba
            .chunks_exact(4)
            .zip(&mut self.shown)
            .map(|(pixel, shown)| {
                let rgb = [pixel[0], pixel[1], pixel[2]];
                let index = *self
                    .nearest
                    .entry(rgb)
                    .or_insert_with(|| nearest(&self.colours, rgb));
                if std::mem::replace(shown, index) == index {
                    UNCHANGED
                } else {
                    index
                }
            });
        let frame = gif::Frame::from_indexed_pixels(
            self.size[0],
            self.size[1],
            changes.collect::<Vec<u8>>(),
            Some(UNCHANGED),
        );
        Ok(self.encoder.write_frame(&gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })?)
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner()?;
        Ok(())
    }
}

/// A placeholder for [`UNCHANGED`], the ground, then each ink faded in over the ground, shaded and
/// highlighted.
fn blends(palette: &Palette, shape: Shape) -> Vec<[u8; 3]> {
    let layers = (0..shape.width()).map(|layer| palette.layer(shape, layer));
    let inks: Vec<Colour> = Player::BOTH
        .map(|player| palette.player(player))
        .into_iter()
        .chain([palette.text])
        .chain(layers)
        .collect();
    let fades = 254 / inks.len() - 6;
    let ramp = |ink: Colour| {
        let faded = (1..=fades).map(move |step| {
            palette
                .ground
                .mix(ink, (step as f32 / fades as f32).powf(1.3))
        });
        let lit = [0.15, 0.3, 0.5].map(|share| ink.mix(Colour(Vec3::ONE), share));
        faded
            .chain(lit)
            .chain([0.7, 0.8, 0.9].map(|share| Colour(ink.0 * share)))
    };
    [palette.ground; 2]
        .into_iter()
        .chain(inks.into_iter().flat_map(ramp))
        .map(Colour::bytes)
        .collect()
}

fn nearest(colours: &[[u8; 3]], rgb: [u8; 3]) -> u8 {
    let distance = |colour: &[u8; 3]| -> u32 {
        (0..3)
            .map(|i| u32::from(colour[i].abs_diff(rgb[i])).pow(2))
            .sum()
    };
    (0..=u8::MAX)
        .zip(colours)
        .skip(1)
        .min_by_key(|(_, colour)| distance(colour))
        .map_or(1, |(index, _)| index)
}
