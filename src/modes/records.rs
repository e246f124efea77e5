//! The player's ratings and records, worked out from the journal.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use crate::{
    engine::{Level, arena::Tally, ladder::Ladder, puzzles::Motif},
    game::Controller,
    rules::{Board, Outcome, Player},
    store::journal::{Deed, Note},
};

const FIRST_PUZZLE_RATING: f64 = 1000.0;
/// Glicko's own 350 would let a first loss halve the rating.
const FIRST_DEVIATION: f64 = 220.0;
/// How unsure a level's rating is, and a puzzle's, which is only an estimate.
const LEVEL_DEVIATION: f64 = 60.0;
const PUZZLE_DEVIATION: f64 = 150.0;
/// A rating less sure than this is shown with a question mark.
const SETTLED_DEVIATION: f64 = 110.0;

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    glicko: Glicko2Rating,
    /// What the last result did to it.
    pub change: f64,
}

impl Rating {
    fn new(rating: f64) -> Self {
        Self {
            glicko: Glicko2Rating {
                rating,
                deviation: FIRST_DEVIATION,
                ..Glicko2Rating::new()
            },
            change: 0.0,
        }
    }

    pub fn value(self) -> f64 {
        self.glicko.rating
    }

    fn meet(&mut self, rating: f64, deviation: f64, lead: i8) {
        let outcome = [Outcomes::LOSS, Outcomes::DRAW, Outcomes::WIN][(lead.signum() + 1) as usize];
        let opponent = Glicko2Rating {
            rating,
            deviation,
            ..Glicko2Rating::new()
        };
        let (glicko, _) = glicko2(&self.glicko, &opponent, &outcome, &Glicko2Config::new());
        *self = Self {
            glicko,
            change: glicko.rating - self.value(),
        };
    }
}

impl std::fmt::Display for Rating {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{:.0}{}",
            self.value(),
            if self.glicko.deviation > SETTLED_DEVIATION {
                "?"
            } else {
                ""
            }
        )
    }
}

/// The player's place on one board's ladder.
#[derive(Clone, Copy)]
pub struct Climb {
    pub ladder: &'static Ladder,
    pub rating: Rating,
    pub results: [Tally; 5],
}

impl Climb {
    /// The level rated nearest to the player, and of equals the one met least.
    pub fn next_opponent(&self) -> Level {
        let distance =
            |level: Level| (self.ladder.rating(level) - self.rating.value()).abs() as u32;
        let nearest = Level::ALL
            .into_iter()
            .min_by_key(|&it| (distance(it), self.results[it.index()].games()));
        nearest.unwrap_or(Controller::USUAL_LEVEL)
    }
}

#[derive(Default)]
pub struct Records {
    /// At the end of each day on which it changed.
    puzzle_ratings: BTreeMap<i64, Rating>,
    /// The day on which each puzzle was first tried.
    pub tried: HashMap<String, i64>,
    /// Puzzles solved cleanly, and puzzles tried.
    pub by_motif: BTreeMap<Motif, [u32; 2]>,
    pub dailies: BTreeSet<i64>,
    pub best_streak: u32,
    /// Positions as game files, and the lengths of their wins, the newest last.
    pub missed_wins: Vec<(String, usize)>,
    climbs: Vec<(Board, Climb)>,
    /// The results are the first name's.
    pub pairs: Vec<([String; 2], Tally)>,
}

impl Records {
    pub fn of<'a>(notes: impl Iterator<Item = &'a Note>) -> Self {
        let mut notes: Vec<&Note> = notes.collect();
        notes.sort_by_key(|note| note.at);
        let (mut records, mut seen) = (Self::default(), HashSet::<&str>::new());
        for Note { day, deed, .. } in notes {
            match deed {
                Deed::RatedGame {
                    game,
                    board,
                    rules,
                    level,
                    lead,
                } if seen.insert(game) => {
                    let board = board
                        .parse()
                        .ok()
                        .zip(rules.parse().ok())
                        .and_then(|(it, rules)| Board::new(it, rules).ok());
                    board
                        .zip(Level::new(*level))
                        .into_iter()
                        .for_each(|(it, level)| records.rate_game(it, level, *lead));
                }
                Deed::HotSeatGame { game, names, lead } if seen.insert(game) => {
                    records.count_pair(names, *lead)
                }
                Deed::Puzzle {
                    id,
                    theme,
                    difficulty,
                    is_clean,
                } if !records.tried.contains_key(id) => {
                    records.tried.insert(id.clone(), *day);
                    records.rate_puzzle(*day, Motif::from_word(theme), *difficulty, *is_clean);
                }
                Deed::DailyPuzzle => _ = records.dailies.insert(*day),
                Deed::Streak { length } => records.best_streak = records.best_streak.max(*length),
                Deed::MissedWin { position, moves } if seen.insert(position) => {
                    records.missed_wins.push((position.clone(), *moves))
                }
                Deed::FoundWin { position } => {
                    records.missed_wins.retain(|(missed, _)| missed != position)
                }
                _ => {}
            }
        }
        records
    }

    pub fn puzzle_rating(&self) -> Rating {
        self.puzzle_rating_before(i64::MAX)
    }

    pub fn puzzle_rating_before(&self, day: i64) -> Rating {
        self.puzzle_ratings
            .range(..day)
            .next_back()
            .map_or(Rating::new(FIRST_PUZZLE_RATING), |(_, rating)| *rating)
    }

    /// A run is not broken until a whole day has gone by without one.
    pub fn days_in_a_row(&self, today: i64) -> usize {
        let last = today - i64::from(!self.dailies.contains(&today));
        (0..)
            .take_while(|ago| self.dailies.contains(&(last - ago)))
            .count()
    }

    /// `None` unless the board has a ladder.
    pub fn climb(&self, board: Board) -> Option<Climb> {
        let ladder = Ladder::built_in(board)?;
        let fresh = Climb {
            ladder,
            rating: Rating::new(ladder.rating(Controller::USUAL_LEVEL)),
            results: Default::default(),
        };
        Some(
            self.climbs
                .iter()
                .find(|(known, _)| *known == board)
                .map_or(fresh, |(_, climb)| *climb),
        )
    }

    /// Its place in `pairs`, and whether the names stand there the other way round. Letter case
    /// does not matter.
    pub fn find_pair(&self, names: &[String; 2]) -> Option<(usize, bool)> {
        let folded = |names: &[String; 2]| names.each_ref().map(|name| name.trim().to_lowercase());
        let [first, second] = folded(names);
        self.pairs
            .iter()
            .enumerate()
            .find_map(|(index, (known, _))| {
                let [one, other] = folded(known);
                let is_reversed = (&one, &other) == (&second, &first);
                (is_reversed || (one, other) == (first.clone(), second.clone()))
                    .then_some((index, is_reversed))
            })
    }

    fn rate_game(&mut self, board: Board, level: Level, lead: i8) {
        let Some(mut climb) = self.climb(board) else {
            return;
        };
        climb
            .rating
            .meet(climb.ladder.rating(level), LEVEL_DEVIATION, lead);
        count(&mut climb.results[level.index()], lead);
        self.climbs.retain(|(known, _)| *known != board);
        self.climbs.push((board, climb));
    }

    fn rate_puzzle(&mut self, day: i64, motif: Option<Motif>, difficulty: u16, is_clean: bool) {
        let mut rating = self.puzzle_rating();
        rating.meet(
            difficulty.into(),
            PUZZLE_DEVIATION,
            if is_clean { 1 } else { -1 },
        );
        // A journey west can turn the calendar back.
        let day = self
            .puzzle_ratings
            .keys()
            .next_back()
            .map_or(day, |&last| last.max(day));
        self.puzzle_ratings.insert(day, rating);
        if let Some([clean, tried]) = motif.map(|motif| self.by_motif.entry(motif).or_default()) {
            (*clean, *tried) = (*clean + u32::from(is_clean), *tried + 1);
        }
    }

    fn count_pair(&mut self, names: &[String; 2], lead: i8) {
        let (index, is_reversed) = self.find_pair(names).unwrap_or_else(|| {
            self.pairs.push((names.clone(), Tally::default()));
            (self.pairs.len() - 1, false)
        });
        count(
            &mut self.pairs[index].1,
            if is_reversed { -lead.signum() } else { lead },
        );
    }
}

fn count(tally: &mut Tally, lead: i8) {
    let outcomes = [
        Outcome::Win(Player::O),
        Outcome::Draw,
        Outcome::Win(Player::X),
    ];
    tally.record(outcomes[(lead.signum() + 1) as usize], Player::X);
}
