//! Splits a line of moves into tokens, without yet knowing the board or the position.

use super::notation::parse_result;
use crate::rules::Outcome;

const SEPARATORS: [char; 6] = [' ', ',', ';', '|', '"', '`'];
const MARKS: [char; 6] = ['!', '?', '#', '+', '\'', '*'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lexeme<'a> {
    /// Digits before `.` or `)`: a move number, or a cell that ends a sentence.
    Numbered(&'a str),
    /// Bare digits, or coordinates in brackets.
    Cell(&'a str),
    Result(&'a str, Option<Outcome>),
    Word(&'a str),
}

impl<'a> Lexeme<'a> {
    pub(super) fn text(self) -> &'a str {
        match self {
            Self::Numbered(text) | Self::Cell(text) | Self::Result(text, _) | Self::Word(text) => text,
        }
    }
}

pub(super) fn tokens(mut text: &str) -> Vec<Lexeme<'_>> {
    let mut found: Vec<Lexeme<'_>> = Vec::new();
    loop {
        text = text.trim_start_matches(SEPARATORS);
        if text.is_empty() {
            return found;
        }
        let (token, rest) = next_token(text);
        found.extend(token);
        text = rest;
    }
}

/// `None` for bare punctuation.
fn next_token(text: &str) -> (Option<Lexeme<'_>>, &str) {
    if let Some(inside) = text.strip_prefix('(') {
        let after = inside.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, ' ' | ',' | ';' | '-'));
        if let Some(rest) = after.strip_prefix(')') {
            let bracketed = &text[..text.len() - rest.len()];
            let result = parse_result(bracketed.trim_matches(['(', ')', ' ']));
            return (Some(result.map_or(Lexeme::Cell(bracketed), |result| Lexeme::Result(bracketed, result))), rest);
        }
    }
    // No result is this long, and looking no further keeps a line of glued tokens linear.
    let short_end = text.bytes().take(12).position(|byte| SEPARATORS.contains(&char::from(byte)));
    if let Some((word, rest)) = short_end.or((text.len() < 12).then_some(text.len())).map(|end| text.split_at(end))
        && let Some(result) = parse_result(word.trim_end_matches(['.', '!']))
    {
        return (Some(Lexeme::Result(word, result)), rest);
    }
    let (digits, after) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    if !digits.is_empty() && after.starts_with(['.', ')']) {
        return (Some(Lexeme::Numbered(digits)), after.trim_start_matches(['.', ')']));
    }
    let (word, rest) = text.split_at(text.find(SEPARATORS).unwrap_or(text.len()));
    let core = word.trim_start_matches(MARKS).trim_end_matches(|c| MARKS.contains(&c) || c == '.');
    let token = if !core.is_empty() && core.bytes().all(|byte| byte.is_ascii_digit()) {
        Some(Lexeme::Cell(core))
    } else {
        word.contains(|c: char| c.is_alphanumeric() || c.is_control()).then_some(Lexeme::Word(word))
    };
    (token, rest)
}
