//! Reads the built-in files before a move needs them.

use crate::{
    engine::{play::swap::FirstMoves, proof::strategy::Strategy, search::bitboard::bitboard_of},
    rules::{Board, Position},
};

/// Reads what the engine knows of a board, which its first move there would otherwise wait for.
pub fn preload(board: Board) {
    Strategy::built_in(board);
    FirstMoves::built_in(board);
    bitboard_of(&Position::new(board));
}
