//! The puzzles, a sample of them proven again, and the judging of moves.

use std::collections::HashSet;

use hypertac::{
    engine::{
        Limits, RunFinder,
        puzzles::{Kind, Motif, Problem, Puzzle, Verdict, all},
    },
    rules::{Cell, Outcome, Technique},
};

use super::{SOLVED, after, board, cell, plain, position, rows};

/// So many from each board.
fn sample(count: usize, is_wanted: impl Fn(&Problem) -> bool) -> Vec<&'static Puzzle> {
    let boards = all().chunk_by(|one, next| one.board() == next.board());
    let draw = |puzzles: &'static [Puzzle]| {
        fastrand::Rng::with_seed(16)
            .choose_multiple(puzzles.iter().filter(|it| is_wanted(&it.problem)), count)
    };
    let sample: Vec<_> = boards.flat_map(draw).collect();
    assert!(!sample.is_empty());
    sample
}

fn has_runs(problem: &Problem) -> bool {
    problem.position.board().rules().allows(Technique::Runs)
}

fn judge(problem: &Problem, cell: Cell) -> Verdict {
    problem.judge(&[], cell, Limits::new()).unwrap()
}

#[test]
fn there_are_3000_within_a_mebibyte_over_half_in_4d_and_on_every_theme() {
    let bytes: u64 = std::fs::read_dir("assets/puzzles")
        .unwrap()
        .map(|it| it.unwrap().metadata().unwrap().len())
        .sum();
    assert!(all().len() >= 3000 && bytes <= 1 << 20);
    assert_eq!(
        all().iter().map(|it| &it.id).collect::<HashSet<_>>().len(),
        all().len()
    );
    assert!(
        2 * all()
            .iter()
            .filter(|it| it.board().shape().dimensions() == 4)
            .count()
            > all().len()
    );
    for board in [board("3^4", "relay"), board("4^3", "gravity")] {
        assert!(
            all().iter().filter(|it| it.board() == board).count() >= 400,
            "{board:?}"
        );
    }
    for motif in Motif::ALL {
        assert!(
            all().iter().filter(|it| it.motif == motif).count() >= 50,
            "{motif:?}"
        );
    }
}

#[test]
fn longer_wins_are_rated_harder() {
    let mean = |moves| {
        let wins = all()
            .iter()
            .filter(|it| (it.problem.kind, it.problem.moves) == (Kind::Win, moves));
        wins.clone()
            .map(|it| usize::from(it.difficulty))
            .sum::<usize>()
            / wins.count()
    };
    assert!(
        [1, 2, 3, 4, 8].map(mean).is_sorted(),
        "{:?}",
        [1, 2, 3, 4, 8].map(mean)
    );
}

#[test]
fn no_tesseract_puzzle_is_answered_by_the_centre() {
    for Puzzle { id, problem, .. } in all().iter().filter(|it| it.board() == board("3^4", "")) {
        assert_ne!(
            problem.hint(&[], Limits::new()),
            problem.position.board().shape().centre(),
            "{id}"
        );
    }
}

#[test]
fn a_sample_is_proven_and_a_misstated_task_is_not() {
    for Puzzle { id, problem, .. } in sample(15, |_| true) {
        assert!(problem.is_proven(), "{id}");
        assert!(
            !Problem {
                moves: problem.moves + 1,
                ..problem.clone()
            }
            .is_proven(),
            "{id}"
        );
    }
}

#[test]
fn a_win_is_a_run_of_its_length_and_its_hints_solve_it() {
    for Puzzle { id, problem, .. } in sample(30, |it| it.kind == Kind::Win && has_runs(it)) {
        let Problem {
            position, moves, ..
        } = problem;
        let shortest = RunFinder::new(position.board())
            .shortest(position, Limits::new())
            .unwrap();
        assert!(
            shortest.len() == 2 * moves - 1 && plain::is_run(position, &shortest),
            "{id}"
        );
        assert!(
            !plain::has_run(&mut position.clone(), (moves - 1).min(4)),
            "{id}"
        );
        let end = after(position, &problem.solution().unwrap());
        assert_eq!(end.outcome(), Some(Outcome::Win(problem.solver())), "{id}");
    }
}

#[test]
fn a_defence_is_the_only_one_and_each_other_move_is_shown_to_lose() {
    for Puzzle { id, problem, .. } in sample(6, |it| it.kind == Kind::Defend) {
        let mut defences = Vec::new();
        for cell in problem.position.legal_moves() {
            match judge(problem, cell) {
                Verdict::Wrong { refutation } => {
                    let tried = after(&problem.position, &[cell]);
                    assert_eq!(
                        after(&tried, &refutation).outcome(),
                        Some(Outcome::Win(problem.solver().opponent()))
                    );
                    assert!(
                        !has_runs(problem) || plain::is_run(&tried, &refutation),
                        "{id}"
                    );
                }
                verdict => defences.push((cell, verdict)),
            }
        }
        let hint = problem.hint(&[], Limits::new()).unwrap();
        assert_eq!(defences, [(hint, Verdict::Solved)], "{id}");
        assert!(
            !has_runs(problem) || !plain::has_run(&mut after(&problem.position, &[hint]), 4),
            "{id}"
        );
    }
}

#[test]
fn under_relay_and_gravity_the_rules_alone_bear_out_the_short_ones() {
    let is_small = |it: &Problem| {
        let is_wide = it.position.legal_moves().count() > 16;
        let longest = if is_wide { 2 } else { 3 };
        it.moves <= longest
    };
    for Puzzle { id, problem, .. } in sample(8, |it| !has_runs(it) && is_small(it)) {
        let position = &mut problem.position.clone();
        let plies = 2 * problem.moves - 1;
        if problem.kind == Kind::Win {
            assert!(
                plain::wins_within(position, plies) && !plain::wins_within(position, plies - 1),
                "{id}"
            );
        } else {
            let holds = |&cell: &Cell| !plain::wins_within(&mut after(position, &[cell]), plies);
            assert_eq!(position.legal_moves().filter(holds).count(), 1, "{id}");
        }
    }
}

#[test]
fn every_move_that_solves_is_accepted_and_no_other() {
    let mut quiet = 0;
    let corners = vec![
        "3x3x3",
        "no-centre",
        "",
        "win",
        "7",
        "111 311 131 331 113 313 133 333",
    ];
    for row in rows(SOLVED)
        .filter(|row| row[3] == "win" && row[4] != "9")
        .chain([corners])
    {
        let position = position(row[0], row[1], row[2]);
        let moves = row[4].parse::<usize>().unwrap().div_ceil(2);
        let puzzle = Problem {
            kind: Kind::Win,
            moves,
            position: position.clone(),
        };
        let solutions: Vec<Cell> = row[5]
            .split(' ')
            .map(|name| cell(&position, name))
            .collect();
        for cell in position.legal_moves() {
            let next = after(&position, &[cell]);
            if let Verdict::Wrong { refutation } = judge(&puzzle, cell) {
                assert!(!solutions.contains(&cell), "{row:?}");
                let mut refuted = after(&next, &refutation);
                let is_lost = refuted.outcome() == Some(Outcome::Win(puzzle.solver().opponent()));
                assert!(
                    is_lost || refutation.len() == 1 && !plain::has_run(&mut refuted, moves - 1),
                    "{row:?}"
                );
            } else {
                assert!(solutions.contains(&cell), "{row:?}");
                if plain::completions(&next, puzzle.solver()).is_empty() {
                    quiet += 1;
                }
            }
        }
    }
    assert!(quiet >= 8, "{quiet}");
}

#[test]
fn an_illegal_move_or_a_stopped_search_gets_no_verdict() {
    let puzzle = &all()
        .iter()
        .find(|puzzle| puzzle.problem.moves == 10)
        .unwrap()
        .problem;
    let taken = puzzle.position.moves()[0];
    let hint = puzzle.hint(&[], Limits::new()).unwrap();
    assert_eq!(puzzle.judge(&[], taken, Limits::new()), None);
    assert_eq!(puzzle.hint(&[hint], Limits::new()), None);
    assert_eq!(puzzle.judge(&[], hint, Limits::new().until(&|| true)), None);
}
