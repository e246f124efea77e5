//! The frames of an animated picture.

use std::io::Write;

use anyhow::{Result, ensure};

use super::{Caption, Shot, Studio, gif_writer::GifWriter};
use crate::{
    rules::Position,
    view::{Effects, Framing, Pose, View, ease},
};

/// In hundredths of a second, as GIF counts them.
const MOTION_DELAY: u16 = 4;
const MOVE_DELAY: u16 = 70;
const REST_DELAY: u16 = 110;
const FINAL_DELAY: u16 = 300;
const WIN_FRAMES: u16 = 24;
const UNFOLD_FRAMES: u16 = 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Animation {
    /// From the empty board, move by move.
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
    let frames = animation.frames(last)?;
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
    // Long games go faster, to about half a minute in all.
    let delay = (3000 / moves.len().max(1) as u16).clamp(10, MOVE_DELAY);
    let mut frames: Vec<(Shot, u16)> = Vec::new();
    let mut position = Position::new(last.position.board());
    let caption = last.caption.clone().map(|caption| Caption {
        result: None,
        ..caption
    });
    let early = Shot {
        effects: Effects::default(),
        caption,
        ..last.clone()
    };
    for &cell in moves {
        frames.push((
            Shot {
                position: position.clone(),
                ..early.clone()
            },
            delay,
        ));
        position.play(cell)?;
    }
    for frame in (0..WIN_FRAMES).filter(|_| last.effects.dimming > 0.0) {
        let share = f32::from(frame) / f32::from(WIN_FRAMES);
        let effects = Effects {
            win_progress: share,
            dimming: share * last.effects.dimming,
            ..last.effects
        };
        frames.push((
            Shot {
                effects,
                ..last.clone()
            },
            MOTION_DELAY,
        ));
    }
    frames.push((last.clone(), FINAL_DELAY));
    Ok(frames)
}

fn unfolding_frames(last: &Shot) -> Vec<(Shot, u16)> {
    // -1 is the first view closed up.
    let views = View::offered(last.framing.shape)
        .iter()
        .map(|view| view.unfolding());
    let outward: Vec<f32> = (last.framing.shape.dimensions() == 4)
        .then_some(-1.0)
        .into_iter()
        .chain(views)
        .collect();
    let stops: Vec<f32> = outward
        .iter()
        .chain(outward.iter().rev().skip(1))
        .copied()
        .collect();
    let at = |stage: f32| {
        let poses = last.framing.poses.map(|pose| Pose {
            openness: pose.openness.min(1.0 + stage),
            ..pose
        });
        Shot {
            framing: Framing {
                unfolding: stage.max(0.0),
                poses,
                ..last.framing
            },
            ..last.clone()
        }
    };
    let mut frames: Vec<(Shot, u16)> = vec![(at(stops[0]), REST_DELAY)];
    for leg in stops.windows(2) {
        frames.extend((1..=UNFOLD_FRAMES).map(|frame| {
            let share = ease(f32::from(frame) / f32::from(UNFOLD_FRAMES));
            (
                at(leg[0] + (leg[1] - leg[0]) * share),
                if frame == UNFOLD_FRAMES {
                    REST_DELAY
                } else {
                    MOTION_DELAY
                },
            )
        }));
    }
    frames
}
