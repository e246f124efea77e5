//! The search for runs of threats.

use hypertac::{
    engine::{Limits, RunFinder, Value, tools::count_sequences},
    rules::Goal,
};

use super::{COUNTS, after, board, engine, every_board, forcing, nodes, plain, rows};

#[test]
fn every_forcing_win_is_found_at_its_shortest() {
    assert_eq!(forcing().count(), 137);
    for (position, moves) in forcing() {
        let shortest = RunFinder::new(position.board())
            .shortest(&position, nodes(10_000))
            .unwrap();
        let any = RunFinder::new(position.board())
            .any(&position, nodes(10_000))
            .unwrap();
        assert_eq!(shortest.len(), 2 * moves - 1, "{:?}", position.moves());
        assert!(
            plain::is_run(&position, &shortest) && plain::is_run(&position, &any),
            "{:?}",
            position.moves()
        );
    }
}

#[test]
fn level_5_keeps_every_forcing_win() {
    for (position, moves) in forcing() {
        let mut engine = engine();
        let analysis = engine.analyse(&position, nodes(10_000));
        assert!(
            analysis.value == Value::Win && analysis.plies.unwrap() < 2 * moves,
            "{analysis:?}"
        );
        let next = after(
            &position,
            &[engine.choose(&position, nodes(10_000)).unwrap()],
        );
        assert_eq!(
            engine.analyse(&next, nodes(15_000)).value,
            Value::Loss,
            "{:?}",
            next.moves()
        );
    }
}

#[test]
fn runs_agree_with_a_plain_search_on_every_board() {
    const MOVES: usize = 4;
    let mut with = 0;
    let mut without = 0;
    for board in every_board().filter(|board| board.rules().goal() == Goal::Classic) {
        // One finder throughout, so that what it remembers is tested too.
        let mut finder = RunFinder::new(board);
        for seed in 0..60 {
            let pieces = (board.playable_count() as f64).powf(0.4 + seed as f64 / 200.0) as usize;
            let mut position = plain::unfinished_game(board, pieces, seed);
            let length = (1..=MOVES).find(|&moves| plain::has_run(&mut position, moves));
            let shortest = finder.shortest(&position, nodes(20_000));
            assert_eq!(
                shortest
                    .as_ref()
                    .map(|run| run.len().div_ceil(2))
                    .filter(|&n| n <= MOVES),
                length
            );
            if let Some(shortest) = shortest {
                let any = finder.any(&position, Limits::new()).unwrap();
                assert!(plain::is_run(&position, &shortest) && plain::is_run(&position, &any));
            }
            if length.is_some() {
                with += 1;
            } else {
                without += 1;
            }
        }
    }
    assert!(with > 200 && without > 200, "{with} and {without}");
}

#[test]
fn move_sequences_match_the_solver() {
    for row in rows(COUNTS).filter(|row| row[4].len() < 10) {
        assert_eq!(
            count_sequences(board(row[0], row[1]), row[3].parse().unwrap()).to_string(),
            row[4]
        );
    }
}
