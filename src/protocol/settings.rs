//! What a room's creator chooses.

use std::error::Error;

use serde::{Deserialize, Serialize};

use super::wire::{cell_names, play_named};
use crate::{
    clock::TimeControl,
    rules::{Board, Cell, IllegalMove, Position},
};

pub const MAX_OPENING_MOVES: usize = 16;

/// A board, a clock and an opening that is known to be playable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Settings {
    board: Board,
    clock: Option<TimeControl>,
    opening: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    #[error("an opening has at most {MAX_OPENING_MOVES} moves")]
    OpeningTooLong,
    #[error("the opening cannot be played: {0}")]
    OpeningIllegal(IllegalMove),
    #[error("the opening must leave the game unfinished")]
    OpeningFinished,
}

impl Settings {
    pub fn new(board: Board) -> Self {
        Self { board, clock: None, opening: Vec::new() }
    }

    pub fn with_clock(self, clock: Option<TimeControl>) -> Self {
        Self { clock, ..self }
    }

    /// A fair start: every game in the room begins with these moves, and they cannot be taken back.
    pub fn with_opening(self, opening: &[Cell]) -> Result<Self, SettingsError> {
        if opening.len() > MAX_OPENING_MOVES {
            return Err(SettingsError::OpeningTooLong);
        }
        match Position::from_moves(self.board, opening).map_err(SettingsError::OpeningIllegal)?.outcome() {
            Some(_) => Err(SettingsError::OpeningFinished),
            None => Ok(Self { opening: opening.to_vec(), ..self }),
        }
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn clock(&self) -> Option<TimeControl> {
        self.clock
    }

    pub fn opening(&self) -> &[Cell] {
        &self.opening
    }

    pub(super) fn start(&self) -> Position {
        Position::from_moves(self.board, &self.opening).expect("with_opening has played these moves")
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Written {
    board: Option<String>,
    rules: String,
    clock: Option<String>,
    opening: Vec<String>,
}

impl From<Settings> for Written {
    fn from(Settings { board, clock, opening }: Settings) -> Self {
        Self {
            board: Some(board.shape().to_string()),
            rules: board.rules().to_string(),
            clock: clock.map(|clock| clock.to_string()),
            opening: cell_names(board.shape(), &opening),
        }
    }
}

impl TryFrom<Written> for Settings {
    type Error = Box<dyn Error>;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let shape = written.board.map(|shape| shape.parse()).transpose()?.unwrap_or_default();
        let board = Board::new(shape, written.rules.parse()?)?;
        let clock = written.clock.map(|clock| clock.parse()).transpose()?;
        let opening = play_named(board, &written.opening).map_err(|why| format!("in the opening, {why}"))?;
        Ok(Self::new(board).with_clock(clock).with_opening(opening.moves())?)
    }
}
