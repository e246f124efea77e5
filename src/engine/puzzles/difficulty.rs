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
    rules::Cell,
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
    let (mut position, mut chance) = (problem.position.clone(), 1.0_f64);
    for (done, turn) in solution.chunks(2).enumerate() {
        let (mut verdicts, mut found, mut tries) =
            (FxHashMap::from_iter([(turn[0], true)]), 0_u32, 0_u32);
        for (&level, seed) in Level::ALL[..4]
            .iter()
            .flat_map(|level| (0..SEEDS).map(move |seed| (level, seed)))
        {
            let Some(cell) = Engine::new()
                .level(level)
                .seed(seed)
                .choose(&position, Limits::new())
            else {
                continue;
            };
            let is_right = match verdicts.get(&cell) {
                Some(&known) => known,
                None => {
                    problem.kind == Kind::Win
                        && marker.starts_win(
                            &mut Grid::new(&position),
                            cell,
                            problem.moves - done,
                        )?
                }
            };
            verdicts.insert(cell, is_right);
            (found, tries) = (found + u32::from(is_right), tries + 1);
        }
        // Half a try each way, so that nothing is certain.
        chance *= (f64::from(found) + 0.5) / f64::from(tries + 1);
        turn.iter().for_each(|&cell| _ = position.play(cell));
    }
    Ok((PANEL + 400.0 * (chance.recip() - 1.0).log10()).round() as u16)
}
