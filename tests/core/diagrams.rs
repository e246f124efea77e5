//! Positions that start from a diagram, on every board and under every set of rules.

use fastrand::Rng;
use hypertac::{
    record::parse_cell,
    rules::{
        Board, Cell, Diagram, DiagramError, IllegalMove, Outcome, Player, Position, Rules, Shape,
    },
};

use crate::rules::{board, every_board, random_move};

/// Up to `most` random moves.
fn played_on(mut position: Position, most: usize, random: &mut Rng) -> Position {
    for _ in 0..most {
        let Some(cell) = random_move(&position, random) else {
            break;
        };
        position.play(cell).unwrap();
    }
    position
}

fn random_game(board: Board, random: &mut Rng) -> Position {
    let length = random.usize(..=board.playable_count().min(90));
    played_on(Position::new(board), length, random)
}

/// The cells of a random game, so that the placement allows them, but with owners and a turn that
/// no game need reach.
fn random_diagram(board: Board, random: &mut Rng) -> Diagram {
    let game = random_game(board, random);
    let mut diagram = Diagram {
        to_move: random.choice(Player::BOTH).unwrap(),
        flat: game.sent_to(),
        ..Diagram::default()
    };
    let share_of_x = random.f32();
    for &cell in game.moves() {
        if random.f32() < share_of_x {
            diagram.x.push(cell);
        } else {
            diagram.o.push(cell);
        }
    }
    diagram
}

/// Counted from the diagram alone.
fn complete_lines(board: Board, diagram: &Diagram, player: Player) -> usize {
    let pieces = diagram.pieces(player);
    let is_complete = |cells: &[Cell]| cells.iter().all(|cell| pieces.contains(cell));
    let lines = board.lines().map(|line| board.cells_of(line));
    lines.filter(|cells| is_complete(cells)).count()
}

fn diagram(board: Board, x: &str, o: &str) -> Diagram {
    let cells = |names: &str| {
        let names = names.split_whitespace();
        names
            .map(|name| parse_cell(board.shape(), name).unwrap())
            .collect()
    };
    Diagram {
        x: cells(x),
        o: cells(o),
        ..Diagram::default()
    }
}

#[test]
fn the_diagram_of_a_game_plays_on_just_as_the_game_does() {
    let mut random = Rng::with_seed(1);
    for board in every_board() {
        let mut game = random_game(board, &mut random);
        let mut copy = Position::from_diagram(board, &game.diagram()).unwrap();
        assert!(copy.moves().is_empty());
        for _ in 0..10 {
            assert_eq!(copy.diagram(), game.diagram(), "{board:?}");
            assert_eq!(copy.outcome(), game.outcome(), "{board:?}");
            for player in Player::BOTH {
                assert_eq!(copy.score(player), game.score(player), "{board:?}");
            }
            for cell in board.shape().cells() {
                assert_eq!(copy.check(cell), game.check(cell), "{board:?}");
            }
            let Some(cell) = random_move(&game, &mut random) else {
                break;
            };
            game.play(cell).unwrap();
            copy.play(cell).unwrap();
        }
    }
}

#[test]
fn any_diagram_is_scored_by_its_lines_and_refused_only_if_both_sides_have_won() {
    let mut random = Rng::with_seed(2);
    let mut refused = 0;
    let mut finished = 0;
    for board in every_board().repeat(4) {
        let diagram = random_diagram(board, &mut random);
        let x_lines = complete_lines(board, &diagram, Player::X);
        let o_lines = complete_lines(board, &diagram, Player::O);
        let first_line_ends = board.rules().goal().ends_at_first_line();
        let result = Position::from_diagram(board, &diagram);
        if first_line_ends && x_lines > 0 && o_lines > 0 {
            assert_eq!(result, Err(DiagramError::BothHaveLines));
            refused += 1;
            continue;
        }
        let position = result.unwrap();
        assert_eq!(position.score(Player::X), x_lines);
        assert_eq!(position.score(Player::O), o_lines);
        let pieces = diagram.x.len() + diagram.o.len();
        assert_eq!(position.piece_count(), pieces);
        if pieces == board.playable_count() || (first_line_ends && x_lines + o_lines > 0) {
            assert_eq!(position.to_move(), None);
            finished += 1;
        } else {
            assert_eq!(position.to_move(), Some(diagram.to_move));
        }
    }
    assert!(refused > 0 && finished > 0, "{refused} and {finished}");
}

#[test]
fn turns_alternate_from_the_side_named_and_undo_stops_at_the_diagram() {
    let mut random = Rng::with_seed(3);
    let mut played = 0;
    for board in every_board().repeat(2) {
        let diagram = random_diagram(board, &mut random);
        let Ok(start) = Position::from_diagram(board, &diagram) else {
            continue;
        };
        let mut position = start.clone();
        let mut history = Vec::new();
        let mut mover = diagram.to_move;
        for ply in 0..12 {
            let Some(cell) = random_move(&position, &mut random) else {
                break;
            };
            history.push(position.clone());
            position.play(cell).unwrap();
            assert_eq!(position.owner(cell), Some(mover));
            assert_eq!(position.mover_at(ply), mover);
            mover = mover.opponent();
            assert_eq!(position.turn(), mover);
            played += 1;
        }
        assert_eq!(position.start(), start);
        while let Some(earlier) = history.pop() {
            position.undo().unwrap();
            assert_eq!(position, earlier);
        }
        assert_eq!(position.undo(), None);
        assert_eq!(position, start);
    }
    assert!(played > 1000, "{played}");
}

#[test]
fn each_goal_judges_a_diagram_whoever_is_to_move() {
    let x_wins = Some(Outcome::Win(Player::X));
    let o_wins = Some(Outcome::Win(Player::O));
    for (rules, x, o, outcome) in [
        ("classic", "11 21 31", "", x_wins),
        ("classic", "", "11 21 31", o_wins),
        ("misere", "11 21 31", "", o_wins),
        (
            "classic",
            "22 33 21 12 13",
            "11 31 23 32",
            Some(Outcome::Draw),
        ),
        ("most-lines", "11 21 31", "12 22 32", None),
        ("most-lines", "11 21 31", "12 22 32 13 23 33", o_wins),
    ] {
        let board = board("3x3", rules);
        for to_move in Player::BOTH {
            let diagram = Diagram {
                to_move,
                ..diagram(board, x, o)
            };
            let position = Position::from_diagram(board, &diagram).unwrap();
            assert_eq!(position.outcome(), outcome, "{rules}: {x} against {o}");
        }
    }
}

#[test]
fn diagrams_that_mean_the_same_give_equal_positions() {
    let board = Board::default();
    let position = |diagram: &Diagram| Position::from_diagram(board, diagram).unwrap();
    assert_eq!(position(&Diagram::default()), Position::new(board));
    assert_eq!(
        position(&diagram(board, "1111 2222", "3333")),
        position(&diagram(board, "2222 1111", "3333"))
    );
    let o_begins = Diagram {
        to_move: Player::O,
        ..Diagram::default()
    };
    assert_eq!(position(&o_begins).setup(), Some(&o_begins));
}

#[test]
fn a_relay_diagram_names_the_board_to_play_in_unless_that_is_full() {
    let board = board("3^4", "most-lines,relay");
    let shape = board.shape();
    let sent = |x: &str| {
        let diagram = Diagram {
            flat: shape.parse_flat("31"),
            ..diagram(board, x, "")
        };
        Position::from_diagram(board, &diagram).unwrap()
    };
    let elsewhere = parse_cell(shape, "2222").unwrap();
    let with_room = sent("1131");
    assert_eq!(with_room.legal_moves().count(), 8);
    assert_eq!(
        with_room.check(elsewhere),
        Err(IllegalMove::WrongBoard { z: 2, w: 0 })
    );
    let full = sent("1131 2131 3131 1231 2231 3231 1331 2331 3331");
    assert_eq!(full.sent_to(), None);
    assert_eq!(full.legal_moves().count(), 81 - 9);
}

#[test]
fn a_diagram_that_is_no_position_is_refused_with_the_cause() {
    let refusal = |board: Board, diagram: &Diagram| {
        let error = Position::from_diagram(board, diagram).unwrap_err();
        error.to_string()
    };
    for (shape, rules, x, o, cause) in [
        ("3x3", "classic", "12 12", "", "cell 12 is given twice"),
        ("3x3", "classic", "12", "12", "cell 12 is given twice"),
        ("3x3", "no-centre", "", "22", "cell 22 is the centre"),
        (
            "3x3",
            "misere",
            "11 21 31",
            "12 22 32",
            "both sides have a line",
        ),
        ("3^3", "gravity", "111", "113", "cannot rest on 113"),
    ] {
        let board = board(shape, rules);
        let said = refusal(board, &diagram(board, x, o));
        assert!(said.contains(cause), "{said}");
    }

    let from_a_larger_board = diagram(Board::default(), "3333", "");
    assert_eq!(
        refusal(board("3x3", "classic"), &from_a_larger_board),
        "a piece is off the 3x3 board"
    );
    let wide: Shape = "4^4".parse().unwrap();
    let sent_far = Diagram {
        flat: wide.parse_flat("44"),
        ..Diagram::default()
    };
    assert_eq!(
        refusal(board("3^4", "relay"), &sent_far),
        "the flat board to play in is off the 3x3x3x3 board"
    );
    assert_eq!(
        Position::from_diagram(Board::new(wide, Rules::default()).unwrap(), &sent_far),
        Err(DiagramError::NeedlessFlat)
    );
}

#[test]
fn under_gravity_lifting_a_piece_is_refused_exactly_when_another_rests_on_it() {
    let mut random = Rng::with_seed(4);
    let board = board("4^3", "most-lines,gravity");
    let shape = board.shape();
    for _ in 0..20 {
        let game = random_game(board, &mut random);
        for &lifted in game.moves() {
            let mut diagram = game.diagram();
            diagram.x.retain(|&cell| cell != lifted);
            diagram.o.retain(|&cell| cell != lifted);
            let [x, y, z, _] = shape.coords(lifted);
            let above = shape.cell_at(&[x, y, z + 1]);
            let resting = above.filter(|&cell| game.owner(cell).is_some());
            assert_eq!(
                Position::from_diagram(board, &diagram).err(),
                resting.map(|cell| DiagramError::Floating(shape, cell))
            );
        }
    }
}
