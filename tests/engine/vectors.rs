//! Positions from text, and the tables of a separate solver. The engine's benchmark shares this
//! file.

use hypertac::{
    record::Record,
    rules::{Board, Position},
};

pub const COUNTS: &str = include_str!("../vectors/counts.tsv");
pub const SOLVED: &str = include_str!("../vectors/solved.tsv");

pub fn board(shape: &str, rules: &str) -> Board {
    Board::new(shape.parse().unwrap(), rules.parse().unwrap()).unwrap()
}

pub fn position(shape: &str, rules: &str, moves: &str) -> Position {
    Record::from_moves(board(shape, rules), moves)
        .unwrap()
        .position()
        .clone()
}

/// A table's rows after its header, split at the tabs.
pub fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect())
}

/// Positions won by a run of threats, each with the length of its shortest.
pub fn forcing() -> impl Iterator<Item = (Position, usize)> {
    rows(include_str!("../vectors/forcing.tsv"))
        .map(|row| (position(row[0], "", row[1]), row[2].parse().unwrap()))
}
