//! Why a game file was refused. Every sentence that the reader can say is here.

use std::fmt;

use super::{
    ParseCellError, Reading,
    format::{MAX_FILE_BYTES, MAX_MOVES, MAX_NESTING, MAX_TAGS, MAX_TEXT_BYTES, newest_format},
    notation::result_text,
};
use crate::rules::{
    Board, BoardError, DiagramError, IllegalMove, Outcome, ParseRulesError, ParseShapeError,
    Player, Shape,
};

const LONGEST_QUOTE: usize = 48;

/// Why a game could not be read: the line, the offending text and the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// `None` if the fault is with the whole file.
    quote: Option<Box<Quote>>,
    reason: Reason,
    /// A board on which the game can be read, though it does not name one.
    likely_board: Option<Board>,
    /// From 1, in a file of several.
    game: Option<usize>,
    /// How many moves were read before the fault.
    moves_read: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Quote {
    line: usize,
    text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Reason {
    // The whole file.
    #[error("this is too large to be a game file; the limit is {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error(
        "this holds zero bytes, so it is a binary file, or UTF-16 with no byte-order mark; \
         save the game as UTF-8"
    )]
    ZeroBytes,
    #[error("there is no game here: it has no moves and no [Board] tag")]
    NoGame,
    #[error("this holds {0} games, and only one can be opened at a time")]
    SeveralGames(usize),
    #[error("there is no game {number} here; the last is game {count}")]
    NoSuchGame { number: usize, count: usize },

    // The whole game.
    #[error(
        "a game has at most {MAX_MOVES} moves in all its lines, and {} MiB of comments and tags",
        MAX_TEXT_BYTES >> 20
    )]
    GameTooLarge,
    #[error("these moves may be {}", any_of(.0))]
    Ambiguous(Vec<Reading>),

    // Tags.
    #[error("a game has at most {MAX_TAGS} tags besides Hypertac's own")]
    TooManyTags,
    #[error("this tag does not end with \"]")]
    UnclosedTag,
    #[error("this tag appears twice in one game")]
    RepeatedTag,
    #[error("a list of moves has no tags")]
    TagAmongMoves,
    #[error("this format is from a newer Hypertac; update to open it")]
    NewerFormat,
    #[error("the format is a version number, such as {}", newest_format())]
    BadFormat,
    #[error("a result is 1-0, 0-1, 1/2-1/2 or *")]
    BadResult,
    #[error("the side that moves first is X or O")]
    BadTurn,
    #[error("a flat board is written as its z and w, like 31, and must be on the board")]
    BadFlat,
    #[error("Hypertac reads a set-up position only from the tags SetupX and SetupO")]
    ForeignSetup,
    #[error("Hypertac does not play the game that this Variant tag names")]
    UnknownVariant,
    #[error("Hypertac takes the rules from the Rules tag, so name these rules there")]
    VariantIsNotRules,
    #[error(transparent)]
    Shape(#[from] ParseShapeError),
    #[error(transparent)]
    Rules(#[from] ParseRulesError),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Diagram(#[from] DiagramError),

    // How the moves are written.
    #[error("this comment has no closing }}")]
    UnclosedComment,
    #[error("this bracket has no closing )")]
    UnclosedBracket,
    #[error("round brackets may be nested at most {MAX_NESTING} deep")]
    NestedTooDeep,
    #[error("this is not a move; write a cell like 2222, and put remarks in {{braces}}")]
    NotAMove,
    #[error("these are not cell names; a cell is written as its coordinates, like 2222")]
    NotCellNames,
    #[error(
        "what follows this semicolon could be a move or a remark; remove it, or use {{braces}}"
    )]
    MoveOrRemark,
    #[error("this could be a move number or a cell; remove it, or remove the mark after it")]
    NumberOrCell,
    #[error(transparent)]
    Cell(#[from] ParseCellError),

    // Columns.
    #[error(
        "this is not a column or a cell of {0}; write a column like {example}, and put remarks \
         in {{braces}}",
        example = if .0.dimensions() == 4 { "131 or a31" } else { "13 or a3" }
    )]
    NotAColumn(Shape),
    #[error("there is no such column; counted from {first}, they run to {last}")]
    NoSuchColumn { first: usize, last: usize },
    #[error("this column is off the board, which is {} wide", .0.width())]
    ColumnOffBoard(Shape),
    #[error("this column is full")]
    FullColumn,
    #[error("this line may hold columns as well as words; put the words in {{braces}}")]
    WordsAmongColumns,

    // What the moves and their labels say.
    #[error("row {row} has no move for {side}")]
    ShortRow { row: usize, side: Player },
    #[error("row {row} has more moves than the first, so a move is missing or misnumbered")]
    LongRow { row: usize },
    #[error("move {expected} should come here, so a move is missing or misnumbered")]
    Misnumbered { expected: usize },
    #[error("this is written as {written}'s move, but it is {}'s turn", .written.opponent())]
    WrongSide { written: Player },
    #[error("the game is already over; if another begins here, put a result or * after each game")]
    NextGame,
    #[error("this move comes after the result on line {0}")]
    MoveAfterResult(usize),
    #[error("line {line} gives the result as {}", result_text(Some(*.outcome)))]
    TwoResults { line: usize, outcome: Outcome },
    #[error("the moves give the result {}", result_text(Some(*.0)))]
    WrongResult(Outcome),
    #[error(transparent)]
    Move(#[from] IllegalMove),
}

impl ReadError {
    pub(super) fn at(line: usize, text: &str, reason: impl Into<Reason>) -> Self {
        let whole = text.trim();
        let mut text: String = whole.chars().take(LONGEST_QUOTE).collect();
        if text.len() < whole.len() {
            text.push('…');
        }
        Self {
            quote: Some(Box::new(Quote { line, text })),
            ..Self::whole_file(reason)
        }
    }

    pub(super) fn whole_file(reason: impl Into<Reason>) -> Self {
        Self {
            quote: None,
            reason: reason.into(),
            likely_board: None,
            game: None,
            moves_read: 0,
        }
    }

    pub(super) fn suggesting(mut self, board: Board) -> Self {
        self.likely_board = Some(board);
        self
    }

    pub(super) fn in_game(mut self, number: usize) -> Self {
        self.game = Some(number);
        self
    }

    pub(super) fn after(mut self, moves_read: usize) -> Self {
        self.moves_read = moves_read;
        self
    }

    pub(super) fn moves_read(&self) -> usize {
        self.moves_read
    }

    /// Of two ways to read a game, the one that gets further is likelier to be the one meant.
    pub(super) fn or_further(self, other: Self) -> Self {
        if other.moves_read > self.moves_read {
            other
        } else {
            self
        }
    }

    /// The games that the moves could mean, if they were refused for meaning more than one.
    pub fn readings(&self) -> &[Reading] {
        match &self.reason {
            Reason::Ambiguous(readings) => readings,
            _ => &[],
        }
    }

    /// The line at fault, from 1, unless the fault is with the whole file.
    pub fn line(&self) -> Option<usize> {
        self.quote.as_ref().map(|quote| quote.line)
    }

    /// How many games the file holds, if it was refused for holding more than one.
    /// [`Record::nth_from_bytes`](super::Record::nth_from_bytes) reads any of them.
    pub fn game_count(&self) -> Option<usize> {
        match self.reason {
            Reason::SeveralGames(count) => Some(count),
            _ => None,
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number) = self.game {
            let stop = if self.quote.is_some() { ',' } else { ':' };
            write!(f, "game {number}{stop} ")?;
        }
        if let Some(Quote { line, text }) = self.quote.as_deref() {
            // Control characters in a file must not reach a terminal.
            let printable = text.replace(char::is_control, "\u{fffd}");
            write!(f, "line {line}, at '{printable}': ")?;
        }
        write!(f, "{}", self.reason)?;
        match self.likely_board.map(|it| (it.shape(), it.rules())) {
            Some((shape, rules)) if rules.placement().pieces_fall() => write!(
                f,
                "; if these are columns of {shape}, put [Board \"{shape}\"] [Rules \"{rules}\"] \
                 above them"
            ),
            Some((shape, _)) => write!(
                f,
                "; if the game is on {shape}, put [Board \"{shape}\"] above it"
            ),
            None => Ok(()),
        }
    }
}

fn any_of(readings: &[Reading]) -> String {
    let readings: Vec<String> = readings.iter().map(Reading::to_string).collect();
    readings.join(", or ")
}

impl std::error::Error for ReadError {}
