//! The engine, against a separate solver's results and against plain searches written from the
//! rules.

mod analysis;
mod assets;
mod coach;
mod commands;
mod diagrams;
mod levels;
mod limits;
mod lines;
mod openings;
mod placement;
mod plain;
mod proofs;
mod puzzles;
mod reviews;
mod runs;
mod ugi;
mod vectors;

use hypertac::{
    engine::{
        Engine, Level, Limits,
        arena::{Tally, play_levels},
    },
    record::parse_cell,
    rules::{Board, Cell, Player, Position, Shape},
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

/// The higher level's results, with the seats swapped each game.
fn duel(board: Board, [lower, higher]: [Level; 2], games: u64, nodes: u64) -> Tally {
    let mut tally = Tally::default();
    for (seed, seat) in (0..games).zip(Player::BOTH.into_iter().cycle()) {
        let levels = match seat {
            Player::X => [higher, lower],
            Player::O => [lower, higher],
        };
        let outcome = play_levels(&mut Position::new(board), levels, nodes, seed);
        tally.record(outcome, seat);
    }
    tally
}

/// Checks that each level plays one of these moves, with few nodes and with none.
fn assert_every_level_plays(position: &Position, allowed: &[Cell], seed: u64) {
    for level in Level::ALL {
        for limits in [nodes(500), Limits::new().until(&|| true)] {
            let chosen = engine().level(level).seed(seed).choose(position, limits);
            assert!(
                allowed.contains(&chosen.unwrap()),
                "level {level} on {:?} after {:?}",
                position.board(),
                position.moves()
            );
        }
    }
}
