//! The engine's strength: matches, each printed with its 95% interval and held to its target.
//!
//! `cargo bench --bench matches -- NAME` plays only the matches whose names contain NAME.

#[path = "../common/arguments.rs"]
mod arguments;
mod partner;
mod steps;

use std::{
    ops::RangeInclusive,
    process::ExitCode,
    time::{Duration, Instant},
};

use hypertac::{
    engine::{
        Engine, Level, Limits,
        arena::{Tally, play_levels, play_out, random_opening},
        book::Book,
        openings::fair_starts,
        swap::{FirstMoves, better_side, even_first_move},
    },
    rules::{Board, Cell, Outcome, Player, Position},
};

use partner::Partner;

const MOVE_TIME: Duration = Duration::from_millis(100);
/// The openings were chosen with small seeds, so games from here on are fresh.
const FIRST_SEED: u64 = 1 << 32;

struct Match {
    name: String,
    target: RangeInclusive<f64>,
    play: Box<dyn Fn() -> Tally>,
}

fn board(shape: &str, rules: &str) -> Board {
    Board::new(shape.parse().unwrap(), rules.parse().unwrap()).unwrap()
}

type Chooser = Box<dyn FnMut(&Position) -> Option<Cell>>;

fn level(level: Level, seed: u64) -> Chooser {
    let mut engine = Engine::new().threads(1).level(level).seed(seed);
    Box::new(move |position| {
        let start = Instant::now();
        engine.choose(
            position,
            Limits::new().until(&|| start.elapsed() >= MOVE_TIME),
        )
    })
}

fn play_as(seat: Player, start: &mut Position, mut us: Chooser, mut them: Chooser) -> Outcome {
    play_out(start, |mover, position| {
        if mover == seat {
            us(position)
        } else {
            them(position)
        }
    })
}

/// Each random opening twice, with the seats swapped. The tally is `ours`.
fn duel(
    board: Board,
    opening_moves: usize,
    openings: u64,
    ours: Level,
    opponent: impl Fn(u64) -> Chooser,
) -> Tally {
    let mut tally = Tally::default();
    for pair in 0..openings {
        for seat in Player::BOTH {
            let seed = FIRST_SEED + 4 * pair + 2 * seat.index() as u64;
            let them = opponent(seed);
            let us = level(ours, seed + 1);
            let start = &mut random_opening(board, opening_moves, FIRST_SEED + pair);
            tally.record(play_as(seat, start, us, them), seat);
        }
    }
    tally
}

/// The opener's results in 400 games between equals.
fn swap(board: Board, both: Level) -> Tally {
    let mut tally = Tally::default();
    for seed in (FIRST_SEED..).step_by(2).take(400) {
        let first = even_first_move(board, both, seed).unwrap();
        let mut players = [level(both, seed), level(both, seed + 1)];
        let start = &mut Position::new(board);
        start.play(first).unwrap();
        let outcome = play_out(start, |mover, position| players[mover.index()](position));
        tally.record(outcome, better_side(board, first, both).opponent());
    }
    tally
}

/// Level 5's results against level 4, after a first move that is proven to leave it lost.
fn from_lost_first_move(board: Board) -> Tally {
    let first_moves = &FirstMoves::built_in(board).unwrap().moves;
    let mut tally = Tally::default();
    for (game, seat) in (0..200).zip(Player::BOTH.into_iter().cycle()) {
        let lost = first_moves
            .iter()
            .filter(|it| it.winner == Some(seat.opponent()));
        let cells: Vec<Cell> = lost.flat_map(|it| it.cells.clone()).collect();
        let seed = FIRST_SEED + 2 * game;
        let first = *fastrand::Rng::with_seed(seed).choice(&cells).unwrap();
        let us = level(Level::STRONGEST, seed);
        let them = level(Level::ALL[3], seed + 1);
        let start = &mut Position::from_moves(board, &[first]).unwrap();
        tally.record(play_as(seat, start, us, them), seat);
    }
    tally
}

/// X's results between equals, from every fair start in turn.
fn fairness(board: Board, both: Level, games: usize, nodes: u64) -> Tally {
    let starts: Vec<_> = fair_starts(board).collect();
    let mut tally = Tally::default();
    for (seed, moves) in (FIRST_SEED..).zip(starts.iter().cycle()).take(games) {
        let start = &mut Position::from_moves(board, moves).unwrap();
        let outcome = play_levels(start, [both; 2], nodes, seed);
        tally.record(outcome, Player::X);
    }
    tally
}

/// Level 5 with the opening book against level 5 without, in Score Four.
fn with_book(games: usize, nodes: u64) -> Tally {
    let board = board("4x4x4", "gravity");
    let book = Book::built_in(board).unwrap();
    let searcher = |seed: u64| {
        let mut engine = Engine::new().threads(1).seed(seed);
        move |position: &Position| engine.choose(position, Limits::new().nodes(nodes))
    };
    let mut tally = Tally::default();
    let seats = Player::BOTH.into_iter().cycle();
    for (seed, seat) in (FIRST_SEED..).step_by(2).zip(seats).take(games) {
        let mut search = searcher(seed);
        let us = Box::new(
            move |position: &Position| match book.replies(position)[..] {
                [(best, _), ..] => Some(best),
                [] => search(position),
            },
        );
        let them = Box::new(searcher(seed + 1));
        tally.record(play_as(seat, &mut Position::new(board), us, them), seat);
    }
    tally
}

fn matches() -> Vec<Match> {
    let mut matches = Vec::new();
    let mut add = |name: String, target, play: Box<dyn Fn() -> Tally>| {
        matches.push(Match { name, target, play })
    };
    for (shape, rules) in [
        ("4x4x4", "classic"),
        ("3x3x3x3", "relay"),
        ("4x4x4", "gravity"),
        ("4x4x4x4", "gravity"),
    ] {
        for &[lower, higher] in Level::ALL.array_windows() {
            let play = move || {
                duel(board(shape, rules), 0, 100, higher, |seed| {
                    level(lower, seed)
                })
            };
            add(
                format!("ladder {shape} {rules}, level {higher} against {lower}"),
                0.65..=1.0,
                Box::new(play),
            );
        }
    }
    for shape in ["4x4x4", "4x4x4x4"] {
        let play = move || {
            duel(board(shape, ""), 4, 100, Level::STRONGEST, |seed| {
                level(Level::ALL[3], seed)
            })
        };
        add(
            format!("random openings {shape}, level 5 against 4"),
            0.75..=1.0,
            Box::new(play),
        );
    }
    let partner = |seed| {
        let mut partner = Partner::new(board("4x4x4", ""), seed);
        Box::new(move |position: &Position| partner.choose(position)) as Chooser
    };
    let play = move || duel(board("4x4x4", ""), 4, 300, Level::STRONGEST, partner);
    add(
        "sparring 4x4x4, level 5".to_owned(),
        0.78..=1.0,
        Box::new(play),
    );
    for (games, nodes) in [(600, 50_000), (150, 1_000_000)] {
        add(
            format!("book in Score Four, at {nodes} nodes"),
            0.45..=1.0,
            Box::new(move || with_book(games, nodes)),
        );
    }
    let play = || from_lost_first_move(board("3x3x3x3", "relay"));
    add(
        "lost first move in relay, level 5 against 4".to_owned(),
        0.85..=1.0,
        Box::new(play),
    );
    for (both, target) in [
        (Level::ALL[2], 0.45..=0.55),
        (Level::ALL[3], 0.45..=0.55),
        // Level 5 knows who wins after each first move, so the one who chooses must be well ahead.
        (Level::STRONGEST, 0.0..=0.40),
    ] {
        let play = move || swap(board("3x3x3x3", "relay"), both);
        add(
            format!("swap in relay, the opener at level {both}"),
            target,
            Box::new(play),
        );
    }
    for (shape, rules, both, nodes) in [
        ("3x3x3x3", "most-lines,no-centre", Level::STRONGEST, 1_500),
        ("4x4x4", "classic", Level::STRONGEST, 5_000),
        ("4x4x4x4", "classic", Level::STRONGEST, 5_000),
        ("4x4x4x4", "gravity", Level::ALL[2], 0),
        ("4x4x4x4", "gravity", Level::STRONGEST, 50_000),
    ] {
        let play = move || fairness(board(shape, rules), both, 600, nodes);
        add(
            format!("fair starts {shape} {rules}, X at level {both}"),
            0.45..=0.55,
            Box::new(play),
        );
    }
    matches
}

fn main() -> ExitCode {
    let Some(filter) = arguments::filter() else {
        return ExitCode::SUCCESS;
    };
    let mut status = ExitCode::SUCCESS;
    for Match { name, target, play } in matches() {
        if !name.contains(&filter) {
            continue;
        }
        let tally = play();
        println!("{name}: {tally}");
        if !target.contains(&tally.score()) {
            eprintln!("  missed its target of {target:?}");
            status = ExitCode::FAILURE;
        }
    }
    if !steps::all_hold(&filter) {
        status = ExitCode::FAILURE;
    }
    status
}
