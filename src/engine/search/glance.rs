//! What a player with little time sees in a position: a few good-looking moves, and the short wins
//! that follow them. A line must win the game.

use super::{
    bitboard::{AnyBitboard, bitboard_of},
    forcing::forced_win,
    limits::{Halt, NodeBudget},
    score::{PROVEN, WIN},
    threats::{finder::ThreatSearch, search::Wanted},
    transpositions::TranspositionTable,
};
use crate::{
    engine::{
        board::grid::{Grid, scramble},
        budgets,
        eval::{
            heuristic::{CellScores, evaluate, normalised_score},
            network::winning_chance,
        },
        tune::t,
    },
    rules::{Cell, Position},
};

/// One move, as it looks at a glance.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    pub(crate) cell: Cell,
    /// That a player would choose it. A position's moves add up to 1.
    pub(crate) likelihood: f32,
    /// That its player goes on to win, if the other side misses any win that it `allows`.
    pub(crate) chance: f32,
    /// The moves in the opponent's win after it, if there is one to be seen.
    pub(crate) allows: Option<usize>,
}

/// The chance that a player overlooks a win of this many moves.
pub(crate) fn chance_to_miss(moves: usize) -> f32 {
    let hardness = moves.saturating_sub(3) as f32;
    t(3, 0.3) * hardness / (hardness + t(4, 6.0))
}

/// One way to tell which moves look good.
struct Style {
    /// Of all players.
    share: f32,
    /// Each move, with the logarithm of the odds that it is chosen.
    appeals: Vec<(Cell, f32)>,
}

pub(crate) struct Glancer {
    grid: Grid,
    bitboard: Option<Box<dyn AnyBitboard>>,
    /// Its own, so that it learns nothing from the deep search.
    table: TranspositionTable,
    seed: u64,
}

impl Glancer {
    pub(crate) fn new(position: &Position, seed: u64) -> Self {
        Self {
            grid: Grid::new(position),
            bitboard: bitboard_of(position),
            table: TranspositionTable::new(0),
            seed,
        }
    }

    /// The moves of whoever is to move after `path`: in each style the best-looking ones, until
    /// `wanted` of them allow no win. `None` if the board is full.
    pub(crate) fn glance(
        &self,
        path: &[Cell],
        wanted: usize,
        threats: &mut ThreatSearch,
        budget: &mut NodeBudget,
    ) -> Result<Option<Vec<Seen>>, Halt> {
        let mut grid = self.grid.clone();
        for &cell in path {
            grid.play(cell);
        }
        if grid.free_count() == 0 {
            return Ok(None);
        }
        let mut view = View {
            grid,
            bitboard: self.bitboard.as_ref().map(|start| start.after_all(path)),
            table: &self.table,
            threats,
            budget,
            seen: Vec::new(),
        };
        for style in view.styles(self.seed)? {
            view.choose_in(style, wanted)?;
        }
        // A look that was halted finds no win, whether or not there is one.
        view.budget.check()?;
        Ok(Some(view.seen))
    }
}

struct View<'a, 'b> {
    grid: Grid,
    bitboard: Option<Box<dyn AnyBitboard>>,
    table: &'a TranspositionTable,
    threats: &'a mut ThreatSearch,
    budget: &'a mut NodeBudget<'b>,
    seen: Vec<Seen>,
}

impl View<'_, '_> {
    /// Some players judge a move as the engine does, and others by how full its lines are.
    fn styles(&mut self, seed: u64) -> Result<[Style; 2], Halt> {
        let careful_scores = CellScores::new(&self.grid);
        let naive_scores = CellScores::naive(&self.grid);
        let mut careful = Vec::new();
        let mut naive = Vec::new();
        for cell in self.grid.sensible_moves().cells() {
            self.budget.tick()?;
            let jitter = scramble(seed ^ self.grid.key() ^ cell.index() as u64) % 256;
            let jitter = jitter as f32 / 1024.0;
            let appeal = match &self.bitboard {
                Some(bitboard) => bitboard.lead_after(cell) as f32 / t(5, 20.0),
                None => careful_scores.of(cell, |_| true) as f32 / t(6, 6.0),
            };
            careful.push((cell, appeal + jitter));
            let appeal = naive_scores.of(cell, |_| true) as f32 / t(7, 8.0);
            naive.push((cell, appeal + jitter));
        }
        let naive_share = t(8, 0.4);
        Ok([
            Style {
                share: 1.0 - naive_share,
                appeals: careful,
            },
            Style {
                share: naive_share,
                appeals: naive,
            },
        ])
    }

    /// Shares out the style's players among the moves.
    fn choose_in(&mut self, mut style: Style, wanted: usize) -> Result<(), Halt> {
        // 1. Look at the moves in order, until enough are sound.
        style.appeals.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        let mut sound: Vec<(usize, f32)> = Vec::new();
        let mut first = None;
        for &(cell, appeal) in &style.appeals {
            if sound.len() == wanted {
                break;
            }
            let index = self.index_of(cell)?;
            first = first.or(Some(index));
            if self.seen[index].allows.is_none() {
                sound.push((index, appeal));
            }
        }
        let Some(first) = first else {
            return Ok(());
        };

        // 2. Those who miss what is wrong with the first move play it.
        let blunders = match self.seen[first].allows {
            Some(_) if sound.is_empty() => 1.0,
            Some(moves) => chance_to_miss(moves),
            None => 0.0,
        };
        self.seen[first].likelihood += style.share * blunders;

        // 3. The rest choose among the sound ones.
        let odds = |appeal: f32| (appeal - sound[0].1).exp();
        let total: f32 = sound.iter().map(|&(_, appeal)| odds(appeal)).sum();
        for &(index, appeal) in &sound {
            self.seen[index].likelihood += style.share * (1.0 - blunders) * odds(appeal) / total;
        }
        Ok(())
    }

    /// Where the move is among those seen. It is looked at if it is new.
    fn index_of(&mut self, cell: Cell) -> Result<usize, Halt> {
        if let Some(index) = self.seen.iter().position(|seen| seen.cell == cell) {
            return Ok(index);
        }
        let (chance, allows) = match &self.bitboard {
            Some(bitboard) => {
                let score = bitboard.quick_score_of(cell, self.table, self.budget)?;
                if score < -PROVEN {
                    let plies = (WIN + score) as usize;
                    (winning_chance(bitboard.lead_after(cell)), Some(plies / 2))
                } else {
                    (winning_chance(score), None)
                }
            }
            None => self.look_by_lines(cell),
        };
        self.seen.push(Seen {
            cell,
            likelihood: 0.0,
            chance,
            allows,
        });
        Ok(self.seen.len() - 1)
    }

    fn look_by_lines(&mut self, cell: Cell) -> (f32, Option<usize>) {
        let before = evaluate(&self.grid);
        self.grid.after(cell, |grid| {
            // Whoever has just moved looks better than they are, so both positions count.
            let lead = before.midpoint(-evaluate(grid));
            let chance = f32::midpoint(
                1.0,
                normalised_score(grid, (lead as f32 * t(9, 0.7)) as i32),
            );
            let allows = self
                .budget
                .capped(t(10, budgets::GLANCE_WIN as f32) as u64, |budget| {
                    if !grid.has_runs() {
                        return forced_win(grid, budget);
                    }
                    let any = self.threats.find(grid, Wanted::Any, budget).ok()??;
                    let shorter = Wanted::ShortestWithin((any.moves - 1).min(4));
                    let shorter = self.threats.find(grid, shorter, budget).ok().flatten();
                    Some(shorter.unwrap_or(any).moves)
                });
            (chance, allows)
        })
    }
}
