//! First-player advantage and fair starts.

use std::collections::HashSet;

use hypertac::{
    engine::{
        Level, Limits,
        arena::{Tally, play_levels, play_out},
        openings::{advantage, fair_start, fair_starts, has_fair_starts},
        tools::measure_openings,
    },
    rules::{Board, Outcome, Player, Position},
};

use super::{board, engine};

fn with_fair_starts() -> [Board; 3] {
    [
        board("3x3x3x3", "most-lines,no-centre"),
        board("4x4x4", ""),
        board("4x4x4x4", ""),
    ]
}

#[test]
fn every_preset_has_its_advantage_in_plain_words() {
    let [contest, qubic, grand] = with_fair_starts();
    for won in [
        board("3x3x3x3", ""),
        board("3x3x3", "no-centre"),
        qubic,
        grand,
    ] {
        let advantage = advantage(won).unwrap();
        assert!(
            advantage
                .to_string()
                .starts_with("The first player can always win")
        );
        assert_eq!(
            (advantage.strong.score(), advantage.casual.games()),
            (1.0, 400)
        );
    }
    assert!(
        advantage(board("3x3", ""))
            .unwrap()
            .to_string()
            .starts_with("Strong players always draw")
    );
    assert!(
        advantage(contest)
            .unwrap()
            .to_string()
            .starts_with("The first player scores")
    );
    assert_eq!(advantage(board("5x5", "")), None);
}

#[test]
fn a_file_is_what_the_measurement_gives() {
    let measured = measure_openings(board("3x3", ""), 0, 40, 10_000, |_| {});
    assert_eq!(
        measured.to_string(),
        include_str!("../../assets/openings/3x3.txt")
    );
}

#[test]
fn fair_starts_are_many_legal_and_chosen_by_seed() {
    for board in with_fair_starts() {
        let chosen: HashSet<_> = (0..500)
            .map(|seed| fair_start(board, seed).unwrap())
            .collect();
        assert!(
            has_fair_starts(board) && chosen.len() >= 24 && chosen == fair_starts(board).collect()
        );
        assert!(
            chosen.iter().all(
                |moves| Position::from_moves(board, moves).unwrap().to_move() == Some(Player::X)
            )
        );
    }
    assert!(!has_fair_starts(Board::default()) && fair_start(Board::default(), 1).is_none());
}

#[test]
#[ignore = "plays 4,020 games"]
fn fair_starts_are_even_in_fresh_games_at_the_lower_level_that_screened_them() {
    for (board, (level, rounds)) in with_fair_starts()
        .into_iter()
        .zip([(3, 14), (2, 60), (2, 60)])
    {
        let mut tally = Tally::default();
        for (seed, moves) in
            (1_000_000..).zip(fair_starts(board).collect::<Vec<_>>().repeat(rounds))
        {
            let mut game = Position::from_moves(board, moves).unwrap();
            tally.record(
                play_levels(&mut game, [Level::ALL[level]; 2], 0, seed),
                Player::X,
            );
        }
        assert!(
            tally.games() >= 400 && (0.45..=0.55).contains(&tally.score()),
            "{board:?}: {tally}"
        );
    }
}

#[test]
fn the_mirror_ties_contest_from_the_empty_board_but_not_from_a_fair_start() {
    let [contest, ..] = with_fair_starts();
    let against_the_mirror = |moves, seed| {
        let mut engine = engine().level(Level::ALL[3]).seed(seed);
        play_out(
            &mut Position::from_moves(contest, moves).unwrap(),
            |mover, position| {
                let opposite = position
                    .moves()
                    .last()
                    .and_then(|last| contest.shape().cell(80 - last.index()));
                let copied =
                    opposite.filter(|&cell| mover == Player::O && position.check(cell).is_ok());
                copied.or_else(|| engine.choose(position, Limits::new()))
            },
        )
    };
    assert_eq!(against_the_mirror(&[], 0), Outcome::Draw);
    for moves in fair_starts(contest) {
        assert!(
            (0..10).any(|seed| against_the_mirror(moves, seed) == Outcome::Win(Player::X)),
            "{moves:?}"
        );
    }
}
