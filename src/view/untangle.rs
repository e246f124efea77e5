//! The turns after which the board makes the same clean picture, and which of them to go to.

use std::{f32::consts::FRAC_PI_2, sync::LazyLock};

use glam::{Mat4, Vec2, Vec4};

use super::{Plane, Pose, Rotation};

/// An orbit is mostly a look around, so it counts for less than a turn in what is nearest.
const ORBIT_WEIGHT: f32 = 0.65;
/// Likeness runs from -4 to 4, so with this weight it only breaks ties in awkwardness.
const AWKWARDNESS_WEIGHT: f32 = 10.0;

#[derive(Clone, Copy)]
struct CleanTurn {
    rotation: Rotation,
    matrix: Mat4,
}

/// The 192 rotations of a tesseract onto itself: all that quarter turns can reach.
static CLEAN_TURNS: LazyLock<Vec<CleanTurn>> = LazyLock::new(|| {
    let mut found = vec![CleanTurn {
        rotation: Rotation::IDENTITY,
        matrix: Mat4::IDENTITY,
    }];
    let mut next = 0;
    while next < found.len() {
        for plane in Plane::ALL {
            let rotation = found[next].rotation.turned(plane, FRAC_PI_2);
            let matrix = rotation.matrix();
            let is_known = found.iter().any(|old| old.matrix.abs_diff_eq(matrix, 0.1));
            if !is_known {
                found.push(CleanTurn { rotation, matrix });
            }
        }
        next += 1;
    }
    found
});

impl Pose {
    /// The nearest clean pose. Without `through_w`, w stays where it is.
    pub fn untangled(self, through_w: bool) -> Self {
        self.cleanest(through_w, |_| 0.0)
    }

    /// The nearest clean pose in which a line that goes by this `step` lies on one flat board, or
    /// failing that in one cube. A line that leaves its board is made to run from left to right and
    /// upwards, as far across the picture as it can.
    pub fn presenting(self, step: Vec4, through_w: bool) -> Self {
        let direction = step.map(|along| if along == 0.0 { 0.0 } else { along.signum() });
        let awkwardness = |turn: Mat4| {
            let [right, up, front, across] = (turn * direction).to_array();
            let doubling_back = (up * front).max(0.0) + (-across * right).max(0.0);
            8.0 * across.abs() + 4.0 * up.abs() + doubling_back
        };
        Self {
            openness: 1.0,
            ..self.cleanest(through_w, awkwardness)
        }
    }

    /// Of the least awkward clean poses, the one most like this.
    fn cleanest(self, through_w: bool, awkwardness: impl Fn(Mat4) -> f32) -> Self {
        let weighted = Self {
            orbit: ORBIT_WEIGHT * self.orbit,
            ..self
        };
        let seen = weighted.as_seen().matrix();
        let mut turn = self.turn;
        let mut least_cost = f32::INFINITY;
        for clean in CLEAN_TURNS.iter() {
            let keeps_w = clean.matrix.w_axis.w > 0.5;
            if !through_w && !keeps_w {
                continue;
            }
            let cost =
                AWKWARDNESS_WEIGHT * awkwardness(clean.matrix) - likeness(clean.matrix, seen);
            if cost < least_cost {
                least_cost = cost;
                turn = clean.rotation;
            }
        }
        Self {
            turn,
            orbit: Vec2::ZERO,
            ..self
        }
    }

    /// Whether a drag has left the board away from every clean pose.
    pub fn is_tangled(self) -> bool {
        let turn = self.turn.matrix();
        let is_along_an_axis = |axis: usize| turn.col(axis).abs().max_element() > 0.9999;
        self.orbit.length() > 0.01 || !(0..4).all(is_along_an_axis)
    }
}

/// How nearly two rotations take each axis to the same place.
fn likeness(a: Mat4, b: Mat4) -> f32 {
    (0..4).map(|axis| a.col(axis).dot(b.col(axis))).sum()
}
