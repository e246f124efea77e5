//! `hypertac review`: the slips in a game, as the window's review gives them.

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde_json::json;

use crate::{
    cli::game::GameArgs,
    engine::{
        Limits, Value,
        coach::{self, Review},
    },
    game::Table,
    record::cell_name,
    review::{Finding, about_puzzle, findings, given_moves, without_findings},
    rules::{Cell, Shape},
};

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct ReviewArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &ReviewArgs) -> Result<()> {
    let table = Table::open(&args.game.load()?).as_played();
    let position = table.game.last_position();
    let review = coach::review(&position, given_moves(&table.game), Limits::new(), |_| {});
    let review = review.context("the review did not finish")?;
    let findings = findings(&review, &table);
    let shape = position.board().shape();
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", to_json(&table, &review, &findings))?;
    } else if findings.is_empty() {
        writeln!(out, "{}", without_findings(&review))?;
    } else {
        for finding in &findings {
            write_finding(&mut out, finding, shape)?;
        }
    }
    Ok(())
}

fn write_finding(out: &mut impl Write, finding: &Finding, shape: Shape) -> io::Result<()> {
    writeln!(out, "{}", finding.sentence)?;
    let punishment = punishment(finding);
    if punishment.len() > 1 {
        writeln!(out, "  Punishment: {}", names(shape, punishment).join(" "))?;
    }
    if !finding.best.sequel.is_empty() {
        writeln!(
            out,
            "  Best play: {}",
            names(shape, &finding.best.line()).join(" ")
        )?;
    }
    if let Some(puzzle) = finding.puzzle {
        writeln!(out, "  {}", about_puzzle(puzzle))?;
    }
    Ok(())
}

fn to_json(table: &Table, review: &Review, findings: &[Finding]) -> serde_json::Value {
    let shape = table.game.setup().board().shape();
    let of_move = |(ply, &cell): (usize, &Cell)| {
        let finding = findings
            .iter()
            .find(|it| it.ply == ply && it.slip.is_some());
        json!({
            "cell": cell_name(shape, cell),
            "verdict": finding.and_then(|it| it.slip.as_ref()).map(|(verdict, _)| verdict),
            "better": finding.map(|it| cell_name(shape, it.best.cell)),
            "punishment": names(shape, finding.map_or(&[], punishment)),
            "text": finding.map(|it| &it.sentence),
            "puzzle": finding.and_then(|it| it.puzzle).map(about_puzzle),
        })
    };
    let of_note = |finding: &Finding| {
        json!({
            "after": finding.ply,
            "line": names(shape, &finding.best.line()),
            "text": finding.sentence,
            "puzzle": finding.puzzle.map(about_puzzle),
        })
    };
    let notes = findings.iter().filter(|finding| finding.slip.is_none());
    let rounded = |&standing: &f32| (f64::from(standing) * 100.0).round() / 100.0;
    json!({
        "moves": table.game.moves().iter().enumerate().map(of_move).collect::<Vec<_>>(),
        "notes": notes.map(of_note).collect::<Vec<_>>(),
        "standings": review.standings.iter().map(rounded).collect::<Vec<_>>(),
    })
}

/// The opponent's win after the move that was played.
fn punishment(finding: &Finding) -> &[Cell] {
    match &finding.slip {
        Some((_, played)) if played.value == Value::Loss => &played.sequel,
        _ => &[],
    }
}

fn names(shape: Shape, cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| cell_name(shape, cell)).collect()
}
