//! Nodes, depth, the stop signal and the clock.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use hypertac::engine::{Limits, Value, arena::random_opening, move_time};

use super::{board, engine, nodes, position};

const UNDECIDED: [(&str, &str); 3] = [
    ("5x5x5", "classic"),
    ("3x3x3x3", "most-lines"),
    ("5x5x5", "misere"),
];

#[test]
fn a_node_limit_is_kept_on_any_number_of_threads() {
    for (shape, rules) in UNDECIDED {
        for threads in [1, 3] {
            for limit in [0, 1, 20_000] {
                let analysis = engine()
                    .threads(threads)
                    .analyse(&position(shape, rules, ""), nodes(limit));
                assert!(
                    (limit / 4..=limit).contains(&analysis.nodes),
                    "{shape} {rules}: {analysis:?}"
                );
                assert!(analysis.value == Value::Unknown && analysis.best.is_some());
            }
        }
    }
}

#[test]
fn a_depth_limit_is_reached_and_not_passed() {
    for (shape, rules) in UNDECIDED {
        for depth in [0, 3] {
            assert_eq!(
                engine()
                    .decide(&position(shape, rules, ""), Limits::new().depth(depth))
                    .depth,
                depth
            );
        }
    }
}

#[test]
fn the_stop_signal_is_watched_closely_and_obeyed_at_once() {
    for (shape, rules) in UNDECIDED {
        for threads in [1, 2] {
            let looks = AtomicU64::new(0);
            let stop = || looks.fetch_add(1, Relaxed) >= 100;
            let analysis = engine()
                .threads(threads)
                .analyse(&position(shape, rules, ""), Limits::new().until(&stop));
            assert!(looks.load(Relaxed) <= 105, "{looks:?}");
            assert!(
                threads > 1 || (2_000..13_000).contains(&analysis.nodes),
                "{analysis:?}"
            );
        }
    }
}

/// As when a program is sent one position after another, each with a few milliseconds. The stop
/// signal stands in for a clock, and counts all the work that looks at it.
#[test]
fn no_move_is_unsearched_however_short_its_time_and_full_its_table() {
    for (shape, rules) in [
        ("3x3x3x3", "relay"),
        ("4x4x4", "gravity"),
        ("4x4x4x4", "gravity"),
        ("4x4x4", "classic"),
    ] {
        let mut engine = engine();
        for seed in 0..40 {
            let position = random_opening(board(shape, rules), 4, seed);
            let allowed = [0, 300][seed as usize % 2];
            let looks = AtomicU64::new(0);
            let is_late = || looks.fetch_add(1, Relaxed) >= allowed;
            let decision = engine.decide(&position, Limits::new().until(&is_late));
            let least = (32 * allowed).max(500);
            assert!(
                decision.value != Value::Unknown || decision.nodes >= least,
                "{shape} {rules}, seed {seed}: {decision:?}"
            );
        }
    }
}

#[test]
fn a_move_never_takes_more_than_half_the_clock() {
    let times = [0, 1, 30, 1_000, 300_000, u64::MAX].map(Duration::from_millis);
    for left in times {
        for increment in times {
            for empty_cells in [0, 1, 81, 625] {
                assert!(move_time(left, increment, empty_cells) <= left / 2);
            }
        }
    }
    assert_eq!(
        move_time(Duration::from_millis(60_020), Duration::from_secs(4), 60),
        Duration::from_secs(5)
    );
}
