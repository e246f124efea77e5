//! One `[Name "value"]` tag, in both directions.

use std::fmt::{self, Write};

use super::decode::is_invisible;

const QUOTES: [char; 9] = ['"', '“', '”', '„', '«', '»', '\'', '‘', '’'];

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
                write!(out, "{}", c.escape_unicode())?
            }
            _ => out.write_char(c)?,
        }
    }
    out.write_str("\"]\n")
}

pub(super) enum Found<'a> {
    Tag {
        name: &'a str,
        value: String,
        rest: &'a str,
    },
    /// It starts as a tag, but never closes.
    Unclosed,
    Other,
}

/// Reads the tag at the start of `text`, which is one line.
pub(super) fn read_tag(text: &str) -> Found<'_> {
    let is_blank = |c: char| c.is_whitespace() || is_invisible(c);
    let Some(inside) = text
        .strip_prefix('[')
        .map(|inside| inside.trim_start_matches(is_blank))
    else {
        return Found::Other;
    };
    let (name, after) = inside.split_at(inside.find(|c| !is_name_char(c)).unwrap_or(inside.len()));
    let after = after.trim_start_matches(|c| is_blank(c) || c == ':' || c == '=');
    if !name.starts_with(char::is_alphabetic) || after.starts_with(']') {
        return Found::Other;
    }
    let Some(body) = after.strip_prefix(QUOTES) else {
        return after
            .split_once(']')
            .map_or(Found::Unclosed, |(value, rest)| Found::Tag {
                name,
                value: value.trim().to_owned(),
                rest,
            });
    };
    // Curly quotes inside a value are text, unless nothing else closes it.
    let closed_by = |quotes: &[char]| {
        let mut escaped = false;
        body.char_indices().find_map(|(at, c)| {
            let is_quote = !escaped && quotes.contains(&c);
            escaped = !escaped && c == '\\';
            let rest = is_quote.then(|| {
                body[at + c.len_utf8()..]
                    .trim_start_matches(is_blank)
                    .strip_prefix(']')
            })??;
            Some(Found::Tag {
                name,
                value: unescape(&body[..at]),
                rest,
            })
        })
    };
    after
        .starts_with('"')
        .then(|| closed_by(&['"']))
        .flatten()
        .or_else(|| closed_by(&QUOTES))
        .unwrap_or(Found::Unclosed)
}

/// A backslash that starts no escape is kept, as in a typed Windows path.
fn unescape(mut text: &str) -> String {
    let mut value = String::new();
    while let Some((before, after)) = text.split_once('\\') {
        value.push_str(before);
        let (c, rest) = match after.chars().next() {
            Some(c) if c == '\\' || QUOTES.contains(&c) => (c, &after[c.len_utf8()..]),
            Some('n') => ('\n', &after[1..]),
            _ => unicode_escape(after).unwrap_or(('\\', after)),
        };
        value.push(c);
        text = rest;
    }
    value + text
}

fn unicode_escape(text: &str) -> Option<(char, &str)> {
    let digits = text.strip_prefix("u{")?;
    let end = digits.bytes().take(7).position(|byte| byte == b'}')?;
    Some((
        char::from_u32(u32::from_str_radix(&digits[..end], 16).ok()?)?,
        &digits[end + 1..],
    ))
}
