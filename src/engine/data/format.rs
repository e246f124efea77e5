//! The plain text that strategies, openings and puzzles are kept in: a header, then rows of fields
//! between spaces.

use std::{fmt, str::FromStr};

use rustc_hash::FxHashMap;

use crate::{
    record::cell_name,
    rules::{Board, Cell, Shape},
};

const VERSION: &str = "1";
const EMPTY_LIST: &str = "-";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
#[doc(hidden)]
pub struct DataError {
    line: usize,
    reason: String,
}

impl DataError {
    /// For a file that lacks a row. The line is the one after its last.
    pub(crate) fn missing(text: &str, row: &str) -> Self {
        Self {
            line: text.lines().count() + 1,
            reason: format!("expected {row}"),
        }
    }
}

pub(crate) struct Row<'a> {
    line: usize,
    text: &'a str,
}

impl<'a> Row<'a> {
    pub(crate) fn error(&self, reason: impl fmt::Display) -> DataError {
        DataError {
            line: self.line,
            reason: reason.to_string(),
        }
    }

    pub(crate) fn parse<T: FromStr<Err: fmt::Display>>(&self, field: &str) -> Result<T, DataError> {
        field.parse().map_err(|error| self.error(error))
    }

    pub(crate) fn fields<const N: usize>(&self) -> Result<[&'a str; N], DataError> {
        let fields: Vec<&str> = self.text.split_ascii_whitespace().take(N + 1).collect();
        fields
            .try_into()
            .map_err(|_| self.error(format!("expected {N} fields between spaces")))
    }
}

/// The board that the header names, and the rows after it. `#` starts a comment line.
pub(crate) fn read<'a>(
    text: &'a str,
    kind: &str,
) -> Result<(Board, impl Iterator<Item = Row<'a>> + use<'a>), DataError> {
    let (header, rows) = split(text);
    let (version, shape, rules) = match header.fields() {
        Ok(["hypertac", named, version, shape, rules]) if named == kind => (version, shape, rules),
        _ => {
            return Err(header.error(format!(
                "expected a header like \"hypertac {kind} {VERSION} 4x4x4 classic\""
            )));
        }
    };
    if version != VERSION {
        return Err(header.error(format!(
            "this release reads version {VERSION} of the format, not {version:.20}"
        )));
    }
    let board = Board::new(header.parse(shape)?, header.parse(rules)?)
        .map_err(|error| header.error(error))?;
    Ok((board, rows))
}

/// The rows of a file that is about no one board.
pub(crate) fn read_table<'a>(
    text: &'a str,
    kind: &str,
) -> Result<impl Iterator<Item = Row<'a>> + use<'a>, DataError> {
    let (header, rows) = split(text);
    if header.fields() != Ok(["hypertac", kind, VERSION]) {
        return Err(header.error(format!("expected \"hypertac {kind} {VERSION}\"")));
    }
    Ok(rows)
}

/// The header, and the rows that are neither empty nor comments.
fn split(text: &str) -> (Row<'_>, impl Iterator<Item = Row<'_>>) {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut rows = (1..).zip(lines).map(|(line, text)| Row { line, text });
    let header = rows.next().unwrap_or(Row { line: 1, text: "" });
    let rows = rows.filter(|row| !row.text.is_empty() && !row.text.starts_with('#'));
    (header, rows)
}

pub(crate) fn write_table_header(
    out: &mut impl fmt::Write,
    kind: &str,
    columns: &str,
) -> fmt::Result {
    writeln!(out, "hypertac {kind} {VERSION}\n# {columns}")
}

pub(crate) fn write_header(
    out: &mut impl fmt::Write,
    kind: &str,
    board: Board,
    columns: &str,
) -> fmt::Result {
    writeln!(
        out,
        "hypertac {kind} {VERSION} {} {}\n# {columns}",
        board.shape(),
        board.rules()
    )
}

/// Cell names joined by commas.
pub(crate) fn list(shape: Shape, cells: &[Cell]) -> String {
    let names: Vec<String> = cells.iter().map(|&cell| cell_name(shape, cell)).collect();
    if names.is_empty() {
        EMPTY_LIST.to_owned()
    } else {
        names.join(",")
    }
}

/// A board's cells by name. A strategy names too many to parse each afresh within a move's time.
pub(crate) struct Cells(FxHashMap<String, Cell>);

impl Cells {
    pub(crate) fn new(board: Board) -> Self {
        let mut cells = FxHashMap::default();
        for cell in board.playable_cells() {
            cells.insert(cell_name(board.shape(), cell), cell);
        }
        Self(cells)
    }

    pub(crate) fn one(&self, row: &Row, name: &str) -> Result<Cell, DataError> {
        match self.0.get(name) {
            Some(&cell) => Ok(cell),
            None => {
                let quote = format!("{name:.20}");
                Err(row.error(format!("{quote:?} is not a playable cell")))
            }
        }
    }

    pub(crate) fn list(&self, row: &Row, names: &str) -> Result<Vec<Cell>, DataError> {
        if names == EMPTY_LIST {
            Ok(Vec::new())
        } else {
            names.split(',').map(|name| self.one(row, name)).collect()
        }
    }
}
