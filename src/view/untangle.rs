//! The turns after which the board makes the same clean picture, and which of them to go to.

use std::{f32::consts::FRAC_PI_2, sync::LazyLock};

use glam::{Mat4, Vec4};

use super::{Plane, Pose, Rotation};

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

    /// The nearest clean, open pose in which a line that goes by this `step` is as plain as it can
    /// be: on one flat board, or failing that in one cube. With `keeps_up`, what is upright at home
    /// is upright there.
    pub fn presenting(self, step: Vec4, through_w: bool, keeps_up: bool) -> Self {
        let direction = step.map(|along| if along == 0.0 { 0.0 } else { along.signum() });
        let awkwardness = |turn: Mat4| {
            let [_, up, _, across] = (turn * direction).abs().round().to_array();
            let is_toppled = keeps_up && turn.z_axis.y < 0.5;
            4.0 * f32::from(is_toppled) + 2.0 * across + up
        };
        Self {
            openness: 1.0,
            ..self.cleanest(through_w, awkwardness)
        }
    }

    /// Of the least awkward clean poses, the one most like this.
    fn cleanest(self, through_w: bool, awkwardness: impl Fn(Mat4) -> f32) -> Self {
        let seen = self.folded().turn.matrix();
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
            tilt: 0.0,
            ..self
        }
    }

    /// Whether a drag has left the board away from every clean pose.
    pub fn is_tangled(self) -> bool {
        let turn = self.turn.matrix();
        let is_along_an_axis = |axis: usize| turn.col(axis).abs().max_element() > 0.9999;
        self.tilt.abs() > 0.01 || !(0..4).all(is_along_an_axis)
    }

    /// Whether the two give the same picture, near enough.
    pub fn looks_like(self, other: Self) -> bool {
        self.turn.matrix().abs_diff_eq(other.turn.matrix(), 0.01)
            && (self.tilt - other.tilt).abs() < 0.01
            && self.openness == other.openness
            && self.depth == other.depth
    }
}

/// How nearly two rotations take each axis to the same place.
fn likeness(a: Mat4, b: Mat4) -> f32 {
    (0..4).map(|axis| a.col(axis).dot(b.col(axis))).sum()
}
