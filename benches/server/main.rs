//! Load figures for `hypertac serve`: CPU for each move, and memory for idle rooms. Linux only,
//! since it reads /proc.
//!
//! To measure another server of the web game's protocol in turn with ours, set
//! `HYPERTAC_BENCH_PEER` to a command that starts it on the port in `$PORT`. All traffic stays on
//! loopback.

mod load;
mod subject;

use std::{env, time::Duration};

use anyhow::{Context, Result};
use hypertac::protocol::Dialect;
use tokio::{runtime, time::timeout};

use self::{
    load::Table,
    subject::{Kind, Subject},
};

const LONGEST_RUN: Duration = Duration::from_secs(300);

struct Size {
    rounds: usize,
    busy_rooms: usize,
    games: usize,
    idle_rooms: usize,
}

fn main() -> Result<()> {
    // `cargo test --benches` only checks that this works.
    let size = if env::args().any(|argument| argument == "--bench") {
        Size {
            rounds: 5,
            busy_rooms: 200,
            games: 10,
            idle_rooms: 5000,
        }
    } else {
        Size {
            rounds: 1,
            busy_rooms: 10,
            games: 10,
            idle_rooms: 20,
        }
    };
    rlimit::increase_nofile_limit(1 << 20)?;
    let mut cases = Vec::new();
    if let Ok(command) = env::var("HYPERTAC_BENCH_PEER") {
        cases.push((Kind::Peer(command), Dialect::WebGame(0)));
    }
    for dialect in [Dialect::WebGame(0), Dialect::Hypertac] {
        cases.push((Kind::Memory, dialect));
        cases.push((Kind::Database, dialect));
    }
    let runtime = runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;

    // In turn, so that a busy spell on the machine falls on every case alike.
    let mut costs: Vec<Vec<Cost>> = vec![Vec::new(); cases.len()];
    for _ in 0..size.rounds {
        for ((kind, dialect), costs) in cases.iter().zip(&mut costs) {
            let cost = runtime.block_on(bounded(cost_of_a_move(kind, *dialect, &size)))?;
            eprintln!(
                "{} {}: {:.1} µs, {:.0}% in the kernel",
                kind.name(),
                protocol_name(*dialect),
                cost.micros,
                100.0 * cost.kernel_share
            );
            costs.push(cost);
        }
    }
    println!(
        "{} rooms playing flat out, median of {}; {} idle rooms of two",
        size.busy_rooms, size.rounds, size.idle_rooms
    );
    println!("server    protocol  µs of CPU a move (range)  in the kernel  MiB when idle");
    for ((kind, dialect), mut costs) in cases.iter().zip(costs) {
        costs.sort_by(|a, b| a.micros.total_cmp(&b.micros));
        let least = costs[0].micros;
        let median = costs[costs.len() / 2];
        let most = costs[costs.len() - 1].micros;
        let memory = runtime.block_on(bounded(idle_memory(kind, *dialect, &size)))?;
        println!(
            "{:10}{:10}{:26}{:15}{memory:.1}",
            kind.name(),
            protocol_name(*dialect),
            format!("{:.1} ({least:.1} to {most:.1})", median.micros),
            format!("{:.0}%", 100.0 * median.kernel_share),
        );
    }
    Ok(())
}

fn protocol_name(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Hypertac => "Hypertac",
        Dialect::WebGame(_) => "web game",
    }
}

#[derive(Clone, Copy)]
struct Cost {
    micros: f64,
    kernel_share: f64,
}

async fn bounded<T>(run: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(LONGEST_RUN, run)
        .await
        .context("the server has stopped answering")?
}

/// Starting each new game counts as a move.
async fn cost_of_a_move(kind: &Kind, dialect: Dialect, size: &Size) -> Result<Cost> {
    let subject = Subject::start(kind)?;
    let tables = Table::open_many(subject.address, dialect, size.busy_rooms).await?;
    // A just-in-time compiler gets its chance first.
    let (tables, _) = Table::play_all(tables, size.games / 2).await?;
    let before = subject.cpu_seconds()?;
    let (_tables, moves) = Table::play_all(tables, size.games).await?;
    let after = subject.cpu_seconds()?;
    let user = after.user - before.user;
    let kernel = after.kernel - before.kernel;
    Ok(Cost {
        micros: 1e6 * (user + kernel) / moves as f64,
        kernel_share: kernel / (user + kernel),
    })
}

async fn idle_memory(kind: &Kind, dialect: Dialect, size: &Size) -> Result<f64> {
    let subject = Subject::start(kind)?;
    let mut tables = Table::open_many(subject.address, dialect, size.idle_rooms).await?;
    let memory = subject.resident_mib()?;
    // A server must not look small for having dropped its oldest connections.
    tables.truncate(50);
    Table::play_all(tables, 1).await?;
    Ok(memory)
}
