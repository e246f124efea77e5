//! The first pass: it lifts tags and comments out of the text, and leaves the rest line by line.

use super::{
    game_text::game_tags,
    token::{Token, tokens},
};
use crate::{
    record::{
        ReadError,
        error::Reason,
        parse_cell,
        tag::{Tag, find_tag, read_tag},
        text::{is_blank, plain},
    },
    rules::Shape,
};

/// A run of tags, and the lines from there to the next tag.
#[derive(Default)]
pub struct Section {
    pub(in crate::record) tags: Vec<Tag>,
    pub(super) lines: Vec<TextLine>,
    /// A tag or a comment that does not end. It costs only its own game.
    pub(in crate::record) fault: Option<ReadError>,
}

impl Section {
    pub fn line_count(&self) -> usize {
        self.tags.len() + self.lines.len()
    }
}

pub(super) struct TextLine {
    pub number: usize,
    pub pieces: Vec<Piece>,
}

pub(super) enum Piece {
    Text(String),
    /// A comment belongs to the line on which it closes.
    Comment(String),
}

impl Piece {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Text(text) | Self::Comment(text) => text,
        }
    }
}

impl TextLine {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Text(text) => Some(text.as_str()),
            Piece::Comment(_) => None,
        })
    }

    /// The line without its comments.
    pub fn text(&self) -> String {
        self.texts().collect()
    }

    pub fn tokens(&self, dimensions: usize) -> impl Iterator<Item = Token<'_>> {
        self.texts().flat_map(move |text| tokens(text, dimensions))
    }
}

struct OpenComment {
    line: usize,
    text: String,
}

impl OpenComment {
    fn unclosed(self) -> ReadError {
        let quote = format!("{{{}", self.text.trim());
        ReadError::at(self.line, &quote, Reason::UnclosedComment)
    }
}

pub fn scan(text: &str) -> Result<Vec<Section>, ReadError> {
    if text.contains('\0') {
        return Err(ReadError::whole_file(Reason::ZeroBytes));
    }
    let mut sections = Vec::new();
    let mut section = Section::default();
    let mut open_comment: Option<OpenComment> = None;
    let mut follows_gap = false;
    for (number, line) in (1..).zip(text.split('\n')) {
        let mut rest = without_mail_quoting(line);
        if std::mem::replace(&mut follows_gap, rest.is_empty())
            && let Some(comment) = open_comment.take_if(|_| opens_game(rest))
        {
            section.fault.get_or_insert(comment.unclosed());
            sections.push(std::mem::take(&mut section));
        }
        if open_comment.is_none() {
            if rest.starts_with('%') {
                continue;
            }
            while let Some(found) = read_tag(number, rest).transpose() {
                if !section.lines.is_empty() {
                    sections.push(std::mem::take(&mut section));
                }
                rest = match found {
                    Ok((tag, after)) => {
                        section.tags.push(tag);
                        after.trim_start()
                    }
                    Err(error) => {
                        section.fault.get_or_insert(error);
                        ""
                    }
                };
            }
        }
        let pieces = cut_at_braces(number, rest, &mut open_comment);
        if !pieces.is_empty() {
            section.lines.push(TextLine { number, pieces });
        }
    }
    if let Some(comment) = open_comment {
        section.fault.get_or_insert(comment.unclosed());
    }
    sections.push(section);
    Ok(sections)
}

/// Whether a line starts with a tag that games start with.
fn opens_game(line: &str) -> bool {
    let Ok(Some((tag, _))) = read_tag(0, line) else {
        return false;
    };
    tag.name == "Event" || game_tags().any(|name| name == tag.name)
}

fn without_mail_quoting(line: &str) -> &str {
    line.trim_start_matches(|c: char| is_blank(c) || c == '>' || c == '|')
}

/// `open_comment` carries a comment from one line to the next.
fn cut_at_braces(
    line: usize,
    mut rest: &str,
    open_comment: &mut Option<OpenComment>,
) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while !rest.is_empty() {
        if let Some(comment) = open_comment {
            let Some((inside, after)) = rest.split_once('}') else {
                comment.text.extend([rest, " "]);
                break;
            };
            comment.text.push_str(inside);
            pieces.push(Piece::Comment(comment.text.trim().to_owned()));
            *open_comment = None;
            rest = after;
        } else {
            let Some((before, after)) = rest.split_once('{') else {
                pieces.push(text_piece(rest));
                break;
            };
            pieces.push(text_piece(before));
            let text = String::new();
            *open_comment = Some(OpenComment { line, text });
            rest = after;
        }
    }
    pieces
}

fn text_piece(text: &str) -> Piece {
    // Two tabs are an empty column, which would not show once they were spaces.
    Piece::Text(plain(&text.replace("\t\t", ",,")))
}

/// Braces hold comments, unless the only cells in the text are in them, as `{1,2,3}`. A file that
/// names its format is taken at its word.
pub fn unbrace_moves(sections: &mut [Section]) {
    for section in sections.iter() {
        let has_cell = |line: &TextLine| line.tokens(2).any(|token| token.is_cell());
        if find_tag(&section.tags, "Format").is_some() || section.lines.iter().any(has_cell) {
            return;
        }
    }
    for line in sections.iter_mut().flat_map(|section| &mut section.lines) {
        for piece in &mut line.pieces {
            if let Piece::Comment(text) = piece
                && text.contains(',')
            {
                let cell = format!("({})", plain(text));
                if Shape::all().any(|shape| parse_cell(shape, &cell).is_ok()) {
                    *piece = Piece::Text(cell);
                }
            }
        }
    }
}
