//! Level 5 and analysis: which of the searches to ask, and in what order.

use super::swap::FirstMoves;
use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        eval::{bitboard::Bitboard, heuristic::candidates, relay::Relay},
        proof::strategy::{Strategy, StrategyStatus},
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
    rules::{Board, Cell, Goal, Player, Position},
};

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
        Analysis::of_finished(position).unwrap_or_else(|| {
            let grid = &mut Grid::new(position);
            let first_node = budget.nodes();
            let analysis = self.find_value(position, grid, purpose, budget);
            let analysis = self.find_exact_length(analysis, grid, purpose, budget);
            Analysis {
                nodes: budget.nodes() - first_node,
                ..analysis
            }
        })
    }

    fn find_value(
        &mut self,
        position: &Position,
        grid: &mut Grid,
        purpose: Purpose,
        budget: &mut NodeBudget,
    ) -> Analysis {
        let moves = candidates(grid, self.seed);
        if grid.winning_move().is_some() {
            return Analysis::new(Value::Win, Some(moves[0])).exactly(1);
        }
        if purpose == Purpose::Play && moves.len() == 1 {
            return Analysis::new(Value::Unknown, Some(moves[0]));
        }
        let known = match grid.goal() {
            Goal::Classic if grid.has_runs() => self.known_classic(position, grid, purpose, budget),
            Goal::Classic => {
                Relay::of(position).map(|relay| self.relay_value(position, &relay, budget))
            }
            Goal::Misere => pairing::verdict(grid, moves[0]),
            Goal::MostLines => None,
        };
        match known {
            None if purpose == Purpose::Play && grid.has_runs() => {
                self.search_or_resist(position, grid, budget)
            }
            // A loss in theory says nothing of which move resists best.
            Some(known) if known.value == Value::Loss && !known.plies_are_exact => {
                let searched = match purpose {
                    Purpose::Play if grid.has_runs() => {
                        self.search_or_resist(position, grid, budget)
                    }
                    Purpose::Play => self.search(position, budget),
                    Purpose::Survey | Purpose::Analyse => {
                        budget.capped(budgets::QUICK_LOOK, |budget| self.search(position, budget))
                    }
                };
                if searched.value == Value::Loss {
                    searched
                } else {
                    Analysis {
                        best: searched.best,
                        ..known
                    }
                }
            }
            Some(known) => known,
            None => match self.search(position, budget) {
                guess if guess.value == Value::Unknown => Analysis {
                    best: pairing::pairing_move(grid).or(guess.best),
                    ..guess
                },
                proof => proof,
            },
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
        let mut analysis = budget.capped(budgets::FIRST_SEARCH, |budget| {
            self.search(position, budget)
        });
        let mut hardest = None;
        let mut resist = |searcher: &mut Self, analysis: &Analysis, budget: &mut NodeBudget| {
            let nodes = if analysis.value == Value::Loss {
                u64::MAX
            } else {
                budgets::HARDEST_MOVE
            };
            if analysis.score < DESPERATE && hardest.is_none() {
                let (threats, seed) = (&mut searcher.threats[0], searcher.seed);
                hardest = budget.capped(nodes, |budget| {
                    HardestMoveSearch {
                        threats,
                        budget,
                        seed,
                    }
                    .hardest_move(grid)
                });
            }
        };
        resist(self, &analysis, budget);
        if analysis.value == Value::Unknown && budget.check().is_ok() {
            let deeper = self.search(position, budget);
            analysis = if deeper.value != Value::Unknown || deeper.depth >= analysis.depth {
                deeper
            } else {
                analysis
            };
            resist(self, &analysis, budget);
        }
        // While there is hope, a move that has been refuted will not do. The table knows, so this
        // takes no time.
        let is_acceptable = |cell: &Cell| {
            let (mut next, budget) = (
                position.clone(),
                &mut NodeBudget::new(Limits::new().nodes(budgets::RECHECK_HARDEST_MOVE)),
            );
            let mut holds =
                || next.play(*cell).is_ok() && self.search(&next, budget).value != Value::Win;
            analysis.value == Value::Loss || analysis.score < DESPERATE && holds()
        };
        Analysis {
            best: hardest.filter(is_acceptable).or(analysis.best),
            ..analysis
        }
    }

    /// Whatever is quicker to find than by the general search.
    fn known_classic(
        &mut self,
        position: &Position,
        grid: &mut Grid,
        purpose: Purpose,
        budget: &mut NodeBudget,
    ) -> Option<Analysis> {
        let Thoroughness {
            plies,
            first_nodes,
            length_nodes,
        } = purpose.thoroughness();
        if grid.width() == 3
            && let Ok(exact) = self.solver(budget).solve(grid, usize::MAX)
        {
            return exact;
        }
        // The run comes first, since reading a strategy for the first time may use up a very short
        // move.
        let mut run = self.threats[0].find_within(grid, budgets::QUICK_LOOK, budget);
        let standing = run
            .is_none()
            .then(|| Strategy::built_in(self.board)?.standing(position))
            .flatten();
        match standing {
            Some(StrategyStatus::WonByRun) => {
                run = self.threats[0].find_within(grid, u64::MAX, budget)
            }
            Some(StrategyStatus::Running) if grid.mover() == Player::X => {
                run = self.threats[0].find_within(grid, budgets::RUN_IN_PROGRESS, budget);
            }
            _ => {}
        }
        if let Some(run) = run {
            let shortest = budget.capped(length_nodes, |budget| {
                self.threats[0].find(grid, Wanted::SHORTEST, budget)
            });
            let run = shortest.ok().flatten().unwrap_or(run);
            return Some(Analysis::new(Value::Win, Some(run.first)).within(2 * run.moves - 1));
        }
        match standing {
            Some(StrategyStatus::WonBy(cell)) => Some(Analysis::new(Value::Win, Some(cell))),
            Some(StrategyStatus::Lost) => Some(Analysis::new(Value::Loss, None)),
            Some(StrategyStatus::WonByRun | StrategyStatus::Running) | None => {
                let nodes = first_nodes.min(budget.nodes_left() / 4);
                let exact = budget
                    .capped(nodes, |budget| self.solver(budget).solve(grid, plies))
                    .ok()?;
                exact.filter(|exact| purpose.wants_length_of(exact))
            }
        }
    }

    /// A short search comes first, for a quick win, and for a move to play if the solver runs out
    /// of time.
    fn relay_value(
        &mut self,
        position: &Position,
        relay: &Relay,
        budget: &mut NodeBudget,
    ) -> Analysis {
        let guess = budget.capped(
            budgets::FIRST_SEARCH.min(budget.nodes_left() / 2),
            |budget| self.search(position, budget),
        );
        let proven = |value: Value, best| Analysis {
            depth: guess.depth,
            ..Analysis::new(value, best)
        };
        if guess.value != Value::Unknown {
            return guess;
        }
        if let Some(cell) =
            Strategy::built_in(self.board).and_then(|strategy| strategy.move_in_order(position))
        {
            return proven(Value::Win, Some(cell));
        }
        if let [first] = *position.moves()
            && FirstMoves::built_in(self.board).and_then(|known| known.of(first)?.winner)
                == Some(Player::X)
        {
            return proven(Value::Loss, guess.best);
        }
        // The solver knows no depth, and its table can grow only between tries.
        let (limits, mut nodes) = (budget.limits(), budgets::FIRST_SEARCH);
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
        if proof.plies_are_exact
            || proof.value == Value::Unknown
            || grid.goal() == Goal::Classic && !purpose.wants_length_of(&proof)
        {
            return proof;
        }
        let Thoroughness {
            plies,
            length_nodes,
            ..
        } = purpose.thoroughness();
        let exact = budget.capped(length_nodes, |budget| {
            self.solver(budget)
                .solve(grid, proof.plies.unwrap_or(plies))
        });
        exact.ok().flatten().map_or(proof, |exact| Analysis {
            depth: proof.depth,
            ..exact
        })
    }
}
