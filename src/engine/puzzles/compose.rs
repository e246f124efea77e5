//! Finds puzzles in games between the lower levels, which are full of missed chances.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{
    Collection, Kind, LONGEST_EXACT, Puzzle,
    marking::{Marker, Verdict},
};
use crate::{
    engine::{
        Level, Limits, Value,
        arena::{play_levels, random_opening},
        casual::axes_of,
        grid::Grid,
        heuristic::candidates,
        judge::{Judge, Purpose},
        limits::{Halt, Meter},
        symmetry::{Symmetries, interleave},
    },
    rules::{Board, Position, Shape},
};

const LONGEST_WIN: usize = 10;
const LONGEST_DEFENCE: usize = 6;
/// With more ways to start than this, a win is no puzzle.
const MOST_SOLUTIONS: usize = 4;
/// A position that takes more than this to settle would keep its solver waiting.
const POSITION_NODES: u64 = 1_500_000;
/// Nodes for making sure that a defence does not lose in some slower way.
const SOUNDNESS_NODES: u64 = 100_000;

/// Up to `each` puzzles of every kind and length, from this many games.
pub fn compose_puzzles(shape: Shape, each: usize, games: u64) -> Collection {
    let board = Board::classic(shape);
    let mut marker = Marker { judge: Judge::new(board, 0, 1, 0), meter: Meter::new(Limits::new()) };
    let mut found: BTreeMap<(usize, Kind), Vec<Puzzle>> = BTreeMap::new();
    let mut seen = FxHashSet::default();
    for seed in 0..games {
        let mut game = random_opening(board, 4, seed);
        play_levels(&mut game, [Level::ALL[seed as usize % 3]; 2], 0, seed);
        // One puzzle a game at most, so that no two look alike.
        while game.undo().is_some() {
            marker.meter = Meter::new(Limits::new().nodes(POSITION_NODES));
            let is_wanted = |kind, moves| found.get(&(moves, kind)).is_none_or(|puzzles| puzzles.len() < each);
            let Ok(Some((kind, moves))) = examine(&mut marker, &game, is_wanted) else { continue };
            let (pieces, _) = Symmetries::of(shape).least_of(&Grid::new(&game));
            let hash = Grid::from_moves(board, interleave(&pieces)).key() >> 40;
            if seen.insert(hash) {
                let puzzle = Puzzle { id: format!("{shape}-{hash:06x}"), kind, moves, position: game };
                found.entry((moves, kind)).or_default().push(puzzle);
                break;
            }
        }
    }
    Collection { board, puzzles: found.into_values().flatten().collect() }
}

/// The kind and length of the puzzle that a position makes, if it makes one that is wanted.
fn examine(
    marker: &mut Marker,
    position: &Position,
    is_wanted: impl Fn(Kind, usize) -> bool,
) -> Result<Option<(Kind, usize)>, Halt> {
    let grid = &mut Grid::new(position);
    let (kind, longest, run) = match marker.run(grid)? {
        Some(run) => (Kind::Win, LONGEST_WIN, Some(run)),
        None => (Kind::Defend, LONGEST_DEFENCE, grid.after_pass(|grid| marker.run(grid))?),
    };
    let moves = run.map_or(0, |run| run.len().div_ceil(2));
    if !(1..=longest).contains(&moves) || !is_wanted(kind, moves) {
        return Ok(None);
    }
    let (us, them) = (grid.mover(), grid.mover().opponent());
    let winner = if kind == Kind::Win { us } else { them };
    // A single line is a puzzle only if it is the hardest kind to see. In a longer one, a block would give it away.
    let is_hidden = match moves {
        1 => grid.open_lines(winner, 1).all(|line| axes_of(grid.board(), line) == grid.board().shape().dimensions()),
        _ => grid.open_count(them, 1) == 0,
    };
    let is_sound = is_hidden
        && match kind {
            Kind::Win => has_few_fastest_wins(marker, grid, moves)?,
            Kind::Defend => has_one_defence(marker, position)?,
        };
    Ok(is_sound.then_some((kind, moves)))
}

fn has_few_fastest_wins(marker: &mut Marker, grid: &mut Grid, moves: usize) -> Result<bool, Halt> {
    if moves == 1 || marker.win(grid, (moves - 1).min(LONGEST_EXACT), 0)?.is_some() {
        return Ok(moves == 1);
    }
    let mut solutions = 0;
    for cell in candidates(grid, 0) {
        let is_solution = |grid: &mut Grid| {
            let counts = moves <= LONGEST_EXACT || grid.open_count(grid.mover().opponent(), 1) > 0;
            Ok(counts
                && marker.run(grid)?.is_none()
                && matches!(marker.answer(grid, moves - 1)?, Verdict::Correct { .. }))
        };
        solutions += usize::from(solutions <= MOST_SOLUTIONS && grid.after(cell, is_solution)?);
    }
    Ok(solutions <= MOST_SOLUTIONS)
}

fn has_one_defence(marker: &mut Marker, position: &Position) -> Result<bool, Halt> {
    let grid = &mut Grid::new(position);
    let [defence] = marker.defences(grid, 2)?[..] else { return Ok(false) };
    // A threat may only put the trouble off, so the defence must hold once it is answered.
    let mut after = position.clone();
    let is_legal = after.play(defence).is_ok();
    let outlook = marker.meter.capped(SOUNDNESS_NODES, |meter| marker.judge.assess(&after, Purpose::Survey, meter));
    Ok(is_legal && outlook.value != Value::Win)
}
