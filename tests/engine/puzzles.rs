//! Every puzzle proven again, and the judging of moves.

use std::collections::HashSet;

use hypertac::{
    engine::{
        Limits, RunFinder,
        puzzles::{Kind, Puzzle, Verdict, all, by_id, daily},
    },
    rules::{Cell, Outcome},
};

use super::{SOLVED, after, cell, plain, position, rows};

fn of_kind(kind: Kind) -> impl Iterator<Item = &'static Puzzle> {
    all().iter().filter(move |puzzle| puzzle.kind == kind)
}

fn judge(puzzle: &Puzzle, cell: Cell) -> Verdict {
    puzzle.judge(&[], cell, Limits::new()).unwrap()
}

#[test]
fn there_are_300_on_three_boards_in_every_grade() {
    assert!(all().len() >= 300);
    assert!(all().iter().all(|puzzle| by_id(&puzzle.id) == Some(puzzle)));
    for (shape, longest) in [("3x3x3x3", 3), ("4x4x4", 10), ("4x4x4x4", 10)] {
        let has = |kind, moves| {
            of_kind(kind).any(|puzzle| puzzle.moves == moves && puzzle.position.board().shape().to_string() == shape)
        };
        assert!(
            (1..=longest).all(|moves| has(Kind::Win, moves)) && (2..=6).any(|moves| has(Kind::Defend, moves)),
            "{shape}"
        );
    }
    assert_eq!(all().iter().map(Puzzle::grade).collect::<HashSet<_>>(), (1..=5).collect());
}

#[test]
fn every_win_is_a_run_of_its_length_and_its_hints_solve_it() {
    for puzzle in of_kind(Kind::Win) {
        let shortest = RunFinder::new(puzzle.position.board()).shortest(&puzzle.position, Limits::new()).unwrap();
        assert!(shortest.len() == 2 * puzzle.moves - 1 && plain::is_run(&puzzle.position, &shortest), "{}", puzzle.id);
        assert!(!plain::has_run(&mut puzzle.position.clone(), (puzzle.moves - 1).min(4)), "{}", puzzle.id);

        let mut played = Vec::new();
        loop {
            let cell = puzzle.hint(&played, Limits::new()).unwrap();
            let verdict = puzzle.judge(&played, cell, Limits::new()).unwrap();
            played.push(cell);
            match verdict {
                Verdict::Correct { reply } => played.push(reply),
                Verdict::Solved => break,
                Verdict::Wrong { .. } => panic!("{} refuses its own hint", puzzle.id),
            }
        }
        assert_eq!(after(&puzzle.position, &played).outcome(), Some(Outcome::Win(puzzle.solver())), "{}", puzzle.id);
        assert!(played.len() < 2 * puzzle.moves, "{}", puzzle.id);
    }
}

#[test]
fn every_defence_is_the_only_one_and_each_other_move_is_shown_to_lose() {
    for puzzle in of_kind(Kind::Defend) {
        let mut defences = Vec::new();
        for cell in puzzle.position.legal_moves() {
            match judge(puzzle, cell) {
                Verdict::Wrong { refutation } => assert!(plain::is_run(&after(&puzzle.position, &[cell]), &refutation)),
                verdict => defences.push((cell, verdict)),
            }
        }
        let hint = puzzle.hint(&[], Limits::new()).unwrap();
        assert_eq!(defences, [(hint, Verdict::Solved)], "{}", puzzle.id);
        assert!(!plain::has_run(&mut after(&puzzle.position, &[hint]), 4), "{}", puzzle.id);
    }
}

#[test]
fn every_move_that_solves_is_accepted_and_no_other() {
    let mut quiet = 0;
    let corners = vec!["3x3x3", "no-centre", "", "win", "7", "111 311 131 331 113 313 133 333"];
    for row in rows(SOLVED).filter(|row| row[3] == "win" && row[4] != "9").chain([corners]) {
        let (position, moves) = (position(row[0], row[1], row[2]), row[4].parse::<usize>().unwrap().div_ceil(2));
        let puzzle = Puzzle { id: String::new(), kind: Kind::Win, moves, position: position.clone() };
        let solutions: Vec<Cell> = row[5].split(' ').map(|name| cell(&position, name)).collect();
        for cell in position.legal_moves() {
            let next = after(&position, &[cell]);
            if let Verdict::Wrong { refutation } = judge(&puzzle, cell) {
                assert!(!solutions.contains(&cell), "{row:?}");
                let mut refuted = after(&next, &refutation);
                let is_lost = refuted.outcome() == Some(Outcome::Win(puzzle.solver().opponent()));
                assert!(is_lost || refutation.len() == 1 && !plain::has_run(&mut refuted, moves - 1), "{row:?}");
            } else {
                assert!(solutions.contains(&cell), "{row:?}");
                quiet += usize::from(plain::completions(&next, puzzle.solver()).is_empty());
            }
        }
    }
    assert!(quiet >= 8, "{quiet}");
}

#[test]
fn an_illegal_move_or_a_stopped_search_gets_no_verdict() {
    let puzzle = of_kind(Kind::Win).find(|puzzle| puzzle.moves == 10).unwrap();
    let (taken, hint) = (puzzle.position.moves()[0], puzzle.hint(&[], Limits::new()).unwrap());
    assert_eq!(puzzle.judge(&[], taken, Limits::new()), None);
    assert_eq!(puzzle.hint(&[hint], Limits::new()), None);
    assert_eq!(puzzle.judge(&[], hint, Limits::new().until(&|| true)), None);
}

#[test]
fn the_daily_puzzle_does_not_repeat_for_months() {
    let ids: HashSet<_> = (-100..150).map(|day| &daily(day).unwrap().id).collect();
    assert_eq!(ids.len(), 250);
    assert!(daily(i64::MIN).is_some() && daily(i64::MAX).is_some());
}
