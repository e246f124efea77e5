//! `hypertac show`: a position as text or JSON.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use super::game::GameArgs;
use crate::{
    record::{Record, cell_name},
    rules::{Cell, Outcome, Player, Position, Shape},
};

/// The width of the column that holds `y=3` and `x=`.
const MARGIN: usize = 5;
/// The spaces between two flat boards.
const GAP: usize = 4;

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
        write_board(&mut out, record.position())?;
        write_status(&mut out, &record)?;
    }
    Ok(())
}

fn names(position: &Position, cells: &[Cell]) -> Vec<String> {
    let shape = position.board().shape();
    cells.iter().map(|&cell| cell_name(shape, cell)).collect()
}

fn completed_lines(position: &Position, player: Player) -> Vec<Vec<String>> {
    position
        .completed_lines(player)
        .map(|line| names(position, position.board().cells_of(line)))
        .collect()
}

fn setup_pieces(position: &Position, player: Player) -> Vec<String> {
    match position.setup() {
        Some(setup) => names(position, setup.pieces(player)),
        None => Vec::new(),
    }
}

/// Every line but the main one, from the first move to its end.
fn variations(record: &Record) -> Vec<Vec<String>> {
    let tree = record.tree();
    let mut variations = Vec::new();
    for leaf in tree.leaves() {
        if leaf != record.end() {
            variations.push(names(record.position(), &tree.moves_to(leaf)));
        }
    }
    variations
}

fn to_json(record: &Record) -> serde_json::Value {
    let position = record.position();
    let mut to_move = None;
    let mut legal_moves = Vec::new();
    let mut result = None;
    // After a resignation the position has legal moves, but the game has none.
    match record.outcome() {
        Some(Outcome::Win(winner)) => result = Some(winner.to_string()),
        Some(Outcome::Draw) => result = Some("draw".to_owned()),
        None => {
            to_move = Some(position.turn().to_string());
            legal_moves.extend(position.legal_moves());
        }
    }
    json!({
        "board": position.board().shape().to_string(),
        "rules": position.board().rules().to_string(),
        "setup": {
            "X": setup_pieces(position, Player::X),
            "O": setup_pieces(position, Player::O),
        },
        "moves": names(position, position.moves()),
        "variations": variations(record),
        "to_move": to_move,
        "result": result,
        "legal_moves": names(position, &legal_moves),
        "line_count": position.board().line_count(),
        "lines": {
            "X": completed_lines(position, Player::X),
            "O": completed_lines(position, Player::O),
        },
    })
}

/// One flat board, by its coordinates from 0.
#[derive(Clone, Copy)]
struct Slice {
    z: usize,
    w: usize,
}

/// As in the flat view, a 4D board's slices go by w across and z upwards.
fn rows_of_slices(shape: Shape) -> Vec<Vec<Slice>> {
    let width = shape.width();
    let mut rows = Vec::new();
    match shape.dimensions() {
        2 => rows.push(vec![Slice { z: 0, w: 0 }]),
        3 => rows.push((0..width).map(|z| Slice { z, w: 0 }).collect()),
        _ => {
            for z in (0..width).rev() {
                rows.push((0..width).map(|w| Slice { z, w }).collect());
            }
        }
    }
    rows
}

/// In each slice, x runs to the right and y upwards.
fn write_board(out: &mut impl Write, position: &Position) -> io::Result<()> {
    let shape = position.board().shape();
    writeln!(out, "{shape}, {}\n", position.board().rules())?;
    let x_axis: String = (1..=shape.width()).map(|x| format!("{x} ")).collect();
    for slices in rows_of_slices(shape) {
        if shape.dimensions() > 2 {
            let titles = slices.iter().map(|&slice| title(shape, slice));
            write_row(out, shape, "", titles)?;
        }
        for y in (0..shape.width()).rev() {
            let rows = slices.iter().map(|&slice| marks(position, slice, y));
            write_row(out, shape, &format!("y={}", y + 1), rows)?;
        }
        write_row(out, shape, "  x=", slices.iter().map(|_| x_axis.clone()))?;
        writeln!(out)?;
    }
    Ok(())
}

/// One line of text, with a column for each slice.
fn write_row(
    out: &mut impl Write,
    shape: Shape,
    label: &str,
    columns: impl Iterator<Item = String>,
) -> io::Result<()> {
    let column_width = 2 * shape.width() + GAP;
    let mut row = format!("{label:MARGIN$}");
    for column in columns {
        row += &format!("{column:column_width$}");
    }
    writeln!(out, "{}", row.trim_end())
}

fn title(shape: Shape, Slice { z, w }: Slice) -> String {
    match shape.dimensions() {
        3 => format!("z={}", z + 1),
        _ => format!("z={} w={}", z + 1, w + 1),
    }
}

/// One row of a slice, like `X . O `.
fn marks(position: &Position, Slice { z, w }: Slice, y: usize) -> String {
    let board = position.board();
    let cells = (0..board.shape().width()).filter_map(|x| board.shape().cell_at(&[x, y, z, w]));
    let mut marks = String::new();
    for cell in cells {
        marks += match position.owner(cell) {
            Some(Player::X) => "X ",
            Some(Player::O) => "O ",
            None if board.banned() == Some(cell) => "# ",
            None => ". ",
        };
    }
    marks
}

fn write_status(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let position = record.position();
    let shape = position.board().shape();
    for player in Player::BOTH {
        let pieces = setup_pieces(position, player);
        if !pieces.is_empty() {
            writeln!(out, "Set up for {player}: {}", pieces.join(" "))?;
        }
    }
    if let Some(&last) = position.moves().last() {
        writeln!(out, "Last move: {}", cell_name(shape, last))?;
    }
    for player in Player::BOTH {
        for line in completed_lines(position, player) {
            writeln!(out, "Line for {player}: {}", line.join(" "))?;
        }
    }
    if position.board().rules().goal().counts_lines() {
        let x = position.score(Player::X);
        let o = position.score(Player::O);
        writeln!(out, "Score: X {x}, O {o}")?;
    }
    let mover = position.turn();
    match (record.outcome(), position.sent_to()) {
        (Some(Outcome::Win(winner)), _) => writeln!(out, "{winner} wins."),
        (Some(Outcome::Draw), _) => writeln!(out, "A draw."),
        (None, Some(flat)) => writeln!(out, "{mover} to move, in board {}.", shape.name_of(flat)),
        (None, None) => writeln!(out, "{mover} to move."),
    }
}
