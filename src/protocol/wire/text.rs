//! Text from the other end of a connection, made safe to show.

pub const MAX_NAME_CHARS: usize = 40;

/// Whether it is a control character or a direction mark, which could rearrange the text around it.
pub(super) fn is_control_or_bidi(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line, without control characters or direction marks.
pub fn plain_text(text: &str, max_chars: usize) -> String {
    let line: String = text
        .trim()
        .chars()
        .map(|c| if c.is_whitespace() { ' ' } else { c })
        .filter(|&c| !is_control_or_bidi(c))
        .take(max_chars)
        .collect();
    line.trim().to_owned()
}

pub fn is_name_too_long(name: &str) -> bool {
    name.chars().count() > MAX_NAME_CHARS
}

pub fn clean_name(name: &str) -> String {
    let name = plain_text(name, MAX_NAME_CHARS);
    if name.is_empty() {
        return "Guest".to_owned();
    }
    name
}
