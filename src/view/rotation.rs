//! Rotations of 4D space.
//!
//! A rotation is kept as a pair of unit quaternions. A point `p`, read as a quaternion, goes to
//! `left · p · right`. Every rotation of 4D space has this form. If `right` is the inverse of
//! `left`, it is an ordinary 3D rotation, which leaves w alone. If the two are equal, it turns one
//! axis into w.
//!
//! A 4x4 matrix was rejected. One that is multiplied by a million drags drifts until it is no
//! longer a rotation, and a blend of two matrices is not one either. Six angles were rejected too:
//! what a drag does would depend on how the board already lies. A pair of unit quaternions is a
//! rotation by construction, and each of the two can be blended along an arc.

use glam::{Mat4, Quat, Vec4};

/// A plane of rotation. Turning it carries the first axis towards the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Xw,
    Yw,
    Zw,
    /// About the screen's y axis.
    Zx,
    /// About the screen's x axis.
    Yz,
    /// In the screen itself.
    Xy,
}

impl Plane {
    pub const ALL: [Self; 6] = [Self::Xw, Self::Yw, Self::Zw, Self::Zx, Self::Yz, Self::Xy];

    pub fn name(self) -> &'static str {
        match self {
            Self::Xw => "xw",
            Self::Yw => "yw",
            Self::Zw => "zw",
            Self::Zx => "xz",
            Self::Yz => "yz",
            Self::Xy => "xy",
        }
    }

    /// The axis that a turn carries, and the one that it carries it towards.
    pub fn axes(self) -> [usize; 2] {
        match self {
            Self::Xw => [0, 3],
            Self::Yw => [1, 3],
            Self::Zw => [2, 3],
            Self::Zx => [2, 0],
            Self::Yz => [1, 2],
            Self::Xy => [0, 1],
        }
    }

    pub fn involves_w(self) -> bool {
        matches!(self, Self::Xw | Self::Yw | Self::Zw)
    }
}

/// Whose axes name a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    /// For drags and keys.
    Screen,
    /// For quarter turns, and the handles.
    Board,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation {
    left: Quat,
    right: Quat,
}

impl Rotation {
    pub const IDENTITY: Self = Self {
        left: Quat::IDENTITY,
        right: Quat::IDENTITY,
    };

    /// This rotation, then a turn in one of the *screen's* planes, so a drag feels the same however
    /// the board lies.
    pub fn turned(self, plane: Plane, radians: f32) -> Self {
        let about_axis = match plane {
            Plane::Xw | Plane::Yz => Quat::from_rotation_x,
            Plane::Yw | Plane::Zx => Quat::from_rotation_y,
            Plane::Zw | Plane::Xy => Quat::from_rotation_z,
        };
        let right = about_axis(-radians);
        let left = if plane.involves_w() {
            right
        } else {
            about_axis(radians)
        };
        Self {
            left: (left * self.left).normalize(),
            right: (self.right * right).normalize(),
        }
    }

    /// A turn in one of the *board's* planes, wherever that now lies.
    pub fn turned_in_own(self, plane: Plane, radians: f32) -> Self {
        let turn = Self::IDENTITY.turned(plane, radians);
        Self {
            left: (self.left * turn.left).normalize(),
            right: (turn.right * self.right).normalize(),
        }
    }

    pub fn matrix(self) -> Mat4 {
        let image = |axis: Vec4| Vec4::from(self.left * Quat::from_vec4(axis) * self.right);
        Mat4::from_cols(
            image(Vec4::X),
            image(Vec4::Y),
            image(Vec4::Z),
            image(Vec4::W),
        )
    }

    /// A steady turn along the shortest way to `target`.
    pub fn towards(self, target: Self, share: f32) -> Self {
        // Negating both quaternions gives the same rotation, but negating one does not. So the sign
        // is chosen once for the pair, which rules out `Quat::slerp`.
        let sign = if self.left.dot(target.left) + self.right.dot(target.right) < 0.0 {
            -1.0
        } else {
            1.0
        };
        let blend = |from: Quat, to: Quat| {
            let (axis, angle) = (from.conjugate() * to).to_axis_angle();
            (from * Quat::from_axis_angle(axis.normalize(), angle * share)).normalize()
        };
        Self {
            left: blend(self.left, target.left * sign),
            right: blend(self.right, target.right * sign),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_turns(count: usize, seed: u64) -> Rotation {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rotation = Rotation::IDENTITY;
        for _ in 0..count {
            let plane = Plane::ALL[random.usize(..6)];
            rotation = rotation.turned(plane, random.f32() * 2.0 - 1.0);
        }
        rotation
    }

    #[test]
    fn a_turn_acts_on_the_screens_axes_however_the_board_lies() {
        let start = random_turns(50, 1);
        for plane in Plane::ALL {
            let [i, j] = plane.axes();
            let point = Vec4::new(0.3, -0.7, 0.9, 0.5);
            let before = start.matrix() * point;
            let (sin, cos) = 0.4f32.sin_cos();
            let mut expected = before;
            expected[i] = cos * before[i] - sin * before[j];
            expected[j] = sin * before[i] + cos * before[j];
            assert!(
                (start.turned(plane, 0.4).matrix() * point).abs_diff_eq(expected, 1e-5),
                "{plane:?}"
            );
        }
    }

    #[test]
    fn the_matrix_is_still_a_rotation_after_a_million_drags() {
        let matrix = random_turns(1_000_000, 2).matrix();
        assert!((matrix * matrix.transpose()).abs_diff_eq(Mat4::IDENTITY, 1e-5));
        assert!((matrix.determinant() - 1.0).abs() < 1e-5);
    }

    #[test]
    fn a_glide_starts_and_ends_where_it_should() {
        let are_alike = |a: Rotation, b: Rotation| a.matrix().abs_diff_eq(b.matrix(), 1e-4);
        for seed in 0..200 {
            let from = random_turns(30, seed);
            let to = random_turns(30, seed + 1000);
            assert!(are_alike(from.towards(to, 0.0), from));
            assert!(are_alike(from.towards(to, 1.0), to));
            assert!(are_alike(from.towards(from, 0.5), from));
        }
    }
}
