//! Tells the words around a game from its moves. In doubt a line is not prose, so it is refused
//! rather than dropped.

use super::{
    notation::parse_cell,
    token::{Lexeme, Meaning},
};
use crate::rules::Shape;

const MAIL_HEADERS: [&str; 6] = ["from:", "to:", "cc:", "subject:", "date:", "sent:"];

/// Where a line stands in its file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    AboveTags,
    BeforeMoves,
    AmongMoves,
}

/// A title, greeting or signature: a line with words in it, and nothing that could be a move.
pub(super) fn is_prose(line: &[Lexeme<'_>], shape: Shape, place: Place) -> bool {
    let words = || line.iter().filter(|word| !word.is_punctuation());
    let (Some(first), Some(last)) = (words().next(), words().next_back()) else {
        return false;
    };
    if MAIL_HEADERS.contains(&first.text.to_lowercase().as_str())
        || last.text.eq_ignore_ascii_case("wrote:")
    {
        return true;
    }
    let texts = || words().map(|word| word.text);
    let has_words = texts().any(|text| is_word(text) || (is_date_or_time(text) && text.len() > 4));
    let starts_with_move_number = matches!(first.meaning, Meaning::Numbered { .. })
        && first.text.len() <= 3
        && place != Place::AboveTags;
    let numbers = || {
        texts()
            .filter(|text| !is_date_or_time(text))
            .flat_map(digit_runs)
    };
    let holds_cell = numbers().any(|digits| parse_cell(shape, digits).is_ok())
        || texts().any(|text| parse_cell(shape, text).is_ok());
    let holds_coordinates =
        numbers().filter(|digits| digits.len() == 1).count() >= shape.dimensions().max(3);
    let holds_slip = place == Place::AmongMoves && texts().any(|text| resembles_cell(text, shape));
    has_words && !(starts_with_move_number || holds_cell || holds_coordinates || holds_slip)
}

fn digit_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|run| !run.is_empty())
}

/// Two letters together, or one of a script whose words can be that short.
pub(super) fn is_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic())
        .any(|letters| letters.len() >= 2)
}

/// No cell has a 0 in it, so none is taken for a year.
fn is_date_or_time(text: &str) -> bool {
    let is_time =
        text.len() == 5 && text.as_bytes()[2] == b':' && digit_runs(text).all(|run| run.len() == 2);
    is_time || digit_runs(text).any(|run| run.len() == 4 && run.starts_with("20"))
}

/// A cell that is off the board, has one slip of the finger in it, or is named as in chess.
fn resembles_cell(text: &str, shape: Shape) -> bool {
    let digits = text.chars().filter(char::is_ascii_digit).count();
    matches!(text.as_bytes(), [b'a'..=b'p', b'1'..=b'5'])
        || (!is_date_or_time(text)
            && text.len() == shape.dimensions()
            && digits >= (shape.dimensions() - 1).max(2))
}
