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
            purpose::Purpose,
            searcher::Searcher,
        },
        search::{
            analysis::Value,
            limits::{Halt, Limits, NodeBudget},
        },
    },
    rules::{Board, Cell, Position, Technique},
};

/// With more ways to start than this, a win is no puzzle.
const MOST_SOLUTIONS: usize = 4;
/// Nor is it one if a guess among the moves that do not lose at once is right more often than once
/// in so many.
const LEAST_ODDS: usize = 3;
/// Where there are no runs, a short win is seldom further than this from the end, and is costly to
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
        ids: FxHashSet::default(),
        ideas: FxHashSet::default(),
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
        let plies = if board.rules().allows(Technique::Runs) {
            game.moves().len()
        } else {
            LAST_PLIES
        };
        // One puzzle a game at most, so that no two look alike.
        for _ in 0..plies {
            if game.undo().is_none()
                || composer.consider(&game, Kind::Win)
                || composer.consider(&game, Kind::Defend)
            {
                break;
            }
        }
    }
    let mut puzzles: Vec<Puzzle> = composer.found.into_values().flatten().collect();
    puzzles.sort_by_key(|puzzle| puzzle.difficulty);
    Collection { board, puzzles }
}

struct Composer {
    each: usize,
    fingerprints: Fingerprints,
    found: BTreeMap<(Kind, usize), Vec<Puzzle>>,
    ids: FxHashSet<String>,
    ideas: FxHashSet<u64>,
}

impl Composer {
    /// Returns whether the position was taken.
    fn consider(&mut self, position: &Position, kind: Kind) -> bool {
        if position.piece_count() > MOST_PIECES {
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
        // 1. The position must set a task that is wanted, and that a guess would not do.
        let is_wanted = |moves: usize| {
            self.found
                .get(&(kind, moves))
                .is_none_or(|puzzles| puzzles.len() < self.each)
        };
        let Some(problem) = Problem::examine(marker, position, kind, is_wanted)? else {
            return Ok(None);
        };
        if !is_hidden(&problem) || (kind == Kind::Win && !has_few_solutions(marker, &problem)?) {
            return Ok(None);
        }
        let Some(solution) = problem.solution() else {
            return Ok(None);
        };
        // Where any cell may be played, the centre is everybody's first guess.
        let board = position.board();
        if board.rules().allows(Technique::Runs) && Some(solution[0]) == board.shape().centre() {
            return Ok(None);
        }

        // 2. A defence must hold.
        let mut idea = solution.clone();
        if kind == Kind::Defend {
            if !holds(position, solution[0]) {
                return Ok(None);
            }
            idea.extend(stopped_win(marker, &problem, solution[0])?);
        }

        // 3. Both the idea and the position must be new.
        let idea = self.fingerprints.of_idea(&problem, &idea);
        let id = self.fingerprints.of_position(position);
        if !self.ideas.insert(idea) || !self.ids.insert(id.clone()) {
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
    let grid = Grid::new(&problem.position);
    let solver = problem.solver();
    let board = grid.board();
    let is_long = |line| axes_of(board, line) == board.shape().dimensions();
    match (problem.kind, problem.moves) {
        (Kind::Defend, 1) if board.rules().placement().sends_to_flat() => {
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
    };
    let most = MOST_SOLUTIONS.min(choices.len() / LEAST_ODDS);
    let mut solutions = 0;
    for cell in candidates(grid, 0) {
        if marker.starts_win(grid, cell, problem.moves)? {
            solutions += 1;
        }
        if solutions > most {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A threat may only put the trouble off, so the defence must hold once it is answered.
fn holds(position: &Position, defence: Cell) -> bool {
    let mut after = position.clone();
    after.play(defence).expect("a solution is legal");
    let budget = &mut NodeBudget::new(Limits::new().nodes(budgets::PUZZLE_DEFENCE));
    let mut searcher = Searcher::new(position.board(), 0, 1, 0);
    searcher.assess(&after, Purpose::Survey, budget).value != Value::Win
}

/// What the opponent would do after a pass, or where there is no passing after the likeliest other
/// move.
fn stopped_win(marker: &mut Marker, problem: &Problem, defence: Cell) -> Result<Vec<Cell>, Halt> {
    let grid = &mut Grid::new(&problem.position);
    let other = candidates(grid, 0)
        .into_iter()
        .chain(grid.legal().cells())
        .find(|&cell| cell != defence);
    let line = match other {
        Some(other) if !grid.has_runs() => {
            grid.after(other, |grid| marker.forced_line(grid, problem.moves))
        }
        _ => grid.after_pass(|grid| marker.forced_line(grid, problem.moves)),
    };
    Ok(line?.unwrap_or_default())
}
