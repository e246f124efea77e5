//! The best lines, symmetric moves, and what is known of openings.

use hypertac::{
    engine::{
        Limits, Value,
        book::Book,
        coach::{BestLines, Measure, best_lines, cell_values, known},
        likeness::{images, key_of, keyed_moves, move_classes},
    },
    rules::{Outcome, Position},
};

use super::{SOLVED, after, board, cell, engine, every_board, nodes, position, rows};

fn lines(position: &Position, count: usize, limits: Limits) -> BestLines {
    best_lines(&mut engine(), position, count, limits, |_| {})
}

#[test]
fn the_first_line_is_the_separate_solvers_best() {
    for row in rows(SOLVED).step_by(2) {
        let position = position(row[0], row[1], row[2]);
        let found = lines(&position, 3, Limits::new());
        let analysis = found.analysis().unwrap();
        assert_eq!(analysis.value.to_string(), row[3], "{row:?}");
        let plies: usize = row[4].parse().unwrap();
        assert!(analysis.plies.is_none_or(|it| it >= plies), "{row:?}");
        if analysis.plies_are_exact {
            assert_eq!(analysis.plies, Some(plies), "{row:?}");
            let mut best = row[5].split(' ').map(|name| cell(&position, name));
            assert!(best.any(|it| Some(it) == analysis.best), "{row:?}");
        }
    }
}

#[test]
fn every_lines_value_is_its_moves_own_and_none_left_out_is_better() {
    let rank = |value| match value {
        Value::Win => 2,
        Value::Draw => 1,
        Value::Loss => 0,
        Value::Unknown => panic!("not solved"),
    };
    for row in rows(SOLVED).step_by(7) {
        let position = position(row[0], row[1], row[2]);
        let values = cell_values(&mut engine(), &position, Limits::new(), |_| {});
        let value_of = |cell| values.iter().find(|it| it.cell == cell).unwrap().value;
        let mut ranks: Vec<_> = (move_classes(&position).iter())
            .map(|class| rank(value_of(class[0])))
            .collect();
        ranks.sort_unstable_by(|a, b| b.cmp(a));
        ranks.truncate(3);

        let found = lines(&position, 3, Limits::new()).lines;
        let found_ranks: Vec<_> = found.iter().map(|it| rank(it.worth.value)).collect();
        assert_eq!(found_ranks, ranks, "{row:?}");
        for line in found {
            assert_eq!(line.worth.value, value_of(line.moves[0]), "{row:?}");
            assert!(line.worth.plies.is_none_or(|it| line.moves.len() <= it));
            let mover = position.turn();
            let expected = match line.worth.value {
                Value::Win => Outcome::Win(mover),
                Value::Loss => Outcome::Win(mover.opponent()),
                _ => Outcome::Draw,
            };
            let end = after(&position, &line.moves).outcome();
            assert!(end.is_none_or(|it| it == expected), "{row:?} {line:?}");
        }
    }
}

#[test]
fn on_every_board_the_lines_are_legal_different_and_in_order_however_soon_it_stops() {
    let more = [
        ("4x4x4", "gravity"),
        ("4x4x4x4", "gravity"),
        ("3x3x3x3", "relay"),
    ];
    for board in every_board().chain(more.map(|(shape, rules)| board(shape, rules))) {
        let start = hypertac::engine::arena::random_opening(board, 3, 5);
        for limits in [nodes(3_000), Limits::new().until(&|| true)] {
            let found = lines(&start, 3, limits).lines;
            assert_eq!(found.len(), move_classes(&start).len().min(3), "{board:?}");
            for (place, line) in found.iter().enumerate() {
                after(&start, &line.moves);
                for later in &found[place + 1..] {
                    assert!(later.worth.score <= line.worth.score, "{board:?}");
                    assert_ne!(later.moves[0], line.moves[0]);
                    assert!(!line.alike.contains(&later.moves[0]));
                }
            }
        }
    }
}

#[test]
fn a_search_deepens_round_by_round() {
    let mut depths = Vec::new();
    let start = position("4x4x4", "gravity", "111 221");
    let found = best_lines(&mut engine(), &start, 3, Limits::new().depth(5), |round| {
        depths.push(round.depth)
    });
    depths.dedup();
    assert_eq!(depths, [1, 2, 3, 4, 5]);
    assert!(found.lines.iter().all(|line| line.moves.len() == 5));
}

#[test]
fn moves_are_alike_only_by_symmetries_that_keep_the_rules_and_the_pieces() {
    let sizes = |shape, rules, moves| -> Vec<usize> {
        let classes = move_classes(&position(shape, rules, moves));
        classes.iter().map(Vec::len).collect()
    };
    assert_eq!(sizes("3x3", "", ""), [4, 4, 1]);
    assert_eq!(sizes("3x3", "", "11"), [2, 2, 1, 2, 1]);
    assert_eq!(sizes("3x3", "", "11 21"), [1; 7]);
    assert_eq!(sizes("3x3x3x3", "", ""), [16, 32, 24, 8, 1]);
    assert_eq!(sizes("4x4x4", "", ""), [16, 48]);
    assert_eq!(sizes("4x4x4", "gravity", ""), [4, 8, 4]);
    assert_eq!(sizes("3x3x3x3", "relay", "1222").iter().sum::<usize>(), 9);
}

#[test]
fn a_key_is_the_same_by_any_order_of_moves_and_differs_between_rules() {
    let game = position("4x4x4", "", "111 221 411 331");
    let other_order = position("4x4x4", "", "411 331 111 221");
    assert_eq!(key_of(&game), key_of(&other_order));
    assert_ne!(
        key_of(&game),
        key_of(&position("4x4x4", "gravity", "111 221 411 331"))
    );
    assert_eq!(images(&game)[0].key, key_of(&game));

    let mut relay = position("3x3x3x3", "relay", "1222 3112 2231");
    for (key, cell) in keyed_moves(&relay).into_iter().rev() {
        assert_eq!(relay.undo(), Some(cell));
        assert_eq!(key, key_of(&relay));
    }
}

#[test]
fn the_proofs_are_known_in_every_image() {
    let winning = |position: &Position| -> Vec<_> {
        let moves = known(position).moves.into_iter();
        let wins = moves.filter(|it| it.value == Value::Win);
        wins.flat_map(|it| it.cells).collect()
    };
    let empty = position("4x4x4", "", "");
    assert_eq!(winning(&empty).len(), 16);
    assert!(winning(&empty).contains(&cell(&empty, "233")));
    assert_eq!(known(&position("4x4x4", "", "233")).value, Value::Loss);
    assert_eq!(known(&position("4x4x4", "", "211")).value, Value::Unknown);

    for reply in ["1122", "3122", "1322", "3322"] {
        let relay = position("3x3x3x3", "relay", &format!("2222 {reply}"));
        let win = winning(&relay)[0];
        assert_eq!(known(&after(&relay, &[win])).value, Value::Loss, "{reply}");
    }
}

#[test]
fn the_book_goes_six_plies_deep_along_its_best_moves_from_any_corner() {
    for corner in ["111", "411", "141", "441"] {
        let mut game = position("4x4x4", "gravity", corner);
        let book = Book::built_in(game.board()).unwrap();
        while game.moves().len() < 6 {
            let (best, score) = book.replies(&game)[0];
            let mut moves = known(&game).moves.into_iter();
            let listed = moves.find(|it| it.cells.contains(&best)).unwrap();
            assert_eq!(
                listed.measure,
                Some(Measure::Book(f32::from(score) / 100.0))
            );
            game.play(best).unwrap();
        }
    }
}
