//! The ways of being served puzzles, and what each puts in the records.

use super::topics::Topic;
use crate::{
    engine::puzzles::{self, Kind, Motif, Problem, Puzzle},
    modes::{Shared, training},
    record::Record,
    rules::Board,
    store::journal::Deed,
};

/// A puzzle is drawn by lot from those within this of the nearest in difficulty.
const SPREAD: u32 = 80;
const STREAK_START: f64 = 600.0;
const STREAK_STEP: f64 = 70.0;

#[derive(Clone, Copy)]
pub enum Programme {
    Rated(Option<Board>, Option<Motif>),
    /// For this day, even if it is solved after midnight.
    Daily(i64),
    /// How many have been solved, and the difficulty of the last.
    Streak(u32, u16),
    /// How many of the newest to pass over.
    Missed(usize),
    Strategy(&'static Topic, usize),
}

#[derive(Clone)]
pub struct Exercise {
    pub problem: Problem,
    pub origin: Origin,
}

#[derive(Clone)]
pub enum Origin {
    BuiltIn(&'static Puzzle),
    /// The position as the records have it.
    OwnGame(String),
}

impl Programme {
    pub const NEW_STREAK: Self = Self::Streak(0, 0);

    pub(super) fn choose(self, shared: &Shared) -> Option<Exercise> {
        let (records, solved) = (&shared.training.records, &shared.training.solved);
        let is_known =
            |puzzle: &Puzzle| records.tried.contains_key(&puzzle.id) || solved.contains(&puzzle.id);
        let puzzle = match self {
            Self::Rated(board, motif) => {
                let fits = |it: &Puzzle| {
                    board.is_none_or(|board| board == it.board())
                        && motif.is_none_or(|motif| motif == it.motif)
                };
                draw(
                    records.puzzle_rating().value(),
                    fastrand::u64(..),
                    fits,
                    is_known,
                )
            }
            // Nothing that is done today may change today's puzzle.
            Self::Daily(day) => {
                let is_old =
                    |it: &Puzzle| records.tried.get(&it.id).is_some_and(|&tried| tried < day);
                draw(
                    records.puzzle_rating_before(day).value(),
                    day.cast_unsigned(),
                    |_| true,
                    is_old,
                )
            }
            Self::Streak(length, last) => {
                let hardest = puzzles::all().iter().map(|it| it.difficulty).max()?;
                let target = STREAK_START + STREAK_STEP * f64::from(length);
                draw(
                    target,
                    fastrand::u64(..),
                    |it| it.difficulty >= hardest.min(last + 1),
                    |_| false,
                )
            }
            Self::Strategy(topic, step) => topic.steps.get(step)?.puzzle(),
            Self::Missed(passed) => {
                let read = |(text, moves): &(String, usize)| {
                    let position = Record::from_text(text, None).ok()?.position().clone();
                    let problem = Problem {
                        kind: Kind::Win,
                        moves: *moves,
                        position,
                    };
                    Some(Exercise {
                        problem,
                        origin: Origin::OwnGame(text.clone()),
                    })
                };
                let count = records.missed_wins.len();
                return records
                    .missed_wins
                    .iter()
                    .rev()
                    .cycle()
                    .skip(passed)
                    .take(count)
                    .find_map(read);
            }
        }?;
        Some(Exercise {
            problem: puzzle.problem.clone(),
            origin: Origin::BuiltIn(puzzle),
        })
    }

    pub(super) fn after(self, exercise: &Exercise, is_clean: bool) -> Self {
        match (self, &exercise.origin) {
            (Self::Daily(_), _) => Self::Rated(None, None),
            (Self::Streak(length, _), Origin::BuiltIn(puzzle)) if is_clean => {
                Self::Streak(length + 1, puzzle.difficulty)
            }
            (Self::Streak(..), _) => Self::NEW_STREAK,
            // A win that was found cleanly has left the list.
            (Self::Missed(passed), _) => Self::Missed(passed + usize::from(!is_clean)),
            (Self::Strategy(topic, step), _) => Self::Strategy(topic, step + 1),
            (Self::Rated(..), _) => self,
        }
    }

    /// For the first hint, wrong try or solution. Returns whether it moved the rating.
    pub(super) fn note_first_result(
        self,
        exercise: &Exercise,
        is_clean: bool,
        shared: &mut Shared,
    ) -> bool {
        let records = &shared.training.records;
        let deed = match (self, &exercise.origin) {
            (Self::Rated(..) | Self::Daily(_), Origin::BuiltIn(it))
                if !records.tried.contains_key(&it.id) =>
            {
                Deed::Puzzle {
                    id: it.id.clone(),
                    theme: it.motif.word().to_owned(),
                    difficulty: it.difficulty,
                    is_clean,
                }
            }
            (Self::Streak(length, _), _) if is_clean && length >= records.best_streak => {
                Deed::Streak { length: length + 1 }
            }
            (_, Origin::OwnGame(position)) if is_clean => Deed::FoundWin {
                position: position.clone(),
            },
            _ => return false,
        };
        let is_rated = matches!(deed, Deed::Puzzle { .. });
        training::note(deed, shared);
        is_rated
    }

    pub(super) fn note_solved(self, exercise: &Exercise, shared: &mut Shared) {
        if let Origin::BuiltIn(puzzle) = exercise.origin {
            training::note_solved(&puzzle.id, shared);
        }
        if let Self::Daily(day) = self
            && !shared.training.records.dailies.contains(&day)
        {
            training::note_on(day, Deed::DailyPuzzle, shared);
        }
    }
}

/// A puzzle near this rating, and the same for the same seed. Known ones come back only when there
/// are no others.
fn draw(
    rating: f64,
    seed: u64,
    fits: impl Fn(&Puzzle) -> bool,
    is_known: impl Fn(&Puzzle) -> bool,
) -> Option<&'static Puzzle> {
    let rank = |puzzle: &Puzzle| {
        (
            is_known(puzzle),
            (f64::from(puzzle.difficulty) - rating).abs() as u32,
        )
    };
    let fitting = || puzzles::all().iter().filter(|puzzle| fits(puzzle));
    let (are_known, least) = fitting().map(rank).min()?;
    let near =
        Vec::from_iter(fitting().filter(|puzzle| rank(puzzle) <= (are_known, least + SPREAD)));
    // A draw of `usize` would differ between a browser and the window.
    near.get(fastrand::Rng::with_seed(seed).u32(..near.len() as u32) as usize)
        .copied()
}
