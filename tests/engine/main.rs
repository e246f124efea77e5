//! The engine, against a separate solver's results and against plain searches written from the
//! rules.

mod analysis;
mod assets;
mod coach;
mod commands;
mod diagrams;
mod levels;
mod limits;
mod openings;
mod placement;
mod plain;
mod proofs;
mod puzzles;
mod runs;
mod ugi;
mod vectors;

use hypertac::{
    engine::{Engine, Limits},
    record::parse_cell,
    rules::{Board, Cell, Position, Shape},
};
use vectors::{COUNTS, SOLVED, board, forcing, position, rows};

fn cell(position: &Position, name: &str) -> Cell {
    parse_cell(position.board().shape(), name).unwrap()
}

fn after(position: &Position, moves: &[Cell]) -> Position {
    let mut position = position.clone();
    for &cell in moves {
        position.play(cell).unwrap();
    }
    position
}

/// On one thread, so that every run of a test is the same.
fn engine() -> Engine {
    Engine::new().threads(1)
}

fn nodes(count: u64) -> Limits<'static> {
    Limits::new().nodes(count)
}

fn every_board() -> impl Iterator<Item = Board> {
    let rules = [
        "classic",
        "most-lines",
        "misere",
        "classic,no-centre",
        "most-lines,no-centre",
        "misere,no-centre",
    ];
    Shape::all().flat_map(move |shape| {
        rules
            .into_iter()
            .flat_map(move |rules| Board::new(shape, rules.parse().unwrap()))
    })
}
