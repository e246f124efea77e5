//! The ways of being served puzzles, and what each puts in the journal.

use super::{
    catalogue::{TOPICS, Topic},
    forms::TrainTab,
    services::Training,
};
use crate::{
    engine::puzzles::{self, Kind, Motif, Problem, Puzzle},
    record::Record,
    rules::Board,
    store::{SavedProgramme, SavedSource, journal::JournalEvent},
};

/// A puzzle is drawn by lot from those within this of the nearest in difficulty.
const SPREAD: u32 = 80;
/// Below this rating, the daily puzzle is on a board of no more than [`SMALL_BOARD`] cells.
const READY_FOR_LARGE_BOARDS: f64 = 1400.0;
const SMALL_BOARD: usize = 81;
const STREAK_START: f64 = 600.0;
const STREAK_STEP: f64 = 70.0;

#[derive(Clone, Copy)]
pub enum Programme {
    Rated(Option<Board>, Option<Motif>),
    /// For this day, even if it is solved after midnight.
    Daily(i64),
    Streak {
        /// How many have been solved.
        length: u32,
        last_difficulty: u16,
    },
    /// How many of the newest to pass over.
    Missed(usize),
    Strategy(&'static Topic, usize),
    /// One that a friend has sent.
    Shared,
}

#[derive(Clone)]
pub struct Exercise {
    pub problem: Problem,
    pub source: Source,
}

#[derive(Clone)]
pub enum Source {
    BuiltIn(&'static Puzzle),
    /// The position as the journal has it.
    OwnGame(String),
    /// The position as a game file.
    Shared(String),
}

impl Exercise {
    pub fn built_in(puzzle: &'static Puzzle) -> Self {
        Self {
            problem: puzzle.problem.clone(),
            source: Source::BuiltIn(puzzle),
        }
    }

    pub fn shared(problem: Problem) -> Self {
        let source = Source::Shared(Record::new(problem.position.clone()).to_string());
        Self { problem, source }
    }

    fn missed_win(position: &str, moves: usize) -> Option<Self> {
        let problem = problem_in(position, Kind::Win, moves)?;
        let source = Source::OwnGame(position.to_owned());
        Some(Self { problem, source })
    }

    pub fn to_saved(&self) -> SavedSource {
        match &self.source {
            Source::BuiltIn(puzzle) => SavedSource::BuiltIn {
                id: puzzle.id.clone(),
            },
            Source::OwnGame(position) => SavedSource::OwnGame {
                position: position.clone(),
                moves: self.problem.moves,
            },
            Source::Shared(position) => SavedSource::Shared {
                position: position.clone(),
                task: self.problem.kind,
                moves: self.problem.moves,
            },
        }
    }

    pub fn from_saved(saved: &SavedSource) -> Option<Self> {
        match saved {
            SavedSource::BuiltIn { id } => {
                let puzzle = puzzles::all().iter().find(|puzzle| puzzle.id == *id)?;
                Some(Self::built_in(puzzle))
            }
            SavedSource::OwnGame { position, moves } => Self::missed_win(position, *moves),
            SavedSource::Shared {
                position,
                task,
                moves,
            } => problem_in(position, *task, *moves).map(Self::shared),
        }
    }
}

fn problem_in(game_file: &str, kind: Kind, moves: usize) -> Option<Problem> {
    let position = game_file.parse::<Record>().ok()?.position().clone();
    Some(Problem {
        kind,
        moves,
        position,
    })
}

impl Programme {
    pub const NEW_STREAK: Self = Self::Streak {
        length: 0,
        last_difficulty: 0,
    };

    /// Where it is offered.
    pub fn tab(self) -> TrainTab {
        match self {
            Self::Strategy(..) => TrainTab::Lessons,
            _ => TrainTab::default(),
        }
    }

    /// `None` when it has no puzzle left.
    pub fn choose(self, training: &Training) -> Option<Exercise> {
        let ratings = training.ratings();
        let puzzle = match self {
            Self::Rated(board, motif) => {
                let fits = |puzzle: &Puzzle| {
                    board.is_none_or(|board| board == puzzle.board())
                        && motif.is_none_or(|motif| motif == puzzle.motif)
                };
                // A lesson shows the answers to its own.
                let steps = TOPICS.iter().flat_map(|topic| &topic.steps);
                let taught: Vec<&Puzzle> = steps.filter_map(|step| step.puzzle()).collect();
                let is_known = |puzzle: &Puzzle| {
                    ratings.tried.contains_key(&puzzle.id)
                        || training.is_solved(&puzzle.id)
                        || taught.iter().any(|it| it.id == puzzle.id)
                };
                let rating = ratings.puzzle_rating().value();
                draw(rating, fastrand::u64(..), fits, is_known)
            }
            // Nothing that is done today may change today's puzzle.
            Self::Daily(day) => {
                let is_known = |puzzle: &Puzzle| {
                    let first_try = ratings.tried.get(&puzzle.id);
                    first_try.is_some_and(|first_try| first_try.day < day)
                };
                let rating = ratings.puzzle_rating_before(day).value();
                let fits = |puzzle: &Puzzle| {
                    rating >= READY_FOR_LARGE_BOARDS
                        || puzzle.board().shape().cell_count() <= SMALL_BOARD
                };
                draw(rating, day.cast_unsigned(), fits, is_known)
            }
            Self::Streak {
                length,
                last_difficulty,
            } => {
                let hardest = puzzles::all().iter().map(|it| it.difficulty).max()?;
                let least = hardest.min(last_difficulty.saturating_add(1));
                let target = STREAK_START + STREAK_STEP * f64::from(length);
                let fits = |puzzle: &Puzzle| puzzle.difficulty >= least;
                draw(target, fastrand::u64(..), fits, |_| false)
            }
            Self::Strategy(topic, step) => topic.steps.get(step)?.puzzle(),
            Self::Shared => None,
            Self::Missed(passed) => {
                let missed = &ratings.missed_wins;
                let newest_first = missed.iter().rev().cycle();
                let mut in_turn = newest_first
                    .skip(passed % missed.len().max(1))
                    .take(missed.len());
                return in_turn.find_map(|win| Exercise::missed_win(&win.position, win.moves));
            }
        };
        puzzle.map(Exercise::built_in)
    }

    pub fn after(self, exercise: &Exercise, is_clean: bool) -> Self {
        match (self, &exercise.source) {
            (Self::Rated(..) | Self::Shared, _) => self,
            (Self::Daily(_), _) => Self::Rated(None, None),
            (Self::Streak { length, .. }, Source::BuiltIn(puzzle)) if is_clean => Self::Streak {
                length: length.saturating_add(1),
                last_difficulty: puzzle.difficulty,
            },
            (Self::Streak { .. }, _) => Self::NEW_STREAK,
            // A win that was found cleanly has left the list.
            (Self::Missed(_), _) if is_clean => self,
            (Self::Missed(passed), _) => Self::Missed(passed.saturating_add(1)),
            (Self::Strategy(topic, step), _) => Self::Strategy(topic, step + 1),
        }
    }

    /// For the first hint, wrong try or solution. Returns whether it moved the rating.
    pub fn note_first_result(
        self,
        exercise: &Exercise,
        is_clean: bool,
        training: &mut Training,
    ) -> bool {
        let ratings = training.ratings();
        let event = match (self, &exercise.source) {
            (Self::Rated(..) | Self::Daily(_), Source::BuiltIn(puzzle))
                if !ratings.tried.contains_key(&puzzle.id) =>
            {
                JournalEvent::Puzzle {
                    id: puzzle.id.clone(),
                    theme: puzzle.motif.word().to_owned(),
                    difficulty: puzzle.difficulty,
                    is_clean,
                }
            }
            (Self::Streak { length, .. }, _) if is_clean && length >= ratings.best_streak => {
                JournalEvent::Streak {
                    length: length.saturating_add(1),
                }
            }
            (_, Source::OwnGame(position)) if is_clean => JournalEvent::FoundWin {
                position: position.clone(),
            },
            _ => return false,
        };
        let is_rated = matches!(event, JournalEvent::Puzzle { .. });
        training.note(event);
        is_rated
    }

    pub fn note_solved(self, exercise: &Exercise, training: &mut Training) {
        if let Source::BuiltIn(puzzle) = exercise.source {
            training.note_solved(&puzzle.id);
        }
        if let Self::Daily(day) = self
            && !training.ratings().dailies.contains(&day)
        {
            training.note_on(day, JournalEvent::DailyPuzzle);
        }
    }

    pub fn to_saved(self) -> SavedProgramme {
        match self {
            Self::Rated(board, motif) => SavedProgramme::Rated {
                board: board.map(|it| [it.shape().to_string(), it.rules().to_string()]),
                theme: motif.map(|motif| motif.word().to_owned()),
            },
            Self::Daily(day) => SavedProgramme::Daily { day },
            Self::Streak {
                length,
                last_difficulty,
            } => SavedProgramme::Streak {
                length,
                last_difficulty,
            },
            Self::Missed(passed) => SavedProgramme::Missed { passed },
            Self::Shared => SavedProgramme::Shared,
            Self::Strategy(topic, step) => SavedProgramme::Strategy {
                topic: topic.key.to_owned(),
                step,
            },
        }
    }

    pub fn from_saved(saved: &SavedProgramme) -> Option<Self> {
        Some(match *saved {
            SavedProgramme::Rated {
                ref board,
                ref theme,
            } => {
                let board = board.as_ref().and_then(|[shape, rules]| {
                    Board::new(shape.parse().ok()?, rules.parse().ok()?).ok()
                });
                Self::Rated(board, theme.as_deref().and_then(Motif::from_word))
            }
            SavedProgramme::Daily { day } => Self::Daily(day),
            SavedProgramme::Streak {
                length,
                last_difficulty,
            } => Self::Streak {
                length,
                last_difficulty,
            },
            SavedProgramme::Missed { passed } => Self::Missed(passed),
            SavedProgramme::Shared => Self::Shared,
            SavedProgramme::Strategy { ref topic, step } => {
                let topic = TOPICS.iter().find(|known| known.key == topic)?;
                topic.steps.get(step)?;
                Self::Strategy(topic, step)
            }
        })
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
    let mut choices: Vec<&Puzzle> = puzzles::all().iter().filter(|it| fits(it)).collect();
    if !choices.iter().all(|puzzle| is_known(puzzle)) {
        choices.retain(|puzzle| !is_known(puzzle));
    }
    let distance = |puzzle: &Puzzle| (f64::from(puzzle.difficulty) - rating).abs() as u32;
    let nearest = choices.iter().map(|puzzle| distance(puzzle)).min()?;
    choices.retain(|puzzle| distance(puzzle) <= nearest + SPREAD);
    // A draw of `usize` would differ between a browser and the window.
    let index = fastrand::Rng::with_seed(seed).u32(..choices.len() as u32);
    Some(choices[index as usize])
}
