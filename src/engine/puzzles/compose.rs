//! Finds puzzles in games between the lower levels, which are full of missed chances.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{
    built_in::all_puzzles,
    difficulty,
    file::Collection,
    fingerprint::Fingerprints,
    marking::Marker,
    problem::{Kind, Problem},
    puzzle::Puzzle,
    theme::Motif,
};
use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        eval::heuristic::candidates,
        play::{
            arena::{play_levels, random_opening},
            level::Level,
            lower_levels::axes_of,
            searcher::{Purpose, Searcher},
        },
        search::{
            analysis::Value,
            limits::{Halt, Limits, NodeBudget},
        },
    },
    rules::{Board, Cell, Placement, Position},
};

/// With more ways to start than this, a win is no puzzle.
const MOST_SOLUTIONS: usize = 4;
/// Nor is it one if a guess among the moves that do not lose at once is right more often than once
/// in so many.
const LEAST_ODDS: usize = 3;
/// Under relay and gravity a short win is seldom further than this from the end, and is costly to
/// rule out.
const LAST_PLIES: usize = 13;
/// More pieces than this only hide the ones that matter.
const MOST_PIECES: usize = 56;

/// Up to `each` puzzles of every kind and length: the built-in ones that still pass, and then some
/// from this many games.
pub fn compose_puzzles(board: Board, each: usize, games: u64) -> Collection {
    let mut composer = Composer {
        each,
        fingerprints: Fingerprints::new(board),
        found: BTreeMap::new(),
        seen: Default::default(),
    };
    for known in all_puzzles()
        .iter()
        .filter(|puzzle| puzzle.board() == board)
    {
        composer.consider(&known.problem.position, known.problem.kind);
    }
    for seed in 0..games {
        let mut game = random_opening(board, 4, seed);
        play_levels(&mut game, [Level::ALL[seed as usize % 3]; 2], 0, seed);
        let plies = if board.rules().placement() == Placement::Free {
            game.moves().len()
        } else {
            LAST_PLIES
        };
        // One puzzle a game at most, so that no two look alike.
        (0..plies).any(|_| {
            game.undo().is_none()
                || [Kind::Win, Kind::Defend]
                    .into_iter()
                    .any(|kind| composer.consider(&game, kind))
        });
    }
    let mut puzzles: Vec<Puzzle> = composer.found.into_values().flatten().collect();
    puzzles.sort_by_key(|puzzle| puzzle.difficulty);
    Collection { board, puzzles }
}

struct Composer {
    each: usize,
    fingerprints: Fingerprints,
    found: BTreeMap<(Kind, usize), Vec<Puzzle>>,
    /// Ids, and ideas.
    seen: (FxHashSet<String>, FxHashSet<u64>),
}

impl Composer {
    /// Returns whether the position was taken.
    fn consider(&mut self, position: &Position, kind: Kind) -> bool {
        if position.moves().len() > MOST_PIECES {
            return false;
        }
        let marker = &mut Marker::new(
            position.board(),
            Limits::new().nodes(budgets::PUZZLE_POSITION),
        );
        let Ok(Some(puzzle)) = self.make(marker, position, kind) else {
            return false;
        };
        self.found
            .entry((kind, puzzle.problem.moves))
            .or_default()
            .push(puzzle);
        true
    }

    fn make(
        &mut self,
        marker: &mut Marker,
        position: &Position,
        kind: Kind,
    ) -> Result<Option<Puzzle>, Halt> {
        let is_wanted = |moves: usize| {
            self.found
                .get(&(kind, moves))
                .is_none_or(|puzzles| puzzles.len() < self.each)
        };
        let Some(problem) = Problem::examine(marker, position, kind, is_wanted)?.filter(is_hidden)
        else {
            return Ok(None);
        };
        let is_sound = kind == Kind::Defend || has_few_solutions(marker, &problem)?;
        let Some(solution) = is_sound.then(|| problem.solution()).flatten() else {
            return Ok(None);
        };
        // Where any cell may be played, the centre is everybody's first guess.
        let grid = &mut Grid::new(position);
        let is_centre = grid.has_runs() && Some(solution[0]) == position.board().shape().centre();
        if is_centre || kind == Kind::Defend && !holds(position, solution[0]) {
            return Ok(None);
        }
        let idea = match kind {
            Kind::Win => solution.clone(),
            Kind::Defend => [
                solution.clone(),
                stopped_win(marker, &problem, solution[0])?,
            ]
            .concat(),
        };
        let id = self.fingerprints.of_position(position);
        if !self
            .seen
            .1
            .insert(self.fingerprints.of_idea(&problem, &idea))
            || !self.seen.0.insert(id.clone())
        {
            return Ok(None);
        }
        let difficulty = difficulty::estimate(marker, &problem, &solution)?;
        Ok(Some(Puzzle {
            id,
            motif: Motif::of(&problem, solution[0]),
            difficulty,
            problem,
        }))
    }
}

/// A single line is a puzzle only if it is the hardest kind to see. In a longer one, a forced move
/// would give it away.
fn is_hidden(problem: &Problem) -> bool {
    let (grid, solver) = (Grid::new(&problem.position), problem.solver());
    let board = grid.board();
    let is_long = |line| axes_of(board, line) == board.shape().dimensions();
    match (problem.kind, problem.moves) {
        (Kind::Defend, 1) if board.rules().placement() == Placement::Relay => {
            grid.legal().len() > LEAST_ODDS
        }
        (Kind::Win, 1) => grid.open_lines(solver, 1).all(is_long),
        (Kind::Defend, 1) => grid.open_lines(solver.opponent(), 1).all(is_long),
        _ => grid.sensible_moves().len() >= LEAST_ODDS,
    }
}

fn has_few_solutions(marker: &mut Marker, problem: &Problem) -> Result<bool, Halt> {
    let grid = &mut Grid::new(&problem.position);
    let choices = if problem.moves == 1 {
        grid.legal()
    } else {
        grid.sensible_moves()
    }
    .len();
    let (most, mut solutions) = (MOST_SOLUTIONS.min(choices / LEAST_ODDS), 0);
    for cell in candidates(grid, 0) {
        solutions +=
            usize::from(solutions <= most && marker.starts_win(grid, cell, problem.moves)?);
    }
    Ok(solutions <= most)
}

/// A threat may only put the trouble off, so the defence must hold once it is answered.
fn holds(position: &Position, defence: Cell) -> bool {
    let (mut after, budget) = (
        position.clone(),
        &mut NodeBudget::new(Limits::new().nodes(budgets::PUZZLE_DEFENCE)),
    );
    after.play(defence).is_ok()
        && Searcher::new(position.board(), 0, 1, 0)
            .assess(&after, Purpose::Survey, budget)
            .value
            != Value::Win
}

/// What the opponent would do after a pass, or where there is no passing after the likeliest other
/// move.
fn stopped_win(marker: &mut Marker, problem: &Problem, defence: Cell) -> Result<Vec<Cell>, Halt> {
    let grid = &mut Grid::new(&problem.position);
    let other = candidates(grid, 0)
        .into_iter()
        .chain(grid.legal().cells())
        .find(|&cell| cell != defence);
    let line = match other.filter(|_| !grid.has_runs()) {
        Some(other) => grid.after(other, |grid| marker.forced_line(grid, problem.moves)),
        None => grid.after_pass(|grid| marker.forced_line(grid, problem.moves)),
    };
    Ok(line?.unwrap_or_default())
}
