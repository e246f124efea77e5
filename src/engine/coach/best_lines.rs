//! The best few moves, each with what is expected to follow it.

use rustc_hash::FxHashMap;

use super::{sequel, values::CellValue};
use crate::{
    engine::{
        board::{grid::Grid, likeness::move_classes},
        budgets,
        eval::{bitboard::Bitboard, relay::Relay},
        play::{
            engine::Engine,
            purpose::Purpose,
            searcher::{Searcher, is_solved_outright},
        },
        search::{
            analysis::{Analysis, Value},
            limits::{Limits, NodeBudget},
            ranking::{Candidate, Ranking, Tools},
            relay_solver::solve_relay,
        },
    },
    rules::{Cell, Position},
};

/// With no more moves than this, every one is asked of the built-in proofs, and not only those that
/// look best.
const FEW_MOVES: usize = 32;
/// For each node of a round, those that Relay's solver has for all the leaders.
const SOLVER_SHARE: u64 = 2;
/// The plies of a line that is not proven.
const SHORTEST_GUESS: usize = 4;
const LONGEST_GUESS: usize = 10;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct BestLine {
    /// Of the first move, for the side that plays it.
    pub worth: CellValue,
    /// That move, and those expected after it.
    pub moves: Vec<Cell>,
    /// The other first moves that are the same by symmetry.
    pub alike: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct BestLines {
    /// Best first. There are none once the game is over.
    pub lines: Vec<BestLine>,
    /// The plies of the last whole round.
    pub depth: u32,
    pub nodes: u64,
    /// No move that is left out can have a better value.
    is_whole: bool,
    /// Nor can it have a better count.
    is_exact: bool,
}

impl BestLines {
    /// What they say of the position itself. `None` if the game is over.
    pub fn analysis(&self) -> Option<Analysis> {
        let best = self.lines.first()?.worth;
        // Another move may yet win, or win sooner, or hold out longer.
        let is_win = best.value == Value::Win;
        let value = if is_win || self.is_whole || best.value == Value::Loss {
            best.value
        } else {
            Value::Unknown
        };
        Some(Analysis {
            plies: best.plies.filter(|_| is_win || self.is_whole),
            plies_are_exact: best.plies_are_exact && (self.is_exact || best.plies == Some(1)),
            score: best.score,
            depth: self.depth,
            nodes: self.nodes,
            ..Analysis::new(value, Some(best.cell))
        })
    }
}

/// Ends when the `count` best moves are proven to be so, or a limit is met. `on_round` sees each
/// round. It searches on one thread.
pub fn best_lines(
    engine: &mut Engine,
    position: &Position,
    count: usize,
    limits: Limits,
    mut on_round: impl FnMut(&BestLines),
) -> BestLines {
    if position.outcome().is_some() || count == 0 {
        return BestLines::default();
    }
    let classes = move_classes(position);
    let moves: Vec<Cell> = classes.iter().map(|class| class[0]).collect();
    let mut search = LineSearch {
        searcher: engine.searcher(position.board()),
        budget: NodeBudget::new(limits),
        ranking: Ranking::new(position, &moves, count),
        position,
        classes,
        asked: Vec::new(),
        is_lost: false,
        sequels: FxHashMap::default(),
    };

    // The first round is a glance, and gives every line a figure however soon it is stopped.
    let glance = &mut NodeBudget::new(Limits::new());
    deepen(search.searcher, &mut search.ranking, glance);
    search.budget.add(glance.nodes());
    search.ask_of_position();
    loop {
        search.ask_of_moves();
        let is_deep_enough = limits
            .depth
            .is_some_and(|most| search.ranking.depth >= most);
        if search.ranking.is_settled() || is_deep_enough || search.budget.check().is_err() {
            break;
        }
        on_round(&search.lines());
        search.deepen();
    }
    on_round(&search.lines());
    search.count_leaders();
    let lines = search.lines();
    on_round(&lines);
    lines
}

struct LineSearch<'a, 'b> {
    searcher: &'a mut Searcher,
    budget: NodeBudget<'b>,
    ranking: Ranking,
    position: &'a Position,
    classes: Vec<Vec<Cell>>,
    /// The moves that have been put to the searcher's short cuts.
    asked: Vec<Cell>,
    /// Every move is known to lose. They are still searched, to rank them by how well they resist.
    is_lost: bool,
    /// What follows each proven move, by the move and its count.
    sequels: FxHashMap<(Cell, Option<usize>), Vec<Cell>>,
}

/// Returns the nodes that the round took.
fn deepen(searcher: &mut Searcher, ranking: &mut Ranking, budget: &mut NodeBudget) -> u64 {
    let first_node = budget.nodes();
    let mut tools = Tools {
        threats: &mut searcher.threats[0],
        table: &searcher.table,
        budget,
    };
    let _the_caller_asks_the_budget = ranking.deepen(&mut tools);
    let nodes = budget.nodes() - first_node;
    searcher.make_room(nodes, budget);
    nodes
}

impl LineSearch<'_, '_> {
    fn deepen(&mut self) {
        let nodes = deepen(self.searcher, &mut self.ranking, &mut self.budget);
        let leaders = self.ranking.leaders().to_vec();
        let share = SOLVER_SHARE * nodes / leaders.len() as u64;
        for leader in leaders.into_iter().filter(|it| it.proof.is_none()) {
            let Some(relay) = Relay::of(&self.after(leader.cell)) else {
                return;
            };
            let table = &self.searcher.table;
            let solved = (self.budget).capped(share, |budget| solve_relay(&relay, table, budget));
            if let Ok(win) = solved {
                let value = win.map_or(Value::Loss, |_| Value::Win);
                self.prove(Analysis::new(value, win).before(leader.cell));
            }
            self.searcher.make_room(share, &self.budget);
        }
    }

    /// A built-in strategy or the solver may know a win that no move's own search would find.
    fn ask_of_position(&mut self) {
        let known = self.assess(self.position, budgets::LINES_POSITION);
        self.is_lost = known.value == Value::Loss;
        if known.value != Value::Win {
            return;
        }
        let is_its_class = |class: &&Vec<Cell>| class.iter().any(|&it| Some(it) == known.best);
        let Some(class) = self.classes.iter().find(is_its_class) else {
            return;
        };
        // The strategy goes on from its own move, so that one stands for the class.
        let stand_in = class[0];
        let mut candidates = self.ranking.moves.iter_mut();
        if let (Some(candidate), Some(best)) =
            (candidates.find(|it| it.cell == stand_in), known.best)
        {
            candidate.cell = best;
            self.prove(known);
        }
    }

    fn ask_of_moves(&mut self) {
        let is_small = is_solved_outright(&Grid::new(self.position));
        let nodes = if is_small {
            u64::MAX
        } else {
            budgets::LINES_MOVE
        };
        while let Some(cell) = self.next_to_ask(is_small) {
            self.asked.push(cell);
            let reply = self.assess(&self.after(cell), nodes);
            self.prove(reply.before(cell));
        }
    }

    fn next_to_ask(&mut self, is_small: bool) -> Option<Cell> {
        self.budget.check().ok()?;
        let wanted = if is_small || self.ranking.moves.len() <= FEW_MOVES {
            &self.ranking.moves
        } else {
            self.ranking.leaders()
        };
        let is_open = |it: &&Candidate| !it.proof.is_some_and(|proof| proof.plies_are_exact);
        let mut cells = wanted.iter().filter(is_open).map(|it| it.cell);
        cells.find(|cell| !self.asked.contains(cell))
    }

    fn assess(&mut self, position: &Position, nodes: u64) -> Analysis {
        self.budget.capped(nodes, |budget| {
            self.searcher.assess(position, Purpose::Survey, budget)
        })
    }

    /// Keeps what has been found of the move that it names, unless more is known already.
    fn prove(&mut self, found: Analysis) {
        let precision = |it: &Analysis| (!it.plies_are_exact, it.plies.unwrap_or(usize::MAX));
        for candidate in &mut self.ranking.moves {
            let is_news = (candidate.proof).is_none_or(|old| precision(&found) < precision(&old));
            if Some(candidate.cell) == found.best && found.value != Value::Unknown && is_news {
                candidate.proof = Some(found);
            }
        }
        self.ranking.sort();
    }

    /// A better count can change the order, and so bring up another move to count.
    fn count_leaders(&mut self) {
        let mut counted: Vec<Cell> = Vec::new();
        while self.budget.check().is_ok() {
            let mut proofs = self.ranking.leaders().iter().filter_map(|it| it.proof);
            let is_due = |it: &Analysis| it.best.is_some_and(|cell| !counted.contains(&cell));
            let Some((cell, proof)) = proofs.find(is_due).and_then(|it| Some((it.best?, it)))
            else {
                return;
            };
            counted.push(cell);
            let grid = &mut Grid::new(&self.after(cell));
            let reply = reply_to(proof);
            let reply = (self.searcher).count(reply, grid, Purpose::Advise, &mut self.budget);
            self.prove(reply.before(cell));
        }
    }

    fn lines(&mut self) -> BestLines {
        let leaders = self.ranking.leaders().to_vec();
        let best = leaders[0].proof.map(|proof| proof.value);
        let is_counted = |it: &Candidate| {
            (it.proof).is_some_and(|proof| proof.plies_are_exact || Some(proof.value) != best)
        };
        let is_whole = self.ranking.is_whole();
        BestLines {
            is_whole,
            is_exact: (is_whole && best == Some(Value::Draw))
                || self.ranking.moves.iter().all(is_counted),
            lines: leaders.iter().map(|it| self.line(it)).collect(),
            depth: self.ranking.depth,
            nodes: self.budget.nodes(),
        }
    }

    fn line(&mut self, candidate: &Candidate) -> BestLine {
        let cell = candidate.cell;
        let guess = Analysis {
            score: self.ranking.score(candidate),
            ..Analysis::new(Value::Unknown, None)
        };
        let implied = self.is_lost.then(|| Analysis::new(Value::Loss, None));
        let known = candidate.proof.or(implied).unwrap_or(guess);
        let class = self.classes.iter().find(|class| class.contains(&cell));
        let alike = class.into_iter().flatten().copied();
        let alike = alike.filter(|&it| it != cell).collect();

        let next = self.after(cell);
        let limits = self.budget.limits();
        let sequel = match candidate.proof {
            Some(proof) => {
                let find = || sequel::proven(self.searcher, &next, reply_to(proof), limits);
                let found = self.sequels.entry((cell, proof.plies));
                found.or_insert_with(find).clone()
            }
            None => {
                let plies = (self.ranking.depth as usize).clamp(SHORTEST_GUESS, LONGEST_GUESS);
                sequel::guessed(&next, &self.searcher.table, plies - 1)
            }
        };
        BestLine {
            worth: CellValue {
                cell,
                value: known.value,
                plies: known.plies,
                plies_are_exact: known.plies_are_exact,
                score: known.score,
            },
            moves: [vec![cell], sequel].concat(),
            alike,
        }
    }

    fn after(&self, cell: Cell) -> Position {
        let mut next = self.position.clone();
        next.play(cell).expect("the move is legal");
        next
    }
}

/// A move's proof as the opponent sees it afterwards.
fn reply_to(proof: Analysis) -> Analysis {
    Analysis {
        plies: proof.plies.map(|plies| plies - 1),
        plies_are_exact: proof.plies_are_exact,
        ..Analysis::new(proof.value.reversed(), None)
    }
}
