//! From the bytes that editors and mail programs write to plain text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// What a full-width form, such as `２`, is above its ASCII character.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

/// Text in any encoding that a web browser would recognise. Every line ending becomes `\n`.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Allow);
    // A byte-order mark overrules the guess.
    let (text, _, _) = guess.decode(bytes);
    unify_line_endings(&text)
}

/// Also drops the padding and the end-of-file mark that old programs leave at the end.
pub(super) fn unify_line_endings(text: &str) -> String {
    text.trim_end_matches(['\0', '\u{1a}'])
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

/// White space, or a character that takes no room at all.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}'
    )
}

/// Undoes what word processors and input methods do to ASCII. Not for names, which are kept as
/// written.
pub(crate) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{ff01}'..='\u{ff5e}' => {
                plain.extend(char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET));
            }
            '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
            '“' | '”' | '„' | '«' | '»' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '…' => plain.push_str("..."),
            '、' => plain.push(','),
            _ if is_invisible(c) => {}
            _ if c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain
}
