//! Writes a game file.

use std::fmt;

use super::{
    Record,
    game::FORMAT_VERSION,
    notation::{cell_name, result_text},
    tag::write_tag,
};
use crate::rules::Placement;

const LINE_WIDTH: usize = 80;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position().board();
        // The oldest format that holds the game, so that older releases can read all that they can
        // play.
        let format = if board.rules().placement() == Placement::Free {
            1
        } else {
            FORMAT_VERSION
        };
        write_tag(f, "Format", &format.to_string())?;
        write_tag(f, "Board", &board.shape().to_string())?;
        write_tag(f, "Rules", &board.rules().to_string())?;
        self.tags()
            .try_for_each(|(name, value)| write_tag(f, name, value))?;
        write_tag(f, "Result", result_text(self.outcome()))?;

        let comments = |moves: usize| self.comments_after(moves).map(|text| format!("{{{text}}}"));
        let mut words: Vec<String> = comments(0).collect();
        for (ply, &cell) in self.position().moves().iter().enumerate() {
            let name = cell_name(board.shape(), cell);
            words.push(if ply % 2 == 0 {
                format!("{}. {name}", ply / 2 + 1)
            } else {
                name
            });
            words.extend(comments(ply + 1));
        }
        words.push(result_text(self.outcome()).to_owned());

        let mut column = LINE_WIDTH;
        for word in words {
            let fits = column + 1 + word.len() <= LINE_WIDTH;
            column = if fits {
                column + 1 + word.len()
            } else {
                word.len()
            };
            write!(f, "{}{word}", if fits { ' ' } else { '\n' })?;
        }
        writeln!(f)
    }
}
