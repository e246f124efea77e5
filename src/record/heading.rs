//! What a file's tags say of the game, before any move is read.

use super::{
    ReadError, Record, decode::plain, game::FORMAT_VERSION, notation::parse_result, scan::Tag,
};
use crate::rules::{Board, Outcome, Position, Rules, Shape};

/// What other programs call a position to start from.
const SET_UP_TAGS: [&str; 4] = ["FEN", "Position", "StartPosition", "SetUp"];

pub(super) fn find<'a>(tags: &'a [Tag], name: &str) -> Option<&'a Tag> {
    tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
}

fn refuse(tag: &Tag, reason: &dyn std::fmt::Display) -> ReadError {
    ReadError::at(
        tag.line,
        &format!("[{} \"{}\"]", tag.name, tag.value),
        reason,
    )
}

/// The game without its moves, and any stated result with its line. `usual` is the board where the
/// tags name none.
pub(super) fn read(
    tags: &[Tag],
    usual: Board,
) -> Result<(Record, Option<(usize, Outcome)>), ReadError> {
    let find = |name: &str| find(tags, name);
    if let Some(tag) = find("Format") {
        match plain(&tag.value).trim().parse::<u32>() {
            Ok(1..=FORMAT_VERSION) => {}
            Ok(newer) if newer > FORMAT_VERSION => {
                return Err(refuse(
                    tag,
                    &"this format is from a newer Hypertac; update to open it",
                ));
            }
            _ => {
                return Err(refuse(
                    tag,
                    &format!("the format is a version number, such as {FORMAT_VERSION}"),
                ));
            }
        }
    }
    if let Some(tag) = tags
        .iter()
        .find(|tag| find(&tag.name).is_some_and(|first| !std::ptr::eq(first, *tag)))
    {
        return Err(refuse(
            tag,
            &"this tag appears twice; a file holds one game",
        ));
    }
    let shape = find("Board").map(|tag| {
        plain(&tag.value)
            .parse::<Shape>()
            .map_err(|error| refuse(tag, &error))
    });
    let board = match (shape.transpose()?, find("Rules")) {
        (shape, Some(tag)) => {
            let rules: Rules = plain(&tag.value)
                .parse()
                .map_err(|error| refuse(tag, &error))?;
            Board::new(shape.unwrap_or(usual.shape()), rules)
                .map_err(|error| refuse(tag, &error))?
        }
        (shape, None) => shape.map_or(usual, Board::classic),
    };
    let (mut record, mut claimed) = (Record::new(Position::new(board)), None);
    if let Some(tag) = find("Result").filter(|tag| !matches!(tag.value.trim(), "" | "?")) {
        let result = parse_result(&plain(&tag.value).replace(' ', ""));
        claimed = result
            .ok_or_else(|| refuse(tag, &"a result is 1-0, 0-1, 1/2-1/2 or *"))?
            .map(|it| (tag.line, it));
    }
    tags.iter()
        .for_each(|tag| _ = record.set_tag(&tag.name, &tag.value));
    Ok((record, claimed))
}

/// Refuses other programs' tags that would make it another game than the one that is read.
pub(super) fn check_foreign(tags: &[Tag]) -> Result<(), ReadError> {
    if let Some(tag) = SET_UP_TAGS.into_iter().find_map(|name| find(tags, name)) {
        let value = plain(&tag.value).to_lowercase();
        let cells = value.split_whitespace().next().unwrap_or_default();
        let has_pieces = cells.contains(char::is_alphabetic) && cells != "startpos";
        if has_pieces || (tag.name.eq_ignore_ascii_case("SetUp") && cells == "1") {
            return Err(refuse(
                tag,
                &"a game cannot start from a set-up position; give the moves that lead to it",
            ));
        }
    }
    let is_other_rules = |tag: &&Tag| {
        plain(&tag.value)
            .parse::<Rules>()
            .is_ok_and(|rules| rules != Rules::default())
    };
    match find(tags, "Variant")
        .filter(is_other_rules)
        .filter(|_| find(tags, "Rules").is_none())
    {
        Some(tag) => Err(refuse(tag, &"this tag is called Rules here")),
        None => Ok(()),
    }
}
