//! The built-in strategies, and the checker's refusal of broken ones.

use hypertac::{
    engine::{
        Level, RunFinder, Value,
        arena::play_out,
        proof::{Strategy, find_strategy, replay},
    },
    rules::{Outcome, Player, Position},
};

use super::{board, engine, nodes, position};

const QUBIC: &str = include_str!("../../assets/strategies/4x4x4.txt");
const FIXTURE: &str = include_str!("../fixtures/strategy-1.txt");

fn assert_proven(shape: &str, rules: &str) {
    let strategy = Strategy::built_in(board(shape, rules)).unwrap();
    let counts = replay(strategy, 2, || {}).unwrap();
    assert_eq!(
        (strategy.board(), counts.entries),
        (board(shape, rules), strategy.entry_count() as u64)
    );
    assert_eq!(
        counts.defences,
        counts.runs + counts.transfers + counts.blocks
    );
}

#[test]
fn the_three_wide_strategies_win_and_are_what_the_search_finds() {
    for (shape, rules) in [
        ("3x3x3", ""),
        ("3x3x3", "no-centre"),
        ("3x3x3x3", ""),
        ("3x3x3x3", "no-centre"),
    ] {
        assert_proven(shape, rules);
        assert_eq!(
            find_strategy(board(shape, rules), None, 1, |_| {}).as_ref(),
            Strategy::built_in(board(shape, rules))
        );
    }
    assert_eq!(find_strategy(board("3x3", ""), None, 1, |_| {}), None);
}

#[test]
#[ignore = "replays 225,000 defences"]
fn the_4x4x4_strategy_wins() {
    assert_proven("4x4x4", "");
}

#[test]
#[ignore = "replays millions of defences"]
fn the_4x4x4x4_strategy_wins() {
    assert_proven("4x4x4x4", "");
}

#[test]
fn level_5_as_x_wins_from_the_empty_board_and_knows_it() {
    for (shape, games) in [("4x4x4", 40), ("4x4x4x4", 15)] {
        for seed in 0..games {
            let mut defender = engine().level(Level::ALL[seed as usize % 5]).seed(seed);
            let outcome =
                play_out(
                    &mut Position::new(board(shape, "")),
                    |mover, position| match mover {
                        Player::O => defender.choose(position, nodes(3_000)),
                        // A new engine for each move, so that nothing rests on what it remembers.
                        Player::X => {
                            assert_eq!(
                                engine().analyse(position, nodes(50_000)).value,
                                Value::Win,
                                "{:?}",
                                position.moves()
                            );
                            engine().seed(seed).choose(position, nodes(50_000))
                        }
                    },
                );
            assert_eq!(outcome, Outcome::Win(Player::X));
        }
    }
}

#[test]
fn a_run_that_takes_a_long_search_is_spelt_out() {
    let mut game = position(
        "4x4x4x4",
        "",
        "1111 3221 4111 1324 1441 3324 2324 4324 4144 2111",
    );
    assert_eq!(RunFinder::new(game.board()).any(&game, nodes(50_000)), None);
    let outcome = play_out(&mut game, |_, position| {
        let analysis = engine().decide(position, nodes(60_000));
        assert!(
            position.to_move() == Some(Player::O)
                || analysis.value == Value::Win
                || analysis.nodes == 0
        );
        analysis.best
    });
    assert_eq!(outcome, Outcome::Win(Player::X));
}

/// The first rows have the fewest pieces and are checked first, so a fault among them is found
/// soon.
fn reason_with(row: usize, change: impl Fn(&str) -> String) -> &'static str {
    let mut lines: Vec<String> = QUBIC.lines().map(str::to_owned).collect();
    lines[2 + row] = change(&lines[2 + row]);
    replay(&lines.join("\n").parse().unwrap(), 2, || {})
        .unwrap_err()
        .reason
}

#[test]
fn a_strategy_with_one_entry_removed_is_rejected() {
    assert_eq!(
        reason_with(0, |_| String::new()),
        "there is no entry for the empty board"
    );
    for row in [1, 7, 12, 13, 100] {
        assert_eq!(
            reason_with(row, |_| String::new()),
            "X has no entry, and no run of threats was found"
        );
    }
}

#[test]
fn a_strategy_with_one_entry_changed_is_rejected() {
    let with_move = |name: &'static str| {
        move |line: &str| format!("{} {name}", line.rsplit_once(' ').unwrap().0)
    };
    for row in [0, 3, 20] {
        assert_eq!(
            reason_with(row, with_move("243")),
            "X has no entry, and no run of threats was found"
        );
    }
    assert_eq!(
        reason_with(1, with_move("111")),
        "an entry is not a position and a legal move in it"
    );
}

#[test]
fn a_drawn_board_cannot_be_proven() {
    assert!(
        replay(
            &"hypertac strategy 1 3x3 classic\n- - 22".parse().unwrap(),
            1,
            || {}
        )
        .is_err()
    );
    assert!(
        replay(
            &"hypertac strategy 1 3x3x3 misere\n- - 222".parse().unwrap(),
            1,
            || {}
        )
        .is_err()
    );
}

#[test]
fn the_file_format_round_trips_and_names_its_faults() {
    assert_eq!(QUBIC.parse::<Strategy>().unwrap().to_string(), QUBIC);
    assert_eq!(
        replay(&FIXTURE.parse().unwrap(), 1, || {}).unwrap().entries,
        1
    );
    for (text, cause) in [
        ("", "line 1: expected a header"),
        ("hypertac strategy 2 4x4x4 classic", "reads version 1"),
        ("hypertac strategy 1 4x4x4 no-centre", "no centre cell"),
        (
            "hypertac strategy 1 4x4x4 classic\n\n- - 511",
            "line 3: \"511\" is not a playable cell",
        ),
        (
            "hypertac strategy 1 4x4x4 classic\n111 - 222",
            "as many pieces",
        ),
        (
            "hypertac strategy 1 4x4x4 classic\n- 111",
            "expected 3 fields",
        ),
        (
            "hypertac strategy 1 4x4x4 classic\n- - 111\n- - 222",
            "already listed",
        ),
    ] {
        assert!(
            text.parse::<Strategy>()
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{text}"
        );
    }
}

#[test]
fn the_strategies_fit_in_two_mebibytes() {
    assert!(QUBIC.len() + include_str!("../../assets/strategies/4x4x4x4.txt").len() < 2 << 20);
}
