//! From the bytes that editors and mail programs write to plain text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The largest game file that is read. The longest possible game takes about 5 KiB.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// UTF-8, UTF-16 with or without a byte-order mark, or else Windows-1252. Every line ending becomes
/// `\n`.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    let encoding: &Encoding = utf16_without_mark(bytes).unwrap_or(match str::from_utf8(bytes) {
        Ok(_) => UTF_8,
        Err(_) => WINDOWS_1252,
    });
    // `decode` lets a byte-order mark overrule the guess.
    unify_line_endings(&encoding.decode(bytes).0)
}

pub(super) fn unify_line_endings(text: &str) -> String {
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

/// Mostly-ASCII text in UTF-16 has a zero in every other byte.
fn utf16_without_mark(bytes: &[u8]) -> Option<&'static Encoding> {
    let mostly_zero = |start: usize| {
        bytes
            .iter()
            .skip(start)
            .step_by(2)
            .filter(|&&b| b == 0)
            .count()
            > bytes.len() / 4
    };
    match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => Some(UTF_16LE),
        (true, false) => Some(UTF_16BE),
        _ => None,
    }
}

pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

/// Undoes what word processors and input methods do to ASCII. Not for names, which are kept as
/// written.
pub(crate) fn plain(text: &str) -> String {
    let simplify = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '“' | '”' | '„' | '«' | '»' => '"',
        '‘' | '’' => '\'',
        '…' => '.',
        '、' => ',',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.chars()
        .filter(|&c| !is_invisible(c))
        .map(simplify)
        .collect()
}
