//! The engine, against a separate solver's results and against plain searches written from the rules.

mod analysis;
mod coach;
mod commands;
mod levels;
mod limits;
mod plain;
mod proofs;
mod puzzles;
mod runs;
mod ugi;

use hypertac::{
    engine::{Engine, Limits},
    record::{Record, parse_cell},
    rules::{Board, Cell, Position, Shape},
};

fn board(shape: &str, rules: &str) -> Board {
    Board::new(shape.parse().unwrap(), rules.parse().unwrap()).unwrap()
}

fn position(shape: &str, rules: &str, moves: &str) -> Position {
    Record::from_moves(board(shape, rules), moves).unwrap().position().clone()
}

fn cell(position: &Position, name: &str) -> Cell {
    parse_cell(position.board().shape(), name).unwrap()
}

fn after(position: &Position, moves: &[Cell]) -> Position {
    Position::from_moves(position.board(), &[position.moves(), moves].concat()).unwrap()
}

/// On one thread, so that every run of a test is the same.
fn engine() -> Engine {
    Engine::new().threads(1)
}

fn nodes(count: u64) -> Limits<'static> {
    Limits::new().nodes(count)
}

fn every_board() -> impl Iterator<Item = Board> {
    let rules = ["classic", "most-lines", "misere", "classic,no-centre", "most-lines,no-centre", "misere,no-centre"];
    Shape::all()
        .flat_map(move |shape| rules.into_iter().flat_map(move |rules| Board::new(shape, rules.parse().unwrap())))
}

/// A table's rows after its header, split at the tabs.
fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect())
}
