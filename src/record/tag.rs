//! One `[Name "value"]` tag, in both directions.

use std::fmt::{self, Write};

use super::{ReadError, error::Reason, text::is_blank};

const QUOTES: [char; 9] = ['"', '“', '”', '„', '«', '»', '\'', '‘', '’'];
/// The most hexadecimal digits in `\u{…}`.
const LONGEST_ESCAPE: usize = 6;

/// A tag as it was found in a file.
#[derive(Clone)]
pub(super) struct Tag {
    pub line: usize,
    pub name: String,
    pub value: String,
}

impl Tag {
    /// An error that quotes this tag.
    pub fn refuse(&self, reason: impl Into<Reason>) -> ReadError {
        let text = format!("[{} \"{}\"]", self.name, self.value);
        ReadError::at(self.line, &text, reason)
    }
}

/// The tag with this name, in any letter case.
pub(super) fn find_tag<'a>(tags: &'a [Tag], name: &str) -> Option<&'a Tag> {
    tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}

pub(super) fn write_tag(out: &mut impl Write, name: &str, value: &str) -> fmt::Result {
    write!(out, "[{name} \"")?;
    for c in value.chars() {
        match c {
            '"' | '\\' => write!(out, "\\{c}")?,
            '\n' => out.write_str("\\n")?,
            _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => {
                write!(out, "{}", c.escape_unicode())?;
            }
            _ => out.write_char(c)?,
        }
    }
    out.write_str("\"]\n")
}

/// The tag that `text` starts with, if any, and the rest of the line.
pub(super) fn read_tag(line: usize, text: &str) -> Result<Option<(Tag, &str)>, ReadError> {
    let Some(inside) = text.strip_prefix('[') else {
        return Ok(None);
    };
    let inside = inside.trim_start_matches(is_blank);
    let after_name = inside.trim_start_matches(is_name_char);
    let name = &inside[..inside.len() - after_name.len()];
    let after_name = after_name.trim_start_matches(|c| is_blank(c) || c == ':' || c == '=');
    if !name.starts_with(char::is_alphabetic) || after_name.starts_with(']') {
        return Ok(None);
    }
    let Some((value, rest)) = read_value(after_name) else {
        return Err(ReadError::at(line, text, Reason::UnclosedTag));
    };
    let name = name.to_owned();
    Ok(Some((Tag { line, name, value }, rest)))
}

/// A value in any quotes or none, and what follows its `]`.
fn read_value(text: &str) -> Option<(String, &str)> {
    let Some(body) = text.strip_prefix(QUOTES) else {
        let (value, rest) = text.split_once(']')?;
        return Some((value.trim().to_owned(), rest));
    };
    // Curly quotes inside straight ones are text, unless nothing else closes the value.
    if text.starts_with('"')
        && let Some(found) = read_quoted(body, &['"'])
    {
        return Some(found);
    }
    read_quoted(body, &QUOTES)
}

/// A value ends at the first quote that is not escaped and has `]` after it.
fn read_quoted<'a>(body: &'a str, quotes: &[char]) -> Option<(String, &'a str)> {
    let mut chars = body.char_indices();
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if quotes.contains(&c) {
            let after = chars.as_str().trim_start_matches(is_blank);
            if let Some(rest) = after.strip_prefix(']') {
                return Some((unescape(&body[..at]), rest));
            }
        }
    }
    None
}

fn unescape(mut text: &str) -> String {
    let mut value = String::new();
    while let Some((before, after)) = text.split_once('\\') {
        value.push_str(before);
        // A backslash that starts no escape is kept, as in a typed Windows path.
        let (c, rest) = read_escape(after).unwrap_or(('\\', after));
        value.push(c);
        text = rest;
    }
    value + text
}

/// The character that is meant by what follows a backslash, and the rest of the text.
fn read_escape(text: &str) -> Option<(char, &str)> {
    let mut chars = text.chars();
    match chars.next()? {
        'n' => Some(('\n', chars.as_str())),
        'u' => {
            let inside = chars.as_str().strip_prefix('{')?;
            let mut near = inside.bytes().take(LONGEST_ESCAPE + 1);
            let end = near.position(|byte| byte == b'}')?;
            let code = u32::from_str_radix(&inside[..end], 16).ok()?;
            Some((char::from_u32(code)?, &inside[end + 1..]))
        }
        c if c == '\\' || QUOTES.contains(&c) => Some((c, chars.as_str())),
        _ => None,
    }
}
