//! The proof checker. It imports only the rules, and believes nothing that its [`Adviser`] says
//! until it has checked it.
//!
//! Each entry is checked alone: after its move, every defence must lead to a win by a run of
//! threats, or to the image of another entry. That entry has more pieces, so by induction X wins
//! from every entry, the empty board among them.

use std::{
    collections::{BTreeSet, HashSet},
    ops::AddAssign,
};

use crate::rules::{Board, Cell, Line, Outcome, Player, Position, Technique};

/// X's cells in rising order, then O's.
type CheckedPieces = Vec<Cell>;

/// Says where to look.
pub(crate) trait Adviser {
    /// Both sides' moves in a run for X. It need not try hard unless this is the `last_resort`.
    fn run(&mut self, position: &Position, last_resort: bool) -> Option<Vec<Cell>>;
    /// Which symmetry takes this position to an entry.
    fn symmetry(&mut self, x: &[Cell], o: &[Cell]) -> Option<usize>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub entries: u64,
    /// O's moves tried, not counting those within a run.
    pub defences: u64,
    /// Defences that led to another entry.
    pub transfers: u64,
    /// Defences that X had to block.
    pub blocks: u64,
    /// Defences that lost to a run.
    pub runs: u64,
    /// In X's moves.
    pub longest_run: usize,
    /// In both sides' moves, where every game is played to its end.
    pub longest_game: usize,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.entries += other.entries;
        self.defences += other.defences;
        self.transfers += other.transfers;
        self.blocks += other.blocks;
        self.runs += other.runs;
        self.longest_run = self.longest_run.max(other.longest_run);
        self.longest_game = self.longest_game.max(other.longest_game);
    }
}

/// Why a strategy is not a proof, and the moves that show it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Flaw {
    pub reason: &'static str,
    pub moves: Vec<Cell>,
}

fn flaw(reason: &'static str, moves: &[Cell]) -> Flaw {
    Flaw {
        reason,
        moves: moves.to_vec(),
    }
}

pub(crate) struct Checker<'a> {
    board: Board,
    entries: HashSet<&'a [Cell]>,
    /// Each gives every cell's image.
    symmetries: Vec<Vec<Cell>>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(
        board: Board,
        entries: HashSet<&'a [Cell]>,
        symmetries: Vec<Vec<Cell>>,
    ) -> Result<Self, Flaw> {
        if !board.rules().allows(Technique::Runs) {
            return Err(flaw(
                "a strategy must be for rules under which a run of threats wins",
                &[],
            ));
        }
        if !entries.contains(&[][..]) {
            return Err(flaw("there is no entry for the empty board", &[]));
        }
        if !symmetries.iter().all(|images| is_symmetry(board, images)) {
            return Err(flaw(
                "a supposed symmetry does not take lines to lines",
                &[],
            ));
        }
        Ok(Self {
            board,
            entries,
            symmetries,
        })
    }

    pub(crate) fn check_entry(
        &self,
        pieces: &[Cell],
        cell: Cell,
        adviser: &mut impl Adviser,
    ) -> Result<Counts, Flaw> {
        let (x, o) = pieces.split_at(pieces.len() / 2);
        let mut moves = Vec::new();
        for (&x, &o) in x.iter().zip(o) {
            moves.extend([x, o]);
        }
        moves.push(cell);
        let position = match Position::from_moves(self.board, &moves) {
            Ok(position) if x.len() == o.len() => position,
            _ => {
                return Err(flaw(
                    "an entry is not a position and a legal move in it",
                    &moves,
                ));
            }
        };
        let counts = Counts {
            entries: 1,
            ..Counts::default()
        };
        let mut walk = Walk {
            checker: self,
            adviser,
            position,
            seen: HashSet::new(),
            counts,
        };
        walk.every_defence()?;
        Ok(walk.counts)
    }
}

/// Whether a map permutes the playable cells and takes each line to a line.
fn is_symmetry(board: Board, images: &[Cell]) -> bool {
    if images.len() != board.shape().cell_count() {
        return false;
    }
    let image = |cell: Cell| images[cell.index()];
    let distinct: BTreeSet<Cell> = board.playable_cells().map(image).collect();
    if !distinct.into_iter().eq(board.playable_cells()) {
        return false;
    }
    for line in board.lines() {
        let mapped: Vec<Cell> = board.cells_of(line).iter().copied().map(image).collect();
        let holds_all = |&line: &Line| {
            mapped
                .iter()
                .all(|cell| board.cells_of(line).contains(cell))
        };
        if !board.lines_through(mapped[0]).iter().any(holds_all) {
            return false;
        }
    }
    true
}

/// Everything that can follow from one entry.
struct Walk<'a, A> {
    checker: &'a Checker<'a>,
    adviser: &'a mut A,
    position: Position,
    /// O's threats can come in any order, and meet in the same positions.
    seen: HashSet<CheckedPieces>,
    counts: Counts,
}

impl<A: Adviser> Walk<'_, A> {
    /// X has just moved.
    fn every_defence(&mut self) -> Result<(), Flaw> {
        if self.position.outcome() == Some(Outcome::Win(Player::X)) {
            return Ok(());
        }
        if !self.seen.insert(self.cells().concat()) {
            return Ok(());
        }
        let board = self.position.board();
        if self.position.outcome().is_some() || self.gap(Player::O, board.lines()).is_some() {
            return Err(self.flaw("X does not win"));
        }
        // Against a threat, any move but the block loses at once.
        let threat = self.gap(Player::X, board.lines());
        let defences = match threat {
            Some(block) => vec![block],
            None => self.position.legal_moves().collect(),
        };
        for defence in defences {
            self.counts.defences += 1;
            self.play(defence)?;
            if threat.is_some()
                && let Some(win) = self.gap(Player::X, board.lines())
            {
                self.counts.runs += 1;
                self.forced_move(win)?;
            } else if let Some(block) =
                self.gap(Player::O, board.lines_through(defence).iter().copied())
            {
                self.counts.blocks += 1;
                self.forced_move(block)?;
            } else {
                self.free_move()?;
            }
            self.position.undo();
        }
        Ok(())
    }

    /// X wins or blocks here.
    fn forced_move(&mut self, cell: Cell) -> Result<(), Flaw> {
        self.play(cell)?;
        self.every_defence()?;
        self.position.undo();
        Ok(())
    }

    /// X is to move, and neither side threatens.
    fn free_move(&mut self) -> Result<(), Flaw> {
        let mut run = self.adviser.run(&self.position, false);
        if run.is_none() && self.is_entry() {
            self.counts.transfers += 1;
            return Ok(());
        }
        run = run.or_else(|| self.adviser.run(&self.position, true));
        let run =
            run.ok_or_else(|| self.flaw("X has no entry, and no run of threats was found"))?;
        self.check_run(&run)?;
        self.counts.runs += 1;
        self.counts.longest_run = self.counts.longest_run.max(run.len().div_ceil(2));
        Ok(())
    }

    fn is_entry(&mut self) -> bool {
        let [x, o] = self.cells();
        let Some(symmetry) = self.adviser.symmetry(&x, &o) else {
            return false;
        };
        let Some(images) = self.checker.symmetries.get(symmetry) else {
            return false;
        };
        let image = |cells: &[Cell]| sorted(cells.iter().map(|cell| images[cell.index()]));
        let pieces = [image(&x), image(&o)].concat();
        self.checker.entries.contains(pieces.as_slice())
    }

    /// Each of O's moves must be its only way not to lose at once, and the last move must win.
    fn check_run(&mut self, run: &[Cell]) -> Result<(), Flaw> {
        let board = self.position.board();
        let mut counter_threats: &[Line] = &[];
        for &cell in run {
            if self.position.to_move() == Some(Player::O) {
                let lines = board.lines_through(cell);
                if self
                    .gap(Player::O, counter_threats.iter().copied())
                    .is_some()
                {
                    return Err(self.flaw("O wins in the middle of a run"));
                }
                if !lines
                    .iter()
                    .any(|&line| self.gap(Player::X, [line]) == Some(cell))
                {
                    return Err(self.flaw("a move in a run is not a threat"));
                }
                counter_threats = lines;
            }
            self.play(cell)?;
        }
        if self.position.outcome() != Some(Outcome::Win(Player::X)) {
            return Err(self.flaw("a run does not end in a win"));
        }
        for _ in run {
            self.position.undo();
        }
        Ok(())
    }

    /// An empty cell that would complete one of these lines for a player.
    fn gap(&self, player: Player, lines: impl IntoIterator<Item = Line>) -> Option<Cell> {
        let position = &self.position;
        let board = position.board();
        let nearly_full = lines
            .into_iter()
            .filter(|&line| position.pieces_on(line, player) + 1 == board.shape().width());
        nearly_full
            .flat_map(|line| board.cells_of(line))
            .copied()
            .find(|&cell| position.owner(cell).is_none())
    }

    /// X's and O's. A walk starts from the empty board, so every piece is one of the moves.
    fn cells(&self) -> [Vec<Cell>; 2] {
        Player::BOTH.map(|player| {
            let moves = self.position.moves().iter().copied();
            sorted(moves.filter(|&cell| self.position.owner(cell) == Some(player)))
        })
    }

    fn play(&mut self, cell: Cell) -> Result<(), Flaw> {
        self.position
            .play(cell)
            .map_err(|_| self.flaw("the next move is illegal"))
    }

    fn flaw(&self, reason: &'static str) -> Flaw {
        flaw(reason, self.position.moves())
    }
}

fn sorted(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.collect();
    cells.sort_unstable();
    cells
}

#[cfg(test)]
mod tests;
