//! The reader's first pass: it lifts tags and comments out of the text, and leaves the rest line by
//! line.

use super::{
    ReadError,
    decode::{is_invisible, plain},
    tag::{Found, read_tag},
    token::{Lexeme, lexemes},
};

/// Far more than any game has. It keeps the search for repeated tags quick.
const MAX_TAGS: usize = 256;

pub(super) struct Tag {
    pub(super) line: usize,
    pub(super) name: String,
    pub(super) value: String,
}

pub(super) enum Piece {
    Text(String),
    Comment(String),
}

pub(super) struct TextLine {
    pub(super) number: usize,
    pub(super) pieces: Vec<Piece>,
}

impl TextLine {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| {
            if let Piece::Text(text) = piece {
                Some(text.as_str())
            } else {
                None
            }
        })
    }

    pub(super) fn text(&self) -> String {
        self.texts().collect()
    }

    pub(super) fn lexemes(&self, dimensions: usize) -> impl Iterator<Item = Lexeme<'_>> {
        self.texts().flat_map(move |text| lexemes(text, dimensions))
    }
}

#[derive(Default)]
pub(super) struct Scan {
    pub(super) tags: Vec<Tag>,
    pub(super) lines: Vec<TextLine>,
}

pub(super) fn scan(text: &str) -> Result<Scan, ReadError> {
    if text.contains('\0') {
        return Err(ReadError::whole_file(
            "this is a binary file, not a game in text",
        ));
    }
    let mut scan = Scan::default();
    let mut open_comment: Option<(usize, String)> = None;
    for (number, line) in (1..).zip(text.split('\n')) {
        let mut rest = without_quoting(line);
        while open_comment.is_none() {
            match read_tag(rest) {
                Found::Tag { .. } if scan.tags.len() == MAX_TAGS => {
                    return Err(ReadError::at(
                        number,
                        rest,
                        format!("a game has at most {MAX_TAGS} tags"),
                    ));
                }
                Found::Tag {
                    name,
                    value,
                    rest: after,
                } => {
                    scan.tags.push(Tag {
                        line: number,
                        name: name.to_owned(),
                        value,
                    });
                    rest = after.trim_start();
                }
                Found::Unclosed => {
                    return Err(ReadError::at(
                        number,
                        rest,
                        "this tag does not end with \"]",
                    ));
                }
                Found::Other => break,
            }
        }
        let mut pieces: Vec<Piece> = Vec::new();
        while !rest.is_empty() {
            if let Some((start, comment)) = open_comment.take() {
                let closed = rest.split_once('}');
                let comment = comment + " " + closed.map_or(rest, |(inside, _)| inside);
                rest = closed.map_or("", |(_, after)| after);
                match closed {
                    Some(_) => pieces.push(Piece::Comment(
                        comment.split_whitespace().collect::<Vec<_>>().join(" "),
                    )),
                    None => open_comment = Some((start, comment)),
                }
            } else {
                let opened = rest.split_once('{');
                // Two tabs are an empty column, which would not show once they were spaces.
                pieces.push(Piece::Text(plain(
                    &opened
                        .map_or(rest, |(before, _)| before)
                        .replace("\t\t", ",,"),
                )));
                rest = opened.map_or("", |(_, after)| after);
                open_comment = opened.map(|_| (number, String::new()));
            }
        }
        if !pieces.is_empty() {
            scan.lines.push(TextLine { number, pieces });
        }
    }
    match open_comment {
        Some((line, text)) => Err(ReadError::at(
            line,
            &format!("{{{}", text.trim()),
            "this comment has no closing }",
        )),
        None => Ok(scan),
    }
}

fn without_quoting(line: &str) -> &str {
    line.trim_start_matches(|c: char| {
        c.is_whitespace() || is_invisible(c) || matches!(c, '>' | '|')
    })
}
