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

/// The transparent index, and the first real colour.
const UNCHANGED: u8 = 0;
const GROUND: u8 = 1;
/// Each ink is also mixed with these shares of white, and darkened to these shares of itself.
const HIGHLIGHTS: [f32; 3] = [0.15, 0.3, 0.5];
const SHADES: [f32; 3] = [0.7, 0.8, 0.9];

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
        let mut changes = Vec::with_capacity(self.shown.len());
        for (pixel, shown) in image.rgba.chunks_exact(4).zip(&mut self.shown) {
            let rgb = [pixel[0], pixel[1], pixel[2]];
            let known = self.nearest.entry(rgb);
            let index = *known.or_insert_with(|| nearest(&self.colours, rgb));
            changes.push(if index == *shown { UNCHANGED } else { index });
            *shown = index;
        }
        let [width, height] = self.size;
        let mut frame = gif::Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        frame.delay = delay;
        frame.dispose = gif::DisposalMethod::Keep;
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner()?;
        Ok(())
    }
}

/// A placeholder for [`UNCHANGED`], the ground, then each ink faded in over the ground, shaded and
/// highlighted.
fn blends(palette: &Palette, shape: Shape) -> Vec<[u8; 3]> {
    let mut inks = vec![
        palette.player(Player::X),
        palette.player(Player::O),
        palette.text,
    ];
    inks.extend((0..shape.width()).map(|layer| palette.layer(shape, layer)));

    let mut colours = vec![palette.ground; 2];
    let colours_an_ink = (256 - colours.len()) / inks.len();
    let fades = colours_an_ink - HIGHLIGHTS.len() - SHADES.len();
    for ink in inks {
        for step in 1..=fades {
            let share = (step as f32 / fades as f32).powf(1.3);
            colours.push(palette.ground.mix(ink, share));
        }
        colours.extend(HIGHLIGHTS.map(|share| ink.mix(Colour(Vec3::ONE), share)));
        colours.extend(SHADES.map(|share| Colour(ink.0 * share)));
    }
    colours.into_iter().map(Colour::bytes).collect()
}

fn nearest(colours: &[[u8; 3]], rgb: [u8; 3]) -> u8 {
    let distance = |index: usize| -> u32 {
        let channels = colours[index].into_iter().zip(rgb);
        channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    let indices = usize::from(GROUND)..colours.len();
    let nearest = indices.min_by_key(|&index| distance(index));
    nearest.map_or(GROUND, |index| index as u8)
}
