//! Level 5 and analysis: which of the searches to ask, and in what order.

use super::swap::FirstMoves;
use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        eval::{bitboard::Bitboard, heuristic::candidates, relay::Relay},
        proof::{
            standing::{Standing, standing},
            strategy::{Strategy, moves_from_empty_board},
        },
        search::{
            analysis::{Analysis, Value},
            deepening::deepen,
            hardest_move::HardestMoveSearch,
            limits::{Halt, Limits, NodeBudget},
            pairing,
            relay_solver::solve_relay,
            solver::Solver,
            threats::{finder::ThreatSearch, search::Wanted},
            transpositions::TranspositionTable,
        },
    },
    rules::{Board, Cell, LineEffect, Player, Position, Technique},
};

/// What each thread's search for runs may take.
const THREAD_BYTES: usize = 1 << 20;
/// Below this score, a position is played as if it were lost.
const DESPERATE: f32 = -0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Only the move matters.
    Play,
    /// One of many positions whose values are wanted.
    Survey,
    /// The value is wanted, with its exact length if that is within reach.
    Analyse,
}

/// How much the solver is asked to do.
struct Thoroughness {
    /// Searched exhaustively before anything is pruned, within `first_nodes`.
    plies: usize,
    first_nodes: u64,
    /// For the exact length of a result that is already proven.
    length_nodes: u64,
}

impl Purpose {
    fn thoroughness(self) -> Thoroughness {
        match self {
            Self::Play => Thoroughness {
                plies: 5,
                first_nodes: budgets::SOLVER_FIRST,
                length_nodes: budgets::LENGTH_IN_PLAY,
            },
            Self::Survey => Thoroughness {
                plies: 5,
                first_nodes: budgets::SOLVER_FIRST,
                length_nodes: budgets::LENGTH_IN_SURVEY,
            },
            Self::Analyse => Thoroughness {
                plies: 8,
                first_nodes: budgets::SOLVER_FIRST_IN_ANALYSIS,
                length_nodes: budgets::LENGTH_IN_ANALYSIS,
            },
        }
    }

    /// In play, the longest defence may allow a plain run, where a shorter one would take a quiet
    /// move to refute.
    fn wants_length_of(self, proof: &Analysis) -> bool {
        self != Self::Play || proof.value != Value::Loss
    }
}

/// What the searches remember about one board.
pub(crate) struct Searcher {
    pub(crate) board: Board,
    /// One for each thread.
    pub(crate) threats: Vec<ThreatSearch>,
    table: TranspositionTable,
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
        deepen(
            position,
            &mut self.threats,
            &mut self.table,
            self.seed,
            budget,
        )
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
        let analysis = self.find_exact_length(analysis, grid, purpose, budget);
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
            LineEffect::Wins => {
                Relay::of(position).map(|relay| self.relay_value(position, &relay, budget))
            }
            LineEffect::Loses => pairing::verdict(grid, moves[0]),
            LineEffect::Scores => None,
        };
        if let Some(known) = known {
            if known.value == Value::Loss && !known.plies_are_exact {
                return self.with_best_defence(known, position, grid, purpose, budget);
            }
            return known;
        }

        // 3. The general search. Without a proof, the mirror's sure draw is better than a guess.
        if purpose == Purpose::Play && grid.has_runs() {
            return self.search_or_resist(position, grid, budget);
        }
        let mut analysis = self.search(position, budget);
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
        grid: &mut Grid,
        purpose: Purpose,
        budget: &mut NodeBudget,
    ) -> Analysis {
        let searched = match purpose {
            Purpose::Play if grid.has_runs() => self.search_or_resist(position, grid, budget),
            Purpose::Play => self.search(position, budget),
            Purpose::Survey | Purpose::Analyse => {
                budget.capped(budgets::QUICK_LOOK, |budget| self.search(position, budget))
            }
        };
        if searched.value == Value::Loss {
            return searched;
        }
        Analysis {
            best: searched.best,
            ..loss
        }
    }

    /// Nobody knows how long there is, so a position that looks lost gets its hardest move before
    /// the long search.
    fn search_or_resist(
        &mut self,
        position: &Position,
        grid: &mut Grid,
        budget: &mut NodeBudget,
    ) -> Analysis {
        // 1. A short search, and the hardest move if things look bad.
        let mut analysis = budget.capped(budgets::FIRST_SEARCH, |budget| {
            self.search(position, budget)
        });
        let mut hardest = self.hardest_move(&analysis, grid, budget);

        // 2. The long search, which may be the first to see that they are.
        if analysis.value == Value::Unknown && budget.check().is_ok() {
            let deeper = self.search(position, budget);
            if deeper.value != Value::Unknown || deeper.depth >= analysis.depth {
                analysis = deeper;
            }
            if hardest.is_none() {
                hardest = self.hardest_move(&analysis, grid, budget);
            }
        }

        // 3. Play the hardest move if they still look bad. While there is hope, it must not be one
        //    that has been refuted.
        if let Some(cell) = hardest
            && analysis.score < DESPERATE
            && (analysis.value == Value::Loss || self.still_holds(position, cell))
        {
            analysis.best = Some(cell);
        }
        analysis
    }

    /// `None` unless the position looks lost.
    fn hardest_move(
        &mut self,
        analysis: &Analysis,
        grid: &mut Grid,
        budget: &mut NodeBudget,
    ) -> Option<Cell> {
        if analysis.score >= DESPERATE {
            return None;
        }
        let nodes = if analysis.value == Value::Loss {
            u64::MAX
        } else {
            budgets::HARDEST_MOVE
        };
        budget.capped(nodes, |budget| {
            let mut search = HardestMoveSearch {
                threats: &mut self.threats[0],
                budget,
                seed: self.seed,
            };
            search.hardest_move(grid)
        })
    }

    /// Whether the searches so far have left this move unrefuted. The table knows, so this takes no
    /// time.
    fn still_holds(&mut self, position: &Position, cell: Cell) -> bool {
        let budget = &mut NodeBudget::new(Limits::new().nodes(budgets::RECHECK_HARDEST_MOVE));
        let mut next = position.clone();
        next.play(cell).is_ok() && self.search(&next, budget).value != Value::Win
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
        if grid.width() == 3
            && can_solve(grid)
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

        // 4. Shorten the run.
        if let Some(mut run) = run {
            let shortest = budget.capped(thoroughness.length_nodes, |budget| {
                self.threats[0].find(grid, Wanted::SHORTEST, budget)
            });
            if let Ok(Some(shortest)) = shortest {
                run = shortest;
            }
            return Some(Analysis::new(Value::Win, Some(run.first)).within(2 * run.moves - 1));
        }

        // 5. Look for a short win or loss that has quiet moves in it.
        if !can_solve(grid) {
            return None;
        }
        let nodes = thoroughness.first_nodes.min(budget.nodes_left() / 4);
        let exact = budget.capped(nodes, |budget| {
            self.solver(budget).solve(grid, thoroughness.plies)
        });
        exact.ok()?.filter(|exact| purpose.wants_length_of(exact))
    }

    fn relay_value(
        &mut self,
        position: &Position,
        relay: &Relay,
        budget: &mut NodeBudget,
    ) -> Analysis {
        // 1. A short search, for a quick win, and for a move to play if the solver runs out of
        //    time.
        let nodes = budgets::FIRST_SEARCH.min(budget.nodes_left() / 2);
        let guess = budget.capped(nodes, |budget| self.search(position, budget));
        if guess.value != Value::Unknown {
            return guess;
        }
        let proven = |value: Value, best| Analysis {
            depth: guess.depth,
            ..Analysis::new(value, best)
        };

        // 2. What is known of games from the empty board.
        if let Some(strategy) = Strategy::built_in(self.board)
            && let Some(cell) = strategy.move_in_order(position)
        {
            return proven(Value::Win, Some(cell));
        }
        if let Some(&[first]) = moves_from_empty_board(position)
            && is_winning_first_move(self.board, first)
        {
            return proven(Value::Loss, guess.best);
        }

        // 3. The solver. It knows no depth, and its table can grow only between tries.
        let limits = budget.limits();
        let mut nodes = budgets::FIRST_SEARCH;
        while limits.depth.is_none() && budget.check().is_ok() {
            self.table.make_room(|| limits.is_stopped());
            match budget.capped(nodes, |budget| solve_relay(relay, &self.table, budget)) {
                Ok(Some(cell)) => return proven(Value::Win, Some(cell)),
                Ok(None) => return proven(Value::Loss, guess.best),
                Err(Halt) => nodes = nodes.saturating_mul(4),
            }
        }
        guess
    }

    /// Looks for the fastest win, or the longest defence.
    fn find_exact_length(
        &mut self,
        proof: Analysis,
        grid: &mut Grid,
        purpose: Purpose,
        budget: &mut NodeBudget,
    ) -> Analysis {
        if proof.plies_are_exact || proof.value == Value::Unknown || !can_solve(grid) {
            return proof;
        }
        if grid.line_wins() && !purpose.wants_length_of(&proof) {
            return proof;
        }
        let thoroughness = purpose.thoroughness();
        let plies = proof.plies.unwrap_or(thoroughness.plies);
        let exact = budget.capped(thoroughness.length_nodes, |budget| {
            self.solver(budget).solve(grid, plies)
        });
        match exact {
            Ok(Some(exact)) => Analysis {
                depth: proof.depth,
                ..exact
            },
            Ok(None) | Err(Halt) => proof,
        }
    }
}

fn can_solve(grid: &Grid) -> bool {
    grid.board().rules().allows(Technique::Solver)
}

/// Whether it is proven to win for whoever plays it. The table calls that side X.
fn is_winning_first_move(board: Board, cell: Cell) -> bool {
    let known = FirstMoves::built_in(board).and_then(|known| known.of(cell));
    known.is_some_and(|known| known.winner == Some(Player::X))
}
