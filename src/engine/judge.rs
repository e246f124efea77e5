//! Level 5 and analysis: which of the searches to ask, and in what order.

use super::{
    analysis::{Analysis, Value},
    bitboard::{Field, Relay, solve},
    grid::Grid,
    heuristic::candidates,
    limits::{Halt, Limits, Meter},
    mirror,
    proof::{Footing, Strategy},
    resistance::Resistance,
    search,
    solver::Solver,
    swap::FirstMoves,
    threats::{Threats, Wanted},
    transpositions::Transpositions,
};
use crate::rules::{Board, Cell, Goal, Player, Position};

const THREAD_BYTES: usize = 1 << 20;
/// Nodes for the first look for a run, and for a defence that is known to fail.
const GLANCE_NODES: u64 = 20_000;
/// For the search that comes before Relay's solver, or before a look for the hardest move.
const FIRST_SEARCH_NODES: u64 = 100_000;
const RESISTING_NODES: u64 = 300_000;
const RECALL_NODES: u64 = 2_000;
/// Below this score, a position is played as if it were lost.
const DESPERATE: f32 = -0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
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
                first_nodes: 2_500,
                length_nodes: 4_000,
            },
            Self::Survey => Thoroughness {
                plies: 5,
                first_nodes: 2_500,
                length_nodes: 20_000,
            },
            Self::Analyse => Thoroughness {
                plies: 8,
                first_nodes: 250_000,
                length_nodes: 2_000_000,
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
pub(super) struct Judge {
    pub(super) board: Board,
    /// One for each thread.
    pub(super) threats: Vec<Threats>,
    table: Transpositions,
    seed: u64,
}

impl Judge {
    pub(super) fn new(board: Board, seed: u64, threads: usize, memory: usize) -> Self {
        let threads = threads.min(memory / 4 / THREAD_BYTES).max(1);
        let threats = (0..threads).map(|_| Threats::new(board)).collect();
        Self {
            board,
            threats,
            table: Transpositions::new(memory.saturating_sub(threads * THREAD_BYTES)),
            seed,
        }
    }

    pub(super) fn solver<'a, 'b>(&'a mut self, meter: &'a mut Meter<'b>) -> Solver<'a, 'b> {
        Solver {
            threats: &mut self.threats[0],
            table: &self.table,
            meter,
            seed: self.seed,
        }
    }

    pub(super) fn search(&mut self, position: &Position, meter: &mut Meter) -> Analysis {
        search::deepen(
            position,
            &mut self.threats,
            &mut self.table,
            self.seed,
            meter,
        )
    }

    pub(super) fn assess(
        &mut self,
        position: &Position,
        purpose: Purpose,
        meter: &mut Meter,
    ) -> Analysis {
        Analysis::of_finished(position).unwrap_or_else(|| {
            let grid = &mut Grid::new(position);
            let first_node = meter.nodes();
            let analysis = self.weigh(position, grid, purpose, meter);
            let analysis = self.tighten(analysis, grid, purpose, meter);
            Analysis {
                nodes: meter.nodes() - first_node,
                ..analysis
            }
        })
    }

    fn weigh(
        &mut self,
        position: &Position,
        grid: &mut Grid,
        purpose: Purpose,
        meter: &mut Meter,
    ) -> Analysis {
        let moves = candidates(grid, self.seed);
        if grid.winning_move().is_some() {
            return Analysis::new(Value::Win, Some(moves[0])).exactly(1);
        }
        if purpose == Purpose::Play && moves.len() == 1 {
            return Analysis::new(Value::Unknown, Some(moves[0]));
        }
        let known = match grid.goal() {
            Goal::Classic if grid.has_runs() => self.known_classic(position, grid, purpose, meter),
            Goal::Classic => {
                Relay::of(position).map(|relay| self.solve_relay(position, &relay, meter))
            }
            Goal::Misere => mirror::verdict(grid, moves[0]),
            Goal::MostLines => None,
        };
        match known {
            None if purpose == Purpose::Play && grid.has_runs() => {
                self.search_or_resist(position, grid, meter)
            }
            // A loss in theory says nothing of which move resists best.
            Some(known) if known.value == Value::Loss && !known.plies_are_exact => {
                let searched = match purpose {
                    Purpose::Play if grid.has_runs() => {
                        self.search_or_resist(position, grid, meter)
                    }
                    Purpose::Play => self.search(position, meter),
                    Purpose::Survey | Purpose::Analyse => {
                        meter.capped(GLANCE_NODES, |meter| self.search(position, meter))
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
            None => match self.search(position, meter) {
                guess if guess.value == Value::Unknown => Analysis {
                    best: mirror::mirroring_move(grid).or(guess.best),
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
        meter: &mut Meter,
    ) -> Analysis {
        let mut analysis = meter.capped(FIRST_SEARCH_NODES, |meter| self.search(position, meter));
        let mut hardest = None;
        let mut resist = |judge: &mut Self, analysis: &Analysis, meter: &mut Meter| {
            let nodes = if analysis.value == Value::Loss {
                u64::MAX
            } else {
                RESISTING_NODES
            };
            if analysis.score < DESPERATE && hardest.is_none() {
                let (threats, seed) = (&mut judge.threats[0], judge.seed);
                hardest = meter.capped(nodes, |meter| {
                    Resistance {
                        threats,
                        meter,
                        seed,
                    }
                    .hardest_move(grid)
                });
            }
        };
        resist(self, &analysis, meter);
        if analysis.value == Value::Unknown && meter.check().is_ok() {
            let deeper = self.search(position, meter);
            analysis = if deeper.value != Value::Unknown || deeper.depth >= analysis.depth {
                deeper
            } else {
                analysis
            };
            resist(self, &analysis, meter);
        }
        // While there is hope, a move that has been refuted will not do. The table knows, so this
        // takes no time.
        let is_acceptable = |cell: &Cell| {
            let (mut next, meter) = (
                position.clone(),
                &mut Meter::new(Limits::new().nodes(RECALL_NODES)),
            );
            let mut holds =
                || next.play(*cell).is_ok() && self.search(&next, meter).value != Value::Win;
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
        meter: &mut Meter,
    ) -> Option<Analysis> {
        let Thoroughness {
            plies,
            first_nodes,
            length_nodes,
        } = purpose.thoroughness();
        if grid.width() == 3
            && let Ok(exact) = self.solver(meter).solve(grid, usize::MAX)
        {
            return exact;
        }
        // The run comes first, since reading a strategy for the first time may use up a very short
        // move.
        let mut run = self.threats[0].glance(grid, GLANCE_NODES, meter);
        let standing = run
            .is_none()
            .then(|| Strategy::built_in(self.board)?.standing(position))
            .flatten();
        match standing {
            Some(Footing::WonByRun) => run = self.threats[0].glance(grid, u64::MAX, meter),
            Some(Footing::Running) if grid.mover() == Player::X => {
                run = self.threats[0].glance(grid, 100 * GLANCE_NODES, meter);
            }
            _ => {}
        }
        if let Some(run) = run {
            let shortest = meter.capped(length_nodes, |meter| {
                self.threats[0].find(grid, Wanted::SHORTEST, meter)
            });
            let run = shortest.ok().flatten().unwrap_or(run);
            return Some(Analysis::new(Value::Win, Some(run.first)).within(2 * run.moves - 1));
        }
        match standing {
            Some(Footing::WonBy(cell)) => Some(Analysis::new(Value::Win, Some(cell))),
            Some(Footing::Lost) => Some(Analysis::new(Value::Loss, None)),
            Some(Footing::WonByRun | Footing::Running) | None => {
                let nodes = first_nodes.min(meter.nodes_left() / 4);
                let exact = meter
                    .capped(nodes, |meter| self.solver(meter).solve(grid, plies))
                    .ok()?;
                exact.filter(|exact| purpose.wants_length_of(exact))
            }
        }
    }

    /// A short search comes first, for a quick win, and for a move to play if the solver runs out
    /// of time.
    fn solve_relay(&mut self, position: &Position, relay: &Relay, meter: &mut Meter) -> Analysis {
        let guess = meter.capped(FIRST_SEARCH_NODES.min(meter.nodes_left() / 2), |meter| {
            self.search(position, meter)
        });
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
        let (limits, mut nodes) = (meter.limits(), FIRST_SEARCH_NODES);
        while limits.depth.is_none() && meter.check().is_ok() {
            self.table.make_room(|| limits.is_stopped());
            match meter.capped(nodes, |meter| solve(relay, &self.table, meter)) {
                Ok(Some(cell)) => return proven(Value::Win, Some(cell)),
                Ok(None) => return proven(Value::Loss, guess.best),
                Err(Halt) => nodes = nodes.saturating_mul(4),
            }
        }
        guess
    }

    /// Looks for the fastest win, or the longest defence.
    fn tighten(
        &mut self,
        proof: Analysis,
        grid: &mut Grid,
        purpose: Purpose,
        meter: &mut Meter,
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
        let exact = meter.capped(length_nodes, |meter| {
            self.solver(meter).solve(grid, proof.plies.unwrap_or(plies))
        });
        exact.ok().flatten().map_or(proof, |exact| Analysis {
            depth: proof.depth,
            ..exact
        })
    }
}
