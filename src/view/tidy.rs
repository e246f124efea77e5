//! The turns after which the board makes the same clean picture, and which of them to go to.

use std::{f32::consts::FRAC_PI_2, sync::LazyLock};

use glam::{Mat4, Vec2, Vec4};

use super::{Plane, Pose, Rotation};

/// The 192 rotations of a tesseract onto itself.
static CLEAN: LazyLock<Vec<(Rotation, Mat4)>> = LazyLock::new(|| {
    let mut found = vec![(Rotation::IDENTITY, Mat4::IDENTITY)];
    let mut next = 0;
    while let Some(&(rotation, _)) = found.get(next) {
        for turned in Plane::ALL.map(|plane| rotation.turned(plane, FRAC_PI_2)) {
            if !found
                .iter()
                .any(|(_, known)| known.abs_diff_eq(turned.matrix(), 0.1))
            {
                found.push((turned, turned.matrix()));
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
        let step = step.map(|it| it.signum() * it.abs().ceil());
        let awkwardness = |turn: Mat4| {
            let [right, up, front, across] = (turn * step).to_array();
            let doubling_back = (up * front).max(0.0) + (-across * right).max(0.0);
            8.0 * across.abs() + 4.0 * up.abs() + doubling_back
        };
        Self {
            openness: 1.0,
            ..self.cleanest(through_w, awkwardness)
        }
    }

    fn cleanest(self, through_w: bool, awkwardness: impl Fn(Mat4) -> f32) -> Self {
        // An orbit is mostly a look around, so it counts for less than a turn.
        let seen = Self {
            orbit: 0.65 * self.orbit,
            ..self
        }
        .as_seen()
        .matrix();
        let likeness = |turn: Mat4| {
            (0..4)
                .map(|axis| turn.col(axis).dot(seen.col(axis)))
                .sum::<f32>()
        };
        let cost = |turn: Mat4| 10.0 * awkwardness(turn) - likeness(turn);
        let allowed = CLEAN
            .iter()
            .filter(|(_, turn)| through_w || turn.w_axis.w > 0.5);
        let best = allowed.min_by(|a, b| cost(a.1).total_cmp(&cost(b.1)));
        Self {
            turn: best.map_or(self.turn, |&(turn, _)| turn),
            orbit: Vec2::ZERO,
            ..self
        }
    }

    /// Whether a drag has left the board away from every clean pose.
    pub fn is_tangled(self) -> bool {
        let is_along_an_axis =
            |axis: usize| self.turn.matrix().col(axis).abs().max_element() > 0.9999;
        self.orbit.length() > 0.01 || !(0..4).all(is_along_an_axis)
    }
}
