//! The ways to read a [`Record`]. `heading` reads its tags, and `import` all the rest.

use std::{num::NonZeroUsize, str::FromStr};

use super::{
    MAX_FILE_BYTES, NodeId, ReadError, Record,
    error::Reason,
    heading::{self, Source},
    import::{self, GameText, Surroundings},
    tag::find_tag,
    text::{decode_text, unify_line_endings},
};
use crate::rules::{Board, Position, Shape};

impl Record {
    /// Reads a file of one game, and of at most [`MAX_FILE_BYTES`]. Its encoding is detected.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        check_size(bytes.len())?;
        read_from_outside(&decode_text(bytes), None, None)
    }

    /// Reads one game, counted from 1, of a file that may hold several.
    pub fn nth_from_bytes(bytes: &[u8], number: NonZeroUsize) -> Result<Self, ReadError> {
        check_size(bytes.len())?;
        read_from_outside(&decode_text(bytes), Some(number), None)
    }

    /// Reads bare moves, such as `2222 1111`, on a given board. There may be none, but nothing else
    /// is skipped.
    pub fn from_moves(board: Board, moves: &str) -> Result<Self, ReadError> {
        check_size(moves.len())?;
        let sections = import::scan(&unify_line_endings(moves))?;
        if let Some(tag) = sections.iter().find_map(|section| section.tags.first()) {
            return Err(tag.refuse(Reason::TagAmongMoves));
        }
        let games = import::split(&sections, board.shape(), Surroundings::Refused)?;
        import::play(&choose(games, None)?, Position::new(board), None)
    }

    /// Moves that name no board, and do not fit the default, are tried on the one that is `shown`.
    pub(crate) fn from_text(text: &str, shown: Option<Board>) -> Result<Self, ReadError> {
        check_size(text.len())?;
        read_from_outside(&unify_line_endings(text), None, shown)
    }

    /// For what the app has saved itself, which opens whatever tags it has picked up.
    pub(crate) fn from_saved(bytes: &[u8]) -> Result<Self, ReadError> {
        check_size(bytes.len())?;
        let sections = import::scan(&decode_text(bytes))?;
        let games = import::split(&sections, Shape::default(), Surroundings::Skipped)?;
        read_game(&choose(games, None)?, Board::default(), Source::Saved)
    }
}

impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::from_text(text, None)
    }
}

fn check_size(bytes: usize) -> Result<(), ReadError> {
    if bytes > MAX_FILE_BYTES {
        return Err(ReadError::whole_file(Reason::TooLarge));
    }
    Ok(())
}

fn read_from_outside(
    text: &str,
    number: Option<NonZeroUsize>,
    shown: Option<Board>,
) -> Result<Record, ReadError> {
    let mut sections = import::scan(text)?;
    import::unbrace_moves(&mut sections);
    let find_game = |usual: Shape| {
        let games = import::split(&sections, usual, Surroundings::Skipped)?;
        choose(games, number)
    };

    let game = find_game(Shape::default())?;
    let error = match read_game(&game, Board::default(), Source::Outside) {
        Err(error) if find_tag(&game.tags, "Board").is_none() => error,
        read => return read,
    };

    // The game names no board, and does not fit the default one.
    let read_on = |board: Board| {
        // A slip in a game of the default shape is no reason to give it other rules.
        if board.shape() == Shape::default() {
            return None;
        }
        let game = find_game(board.shape()).ok()?;
        read_game(&game, board, Source::Outside).ok()
    };
    if let Some(record) = shown.and_then(read_on) {
        return Ok(record);
    }
    let fitting = Shape::all().filter(|&shape| read_on(Board::classic(shape)).is_some());
    match fitting.min_by_key(|shape| shape.cell_count()) {
        Some(smallest) => Err(error.suggesting(smallest)),
        None => Err(error),
    }
}

/// The game with this number, or else the only game.
fn choose(
    games: Vec<GameText<'_>>,
    number: Option<NonZeroUsize>,
) -> Result<GameText<'_>, ReadError> {
    let count = games.len();
    let number = match number {
        Some(number) => number.get(),
        None if count > 1 => return Err(ReadError::whole_file(Reason::SeveralGames(count))),
        None => 1,
    };
    let game = games.into_iter().nth(number - 1);
    game.ok_or_else(|| ReadError::whole_file(Reason::NoSuchGame { number, count }))
}

fn read_game(game: &GameText<'_>, usual: Board, source: Source) -> Result<Record, ReadError> {
    let heading = heading::read(&game.tags, usual, source)?;
    let mut record = import::play(game, heading.start, heading.result)?;
    if record.tree().children(NodeId::ROOT).is_empty() {
        game.check_without_moves()?;
    }
    for tag in &game.tags {
        // The tags that this turns down are those that the heading has read.
        record.set_tag(&tag.name, &tag.value);
    }
    Ok(record)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_game_opens_as_it_was_played_whatever_tags_it_picked_up() {
        for tag in ["[Variant \"wild\"]", "[FEN \"x2/3/3\"]", "[SetupO \"22\"]"] {
            let text = format!("[Format \"1\"]\n[Board \"3x3\"]\n{tag}\n\n1. 22 11 *\n");
            assert!(Record::from_bytes(text.as_bytes()).is_err(), "{tag}");
            let saved = Record::from_saved(text.as_bytes()).unwrap();
            assert_eq!(saved.position().moves().len(), 2, "{tag}");
            assert_eq!(saved.position().piece_count(), 2, "{tag}");
        }
    }

    #[test]
    fn a_saved_set_up_is_kept() {
        let record: Record = "[SetupO \"2222\"] 1111".parse().unwrap();
        let saved = Record::from_saved(record.to_string().as_bytes());
        assert_eq!(saved, Ok(record));
    }
}
