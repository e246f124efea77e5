//! The player's view of the board, and how it moves: drags, glides, unfolding and slow spinning.
//!
//! The camera keeps the stance that it is in or is going to, and a glide keeps only the stance that
//! it left and how far it has got. What is shown is a blend of the two. A drag first makes that
//! blend the stance, so it takes over from a glide without a jump.
//!
//! The obvious way is to move the one stance a little towards a target on each frame. That never
//! quite arrives, so the window would never fall idle, and a second quarter turn in mid-glide would
//! start from halfway, where it should start from the end of the first.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec4Swizzles};
use serde::{Deserialize, Serialize};

use super::{Axes, Framing, Plane, Pose, Preset, View, lattice_point};
use crate::rules::{Board, Cell, Rules, Shape};

const ZOOM: std::ops::RangeInclusive<f32> = 0.5..=3.0;
const GLIDE_SECONDS: f32 = 1.1;
/// For each of the two stages.
const UNFOLD_SECONDS: f32 = 0.7;
const SPIN_RADIANS_PER_SECOND: f32 = 0.16;
/// A point counts as shown within this share of the viewport from its centre.
const SHOWN: Vec2 = Vec2::splat(0.42);

/// The field of view, in degrees, at which the board just fills its viewport.
pub const FITTED_FIELD_OF_VIEW: f32 = 45.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spin {
    #[default]
    Off,
    In3d,
    ThroughW,
    /// Two planes at once, at different speeds: a motion that only 4D has.
    Double,
}

/// The player's changes to how every pose looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Optics {
    /// As a factor of the pose's own distance.
    pub camera_distance: f32,
    pub w_eye_distance: f32,
    pub field_of_view: f32,
    pub piece_size: f32,
}

impl Default for Optics {
    fn default() -> Self {
        Self {
            camera_distance: 1.0,
            w_eye_distance: 1.0,
            field_of_view: FITTED_FIELD_OF_VIEW,
            piece_size: 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stance {
    /// For the whole view and for the cubes, in the order of [`View`].
    poses: [Pose; 2],
    zoom: f32,
    pan: Vec2,
}

#[derive(Clone, Copy, Debug)]
struct Glide {
    from: Stance,
    progress: f32,
}

#[derive(Clone, Debug)]
pub struct Camera {
    shape: Shape,
    is_mirrored: bool,
    view: View,
    /// Chases the view's own value at a steady rate.
    unfolding: f32,
    /// Where the camera is, or is gliding to.
    stance: Stance,
    glide: Option<Glide>,
    pub spin: Spin,
}

/// Smoothstep.
pub fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Camera {
    pub fn new(shape: Shape, view: View, preset: Preset) -> Self {
        let view = view.on(shape);
        Self {
            shape,
            is_mirrored: false,
            view,
            unfolding: view.unfolding(),
            stance: stance_of(preset),
            glide: None,
            spin: Spin::Off,
        }
    }

    pub fn for_board(board: Board, view: View, preset: Preset) -> Self {
        let mut camera = Self::new(board.shape(), view, preset);
        camera.suit(board.rules());
        camera
    }

    /// Exchanges x and y if a move names the next flat board. Boards go by w across and z upwards,
    /// so tiles then go by y across and x upwards. The top left tile sends play to the top left
    /// board, and so on.
    pub fn suit(&mut self, rules: Rules) {
        self.is_mirrored = rules.placement().sends_to_flat();
    }

    /// The axis that has the place that this one usually has. It is its own inverse.
    pub fn axis_in_place_of(&self, axis: usize) -> usize {
        match axis {
            0 if self.is_mirrored => 1,
            1 if self.is_mirrored => 0,
            _ => axis,
        }
    }

    fn posed_plane(&self, axes: Axes, plane: Plane) -> Plane {
        if self.is_mirrored && axes == Axes::Board {
            plane.with_x_and_y_exchanged()
        } else {
            plane
        }
    }

    pub fn view(&self) -> View {
        self.view
    }

    pub fn set_view(&mut self, view: View) {
        self.view = view.on(self.shape);
    }

    /// Whether a turn in this plane does anything in the present view.
    pub fn can_turn(&self, plane: Plane) -> bool {
        match self.view {
            View::Whole => true,
            View::Cubes => !plane.involves_w(),
            View::Flat => false,
        }
    }

    /// Takes over from a glide, wherever it has got to.
    pub fn turn(&mut self, axes: Axes, plane: Plane, radians: f32) {
        if self.can_turn(plane) && radians.is_finite() && radians != 0.0 {
            self.stop_gliding();
            let plane = self.posed_plane(axes, plane);
            let pose = &mut self.stance.poses[self.view as usize];
            *pose = pose.turned(axes, plane, radians);
        }
    }

    /// Zooms about `anchor`, a share of the viewport measured from its centre.
    pub fn zoom_by(&mut self, factor: f32, anchor: Vec2) {
        if factor.is_nan() {
            return;
        }
        self.stop_gliding();
        let zoom = (self.stance.zoom * factor).clamp(*ZOOM.start(), *ZOOM.end());
        let pan = anchor + (self.stance.pan - anchor) * zoom / self.stance.zoom;
        self.stance.zoom = zoom;
        self.pan_to(pan);
    }

    /// By a share of the viewport, as far as the view is zoomed.
    pub fn pan_by(&mut self, share: Vec2) {
        self.pan_to(self.stance.pan + share);
    }

    /// Pans a zoomed view just enough to show `point`, measured as for [`Self::zoom_by`].
    pub fn reveal(&mut self, point: Vec2) {
        self.pan_by(point.clamp(-SHOWN, SHOWN) - point);
    }

    pub fn go_to_preset(&mut self, preset: Preset) {
        self.glide_to(stance_of(preset));
    }

    /// The pose that the present view is in, or is gliding to. Flat boards have none.
    pub fn pose(&self) -> Option<Pose> {
        self.stance.poses.get(self.view as usize).copied()
    }

    /// Whether the board has been left away from every clean view.
    pub fn is_tangled(&self) -> bool {
        self.pose().is_some_and(Pose::is_tangled)
    }

    /// Whether it is in the opening view, or on its way there.
    pub fn is_at_home(&self) -> bool {
        if self.stance.zoom != 1.0 || self.spin != Spin::Off {
            return false;
        }
        let Some(pose) = self.pose() else {
            return true;
        };
        let home = Preset::Default.pose();
        pose.turn.matrix().abs_diff_eq(home.turn.matrix(), 0.01)
            && pose.orbit == home.orbit
            && pose.openness == home.openness
            && pose.depth == home.depth
    }

    pub fn untangle(&mut self) {
        self.change_pose(|pose, through_w| pose.untangled(through_w));
    }

    /// From the nearest clean view to the one with the plane's two axes exchanged.
    pub fn quarter_turn(&mut self, plane: Plane, is_forward: bool) {
        let radians = if is_forward { FRAC_PI_2 } else { -FRAC_PI_2 };
        if self.can_turn(plane) {
            let plane = self.posed_plane(Axes::Board, plane);
            self.change_pose(|pose, through_w| {
                pose.untangled(through_w)
                    .turned(Axes::Board, plane, radians)
            });
        }
    }

    pub fn present(&mut self, line: &[Cell]) {
        let mut step = lattice_point(self.shape, line[1]) - lattice_point(self.shape, line[0]);
        if self.is_mirrored {
            step = step.yxzw();
        }
        self.change_pose(|pose, through_w| pose.presenting(step, through_w));
    }

    /// Closes an open view, and opens any other.
    pub fn toggle_openness(&mut self) {
        self.change_pose(|pose, _| Pose {
            openness: if pose.openness > 0.5 { 0.0 } else { 1.0 },
            ..pose
        });
    }

    pub fn set_openness(&mut self, openness: f32) {
        self.stop_gliding();
        if let Some(pose) = self.stance.poses.get_mut(self.view as usize) {
            pose.openness = openness;
        }
    }

    /// Glides there. `change` is told whether the present view can turn through w.
    pub fn change_pose(&mut self, change: impl FnOnce(Pose, bool) -> Pose) {
        let mut target = Stance {
            zoom: self.stance.zoom.min(1.0),
            pan: Vec2::ZERO,
            ..self.stance
        };
        if let Some(pose) = target.poses.get_mut(self.view as usize) {
            *pose = change(*pose, self.view == View::Whole);
            self.glide_to(target);
        }
    }

    /// Moves time on. With `instant`, glides and unfoldings end at once.
    pub fn advance(&mut self, seconds: f32, instant: bool) {
        let elapsed = if instant { f32::INFINITY } else { seconds };
        let gap = self.view.unfolding() - self.unfolding;
        let step = elapsed / UNFOLD_SECONDS;
        self.unfolding = if gap.abs() <= step {
            self.view.unfolding()
        } else {
            self.unfolding + step.copysign(gap)
        };
        if let Some(glide) = &mut self.glide {
            glide.progress += elapsed / GLIDE_SECONDS;
            if glide.progress >= 1.0 {
                self.glide = None;
            }
        }
        for &(plane, speed) in self.spin_planes() {
            let radians = speed * SPIN_RADIANS_PER_SECOND * seconds;
            self.turn(Axes::Screen, plane, radians);
        }
    }

    pub fn is_moving(&self) -> bool {
        self.glide.is_some()
            || self.unfolding != self.view.unfolding()
            || !self.spin_planes().is_empty()
    }

    pub fn framing(&self, optics: Optics) -> Framing {
        let Stance { poses, zoom, pan } = self.present_stance();
        let half_tangent = |degrees: f32| (degrees.to_radians() / 2.0).tan();
        Framing {
            shape: self.shape,
            is_mirrored: self.is_mirrored,
            poses,
            unfolding: self.unfolding.floor() + ease(self.unfolding.fract()),
            zoom: zoom * half_tangent(FITTED_FIELD_OF_VIEW) / half_tangent(optics.field_of_view),
            pan,
            optics,
            label_height: match self.shape.dimensions() {
                2 => 26.0,
                3 => 20.0,
                _ => 18.0,
            },
        }
    }

    /// Each with its share of the full speed.
    fn spin_planes(&self) -> &'static [(Plane, f32)] {
        match (self.spin, self.view) {
            (Spin::Off, _) | (_, View::Flat) => &[],
            (Spin::In3d, _) | (_, View::Cubes) => &[(Plane::Zx, 1.0)],
            (Spin::ThroughW, _) => &[(Plane::Xw, 1.0)],
            (Spin::Double, _) => &[(Plane::Zx, 1.0), (Plane::Yw, 0.62)],
        }
    }

    /// The board may overflow the viewport, but its edge never comes inside it.
    fn pan_to(&mut self, pan: Vec2) {
        let limit = Vec2::splat((self.stance.zoom - 1.0).max(0.0) / 2.0);
        self.stance.pan = pan.clamp(-limit, limit);
    }

    fn glide_to(&mut self, target: Stance) {
        self.spin = Spin::Off;
        let from = self.present_stance();
        self.glide = (from != target).then_some(Glide {
            from,
            progress: 0.0,
        });
        self.stance = target;
    }

    fn stop_gliding(&mut self) {
        self.stance = self.present_stance();
        self.glide = None;
    }

    fn present_stance(&self) -> Stance {
        let Some(Glide { from, progress }) = self.glide else {
            return self.stance;
        };
        let share = ease(progress);
        Stance {
            poses: [0, 1].map(|view| from.poses[view].towards(self.stance.poses[view], share)),
            zoom: from.zoom + (self.stance.zoom - from.zoom) * share,
            pan: from.pan.lerp(self.stance.pan, share),
        }
    }
}

fn stance_of(preset: Preset) -> Stance {
    Stance {
        poses: [preset.pose(); 2],
        zoom: 1.0,
        pan: Vec2::ZERO,
    }
}
