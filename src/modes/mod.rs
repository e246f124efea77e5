//! What the board is being used for. Each mode owns its state and its jobs, so leaving it drops
//! them.

mod action;
mod cx;
mod dialog;
pub mod lesson;
pub mod local;
pub mod online;
pub mod parts;
pub mod puzzle;
pub mod records;
mod shared;
pub mod shelf;
pub mod train;
pub mod training;

use std::ops::{Deref, DerefMut};

pub use action::{Action, CameraAction, Command, FileAction};
pub use cx::Cx;
pub use dialog::{Confirmation, Dialog};
pub use shared::Shared;

use crate::{
    game::Table,
    rules::{Cell, Player, Position},
    view::{BoardView, Marks, insight::deciding_lines},
};

pub enum Mode {
    Local(Box<local::Local>),
    Online(Box<online::Online>),
    Lesson(Box<lesson::Lesson>),
    Puzzle(Box<puzzle::Attempt>),
}

/// What the app needs of a mode.
pub trait Activity {
    /// What is on the board.
    fn position(&self) -> &Position;
    /// Whose turn it is or who won, and the side that this is about.
    fn headline(&self) -> (Option<Player>, String);
    /// Why no move can be made now, apart from the rules.
    fn accepts_moves(&self) -> Result<(), &'static str>;
    /// A command that means nothing in this mode is ignored.
    fn obey(&mut self, command: Command, shared: &mut Shared);
    /// Reads the state and emits actions.
    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>);

    /// Lets time pass and takes in answers. It runs before and after every frame's actions, drawn
    /// or not.
    fn update(&mut self, _: &mut Shared) {}
    /// Adds to the marks that the player's settings ask for, or takes from them.
    fn mark(&self, _: &mut Marks) {}
    /// A few words to follow a cell's name.
    fn note(&self, _: Cell) -> Option<String> {
        None
    }
    /// Whether Space and Enter mean [`Command::Next`], and not a move.
    fn awaits_next(&self) -> bool {
        false
    }
    /// The game that can be saved, copied and stepped through.
    fn table(&self) -> Option<&Table> {
        None
    }
    /// For a mode with a table: what is in the drawer under the panel.
    fn drawer(&self, _: &mut egui::Ui, _: &mut Cx<'_>) {}
    /// While this holds, [`stand_in`](Self::stand_in) fills the board's place.
    fn hides_board(&self) -> bool {
        false
    }
    fn stand_in(&self, _: &mut egui::Ui, _: &mut Cx<'_>) {}
    /// Why another mode may not take over.
    fn may_leave(&self) -> Result<(), &'static str> {
        Ok(())
    }
    /// The last call before the mode is dropped.
    fn leave(&mut self, _: &mut Shared, _is_quitting: bool) {}
}

impl Deref for Mode {
    type Target = dyn Activity;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Local(mode) => &**mode,
            Self::Online(mode) => &**mode,
            Self::Lesson(mode) => &**mode,
            Self::Puzzle(mode) => &**mode,
        }
    }
}

impl DerefMut for Mode {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Local(mode) => &mut **mode,
            Self::Online(mode) => &mut **mode,
            Self::Lesson(mode) => &mut **mode,
            Self::Puzzle(mode) => &mut **mode,
        }
    }
}

impl Mode {
    /// Whose piece a click would place, or why none would be placed.
    pub fn mover(&self, cell: Cell) -> Result<Player, String> {
        self.accepts_moves()?;
        self.position()
            .check(cell)
            .map_err(|why| format!("Cannot play {}: {why}.", self.cell_name(cell)))
    }

    /// The cell that is meant by pointing at this one: under gravity, where a piece would land in
    /// its column.
    pub fn aim(&self, pointed: Cell) -> Cell {
        self.position()
            .landing(pointed)
            .filter(|_| self.position().to_move().is_some())
            .unwrap_or(pointed)
    }

    /// The cell that the player has in mind. Resting on the move just made should show it landing.
    pub fn aimed(&self, board: &BoardView) -> Option<Cell> {
        board
            .pending
            .or(board.just_played)
            .or(board.attended().map(|cell| self.aim(cell)))
    }

    pub fn marks(
        &self,
        Shared {
            board, settings, ..
        }: &Shared,
    ) -> Marks {
        let attended = self.aimed(board);
        let mut marks = Marks {
            theme: settings.theme,
            style: settings.piece_style,
            cursor: board.shows_cursor.then_some(board.cursor),
            ghost: attended.and_then(|cell| Some((cell, self.mover(cell).ok()?))),
            pointed: attended,
            probe: attended.filter(|_| settings.show_lines),
            candidates: board.candidates().collect(),
            threats: settings.show_threats,
            focus: board.focus,
            ..Marks::default()
        };
        self.mark(&mut marks);
        // Nothing should compete with the move just made, or with a winning line.
        marks.probe.take_if(|_| {
            board.just_played.is_some() || !deciding_lines(self.position()).is_empty()
        });
        marks
    }
}
