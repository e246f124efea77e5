//! `hypertac analyse`: a position's value and best move.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use anyhow::Result;
use serde_json::json;

use super::parse_threads;
use crate::{
    cli::game::GameArgs,
    engine::{
        Analysis, Engine, Limits, Value,
        coach::{BestLine, Length, best_lines},
    },
    record::cell_name,
    rules::{Cell, Position, Shape},
};

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct AnalyseArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The longest to think. The answer comes sooner if it is proven
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds)]
    time: Duration,
    /// Threads to search on [default: all cores but one]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Also give the N best moves, each with the line expected after it. This takes one thread
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    lines: Option<u16>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, like 5 or 0.5")
}

pub(super) fn run(args: &AnalyseArgs) -> Result<()> {
    let record = args.game.load()?;
    let position = record.position();
    let start = Instant::now();
    let is_late = || start.elapsed() >= args.time;
    let mut engine = Engine::new().threads(args.threads.unwrap_or_else(Engine::default_threads));
    let limits = Limits::new().until(&is_late);
    let found = args
        .lines
        .map(|count| best_lines(&mut engine, position, count.into(), limits, |_| {}));
    let analysis = match found.as_ref().and_then(|found| found.analysis()) {
        Some(analysis) => analysis,
        None => engine.analyse(position, limits),
    };
    let shape = position.board().shape();
    let best = analysis.best.map(|cell| cell_name(shape, cell));
    let mut out = io::stdout().lock();
    if args.json {
        let mut object = json!({
            "value": analysis.value.to_string(),
            "plies": analysis.plies,
            "plies_exact": analysis.plies_are_exact,
            "best": best,
            "score": rounded(analysis.score),
            "nodes": analysis.nodes,
        });
        if let Some(found) = &found {
            let lines = found.lines.iter();
            object["lines"] = lines.map(|line| line_as_json(shape, line)).collect();
        }
        return Ok(writeln!(out, "{object}")?);
    }

    writeln!(out, "{}", verdict(position, &analysis))?;
    if let Some(best) = best {
        writeln!(out, "Best move: {best}")?;
        for (rank, line) in (1..).zip(found.iter().flat_map(|found| &found.lines)) {
            let moves = names(shape, &line.moves).join(" ");
            writeln!(out, "{rank}. {moves} ({})", line.worth)?;
        }
        let (nodes, seconds) = (analysis.nodes, start.elapsed().as_secs_f64());
        writeln!(out, "Searched {nodes} positions in {seconds:.2} s.")?;
    }
    Ok(())
}

fn line_as_json(shape: Shape, line: &BestLine) -> serde_json::Value {
    json!({
        "moves": names(shape, &line.moves),
        "alike": names(shape, &line.alike),
        "value": line.worth.value.to_string(),
        "plies": line.worth.plies,
        "plies_exact": line.worth.plies_are_exact,
        "score": rounded(line.worth.score),
    })
}

fn names(shape: Shape, cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| cell_name(shape, cell)).collect()
}

fn rounded(score: f32) -> f64 {
    (f64::from(score) * 100.0).round() / 100.0
}

fn verdict(position: &Position, analysis: &Analysis) -> String {
    let mover = position.turn();
    let winner = if analysis.value == Value::Win {
        mover
    } else {
        mover.opponent()
    };
    match (analysis.value, analysis.plies) {
        (Value::Draw, Some(0)) => "The game is over: a draw.".to_owned(),
        (_, Some(0)) => format!("The game is over: {winner} has won."),
        (Value::Unknown, _) => {
            let guess = analysis.score;
            format!(
                "{mover} to move. Nothing is proven; \
                 the guess for {mover}, from -1 to 1, is {guess:+.2}."
            )
        }
        (Value::Draw, _) => format!("{mover} to move. A draw with best play."),
        _ => match Length::of(analysis) {
            None => format!("{mover} to move. {winner} wins with best play."),
            Some(Length { moves: 0, .. }) => {
                format!("{mover} to move. {winner} wins: every move loses at once.")
            }
            Some(length) => format!("{mover} to move. {winner} wins {length}."),
        },
    }
}
