//! Grows the tree of moves, and decides for each round bracket whether it is a variation.
//!
//! People also put remarks in round brackets, and those may be all cells, such as the three that
//! won. So a bracket with no words in it is a variation if it can be played in place of the move
//! before it, and otherwise it is kept as a comment. Only one that opens with that move's number
//! has said what it is, and then a fault in it is refused.

use super::{
    bracket::{Bracket, Part},
    labels::Labels,
    line::{LineReader, Step},
    prose::has_word,
    token::{Token, TokenKind, tokens},
};
use crate::{
    record::{Mark, NodeId, Notation, ReadError, Tree, column::lettered},
    rules::Position,
};

/// What is written beside a move.
#[derive(Default)]
pub(super) struct Beside {
    pub comments: Vec<String>,
    pub mark: Option<Mark>,
}

/// Adds a line's steps to the tree from `node`, whose position is `position`. Returns where the
/// line ends. It calls itself for each variation, which the limit on nesting keeps safe.
pub(super) fn grow(
    tree: &mut Tree<Beside>,
    mut node: NodeId,
    mut position: Position,
    steps: Vec<Step<'_>>,
    notation: Notation,
) -> Result<NodeId, ReadError> {
    for step in steps {
        // Before the first move there is none to replace, so a variation starts from there.
        let fork = tree.parent(node).unwrap_or(node);
        match step {
            Step::Move(cell, mark) => {
                position.play(cell).map_err(ReadError::whole_file)?;
                node = tree.add(node, cell);
                tree[node].mark = tree[node].mark.or(mark);
            }
            Step::Comment(text) => tree[node].comments.push(text.to_owned()),
            Step::BracketedCell(token) => {
                match notation.cell(token, &before_last_move(&position)) {
                    Ok(cell) if before_last_move(&position).check(cell).is_ok() => {
                        tree.add(fork, cell);
                    }
                    _ => tree[node].comments.push(token.text.to_owned()),
                }
            }
            Step::Bracket(bracket, labels) => {
                match read_variation(bracket, &position, labels, notation)? {
                    Some(steps) => {
                        grow(tree, fork, before_last_move(&position), steps, notation)?;
                    }
                    None => tree[node].comments.push(bracket.to_comment()),
                }
            }
        }
    }
    Ok(node)
}

fn before_last_move(position: &Position) -> Position {
    let mut before = position.clone();
    before.undo();
    before
}

/// `None` if the bracket is a remark. `position` is the one after the move before the bracket.
fn read_variation<'a>(
    bracket: &'a Bracket<'a>,
    position: &Position,
    labels: Labels,
    notation: Notation,
) -> Result<Option<Vec<Step<'a>>>, ReadError> {
    let start = before_last_move(position);
    let dimensions = start.board().shape().dimensions();
    let items = items_of(bracket, dimensions, notation);
    let mut words = Vec::new();
    for item in &items {
        if let Item::Token { token, .. } = item {
            words.push(*token);
        }
    }
    let has_words = words.iter().any(|word| word.kind == TokenKind::Word);
    // This leaves out a time or a score, such as `(1.5)`.
    let digits = notation.fewest_digits(start.board().shape());
    let is_move = |word: &Token<'_>| word.is_whole_cell(digits) || lettered(word.text).is_some();
    let has_cell = words.iter().any(is_move);
    if has_words || !has_cell {
        return Ok(None);
    }

    match words[0].kind {
        TokenKind::Number { has_ellipsis } => {
            let number = words[0].text.parse().unwrap_or_default();
            if !labels.is_next_label(number, has_ellipsis, &start) {
                return Ok(None);
            }
            read_items(&items, start, labels, notation)
        }
        _ if position.moves().is_empty() => Ok(None),
        _ => Ok(read_items(&items, start, labels, notation).unwrap_or(None)),
    }
}

enum Item<'a> {
    Token { line: usize, token: Token<'a> },
    Comment(&'a str),
    Bracket(&'a Bracket<'a>),
}

fn items_of<'a>(bracket: &'a Bracket<'a>, dimensions: usize, notation: Notation) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    for part in &bracket.parts {
        match part {
            Part::Comment(text) => items.push(Item::Comment(text)),
            Part::Bracket(inner) => items.push(Item::Bracket(inner)),
            &Part::Text { line, text } => {
                for token in tokens(text, dimensions) {
                    if starts_remark(token) {
                        items.push(Item::Comment(token.rest));
                        break;
                    }
                    if !token.is_punctuation() {
                        let parts = notation.recut(token).into_iter();
                        items.extend(parts.map(|token| Item::Token { line, token }));
                    }
                }
            }
        }
    }
    items
}

/// A semicolon with words after it. Looking only as far as the next one keeps a long line quick.
fn starts_remark(token: Token<'_>) -> bool {
    token.kind == TokenKind::Semicolon && token.rest.split(';').next().is_some_and(has_word)
}

/// `None` if no move is played.
fn read_items<'a>(
    items: &[Item<'a>],
    start: Position,
    labels: Labels,
    notation: Notation,
) -> Result<Option<Vec<Step<'a>>>, ReadError> {
    let mut reader = LineReader::new(start, labels, notation);
    for item in items {
        match *item {
            Item::Comment(text) => reader.comment(text),
            Item::Bracket(inner) => reader.bracket(inner),
            Item::Token { line, token } => match token.kind {
                TokenKind::Result(result) if result == reader.position().outcome() => {}
                // Only the main line can end off the board, so here it is an opinion.
                TokenKind::Result(_) => reader.comment(token.text),
                _ => reader.token(token, line, false)?,
            },
        }
    }
    let mut steps = reader.finish()?;
    let Some(first_move) = steps.iter().position(|step| matches!(step, Step::Move(..))) else {
        return Ok(None);
    };
    // A comment is kept with the move before it, so one that opens a variation changes places.
    steps[..=first_move].rotate_right(1);
    Ok(Some(steps))
}
