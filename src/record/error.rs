//! Why a game file was refused.

use std::fmt;

const LONGEST_QUOTE: usize = 48;

/// Why a game could not be read: the line, the offending text and the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    place: Option<(usize, String)>,
    reason: String,
}

impl ReadError {
    pub(super) fn at(line: usize, text: &str, reason: impl fmt::Display) -> Self {
        let text = text.trim();
        let mut quote: String = text.chars().take(LONGEST_QUOTE).collect();
        if quote.len() < text.len() {
            quote.push('…');
        }
        Self {
            place: Some((line, quote)),
            reason: reason.to_string(),
        }
    }

    pub(super) fn whole_file(reason: impl fmt::Display) -> Self {
        Self {
            place: None,
            reason: reason.to_string(),
        }
    }

    pub(super) fn advising(self, advice: &str) -> Self {
        Self {
            reason: format!("{}; {advice}", self.reason),
            ..self
        }
    }

    /// The line at fault, from 1, unless the fault is with the whole file.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|(line, _)| *line)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, text)) = &self.place {
            // Control characters in a file must not reach a terminal.
            let printable: String = text
                .chars()
                .map(|c| if c.is_control() { '\u{fffd}' } else { c })
                .collect();
            write!(f, "line {line}, at '{printable}': ")?;
        }
        f.write_str(&self.reason)
    }
}

impl std::error::Error for ReadError {}
