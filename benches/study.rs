//! What the study board costs: three lines beside one, and the known moves in a large library.

use std::time::{Duration, Instant};

use hypertac::{
    engine::{
        Engine, Level, Limits,
        arena::{play_levels, random_opening},
        coach::{best_lines, known},
    },
    game::Table,
    record::Record,
    rules::{Board, Position},
    store::played_moves::{PlayedMoves, plays_in},
};

#[path = "common/arguments.rs"]
mod arguments;

const POSITIONS: u64 = 20;
/// Each with the depth to search to.
const BOARDS: [(&str, &str, u32); 6] = [
    ("4x4x4", "gravity", 11),
    ("4x4x4x4", "gravity", 5),
    ("3x3x3x3", "relay", 10),
    ("4x4x4", "classic", 5),
    ("4x4x4x4", "classic", 3),
    ("3x3x3x3", "most-lines,no-centre", 7),
];

fn board(shape: &str, rules: &str) -> Board {
    Board::new(shape.parse().unwrap(), rules.parse().unwrap()).unwrap()
}

fn time_of_lines(position: &Position, count: usize, depth: u32) -> Duration {
    let start = Instant::now();
    let limits = Limits::new().depth(depth);
    let found = best_lines(
        &mut Engine::new().threads(1),
        position,
        count,
        limits,
        |_| {},
    );
    assert!(!found.lines.is_empty());
    start.elapsed()
}

fn lines() {
    for (shape, rules, depth) in BOARDS {
        let mut totals = [Duration::ZERO; 2];
        let mut ratios: Vec<f64> = Vec::new();
        for seed in 0..POSITIONS {
            let position = random_opening(board(shape, rules), 2 + seed as usize % 3, seed);
            let [_warm_up, one, three] = [1, 1, 3].map(|it| time_of_lines(&position, it, depth));
            totals = [totals[0] + one, totals[1] + three];
            ratios.push(three.div_duration_f64(one));
        }
        ratios.sort_by(f64::total_cmp);
        let ratio = totals[1].div_duration_f64(totals[0]);
        let (median, worst) = (ratios[ratios.len() / 2], ratios[ratios.len() - 1]);
        println!(
            "lines {shape} {rules}: one {:.2?}, three {:.2?}: {ratio:.2} times \
             (median {median:.2}, worst {worst:.2})",
            totals[0], totals[1]
        );
    }
}

/// Between two of level 2, after a random first move each.
fn game(board: Board, seed: u64) -> Position {
    let mut position = random_opening(board, 2, seed);
    play_levels(&mut position, [Level::ALL[1]; 2], 0, seed);
    position
}

fn known_moves() {
    for board in [board("4x4x4", "gravity"), board("4x4x4", "classic")] {
        let mut played = PlayedMoves::default();
        let mut games = 0;
        for size in [10_000, 100_000] {
            for seed in games..size {
                let table = Table::open(&Record::new(game(board, seed)));
                played.add(&plays_in(&table).unwrap());
            }
            games = size;
            let first_moves = played.results(&Position::new(board));
            assert_eq!(
                first_moves
                    .iter()
                    .map(|it| u64::from(it.games()))
                    .sum::<u64>(),
                size
            );

            let mut times: Vec<Duration> = Vec::new();
            for mut position in (0..50).map(|seed| game(board, seed)) {
                while position.undo().is_some() {
                    let start = Instant::now();
                    std::hint::black_box((known(&position), played.results(&position)));
                    times.push(start.elapsed());
                }
            }
            times.sort();
            let [median, slow] = [50, 99].map(|share| times[times.len() * share / 100]);
            let rules = board.rules();
            println!(
                "known {rules}, {size} games: median {median:.0?}, 99th percentile {slow:.0?}"
            );
        }
    }
}

fn main() {
    let Some(filter) = arguments::filter() else {
        return;
    };
    for (name, run) in [("lines", lines as fn()), ("known", known_moves)] {
        if name.contains(&filter) {
            run();
        }
    }
}
