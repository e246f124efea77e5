//! The engine under relay and gravity, where the classic game's shortcuts do not hold.

use hypertac::{
    engine::{
        Level, Limits, Value,
        arena::{Tally, play_levels, play_out},
        coach::{hint, review, winning_line},
        likeness::move_classes,
        proof::{Strategy, prove_relay, replay},
        swap::{FirstMoves, better_side, even_first_move},
        tools::{Schedule, count_sequences, fit_network},
    },
    rules::{Board, Cell, Outcome, Player, Position, Shape},
};

use super::{
    after, assert_every_level_plays, board, cell,
    coach::win_in,
    duel, engine, nodes,
    plain::{Minimax, loses_within, wins_within},
    position, rows,
};

fn relay() -> Board {
    board("3^4", "relay")
}

fn score_four() -> Board {
    board("4^3", "gravity")
}

/// The moves that win at once, or else those that do not lose at once, or else all.
fn decent_moves(position: &Position) -> Vec<Cell> {
    let us = position.turn();
    let mut next = position.clone();
    let mut wins = Vec::new();
    let mut safe = Vec::new();
    for cell in position.legal_moves() {
        next.play(cell).unwrap();
        match next.outcome() {
            Some(Outcome::Win(winner)) if winner == us => wins.push(cell),
            Some(Outcome::Win(_)) => {}
            None if position.board().rules().goal().first_line_loses() => safe.push(cell),
            None if wins_within(&mut next, 1) => {}
            Some(Outcome::Draw) | None => safe.push(cell),
        }
        next.undo();
    }
    if !wins.is_empty() {
        wins
    } else if !safe.is_empty() {
        safe
    } else {
        position.legal_moves().collect()
    }
}

/// A game of random decent moves, cut back by this many from its end.
fn late_position(board: Board, before_end: usize, seed: u64) -> Position {
    let mut game = Position::new(board);
    let mut random = fastrand::Rng::with_seed(seed);
    play_out(&mut game, |_, position| {
        random.choice(decent_moves(position))
    });
    for _ in 0..before_end {
        game.undo();
    }
    game
}

#[test]
fn the_searches_count_the_moves_that_a_separate_program_does() {
    for row in rows(include_str!("../vectors/counts-relay-gravity.tsv")) {
        assert_eq!(
            count_sequences(board(row[0], row[1]), row[2].parse().unwrap()).to_string(),
            row[3],
            "{row:?}"
        );
    }
}

#[test]
fn every_level_takes_a_win_and_avoids_an_immediate_loss_however_soon_it_is_stopped() {
    let rules = [
        "relay",
        "relay,no-centre",
        "misere,relay",
        "gravity",
        "misere,gravity",
    ];
    let boards = Shape::all()
        .flat_map(|shape| rules.map(|rules| Board::new(shape, rules.parse().unwrap())))
        .flatten();
    let mut urgent = 0;
    for board in boards.filter(|it| it.playable_count() < 300) {
        for seed in 1..5 {
            let position = late_position(board, seed as usize, seed);
            let allowed = decent_moves(&position);
            if allowed.len() < position.legal_moves().count() {
                urgent += 1;
            }
            assert_every_level_plays(&position, &allowed, seed);
        }
    }
    assert!(urgent > 25, "{urgent}");
}

#[test]
fn late_values_are_those_of_a_plain_exhaustive_search() {
    let mut seen = std::collections::HashMap::new();
    for (shape, rules, empty) in [
        ("4^3", "gravity", 12),
        ("3^3", "gravity", 14),
        ("3^3", "misere,gravity", 12),
        ("3^3", "most-lines,gravity", 10),
        ("3^4", "most-lines,relay", 9),
    ] {
        // Few games of Score Four last that long.
        let games = if shape == "4^3" { 150 } else { 6 };
        for seed in 0..games {
            let mut position = late_position(board(shape, rules), 1, seed);
            let plies = position.board().playable_count() - empty;
            if position.moves().len() >= plies {
                while position.moves().len() > plies {
                    position.undo();
                }
                let analysis = engine().analyse(&position, Limits::new());
                let mut minimax = Minimax::default();
                let (value, plies) = minimax.solve(&mut position);
                assert_eq!(
                    (analysis.value, analysis.plies),
                    (value, Some(plies)),
                    "{rules} {:?}",
                    position.moves()
                );
                assert_eq!(
                    minimax.of_move(&mut position, analysis.best.unwrap()).0,
                    value
                );
                *seen.entry((shape == "4^3", value)).or_insert(0) += 1;
            }
        }
    }
    assert!(
        [Value::Win, Value::Loss]
            .iter()
            .all(|&value| seen[&(true, value)] > 1 && seen[&(false, value)] > 1),
        "{seen:?}"
    );
}

#[test]
fn a_short_win_is_claimed_exactly_when_a_plain_search_finds_it() {
    let mut proven = 0;
    for (shape, rules, plies) in [
        ("3^4", "relay", 6),
        ("3^4", "relay,no-centre", 6),
        ("4^4", "relay", 4),
        ("4^3", "gravity", 4),
        ("4^4", "gravity", 3),
    ] {
        for seed in 0..10 {
            let mut position = late_position(board(shape, rules), 2 + seed as usize % 5, seed);
            let analysis = engine().analyse(&position, nodes(300_000));
            let plain = (1..=plies).find_map(|plies| match plies % 2 {
                1 => wins_within(&mut position, plies).then_some((Value::Win, plies)),
                _ => loses_within(&mut position, plies).then_some((Value::Loss, plies)),
            });
            let claimed = analysis
                .plies
                .filter(|&claimed| claimed <= plies && analysis.value != Value::Draw);
            let claimed = claimed.map(|plies| (analysis.value, plies));
            assert_eq!(claimed, plain, "{shape} {rules} {:?}", position.moves());
            if plain.is_some() {
                proven += 1;
            }
        }
    }
    assert!(proven > 15, "{proven}");
}

#[test]
fn relays_values_pass_the_checker_that_knows_only_the_rules() {
    for seed in 0..25 {
        let position = late_position(relay(), 8, seed);
        let (winner, _) = prove_relay(&position).unwrap();
        let proven = if winner == position.turn() {
            Value::Win
        } else {
            Value::Loss
        };
        assert_eq!(engine().analyse(&position, Limits::new()).value, proven);
    }
}

#[test]
fn the_relay_strategy_wins_and_one_with_a_wrong_move_does_not() {
    let strategy = Strategy::built_in(relay()).unwrap();
    assert_eq!(
        replay(strategy, 1, || {}).unwrap().entries,
        strategy.entry_count() as u64
    );
    for wrong in ["- - 2211", "- - 1111"] {
        let text = strategy.to_string().replace("- - 2222", wrong);
        assert!(replay(&text.parse().unwrap(), 1, || {}).is_err());
    }
    for (seed, level) in (0..10).zip(Level::ALL.into_iter().cycle()) {
        let outcome = play_levels(
            &mut Position::new(relay()),
            [Level::STRONGEST, level],
            30_000,
            seed,
        );
        assert_eq!(outcome, Outcome::Win(Player::X));
    }
}

#[test]
fn relay_has_fifteen_first_moves_and_the_quickest_to_prove_are_as_recorded() {
    let known = &FirstMoves::built_in(relay()).unwrap().moves;
    assert!(
        known
            .iter()
            .map(|first| &first.cells)
            .eq(&move_classes(&Position::new(relay())))
            && known.len() == 15
    );
    assert_eq!(move_classes(&Position::new(score_four())).len(), 3);
    for name in ["2211", "2221"] {
        let start = position("3^4", "relay", name);
        let recorded = known
            .iter()
            .find(|first| first.cells.contains(&start.moves()[0]))
            .unwrap()
            .winner;
        assert_eq!(
            [Some(prove_relay(&start).unwrap().0), recorded],
            [Some(Player::O); 2]
        );
    }
}

#[test]
fn with_the_swap_the_opener_of_relay_scores_about_half() {
    for level in [Level::ALL[2], Level::ALL[3]] {
        let mut tally = Tally::default();
        for seed in 1_000_000..1_000_800 {
            let first = even_first_move(relay(), level, seed).unwrap();
            let outcome = play_levels(
                &mut Position::from_moves(relay(), &[first]).unwrap(),
                [level; 2],
                0,
                seed,
            );
            tally.record(outcome, better_side(relay(), first, level).opponent());
        }
        assert!(
            (0.45..=0.55).contains(&tally.score()),
            "level {level}: {tally}"
        );
    }
    let side = |name| {
        better_side(
            relay(),
            cell(&Position::new(relay()), name),
            Level::STRONGEST,
        )
    };
    assert_eq!([side("2222"), side("2211")], [Player::X, Player::O]);
}

#[test]
fn each_level_scores_65_percent_against_the_one_below() {
    for (board, games) in [(relay(), 200), (score_four(), 40)] {
        for &pair in Level::ALL.array_windows() {
            let tally = duel(board, pair, games, 5_000);
            assert!(
                tally.score() >= 0.65,
                "{board:?}, level {}: {tally}",
                pair[1]
            );
        }
    }
}

#[test]
fn in_cascade_level_5_is_well_clear_of_level_4() {
    let tally = duel(
        board("4^4", "gravity"),
        [Level::ALL[3], Level::STRONGEST],
        50,
        30_000,
    );
    assert!(tally.score() >= 0.75, "{tally}");
}

#[test]
fn level_1_loses_to_someone_who_plans_nothing_but_does_not_blunder() {
    for board in [relay(), score_four()] {
        let mut tally = Tally::default();
        for (seed, seat) in (0..100).zip(Player::BOTH.into_iter().cycle()) {
            let mut beginner = engine().level(Level::ALL[0]).seed(seed);
            let mut random = fastrand::Rng::with_seed(seed);
            let outcome = play_out(&mut Position::new(board), |mover, position| {
                if mover == seat {
                    random.choice(decent_moves(position))
                } else {
                    beginner.choose(position, Limits::new())
                }
            });
            tally.record(outcome, seat);
        }
        assert!(tally.score() > 0.5, "{board:?}: {tally}");
    }
}

#[test]
fn the_coach_hints_reviews_and_shows_wins() {
    let cornering = position(
        "3^4",
        "relay",
        "1111 1311 3213 2232 3222 3332 3333 2333 3323 1233",
    );
    let advice = hint(&mut engine(), &cornering, nodes(10_000)).unwrap();
    assert_eq!(
        (advice.cell, advice.reason),
        (cell(&cornering, "3312"), win_in(2))
    );
    let must_block = position("4^3", "gravity", "111 441 211 431 311");
    let advice = hint(&mut engine(), &must_block, nodes(10_000)).unwrap();
    assert_eq!(advice.cell, cell(&must_block, "411"));
    for start in [cornering, position("3^4", "relay", "2222")] {
        let line = winning_line(&mut engine(), &start, nodes(2_000_000)).unwrap();
        let game = after(&start, &line);
        assert_eq!(game.outcome(), Some(Outcome::Win(Player::X)));
        assert_eq!(
            review(&game, 0, nodes(5_000), |_| {})
                .unwrap()
                .standings
                .last(),
            Some(&1.0)
        );
    }
}

#[test]
fn fitting_learns_and_repeats() {
    let fit = |errors: &mut Vec<f32>| {
        fit_network(
            score_four(),
            Schedule {
                rounds: 5,
                games: 150,
                nodes: 20,
            },
            |_, error| errors.push(error),
        )
        .unwrap()
    };
    let mut errors = Vec::new();
    let mut again = Vec::new();
    assert!(
        fit(&mut errors) == fit(&mut again) && errors[4] < errors[0],
        "{errors:?}"
    );
    assert_eq!(
        fit_network(
            Board::default(),
            Schedule {
                rounds: 1,
                games: 1,
                nodes: 1
            },
            |_, _| {}
        ),
        None
    );
}
