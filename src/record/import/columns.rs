//! Reads tokens as moves in any notation, and says which notations a game might be in.

use super::{
    game_text::{GameText, Item},
    token::{Spelling, Token, TokenKind},
};
use crate::{
    record::{Notation, column, error::Reason, notation::COORDINATE_SEPARATORS},
    rules::{Cell, Position, Shape},
};

const PLAIN: Spelling = Spelling {
    bracket: None,
    is_divided: false,
};

impl Notation {
    /// Tokens are cut with cells in mind. This gives the moves and labels that one stands for here.
    pub(super) fn recut<'a>(self, token: Token<'a>) -> Vec<Token<'a>> {
        let kind = TokenKind::Cell(PLAIN);
        if self == Self::Letters && is_lettered(token) {
            return vec![Token { kind, ..token }];
        }
        if self.first_number().is_none() || !is_bare_row(token) {
            return vec![token];
        }
        let numbers = token.text.split(COORDINATE_SEPARATORS);
        let numbers = numbers.filter(|text| !text.is_empty());
        let mut parts: Vec<Token<'a>> = numbers
            .map(|text| Token {
                kind,
                text,
                mark: None,
                ..token
            })
            .collect();
        if let Some(last) = parts.last_mut() {
            last.mark = token.mark;
        }
        // In `5 6 2. 7 8` the row ends with the next move's number.
        if let Some(last) = parts.last_mut().filter(|_| precedes_stop(token)) {
            let has_ellipsis = token.rest.starts_with("..");
            last.kind = TokenKind::Number { has_ellipsis };
        }
        parts
    }

    /// The cell that a move fills. A whole cell's name may stand among columns that are not numbered.
    pub(super) fn cell(self, token: Token<'_>, position: &Position) -> Result<Cell, Reason> {
        let shape = position.board().shape();
        if let Some(first) = self.first_number() {
            let number = token.text.trim_matches(|c: char| !c.is_ascii_digit());
            return column::by_number(position, number, first);
        }
        match (self, column::lettered(token.text)) {
            (Self::Letters, Some(coords)) => column::by_coordinates(position, &coords),
            (Self::Coordinates, _) if digits_of(token).len() < shape.dimensions() => {
                column::by_coordinates(position, &digits_of(token))
            }
            _ => Ok(token.cell(shape)?),
        }
    }
}

impl GameText<'_> {
    /// Whether it could be the numbers of columns. Digits that are set out as cells are not.
    pub fn may_be_numbered(&self, shape: Shape) -> bool {
        let moves: Vec<Token<'_>> = self.tokens().filter(Token::is_cell).collect();
        let is_cell = |token: &Token<'_>| {
            is_bare_row(*token)
                && digits_of(*token).len() == shape.dimensions()
                && !runs_on(*token)
                && !precedes_stop(*token)
        };
        let is_set_out = moves.len() > 1 && moves.iter().all(is_cell);
        !self.has_columns && !is_set_out && !moves.iter().copied().any(is_one_of_groups)
    }

    /// Whether some of its digits stand alone, so that they could be read in another way.
    pub fn has_lone_digits(&self) -> bool {
        self.tokens().any(is_bare_row)
    }

    fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        self.items.iter().filter_map(|item| match item {
            Item::Token { token, .. } => Some(*token),
            _ => None,
        })
    }
}

pub(super) fn is_lettered(token: Token<'_>) -> bool {
    token.kind == TokenKind::Word && column::lettered(token.text).is_some()
}

/// Whether a line that has words in it, and no cell, may hold columns all the same.
pub(super) fn may_hold_columns(words: &[Token<'_>], is_among_moves: bool) -> bool {
    let is_number = |word: Token<'_>| word.is_cell() && word.text.len() <= 3;
    let is_column = |word: &Token<'_>| is_lettered(*word) || is_number(*word);
    let is_at_edge = |word: Option<&Token<'_>>| word.is_some_and(is_column);
    let follows_label = words
        .windows(2)
        .any(|it| it[0].text.ends_with(':') && is_column(&it[1]));
    words.iter().copied().any(is_bare_row)
        || words.windows(2).any(|pair| pair.iter().all(is_column))
        || is_at_edge(words.first())
        || (is_among_moves && (follows_label || is_at_edge(words.last())))
}

/// Lone digits with no brackets, such as `1 2 1`.
fn is_bare_row(token: Token<'_>) -> bool {
    let is_divided = true;
    token.kind
        == TokenKind::Cell(Spelling {
            is_divided,
            ..PLAIN
        })
}

fn precedes_stop(token: Token<'_>) -> bool {
    let after_stop = token.rest.strip_prefix(['.', ')']);
    after_stop.is_some_and(|rest| rest.contains(|c: char| c.is_ascii_digit()))
}

/// Whether the next digit is parted from this row as its own digits are from each other.
fn runs_on(row: Token<'_>) -> bool {
    let separator = row.text[1..].split(|c: char| c.is_ascii_digit()).next();
    let next = row.rest.strip_prefix(separator.unwrap_or_default());
    next.is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit()))
}

/// As in `1,1 4,4`.
fn is_one_of_groups(token: Token<'_>) -> bool {
    let next_is_group = matches!(
        token.rest.as_bytes(),
        [b' ', b'0'..=b'9', b',', b'0'..=b'9', ..]
    );
    is_bare_row(token) && !token.text.contains(' ') && next_is_group
}

fn digits_of(token: Token<'_>) -> Vec<usize> {
    let digits = token.text.chars().filter_map(|c| c.to_digit(10));
    digits.map(|digit| digit as usize).collect()
}
