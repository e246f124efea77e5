//! What every level must do, and how they differ.

use std::collections::HashSet;

use hypertac::{
    engine::{
        Level, Limits, RunFinder,
        arena::{Tally, play_levels},
    },
    rules::{Goal, Outcome, Player, Position},
};

use super::{
    after, assert_every_level_plays, board, cell, duel, engine, every_board, nodes, plain, position,
};

#[test]
fn every_level_wins_or_blocks_in_one_on_every_board_however_soon_it_is_stopped() {
    let mut urgent = 0;
    for board in every_board() {
        for seed in 1..6 {
            let pieces = board.playable_count() * (seed * seed) as usize / 26;
            let position = plain::unfinished_game(board, pieces, seed);
            let ours = plain::completions(&position, position.turn());
            let theirs = plain::completions(&position, position.turn().opponent());
            let legal: Vec<_> = position.legal_moves().collect();
            let mut allowed = legal.clone();
            match board.rules().goal() {
                Goal::Classic if !ours.is_empty() => allowed = ours,
                Goal::Classic if !theirs.is_empty() => allowed = theirs,
                Goal::Misere if ours != legal => allowed.retain(|cell| !ours.contains(cell)),
                _ => {}
            }
            if allowed != legal {
                urgent += 1;
            }
            assert_every_level_plays(&position, &allowed, seed);
        }
    }
    assert!(urgent > 60, "{urgent}");
}

#[test]
fn a_seed_repeats_a_game_and_another_varies_it() {
    for level in Level::ALL {
        for rules in ["classic", "most-lines", "misere"] {
            let game = |seed| {
                let mut game = position("4x4x4", rules, "211 222");
                play_levels(&mut game, [level; 2], 100, seed);
                game.moves().to_vec()
            };
            assert_eq!(game(1), game(1));
            assert!(
                (0..4).map(game).collect::<HashSet<_>>().len() > 2,
                "level {level}, {rules}"
            );
        }
    }
}

#[test]
fn each_level_scores_65_percent_against_the_one_below() {
    for &pair in Level::ALL.array_windows() {
        let tally = duel(board("4x4x4", ""), pair, 200, 3_000);
        assert!(tally.score() >= 0.65, "level {}: {tally}", pair[1]);
    }
}

#[test]
fn low_levels_overlook_double_threats_along_diagonals_first() {
    // X has two pairs that cross at one cell: along single axes, or along two axes and three.
    let straight = position("4x4x4", "", "211 234 311 342 121 423 131 143");
    let slanting = position("4x4x4", "", "222 213 333 342 122 431 133 324");
    let finds = |position: &Position, level: u8| {
        let chosen = |seed| {
            engine()
                .level(Level::new(level).unwrap())
                .seed(seed)
                .choose(position, Limits::new())
        };
        (0..200)
            .filter(|&seed| chosen(seed) == Some(cell(position, "111")))
            .count()
    };
    assert!(
        finds(&straight, 2) > finds(&slanting, 2) + 30,
        "{} {}",
        finds(&straight, 2),
        finds(&slanting, 2)
    );
    assert!(finds(&slanting, 3) > finds(&slanting, 2) + 30);
    assert!(finds(&straight, 2) > finds(&straight, 1) + 30);
}

#[test]
fn levels_4_and_5_stop_a_run_whenever_a_move_does() {
    let mut defended = 0;
    for (shape, pieces) in [("4x4x4", 9), ("4x4x4x4", 13)] {
        let mut finder = RunFinder::new(board(shape, ""));
        let mut has_run = |position: &Position| finder.any(position, Limits::new()).is_some();
        for position in (0..40).map(|seed| plain::unfinished_game(board(shape, ""), pieces, seed)) {
            let safe: Vec<_> = position
                .legal_moves()
                .filter(|&cell| !has_run(&after(&position, &[cell])))
                .collect();
            if (1..20).contains(&safe.len()) && !has_run(&position) {
                for &level in &Level::ALL[3..] {
                    let chosen = engine().level(level).choose(&position, nodes(100_000));
                    assert!(safe.contains(&chosen.unwrap()));
                }
                defended += 1;
            }
        }
    }
    assert!(defended >= 8, "{defended}");
}

#[test]
fn a_tally_gives_wilsons_interval() {
    let mut tally = Tally {
        wins: 79,
        draws: 2,
        losses: 18,
    };
    tally.record(Outcome::Win(Player::O), Player::X);
    assert_eq!(tally.to_string(), "80.0% (71.1 to 86.7), +79 =2 -19");
}
