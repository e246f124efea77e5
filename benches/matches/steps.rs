//! Level 5 against level 4 with more and more nodes. Seeing further must never make it worse.

use hypertac::{
    engine::{
        Level,
        arena::{Tally, play_levels},
    },
    rules::{Board, Player, Position},
};

use super::{FIRST_SEED, board};

const NODES: [u64; 4] = [10_000, 100_000, 500_000, 2_000_000];
const USUAL: [u64; 4] = [100, 100, 50, 30];

/// Each with its games at each number of nodes.
const PRESETS: [(&str, &str, [u64; 4]); 9] = [
    ("3x3", "classic", USUAL),
    ("3x3x3", "no-centre", USUAL),
    ("3x3x3x3", "classic", USUAL),
    ("3x3x3x3", "relay", USUAL),
    ("4x4x4", "classic", USUAL),
    ("4x4x4x4", "classic", USUAL),
    ("4x4x4", "gravity", [100, 50, 20, 10]),
    ("4x4x4x4", "gravity", USUAL),
    // A game here has 40 long searches.
    ("3x3x3x3", "most-lines,no-centre", [40, 12, 6, 3]),
];

/// Plays the presets whose names contain `filter`, and returns whether all met their targets.
pub fn all_hold(filter: &str) -> bool {
    let mut all_hold = true;
    for (shape, rules, games) in PRESETS {
        for seat in Player::BOTH {
            let name = format!("steps {shape} {rules}, as {seat}");
            if !name.contains(filter) {
                continue;
            }
            let mut best_so_far: f64 = 0.0;
            for (nodes, games) in NODES.into_iter().zip(games) {
                let tally = play(board(shape, rules), seat, games, nodes);
                println!("{name}, {nodes} nodes: {tally}");
                let is_cascade = (shape, rules) == ("4x4x4x4", "gravity");
                let least = if is_cascade && nodes >= 500_000 {
                    0.85
                } else {
                    0.0
                };
                let (_, top) = tally.interval();
                if top + f64::EPSILON < best_so_far || tally.score() < least {
                    eprintln!("  a step down from {best_so_far:.2}, or short of {least}");
                    all_hold = false;
                }
                best_so_far = best_so_far.max(tally.interval().0);
            }
        }
    }
    all_hold
}

fn play(board: Board, seat: Player, games: u64, nodes: u64) -> Tally {
    let level = |side: Player| {
        if side == seat {
            Level::STRONGEST
        } else {
            Level::ALL[3]
        }
    };
    let mut tally = Tally::default();
    for seed in (FIRST_SEED + nodes..).take(games as usize) {
        let outcome = play_levels(
            &mut Position::new(board),
            Player::BOTH.map(level),
            nodes,
            seed,
        );
        tally.record(outcome, seat);
    }
    tally
}
