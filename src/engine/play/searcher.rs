//! Level 5 and analysis: which of the searches to ask, and in what order.

use super::{purpose::Purpose, swap::proven_winner, thinking::Thinking};
use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        eval::heuristic::candidates,
        proof::{
            standing::{Standing, standing},
            strategy::{Strategy, moves_from_empty_board},
        },
        search::{
            analysis::{Analysis, Value},
            deepening::Deepening,
            length::{MOST_FREE_MOVES, shortest},
            limits::{Halt, NodeBudget},
            pairing,
            solver::Solver,
            threats::finder::ThreatSearch,
            transpositions::TranspositionTable,
        },
    },
    rules::{Board, LineEffect, Player, Position, Technique},
};

/// What each thread's search for runs may take.
const THREAD_BYTES: usize = 1 << 20;

/// What the searches remember about one board.
pub(crate) struct Searcher {
    pub(crate) board: Board,
    /// One for each thread.
    pub(crate) threats: Vec<ThreatSearch>,
    pub(crate) table: TranspositionTable,
    seed: u64,
}

impl Searcher {
    pub(crate) fn new(board: Board, seed: u64, threads: usize, memory: usize) -> Self {
        // The table keeps three quarters of the memory at least.
        let threads = threads.min(memory / 4 / THREAD_BYTES).max(1);
        let threats = (0..threads).map(|_| ThreatSearch::new(board)).collect();
        Self {
            board,
            threats,
            table: TranspositionTable::new(memory.saturating_sub(threads * THREAD_BYTES)),
            seed,
        }
    }

    pub(crate) fn solver<'a, 'b>(&'a mut self, budget: &'a mut NodeBudget<'b>) -> Solver<'a, 'b> {
        Solver {
            threats: &mut self.threats[0],
            table: &self.table,
            budget,
            seed: self.seed,
        }
    }

    /// Alpha-beta alone.
    pub(crate) fn search(&mut self, position: &Position, budget: &mut NodeBudget) -> Analysis {
        Deepening::new(position, self.seed).finish(&mut self.threats, &mut self.table, budget)
    }

    pub(crate) fn assess(
        &mut self,
        position: &Position,
        purpose: Purpose,
        budget: &mut NodeBudget,
    ) -> Analysis {
        if let Some(result) = Analysis::of_finished(position) {
            return result;
        }
        let grid = &mut Grid::new(position);
        let first_node = budget.nodes();
        let analysis = self.find_value(position, grid, purpose, budget);
        let analysis = self.count(analysis, grid, purpose, budget);
        Analysis {
            nodes: budget.nodes() - first_node,
            ..analysis
        }
    }

    fn find_value(
        &mut self,
        position: &Position,
        grid: &mut Grid,
        purpose: Purpose,
        budget: &mut NodeBudget,
    ) -> Analysis {
        // 1. A win on the spot, or a forced move that only has to be played.
        let moves = candidates(grid, self.seed);
        if grid.winning_move().is_some() {
            return Analysis::new(Value::Win, Some(moves[0])).exactly(1);
        }
        if purpose == Purpose::Play && moves.len() == 1 {
            return Analysis::new(Value::Unknown, Some(moves[0]));
        }

        // 2. The short cuts that these rules allow.
        let known = match grid.line_effect() {
            LineEffect::Wins if grid.has_runs() => {
                self.known_by_runs(position, grid, purpose, budget)
            }
            LineEffect::Wins => self.known_in_relay(position),
            LineEffect::Loses => pairing::verdict(grid, moves[0]),
            LineEffect::Scores => None,
        };
        // A board 3 wide has no room for a trap, so there the longest defence is the best.
        let may_resist = purpose == Purpose::Play && !is_solved_outright(grid);
        if let Some(known) = known
            && (known.value != Value::Loss || (known.plies_are_exact && !may_resist))
        {
            return known;
        }

        // 3. The general search. Without a proof, the mirror's sure draw is better than a guess.
        if purpose == Purpose::Play {
            budget.assure(budgets::ASSURED_WORK / self.board.shape().cell_count() as u64);
        }
        let thinking = Thinking {
            position,
            threats: &mut self.threats,
            table: &mut self.table,
            seed: self.seed,
        };
        let mut analysis = match known {
            _ if purpose == Purpose::Play && grid.line_wins() => thinking.play(known, budget),
            Some(loss) => self.with_best_defence(loss, position, purpose, budget),
            None => thinking.analyse(budget),
        };
        if analysis.value == Value::Unknown
            && let Some(cell) = pairing::pairing_move(grid)
        {
            analysis.best = Some(cell);
        }
        analysis
    }

    /// A loss in theory says nothing of which move resists best, so that is searched for.
    fn with_best_defence(
        &mut self,
        loss: Analysis,
        position: &Position,
        purpose: Purpose,
        budget: &mut NodeBudget,
    ) -> Analysis {
        let nodes = if purpose == Purpose::Play {
            u64::MAX
        } else {
            budgets::QUICK_LOOK
        };
        let searched = budget.capped(nodes, |budget| self.search(position, budget));
        if searched.value == Value::Loss {
            return searched;
        }
        Analysis {
            best: searched.best,
            ..loss
        }
    }

    /// Whatever is quicker to find than by the general search.
    fn known_by_runs(
        &mut self,
        position: &Position,
        grid: &mut Grid,
        purpose: Purpose,
        budget: &mut NodeBudget,
    ) -> Option<Analysis> {
        let thoroughness = purpose.thoroughness();

        // 1. A board 3 wide is solved outright.
        if is_solved_outright(grid)
            && let Ok(exact) = self.solver(budget).solve(grid, usize::MAX)
        {
            return exact;
        }

        // 2. Look for a run. That comes before the strategy, since reading one for the first time
        //    may use up a very short move.
        let mut run = self.threats[0].find_within(grid, budgets::QUICK_LOOK, budget);

        // 3. Ask the strategy, which may know the value, or that a run is worth a longer look.
        if run.is_none()
            && let Some(strategy) = Strategy::built_in(self.board)
        {
            let threats = &mut self.threats[0];
            run = match standing(strategy, position) {
                Some(Standing::WonBy(cell)) => return Some(Analysis::new(Value::Win, Some(cell))),
                Some(Standing::Lost) => return Some(Analysis::new(Value::Loss, None)),
                Some(Standing::WonByRun) => threats.find_within(grid, u64::MAX, budget),
                Some(Standing::Running) => {
                    threats.find_within(grid, budgets::RUN_IN_PROGRESS, budget)
                }
                Some(Standing::Blocking) | None => None,
            };
        }

        if let Some(run) = run {
            return Some(Analysis::new(Value::Win, Some(run.first)).within(2 * run.moves - 1));
        }

        // 4. Look for a short win or loss that has quiet moves in it.
        if !can_solve(grid) {
            return None;
        }
        let nodes = thoroughness.first_nodes.min(budget.nodes_left() / 4);
        let exact = budget.capped(nodes, |budget| {
            self.solver(budget).solve(grid, thoroughness.plies)
        });
        exact.ok()?.filter(|exact| purpose.wants_length_of(exact))
    }

    /// What is known of games of Relay from the empty board.
    fn known_in_relay(&self, position: &Position) -> Option<Analysis> {
        if let Some(cell) = Strategy::built_in(self.board)?.move_in_order(position) {
            return Some(Analysis::new(Value::Win, Some(cell)));
        }
        let &[first] = moves_from_empty_board(position)? else {
            return None;
        };
        (proven_winner(self.board, first) == Some(Player::X))
            .then(|| Analysis::new(Value::Loss, None))
    }

    /// Gives a proof its length, with the fastest win or the longest defence, if that is in reach.
    pub(crate) fn count(
        &mut self,
        proof: Analysis,
        grid: &mut Grid,
        purpose: Purpose,
        budget: &mut NodeBudget,
    ) -> Analysis {
        if proof.plies_are_exact || proof.value == Value::Unknown {
            return proof;
        }
        // Where a line wins, no loss comes sooner than at the opponent's next move.
        if grid.line_wins() && proof.value == Value::Loss && proof.plies == Some(2) {
            return proof.exactly(2);
        }
        if !can_solve(grid) || (grid.line_wins() && !purpose.wants_length_of(&proof)) {
            return proof.uncounted();
        }
        let thoroughness = purpose.thoroughness();
        let nodes = thoroughness.length_nodes;

        // 1. Most wins are short, and their exact length is quick to find.
        let mut counted = proof.uncounted();
        let first_nodes = (nodes / 16).min(budget.nodes_left() / 4);
        if let Some(exact) = self.exact(grid, thoroughness.plies, first_nodes, budget) {
            counted = exact;
        } else if grid.line_wins() && proof.value != Value::Draw {
            // 2. Allow one free move after another, for as long as the searches finish.
            budget.capped(nodes, |budget| {
                for free_moves in 0..=MOST_FREE_MOVES {
                    let first_node = budget.nodes();
                    match shortest(&mut self.solver(budget), grid, counted, free_moves) {
                        Ok(found) => counted = found.unwrap_or(counted),
                        Err(Halt) => break,
                    }
                    self.make_room(budget.nodes() - first_node, budget);
                }
            });
        }

        // 3. Allow every move. With many to choose from, that is hopeless unless the win is short.
        if !counted.plies_are_exact {
            let unbounded = if grid.has_runs() {
                thoroughness.plies
            } else {
                usize::MAX
            };
            let plies = counted.plies.unwrap_or(unbounded);
            counted = self.exact(grid, plies, nodes, budget).unwrap_or(counted);
        }
        Analysis {
            depth: proof.depth,
            ..counted
        }
    }

    fn exact(
        &mut self,
        grid: &mut Grid,
        plies: usize,
        nodes: u64,
        budget: &mut NodeBudget,
    ) -> Option<Analysis> {
        let first_node = budget.nodes();
        let exact = budget.capped(nodes, |budget| self.solver(budget).solve(grid, plies));
        self.make_room(budget.nodes() - first_node, budget);
        exact.ok()?
    }

    pub(crate) fn make_room(&mut self, nodes: u64, budget: &NodeBudget) {
        self.table.make_room(nodes, || budget.limits().is_stopped());
    }
}

pub(crate) fn is_solved_outright(grid: &Grid) -> bool {
    grid.width() == 3 && grid.has_runs() && can_solve(grid)
}

fn can_solve(grid: &Grid) -> bool {
    grid.board().rules().allows(Technique::Solver)
}
