//! Positions that start from a diagram: any numbers of pieces, and either side to move.

use fastrand::Rng;
use hypertac::{
    engine::{
        Level, Limits, RunFinder, Value,
        coach::{cell_values, hint, review, winning_line},
        puzzles::{self, Kind, Problem, Verdict},
    },
    record::parse_cell,
    rules::{Board, Diagram, Goal, Outcome, Placement, Player, Position, Rules, Shape},
};

use crate::{
    after, board, cell,
    coach::win_in,
    engine, nodes,
    plain::{Minimax, has_run, is_run, loses_within, wins_within},
};

fn set_up(board: Board, x: &str, o: &str, to_move: Player) -> Position {
    let cells = |names: &str| {
        let names = names.split_whitespace();
        names
            .map(|name| parse_cell(board.shape(), name).unwrap())
            .collect()
    };
    let diagram = Diagram {
        x: cells(x),
        o: cells(o),
        to_move,
        flat: None,
    };
    Position::from_diagram(board, &diagram).unwrap()
}

/// The same position with no moves behind it, and with X and O exchanged.
fn with_sides_exchanged(position: &Position) -> Position {
    let diagram = position.diagram();
    let exchanged = Diagram {
        x: diagram.o,
        o: diagram.x,
        to_move: diagram.to_move.opponent(),
        flat: diagram.flat,
    };
    Position::from_diagram(position.board(), &exchanged).unwrap()
}

/// An unfinished game with up to this many pieces, each given to a side at random.
fn random_diagram(board: Board, pieces: usize, seed: u64) -> Position {
    let mut random = Rng::with_seed(seed);
    let share_of_x = 0.2 + 0.6 * random.f32();
    let mut position = Position::new(board);
    for _ in 0..20 * pieces {
        if position.piece_count() == pieces {
            break;
        }
        let cell = random.choice(Vec::from_iter(position.legal_moves()));
        let mut diagram = position.diagram();
        if random.f32() < share_of_x {
            diagram.x.extend(cell);
        } else {
            diagram.o.extend(cell);
        }
        let next = Position::from_diagram(board, &diagram).unwrap();
        if next.outcome().is_none() {
            position = next;
        }
    }
    let mut diagram = position.diagram();
    diagram.to_move = random.choice(Player::BOTH).unwrap();
    if board.rules().placement().sends_to_flat() && random.u8(..4) > 0 {
        let width = board.shape().width();
        let z = random.usize(..width);
        let w = random.usize(..width);
        diagram.flat = board.shape().flat_at(z, w);
    }
    Position::from_diagram(board, &diagram).unwrap()
}

/// Every goal with every placement, so that a new one is tested as soon as it exists.
fn small_boards() -> Vec<Board> {
    let mut boards = Vec::new();
    for &goal in Goal::ALL {
        for &placement in Placement::ALL {
            for no_centre in [false, true] {
                let rules = Rules::new(goal)
                    .with_placement(placement)
                    .with_no_centre(no_centre);
                let shapes = Shape::all().filter(|shape| shape.cell_count() <= 81);
                boards.extend(shapes.filter_map(|shape| Board::new(shape, rules).ok()));
            }
        }
    }
    boards
}

/// Diagrams with few enough empty cells for minimax. Every other one has a move played from it.
fn endgames(seeds: u64) -> Vec<Position> {
    let mut endgames = Vec::new();
    for board in small_boards() {
        for seed in 0..seeds {
            let mut position = random_diagram(board, board.playable_count() - 7, seed);
            if seed % 2 == 1 {
                let first = position.legal_moves().next().unwrap();
                position.play(first).unwrap();
            }
            let empty_cells = board.playable_count() - position.piece_count();
            if position.outcome().is_none() && empty_cells <= 9 {
                endgames.push(position);
            }
        }
    }
    endgames
}

#[test]
fn endgames_match_minimax_under_every_goal_and_placement() {
    let endgames = endgames(8);
    let is_lopsided = |position: &&Position| {
        let diagram = position.diagram();
        diagram.x.len().abs_diff(diagram.o.len()) > 1
    };
    assert!(endgames.iter().filter(is_lopsided).count() > 100);
    // One engine for all, so that what it remembers of one position could spoil the next.
    let mut engine = engine();
    for position in endgames {
        let mut other_turn = position.diagram();
        other_turn.to_move = other_turn.to_move.opponent();
        let other_turn = Position::from_diagram(position.board(), &other_turn).unwrap();
        let mut minimax = Minimax::default();
        for mut position in [position, other_turn] {
            let (value, plies) = minimax.solve(&mut position);
            let analysis = engine.analyse(&position, Limits::new());
            let found = (analysis.value, analysis.plies);
            assert_eq!(found, (value, Some(plies)), "{position:?}");
            let of_best = minimax.of_move(&mut position, analysis.best.unwrap());
            assert_eq!(of_best, (value, plies), "{position:?}");
        }
    }
}

#[test]
fn cell_values_and_winning_lines_match_minimax() {
    for mut position in endgames(2) {
        let mut minimax = Minimax::default();
        for found in cell_values(&mut engine(), &position, Limits::new(), |_| {}) {
            let (value, _) = minimax.of_move(&mut position, found.cell);
            assert_eq!(found.value, value, "{position:?}");
        }
        let winner = match minimax.solve(&mut position).0 {
            Value::Win => Some(position.turn()),
            Value::Loss => Some(position.turn().opponent()),
            _ => None,
        };
        let line = winning_line(&mut engine(), &position, Limits::new());
        let outcome = line.and_then(|line| after(&position, &line).outcome());
        assert_eq!(outcome, winner.map(Outcome::Win), "{position:?}");
    }
}

#[test]
fn in_the_middle_game_a_short_result_is_claimed_exactly_when_a_plain_search_finds_it() {
    for (board, pieces) in [
        (board("4x4x4", "classic"), 12),
        (board("4x4x4", "gravity"), 20),
        (board("3x3x3", "gravity"), 4),
        (board("3x3x3x3", "relay"), 9),
    ] {
        let mut engine = engine();
        let mut short_results = 0;
        for seed in 0..30 {
            let position = &mut random_diagram(board, pieces, seed);
            let analysis = engine.analyse(position, nodes(30_000));
            let is_short = analysis.plies.is_some_and(|plies| plies <= 3);
            let wins = is_short && analysis.value == Value::Win;
            let loses = is_short && analysis.value == Value::Loss;
            assert_eq!(wins, wins_within(position, 3), "{position:?}");
            assert_eq!(loses, loses_within(position, 2), "{position:?}");
            if is_short {
                short_results += 1;
            }
        }
        assert!((3..30).contains(&short_results), "{board:?}");
    }
}

#[test]
fn runs_match_a_plain_search() {
    let board = board("4x4x4", "classic");
    let mut finder = RunFinder::new(board);
    let mut runs = 0;
    for seed in 0..100 {
        let position = &mut random_diagram(board, 9, seed);
        let run = finder.shortest(position, Limits::new());
        let moves = run.as_ref().map(|run| run.len().div_ceil(2));
        let is_short = moves.is_some_and(|moves| moves <= 4);
        assert_eq!(is_short, has_run(position, 4), "{position:?}");
        if let Some(run) = run {
            assert!(is_run(position, &run), "{position:?}");
            runs += 1;
        }
    }
    assert!(runs > 10);
}

#[test]
fn every_level_plays_legally_takes_a_win_and_avoids_a_loss_in_one() {
    for board in small_boards() {
        for seed in 0..4 {
            let position = &mut random_diagram(board, 2 * board.shape().width(), seed);
            let us = position.turn();
            let line_wins = board.rules().goal().first_line_wins();
            let can_win = line_wins && wins_within(position, 1);
            let can_hold = line_wins && !loses_within(position, 2);
            for level in Level::ALL {
                let cell = engine().level(level).choose(position, nodes(500));
                let next = &mut after(position, &[cell.unwrap()]);
                if can_win {
                    assert_eq!(next.outcome(), Some(Outcome::Win(us)), "{position:?}");
                } else if can_hold {
                    assert!(!wins_within(next, 1), "level {level}, {position:?}");
                }
            }
        }
    }
}

#[test]
fn a_finished_diagram_is_valued_for_the_side_whose_turn_it_would_be() {
    for (to_move, value) in [(Player::X, Value::Loss), (Player::O, Value::Win)] {
        let position = set_up(board("3x3", ""), "", "11 22 33", to_move);
        let analysis = engine().analyse(&position, Limits::new());
        assert_eq!((analysis.value, analysis.best), (value, None));
    }
}

/// Too few nodes to prove anything here, so that a proof can only come from a strategy.
fn value_by_strategy(position: &Position) -> Value {
    engine().analyse(position, nodes(200)).value
}

#[test]
fn a_strategy_serves_a_diagram_that_is_in_it_whichever_side_began() {
    let qubic = board("4x4x4", "");
    for (position, value) in [
        (set_up(qubic, "", "", Player::X), Value::Win),
        (set_up(qubic, "444", "", Player::O), Value::Loss),
        (set_up(qubic, "111", "211", Player::X), Value::Win),
        (Position::new(board("3x3x3x3", "relay")), Value::Win),
    ] {
        assert_eq!(value_by_strategy(&position), value, "{position:?}");
        let exchanged = with_sides_exchanged(&position);
        assert_eq!(value_by_strategy(&exchanged), value, "{exchanged:?}");
    }
}

#[test]
fn a_strategy_is_not_applied_to_a_diagram_that_only_resembles_an_entry() {
    let qubic = board("4x4x4", "");
    let relay = board("3x3x3x3", "relay");
    let sent = Diagram {
        flat: relay.shape().flat_at(0, 0),
        ..Diagram::default()
    };
    let sent = Position::from_diagram(relay, &sent).unwrap();
    let cluttered = set_up(relay, "", "1111 2132", Player::X);
    for position in [
        // The cells of the entry "111 211", held by one side.
        set_up(qubic, "111 211", "", Player::O),
        set_up(qubic, "", "111 211", Player::X),
        set_up(qubic, "111", "", Player::X),
        // Relay's entries and first moves go by the moves played, which here are not the whole
        // game.
        after(&sent, &[cell(&sent, "1111")]),
        after(&cluttered, &[cell(&cluttered, "2222")]),
        sent,
        cluttered,
    ] {
        assert_eq!(value_by_strategy(&position), Value::Unknown, "{position:?}");
    }
}

#[test]
fn the_lower_levels_open_relay_in_the_flat_board_that_the_diagram_names() {
    let relay = board("3x3x3x3", "relay");
    let diagram = Diagram {
        flat: relay.shape().flat_at(2, 1),
        ..Diagram::default()
    };
    let position = Position::from_diagram(relay, &diagram).unwrap();
    for level in Level::ALL {
        let cell = engine().level(level).choose(&position, nodes(500));
        assert_eq!(position.check(cell.unwrap()), Ok(Player::X));
    }
}

#[test]
fn a_review_and_a_hint_know_that_o_began() {
    let start = set_up(board("3x3", ""), "12 22", "11 21", Player::O);
    let advice = hint(&mut engine(), &start, Limits::new()).unwrap();
    assert_eq!(advice.cell, cell(&start, "31"));
    assert_eq!(advice.reason, win_in(1));

    let game = after(&start, &[cell(&start, "13"), cell(&start, "32")]);
    let review = review(&game, 0, Limits::new(), |_| {}).unwrap();
    assert_eq!(review.standings, [-1.0, 1.0, 1.0]);
    let slip = &review.slips[0];
    assert_eq!((slip.ply, slip.puzzle), (0, Some(Ok(1))));
    assert!(slip.decided_the_game);
}

#[test]
fn a_puzzle_is_the_same_puzzle_as_a_diagram_with_the_sides_exchanged() {
    let short = puzzles::all().iter().filter(|it| it.problem.moves <= 2);
    for puzzle in short.step_by(40) {
        let Problem { kind, moves, .. } = puzzle.problem;
        let position = with_sides_exchanged(&puzzle.problem.position);
        let problem = Problem::find(&position, kind, Limits::new()).unwrap();
        assert_eq!(problem.moves, moves, "{}", puzzle.id);
        assert_eq!(problem.solver(), puzzle.problem.solver().opponent());

        let solution = problem.solution().unwrap();
        let (&last, played) = solution.split_last().unwrap();
        let verdict = problem.judge(played, last, Limits::new());
        assert_eq!(verdict, Some(Verdict::Solved), "{}", puzzle.id);
        if kind == Kind::Win {
            let outcome = after(&position, &solution).outcome();
            assert_eq!(outcome, Some(Outcome::Win(problem.solver())));
        }
    }
}
