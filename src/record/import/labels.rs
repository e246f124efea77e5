//! Holds each move to the number, side or column that it was written under.

use crate::{
    record::{error::Reason, notation::move_number},
    rules::{Player, Position},
};

/// The ways in which people number moves. A game must keep to one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbering {
    /// As in chess: X's move and O's reply share a number.
    Chess,
    /// The first two moves share a number, and so on. It differs from chess only if O begins.
    Pairs,
    Singles,
}

impl Numbering {
    const ALL: [Self; 3] = [Self::Chess, Self::Pairs, Self::Singles];

    fn next_number(self, position: &Position) -> usize {
        let ply = position.moves().len();
        match self {
            Self::Chess => move_number(position.mover_at(0), ply),
            Self::Pairs => ply / 2 + 1,
            Self::Singles => ply + 1,
        }
    }
}

/// The moves that follow one number.
#[derive(Clone, Copy)]
struct Row {
    number: usize,
    /// How many moves came before it.
    first_ply: usize,
}

pub(super) struct Labels {
    /// The numberings that fit every number so far, the likeliest first. Never empty.
    numberings: Vec<Numbering>,
    row: Option<Row>,
    /// How many moves the first row has. Where single moves are counted, no row has more.
    first_row_length: Option<usize>,
    /// Whose the next move is said to be.
    pub side: Option<Player>,
}

impl Labels {
    pub fn new() -> Self {
        Self {
            numberings: Numbering::ALL.to_vec(),
            row: None,
            first_row_length: None,
            side: None,
        }
    }

    /// For a variation, which is numbered in the same way as the line that it leaves.
    pub fn for_variation(&self) -> Self {
        Self {
            numberings: self.numberings.clone(),
            ..Self::new()
        }
    }

    /// Whether the next move could have this number, had there been no other.
    pub fn could_number(number: usize, position: &Position) -> bool {
        Numbering::ALL
            .iter()
            .any(|numbering| numbering.next_number(position) == number)
    }

    /// Whether this is just the label that the next move should have: `2.` for X's second move,
    /// and `2...` for O's reply.
    pub fn is_next_label(&self, number: usize, has_ellipsis: bool, position: &Position) -> bool {
        let numbering = self.numberings[0];
        let needs_ellipsis = numbering == Numbering::Chess && position.turn() == Player::O;
        numbering.next_number(position) == number && has_ellipsis == needs_ellipsis
    }

    /// Takes in a number that stands before the next move.
    pub fn check_number(&mut self, number: usize, position: &Position) -> Result<(), Reason> {
        let ply = position.moves().len();
        let fits = |numbering: &Numbering| numbering.next_number(position) == number;
        if !self.numberings.iter().any(fits) {
            return Err(match self.row {
                Some(row) if number == row.number + 1 && ply == row.first_ply + 1 => {
                    Reason::ShortRow {
                        row: row.number,
                        side: position.turn(),
                    }
                }
                _ => Reason::Misnumbered {
                    expected: self.numberings[0].next_number(position),
                },
            });
        }
        self.numberings.retain(fits);
        if let Some(row) = self.row {
            self.first_row_length.get_or_insert(ply - row.first_ply);
        }
        self.row = Some(Row {
            number,
            first_ply: ply,
        });
        Ok(())
    }

    /// Checks that the next move belongs where it is written.
    pub fn check_move(&mut self, position: &Position) -> Result<(), Reason> {
        let ply = position.moves().len();
        if let Some(written) = self.side.take()
            && written != position.turn()
        {
            return Err(match self.row {
                Some(row) if written == Player::X && row.first_ply == ply && row.number > 1 => {
                    Reason::ShortRow {
                        row: row.number - 1,
                        side: Player::O,
                    }
                }
                _ => Reason::WrongSide { written },
            });
        }
        if self.numberings == [Numbering::Singles]
            && let Some(row) = self.row
            && let Some(longest) = self.first_row_length
            && ply - row.first_ply >= longest
        {
            return Err(Reason::LongRow { row: row.number });
        }
        Ok(())
    }
}
