//! What a player would want pointed out: live lines, threats, and why a line is a line.

use std::cmp::{Ordering, Reverse};

use crate::rules::{Board, Cell, Flat, Line, Player, Position};

pub const AXIS_NAMES: [char; 4] = ['x', 'y', 'z', 'w'];
const MOST_SCORES_A_SIDE: usize = 3;

/// A line that one side at least can still complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LiveLine {
    pub line: Line,
    /// Whose pieces are on it, if anyone's.
    pub owner: Option<Player>,
    pub pieces: usize,
}

impl LiveLine {
    /// `None` if both sides have a piece on the line.
    fn of(position: &Position, line: Line) -> Option<Self> {
        let x = position.pieces_on(line, Player::X);
        let o = position.pieces_on(line, Player::O);
        let owner = match (x, o) {
            (0, 0) => None,
            (_, 0) => Some(Player::X),
            (0, _) => Some(Player::O),
            _ => return None,
        };
        Some(Self {
            line,
            owner,
            pieces: x + o,
        })
    }
}

/// The live lines through a cell.
pub fn live_lines(position: &Position, cell: Cell) -> impl Iterator<Item = LiveLine> {
    let lines = position.board().lines_through(cell).iter();
    lines.filter_map(|&line| LiveLine::of(position, line))
}

/// A line that `player` completes by playing `cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub player: Player,
    pub cell: Cell,
    pub line: Line,
}

/// Both sides' threats, whether or not their cells may be played now. None once the game is over.
pub fn threats(position: &Position) -> Vec<Threat> {
    if position.outcome().is_some() {
        return Vec::new();
    }
    let cells = position.board().playable_cells();
    let empty_cells = cells.filter(|&cell| position.owner(cell).is_none());
    empty_cells
        .flat_map(|cell| threats_at(position, cell))
        .collect()
}

/// The cell must be empty.
fn threats_at(position: &Position, cell: Cell) -> impl Iterator<Item = Threat> {
    let nearly_full = position.board().shape().width() - 1;
    let lines = live_lines(position, cell).filter(move |live| live.pieces == nearly_full);
    lines.filter_map(move |live| {
        Some(Threat {
            player: live.owner?,
            cell,
            line: live.line,
        })
    })
}

/// The opponent's win that a legal move would bring within reach, where the placement keeps it out
/// of reach for now.
pub fn handed_over(position: &Position, threats: &[Threat], cell: Cell) -> Option<Threat> {
    let rules = position.board().rules();
    if !rules.goal().first_line_wins() {
        return None;
    }
    let opponent = position.check(cell).ok()?.opponent();
    // Where a move names the next board, no cell is within the opponent's reach until it is made.
    let is_held_back =
        |threat: &Threat| rules.placement().sends_to_flat() || position.check(threat.cell).is_err();
    let mut held_back = threats
        .iter()
        .copied()
        .filter(|threat| threat.player == opponent && is_held_back(threat))
        .peekable();
    // This is asked of every cell, so the position is copied only if it has to be.
    held_back.peek()?;
    let mut after = position.clone();
    after.play(cell).ok()?;
    held_back.find(|threat| after.check(threat.cell).is_ok())
}

/// The flat board that a legal move would send the opponent to, if it would.
pub(crate) fn destination(position: &Position, cell: Cell) -> Option<Flat> {
    if !position.board().rules().placement().sends_to_flat() {
        return None;
    }
    let mut after = position.clone();
    after.play(cell).ok()?;
    if after.outcome().is_some() {
        return None;
    }
    after.sent_to()
}

/// How many lines a piece on this empty cell would complete, for X and for O.
pub fn gains(position: &Position, cell: Cell) -> [usize; 2] {
    let mut gains = [0; 2];
    for threat in threats_at(position, cell) {
        gains[threat.player.index()] += 1;
    }
    gains
}

/// Each side's few best cells to score on, with their gains. A cell that also denies the other side
/// is preferred.
pub fn best_scores(position: &Position) -> Vec<(Cell, [usize; 2])> {
    let all: Vec<(Cell, [usize; 2])> = position
        .legal_moves()
        .map(|cell| (cell, gains(position, cell)))
        .collect();
    let mut shown = Vec::new();
    for side in Player::BOTH {
        let own_gains = all.iter().map(|(_, gains)| gains[side.index()]);
        let most = own_gains.max().unwrap_or(0);
        if most == 0 {
            continue;
        }
        let mut best = all.clone();
        best.retain(|(_, gains)| gains[side.index()] == most);
        best.sort_by_key(|&(cell, gains)| {
            let denied = gains[side.opponent().index()];
            Reverse((denied, live_lines(position, cell).count()))
        });
        best.truncate(MOST_SCORES_A_SIDE);
        shown.extend(best);
    }
    shown.sort_unstable();
    shown.dedup();
    shown
}

/// The lines that ended the game. Where lines are counted, no one line does.
pub fn deciding_lines(position: &Position) -> Vec<(Player, Line)> {
    let mut lines = Vec::new();
    if position.board().rules().goal().ends_at_first_line() {
        for player in Player::BOTH {
            lines.extend(position.completed_lines(player).map(|line| (player, line)));
        }
    }
    lines
}

/// Whether the game is over, with a line that ended it or with lines to count.
pub fn has_lines_to_show(position: &Position) -> bool {
    let has_line = |player: Player| position.completed_lines(player).next().is_some();
    position.outcome().is_some() && Player::BOTH.into_iter().any(has_line)
}

/// A line's cells, ordered so that the first axis that changes rises.
pub fn in_reading_order(board: Board, line: Line) -> Vec<Cell> {
    let mut cells = board.cells_of(line).to_vec();
    cells.sort_by_key(|&cell| board.shape().coords(cell));
    cells
}

/// "x rises, y stays, z falls, w rises".
pub fn explain(board: Board, line: Line) -> String {
    let shape = board.shape();
    let cells = in_reading_order(board, line);
    let first = shape.coords(cells[0]);
    let second = shape.coords(cells[1]);
    let mut parts = Vec::new();
    for axis in 0..shape.dimensions() {
        let name = AXIS_NAMES[axis];
        parts.push(match first[axis].cmp(&second[axis]) {
            Ordering::Less => format!("{name} rises"),
            Ordering::Equal => format!("{name} stays"),
            Ordering::Greater => format!("{name} falls"),
        });
    }
    parts.join(", ")
}
