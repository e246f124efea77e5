//! What is settled before a game's first move.

use std::error::Error;

use serde::{Deserialize, Serialize};

use super::{TimeControl, TimeLeft};
use crate::{
    record::{cell_name, parse_cell},
    rules::{Board, Cell, Diagram, IllegalMove, Position},
};

/// In a message or a server's database.
const MOST_OPENING_MOVES: usize = 16;

/// A board, a clock and a way to begin: plainly, by the swap, from a diagram, or from an opening
/// that is known to be playable. Rooms take no diagram, so none is serialised.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenSetup", into = "WrittenSetup")]
pub struct Setup {
    board: Board,
    /// Known to be a position.
    diagram: Option<Box<Diagram>>,
    clock: Option<TimeControl>,
    opening: Vec<Cell>,
    swap: bool,
    aids: Aids,
}

/// What the two players in a room may use while their game lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aids {
    None,
    /// Threats, scores and the lines through a cell.
    #[default]
    Marks,
    /// Hints and analysis too.
    Engine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("the opening cannot be played: {0}")]
    OpeningIllegal(IllegalMove),
    #[error("the opening must leave the game unfinished")]
    OpeningFinished,
    #[error("a game begins with an opening or with the swap, not both")]
    TwoStarts,
}

impl Setup {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            ..Self::default()
        }
    }

    /// From wherever this position began.
    pub fn from_start(position: &Position) -> Self {
        Self {
            diagram: position.setup().cloned().map(Box::new),
            ..Self::new(position.board())
        }
    }

    pub fn with_clock(self, clock: Option<TimeControl>) -> Self {
        Self { clock, ..self }
    }

    /// A fair start: every game begins with these moves, and they cannot be taken back.
    pub fn with_opening(self, opening: &[Cell]) -> Result<Self, SetupError> {
        let mut position = self.start();
        for &cell in opening {
            position.play(cell).map_err(SetupError::OpeningIllegal)?;
        }
        if position.outcome().is_some() {
            return Err(SetupError::OpeningFinished);
        }
        if self.swap && !opening.is_empty() {
            return Err(SetupError::TwoStarts);
        }
        Ok(Self {
            opening: opening.to_vec(),
            ..self
        })
    }

    /// One player makes X's first move, and the other chooses a side. It takes the place of any
    /// opening. A game from a diagram has no swap.
    pub fn with_swap(self, swap: bool) -> Self {
        let swap = swap && self.diagram.is_none();
        Self {
            swap,
            opening: if swap { Vec::new() } else { self.opening },
            ..self
        }
    }

    pub fn with_aids(self, aids: Aids) -> Self {
        Self { aids, ..self }
    }

    pub fn aids(&self) -> Aids {
        self.aids
    }

    pub fn has_swap(&self) -> bool {
        self.swap
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn clock(&self) -> Option<TimeControl> {
        self.clock
    }

    /// What both clocks show at the start, which with no clock is nothing.
    pub fn initial_time(&self) -> TimeLeft {
        [self.clock.map(TimeControl::initial).unwrap_or_default(); 2]
    }

    pub fn diagram(&self) -> Option<&Diagram> {
        self.diagram.as_deref()
    }

    /// The position before the first move, and before the opening.
    pub fn start(&self) -> Position {
        match self.diagram() {
            Some(diagram) => Position::from_diagram(self.board, diagram)
                .expect("the diagram came from a position"),
            None => Position::new(self.board),
        }
    }

    pub fn opening(&self) -> &[Cell] {
        &self.opening
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct WrittenSetup {
    board: Option<String>,
    rules: String,
    clock: Option<String>,
    opening: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    swap: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    aids: Option<Aids>,
}

impl From<Setup> for WrittenSetup {
    fn from(setup: Setup) -> Self {
        let shape = setup.board.shape();
        Self {
            board: Some(shape.to_string()),
            rules: setup.board.rules().to_string(),
            clock: setup.clock.map(|clock| clock.to_string()),
            opening: setup
                .opening
                .iter()
                .map(|&cell| cell_name(shape, cell))
                .collect(),
            swap: setup.swap,
            aids: Some(setup.aids).filter(|&aids| aids != Aids::default()),
        }
    }
}

impl TryFrom<WrittenSetup> for Setup {
    type Error = Box<dyn Error>;

    fn try_from(written: WrittenSetup) -> Result<Self, Self::Error> {
        if written.opening.len() > MOST_OPENING_MOVES {
            return Err(format!("an opening has at most {MOST_OPENING_MOVES} moves").into());
        }
        let shape = written
            .board
            .map(|shape| shape.parse())
            .transpose()?
            .unwrap_or_default();
        let setup = Self::new(Board::new(shape, written.rules.parse()?)?).with_swap(written.swap);
        let setup = setup.with_aids(written.aids.unwrap_or_default());
        let opening: Result<Vec<Cell>, _> = written
            .opening
            .iter()
            .map(|name| parse_cell(shape, name))
            .collect();
        let opening = opening.map_err(|why| format!("in the opening, {why}"))?;
        Ok(setup
            .with_clock(written.clock.map(|clock| clock.parse()).transpose()?)
            .with_opening(&opening)?)
    }
}
