//! What to call each side in a sentence.

use super::{Contestant, Controller, Table};
use crate::{engine::ladder, rules::Player};

const LONGEST_SHOWN_NAME: usize = 60;

/// X's, then O's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names(pub [String; 2]);

impl Names {
    /// For a puzzle or a lesson, where nobody holds the sides.
    pub fn sides() -> Self {
        Self(Player::BOTH.map(|side| side.to_string()))
    }

    /// Whoever held each side after so many moves. The swap can change that after the first.
    pub fn at(table: &Table, step: usize) -> Self {
        let seat = |side| match step {
            0 => side,
            _ => table.game.final_side(side),
        };
        let seats = &table.info.players.seats;
        let [x, o] = Player::BOTH.map(|side| short_name(&seats[seat(side).index()]));
        if x == o {
            Self([format!("{x} (X)"), format!("{o} (O)")])
        } else {
            Self([x, o])
        }
    }

    /// Whoever holds each side at the game's end.
    pub fn at_end(table: &Table) -> Self {
        Self::at(table, usize::MAX)
    }

    pub fn of(&self, side: Player) -> &str {
        &self.0[side.index()]
    }
}

/// For the middle of a sentence, where the computer's level would be in the way.
pub fn short_name(player: &Contestant) -> String {
    match player.controller {
        Controller::Computer(level) if player.name.is_empty() => ladder::name(level).to_owned(),
        _ => one_line(&player.full_name()),
    }
}

/// A name from a file or the network, made fit for a label.
pub fn one_line(text: &str) -> String {
    text.chars()
        .take(LONGEST_SHOWN_NAME)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect()
}
