//! Data as one word of letters and digits, and finding it again in whatever comes back.
//!
//! Mail and chat wrap lines, quote them, change case, and read punctuation as markup. So a word has
//! no punctuation, and all but letters and digits is ignored in reading it. It is a mark, a version's
//! one digit, and then in base 32 the data in postcard's format and its CRC-32.

use data_encoding::BASE32_NOPAD;
use serde::{Serialize, de::DeserializeOwned};

use crate::record::plain;

const VERSION: char = '1';
/// More than a full 5x5x5x5 with the longest names takes.
const LONGEST_WORD: usize = 4_096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Damaged,
    Newer,
}

pub(super) fn write(mark: &str, data: &impl Serialize) -> String {
    let mut bytes = postcard::to_allocvec(data).expect("it is plain data");
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let word = BASE32_NOPAD.encode(&bytes).to_ascii_lowercase();
    format!("{mark}{VERSION}{word}")
}

/// What is left of a text to look for words in.
pub(super) fn letters_and_digits(text: &str) -> String {
    // A mail program may wrap a link inside one of its own.
    let mut text = plain(&percent_encoding::percent_decode_str(text).decode_utf8_lossy());
    text.retain(|c| c.is_ascii_alphanumeric());
    text.make_ascii_lowercase();
    text
}

/// The next word with this mark. `rest` is moved past it.
pub(super) fn next<T: DeserializeOwned>(mark: &str, rest: &mut &str) -> Option<Result<T, Flaw>> {
    loop {
        (_, *rest) = rest.split_once(mark)?;
        if let Some(word) = rest.strip_prefix(VERSION) {
            let Some((data, length)) = read(word) else {
                return Some(Err(Flaw::Damaged));
            };
            *rest = &word[length..];
            return Some(Ok(data));
        }
        if rest.starts_with(|c: char| c.is_ascii_digit()) {
            return Some(Err(Flaw::Newer));
        }
    }
}

/// Returns how many characters it took. Whatever was written after it has been run into it.
fn read<T: DeserializeOwned>(text: &str) -> Option<(T, usize)> {
    let is_digit = |c: &char| matches!(c, 'a'..='z' | '2'..='7');
    let digits = text.chars().take_while(is_digit).take(LONGEST_WORD);
    let mut digits = digits.collect::<String>().to_ascii_uppercase();
    let available = digits.len();
    while !digits.len().is_multiple_of(8) {
        digits.push('A');
    }
    let bytes = BASE32_NOPAD.decode(digits.as_bytes()).ok()?;
    let (data, rest) = postcard::take_from_bytes(&bytes).ok()?;
    let body = &bytes[..bytes.len() - rest.len()];
    let check = crc32fast::hash(body).to_le_bytes();
    let length = BASE32_NOPAD.encode_len(body.len() + check.len());
    (rest.starts_with(&check) && length <= available).then_some((data, length))
}
