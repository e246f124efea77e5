//! The board as the player is handling it: camera, cursor, hover and animation.

use std::sync::Arc;

use super::{Camera, Layer, Marks, Preset, Scene, View};
use crate::rules::{Cell, Position, Shape};

const MOVE_SECONDS: f32 = 0.5;
const WIN_SECONDS: f32 = 0.9;
const DIM_SECONDS: f32 = 0.16;

/// How far each animation has run, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effects {
    pub move_progress: f32,
    pub win_progress: f32,
    pub dimming: f32,
}

impl Default for Effects {
    fn default() -> Self {
        Self { move_progress: 1.0, win_progress: 1.0, dimming: 0.0 }
    }
}

/// What the player last pointed with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    Nowhere,
    Pointer(Cell),
    Cursor,
}

/// What a plain drag does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DragMode {
    In3d,
    XwYw,
    Zw,
}

pub struct BoardView {
    pub shape: Shape,
    pub camera: Camera,
    pub drag_mode: DragMode,
    pub cursor: Cell,
    pub attention: Attention,
    /// A move that waits to be confirmed.
    pub pending: Option<Cell>,
    /// The player's last move, until their attention leaves it.
    pub just_played: Option<Cell>,
    pub focus: Option<Layer>,
    pub effects: Effects,
    pub scene: Arc<Scene>,
    drawn: Option<(Position, Marks)>,
}

impl BoardView {
    pub fn new(shape: Shape, view: View) -> Self {
        Self {
            shape,
            camera: Camera::new(shape, view, Preset::Default),
            drag_mode: DragMode::In3d,
            cursor: Cell::default(),
            attention: Attention::Nowhere,
            pending: None,
            just_played: None,
            focus: None,
            effects: Effects::default(),
            scene: Arc::default(),
            drawn: None,
        }
    }

    pub fn attended(&self) -> Option<Cell> {
        match self.attention {
            Attention::Nowhere => None,
            Attention::Pointer(cell) => Some(cell),
            Attention::Cursor => Some(self.cursor),
        }
    }

    pub fn attend(&mut self, attention: Attention) {
        self.attention = attention;
        self.just_played = self.just_played.filter(|&cell| self.attended() == Some(cell));
    }

    /// Wraps round. A focused layer follows the cursor.
    pub fn move_cursor(&mut self, axis: usize, upwards: bool) {
        let (mut coords, width) = (self.shape.coords(self.cursor), self.shape.width());
        coords[axis] = (coords[axis] + if upwards { 1 } else { width - 1 }) % width;
        self.cursor = self.shape.cell_at(&coords).unwrap_or(self.cursor);
        self.focus = self.focus.map(|layer| Layer { index: self.shape.coords(self.cursor)[layer.axis], ..layer });
        self.pending = None;
        self.attend(Attention::Cursor);
    }

    /// The cursor goes to the focused layer.
    pub fn set_focus(&mut self, focus: Option<Layer>) {
        self.focus = focus;
        let mut coords = self.shape.coords(self.cursor);
        focus.into_iter().for_each(|layer| coords[layer.axis] = layer.index);
        self.cursor = self.shape.cell_at(&coords).unwrap_or(self.cursor);
    }

    pub fn clear_marks(&mut self) {
        (self.pending, self.just_played, self.focus, self.attention) = (None, None, None, Attention::Nowhere);
    }

    pub fn start_move_animation(&mut self) {
        self.effects = Effects { move_progress: 0.0, win_progress: 0.0, ..self.effects };
    }

    pub fn advance(&mut self, seconds: f32, reduced_motion: bool) {
        self.camera.advance(seconds, reduced_motion);
        let step = |duration: f32| if reduced_motion { 1.0 } else { seconds / duration };
        let target = self.target_dimming();
        let Effects { move_progress, win_progress, dimming } = self.effects;
        self.effects = Effects {
            move_progress: (move_progress + step(MOVE_SECONDS)).min(1.0),
            win_progress: (win_progress + step(WIN_SECONDS)).min(1.0),
            dimming: target.clamp(dimming - step(DIM_SECONDS), dimming + step(DIM_SECONDS)),
        };
    }

    pub fn is_animating(&self) -> bool {
        self.camera.is_moving() || self.effects != Effects { dimming: self.target_dimming(), ..Effects::default() }
    }

    /// Rebuilds the scene only if something in it has changed.
    pub fn show(&mut self, position: &Position, marks: Marks) {
        if self.drawn.as_ref().is_none_or(|drawn| (&drawn.0, &drawn.1) != (position, &marks)) {
            self.scene = Arc::new(Scene::new(position, &marks));
            self.drawn = Some((position.clone(), marks));
        }
    }

    fn target_dimming(&self) -> f32 {
        self.drawn.as_ref().map_or(0.0, |(position, marks)| marks.dimming(position))
    }
}
