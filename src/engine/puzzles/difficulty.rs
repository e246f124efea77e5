//! How hard a puzzle is, going by how the fallible levels do on it.

use rustc_hash::FxHashMap;

use super::{
    marking::Marker,
    problem::{Kind, Problem},
};
use crate::{
    engine::{
        board::grid::Grid,
        play::{engine::Engine, level::Level},
        search::limits::{Halt, Limits},
    },
    rules::{Cell, Position},
};

const SEEDS: u64 = 4;
/// The rating given to levels 1 to 4 taken together, which fixes the scale.
const PANEL: f64 = 1200.0;

/// Each level tries each of the solver's moves in turn. The chance of finding them all becomes a
/// rating, by Elo's formula.
pub(crate) fn estimate(
    marker: &mut Marker,
    problem: &Problem,
    solution: &[Cell],
) -> Result<u16, Halt> {
    let mut position = problem.position.clone();
    let mut chance = 1.0_f64;
    for (done, turn) in solution.chunks(2).enumerate() {
        let tries = panels_moves(&position);
        let mut verdicts = FxHashMap::from_iter([(turn[0], true)]);
        let mut found = 0_u32;
        for &cell in &tries {
            let is_right = match (verdicts.get(&cell), problem.kind) {
                (Some(&known), _) => known,
                (None, Kind::Win) => {
                    marker.starts_win(&mut Grid::new(&position), cell, problem.moves - done)?
                }
                (None, Kind::Defend) => false,
            };
            verdicts.insert(cell, is_right);
            if is_right {
                found += 1;
            }
        }
        // Half a try each way, so that nothing is certain.
        chance *= (f64::from(found) + 0.5) / (tries.len() + 1) as f64;
        for &cell in turn {
            position.play(cell).expect("a solution is legal");
        }
    }
    let odds_against = chance.recip() - 1.0;
    Ok((PANEL + 400.0 * odds_against.log10()).round() as u16)
}

/// What levels 1 to 4 play, with each seed.
fn panels_moves(position: &Position) -> Vec<Cell> {
    let mut moves = Vec::new();
    for &level in &Level::ALL[..4] {
        for seed in 0..SEEDS {
            let mut engine = Engine::new().level(level).seed(seed);
            moves.extend(engine.choose(position, Limits::new()));
        }
    }
    moves
}
