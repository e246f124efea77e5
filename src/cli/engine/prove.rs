//! `hypertac prove`: a strategy replayed against every defence, or the puzzles solved afresh.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, Read, Write},
    panic,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
    time::Instant,
};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::parse_threads;
use crate::{
    engine::{
        likeness::move_classes,
        proof::{Flaw, Strategy, prove_relay, replay},
        puzzles,
    },
    record::cell_name,
    rules::{Board, Placement, Position, Rules, Shape},
};

const MAX_STRATEGY_BYTES: u64 = 64 << 20;

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct ProveArgs {
    /// 3x3x3, 3x3x3x3, 4x4x4 or 4x4x4x4 [default: 3x3x3x3]
    #[arg(long, value_name = "B")]
    board: Option<Shape>,
    /// classic, no-centre on the boards 3 wide, or relay on 3x3x3x3 [default: classic]
    #[arg(long, value_name = "R")]
    rules: Option<Rules>,
    /// Check the strategy in this file instead of a built-in one
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["board", "rules"])]
    strategy: Option<PathBuf>,
    /// Solve each of Relay's first moves instead, and check each answer against every defence
    #[arg(long, conflicts_with_all = ["board", "rules", "strategy"])]
    relay_openings: bool,
    /// Prove every built-in puzzle instead
    #[arg(long, conflicts_with_all = ["board", "rules", "strategy", "relay_openings"])]
    puzzles: bool,
    /// Threads to check on [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
}

pub(super) fn run(args: &ProveArgs) -> Result<()> {
    if args.relay_openings {
        return prove_relay_openings();
    }
    let threads = args
        .threads
        .unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    if args.puzzles {
        return prove_puzzles(threads);
    }
    let start = Instant::now();
    let strategy = match &args.strategy {
        Some(path) => {
            Cow::Owned(load(path).with_context(|| format!("cannot read {}", path.display()))?)
        }
        None => {
            let board = Board::new(
                args.board.unwrap_or_default(),
                args.rules.unwrap_or_default(),
            )?;
            Cow::Borrowed(built_in(board)?)
        }
    };
    let shape = strategy.board().shape();
    let rules = strategy.board().rules();

    let total = strategy.entry_count() as u64;
    let bar = ProgressBar::new(total).with_style(ProgressStyle::with_template(
        "{wide_bar} {pos}/{len} entries, {eta} left",
    )?);
    let done = AtomicU64::new(0);
    let result = replay(&strategy, threads, || {
        bar.inc(1);
        // The bar draws only on a terminal; a log gets a line for each tenth.
        let done = done.fetch_add(1, Relaxed) + 1;
        if bar.is_hidden() && done * 10 / total > (done - 1) * 10 / total {
            log::info!("{done} of {total} entries checked");
        }
    });
    bar.finish_and_clear();
    let counts = result.map_err(|flaw| not_proven(shape, &flaw))?;

    let mut out = io::stdout().lock();
    writeln!(
        out,
        "Proven: X wins {shape}, {rules}, against every defence."
    )?;
    let details = if strategy.is_ordered() {
        vec![
            (counts.defences, "defences played to the end"),
            (counts.longest_game as u64, "moves in the longest game"),
        ]
    } else {
        vec![
            (counts.defences, "defences tried, of which"),
            (counts.runs, "  lose to a run of threats"),
            (counts.transfers, "  lead to another entry"),
            (counts.blocks, "  are threats that X blocks"),
            (counts.longest_run as u64, "moves in the longest run"),
        ]
    };
    writeln!(out, "{:>12}  entries in the strategy", counts.entries)?;
    for (count, meaning) in details {
        writeln!(out, "{count:>12}  {meaning}")?;
    }
    writeln!(
        out,
        "{:>12.2}  seconds, threads: {threads}",
        start.elapsed().as_secs_f64()
    )?;
    Ok(())
}

fn prove_relay_openings() -> Result<()> {
    let board = Board::of(3, 4, Rules::default().with_placement(Placement::Relay));
    for class in move_classes(&Position::new(board)) {
        let proof = prove_relay(&Position::from_moves(board, &class[..1])?);
        let (winner, counts) = proof.map_err(|flaw| not_proven(board.shape(), &flaw))?;
        let name = cell_name(board.shape(), class[0]);
        writeln!(
            io::stdout(),
            "Proven: {winner} wins after {name}, against {} defences.",
            counts.defences
        )?;
    }
    Ok(())
}

fn prove_puzzles(threads: usize) -> Result<()> {
    let all = puzzles::all();
    let bar = ProgressBar::new(all.len() as u64);
    let prove_share = |first: usize| {
        let mut unproven = Vec::new();
        for puzzle in all.iter().skip(first).step_by(threads) {
            if !puzzle.problem.is_proven() {
                unproven.push(puzzle.id.as_str());
            }
            bar.inc(1);
        }
        unproven
    };
    let mut unproven: Vec<&str> = Vec::new();
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for first in 0..threads {
            workers.push(scope.spawn(move || prove_share(first)));
        }
        for worker in workers {
            match worker.join() {
                Ok(ids) => unproven.extend(ids),
                Err(cause) => panic::resume_unwind(cause),
            }
        }
    });
    bar.finish_and_clear();
    ensure!(unproven.is_empty(), "not proven: {}", unproven.join(", "));
    Ok(writeln!(
        io::stdout(),
        "Proven: all {} puzzles.",
        all.len()
    )?)
}

fn not_proven(shape: Shape, flaw: &Flaw) -> anyhow::Error {
    let moves: Vec<String> = flaw
        .moves
        .iter()
        .map(|&cell| cell_name(shape, cell))
        .collect();
    anyhow!("not proven: {flaw} (moves: \"{}\")", moves.join(" "))
}

fn built_in(board: Board) -> Result<&'static Strategy> {
    Strategy::built_in(board).with_context(|| {
        format!(
            "no winning strategy is built in for {}, {}; there is one for classic 4x4x4 and \
             4x4x4x4, for classic 3x3x3 and 3x3x3x3 with or without the centre, and for relay on \
             3x3x3x3",
            board.shape(),
            board.rules()
        )
    })
}

fn load(path: &Path) -> Result<Strategy> {
    let mut text = String::new();
    File::open(path)?
        .take(MAX_STRATEGY_BYTES + 1)
        .read_to_string(&mut text)?;
    ensure!(
        text.len() as u64 <= MAX_STRATEGY_BYTES,
        "a strategy may be at most {} MiB",
        MAX_STRATEGY_BYTES >> 20
    );
    Ok(text.parse()?)
}
