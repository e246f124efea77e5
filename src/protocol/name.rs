//! Text from the other end of a connection, made safe to show.

pub const MAX_NAME_CHARS: usize = 40;

/// Whether it is a control or direction mark, which could rearrange the text around it.
pub(super) fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line, with nothing in it that steers.
pub(super) fn plain_text(text: &str, max_chars: usize) -> String {
    let spaced = text
        .trim()
        .chars()
        .map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced
        .filter(|&c| !steers(c))
        .take(max_chars)
        .collect::<String>()
        .trim()
        .to_owned()
}

pub(super) fn clean_name(name: &str) -> String {
    Some(plain_text(name, MAX_NAME_CHARS))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "Guest".to_owned())
}
