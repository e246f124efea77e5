//! An evaluation with one hidden layer, in whole numbers. Each feature of a position adds a row to
//! that layer.

use std::fmt;

use crate::{
    engine::data::format::{self, DataError},
    rules::Board,
};

const KIND: &str = "network";
pub(crate) const WIDTH: usize = 32;
/// The output has its own weights for each side to move, in each stage of the game.
pub(crate) const HEADS: usize = 16;
/// What a weight of 1 is stored as.
pub(crate) const ONE: i32 = 256;
/// The lead that multiplies the odds of winning by e.
pub(crate) const LEAD_PER_LOGIT: i32 = 80;
const GREATEST_LEAD: i32 = 12 * LEAD_PER_LOGIT;

/// From 0 to 1.
pub(crate) fn winning_chance(lead: i32) -> f32 {
    1.0 / (1.0 + (-lead as f32 / LEAD_PER_LOGIT as f32).exp())
}

/// The sides are those of a [`Bitboard`](super::bitboard::Bitboard).
pub(crate) fn head_at(piece_count: usize) -> usize {
    const PIECES_PER_STAGE: usize = 8;
    let stage = (piece_count / PIECES_PER_STAGE).min(HEADS / 2 - 1);
    let side_to_move = piece_count % 2;
    2 * stage + side_to_move
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Hidden(pub(crate) [i16; WIDTH]);

impl Hidden {
    #[inline(always)]
    pub(crate) fn add(&mut self, row: &Self) {
        self.0 = std::array::from_fn(|unit| self.0[unit].wrapping_add(row.0[unit]));
    }

    #[inline(always)]
    pub(crate) fn subtract(&mut self, row: &Self) {
        self.0 = std::array::from_fn(|unit| self.0[unit].wrapping_sub(row.0[unit]));
    }
}

/// Displayed as its file.
pub(crate) struct Network {
    pub(crate) board: Board,
    /// The heads, and then the features.
    pub(crate) rows: Vec<Hidden>,
}

impl Network {
    pub(crate) fn read(text: &str, features: usize) -> Result<Self, DataError> {
        let (board, lines) = format::read(text, KIND)?;
        let mut rows = vec![Hidden::default(); HEADS + features];
        for line in lines {
            let [index, weights @ ..] = line.fields::<{ 1 + WIDTH }>()?;
            let row = rows
                .get_mut(line.parse::<usize>(index)?)
                .ok_or_else(|| line.error("there is no such row"))?;
            for (weight, text) in row.0.iter_mut().zip(weights) {
                *weight = line.parse(text)?;
            }
        }
        Ok(Self { board, rows })
    }

    #[inline(always)]
    pub(crate) fn row(&self, feature: usize) -> &Hidden {
        &self.rows[HEADS + feature]
    }

    /// The lead of the side to move.
    #[inline(always)]
    pub(crate) fn lead(&self, hidden: &Hidden, piece_count: usize) -> i32 {
        let units = hidden.0.map(activate);
        let head = &self.rows[head_at(piece_count)].0;
        let sum: i32 = (0..WIDTH)
            .map(|unit| i32::from(units[unit]) * i32::from(head[unit]))
            .sum();
        (sum / (ONE * ONE / LEAD_PER_LOGIT)).clamp(-GREATEST_LEAD, GREATEST_LEAD)
    }
}

/// Clips a unit to the range from 0 to 1, and squares it.
#[inline(always)]
fn activate(sum: i16) -> i16 {
    let clipped = sum.clamp(0, ONE as i16 - 1) as u16;
    (clipped.pow(2) / ONE as u16) as i16
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format::write_header(
            f,
            KIND,
            self.board,
            "A row's number and its weights. Rows of zeros are left out.",
        )?;
        for (index, row) in self.rows.iter().enumerate() {
            if *row != Hidden::default() {
                let weights = row.0.map(|weight| weight.to_string());
                writeln!(f, "{index} {}", weights.join(" "))?;
            }
        }
        Ok(())
    }
}
