//! What is known of each position of one game, and of the moves that were not played in it.
//!
//! A position that is not proven lost is not thereby safe. So each has one of four values, and
//! `Unknown` is never taken for any of the others.

use rustc_hash::FxHashMap;

use super::{appraisal::Appraisal, length::Length, line::follow};
use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        play::{purpose::Purpose, searcher::Searcher, swap::proven_winner},
        proof::strategy::moves_from_empty_board,
        search::{
            analysis::{Analysis, Value},
            limits::{Halt, Limits, NodeBudget},
        },
    },
    rules::{Cell, Player, Position, Technique},
};

const MEMORY: usize = 24 << 20;

/// How hard a position is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    First,
    /// A verdict rests on it.
    Second,
    /// The game was decided there.
    TurningPoint,
}

pub(super) struct Survey<'a> {
    searcher: Searcher,
    limits: Limits<'a>,
    /// For a first look.
    nodes: u64,
    /// After each number of moves, from none to all.
    positions: Vec<Position>,
    /// By the moves that lead to the position.
    found: FxHashMap<Vec<Cell>, (Look, Analysis)>,
}

impl<'a> Survey<'a> {
    /// A node limit applies to the first look at each position. It searches on one thread with one
    /// seed, so a game always gets the same review.
    pub(super) fn new(game: &Position, limits: Limits<'a>) -> Self {
        let mut positions = vec![game.start()];
        for (ply, &cell) in game.moves().iter().enumerate() {
            positions.push(after(&positions[ply], cell));
        }
        Self {
            searcher: Searcher::new(game.board(), 0, 1, MEMORY),
            limits,
            nodes: limits.nodes.unwrap_or(nodes_a_position(game)),
            positions,
            found: FxHashMap::default(),
        }
    }

    /// The number of moves.
    pub(super) fn plies(&self) -> usize {
        self.positions.len() - 1
    }

    pub(super) fn position(&self, ply: usize) -> &Position {
        &self.positions[ply]
    }

    pub(super) fn played(&self, ply: usize) -> Cell {
        self.positions[ply + 1].moves()[ply]
    }

    pub(super) fn limits(&self, look: Look) -> Limits<'a> {
        let factor = match look {
            Look::First => 1,
            Look::Second => budgets::REVIEW_SECOND_LOOK,
            Look::TurningPoint => budgets::REVIEW_TURNING_POINT,
        };
        self.limits.nodes(self.nodes.saturating_mul(factor))
    }

    /// Searches a position of the game, unless it is proven or has had such a look. The move played
    /// may prove it too.
    pub(super) fn look(&mut self, ply: usize, look: Look) -> Result<Analysis, Halt> {
        let position = self.positions[ply].clone();
        let analysis = self.search(&position, look)?;
        match self.proof_from_next(ply) {
            Some(proof) if analysis.value == Value::Unknown => {
                self.found.insert(position.moves().to_vec(), (look, proof));
                Ok(proof)
            }
            _ => Ok(analysis),
        }
    }

    /// The same, but afresh: the table may have learnt something since.
    pub(super) fn look_again(&mut self, ply: usize, look: Look) -> Result<Analysis, Halt> {
        self.found.remove(self.positions[ply].moves());
        self.look(ply, look)
    }

    /// The analysis of the position that another move would have led to.
    pub(super) fn look_after(
        &mut self,
        ply: usize,
        cell: Cell,
        look: Look,
    ) -> Result<Analysis, Halt> {
        self.search(&after(&self.positions[ply], cell), look)
    }

    /// What the searches have found. A win comes with a move that is proven to win.
    pub(super) fn analysis(&self, ply: usize) -> Analysis {
        match self.found.get(self.positions[ply].moves()) {
            Some(&(_, analysis)) => analysis,
            None => Analysis::new(Value::Unknown, None),
        }
    }

    /// The same value, or else one that follows from the position before it.
    pub(super) fn value(&self, ply: usize) -> Value {
        match self.analysis(ply).value {
            Value::Unknown if ply > 0 => self.implied(ply - 1, self.played(ply - 1)).reversed(),
            value => value,
        }
    }

    /// What a move is worth to its player, by what is known of the position that it is played in.
    fn implied(&self, ply: usize, cell: Cell) -> Value {
        let position = &self.positions[ply];
        let analysis = self.analysis(ply);
        let is_first = moves_from_empty_board(position).is_some_and(<[Cell]>::is_empty);
        match proven_winner(position.board(), cell).filter(|_| is_first) {
            Some(Player::X) => Value::Win,
            Some(Player::O) => Value::Loss,
            None if self.value(ply) == Value::Loss => Value::Loss,
            None if analysis.best == Some(cell) => analysis.value,
            None => Value::Unknown,
        }
    }

    /// What a move leads to, with its length and its line.
    pub(super) fn appraise(
        &mut self,
        ply: usize,
        cell: Cell,
        look: Look,
    ) -> Result<Appraisal, Halt> {
        let next = after(&self.positions[ply], cell);
        let mut reply = self.reply_to(ply, cell, look)?;
        reply = self.count(&next, reply)?;
        let from_before = Analysis {
            value: reply.value.reversed(),
            plies: reply.plies.map(|plies| plies + 1),
            ..reply
        };
        let has_counts = next.board().rules().goal().ends_at_first_line();
        Ok(Appraisal {
            cell,
            value: from_before.value,
            score: -reply.score,
            length: Length::of(&from_before).filter(|_| has_counts),
            sequel: self.line(&next, reply).unwrap_or_default(),
        })
    }

    /// The best move of a position, which is the fastest win where one is counted.
    pub(super) fn best(&mut self, ply: usize) -> Result<Option<Cell>, Halt> {
        let position = self.positions[ply].clone();
        Ok(self.count(&position, self.analysis(ply))?.best)
    }

    /// The length of the opponent's win after a move, if it takes no more than `most` moves.
    pub(super) fn quick_win_after(
        &mut self,
        ply: usize,
        cell: Cell,
        most: usize,
    ) -> Result<Option<usize>, Halt> {
        let next = after(&self.positions[ply], cell);
        if let Some(end) = Analysis::of_finished(&next) {
            return Ok((end.value == Value::Win).then_some(0));
        }
        let grid = &mut Grid::new(&next);
        let budget = &mut NodeBudget::new(self.limits.nodes(u64::MAX));
        for moves in 1..=most {
            if self.searcher.solver(budget).win(grid, moves)?.is_some() {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// A move after which the opponent has no win within this many moves.
    pub(super) fn defence(&mut self, ply: usize, moves: usize) -> Result<Option<Cell>, Halt> {
        let grid = &mut Grid::new(&self.positions[ply]);
        let budget = &mut NodeBudget::new(self.limits.nodes(u64::MAX));
        self.searcher.solver(budget).defence(grid, moves)
    }

    pub(super) fn has_solver(&self) -> bool {
        self.searcher.board.rules().allows(Technique::Solver)
    }

    /// Whether the side to move had two moves or more that did not lose at once.
    pub(super) fn had_choice(&self, ply: usize) -> bool {
        Grid::new(&self.positions[ply]).sensible_moves().len() > 1
    }

    fn search(&mut self, position: &Position, look: Look) -> Result<Analysis, Halt> {
        if let Some(&(done, analysis)) = self.found.get(position.moves())
            && (done >= look || analysis.value != Value::Unknown)
        {
            return Ok(analysis);
        }
        let budget = &mut NodeBudget::new(self.limits(look));
        let analysis = self.searcher.assess(position, Purpose::Survey, budget);
        self.keep(position, look, analysis)
    }

    fn keep(
        &mut self,
        position: &Position,
        look: Look,
        analysis: Analysis,
    ) -> Result<Analysis, Halt> {
        if self.limits.is_stopped() {
            return Err(Halt);
        }
        self.found
            .insert(position.moves().to_vec(), (look, analysis));
        Ok(analysis)
    }

    /// The analysis of the position after a move. If its value is only implied, a win has no move.
    fn reply_to(&mut self, ply: usize, cell: Cell, look: Look) -> Result<Analysis, Halt> {
        let reply = self.look_after(ply, cell, look)?;
        Ok(match self.implied(ply, cell).reversed() {
            _ if reply.value != Value::Unknown => reply,
            Value::Unknown => reply,
            Value::Win => Analysis::new(Value::Win, None),
            value => Analysis::new(value, reply.best),
        })
    }

    /// A proof, with as short a count as can be found.
    fn count(&mut self, position: &Position, proof: Analysis) -> Result<Analysis, Halt> {
        let budget = &mut NodeBudget::new(self.limits.nodes(u64::MAX));
        let counted = self
            .searcher
            .count(proof, &mut Grid::new(position), Purpose::Advise, budget);
        budget.check()?;
        Ok(counted)
    }

    /// A win that only the game's own moves have proven begins with those moves.
    fn line(&mut self, position: &Position, proof: Analysis) -> Option<Vec<Cell>> {
        let ply = position.moves().len();
        if ply < self.plies()
            && *position == self.positions[ply]
            && proof.plies.is_none()
            && proof.best == Some(self.played(ply))
            && self.analysis(ply + 1).value == proof.value.reversed()
        {
            let rest = self.line(&self.positions[ply + 1].clone(), self.analysis(ply + 1))?;
            return Some([vec![self.played(ply)], rest].concat());
        }
        let nodes = self
            .limits(Look::TurningPoint)
            .nodes?
            .max(budgets::REVIEW_LINE);
        follow(
            &mut self.searcher,
            position,
            proof,
            self.limits.nodes(nodes),
        )
    }

    /// A position is won if the move played left the opponent lost. If that move was forced, the
    /// position has the value of the next.
    fn proof_from_next(&self, ply: usize) -> Option<Analysis> {
        if ply == self.plies() {
            return None;
        }
        let played = self.played(ply);
        let was_forced = || {
            Grid::new(&self.positions[ply])
                .sensible_moves()
                .cells()
                .eq([played])
        };
        let value = self.analysis(ply + 1).value.reversed();
        let is_proven = value == Value::Win || (value != Value::Unknown && was_forced());
        is_proven.then(|| Analysis::new(value, Some(played)))
    }
}

/// What a review has for its first look at each position, unless it is given a limit.
pub fn nodes_a_position(game: &Position) -> u64 {
    let work = (game.moves().len() + 1) * game.board().playable_count();
    (budgets::REVIEW_WORK / work as u64).min(budgets::REVIEW_POSITION)
}

fn after(position: &Position, cell: Cell) -> Position {
    let mut next = position.clone();
    next.play(cell).expect("the move is legal");
    next
}
