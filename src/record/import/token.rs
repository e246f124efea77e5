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

use super::coordinates::CoordinateReader;
use crate::{
    record::{
        Mark, ParseCellError,
        notation::{COORDINATE_SEPARATORS, parse_result},
        parse_cell,
    },
    rules::{Cell, Outcome, Player, Shape},
};

const SEPARATORS: [char; 6] = [' ', ',', ';', '|', '"', '`'];
const EMPTY_COLUMNS: [&str; 3] = [",,", ";;", "||"];
const MARKS: [char; 6] = ['!', '?', '#', '+', '\'', '*'];
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('<', '>')];
const MOST_COORDINATES: usize = 4;
/// In bytes, with its punctuation. Looking no further keeps a long line of glued words quick.
const LONGEST_RESULT: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// Digits before `.` or `)`: a move number, or a cell that ends a sentence.
    Number {
        has_ellipsis: bool,
    },
    Side(Player),
    Cell(Spelling),
    /// `None` is `*`.
    Result(Option<Outcome>),
    /// A round bracket that holds more than a cell.
    OpenBracket,
    Semicolon,
    EmptyColumn,
    Word,
}

/// How a cell is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spelling {
    /// The bracket that opens it.
    pub bracket: Option<char>,
    /// Something stands between its coordinates.
    pub is_divided: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// Without the marks and punctuation that touch it.
    pub text: &'a str,
    /// The text after it.
    pub rest: &'a str,
    /// The mark that follows it, touching or not.
    pub mark: Option<Mark>,
}

impl<'a> Token<'a> {
    /// The first `length` bytes of `text`.
    fn cut(kind: TokenKind, text: &'a str, length: usize) -> Self {
        let (text, rest) = text.split_at(length);
        let mark = Mark::leading(rest);
        Self {
            kind,
            text,
            rest,
            mark,
        }
    }

    pub fn is_cell(&self) -> bool {
        matches!(self.kind, TokenKind::Cell(_))
    }

    /// A cell by its form, and not so short that it can only be a row's number.
    pub fn is_whole_cell(&self, dimensions: usize) -> bool {
        self.is_cell() && self.text.len() >= dimensions
    }

    pub fn is_punctuation(&self) -> bool {
        matches!(
            self.kind,
            TokenKind::OpenBracket | TokenKind::Semicolon | TokenKind::EmptyColumn
        )
    }

    /// The cell that this names.
    pub fn cell(&self, shape: Shape) -> Result<Cell, ParseCellError> {
        let coordinates = self.text.trim_matches(|c: char| !c.is_ascii_digit());
        parse_cell(shape, &format!("({coordinates})"))
    }
}

/// The tokens of one line, or of a part of one. Bare punctuation is skipped.
pub fn tokens(text: &str, dimensions: usize) -> Tokens<'_> {
    Tokens {
        text,
        starts_line: true,
        coordinates: CoordinateReader::new(dimensions),
    }
}

pub struct Tokens<'a> {
    text: &'a str,
    starts_line: bool,
    coordinates: CoordinateReader,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        while !self.text.is_empty() {
            match self.read() {
                Found::Token(token) => {
                    self.text = token.rest;
                    return Some(token);
                }
                Found::Punctuation { rest } => self.text = rest,
            }
        }
        None
    }
}

enum Found<'a> {
    Token(Token<'a>),
    Punctuation { rest: &'a str },
}

impl<'a> Tokens<'a> {
    fn read(&mut self) -> Found<'a> {
        let text = self.text;
        if EMPTY_COLUMNS.iter().any(|gap| text.starts_with(gap)) {
            return Found::Token(Token::cut(TokenKind::EmptyColumn, text, 2));
        }
        if text.starts_with(';') {
            return Found::Token(Token::cut(TokenKind::Semicolon, text, 1));
        }
        if let Some(rest) = text.strip_prefix(SEPARATORS) {
            return Found::Punctuation { rest };
        }

        let starts_line = std::mem::take(&mut self.starts_line);
        if let Some(length) = self.coordinates.next_cell(text, starts_line) {
            let spelling = Spelling {
                bracket: None,
                is_divided: true,
            };
            return Found::Token(Token::cut(TokenKind::Cell(spelling), text, length));
        }
        for read in [bracketed, open_bracket, result, side, number] {
            if let Some(token) = read(text) {
                return Found::Token(token);
            }
        }
        cell_or_word(text)
    }
}

/// One cell, or a result, in brackets of any kind.
pub(super) fn bracketed(text: &str) -> Option<Token<'_>> {
    let (open, close) = BRACKETS
        .into_iter()
        .find(|&(open, _)| text.starts_with(open))?;
    let rest = text[1..]
        .trim_start_matches(|c: char| c.is_ascii_digit() || " ,;-/".contains(c))
        .strip_prefix(close)?;
    let length = text.len() - rest.len();
    let inside = text[1..length - 1].trim();
    if let Some(result) = parse_result(inside) {
        return Some(Token::cut(TokenKind::Result(result), text, length));
    }
    let is_divided = inside.contains(COORDINATE_SEPARATORS);
    if is_divided && is_several_cells(inside) {
        return None;
    }
    let spelling = Spelling {
        bracket: Some(open),
        is_divided,
    };
    Some(Token::cut(TokenKind::Cell(spelling), text, length))
}

/// `1112 3333` and `1,1,1,2 3,3,3,3` are two cells each. `1 1 1 2` is one, and so is a slip such as
/// `1,1,1,1,2`, which must be refused and not kept as a remark.
fn is_several_cells(text: &str) -> bool {
    let mut numbers = text.split(COORDINATE_SEPARATORS);
    if numbers.any(|number| number.len() > 1) {
        return true;
    }
    let groups: Vec<&str> = text.split_whitespace().collect();
    let has_inner_comma = |group: &&str| group.trim_matches(',').contains(',');
    let digits = text.chars().filter(char::is_ascii_digit).count();
    groups.len() > 1 && groups.iter().all(has_inner_comma) && digits > MOST_COORDINATES
}

fn open_bracket(text: &str) -> Option<Token<'_>> {
    text.starts_with('(')
        .then(|| Token::cut(TokenKind::OpenBracket, text, 1))
}

fn result(text: &str) -> Option<Token<'_>> {
    let mut near = text.bytes().take(LONGEST_RESULT + 1);
    let length = near
        .position(|byte| SEPARATORS.contains(&char::from(byte)))
        .unwrap_or(text.len());
    if length > LONGEST_RESULT {
        return None;
    }
    let result = parse_result(text[..length].trim_end_matches(['.', '!']))?;
    Some(Token::cut(TokenKind::Result(result), text, length))
}

fn side(text: &str) -> Option<Token<'_>> {
    let side = match text.chars().next()? {
        'X' | 'x' => Player::X,
        'O' | 'o' => Player::O,
        _ => return None,
    };
    let mut token = Token::cut(TokenKind::Side(side), text, 1);
    let ends_label = |c: char| SEPARATORS.contains(&c) || ":=.([<".contains(c);
    if !token.rest.is_empty() && !token.rest.starts_with(ends_label) {
        return None;
    }
    token.rest = token.rest.trim_start_matches([':', '=', '.']);
    Some(token)
}

fn number(text: &str) -> Option<Token<'_>> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if after.len() == text.len() || !after.starts_with(['.', ')']) {
        return None;
    }
    let has_ellipsis = after.starts_with("..") || after.starts_with(". ..");
    Some(Token {
        kind: TokenKind::Number { has_ellipsis },
        text: &text[..text.len() - after.len()],
        rest: after.trim_start_matches(['.', ')']),
        mark: None,
    })
}

fn cell_or_word(text: &str) -> Found<'_> {
    // A bracket may touch a cell, but in a word it is just a character.
    let starts_with_digit = text.starts_with(|c: char| c.is_ascii_digit());
    let ends_word = |c: char| SEPARATORS.contains(&c) || (c == '(' && starts_with_digit);
    let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));

    // PGN writes a mark such as `!` as `$1`.
    let unmarked = match word.rsplit_once('$') {
        Some((before, mark)) if is_digits(mark) => before,
        _ => word,
    };
    let digits = unmarked
        .trim_start_matches(MARKS)
        .trim_end_matches(|c| MARKS.contains(&c) || c == '.');
    let name = word.trim_start_matches(MARKS);
    let after_name = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let mark = Mark::leading(&text[word.len() - after_name.len()..]);
    if is_digits(digits) {
        let kind = TokenKind::Cell(Spelling {
            bracket: None,
            is_divided: false,
        });
        let text = digits;
        Found::Token(Token {
            kind,
            text,
            rest,
            mark,
        })
    } else if unmarked.contains(|c: char| c.is_alphanumeric() || c.is_control()) {
        Found::Token(Token {
            mark,
            ..Token::cut(TokenKind::Word, text, word.len())
        })
    } else {
        Found::Punctuation { rest }
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
