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
    engine::{Analysis, Engine, Limits, Value, coach::Length},
    record::cell_name,
    rules::Position,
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
    let analysis = engine.analyse(position, Limits::new().until(&is_late));
    let best = analysis
        .best
        .map(|cell| cell_name(position.board().shape(), cell));
    let mut out = io::stdout().lock();
    if args.json {
        let object = json!({
            "value": analysis.value.to_string(),
            "plies": analysis.plies,
            "plies_exact": analysis.plies_are_exact,
            "best": best,
            "score": (f64::from(analysis.score) * 100.0).round() / 100.0,
            "nodes": analysis.nodes,
        });
        writeln!(out, "{object}")?;
    } else {
        writeln!(out, "{}", verdict(position, &analysis))?;
        if let Some(best) = best {
            writeln!(out, "Best move: {best}")?;
            writeln!(
                out,
                "Searched {} positions in {:.2} s.",
                analysis.nodes,
                start.elapsed().as_secs_f64()
            )?;
        }
    }
    Ok(())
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
