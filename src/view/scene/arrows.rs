//! Moves that are yet to be played, shown on the board in their order.

use crate::rules::{Cell, Player, Position};

/// More than this many would hide the board.
const MOST_ARROWS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrows {
    /// The piece that the first arrow leaves from, if it has one.
    pub from: Option<Cell>,
    pub moves: Vec<(Cell, Player)>,
    /// The moves are only numbered, with no arrows between them.
    pub is_bare: bool,
}

impl Arrows {
    /// A line that begins in this position.
    pub fn new(position: &Position, line: &[Cell]) -> Self {
        let first = position.turn();
        let movers = [first, first.opponent()].into_iter().cycle();
        Self {
            from: None,
            is_bare: false,
            moves: line.iter().copied().zip(movers).take(MOST_ARROWS).collect(),
        }
    }

    /// A line that answers the position's last move.
    pub fn after(position: &Position, line: &[Cell]) -> Self {
        Self {
            from: position.moves().last().copied(),
            ..Self::new(position, line)
        }
    }
}
