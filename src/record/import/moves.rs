//! The third pass: it plays one game's main line, and checks its result.

use super::{
    game_text::{GameText, Item},
    labels::Labels,
    line::LineReader,
    token::{Token, TokenKind},
    variation::grow,
};
use crate::{
    record::{NodeId, Notation, ReadError, Record, Tree, error::Reason, result_text},
    rules::{Outcome, Position},
};

/// A result that the file gives, in a tag or after the moves.
#[derive(Clone, Copy)]
pub struct StatedResult {
    pub line: usize,
    pub outcome: Outcome,
}

/// The game without its tags. `stated` is the result that they give.
pub fn play(
    game: &GameText<'_>,
    start: Position,
    mut stated: Option<StatedResult>,
    notation: Notation,
) -> Result<Record, ReadError> {
    let mut reader = LineReader::new(start.clone(), Labels::new(), notation);
    reader.brackets_are_replies =
        brackets_are_replies(game, notation.fewest_digits(start.board().shape()));
    let mut result_line = None;
    for item in &game.items {
        match item {
            Item::Comment(text) => reader.comment(text),
            Item::Bracket(bracket) => reader.bracket(bracket),
            Item::Column(side) => reader.column(*side),
            Item::Fault(error) => return Err(error.clone().after(reader.position().moves().len())),
            Item::DoubtfulSemicolon(error) if game.has_spaced_moves => return Err(error.clone()),
            Item::DoubtfulSemicolon(_) => {}
            &Item::Result { line, outcome } => {
                result_line = Some(line);
                if let Some(outcome) = outcome {
                    stated = Some(restate(stated, StatedResult { line, outcome })?);
                }
            }
            &Item::Token {
                line,
                token,
                starts_line,
            } => {
                let plies = reader.position().moves().len();
                reader.token(token, line, starts_line)?;
                if let Some(result_line) = result_line
                    && reader.position().moves().len() > plies
                {
                    let reason = Reason::MoveAfterResult(result_line);
                    return Err(ReadError::at(line, token.text, reason));
                }
            }
        }
    }

    let plies = reader.position().moves().len();
    if let Some(error) = game.words_with_columns.clone()
        && notation != Notation::Cells
    {
        return Err(error.after(plies));
    }
    finish(reader, &start, stated, notation).map_err(|error| error.after(plies))
}

/// Adds the variations and the result to a main line that has been read.
fn finish(
    reader: LineReader<'_>,
    start: &Position,
    stated: Option<StatedResult>,
    notation: Notation,
) -> Result<Record, ReadError> {
    let mut tree = Tree::default();
    let end = grow(
        &mut tree,
        NodeId::ROOT,
        start.clone(),
        reader.finish()?,
        notation,
    )?;
    let comments = tree.map(|_, beside| beside.comments.clone());
    let mut record = Record::from_tree(start, comments, end).map_err(ReadError::whole_file)?;
    for node in tree.nodes() {
        record.set_mark(node, tree[node].mark);
    }
    if let Some(StatedResult { line, outcome }) = stated {
        if let Some(on_board) = record.outcome()
            && on_board != outcome
        {
            let text = result_text(Some(outcome));
            return Err(ReadError::at(line, text, Reason::WrongResult(on_board)));
        }
        record.declare(outcome);
    }
    Ok(record)
}

/// A result may be given twice, if it is the same one.
fn restate(earlier: Option<StatedResult>, later: StatedResult) -> Result<StatedResult, ReadError> {
    match earlier {
        Some(StatedResult { line, outcome }) if outcome != later.outcome => {
            let text = result_text(Some(later.outcome));
            let reason = Reason::TwoResults { line, outcome };
            Err(ReadError::at(later.line, text, reason))
        }
        _ => Ok(later),
    }
}

/// Whether the game is written like `1. 2222 (1111) 2. 1211 (3131)`, for long enough to be sure.
fn brackets_are_replies(game: &GameText<'_>, digits: usize) -> bool {
    let mut cells: usize = 0;
    let mut has_second_row = false;
    for item in &game.items {
        let Item::Token { token, .. } = item else {
            continue;
        };
        if token.is_whole_cell(digits) {
            cells += 1;
            let is_reply = cells.is_multiple_of(2);
            if token.text.starts_with('(') != is_reply {
                return false;
            }
        }
        if is_number_two(token) {
            has_second_row = true;
        }
    }
    cells >= 4 || has_second_row
}

fn is_number_two(token: &Token<'_>) -> bool {
    matches!(token.kind, TokenKind::Number { .. }) && token.text == "2"
}
