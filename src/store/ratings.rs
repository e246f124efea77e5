//! The player's ratings and records, worked out from the journal.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    fmt,
};

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};
use unicode_normalization::UnicodeNormalization;

use super::journal::{JournalEvent, Note, Standing};
use crate::{
    engine::{Level, arena::Tally, ladder::Ladder, puzzles::Motif},
    game::{Controller, GameId},
    rules::Board,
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
pub struct Rating(Glicko2Rating);

impl Rating {
    fn new(rating: f64, deviation: f64) -> Self {
        Self(Glicko2Rating {
            rating,
            deviation,
            ..Glicko2Rating::new()
        })
    }

    pub fn value(self) -> f64 {
        self.0.rating
    }

    /// Returns the change.
    fn meet(&mut self, opponent: Self, result: Standing) -> f64 {
        let outcome = match result {
            Standing::Won => Outcomes::WIN,
            Standing::Drew => Outcomes::DRAW,
            Standing::Lost => Outcomes::LOSS,
        };
        let before = self.value();
        (self.0, _) = glicko2(&self.0, &opponent.0, &outcome, &Glicko2Config::new());
        self.value() - before
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_settled = self.0.deviation <= SETTLED_DEVIATION;
        let doubt = if is_settled { "" } else { "?" };
        write!(f, "{:.0}{doubt}", self.value())
    }
}

/// The player's place on one board's ladder.
#[derive(Clone, Copy)]
pub struct LadderStanding {
    pub ladder: &'static Ladder,
    pub rating: Rating,
    pub results: [Tally; 5],
}

impl LadderStanding {
    /// The level rated nearest to the player, and of equals the one met least.
    pub fn next_opponent(&self) -> Level {
        let rank = |&level: &Level| {
            let distance = (self.ladder.rating(level) - self.rating.value()).abs();
            (distance as u32, self.results[level.index()].games())
        };
        let nearest = Level::ALL.into_iter().min_by_key(rank);
        nearest.unwrap_or(Controller::USUAL_LEVEL)
    }
}

/// The games between two people at one screen.
pub struct HeadToHead {
    pub names: [String; 2],
    /// The first name's.
    pub results: Tally,
}

impl HeadToHead {
    /// The place in `names` of the first of these two, if they are this pair. Letter case does not
    /// matter, and nor does the way in which an accent is encoded.
    fn place_of(&self, names: &[String; 2]) -> Option<usize> {
        let folded = |name: &String| name.trim().to_lowercase().nfc().collect::<String>();
        let known = self.names.each_ref().map(folded);
        let [first, second] = names.each_ref().map(folded);
        (0..2).find(|&place| known[place] == first && known[1 - place] == second)
    }
}

#[derive(Clone, Copy, Default)]
pub struct MotifScore {
    pub clean: u32,
    pub tried: u32,
}

pub struct MissedWin {
    /// A game file.
    pub position: String,
    /// The length of the win.
    pub moves: usize,
}

/// A puzzle's first try, the only one that is rated.
pub struct FirstTry {
    pub day: i64,
    pub rating_change: f64,
}

#[derive(Default)]
pub struct Ratings {
    /// By the puzzle's id.
    pub tried: HashMap<String, FirstTry>,
    pub by_motif: BTreeMap<Motif, MotifScore>,
    pub dailies: BTreeSet<i64>,
    pub best_streak: u32,
    /// The newest last.
    pub missed_wins: Vec<MissedWin>,
    pub pairs: Vec<HeadToHead>,
    /// At the end of each day on which it changed.
    puzzle_ratings: BTreeMap<i64, Rating>,
    ladders: Vec<(Board, LadderStanding)>,
    /// What each rated game did to the rating, by its id.
    changes: HashMap<String, f64>,
}

impl Ratings {
    pub fn of<'a>(notes: impl Iterator<Item = &'a Note>) -> Self {
        let mut notes: Vec<&Note> = notes.collect();
        notes.sort_by_key(|note| note.at);
        let mut ratings = Self::default();
        let mut counted: HashSet<&str> = HashSet::new();
        let mut missed: HashSet<(Option<&str>, &str)> = HashSet::new();
        for note in notes {
            if let JournalEvent::RatedGame { game, .. } | JournalEvent::HotSeatGame { game, .. } =
                &note.event
                && !counted.insert(game)
            {
                continue;
            }
            if let JournalEvent::MissedWin { game, position, .. } = &note.event
                && !missed.insert((game.as_deref(), position))
            {
                continue;
            }
            ratings.count(note);
        }
        ratings
    }

    pub fn puzzle_rating(&self) -> Rating {
        self.puzzle_rating_before(i64::MAX)
    }

    pub fn puzzle_rating_before(&self, day: i64) -> Rating {
        match self.puzzle_ratings.range(..day).next_back() {
            Some((_, rating)) => *rating,
            None => Rating::new(FIRST_PUZZLE_RATING, FIRST_DEVIATION),
        }
    }

    /// A run is not broken until a whole day has gone by without one.
    pub fn days_in_a_row(&self, today: i64) -> usize {
        let is_done = |day: &i64| self.dailies.contains(day);
        let last = if is_done(&today) { today } else { today - 1 };
        (0..).map(|ago| last - ago).take_while(is_done).count()
    }

    /// `None` unless the board has a ladder.
    pub fn on_ladder(&self, board: Board) -> Option<LadderStanding> {
        if let Some((_, standing)) = self.ladders.iter().find(|(known, _)| *known == board) {
            return Some(*standing);
        }
        let ladder = Ladder::built_in(board)?;
        Some(LadderStanding {
            ladder,
            rating: Rating::new(ladder.rating(Controller::USUAL_LEVEL), FIRST_DEVIATION),
            results: Default::default(),
        })
    }

    /// The board of the latest rated game.
    pub fn last_ladder(&self) -> Option<Board> {
        self.ladders.last().map(|&(board, _)| board)
    }

    /// What one game did to the rating, if it has been counted.
    pub fn change_from(&self, game: GameId) -> Option<f64> {
        self.changes.get(&game.to_string()).copied()
    }

    pub fn between(&self, names: &[String; 2]) -> Option<&HeadToHead> {
        let mut pairs = self.pairs.iter();
        pairs.find(|pair| pair.place_of(names).is_some())
    }

    fn count(&mut self, note: &Note) {
        match &note.event {
            JournalEvent::RatedGame {
                game,
                board,
                rules,
                level,
                result,
            } => {
                if let (Ok(shape), Ok(rules)) = (board.parse(), rules.parse())
                    && let Ok(board) = Board::new(shape, rules)
                    && let Some(level) = Level::new(*level)
                {
                    self.rate_game(game, board, level, *result);
                }
            }
            JournalEvent::HotSeatGame { names, result, .. } => self.count_pair(names, *result),
            JournalEvent::Puzzle {
                id,
                theme,
                difficulty,
                is_clean,
            } => {
                if !self.tried.contains_key(id) {
                    self.rate_puzzle(id, note.day, *difficulty, *is_clean);
                    self.count_motif(theme, *is_clean);
                }
            }
            JournalEvent::DailyPuzzle => _ = self.dailies.insert(note.day),
            JournalEvent::Streak { length } => self.best_streak = self.best_streak.max(*length),
            JournalEvent::MissedWin {
                position, moves, ..
            } => {
                self.missed_wins.retain(|it| it.position != *position);
                self.missed_wins.push(MissedWin {
                    position: position.clone(),
                    moves: *moves,
                });
            }
            JournalEvent::FoundWin { position } => {
                self.missed_wins.retain(|it| it.position != *position);
            }
        }
    }

    fn rate_game(&mut self, game: &str, board: Board, level: Level, result: Standing) {
        let Some(mut standing) = self.on_ladder(board) else {
            return;
        };
        let opponent = Rating::new(standing.ladder.rating(level), LEVEL_DEVIATION);
        let change = standing.rating.meet(opponent, result);
        tally(&mut standing.results[level.index()], result);
        self.changes.insert(game.to_owned(), change);
        self.ladders.retain(|(known, _)| *known != board);
        self.ladders.push((board, standing));
    }

    fn rate_puzzle(&mut self, id: &str, day: i64, difficulty: u16, is_clean: bool) {
        let result = if is_clean {
            Standing::Won
        } else {
            Standing::Lost
        };
        let mut rating = self.puzzle_rating();
        let rating_change = rating.meet(Rating::new(difficulty.into(), PUZZLE_DEVIATION), result);
        let first_try = FirstTry { day, rating_change };
        self.tried.insert(id.to_owned(), first_try);

        // A journey west can turn the calendar back.
        let last_day = self.puzzle_ratings.keys().next_back().copied();
        let day = last_day.map_or(day, |last| last.max(day));
        self.puzzle_ratings.insert(day, rating);
    }

    fn count_motif(&mut self, theme: &str, is_clean: bool) {
        if let Some(motif) = Motif::from_word(theme) {
            let score = self.by_motif.entry(motif).or_default();
            score.tried += 1;
            if is_clean {
                score.clean += 1;
            }
        }
    }

    fn count_pair(&mut self, names: &[String; 2], result: Standing) {
        if self.between(names).is_none() {
            self.pairs.push(HeadToHead {
                names: names.clone(),
                results: Tally::default(),
            });
        }
        for pair in &mut self.pairs {
            match pair.place_of(names) {
                Some(0) => tally(&mut pair.results, result),
                Some(_) => tally(&mut pair.results, result.of_opponent()),
                None => {}
            }
        }
    }
}

fn tally(results: &mut Tally, result: Standing) {
    match result {
        Standing::Won => results.wins += 1,
        Standing::Drew => results.draws += 1,
        Standing::Lost => results.losses += 1,
    }
}
