//! Gathers what stands in round brackets, over any number of lines. Whether that is a variation or
//! a remark is decided later, when the position is known.

use super::token::bracketed;
use crate::record::{MAX_NESTING, ReadError, error::Reason};

pub(super) struct Bracket<'a> {
    /// Where it opens.
    pub line: usize,
    pub parts: Vec<Part<'a>>,
}

pub(super) enum Part<'a> {
    Text { line: usize, text: &'a str },
    Comment(&'a str),
    Bracket(Bracket<'a>),
}

impl Bracket<'_> {
    /// All of it as the text of one comment, the brackets included.
    pub fn to_comment(&self) -> String {
        let mut parts = Vec::new();
        for part in &self.parts {
            match part {
                Part::Text { text, .. } | Part::Comment(text) => parts.push(text.trim().to_owned()),
                Part::Bracket(inner) => parts.push(inner.to_comment()),
            }
        }
        format!("({})", parts.join(" ").trim())
    }
}

/// The brackets that have opened and not yet closed, the outermost first.
#[derive(Default)]
pub(super) struct OpenBrackets<'a>(Vec<Bracket<'a>>);

impl<'a> OpenBrackets<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn open(&mut self, line: usize) -> Result<(), ReadError> {
        if self.0.len() == MAX_NESTING {
            return Err(ReadError::at(line, "(", Reason::NestedTooDeep));
        }
        let parts = Vec::new();
        self.0.push(Bracket { line, parts });
        Ok(())
    }

    /// Adds to the innermost bracket.
    pub fn add(&mut self, part: Part<'a>) {
        if let Some(innermost) = self.0.last_mut() {
            innermost.parts.push(part);
        }
    }

    /// Takes in text. If the outermost bracket closes, returns it and the text that follows it.
    pub fn read(
        &mut self,
        line: usize,
        mut rest: &'a str,
    ) -> Result<Option<(Bracket<'a>, &'a str)>, ReadError> {
        while let Some(at) = find_bracket(rest) {
            let (text, from_bracket) = rest.split_at(at);
            self.add(Part::Text { line, text });
            rest = &from_bracket[1..];
            if from_bracket.starts_with('(') {
                self.open(line)?;
            } else if let Some(outermost) = self.close() {
                return Ok(Some((outermost, rest)));
            }
        }
        self.add(Part::Text { line, text: rest });
        Ok(None)
    }

    /// Closes the innermost bracket, and returns it if it is the outermost too.
    fn close(&mut self) -> Option<Bracket<'a>> {
        let closed = self.0.pop()?;
        if self.is_empty() {
            return Some(closed);
        }
        self.add(Part::Bracket(closed));
        None
    }

    /// For the end of a game. Gives up on any open brackets, and returns the error for them.
    pub fn abandon(&mut self) -> Option<ReadError> {
        let outermost = self.0.drain(..).next()?;
        let text = outermost.to_comment();
        let quote = text.strip_suffix(')').unwrap_or(&text);
        Some(ReadError::at(
            outermost.line,
            quote,
            Reason::UnclosedBracket,
        ))
    }
}

/// The first round bracket that is not part of a cell such as `(1,1,1,2)`.
fn find_bracket(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find(['(', ')'])?;
        match bracketed(&text[at..]) {
            Some(cell) => from = at + cell.text.len(),
            None => return Some(at),
        }
    }
}
