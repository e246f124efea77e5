//! The reader's second pass: it takes the board from the tags, and plays the moves on it.

use std::str::FromStr;

use super::{
    MAX_FILE_BYTES, ReadError, Record,
    decode::{decode_text, plain, unify_line_endings},
    game::FORMAT_VERSION,
    notation::{parse_cell, parse_result, result_text},
    prose::{Place, is_prose},
    scan::{Piece, Scan, Tag, TextLine, scan},
    token::{Lexeme, tokens},
};
use crate::rules::{Board, Outcome, Position, Rules, Shape};

/// With no moves, only one of these shows that a text is a game and not just something in brackets.
const GAME_TAGS: [&str; 7] = ["Format", "Board", "Rules", "X", "O", "Date", "Result"];

impl Record {
    /// Reads a file in UTF-8, UTF-16 or Windows-1252, of at most [`MAX_FILE_BYTES`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        check_size(bytes.len())?;
        read(&decode_text(bytes))
    }

    /// Reads bare moves, such as `2222 1111`, on a given board. There may be none, but nothing else is skipped.
    pub fn from_moves(board: Board, moves: &str) -> Result<Self, ReadError> {
        check_size(moves.len())?;
        let Scan { tags, lines } = scan(&unify_line_endings(moves))?;
        if let Some(tag) = tags.first() {
            return Err(ReadError::at(tag.line, &tag.name, "a list of moves has no tags"));
        }
        let mut reader = Reader::new(Record::new(Position::new(board)));
        lines.iter().try_for_each(|line| reader.play_line(line))?;
        reader.finish()
    }
}

impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        check_size(text.len())?;
        read(&unify_line_endings(text))
    }
}

fn check_size(bytes: usize) -> Result<(), ReadError> {
    if bytes > MAX_FILE_BYTES {
        return Err(ReadError::whole_file("this is too large to be a game; the limit is 1 MiB"));
    }
    Ok(())
}

fn read(text: &str) -> Result<Record, ReadError> {
    if text.contains('\0') {
        return Err(ReadError::whole_file("this is a binary file, not a game in text"));
    }
    let Scan { tags, lines } = scan(text)?;
    let mut reader = Reader::from_tags(&tags)?;
    let first_tag_line = tags.first().map_or(0, |tag| tag.line);
    let mut interruption: Option<ReadError> = None;
    for line in &lines {
        let words: Vec<Lexeme<'_>> = line_tokens(line).collect();
        let place = match reader.has_moves() {
            true => Place::AmongMoves,
            false if line.number < first_tag_line => Place::AboveTags,
            false => Place::BeforeMoves,
        };
        if is_prose(&words, reader.record.position().board().shape(), place) {
            reader.keep_comments(line);
            if reader.has_moves() && reader.ended_at.is_none() {
                let word = words.iter().find(|token| matches!(token, Lexeme::Word(_))).map_or("", |token| token.text());
                interruption.get_or_insert_with(|| not_a_move(line.number, word));
            }
        } else if let Some(error) = interruption.take_if(|_| !words.is_empty()) {
            // Text between two lines of moves may be a mistyped move.
            return Err(error);
        } else {
            reader.play_line(line)?;
        }
    }
    let names_a_game = tags.iter().any(|tag| GAME_TAGS.iter().any(|name| name.eq_ignore_ascii_case(&tag.name)));
    if !names_a_game && !reader.has_moves() && reader.ended_at.is_none() {
        return Err(ReadError::whole_file("there is no game here: it has no moves and no [Board] tag"));
    }
    reader.finish()
}

fn line_tokens(line: &TextLine) -> impl Iterator<Item = Lexeme<'_>> {
    line.pieces.iter().flat_map(|piece| match piece {
        Piece::Text(text) => tokens(text),
        Piece::Comment(_) => Vec::new(),
    })
}

fn not_a_move(line: usize, word: &str) -> ReadError {
    ReadError::at(line, word, "this is not a move; write a cell like 2222, and put remarks in {braces}")
}

struct Reader {
    record: Record,
    /// A stated result, and its line.
    claimed: Option<(usize, Outcome)>,
    /// The line on which the moves were closed by a result.
    ended_at: Option<usize>,
    /// A move number that is also a cell's name, so that dropping it unused could lose a move.
    doubtful_number: Option<(usize, String)>,
}

impl Reader {
    fn new(record: Record) -> Self {
        Self { record, claimed: None, ended_at: None, doubtful_number: None }
    }

    fn from_tags(tags: &[Tag]) -> Result<Self, ReadError> {
        let find = |name: &str| tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name));
        let refuse = |tag: &Tag, reason: &dyn std::fmt::Display| {
            ReadError::at(tag.line, &format!("[{} \"{}\"]", tag.name, tag.value), reason)
        };
        if let Some(tag) = find("Format") {
            match plain(&tag.value).trim().parse::<u32>() {
                Ok(1..=FORMAT_VERSION) => {}
                Ok(newer) if newer > FORMAT_VERSION => {
                    return Err(refuse(tag, &"this format is from a newer Hypertac; update to open it"));
                }
                _ => return Err(refuse(tag, &format!("the format is a version number, such as {FORMAT_VERSION}"))),
            }
        }
        if let Some(tag) = tags.iter().find(|tag| find(&tag.name).is_some_and(|first| !std::ptr::eq(first, *tag))) {
            return Err(refuse(tag, &"this tag appears twice; a file holds one game"));
        }
        let shape: Shape = match find("Board") {
            Some(tag) => plain(&tag.value).parse().map_err(|error| refuse(tag, &error))?,
            None => Shape::default(),
        };
        let board = match find("Rules") {
            Some(tag) => {
                let rules: Rules = plain(&tag.value).parse().map_err(|error| refuse(tag, &error))?;
                Board::new(shape, rules).map_err(|error| refuse(tag, &error))?
            }
            None => Board::classic(shape),
        };
        let mut reader = Self::new(Record::new(Position::new(board)));
        if let Some(tag) = find("Result").filter(|tag| !matches!(tag.value.trim(), "" | "?")) {
            let result = parse_result(&plain(&tag.value).replace(' ', ""));
            let result = result.ok_or_else(|| refuse(tag, &"a result is 1-0, 0-1, 1/2-1/2 or *"))?;
            reader.claimed = result.map(|outcome| (tag.line, outcome));
        }
        for tag in tags {
            reader.record.set_tag(&tag.name, &tag.value);
        }
        Ok(reader)
    }

    fn has_moves(&self) -> bool {
        !self.record.position().moves().is_empty()
    }

    fn keep_comments(&mut self, line: &TextLine) {
        for piece in &line.pieces {
            if let Piece::Comment(comment) = piece {
                self.record.add_comment(comment);
            }
        }
    }

    fn play_line(&mut self, line: &TextLine) -> Result<(), ReadError> {
        let mut at_start = true;
        for piece in &line.pieces {
            match piece {
                Piece::Comment(comment) => self.record.add_comment(comment),
                Piece::Text(text) => {
                    for token in tokens(text) {
                        self.take(token, line.number, std::mem::take(&mut at_start))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn take(&mut self, token: Lexeme<'_>, line: usize, at_start: bool) -> Result<(), ReadError> {
        let shape = self.record.position().board().shape();
        let ply = self.record.position().moves().len();
        // People number pairs of moves, as in chess, or else every move.
        let is_next_number = |digits: &str| digits.parse().is_ok_and(|n: usize| n == ply / 2 + 1 || n == ply + 1);
        match token {
            Lexeme::Word(word) => Err(not_a_move(line, word)),
            Lexeme::Result(text, result) => self.close(line, text, result),
            Lexeme::Numbered(digits) if is_next_number(digits) && self.doubtful_number.is_none() => {
                self.doubtful_number = parse_cell(shape, digits).is_ok().then(|| (line, digits.to_owned()));
                Ok(())
            }
            Lexeme::Numbered(digits) if digits.len() < shape.dimensions() => Err(ReadError::at(
                line,
                &format!("{digits}."),
                format!("move {} should come here, so a move is missing or misnumbered", ply / 2 + 1),
            )),
            // A spreadsheet's first column.
            Lexeme::Cell(digits) if at_start && digits.len() < shape.dimensions() && is_next_number(digits) => Ok(()),
            Lexeme::Numbered(text) | Lexeme::Cell(text) => self.play(line, text),
        }
    }

    fn play(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        if let Some(end) = self.ended_at {
            return Err(ReadError::at(line, text, format!("this move comes after the result on line {end}")));
        }
        let shape = self.record.position().board().shape();
        let cell = parse_cell(shape, text).map_err(|error| ReadError::at(line, text, error))?;
        self.doubtful_number = None;
        self.record.play(cell).map_err(|error| ReadError::at(line, text, error))
    }

    fn close(&mut self, line: usize, text: &str, result: Option<Outcome>) -> Result<(), ReadError> {
        // A star may also be a list's bullet, so moves may follow it.
        let Some(outcome) = result else { return Ok(()) };
        self.ended_at = Some(line);
        match self.claimed.replace((line, outcome)) {
            Some((first, other)) if other != outcome => {
                Err(ReadError::at(line, text, format!("line {first} gives the result as {}", result_text(Some(other)))))
            }
            _ => Ok(()),
        }
    }

    fn finish(mut self) -> Result<Record, ReadError> {
        if let Some((line, digits)) = self.doubtful_number {
            let reason = "this could be a move number or a cell; remove it, or remove the mark after it";
            return Err(ReadError::at(line, &digits, reason));
        }
        if let Some((line, claimed)) = self.claimed {
            self.record.declare(claimed);
            if self.record.outcome() != Some(claimed) {
                let reason = format!("the moves give the result {}", result_text(self.record.outcome()));
                return Err(ReadError::at(line, result_text(Some(claimed)), reason));
            }
        }
        Ok(self.record)
    }
}
