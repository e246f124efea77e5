//! The engine's speed. Every benchmark starts from a new engine, and asserts its answer.

#[path = "../tests/engine/vectors.rs"]
mod vectors;

use divan::Bencher;
use hypertac::{
    engine::{
        Engine, Limits, RunFinder, Value,
        proof::{Strategy, replay},
        tools::count_sequences,
    },
    rules::Position,
};
use vectors::{COUNTS, SOLVED, board, position, rows};

fn main() {
    divan::main();
}

fn forcing(shape: &str) -> Vec<(Position, usize)> {
    vectors::forcing()
        .filter(|(position, _)| position.board() == board(shape, ""))
        .collect()
}

/// The time for all the positions together.
#[divan::bench(args = ["4x4x4", "4x4x4x4"])]
fn shortest_runs(bencher: Bencher, shape: &str) {
    let positions = forcing(shape);
    bencher.bench(|| {
        for (position, moves) in &positions {
            let run = RunFinder::new(position.board()).shortest(position, Limits::new());
            assert_eq!(run.unwrap().len(), 2 * moves - 1);
        }
    });
}

/// Each sample is the next item, so that the `slowest` column is the worst case.
fn one_by_one<T>(bencher: Bencher, items: &[T], check: impl Fn(&T)) {
    let mut items = items.iter().cycle();
    bencher.bench_local(|| check(items.next().unwrap()));
}

/// Level 5's whole move, with its look for a faster win.
#[divan::bench(args = ["4x4x4", "4x4x4x4"], sample_count = 98, sample_size = 1)]
fn forcing_move(bencher: Bencher, shape: &str) {
    one_by_one(bencher, &forcing(shape), |(position, _)| {
        let analysis = Engine::new().threads(1).decide(position, Limits::new());
        // A block that is forced is played without a search.
        assert!(analysis.value == Value::Win || analysis.nodes == 0);
    });
}

#[divan::bench(sample_count = 205, sample_size = 1)]
fn solved_row(bencher: Bencher) {
    let rows: Vec<_> = rows(SOLVED).collect();
    one_by_one(bencher, &rows, |row| {
        let analysis = Engine::new()
            .threads(1)
            .analyse(&position(row[0], row[1], row[2]), Limits::new());
        assert_eq!(
            (&*analysis.value.to_string(), analysis.plies),
            (row[3], row[4].parse().ok())
        );
    });
}

#[divan::bench(args = ["4x4x4", "4x4x4x4"], consts = [1, 2], sample_count = 3, max_time = 10)]
fn prove<const THREADS: usize>(shape: &str) {
    let strategy = Strategy::built_in(board(shape, "")).unwrap();
    assert_eq!(
        replay(strategy, THREADS, || {}).unwrap().entries,
        strategy.entry_count() as u64
    );
}

fn billions() -> impl Iterator<Item = String> {
    rows(COUNTS)
        .filter(|row| row[4].len() >= 10)
        .map(|row| row.join(" "))
}

#[divan::bench(args = billions(), sample_count = 1)]
fn move_sequences(row: &str) {
    let row: Vec<&str> = row.split(' ').collect();
    assert_eq!(
        count_sequences(board(row[0], row[1]), row[3].parse().unwrap()).to_string(),
        row[4]
    );
}
