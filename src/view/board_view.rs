//! The board as the player is handling it: camera, cursor, hover and animation.

use std::sync::Arc;

use super::{Camera, Layer, Marks, Pose, Preset, Scene, View, insight::has_lines_to_show};
use crate::rules::{Cell, Player, Position, Shape};

const MOVE_SECONDS: f32 = 0.5;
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
    /// With every animation at its end. The board is dimmed behind the lines that ended the game.
    pub fn at_rest(position: &Position) -> Self {
        Self {
            dimming: f32::from(has_lines_to_show(position)),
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

/// The turn that follows a win.
#[derive(Clone, Copy)]
enum Presentation {
    Waiting {
        line: &'static [Cell],
        seconds_left: f32,
    },
    /// It is undone when the win is, unless the player has turned the board since.
    Done { from: Pose, to: Pose },
}

pub struct BoardView {
    pub shape: Shape,
    pub camera: Camera,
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
    /// The side whose score is being pointed at.
    pub counted: Option<Player>,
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
            cursor: Cell::default(),
            shows_cursor: false,
            attention: Attention::Nowhere,
            typed: Vec::new(),
            pending: None,
            just_played: None,
            focus: None,
            counted: None,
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
        self.attention = attention;
        self.dwell = 0.0;
        let now = self.attended();
        if now != before && now != self.just_played {
            self.just_played = None;
        }
    }

    /// Wraps round.
    pub fn move_cursor(&mut self, axis: usize, upwards: bool) {
        let axis = self.camera.layout().axis_in_place_of(axis);
        let width = self.shape.width();
        let step = if upwards { 1 } else { width - 1 };
        let mut coords = self.shape.coords(self.cursor);
        coords[axis] = (coords[axis] + step) % width;
        self.pending = None;
        self.put_cursor(self.shape.cell_at(&coords).unwrap_or(self.cursor));
    }

    /// A focused layer follows the cursor.
    pub fn put_cursor(&mut self, cell: Cell) {
        self.cursor = cell;
        self.shows_cursor = true;
        self.typed.clear();
        if let Some(layer) = &mut self.focus {
            layer.index = self.shape.coords(cell)[layer.axis];
        }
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
        if let Some(layer) = focus {
            let mut coords = self.shape.coords(self.cursor);
            coords[layer.axis] = layer.index;
            self.cursor = self.shape.cell_at(&coords).unwrap_or(self.cursor);
        }
    }

    pub fn clear_marks(&mut self) {
        self.pending = None;
        self.just_played = None;
        self.focus = None;
        self.attention = Attention::Nowhere;
        self.typed.clear();
    }

    pub fn start_move_animation(&mut self) {
        self.effects.move_progress = 0.0;
        self.effects.win_progress = 0.0;
    }

    /// Turns the board once a winning line has lit, if that makes the line plainer. Flat boards
    /// are chosen for staying still, so they do.
    pub fn celebrate(&mut self, line: &'static [Cell]) {
        self.focus = None;
        if self.camera.view() != View::Flat && self.camera.plainer_pose(line).is_some() {
            self.presentation = Some(Presentation::Waiting {
                line,
                seconds_left: PRESENTING_DELAY,
            });
        }
    }

    /// The player has taken the board in hand, so it must not turn by itself.
    pub fn call_off_presentation(&mut self) {
        if self.is_waiting_to_present() {
            self.presentation = None;
        }
    }

    /// Turns to where a line is plainest. If the board is there already, the line lights again.
    pub fn present(&mut self, line: &[Cell]) {
        let from = self.pose_before_presentation();
        let from = from.unwrap_or(self.camera.pose());
        let to = self.camera.plainer_pose(line).unwrap_or_else(|| {
            self.effects.win_progress = 0.0;
            self.camera.pose()
        });
        self.camera.go_to(to);
        self.presentation = Some(Presentation::Done { from, to });
    }

    fn is_waiting_to_present(&self) -> bool {
        matches!(self.presentation, Some(Presentation::Waiting { .. }))
    }

    /// `None` unless the board is still as a presentation left it.
    fn pose_before_presentation(&self) -> Option<Pose> {
        match self.presentation {
            Some(Presentation::Done { from, to }) if self.camera.pose() == to => Some(from),
            _ => None,
        }
    }

    pub fn advance(&mut self, seconds: f32, reduced_motion: bool) {
        self.camera.advance(seconds, reduced_motion);
        self.advance_effects(seconds, reduced_motion);
        if let Some(Presentation::Waiting { line, seconds_left }) = &mut self.presentation {
            *seconds_left -= seconds;
            if *seconds_left <= 0.0 {
                let line = *line;
                self.present(line);
            }
        }
    }

    fn advance_effects(&mut self, seconds: f32, reduced_motion: bool) {
        if reduced_motion {
            self.dwell = DWELL_SECONDS;
            self.effects = self.final_effects();
            return;
        }
        self.dwell += seconds;
        let old = self.effects;
        self.effects.move_progress = (old.move_progress + seconds / MOVE_SECONDS).min(1.0);
        self.effects.win_progress = if self.has_ending() {
            (old.win_progress + seconds / self.scene.ending_seconds).min(1.0)
        } else {
            // Without a line to light, there is nothing to draw frames for.
            1.0
        };
        let step = seconds / DIM_SECONDS;
        let wanted = self.dimming_after(self.dwell);
        self.effects.dimming = wanted.clamp(old.dimming - step, old.dimming + step);
    }

    pub fn is_animating(&self) -> bool {
        self.is_waiting_to_present()
            || self.camera.is_moving()
            || self.effects != self.final_effects()
    }

    /// Where the effects will end, if nothing else happens.
    fn final_effects(&self) -> Effects {
        Effects {
            dimming: self.dimming_after(DWELL_SECONDS),
            ..self.at_rest
        }
    }

    fn dimming_after(&self, dwell: f32) -> f32 {
        if self.counted.is_some() || (self.scene.is_probed && dwell >= DWELL_SECONDS) {
            1.0
        } else {
            self.at_rest.dimming
        }
    }

    fn has_ending(&self) -> bool {
        self.at_rest.dimming > 0.0
    }

    /// Rebuilds the scene only if something in it has changed.
    pub fn show(&mut self, position: &Position, marks: Marks) {
        if let Some((drawn_position, drawn_marks)) = &self.drawn
            && drawn_position == position
            && *drawn_marks == marks
        {
            return;
        }
        let had_ending = self.has_ending();
        self.camera.suit(position.board().rules());
        self.scene = Arc::new(Scene::new(position, &marks));
        self.at_rest = Effects::at_rest(position);
        self.drawn = Some((position.clone(), marks));
        if had_ending && !self.has_ending() {
            if let Some(pose) = self.pose_before_presentation() {
                self.camera.go_to(pose);
            }
            self.presentation = None;
        }
    }
}
