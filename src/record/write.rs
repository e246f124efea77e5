//! Writes a game file.

use std::fmt;

use super::{
    NodeId, Record,
    format::format_of,
    notation::{cell_name, move_number, result_text},
    tag::write_tag,
};
use crate::rules::{Diagram, Player, Shape};

const LINE_WIDTH: usize = 80;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.position();
        let board = position.board();
        write_tag(f, "Format", &format_of(position).to_string())?;
        write_tag(f, "Board", &board.shape().to_string())?;
        write_tag(f, "Rules", &board.rules().to_string())?;
        if let Some(setup) = position.setup() {
            write_setup(f, board.shape(), setup)?;
        }
        for (name, value) in self.tags() {
            write_tag(f, name, value)?;
        }
        write_tag(f, "Result", result_text(self.outcome()))?;
        write_wrapped(f, &MoveText::words_of(self))
    }
}

fn write_setup(f: &mut fmt::Formatter<'_>, shape: Shape, setup: &Diagram) -> fmt::Result {
    for (name, cells) in [("SetupX", &setup.x), ("SetupO", &setup.o)] {
        let names: Vec<String> = cells.iter().map(|&cell| cell_name(shape, cell)).collect();
        if !names.is_empty() {
            write_tag(f, name, &names.join(" "))?;
        }
    }
    write_tag(f, "SetupTurn", &setup.to_move.to_string())?;
    if let Some(flat) = setup.flat {
        write_tag(f, "SetupBoard", &shape.flat_digits(flat))?;
    }
    Ok(())
}

/// Starts with a line break, which leaves a blank line below the tags.
fn write_wrapped(f: &mut fmt::Formatter<'_>, words: &[String]) -> fmt::Result {
    let mut column = LINE_WIDTH;
    for word in words {
        if column + 1 + word.len() <= LINE_WIDTH {
            write!(f, " {word}")?;
            column += 1 + word.len();
        } else {
            write!(f, "\n{word}")?;
            column = word.len();
        }
    }
    writeln!(f)
}

/// All that follows the tags. A word is never split over lines: it is a move with its number, a
/// comment or the result, with any round brackets that touch it.
struct MoveText<'a> {
    record: &'a Record,
    words: Vec<String>,
    /// The next move starts a variation.
    opens_bracket: bool,
    /// The next move does not follow straight on from the last, so it is numbered even if it is
    /// O's.
    needs_number: bool,
}

impl MoveText<'_> {
    fn words_of(record: &Record) -> Vec<String> {
        let mut text = MoveText {
            record,
            words: Vec::new(),
            opens_bracket: false,
            needs_number: true,
        };
        text.add_comments(NodeId::ROOT);
        if record.end() == NodeId::ROOT {
            // There is no move for these to be alternatives to, so they stand alone.
            for &first in record.tree().children(NodeId::ROOT) {
                text.add_variation(first);
            }
        } else {
            text.add_moves_after(NodeId::ROOT);
        }
        text.words.push(result_text(record.outcome()).to_owned());
        text.words
    }

    /// The main continuation of `node`, each move followed by its alternatives.
    fn add_moves_after(&mut self, mut node: NodeId) {
        let tree = self.record.tree();
        while let Some((&next, alternatives)) = tree.children(node).split_first() {
            let is_end = next == self.record.end();
            self.add_move(next);
            self.add_comments(next);
            if is_end && !tree.children(next).is_empty() {
                self.add_moves_past_the_end();
            }
            for &alternative in alternatives {
                self.add_variation(alternative);
            }
            if is_end {
                break;
            }
            node = next;
        }
    }

    fn add_variation(&mut self, first: NodeId) {
        self.open_bracket();
        self.add_move(first);
        self.add_comments(first);
        self.add_moves_after(first);
        self.close_bracket();
    }

    /// A variation replaces the move before it, so one that goes on from the end of the main line
    /// must repeat the last move. That move's comments have been written already.
    fn add_moves_past_the_end(&mut self) {
        let end = self.record.end();
        self.open_bracket();
        self.add_move(end);
        self.add_moves_after(end);
        self.close_bracket();
    }

    fn open_bracket(&mut self) {
        self.opens_bracket = true;
        self.needs_number = true;
    }

    fn close_bracket(&mut self) {
        if let Some(last) = self.words.last_mut() {
            last.push(')');
        }
        self.needs_number = true;
    }

    /// The move that leads to `node`.
    fn add_move(&mut self, node: NodeId) {
        let position = self.record.position();
        let Some(cell) = self.record.tree().cell(node) else {
            return;
        };
        let ply = self.record.tree().depth(node) - 1;
        let number = move_number(position.mover_at(0), ply);
        let label = match position.mover_at(ply) {
            Player::X => format!("{number}. "),
            Player::O if self.needs_number => format!("{number}... "),
            Player::O => String::new(),
        };
        let bracket = if self.opens_bracket { "(" } else { "" };
        let name = cell_name(position.board().shape(), cell);
        let mark = self.record.mark(node).map(|mark| mark.to_string());
        let mark = mark.unwrap_or_default();
        self.words.push(format!("{bracket}{label}{name}{mark}"));
        self.opens_bracket = false;
        self.needs_number = false;
    }

    fn add_comments(&mut self, node: NodeId) {
        for comment in &self.record.tree()[node] {
            self.words.push(format!("{{{comment}}}"));
        }
    }
}
