//! Tells the words around a game from its moves. In doubt a line is not prose, so it is refused
//! rather than dropped.

use super::token::{Token, TokenKind};
use crate::{
    record::parse_cell,
    rules::{Player, Shape},
};

const MAIL_HEADERS: [&str; 6] = ["from:", "to:", "cc:", "subject:", "date:", "sent:"];
const LONGEST_MOVE_NUMBER: usize = 3;

/// Where a line stands in its game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    AboveTags,
    BeforeMoves,
    AmongMoves,
}

/// A title, greeting or signature: a line with words in it, and nothing that could be a move.
/// `words` are the line's tokens without its punctuation.
pub(super) fn is_prose(words: &[Token<'_>], shape: Shape, place: Place) -> bool {
    let (Some(first), Some(last)) = (words.first(), words.last()) else {
        return false;
    };
    let is_mail_header = MAIL_HEADERS.contains(&first.text.to_lowercase().as_str());
    if is_mail_header || last.text.eq_ignore_ascii_case("wrote:") {
        return true;
    }
    if !words.iter().any(|word| is_word_or_date(word.text)) {
        return false;
    }

    let is_numbered =
        matches!(first.kind, TokenKind::Number { .. }) && first.text.len() <= LONGEST_MOVE_NUMBER;
    if is_numbered && place != Place::AboveTags {
        return false;
    }
    if place == Place::AmongMoves && words.iter().any(|word| resembles_cell(word.text, shape)) {
        return false;
    }
    !holds_cell(words, shape)
}

/// The top row of a table, whose last two columns are X's moves and O's.
pub(super) fn is_table_heading(words: &[Token<'_>]) -> bool {
    let [.., x, o] = words else {
        return false;
    };
    x.kind == TokenKind::Side(Player::X)
        && o.kind == TokenKind::Side(Player::O)
        && !words.iter().any(Token::is_cell)
}

/// Two letters together, or one of a script whose words can be that short.
pub(super) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic())
        .any(|letters| letters.len() >= 2)
}

/// A year alone is not enough, since it may be a mistyped cell.
fn is_word_or_date(text: &str) -> bool {
    has_word(text) || (is_date_or_time(text) && text.len() > 4)
}

/// A cell's name anywhere, even inside a word, or enough lone digits to be one.
fn holds_cell(words: &[Token<'_>], shape: Shape) -> bool {
    let mut lone_digits = 0;
    for word in words {
        if parse_cell(shape, word.text).is_ok() {
            return true;
        }
        if is_date_or_time(word.text) {
            continue;
        }
        for digits in digit_runs(word.text) {
            if parse_cell(shape, digits).is_ok() {
                return true;
            }
            if digits.len() == 1 {
                lone_digits += 1;
            }
        }
    }
    // Two lone digits are common in a title, as in "Game 1 of 3".
    lone_digits >= shape.dimensions().max(3)
}

fn digit_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|run| !run.is_empty())
}

fn is_date_or_time(text: &str) -> bool {
    let is_time =
        matches!(text.as_bytes(), [_, _, b':', _, _]) && digit_runs(text).all(|run| run.len() == 2);
    // No cell has a 0 in it, so none is taken for a year.
    let has_year = digit_runs(text).any(|run| run.len() == 4 && run.starts_with("20"));
    is_time || has_year
}

/// A cell that is off the board, has one slip of the finger in it, or is named as in chess.
fn resembles_cell(text: &str, shape: Shape) -> bool {
    if matches!(text.as_bytes(), [b'a'..=b'p', b'1'..=b'5']) {
        return true;
    }
    let digits = text.chars().filter(char::is_ascii_digit).count();
    let is_mostly_digits = digits >= 2 && digits + 1 >= shape.dimensions();
    text.len() == shape.dimensions() && is_mostly_digits && !is_date_or_time(text)
}
