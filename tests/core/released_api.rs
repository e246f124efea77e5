//! Every public item of `rules`, `record` and `engine`, used as a program written against release
//! 7a6253b would.
//!
//! If it stops compiling or passing, the library has broken its promise. Edit it only for a break
//! that `CHANGELOG.md` names.

use std::{
    collections::HashSet, error::Error, fmt::Debug, hash::Hash, str::FromStr, time::Duration,
};

use hypertac::{
    engine::{Analysis, Engine, Level, Limits, ParseLevelError, Value, move_time},
    record::{MAX_FILE_BYTES, ParseCellError, ReadError, Record, cell_name, parse_cell},
    rules::{
        Board, BoardError, Cell, Goal, IllegalMove, Line, Outcome, ParseRulesError,
        ParseShapeError, Player, Position, Rules, Shape,
    },
};

fn plain<T: Clone + Debug + PartialEq + Send + Sync + Unpin + 'static>(value: T) {
    assert_eq!(value.clone(), value);
}

fn key<T: Copy + Debug + Eq + Hash + Send + Sync + 'static>(value: T) {
    assert_eq!(HashSet::from([value, value]).len(), 1);
}

fn error<E: Error + Clone + Eq + Send + Sync + 'static>(error: E) -> E {
    assert!(!error.to_string().is_empty());
    error
}

fn copy<T: Copy + Eq + Debug>(value: T) {
    let twin = value;
    assert_eq!(twin, value);
}

fn square() -> Shape {
    Shape::new(3, 2).unwrap()
}

fn cells(names: &str) -> Vec<Cell> {
    names
        .split(' ')
        .map(|name| parse_cell(square(), name).unwrap())
        .collect()
}

#[test]
fn shapes_and_cells() {
    const fn sizes(shape: Shape, cell: Cell) -> [usize; 4] {
        [
            shape.width(),
            shape.dimensions(),
            shape.cell_count(),
            cell.index(),
        ]
    }
    let shape = Shape::default();
    let centre: Cell = shape.centre().unwrap();
    assert_eq!(sizes(shape, centre), [3, 4, 81, 40]);
    assert_eq!((shape.cell(40), shape.cell(81)), (Some(centre), None));
    assert_eq!(
        (shape.cell_at(&[1, 1, 1, 1]), shape.cell_at(&[3])),
        (Some(centre), None)
    );
    let coords: [usize; 4] = shape.coords(shape.cell(5).unwrap());
    assert_eq!(coords, [2, 1, 0, 0]);
    assert_eq!(shape.cells().clone().min(), Some(Cell::default()));
    assert!(Shape::all().any(|other| other == shape) && Shape::new(2, 2).is_none());
    assert_eq!(
        (shape.to_string(), Shape::from_str("3^4")),
        ("3x3x3x3".to_owned(), Ok(shape))
    );
    let refused = |text: &str| error(text.parse::<Shape>().unwrap_err());
    assert_eq!(refused("big"), ParseShapeError::Syntax);
    assert_eq!(refused("3x4"), ParseShapeError::UnevenSides);
    assert_eq!(refused("99x99"), ParseShapeError::Width(99));
    assert_eq!(refused("3^99"), ParseShapeError::Dimensions(99));
    key(shape);
    key(centre);
}

#[test]
fn rules_and_players() {
    const CONTEST: Rules = Rules::new(Goal::MostLines).with_no_centre(true);
    const PARTS: (Goal, bool, Player, usize) = (
        CONTEST.goal(),
        CONTEST.no_centre(),
        Player::X.opponent(),
        Player::O.index(),
    );
    assert_eq!(PARTS, (Goal::MostLines, true, Player::O, 1));
    assert_eq!(
        (CONTEST.to_string(), "most-lines,no-centre".parse()),
        ("most-lines,no-centre".to_owned(), Ok(CONTEST))
    );
    assert_eq!(
        (Rules::default(), Goal::default()),
        (Rules::new(Goal::Classic), Goal::Classic)
    );
    assert_eq!(Goal::Misere.to_string(), "misere");
    let refused = |text: &str| error(text.parse::<Rules>().unwrap_err());
    assert_eq!(
        refused("wibble"),
        ParseRulesError::Unknown("wibble".to_owned())
    );
    assert_eq!(
        refused("classic,misere"),
        ParseRulesError::TwoGoals(Goal::Classic, Goal::Misere)
    );
    let both: [Player; 2] = Player::BOTH;
    assert_eq!(both.map(|player| player.to_string()), ["X", "O"]);
    let points = |outcome: Outcome| match outcome {
        Outcome::Win(Player::X) => 2,
        Outcome::Draw => 1,
        Outcome::Win(Player::O) => 0,
    };
    assert_eq!(points(Outcome::Draw), 1);
    key((CONTEST, Goal::Classic, Player::X, Outcome::Draw));
}

#[test]
fn boards_and_lines() {
    const fn parts(board: Board, line: Line) -> (Shape, Rules, usize) {
        (board.shape(), board.rules(), line.index())
    }
    let rules = Rules::default().with_no_centre(true);
    let board: Board = Board::new(square(), rules).unwrap();
    let line: Line = board.lines().clone().min().unwrap();
    assert_eq!(parts(board, line), (square(), rules, 0));
    assert_eq!(
        (board.banned(), board.playable_count(), board.line_count()),
        (square().centre(), 8, 4)
    );
    assert_eq!(board.playable_cells().clone().count(), 8);
    let along: &'static [Cell] = board.cells_of(line);
    let through: &'static [Line] = board.lines_through(along[1]);
    assert_eq!((along.len(), through), (3, &[line][..]));
    assert_eq!(Board::default(), Board::classic(Shape::default()));
    let refusal: BoardError = error(Board::new(Shape::new(4, 3).unwrap(), rules).unwrap_err());
    copy((board, refusal));
    plain(board);
    key(line);
}

#[test]
fn positions() {
    let board = Board::classic(square());
    let moves = cells("11 12 21 22 31");
    let mut position = Position::new(board);
    assert_eq!(
        (position.board(), position.to_move(), position.outcome()),
        (board, Some(Player::X), None)
    );
    assert_eq!(
        (position.check(moves[0]), position.legal_moves().count()),
        (Ok(Player::X), 9)
    );
    let played: Result<(), IllegalMove> = moves.iter().try_for_each(|&cell| position.play(cell));
    assert_eq!((played, position.moves()), (Ok(()), &moves[..]));
    assert_eq!(Position::from_moves(board, &moves).as_ref(), Ok(&position));
    assert_eq!(
        (position.outcome(), position.score(Player::X)),
        (Some(Outcome::Win(Player::X)), 1)
    );
    let line = position.completed_lines(Player::X).next().unwrap();
    assert_eq!(
        (
            position.pieces_on(line, Player::X),
            position.owner(moves[1])
        ),
        (3, Some(Player::O))
    );
    assert_eq!(position.check(moves[0]), Err(IllegalMove::GameOver));
    assert_eq!(position.undo(), Some(moves[4]));
    assert_eq!(
        position.check(moves[0]),
        Err(IllegalMove::Occupied(Player::X))
    );
    assert_eq!(
        position.check(Shape::default().cell(80).unwrap()),
        Err(IllegalMove::OffBoard)
    );
    let holed = Position::new(Board::new(square(), "no-centre".parse().unwrap()).unwrap());
    assert_eq!(holed.check(moves[3]), Err(error(IllegalMove::Banned)));
    copy(IllegalMove::Banned);
    plain(position);
}

#[test]
fn cell_names() {
    let name: String = cell_name(square(), square().cell(5).unwrap());
    assert_eq!(
        (name.as_str(), parse_cell(square(), "(3,2)").ok()),
        ("32", square().cell(5))
    );
    let refused = |text: &str| error(parse_cell(square(), text).unwrap_err());
    assert_eq!(refused("wibble"), ParseCellError::Syntax);
    assert_eq!(refused("111"), ParseCellError::Length(square(), 3));
    assert_eq!(refused("01"), ParseCellError::Zero);
    assert_eq!(refused("41"), ParseCellError::OffBoard(square()));
    copy(ParseCellError::Zero);
}

#[test]
fn records() {
    let text = "[Board \"3x3\"]\n[Event \"Club\"]\n1. 11 {a corner} 22";
    let mut record: Record = text.parse().unwrap();
    assert_eq!(Record::from_bytes(text.as_bytes()).as_ref(), Ok(&record));
    let board = record.position().board();
    assert_eq!(
        Record::from_moves(board, "11 22"),
        Ok(Record::new(record.position().clone()))
    );
    assert_eq!(
        record.comments_after(1).collect::<Vec<&str>>(),
        ["a corner"]
    );
    assert!(record.set_tag("X", "Ada") && !record.set_tag("Result", "1-0"));
    record.remove_tag("Event");
    assert_eq!(
        (
            record.tag("x"),
            record.tags().collect::<Vec<(&str, &str)>>()
        ),
        (Some("Ada"), vec![("X", "Ada")])
    );
    assert_eq!(record.play(cells("33")[0]), Ok(()));
    record.declare(Outcome::Draw);
    assert_eq!(record.outcome(), Some(Outcome::Draw));
    record.truncate(1);
    assert_eq!(
        record.to_string(),
        "[Format \"1\"]\n[Board \"3x3\"]\n[Rules \"classic\"]\n[X \"Ada\"]\n[Result \"*\"]\n\n1. 11 {a corner} *\n"
    );
    let refusal: ReadError = error("[Board \"3x3\"]\n11 11".parse::<Record>().unwrap_err());
    assert_eq!(refusal.line(), Some(2));
    let limit: usize = MAX_FILE_BYTES;
    assert_eq!(
        Record::from_bytes(&vec![b' '; limit + 1])
            .unwrap_err()
            .line(),
        None
    );
    plain(record);
}

#[test]
fn levels_and_limits() {
    const SECOND: Option<Level> = Level::new(2);
    const NUMBER: u8 = Level::STRONGEST.number();
    let all: [Level; 5] = Level::ALL;
    assert_eq!(
        (SECOND, NUMBER, all.into_iter().max()),
        (Some(all[1]), 5, Some(Level::STRONGEST))
    );
    assert_eq!(
        (all[2].to_string(), "3".parse()),
        ("3".to_owned(), Ok(all[2]))
    );
    let refusal: ParseLevelError = error("0".parse::<Level>().unwrap_err());
    copy(refusal);
    key(all);
    let time: Duration = move_time(Duration::from_secs(60), Duration::ZERO, 40);
    assert!(!time.is_zero() && time <= Duration::from_secs(30));
    fn shareable(limits: impl Copy + Debug + Send + Sync) -> String {
        format!("{limits:?}")
    }
    assert_eq!(shareable(Limits::default()), shareable(Limits::new()));
}

#[test]
fn the_engine() {
    fn movable(engine: impl Debug + Send + 'static) -> String {
        format!("{engine:?}")
    }
    assert_eq!(movable(Engine::default()), movable(Engine::new()));
    let threads: usize = Engine::default_threads();
    let mut engine = Engine::new()
        .level(Level::ALL[0])
        .seed(7u64)
        .threads(threads)
        .memory(2usize << 20);
    let position = Position::from_moves(Board::classic(square()), &cells("11 12 21 22")).unwrap();
    let never = || false;
    let limits: Limits<'_> = Limits::new().nodes(100_000u64).depth(9u32).until(&never);
    let winning: Option<Cell> = engine.choose(&position, limits);
    assert_eq!(winning, Some(cells("31")[0]));

    let analysis: Analysis = engine.analyse(&position, limits);
    let Analysis {
        value,
        plies,
        plies_are_exact,
        best,
        score,
        depth,
        nodes,
        ..
    } = analysis;
    let found: (Value, Option<usize>, bool, Option<Cell>, f32) =
        (value, plies, plies_are_exact, best, score);
    assert_eq!(found, (Value::Win, Some(1), true, winning, 1.0));
    assert!(depth <= 9u32 && nodes <= 100_000u64);
    plain(analysis);
    const LOSS: Value = Value::Win.reversed();
    let word = |value: Value| match value {
        Value::Win | Value::Loss | Value::Draw | Value::Unknown => value.to_string(),
    };
    assert_eq!(
        [Value::Win, LOSS, Value::Draw, Value::Unknown].map(word),
        ["win", "loss", "draw", "unknown"]
    );
    key(value);
}
