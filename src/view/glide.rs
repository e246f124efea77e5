//! How the camera moves by itself from one stance to another.

use glam::{FloatExt, Vec2};

use super::{Axes, Plane, Pose};

const GLIDE_SECONDS: f32 = 1.1;
const SETTLE_SECONDS: f32 = 0.6;
/// After this long, a board that was let go has lost all but 1/e of its speed.
const COAST_SECONDS: f32 = 0.15;
/// In radians a second. So no flick carries the board as far as half a quarter turn.
pub(super) const FASTEST_COAST: f32 = 4.0;
/// The closed picture is shown for the first, and opens over the second.
const INTRODUCTION_SECONDS: [f32; 2] = [1.3, 1.6];
const INTRODUCTION_RADIANS_PER_SECOND: f32 = 0.14;

/// Smoothstep.
pub fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// How fast the board was turning as it was let go, in radians a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flick {
    pub axes: Axes,
    pub rates: [(Plane, f32); 2],
}

impl Flick {
    pub const NONE: Self = Self {
        axes: Axes::Screen,
        rates: [(Plane::Zx, 0.0); 2],
    };

    /// Where the board has coasted to once this share of its speed is spent.
    pub(super) fn carry(self, mut pose: Pose, spent: f32) -> Pose {
        for (plane, rate) in self.rates {
            pose = pose.turned(self.axes, plane, rate * COAST_SECONDS * spent);
        }
        pose
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stance {
    pub pose: Pose,
    pub zoom: f32,
    pub pan: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    pub from: Stance,
    pub kind: GlideKind,
    pub elapsed: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum GlideKind {
    Plain,
    /// What it leaves is still moving, so it sets off at the speed of the drag.
    Settling(Flick),
    Introduction,
}

impl Glide {
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let [pause, opening] = INTRODUCTION_SECONDS;
        match self.kind {
            GlideKind::Plain => self.elapsed / GLIDE_SECONDS,
            GlideKind::Settling(_) => self.elapsed / SETTLE_SECONDS,
            GlideKind::Introduction => (self.elapsed - pause) / opening,
        }
    }

    pub fn on_the_way_to(&self, target: Stance) -> Stance {
        let share = ease(self.progress());
        Stance {
            pose: self.drifted().towards(target.pose, share),
            zoom: self.from.zoom.lerp(target.zoom, share),
            pan: self.from.pan.lerp(target.pan, share),
        }
    }

    /// Where the board would be by now, had it not been sent anywhere.
    fn drifted(&self) -> Pose {
        let pose = self.from.pose;
        match self.kind {
            GlideKind::Plain => pose,
            GlideKind::Settling(flick) => {
                let spent = 1.0 - (-self.elapsed / COAST_SECONDS).exp();
                flick.carry(pose, spent)
            }
            GlideKind::Introduction => {
                let [pause, _] = INTRODUCTION_SECONDS;
                let radians = INTRODUCTION_RADIANS_PER_SECOND * (self.elapsed - pause);
                pose.turned(Axes::Screen, Plane::Zx, radians)
            }
        }
    }
}
