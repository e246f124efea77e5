//! `hypertac show`: a position as text or JSON.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use super::game::GameArgs;
use crate::{
    record::{Record, cell_name},
    rules::{Cell, Goal, Outcome, Player, Position},
};

#[derive(Debug, clap::Args)]
pub(super) struct ShowArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &ShowArgs) -> Result<()> {
    let record = args.game.load()?;
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", to_json(&record))?;
    } else {
        write_slices(&mut out, record.position())?;
        write_status(&mut out, &record)?;
    }
    Ok(())
}

fn names(position: &Position, cells: &[Cell]) -> Vec<String> {
    cells
        .iter()
        .map(|&cell| cell_name(position.board().shape(), cell))
        .collect()
}

fn lines(position: &Position, player: Player) -> Vec<Vec<String>> {
    position
        .completed_lines(player)
        .map(|line| names(position, position.board().cells_of(line)))
        .collect()
}

fn legal_moves(record: &Record) -> Vec<Cell> {
    record
        .position()
        .legal_moves()
        .filter(|_| record.outcome().is_none())
        .collect()
}

fn to_json(record: &Record) -> serde_json::Value {
    let position = record.position();
    json!({
        "board": position.board().shape().to_string(),
        "rules": position.board().rules().to_string(),
        "moves": names(position, position.moves()),
        "to_move": position.to_move().filter(|_| record.outcome().is_none()).map(|player| player.to_string()),
        "result": record.outcome().map(|outcome| match outcome {
            Outcome::Win(player) => player.to_string(),
            Outcome::Draw => "draw".to_owned(),
        }),
        "legal_moves": names(position, &legal_moves(record)),
        "line_count": position.board().line_count(),
        "lines": { "X": lines(position, Player::X), "O": lines(position, Player::O) },
    })
}

/// Laid out as the flat view is: x to the right and y upwards in each board; boards go by w across
/// and z upwards.
fn write_slices(out: &mut impl Write, position: &Position) -> io::Result<()> {
    let board = position.board();
    let (shape, width) = (board.shape(), board.shape().width());
    let slice_rows: Vec<Vec<[usize; 2]>> = match shape.dimensions() {
        2 => vec![vec![[0, 0]]],
        3 => vec![(0..width).map(|z| [z, 0]).collect()],
        _ => (0..width)
            .rev()
            .map(|z| (0..width).map(|w| [z, w]).collect())
            .collect(),
    };
    let mark = |coords: [usize; 4]| match shape.cell_at(&coords) {
        cell if cell == board.banned() => "#".to_owned(),
        cell => cell
            .and_then(|cell| position.owner(cell))
            .map_or(".".to_owned(), |owner| owner.to_string()),
    };
    writeln!(out, "{shape}, {}\n", board.rules())?;
    for slices in slice_rows {
        let mut row = |margin: &str, text: &dyn Fn([usize; 2]) -> String| {
            let columns: String = slices
                .iter()
                .map(|&slice| format!("{:1$}", text(slice), 2 * width + 4))
                .collect();
            writeln!(out, "{}", format!("{margin:5}{columns}").trim_end())
        };
        match shape.dimensions() {
            2 => {}
            3 => row("", &|[z, _]| format!("z={}", z + 1))?,
            _ => row("", &|[z, w]| format!("z={} w={}", z + 1, w + 1))?,
        }
        for y in (0..width).rev() {
            row(&format!("y={}", y + 1), &|[z, w]| {
                (0..width).map(|x| mark([x, y, z, w]) + " ").collect()
            })?;
        }
        row("  x=", &|_| (1..=width).map(|x| format!("{x} ")).collect())?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_status(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let position = record.position();
    if let Some(last) = names(position, position.moves()).last() {
        writeln!(out, "Last move: {last}")?;
    }
    for player in Player::BOTH {
        for line in lines(position, player) {
            writeln!(out, "Line for {player}: {}", line.join(" "))?;
        }
    }
    if position.board().rules().goal() == Goal::MostLines {
        writeln!(
            out,
            "Score: X {}, O {}",
            position.score(Player::X),
            position.score(Player::O)
        )?;
    }
    match record.outcome() {
        Some(Outcome::Win(winner)) => writeln!(out, "{winner} wins."),
        Some(Outcome::Draw) => writeln!(out, "A draw."),
        None => {
            let shape = position.board().shape();
            let place = position.sent_to().map_or(String::new(), |flat| {
                format!(", in board {}", shape.name_of(flat))
            });
            writeln!(
                out,
                "{} to move{place}.",
                Player::at_ply(position.moves().len())
            )
        }
    }
}
