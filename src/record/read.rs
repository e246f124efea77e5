//! Reads a game: its tags, and then each line as moves or as the words around them.

use std::str::FromStr;

use super::{
    MAX_FILE_BYTES, ReadError, Record,
    decode::{decode_text, unify_line_endings},
    heading,
    moves::{Reader, not_a_move},
    notation::parse_cell,
    prose::{Place, is_prose},
    scan::{Piece, Scan, scan},
    token::{Lexeme, Meaning},
};
use crate::rules::{Board, Position, Shape};

/// With no moves, only one of these shows that a text is a game and not just something in brackets.
const GAME_TAGS: [&str; 7] = ["Format", "Board", "Rules", "X", "O", "Date", "Result"];

impl Record {
    /// Reads a file in UTF-8, UTF-16 or Windows-1252, of at most [`MAX_FILE_BYTES`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        check_size(bytes.len())?;
        read_foreign(&decode_text(bytes), None)
    }

    /// Reads bare moves, such as `2222 1111`, on a given board. There may be none, but nothing else
    /// is skipped.
    pub fn from_moves(board: Board, moves: &str) -> Result<Self, ReadError> {
        check_size(moves.len())?;
        let Scan { tags, lines } = scan(&unify_line_endings(moves))?;
        if let Some(tag) = tags.first() {
            return Err(ReadError::at(
                tag.line,
                &tag.name,
                "a list of moves has no tags",
            ));
        }
        let mut reader = Reader::new(Record::new(Position::new(board)), &lines);
        lines.iter().try_for_each(|line| reader.play_line(line))?;
        reader.finish()
    }

    /// Moves that name no board, and do not fit the default, are tried on the one that is `shown`.
    pub(crate) fn from_text(text: &str, shown: Option<Board>) -> Result<Self, ReadError> {
        check_size(text.len())?;
        read_foreign(&unify_line_endings(text), shown)
    }

    /// For what the app has saved itself, which may carry a tag that an earlier release let
    /// through.
    pub(crate) fn from_saved(bytes: &[u8]) -> Result<Self, ReadError> {
        check_size(bytes.len())?;
        read(&scan(&decode_text(bytes))?, Board::default())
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
        return Err(ReadError::whole_file(
            "this is too large to be a game; the limit is 1 MiB",
        ));
    }
    Ok(())
}

fn read_foreign(text: &str, shown: Option<Board>) -> Result<Record, ReadError> {
    let mut scan = scan(text)?;
    heading::check_foreign(&scan.tags)?;
    unbrace_moves(&mut scan);
    read(&scan, Board::default()).or_else(|error| {
        if heading::find(&scan.tags, "Board").is_some() {
            return Err(error);
        }
        // A slip in a game on the default board is no reason to move it to another.
        let fits = |board: &Board| board.shape() != Shape::default() && read(&scan, *board).is_ok();
        if let Some(board) = shown.filter(fits) {
            return read(&scan, board);
        }
        let smallest = Shape::all()
            .map(Board::classic)
            .filter(fits)
            .map(Board::shape)
            .min_by_key(|it| it.cell_count());
        Err(match smallest {
            Some(shape) => error.advising(&format!(
                "if the game is on {shape}, put [Board \"{shape}\"] above it"
            )),
            None => error,
        })
    })
}

/// Braces hold comments, unless they hold every cell that there is, as `{1,2,3}`.
fn unbrace_moves(scan: &mut Scan) {
    let is_cell = |text: &str| {
        text.contains(',')
            && Shape::all().any(|shape| parse_cell(shape, &format!("({text})")).is_ok())
    };
    if scan
        .lines
        .iter()
        .all(|line| line.lexemes(2).all(|lexeme| !lexeme.is_cell()))
    {
        for piece in scan.lines.iter_mut().flat_map(|line| &mut line.pieces) {
            match piece {
                Piece::Comment(text) if is_cell(text) => *piece = Piece::Text(format!("({text})")),
                _ => {}
            }
        }
    }
}

fn read(Scan { tags, lines }: &Scan, usual: Board) -> Result<Record, ReadError> {
    let (record, claimed) = heading::read(tags, usual)?;
    let mut reader = Reader::new(record, lines);
    reader.claimed = claimed;
    let first_tag_line = tags.first().map_or(0, |tag| tag.line);
    // Words that are only a title or a signature if moves come after them, or none do.
    let (mut preamble, mut interruption, mut is_closed): (
        Option<ReadError>,
        Option<ReadError>,
        bool,
    ) = (None, None, false);
    for line in lines {
        let words: Vec<Lexeme<'_>> = line.lexemes(reader.shape().dimensions()).collect();
        let place = match reader.plies() {
            1.. => Place::AmongMoves,
            0 if line.number < first_tag_line => Place::AboveTags,
            0 => Place::BeforeMoves,
        };
        let is_under_way = place == Place::AmongMoves && reader.ended_at.is_none();
        let is_aside = match words.first().map(|first| first.meaning) {
            Some(Meaning::Variation) => {
                is_under_way && words.last().is_some_and(|last| last.text.ends_with(')'))
            }
            Some(Meaning::Semicolon) => is_under_way,
            _ => false,
        };
        if is_aside || reader.is_in_variation() {
            reader.play_line(line)?;
        } else if reader.take_heading(&words) || is_prose(&words, reader.shape(), place) {
            reader.keep_comments(line);
            let word = words
                .iter()
                .find(|word| word.meaning == Meaning::Word)
                .map_or("", |word| word.text);
            if is_under_way {
                interruption.get_or_insert_with(|| not_a_move(line.number, word));
            } else if place == Place::BeforeMoves && !is_closed && !word.is_empty() {
                let reason =
                    "these are not cell names; a cell is written as its coordinates, like 2222";
                preamble.get_or_insert_with(|| ReadError::at(line.number, &line.text(), reason));
            }
        } else if let Some(error) =
            interruption.take_if(|_| words.iter().any(|word| !word.is_punctuation()))
        {
            // Text between two lines of moves may be a mistyped move.
            return Err(error);
        } else {
            is_closed |= words
                .iter()
                .any(|word| matches!(word.meaning, Meaning::Result(_)));
            reader.play_line(line)?;
        }
    }
    let names_a_game = GAME_TAGS
        .iter()
        .any(|name| heading::find(tags, name).is_some());
    match preamble {
        _ if reader.plies() > 0 => reader.finish(),
        _ if !names_a_game && reader.ended_at.is_none() => Err(ReadError::whole_file(
            "there is no game here: it has no moves and no [Board] tag",
        )),
        Some(error) => Err(error),
        None => reader.finish(),
    }
}
