//! The reader of the Universal Game Interface: one line in, one request out.

use std::{str::FromStr, time::Duration};

use crate::{
    engine::{play::level::Level, search::limits::move_time},
    record::parse_cell,
    rules::{Board, Diagram, Player, Position, Rules, Shape},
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
        let us = position.turn().index();
        let them = position.turn().opponent().index();
        // A runner that sends only one clock means it for both sides.
        let Some(left) = self.clocks[us].or(self.clocks[them]) else {
            return self.move_time;
        };
        let empty_cells = position.board().playable_count() - position.piece_count();
        let share = move_time(left, self.increments[us], empty_cells);
        Some(share.min(self.move_time.unwrap_or(Duration::MAX)))
    }

    /// Whether only `stop` is sure to end the search.
    pub fn is_unlimited(&self) -> bool {
        let has_limit = self.move_time.is_some()
            || self.depth.is_some()
            || self.nodes.is_some()
            || self.clocks.iter().any(Option::is_some);
        self.is_infinite || !has_limit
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
    let start_length = words.iter().take_while(|&&word| word != "moves").count();
    let (start, moves) = words.split_at(start_length);
    let mut position = match *start {
        ["startpos"] | ["fen", "startpos"] => Position::new(board),
        ["fen", cells] => from_fen(cells, None, None, board)?,
        ["fen", cells, side] => from_fen(cells, Some(side), None, board)?,
        ["fen", cells, side, flat] => from_fen(cells, Some(side), Some(flat), board)?,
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

fn from_fen(
    cells: &str,
    side: Option<&str>,
    flat: Option<&str>,
    board: Board,
) -> Result<Position, BadLine> {
    let mut diagram = read_cells(cells, board.shape())?;
    diagram.to_move = match side {
        Some("x" | "X") => Player::X,
        Some("o" | "O") => Player::O,
        Some(side) => return Err(bad(side, "the side to move is x or o")),
        // The side may be left out if the pieces are those of a game that X began.
        None if diagram.x.len() == diagram.o.len() => Player::X,
        None if diagram.x.len() == diagram.o.len() + 1 => Player::O,
        None => return Err(bad(cells, "x or o must follow, to say who moves")),
    };
    let has_pieces = !diagram.x.is_empty() || !diagram.o.is_empty();
    diagram.flat = match flat {
        None if has_pieces && board.rules().placement().sends_to_flat() => {
            let reason = "the side must be followed by the flat board to play in, like 31, or by -";
            return Err(bad(cells, reason));
        }
        None | Some("-") => None,
        Some(name) => match board.shape().parse_flat(name) {
            Some(flat) => Some(flat),
            None => return Err(bad(name, "expected a flat board's z and w, like 31, or -")),
        },
    };
    Position::from_diagram(board, &diagram).map_err(|error| bad(cells, error))
}

/// How a fen's digits are read when several stand together.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Digits {
    /// `54` is nine empty cells.
    Separate,
    /// `54` is fifty-four.
    Joined,
}

/// The cells in order of index: `x`, `o`, and `.` or a number for empty ones. Slashes are only for
/// the eye.
fn read_cells(fen: &str, shape: Shape) -> Result<Diagram, BadLine> {
    if fen.contains(|mark: char| !mark.is_ascii_digit() && !"xXoO./".contains(mark)) {
        return Err(bad(fen, "a fen is made of x, o, dots, numbers and slashes"));
    }
    // Runners differ, but only one of the two readings can fill the board.
    let expected = shape.cell_count();
    let (diagram, count) = lay_out(fen, Digits::Separate, shape);
    if count == expected {
        return Ok(diagram);
    }
    let (diagram, count) = lay_out(fen, Digits::Joined, shape);
    if count == expected {
        return Ok(diagram);
    }
    Err(bad(
        fen,
        format!("{shape} has {expected} cells, not {count}"),
    ))
}

/// The pieces, and how many cells there are in all.
fn lay_out(fen: &str, digits: Digits, shape: Shape) -> (Diagram, usize) {
    let are_one_number = |one: &u8, next: &u8| {
        digits == Digits::Joined && one.is_ascii_digit() && next.is_ascii_digit()
    };
    let mut diagram = Diagram::default();
    let mut count = 0;
    for mark in fen.as_bytes().chunk_by(are_one_number) {
        match mark {
            b"/" => {}
            b"." => count += 1,
            b"x" | b"X" => {
                diagram.x.extend(shape.cell(count));
                count += 1;
            }
            b"o" | b"O" => {
                diagram.o.extend(shape.cell(count));
                count += 1;
            }
            number => {
                // A number too large to read is too large for any board.
                let empty_cells = String::from_utf8_lossy(number).parse().unwrap_or(u16::MAX);
                count += usize::from(empty_cells);
            }
        }
    }
    (diagram, count)
}

/// A runner that allows a margin sends a clock that has run below zero.
fn clock(word: &str) -> Result<Duration, BadLine> {
    let millis = parsed::<i64>(word)?.max(0);
    Ok(Duration::from_millis(millis.cast_unsigned()))
}

fn go(words: &[&str]) -> Result<Go, BadLine> {
    let mut go = Go::default();
    let mut words = words.iter().copied();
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
            "p1time" => go.clocks[0] = Some(clock(number()?)?),
            "p2time" => go.clocks[1] = Some(clock(number()?)?),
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
