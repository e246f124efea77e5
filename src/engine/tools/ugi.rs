//! The reader of the Universal Game Interface: one line in, one request out.

use std::{str::FromStr, time::Duration};

use super::retrace::game_leading_to;
use crate::{
    engine::{play::level::Level, search::limits::move_time},
    record::parse_cell,
    rules::{Board, Cell, Placement, Player, Position, Rules, Shape},
};

/// Ten times the longest game.
pub const MAX_LINE_BYTES: usize = 32 << 10;
pub const MAX_THREADS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UgiRequest {
    Ugi,
    IsReady,
    NewGame,
    Set(Setting),
    Position(Position),
    Go(Go),
    Stop,
    Query(Query),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Board(Shape),
    Rules(Rules),
    Level(Level),
    Seed(u64),
    Threads(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    FirstPlayersTurn,
    GameOver,
    Result,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub move_time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// X's and O's.
    pub clocks: [Option<Duration>; 2],
    pub increments: [Duration; 2],
    /// The move is held back until `stop`.
    pub is_infinite: bool,
}

impl Go {
    /// The time for the move in this position.
    pub fn time(&self, position: &Position) -> Option<Duration> {
        let side = Player::at_ply(position.moves().len()).index();
        let empty_cells = position.board().playable_count() - position.moves().len();
        let left = self.clocks[side].or(self.clocks[1 - side]);
        left.map(|left| move_time(left, self.increments[side], empty_cells))
            .into_iter()
            .chain(self.move_time)
            .min()
    }

    /// Whether only `stop` is sure to end the search.
    pub fn is_unlimited(&self) -> bool {
        self.is_infinite
            || Self {
                increments: Default::default(),
                ..*self
            } == Self::default()
    }
}

/// What is wrong with a line. It is always one short line itself.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadLine(String);

fn bad(word: &str, reason: impl ToString) -> BadLine {
    let word: String = word.chars().take(40).collect();
    BadLine(format!("{word:?}: {}", reason.to_string()))
}

/// `None` for a blank line. `board` is the one that `position` refers to.
pub fn read(line: &str, board: Board) -> Result<Option<UgiRequest>, BadLine> {
    if line.len() > MAX_LINE_BYTES {
        return Err(bad(
            line,
            format!("a line may hold at most {MAX_LINE_BYTES} bytes"),
        ));
    }
    let words: Vec<&str> = line
        .trim_start_matches('\u{feff}')
        .split_whitespace()
        .collect();
    Ok(Some(match words[..] {
        [] => return Ok(None),
        ["ugi"] => UgiRequest::Ugi,
        ["isready"] => UgiRequest::IsReady,
        ["uginewgame"] => UgiRequest::NewGame,
        ["stop"] => UgiRequest::Stop,
        ["quit"] => UgiRequest::Quit,
        ["query", "p1turn"] => UgiRequest::Query(Query::FirstPlayersTurn),
        ["query", "gameover"] => UgiRequest::Query(Query::GameOver),
        ["query", "result"] => UgiRequest::Query(Query::Result),
        ["query", ..] => return Err(bad(line, "the queries are p1turn, gameover and result")),
        ["setoption", "name", name, "value", ref value @ ..] => {
            UgiRequest::Set(setting(name, &value.join(" "))?)
        }
        ["setoption", ..] => return Err(bad(line, "expected setoption name NAME value VALUE")),
        ["position", ref rest @ ..] => UgiRequest::Position(position(rest, board)?),
        ["go", ref rest @ ..] => UgiRequest::Go(go(rest)?),
        [
            "ugi" | "isready" | "uginewgame" | "stop" | "quit",
            extra,
            ..,
        ] => return Err(bad(extra, "unexpected word")),
        [word, ..] => return Err(bad(word, "unknown command")),
    }))
}

fn parsed<T: FromStr<Err: ToString>>(word: &str) -> Result<T, BadLine> {
    word.parse().map_err(|error| bad(word, error))
}

fn setting(name: &str, value: &str) -> Result<Setting, BadLine> {
    Ok(match name.to_ascii_lowercase().as_str() {
        "board" => Setting::Board(parsed(value)?),
        "rules" => Setting::Rules(parsed(value)?),
        "level" => Setting::Level(parsed(value)?),
        "seed" => Setting::Seed(parsed(value)?),
        "threads" => match parsed(value)? {
            threads @ 1..=MAX_THREADS => Setting::Threads(threads),
            _ => return Err(bad(value, format!("Threads is from 1 to {MAX_THREADS}"))),
        },
        _ => {
            return Err(bad(
                name,
                "the options are Board, Rules, Level, Seed and Threads",
            ));
        }
    })
}

fn position(words: &[&str], board: Board) -> Result<Position, BadLine> {
    let (start, moves) = words.split_at(
        words
            .iter()
            .position(|&word| word == "moves")
            .unwrap_or(words.len()),
    );
    let mut position = match start {
        ["startpos"] | ["fen", "startpos"] => Position::new(board),
        ["fen", cells, side @ ..] if side.len() <= 1 => {
            from_fen(cells, side.first().copied(), board)?
        }
        _ => {
            return Err(bad(
                &start.join(" "),
                "expected startpos, or fen CELLS SIDE, and then any moves",
            ));
        }
    };
    // A runner adds its own word "moves" to an opening that has one.
    for &name in moves.iter().filter(|&&word| word != "moves") {
        let cell = parse_cell(board.shape(), name).map_err(|error| bad(name, error))?;
        position.play(cell).map_err(|error| bad(name, error))?;
    }
    Ok(position)
}

/// The cells in order of index: `x`, `o`, and `.` or a number for empty ones. Slashes are only for
/// the eye.
fn from_fen(cells: &str, side: Option<&str>, board: Board) -> Result<Position, BadLine> {
    if cells.contains(|mark: char| !mark.is_ascii_digit() && !"xXoO./".contains(mark)) {
        return Err(bad(
            cells,
            "a fen is made of x, o, dots, numbers and slashes",
        ));
    }
    // Some write nine empty cells as 54. Only one of the two readings can fill the board.
    let by_digits = Some(lay_out(cells, false, board.shape()))
        .filter(|(_, count)| *count == board.shape().cell_count());
    let (pieces, count) = by_digits.unwrap_or_else(|| lay_out(cells, true, board.shape()));
    if count != board.shape().cell_count() {
        return Err(bad(
            cells,
            format!(
                "{} has {} cells, not {count}",
                board.shape(),
                board.shape().cell_count()
            ),
        ));
    }
    let [x, o] = pieces;
    let mover = Player::at_ply(x.len() + o.len()).to_string();
    if !(o.len()..=o.len() + 1).contains(&x.len())
        || side.is_some_and(|side| !side.eq_ignore_ascii_case(&mover))
    {
        return Err(bad(
            cells,
            "the numbers of pieces do not fit the side to move",
        ));
    }
    if board.rules().placement() == Placement::Relay && !x.is_empty() {
        return Err(bad(
            cells,
            "a fen cannot say which board relay has sent play to; use startpos and moves",
        ));
    }
    game_leading_to(board, [x, o])
        .ok_or_else(|| bad(cells, "no legal game was found that leads to this position"))
}

/// Each side's pieces, and how many cells there are in all.
fn lay_out(fen: &str, joins_digits: bool, shape: Shape) -> ([Vec<Cell>; 2], usize) {
    let (mut pieces, mut count): ([Vec<Cell>; 2], usize) = Default::default();
    for mark in fen
        .as_bytes()
        .chunk_by(|one, next| joins_digits && one.is_ascii_digit() && next.is_ascii_digit())
    {
        let side = b"xo"
            .iter()
            .position(|letter| *letter == mark[0].to_ascii_lowercase());
        side.into_iter()
            .for_each(|side| pieces[side].extend(shape.cell(count)));
        count += match mark {
            [b'/'] => 0,
            [b'0'..=b'9', ..] => String::from_utf8_lossy(mark)
                .parse()
                .unwrap_or(u16::MAX)
                .into(),
            _ => 1,
        };
    }
    (pieces, count)
}

fn go(words: &[&str]) -> Result<Go, BadLine> {
    let (mut go, mut words) = (Go::default(), words.iter().copied());
    while let Some(word) = words.next() {
        let mut number = || {
            words
                .next()
                .ok_or_else(|| bad(word, "a number must follow"))
        };
        let mut time = || parsed(number()?).map(Duration::from_millis);
        match word {
            "infinite" => go.is_infinite = true,
            "movetime" => go.move_time = Some(time()?),
            "p1inc" => go.increments[0] = time()?,
            "p2inc" => go.increments[1] = time()?,
            // A runner that allows a margin sends a clock that has run below zero.
            "p1time" | "p2time" => {
                let left = parsed::<i64>(number()?)?.max(0).cast_unsigned();
                go.clocks[usize::from(word == "p2time")] = Some(Duration::from_millis(left));
            }
            "depth" => go.depth = Some(parsed(number()?)?),
            "nodes" => go.nodes = Some(parsed(number()?)?),
            _ => {
                return Err(bad(
                    word,
                    "go takes movetime, depth, nodes, p1time, p2time, p1inc, p2inc and infinite",
                ));
            }
        }
    }
    Ok(go)
}
