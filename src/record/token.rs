//! The words that moves are written in.
//!
//! ```text
//! line   = { label | move | result | aside | mark }
//! label  = NUMBER ("." | ")" | "...") | ("X" | "O") [":" | "=" | "."]
//! move   = cell | "(" cell ")" | "[" cell "]" | "<" cell ">"
//! cell   = DIGITS | DIGIT { SEPARATOR DIGIT }
//! aside  = "(" anything else ")" | "; " WORDS
//! mark   = "!" | "?" | "#" | "+" | "$" NUMBER
//! ```

use super::notation::parse_result;
use crate::rules::{Outcome, Player};

const SEPARATORS: [char; 6] = [' ', ',', ';', '|', '"', '`'];
const MARKS: [char; 6] = ['!', '?', '#', '+', '\'', '*'];
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('<', '>')];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    /// Digits before `.` or `)`: a move number, or a cell that ends a sentence.
    Numbered {
        has_ellipsis: bool,
    },
    Side(Player),
    Cell {
        bracket: Option<char>,
        is_divided: bool,
    },
    Result(Option<Outcome>),
    /// A round bracket that holds more than a cell.
    Variation,
    Semicolon,
    /// An empty column.
    Gap,
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lexeme<'a> {
    pub meaning: Meaning,
    pub text: &'a str,
    /// The rest of the line.
    pub rest: &'a str,
}

impl Lexeme<'_> {
    pub fn is_cell(&self) -> bool {
        matches!(self.meaning, Meaning::Cell { .. })
    }

    pub fn is_punctuation(&self) -> bool {
        matches!(
            self.meaning,
            Meaning::Variation | Meaning::Semicolon | Meaning::Gap
        )
    }

    /// A cell without its brackets, and in them only if it needs them to be read.
    pub fn cell_name(&self) -> String {
        match self.meaning {
            Meaning::Cell {
                bracket: None,
                is_divided: false,
            }
            | Meaning::Numbered { .. } => self.text.to_owned(),
            _ => format!(
                "({})",
                self.text.trim_matches(|c: char| !c.is_ascii_digit())
            ),
        }
    }
}

/// Bare coordinates can be grouped only by knowing the board's `dimensions`.
pub(super) fn lexemes(line: &str, dimensions: usize) -> impl Iterator<Item = Lexeme<'_>> {
    let (mut text, mut is_first, mut grouped) = (line, true, 0);
    std::iter::from_fn(move || {
        loop {
            let gap = [",,", ";;", "||"]
                .into_iter()
                .find(|gap| text.starts_with(gap));
            let (found, rest) = match text.chars().next()? {
                _ if gap.is_some() => (Some((Meaning::Gap, &text[..2])), &text[2..]),
                ';' => (Some((Meaning::Semicolon, &text[..1])), &text[1..]),
                c if SEPARATORS.contains(&c) => (None, &text[1..]),
                _ => {
                    let is_first = std::mem::take(&mut is_first);
                    coordinates(text, dimensions, is_first, &mut grouped)
                        .unwrap_or_else(|| word(text))
                }
            };
            text = rest;
            if let Some((meaning, text)) = found {
                return Some(Lexeme {
                    meaning,
                    text,
                    rest,
                });
            }
        }
    })
}

/// What a text starts with, unless that is bare punctuation, and the rest of it.
type Split<'a> = (Option<(Meaning, &'a str)>, &'a str);

/// One cell from a row of lone digits that all have the same separator. `grouped` counts those of
/// the row that are left.
fn coordinates<'a>(
    text: &'a str,
    dimensions: usize,
    is_first: bool,
    grouped: &mut usize,
) -> Option<Split<'a>> {
    let is_lone_digit = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_digit())
            && !text[1..].starts_with(|c: char| c.is_alphanumeric() || "-/".contains(c))
    };
    let after = Some(text)
        .filter(|text| is_lone_digit(text))
        .map(|text| &text[1..])?;
    let separator = &after[..after.len() - after.trim_start_matches([' ', ',', ';']).len()];
    let step = separator.len() + 1;
    if *grouped == 0 {
        let next = |at: &usize| {
            text[at + 1..]
                .strip_prefix(separator)
                .is_some_and(is_lone_digit)
                .then_some(at + step)
        };
        let count = std::iter::successors(Some(0), next).count();
        // One digit too many is a number: the row's at the start, or the next move's at the end.
        let ends_in_number =
            text[(count - 1) * step + 1..].starts_with(['.', ')']) && count % dimensions == 1;
        let count = count - usize::from(ends_in_number);
        let is_row_number =
            count % dimensions == 1 || (count == 2 && text[step + 1..].starts_with([',', ';']));
        if count < 2 || (is_first && is_row_number) {
            return None;
        }
        *grouped = count;
    }
    let count = if grouped.is_multiple_of(dimensions) {
        dimensions
    } else {
        *grouped
    };
    *grouped -= count;
    let (cell, rest) = text.split_at((count - 1) * step + 1);
    Some((
        Some((
            Meaning::Cell {
                bracket: None,
                is_divided: true,
            },
            cell,
        )),
        rest,
    ))
}

fn word(text: &str) -> Split<'_> {
    if let Some(found) = BRACKETS.into_iter().find_map(|pair| bracketed(text, pair)) {
        return found;
    }
    if let Some(rest) = text.strip_prefix('(') {
        return (Some((Meaning::Variation, "(")), rest);
    }
    // No result is this long, and looking no further keeps a line of glued words linear.
    let short_end = text
        .bytes()
        .take(12)
        .position(|byte| SEPARATORS.contains(&char::from(byte)));
    if let Some((word, rest)) = short_end
        .or((text.len() < 12).then_some(text.len()))
        .map(|end| text.split_at(end))
        && let Some(result) = parse_result(word.trim_end_matches(['.', '!']))
    {
        return (Some((Meaning::Result(result), word)), rest);
    }
    for (side, letters) in [(Player::X, ['X', 'x']), (Player::O, ['O', 'o'])] {
        let ends_label = |c: char| SEPARATORS.contains(&c) || ":=.([<".contains(c);
        if let Some(rest) = text
            .strip_prefix(letters)
            .filter(|rest| rest.chars().next().is_none_or(ends_label))
        {
            return (
                Some((Meaning::Side(side), &text[..1])),
                rest.trim_start_matches([':', '=', '.']),
            );
        }
    }
    let (digits, after) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit())
            .unwrap_or(text.len()),
    );
    if !digits.is_empty() && after.starts_with(['.', ')']) {
        let meaning = Meaning::Numbered {
            has_ellipsis: after.starts_with(".."),
        };
        return (
            Some((meaning, digits)),
            after.trim_start_matches(['.', ')']),
        );
    }
    let ends_word = |c: char| SEPARATORS.contains(&c) || (c == '(' && !digits.is_empty());
    let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unmarked = word
        .rsplit_once('$')
        .filter(|(_, mark)| is_number(mark))
        .map_or(word, |(before, _)| before);
    let core = unmarked
        .trim_start_matches(MARKS)
        .trim_end_matches(|c| MARKS.contains(&c) || c == '.');
    let found = if is_number(core) {
        Some((
            Meaning::Cell {
                bracket: None,
                is_divided: false,
            },
            core,
        ))
    } else {
        unmarked
            .contains(|c: char| c.is_alphanumeric() || c.is_control())
            .then_some((Meaning::Word, word))
    };
    (found, rest)
}

fn bracketed(text: &str, (open, close): (char, char)) -> Option<Split<'_>> {
    let after = text
        .strip_prefix(open)?
        .trim_start_matches(|c: char| c.is_ascii_digit() || " ,;-/".contains(c));
    let rest = after.strip_prefix(close)?;
    let whole = &text[..text.len() - rest.len()];
    let inside = whole[1..whole.len() - 1].trim();
    let (numbers, is_divided) = (
        inside.split([' ', ',', ';']),
        inside.contains([' ', ',', ';']),
    );
    let meaning = match parse_result(inside) {
        Some(result) => Meaning::Result(result),
        None if is_divided && numbers.into_iter().any(|number| number.len() > 1) => return None,
        None => Meaning::Cell {
            bracket: Some(open),
            is_divided,
        },
    };
    Some((Some((meaning, whole)), rest))
}
