//! The frames of an animated picture.

use std::io::Write;

use anyhow::{Result, ensure};

use super::{Shot, Studio, gif_writer::GifWriter};
use crate::view::{Detail, Effects, Scene, View, ease};

/// In hundredths of a second, as GIF counts them.
const MOTION_DELAY: u16 = 4;
const ENDING_DELAY: u16 = 7;
const MOVE_DELAY: u16 = 70;
const REST_DELAY: u16 = 110;
const FINAL_DELAY: u16 = 300;
/// Long games go faster, to about half a minute in all.
const GAME_LENGTH: u16 = 3000;
const UNFOLD_FRAMES: u16 = 22;
/// The stage before the first view: the same view, closed up. Later stages are unfoldings.
const CLOSED: f32 = -1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Animation {
    /// From the start, move by move.
    Game,
    /// The last position, opening out, unfolding into slices, and back.
    Unfolding,
}

impl Animation {
    /// Each with how long it shows.
    pub fn frames(self, last: &Shot) -> Result<Vec<(Shot, u16)>> {
        match self {
            Self::Game => game_frames(last),
            Self::Unfolding => Ok(unfolding_frames(last)),
        }
    }
}

/// `progress` is told the share done, and returns false to cancel.
pub fn write_gif(
    studio: &mut Studio,
    last: &Shot,
    animation: Animation,
    out: impl Write,
    mut progress: impl FnMut(f32) -> bool,
) -> Result<()> {
    // A GIF has too few colours for soft light, which would come out in bands.
    let plain = Shot {
        detail: Detail::Plain,
        ..last.clone()
    };
    let frames = animation.frames(&plain)?;
    let mut gif = GifWriter::new(out, studio.size, last)?;
    for (index, (shot, delay)) in frames.iter().enumerate() {
        ensure!(
            progress(index as f32 / frames.len() as f32),
            "the export was cancelled"
        );
        gif.add(&studio.take(shot)?, *delay)?;
    }
    gif.finish()
}

fn game_frames(last: &Shot) -> Result<Vec<(Shot, u16)>> {
    let moves = last.position.moves();
    let delay = (GAME_LENGTH / moves.len().max(1) as u16).clamp(10, MOVE_DELAY);
    let mut frames = Vec::new();

    let mut unfinished = last.clone();
    unfinished.position = last.position.start();
    unfinished.effects = Effects::default();
    if let Some(caption) = &mut unfinished.caption {
        caption.result = None;
    }
    for &cell in moves {
        frames.push((unfinished.clone(), delay));
        unfinished.position.play(cell)?;
    }

    let has_ending = last.effects.dimming > 0.0;
    if has_ending {
        let seconds = Scene::new(&last.position, &last.marks).ending_seconds;
        let count = (100.0 * seconds) as u16 / ENDING_DELAY;
        for frame in 0..count {
            let share = f32::from(frame) / f32::from(count);
            let mut shot = last.clone();
            shot.effects.win_progress = share;
            shot.effects.dimming = (8.0 * share).min(1.0);
            frames.push((shot, ENDING_DELAY));
        }
    }
    frames.push((last.clone(), FINAL_DELAY));
    Ok(frames)
}

fn unfolding_frames(last: &Shot) -> Vec<(Shot, u16)> {
    let shape = last.framing.shape;
    let mut outward = Vec::new();
    if shape.dimensions() == 4 {
        outward.push(CLOSED);
    }
    outward.extend(View::offered(shape).iter().map(|view| view.unfolding()));
    let mut stops = outward.clone();
    stops.extend(outward.iter().rev().skip(1));

    let mut frames = vec![(at_stage(last, stops[0]), REST_DELAY)];
    for leg in stops.windows(2) {
        for frame in 1..=UNFOLD_FRAMES {
            let share = ease(f32::from(frame) / f32::from(UNFOLD_FRAMES));
            let stage = leg[0] + (leg[1] - leg[0]) * share;
            let delay = if frame == UNFOLD_FRAMES {
                REST_DELAY
            } else {
                MOTION_DELAY
            };
            frames.push((at_stage(last, stage), delay));
        }
    }
    frames
}

fn at_stage(shot: &Shot, stage: f32) -> Shot {
    let mut shot = shot.clone();
    shot.framing.unfolding = stage.max(0.0);
    let pose = &mut shot.framing.pose;
    pose.openness = pose.openness.min(stage - CLOSED);
    shot
}
