//! The engine's strength: matches, each printed with its 95% interval and held to its target.
//!
//! `cargo bench --bench matches -- NAME` plays only the matches whose names contain NAME.

use std::{
    ops::RangeInclusive,
    process::ExitCode,
    time::{Duration, Instant},
};

use hypertac::{
    engine::{
        Engine, Level, Limits,
        arena::{Tally, play_levels, play_out, random_opening},
        openings::fair_starts,
    },
    rules::{Board, Outcome, Player, Position},
};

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

/// Each opening twice, with the seats swapped. The tally is the stronger level's.
fn duel(board: Board, levels: [Level; 2], opening_moves: usize, pairs: u64, time: Duration) -> Tally {
    let mut tally = Tally::default();
    for (pair, seat) in (0..pairs).flat_map(|pair| Player::BOTH.map(|seat| (pair, seat))) {
        let seed = FIRST_SEED + 4 * pair + 2 * seat.index() as u64;
        let mut engines = [0, 1].map(|side| Engine::new().threads(1).level(levels[side]).seed(seed + side as u64));
        let outcome = play_out(&mut random_opening(board, opening_moves, FIRST_SEED + pair), |mover, position| {
            let start = Instant::now();
            engines[usize::from(mover == seat)].choose(position, Limits::new().until(&|| start.elapsed() >= time))
        });
        tally.record(outcome, seat);
    }
    tally
}

/// X's results at level 5, from every fair start in turn.
fn fairness(board: Board, games: usize, nodes: u64) -> Tally {
    let starts: Vec<_> = fair_starts(board).collect();
    let play = |(seed, moves): (u64, &&[_])| -> Outcome {
        play_levels(&mut Position::from_moves(board, moves).unwrap(), [Level::STRONGEST; 2], nodes, seed)
    };
    let mut tally = Tally::default();
    (FIRST_SEED..)
        .zip(starts.iter().cycle())
        .take(games)
        .map(play)
        .for_each(|outcome| tally.record(outcome, Player::X));
    tally
}

fn matches() -> Vec<Match> {
    const MOVE_TIME: Duration = Duration::from_millis(100);
    let mut matches = Vec::new();
    let mut add = |name: String, target, play: Box<dyn Fn() -> Tally>| matches.push(Match { name, target, play });
    for levels in Level::ALL.windows(2).map(|pair| [pair[0], pair[1]]) {
        let play = move || duel(board("4x4x4", ""), levels, 0, 100, MOVE_TIME);
        add(format!("ladder 4x4x4, level {} against {}", levels[1], levels[0]), 0.65..=1.0, Box::new(play));
    }
    for shape in ["4x4x4", "4x4x4x4"] {
        let play = move || duel(board(shape, ""), [Level::ALL[3], Level::STRONGEST], 4, 100, MOVE_TIME);
        add(format!("random openings {shape}, level 5 against 4"), 0.75..=1.0, Box::new(play));
    }
    for (shape, rules, nodes) in
        [("3x3x3x3", "most-lines,no-centre", 1_500), ("4x4x4", "classic", 5_000), ("4x4x4x4", "classic", 5_000)]
    {
        let play = move || fairness(board(shape, rules), 600, nodes);
        add(format!("fair starts {shape} {rules}, X"), 0.45..=0.55, Box::new(play));
    }
    matches
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag.
    let is_benchmark = arguments.iter().any(|argument| argument == "--bench");
    let filter = arguments.iter().find(|argument| !argument.starts_with('-')).map_or("", String::as_str);
    let mut status = ExitCode::SUCCESS;
    for Match { name, target, play } in matches().into_iter().filter(|m| is_benchmark && m.name.contains(filter)) {
        let tally = play();
        println!("{name}: {tally}");
        if !target.contains(&tally.score()) {
            eprintln!("  missed its target of {target:?}");
            status = ExitCode::FAILURE;
        }
    }
    status
}
