//! The board as the player is handling it: camera, cursor, hover and animation.

use std::sync::Arc;

use super::{Camera, Layer, Marks, Pose, Preset, Scene, View, insight::deciding_lines};
use crate::rules::{Cell, Position, Shape};

const MOVE_SECONDS: f32 = 0.5;
const WIN_SECONDS: f32 = 1.5;
const DIM_SECONDS: f32 = 0.3;
/// A winning line is left as it was played for this long, lighting included, before the board
/// turns.
const PRESENTING_DELAY: f32 = 2.8;
/// A pointer that is only passing over the board should not make it flicker.
const DWELL_SECONDS: f32 = 0.35;

/// How far each animation has run, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effects {
    pub move_progress: f32,
    pub win_progress: f32,
    pub dimming: f32,
}

impl Effects {
    /// With every animation at its end. The board is dimmed behind a winning line.
    pub fn at_rest(position: &Position) -> Self {
        Self {
            dimming: f32::from(!deciding_lines(position).is_empty()),
            ..Self::default()
        }
    }
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            move_progress: 1.0,
            win_progress: 1.0,
            dimming: 0.0,
        }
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

/// The turn that follows a win.
#[derive(Clone, Copy)]
enum Presentation {
    /// With the seconds left.
    Waiting(&'static [Cell], f32),
    /// It is undone when the win is, unless the player has turned the board since.
    Done { from: Pose, to: Pose },
}

pub struct BoardView {
    pub shape: Shape,
    pub camera: Camera,
    pub drag_mode: DragMode,
    pub cursor: Cell,
    /// From the first use of a key until the next click on a cell.
    pub shows_cursor: bool,
    pub attention: Attention,
    /// The first coordinates of a cell's name, from 0, while it is being typed.
    pub typed: Vec<usize>,
    /// A move that waits to be confirmed.
    pub pending: Option<Cell>,
    /// The player's last move, until their attention leaves it.
    pub just_played: Option<Cell>,
    pub focus: Option<Layer>,
    pub effects: Effects,
    pub scene: Arc<Scene>,
    drawn: Option<(Position, Marks)>,
    at_rest: Effects,
    /// How long the attention has been on one cell.
    dwell: f32,
    presentation: Option<Presentation>,
}

impl BoardView {
    pub fn new(shape: Shape, view: View) -> Self {
        Self {
            shape,
            camera: Camera::new(shape, view, Preset::Default),
            drag_mode: DragMode::In3d,
            cursor: Cell::default(),
            shows_cursor: false,
            attention: Attention::Nowhere,
            typed: Vec::new(),
            pending: None,
            just_played: None,
            focus: None,
            effects: Effects::default(),
            scene: Arc::default(),
            drawn: None,
            at_rest: Effects::default(),
            dwell: 0.0,
            presentation: None,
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
        let before = self.attended();
        (self.attention, self.dwell) = (attention, 0.0);
        self.just_played = self
            .just_played
            .filter(|&cell| [before, Some(cell)].contains(&self.attended()));
    }

    /// Wraps round.
    pub fn move_cursor(&mut self, axis: usize, upwards: bool) {
        let axis = self.camera.axis_in_place_of(axis);
        let (mut coords, width) = (self.shape.coords(self.cursor), self.shape.width());
        coords[axis] = (coords[axis] + if upwards { 1 } else { width - 1 }) % width;
        self.pending = None;
        self.put_cursor(self.shape.cell_at(&coords).unwrap_or(self.cursor));
    }

    /// A focused layer follows the cursor.
    pub fn put_cursor(&mut self, cell: Cell) {
        (self.cursor, self.shows_cursor, self.typed) = (cell, true, Vec::new());
        self.focus = self.focus.map(|layer| Layer {
            index: self.shape.coords(cell)[layer.axis],
            ..layer
        });
        self.attend(Attention::Cursor);
    }

    /// The cells whose names begin with what has been typed.
    pub fn candidates(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| {
            !self.typed.is_empty() && self.shape.coords(cell).starts_with(&self.typed)
        })
    }

    /// The cursor goes to the focused layer.
    pub fn set_focus(&mut self, focus: Option<Layer>) {
        self.focus = focus;
        let mut coords = self.shape.coords(self.cursor);
        focus
            .into_iter()
            .for_each(|layer| coords[layer.axis] = layer.index);
        self.cursor = self.shape.cell_at(&coords).unwrap_or(self.cursor);
    }

    pub fn clear_marks(&mut self) {
        (self.pending, self.just_played, self.focus, self.attention) =
            (None, None, None, Attention::Nowhere);
        self.typed.clear();
    }

    pub fn start_move_animation(&mut self) {
        self.effects = Effects {
            move_progress: 0.0,
            win_progress: 0.0,
            ..self.effects
        };
    }

    /// Turns the board to show a winning line, once that has lit.
    pub fn celebrate(&mut self, line: &'static [Cell]) {
        (self.presentation, self.focus) =
            (Some(Presentation::Waiting(line, PRESENTING_DELAY)), None);
    }

    /// The player has taken the board in hand, so it must not turn by itself.
    pub fn call_off_presentation(&mut self) {
        self.presentation
            .take_if(|presentation| matches!(presentation, Presentation::Waiting(..)));
    }

    pub fn present(&mut self, line: &[Cell]) {
        let from = match self.presentation {
            Some(Presentation::Done { from, to }) if self.camera.pose() == Some(to) => Some(from),
            _ => self.camera.pose(),
        };
        self.camera.present(line);
        self.presentation = from
            .zip(self.camera.pose())
            .map(|(from, to)| Presentation::Done { from, to });
    }

    pub fn advance(&mut self, seconds: f32, reduced_motion: bool) {
        self.camera.advance(seconds, reduced_motion);
        let step = |duration: f32| {
            if reduced_motion {
                1.0
            } else {
                seconds / duration
            }
        };
        self.dwell += if reduced_motion {
            DWELL_SECONDS
        } else {
            seconds
        };
        let Effects {
            move_progress,
            win_progress,
            dimming,
        } = self.effects;
        self.effects = Effects {
            move_progress: (move_progress + step(MOVE_SECONDS)).min(1.0),
            // Without a line to light, there is nothing to draw frames for.
            win_progress: (win_progress + step(WIN_SECONDS)).clamp(1.0 - self.at_rest.dimming, 1.0),
            dimming: self
                .dimming_after(self.dwell)
                .clamp(dimming - step(DIM_SECONDS), dimming + step(DIM_SECONDS)),
        };
        if let Some(Presentation::Waiting(line, left)) = self.presentation {
            self.presentation = Some(Presentation::Waiting(line, left - seconds));
            if left <= seconds {
                self.present(line);
            }
        }
    }

    pub fn is_animating(&self) -> bool {
        let is_waiting = matches!(self.presentation, Some(Presentation::Waiting(..)));
        is_waiting
            || self.camera.is_moving()
            || self.effects
                != Effects {
                    dimming: self.dimming_after(DWELL_SECONDS),
                    ..self.at_rest
                }
    }

    fn dimming_after(&self, dwell: f32) -> f32 {
        self.at_rest
            .dimming
            .max(f32::from(self.scene.is_probed && dwell >= DWELL_SECONDS))
    }

    /// Rebuilds the scene only if something in it has changed.
    pub fn show(&mut self, position: &Position, marks: Marks) {
        if self
            .drawn
            .as_ref()
            .is_some_and(|drawn| (&drawn.0, &drawn.1) == (position, &marks))
        {
            return;
        }
        self.camera.suit(position.board().rules());
        let was_won = self.at_rest.dimming > 0.0;
        (self.scene, self.at_rest) = (
            Arc::new(Scene::new(position, &marks)),
            Effects::at_rest(position),
        );
        self.drawn = Some((position.clone(), marks));
        if let Some(Presentation::Done { from, to }) = self
            .presentation
            .take_if(|_| was_won && self.at_rest.dimming == 0.0)
            && self.camera.pose() == Some(to)
        {
            self.camera.change_pose(|_, _| from);
        }
    }
}
