//! Holds each move to the number, side or column that it was written under.

use crate::rules::Player;

/// People number pairs of moves, as in chess, or else count single moves, but not both in one game.
#[derive(Default)]
pub(super) struct Labels {
    rules_out_pairs: bool,
    rules_out_singles: bool,
    /// The last number, and how many moves came before it.
    last: Option<(usize, usize)>,
    /// The moves between the first two numbers. Counting single moves, no row has more.
    first_row: Option<usize>,
    /// Whose the next move is said to be.
    pub side: Option<Player>,
}

impl Labels {
    /// Whether this number could stand after so many moves, had there been no other.
    pub fn could_be(number: usize, ply: usize) -> bool {
        number == ply / 2 + 1 || number == ply + 1
    }

    pub fn number(&mut self, number: usize, ply: usize) -> Result<(), String> {
        self.rules_out_pairs |= number != ply / 2 + 1;
        self.rules_out_singles |= number != ply + 1;
        if self.rules_out_pairs && self.rules_out_singles {
            return Err(match self.last {
                Some((last, before)) if number == last + 1 && ply == before + 1 => {
                    format!("row {last} has no move for O")
                }
                _ => format!(
                    "move {} should come here, so a move is missing or misnumbered",
                    ply / 2 + 1
                ),
            });
        }
        self.first_row = self.first_row.or(self.last.map(|(_, before)| ply - before));
        self.last = Some((number, ply));
        Ok(())
    }

    /// Checks the move that comes after so many.
    pub fn play(&mut self, ply: usize) -> Result<(), String> {
        let (mover, (row, before)) = (Player::at_ply(ply), self.last.unwrap_or_default());
        match self.side.take() {
            Some(Player::X) if mover == Player::O && ply == before && row > 1 => {
                Err(format!("row {} has no move for O", row - 1))
            }
            Some(side) if side != mover => Err(format!(
                "this is written as {side}'s move, but it is {mover}'s turn"
            )),
            _ if self.rules_out_pairs
                && self.first_row.is_some_and(|moves| ply - before >= moves) =>
            {
                Err(format!(
                    "row {row} has more moves than the first, so a move is missing or misnumbered"
                ))
            }
            _ => Ok(()),
        }
    }
}
