//! What a player with little time sees in a position: a few good-looking moves, and the short wins
//! that follow them. A line must win the game.

use super::{
    bitboard::{AnyBitboard, bitboard_of},
    forcing::forced_win,
    limits::{Halt, NodeBudget},
    score::{PROVEN, WIN},
    style::{Judge, Style},
    threats::{finder::ThreatSearch, search::Wanted},
    transpositions::TranspositionTable,
};
use crate::{
    engine::{
        board::{
            bits::CellSet,
            grid::{Grid, scramble},
        },
        budgets,
        eval::{
            heuristic::{CellScores, evaluate, normalised_score},
            network::winning_chance,
        },
    },
    rules::{Cell, Position},
};

/// The chance of overlooking a win, however long it is.
const MOST_MISSED: f32 = 0.05;
/// A move with lower odds than this, against the best-looking sound one, is not looked at.
const LEAST_ODDS: f32 = 0.05;
/// A threat is spent once it is made, so a careful player makes one only if no quiet move will do.
const COST_OF_THREAT: i32 = 200;
/// A lead in lines says less about who will win than a network's does.
const TRUST_IN_LINES: f32 = 0.7;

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
    MOST_MISSED * hardness / (hardness + 6.0)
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

    pub(crate) fn has_network(&self) -> bool {
        self.bitboard.is_some()
    }

    /// Whether the side to move has two moves or more that do not lose at once.
    pub(crate) fn has_choice(&self) -> bool {
        self.grid.sensible_moves().len() > 1
    }

    /// The moves of whoever is to move after `path`: in each style the best-looking ones, until
    /// `wanted` of them allow no win. `None` if the board is full.
    pub(crate) fn glance(
        &self,
        path: &[Cell],
        styles: &[(Style, f32)],
        wanted: usize,
        threats: &mut ThreatSearch,
        budget: &mut NodeBudget,
    ) -> Result<Option<Vec<Seen>>, Halt> {
        let mut view = self.view(path, threats, budget);
        if view.grid.free_count() == 0 {
            return Ok(None);
        }
        for &(style, share) in styles {
            for (index, chance) in view.choose_in(style, wanted)? {
                view.seen[index].likelihood += share * chance;
            }
        }
        Ok(Some(view.seen))
    }

    /// In each style, the chance that a player would choose this move.
    pub(crate) fn chances_of(
        &self,
        cell: Cell,
        styles: &[Style],
        wanted: usize,
        threats: &mut ThreatSearch,
        budget: &mut NodeBudget,
    ) -> Result<Vec<f32>, Halt> {
        let mut view = self.view(&[], threats, budget);
        let mut chances = Vec::new();
        for &style in styles {
            let choices = view.choose_in(style, wanted)?.into_iter();
            let of_cell = choices.filter(|&(index, _)| view.seen[index].cell == cell);
            chances.push(of_cell.map(|(_, chance)| chance).sum());
        }
        Ok(chances)
    }

    fn view<'a, 'b>(
        &'a self,
        path: &[Cell],
        threats: &'a mut ThreatSearch,
        budget: &'a mut NodeBudget<'b>,
    ) -> View<'a, 'b> {
        let mut grid = self.grid.clone();
        for &cell in path {
            grid.play(cell);
        }
        View {
            grid,
            bitboard: self.bitboard.as_ref().map(|start| start.after_all(path)),
            table: &self.table,
            seed: self.seed,
            threats,
            budget,
            rankings: Default::default(),
            seen: Vec::new(),
        }
    }
}

struct View<'a, 'b> {
    grid: Grid,
    bitboard: Option<Box<dyn AnyBitboard>>,
    table: &'a TranspositionTable,
    seed: u64,
    threats: &'a mut ThreatSearch,
    budget: &'a mut NodeBudget<'b>,
    /// By judge, once it is asked: the sensible moves with their scores, the best first.
    rankings: [Vec<(Cell, i32)>; 3],
    seen: Vec<Seen>,
}

impl View<'_, '_> {
    fn rank(&mut self, judge: Judge) -> Result<(), Halt> {
        let scores = match judge {
            Judge::Fullness => CellScores::naive(&self.grid),
            Judge::Network | Judge::Lines => CellScores::new(&self.grid),
        };
        let network = self.bitboard.as_ref().filter(|_| judge == Judge::Network);
        let mut saved = CellSet::EMPTY;
        if judge == Judge::Lines && self.grid.has_runs() {
            let pairs = self.grid.open_lines(self.grid.mover(), 2);
            saved = pairs
                .flat_map(|line| self.grid.gaps(line))
                .map(Cell::index)
                .collect();
        }
        let ranking = &mut self.rankings[judge as usize];
        for cell in self.grid.sensible_moves().cells() {
            self.budget.tick()?;
            let score = match network {
                Some(bitboard) => bitboard.lead_after(cell),
                None => scores.of(cell, |_| true),
            };
            let cost = if saved.contains(cell.index()) {
                COST_OF_THREAT
            } else {
                0
            };
            ranking.push((cell, score - cost));
        }
        let seed = self.seed ^ self.grid.key();
        ranking
            .sort_unstable_by_key(|&(cell, score)| (-score, scramble(seed ^ cell.index() as u64)));
        Ok(())
    }

    /// The places among those seen of the moves that a player of this style may choose, each with
    /// its chance.
    fn choose_in(&mut self, style: Style, wanted: usize) -> Result<Vec<(usize, f32)>, Halt> {
        let judge = style.judge as usize;
        if self.rankings[judge].is_empty() {
            self.rank(style.judge)?;
        }

        // 1. Look at the moves in order, until enough are sound or the rest look far worse.
        let mut choices: Vec<(usize, f32)> = Vec::new();
        let mut first = None;
        let mut best_sound = None;
        for place in 0..self.rankings[judge].len() {
            let (cell, score) = self.rankings[judge][place];
            let odds = ((score - best_sound.unwrap_or(score)) as f32 / style.looseness).exp();
            if choices.len() == wanted || odds < LEAST_ODDS {
                break;
            }
            let index = self.index_of(cell)?;
            first = first.or(Some(index));
            if self.seen[index].allows.is_none() {
                best_sound = best_sound.or(Some(score));
                choices.push((index, odds));
            }
        }
        // A look that was halted finds no win, whether or not there is one.
        self.budget.check()?;
        let Some(first) = first else {
            return Ok(choices);
        };

        // 2. Those who miss what is wrong with the first move play it. The rest choose a sound one.
        let blunders = match self.seen[first].allows {
            Some(_) if choices.is_empty() => 1.0,
            Some(moves) => chance_to_miss(moves),
            None => 0.0,
        };
        let total: f32 = choices.iter().map(|&(_, odds)| odds).sum();
        for (_, odds) in &mut choices {
            *odds *= (1.0 - blunders) / total;
        }
        choices.push((first, blunders));
        Ok(choices)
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
                normalised_score(grid, (lead as f32 * TRUST_IN_LINES) as i32),
            );
            let allows = self.budget.capped(budgets::GLANCE_WIN, |budget| {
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
