//! A review says only what it can prove, or says that it is an opinion.

#[path = "../../benches/reviews/audit.rs"]
mod audit;

use hypertac::{
    engine::{
        Limits, Value,
        coach::{Length, NoPuzzle, Review, Slip, Verdict, appraise, review},
    },
    rules::Position,
};

use super::{after, board, cell, engine, nodes, position};
use audit::{Audit, PRESETS, audit, game};

fn review_of(game: &Position) -> Review {
    review(game, 0, nodes(4_000), |_| {}).unwrap()
}

/// The verdict on the move that made this many.
fn slip(review: &Review, moves: usize) -> Option<&Slip> {
    review.slips.iter().find(|slip| slip.ply + 1 == moves)
}

fn exactly(moves: usize) -> Option<Length> {
    Some(Length {
        moves,
        is_exact: true,
    })
}

#[test]
fn a_far_longer_analysis_contradicts_no_verdict() {
    let mut total = Audit::default();
    for (shape, rules) in PRESETS {
        for seed in 0..2 {
            let game = game(board(shape, rules), seed);
            let review = review(&game, 0, nodes(400), |_| {}).unwrap();
            total += audit(&game, &review, 400);
        }
    }
    assert_eq!(total.faults, [""; 0]);
    assert!(total.proven >= 15 && total.doubtful >= 10);
    // So few nodes make a worse judge than the window's, which the benchmark holds to a twentieth.
    assert!(
        5 * total.overturned.len() <= total.doubtful,
        "{:#?}",
        total.overturned
    );
}

#[test]
fn the_audit_notices_a_false_claim() {
    let game = position("3x3", "", "22 21 23 32 13 33 31");
    let mut found = review_of(&game);
    found.slips[0].better.value = Value::Win;
    found.slips[0].played.length = exactly(2);
    let faults = audit(&game, &found, 1_000).faults.join("\n");
    assert!(faults.contains("value is contradicted") && faults.contains("length is contradicted"));
}

#[test]
fn a_review_marks_missed_wins_and_the_losing_move() {
    // O's 21 loses, X's 23 lets it off, and O's 32 loses again.
    let game = position("3x3", "", "22 21 23 32 13 33 31");
    let mut progress = Vec::new();
    let found = review(&game, 0, Limits::new(), |share| progress.push(share)).unwrap();
    assert!(
        progress.is_sorted()
            && progress
                .last()
                .is_some_and(|last| (0.9..=1.0).contains(last))
    );
    assert_eq!(found.standings, [0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
    let verdicts = found
        .slips
        .iter()
        .map(|slip| (slip.ply, slip.verdict, slip.decided_the_game));
    assert_eq!(
        verdicts.collect::<Vec<_>>(),
        [
            (1, Verdict::Losing, false),
            (2, Verdict::MissedWin, false),
            (3, Verdict::Losing, true)
        ]
    );
    assert_eq!(found.slips[1].better.length, exactly(3));
    assert_eq!(
        review(&game, 0, Limits::new().until(&|| true), |_| {}),
        None
    );
}

#[test]
fn a_forced_block_that_was_not_played_gave_the_win() {
    let game = position("4x4x4", "gravity", "111 441 211 431 311 411 412 421");
    let found = review_of(&game);
    let slip = slip(&found, 7).unwrap();
    assert_eq!(
        (slip.verdict, slip.better.cell),
        (Verdict::GaveWin, cell(&game, "421"))
    );
    assert_eq!(
        (slip.played.length, &slip.played.sequel),
        (exactly(1), &vec![slip.better.cell])
    );
}

#[test]
fn no_move_in_a_lost_position_is_the_losing_one() {
    for (shape, rules, moves, ignored_a_win) in [
        (
            "3x3x3x3",
            "relay",
            "2222 2122 1221 2112 1321 1313 2313 3223 2132 1121 3211 2232 1222 1112 1111 1311 1113 2111 2121 2221 3222",
            20,
        ),
        (
            "3x3x3x3",
            "classic",
            "2222 1111 1222 3222 2122 3333 2322",
            6,
        ),
    ] {
        let found = review_of(&position(shape, rules, moves));
        assert_eq!(found.standings[1], 1.0, "{rules}");
        assert_eq!(slip(&found, 4).map(|slip| slip.verdict), None, "{rules}");
        assert_eq!(
            slip(&found, ignored_a_win).unwrap().verdict,
            Verdict::GaveWin,
            "{rules}"
        );
    }
}

#[test]
fn a_game_that_stops_early_has_the_win_that_was_on_the_board() {
    let moves = "3322 2233 2222 1222 2312 2323 1223 1112 3311 3133";
    let game = position("3x3x3x3", "relay", moves);
    let next = review_of(&game).next.unwrap();
    assert_eq!(
        (next.best.value, next.best.length),
        (Value::Win, exactly(5))
    );
    assert_eq!(next.best.line().len(), 9);
}

#[test]
fn each_missed_win_is_a_puzzle_or_has_a_reason() {
    let found = review_of(&position("3x3", "", "11 12 33 32 21 13 22"));
    // X missed 22 first, and then O did.
    let puzzles = [5, 6].map(|moves| slip(&found, moves).unwrap().puzzle);
    assert_eq!(puzzles, [Some(Ok(1)); 2]);

    let twice = review_of(&position(
        "4x4x4",
        "",
        "111 144 211 243 311 342 124 413 134 423 411",
    ));
    let puzzles = [7, 9].map(|moves| slip(&twice, moves).unwrap().puzzle);
    assert_eq!(puzzles, [Some(Ok(1)), Some(Err(NoPuzzle::Repeated))]);

    for seed in 0..3 {
        for slip in review_of(&game(board("3x3x3x3", "relay"), seed)).slips {
            assert_eq!(slip.puzzle.is_some(), slip.better.value == Value::Win);
        }
    }
}

#[test]
fn moves_that_nobody_chose_are_not_judged() {
    let game = position("3x3", "", "22 21 23 32 13 33 31");
    let found = review(&game, 2, Limits::new(), |_| {}).unwrap();
    assert_eq!(found.slips[0].ply, 2);
}

#[test]
fn a_second_try_is_appraised_with_its_line() {
    let game = position("3x3", "", "22");
    let [edge, corner] =
        ["21", "11"].map(|name| appraise(&game, cell(&game, name), Limits::new()).unwrap());
    assert_eq!(
        (edge.value, edge.length, edge.sequel.len()),
        (Value::Loss, exactly(3), 5)
    );
    assert_eq!((corner.value, corner.length), (Value::Draw, None));
}

#[test]
fn the_count_never_rises_along_the_engines_own_line() {
    for (shape, rules, moves) in [
        ("4x4x4", "classic", "223 322 144 114 111 122 222 333 224"),
        ("3x3x3x3", "relay", "2222 2122 1221 2112"),
    ] {
        let mut game = position(shape, rules, moves);
        let mut counts = Vec::new();
        while game.outcome().is_none() {
            let analysis = engine().analyse(&game, nodes(3_000_000));
            counts.push(analysis.plies);
            game = after(&game, &[analysis.best.unwrap()]);
        }
        let counted: Vec<_> = counts.iter().skip_while(|count| count.is_none()).collect();
        assert!(counted.len() >= 7, "{counts:?}");
        assert!(
            counted.is_sorted_by(|one, next| next.is_some() && one > next),
            "{counts:?}"
        );
    }
}
