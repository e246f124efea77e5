//! The rules, against counts from a separate solver and a second way of finding lines.

use std::collections::BTreeSet;

use hypertac::{
    record::Record,
    rules::{Board, Cell, Goal, IllegalMove, Outcome, Placement, Player, Position, Rules, Shape},
};

pub fn board(shape: &str, rules: &str) -> Board {
    Board::new(shape.parse().unwrap(), rules.parse().unwrap()).unwrap()
}

pub fn position(shape: &str, rules: &str, moves: &str) -> Position {
    Record::from_moves(board(shape, rules), moves)
        .unwrap()
        .position()
        .clone()
}

/// Every shape, under every set of rules that fits it.
pub fn every_board() -> Vec<Board> {
    let mut boards = Vec::new();
    for shape in Shape::all() {
        for &goal in Goal::ALL {
            for &placement in Placement::ALL {
                let rules = Rules::new(goal).with_placement(placement);
                boards.extend(Board::new(shape, rules));
                boards.extend(Board::new(shape, rules.with_no_centre(true)));
            }
        }
    }
    boards
}

pub fn random_move(position: &Position, random: &mut fastrand::Rng) -> Option<Cell> {
    let moves: Vec<Cell> = position.legal_moves().collect();
    random.choice(moves)
}

/// How many ways there are to play `depth` more moves.
pub fn sequences(position: &mut Position, depth: u32) -> u64 {
    if position.outcome().is_some() {
        return 0;
    }
    if depth == 1 && !position.board().rules().placement().restricts_moves() {
        return (position.board().playable_count() - position.piece_count()) as u64;
    }
    let moves: Vec<Cell> = position.legal_moves().collect();
    if depth == 1 {
        return moves.len() as u64;
    }
    let mut count = 0;
    for cell in moves {
        position.play(cell).unwrap();
        count += sequences(position, depth - 1);
        position.undo();
    }
    count
}

#[test]
fn lines_and_move_sequences_match_the_solver() {
    let mut counted = 0;
    for row in include_str!("../vectors/counts.tsv").lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let board = board(fields[0], fields[1]);
        assert_eq!(
            board.line_count(),
            fields[2].parse::<usize>().unwrap(),
            "{row}"
        );
        let expected: u64 = fields[4].parse().unwrap();
        if expected < 1_000_000_000 {
            assert_eq!(
                sequences(&mut Position::new(board), fields[3].parse().unwrap()),
                expected,
                "{row}"
            );
            counted += 1;
        }
    }
    assert_eq!(counted, 18);
}

/// From each cell, walks inwards along every non-empty subset of the axes on which it sits at an
/// end.
fn lines_by_walking(shape: Shape) -> BTreeSet<Vec<Cell>> {
    let last = shape.width() - 1;
    let mut lines = BTreeSet::new();
    for start in shape.cells().map(|cell| shape.coords(cell)) {
        let at_end: Vec<usize> = (0..shape.dimensions())
            .filter(|&axis| start[axis] == 0 || start[axis] == last)
            .collect();
        for subset in 1..(1usize << at_end.len()) {
            let cell_after = |steps: usize| {
                let mut coords = start;
                for (bit, &axis) in at_end.iter().enumerate() {
                    if subset & (1 << bit) != 0 {
                        coords[axis] = start[axis].abs_diff(steps);
                    }
                }
                shape.cell_at(&coords).unwrap()
            };
            let mut line: Vec<Cell> = (0..=last).map(cell_after).collect();
            line.sort_unstable();
            lines.insert(line);
        }
    }
    lines
}

#[test]
fn the_line_table_matches_a_walk_from_the_ends() {
    for shape in Shape::all() {
        let board = Board::classic(shape);
        let table: BTreeSet<Vec<Cell>> = board
            .lines()
            .map(|line| board.cells_of(line).to_vec())
            .collect();
        assert_eq!(table.len(), board.line_count(), "{shape} repeats a line");
        assert_eq!(table, lines_by_walking(shape), "{shape}");
        for cell in shape.cells() {
            let through: Vec<_> = board
                .lines()
                .filter(|&line| board.cells_of(line).contains(&cell))
                .collect();
            assert_eq!(board.lines_through(cell), through);
        }
    }
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let mut game = position("3x3", "no-centre", "11");
    let before = game.clone();
    let shape = game.board().shape();
    assert_eq!(
        game.play(shape.cell(0).unwrap()),
        Err(IllegalMove::Occupied(Player::X))
    );
    assert_eq!(game.play(shape.centre().unwrap()), Err(IllegalMove::Banned));
    assert_eq!(
        game.play(Shape::default().cell(9).unwrap()),
        Err(IllegalMove::OffBoard)
    );
    assert_eq!(game, before);
    assert_eq!(
        position("3x3", "", "11 12 21 22 31").play(shape.cell(8).unwrap()),
        Err(IllegalMove::GameOver)
    );
}

#[test]
fn each_goal_judges_the_same_line_in_its_own_way() {
    let line = "11 12 21 22 31";
    assert_eq!(
        position("3x3", "classic", line).outcome(),
        Some(Outcome::Win(Player::X))
    );
    assert_eq!(
        position("3x3", "misere", line).outcome(),
        Some(Outcome::Win(Player::O))
    );
    assert_eq!(position("3x3", "most-lines", line).outcome(), None);
    assert_eq!(
        position("3x3", "most-lines", "11 12 21 22 31 32 13 23 33").outcome(),
        Some(Outcome::Draw)
    );
    assert_eq!(
        position("3x3", "most-lines", "11 12 21 22 31 13 32 23 33").score(Player::X),
        2
    );
    assert_eq!(
        position("3x3", "classic", "22 11 33 31 21 23 12 32 13").outcome(),
        Some(Outcome::Draw)
    );
}

#[test]
fn undo_retraces_random_games_on_every_board() {
    let mut random = fastrand::Rng::with_seed(1);
    for shape in Shape::all() {
        let mut game = Position::new(Board::new(shape, Rules::new(Goal::MostLines)).unwrap());
        let mut history = Vec::new();
        while let Some(cell) = random_move(&game, &mut random) {
            history.push(game.clone());
            game.play(cell).unwrap();
        }
        assert_eq!(
            game.completed_lines(Player::O).count(),
            game.score(Player::O)
        );
        while game.undo().is_some() {
            assert_eq!(Some(&game), history.pop().as_ref());
        }
        assert!(history.is_empty());
    }
}

#[test]
fn boards_and_rules_are_read_as_people_write_them() {
    for text in ["3x3x3x3", "3^4", "3X3X3X3", "3×3×3×3", " 3 x 3 x 3 x 3 "] {
        assert_eq!(text.parse(), Ok(Shape::default()));
    }
    for (text, cause) in [
        ("3x4", "same length"),
        ("6x6", "not 6"),
        ("3^5", "not 5"),
        ("3", "not 1"),
        ("", "like"),
    ] {
        let error = text.parse::<Shape>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    let rules: Rules = "No-Center, MOST-LINES".parse().unwrap();
    assert_eq!(rules.to_string(), "most-lines,no-centre");
    for board in every_board() {
        assert_eq!(board.rules().to_string().parse(), Ok(board.rules()));
    }
    assert!("classic,misere".parse::<Rules>().is_err());
    assert!(Board::new("4x4".parse().unwrap(), "no-centre".parse().unwrap()).is_err());
}
