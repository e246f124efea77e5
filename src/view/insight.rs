//! What a player would want pointed out: live lines, threats, and why a line is a line.

use std::cmp::Reverse;

use crate::rules::{Board, Cell, Flat, Goal, Line, Placement, Player, Position};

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

pub fn live_lines(position: &Position, cell: Cell) -> impl Iterator<Item = LiveLine> {
    position
        .board()
        .lines_through(cell)
        .iter()
        .filter_map(
            |&line| match Player::BOTH.map(|player| position.pieces_on(line, player)) {
                [0, 0] => Some(LiveLine {
                    line,
                    owner: None,
                    pieces: 0,
                }),
                [pieces, 0] => Some(LiveLine {
                    line,
                    owner: Some(Player::X),
                    pieces,
                }),
                [0, pieces] => Some(LiveLine {
                    line,
                    owner: Some(Player::O),
                    pieces,
                }),
                _ => None,
            },
        )
}

/// A line that `player` completes by playing `cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub player: Player,
    pub cell: Cell,
    pub line: Line,
}

/// Whether or not its cell may be played now. None once the game is over.
pub fn threats(position: &Position) -> Vec<Threat> {
    let nearly_full = position.board().shape().width() - 1;
    let through = |cell: Cell| {
        live_lines(position, cell)
            .filter(move |live| live.pieces == nearly_full)
            .filter_map(move |live| {
                Some(Threat {
                    player: live.owner?,
                    cell,
                    line: live.line,
                })
            })
    };
    let is_open = |cell: &Cell| position.to_move().is_some() && position.owner(*cell).is_none();
    position
        .board()
        .playable_cells()
        .filter(is_open)
        .flat_map(through)
        .collect()
}

/// The opponent's win that a legal move would bring within reach, where relay or gravity keeps it
/// out of reach for now.
pub fn handed_over(position: &Position, threats: &[Threat], cell: Cell) -> Option<Threat> {
    let rules = position.board().rules();
    let them = position
        .check(cell)
        .ok()
        .filter(|_| rules.goal() == Goal::Classic)?
        .opponent();
    let is_held_back = |threat: &&Threat| match rules.placement() {
        Placement::Relay => true,
        _ => position.check(threat.cell).is_err(),
    };
    let mut theirs = threats
        .iter()
        .filter(|threat| threat.player == them)
        .filter(is_held_back)
        .peekable();
    let mut after = theirs.peek().map(|_| position.clone())?;
    after.play(cell).ok()?;
    theirs
        .find(|threat| after.check(threat.cell).is_ok())
        .copied()
}

/// Under relay, the flat board that a legal move would send the opponent to.
pub(crate) fn destination(position: &Position, cell: Cell) -> Option<Flat> {
    let mut after =
        (position.board().rules().placement() == Placement::Relay).then(|| position.clone())?;
    after.play(cell).ok()?;
    after.to_move().and(after.sent_to())
}

/// How many lines a piece on this empty cell would complete, for X and for O.
pub fn gains(position: &Position, cell: Cell) -> [usize; 2] {
    let nearly_full = position.board().shape().width() - 1;
    let is_completed =
        |live: &LiveLine, side: Player| live.owner == Some(side) && live.pieces == nearly_full;
    Player::BOTH.map(|side| {
        live_lines(position, cell)
            .filter(|live| is_completed(live, side))
            .count()
    })
}

/// Each side's few best cells to score on, with their gains. A cell that also denies the other side
/// comes first.
pub fn best_scores(position: &Position) -> Vec<(Cell, [usize; 2])> {
    let all: Vec<(Cell, [usize; 2])> = position
        .legal_moves()
        .map(|cell| (cell, gains(position, cell)))
        .collect();
    let best_for = |side: usize| {
        let most = all
            .iter()
            .map(|(_, gains)| gains[side])
            .max()
            .filter(|&most| most > 0);
        let mut best: Vec<_> = all
            .iter()
            .copied()
            .filter(|(_, gains)| Some(gains[side]) == most)
            .collect();
        best.sort_by_key(|&(cell, gains)| {
            Reverse((gains[1 - side], live_lines(position, cell).count()))
        });
        best.into_iter().take(MOST_SCORES_A_SIDE)
    };
    let mut best: Vec<_> = best_for(0).chain(best_for(1)).collect();
    best.sort_unstable();
    best.dedup();
    best
}

/// The lines that ended the game. Under `most-lines` no one line does.
pub fn deciding_lines(position: &Position) -> Vec<(Player, Line)> {
    if position.board().rules().goal() == Goal::MostLines {
        return Vec::new();
    }
    Player::BOTH
        .into_iter()
        .flat_map(|player| {
            position
                .completed_lines(player)
                .map(move |line| (player, line))
        })
        .collect()
}

/// A line's cells, ordered so that the first axis that changes rises.
pub fn in_reading_order(board: Board, line: Line) -> Vec<Cell> {
    let mut cells = board.cells_of(line).to_vec();
    cells.sort_by_key(|&cell| board.shape().coords(cell));
    cells
}

/// "x rises, y stays, z falls, w rises".
pub fn explain(board: Board, line: Line) -> String {
    let cells = in_reading_order(board, line);
    let [first, second] = [cells[0], cells[1]].map(|cell| board.shape().coords(cell));
    let describe = |axis: usize| {
        let verb = match first[axis].cmp(&second[axis]) {
            std::cmp::Ordering::Less => "rises",
            std::cmp::Ordering::Equal => "stays",
            std::cmp::Ordering::Greater => "falls",
        };
        format!("{} {verb}", AXIS_NAMES[axis])
    };
    (0..board.shape().dimensions())
        .map(describe)
        .collect::<Vec<String>>()
        .join(", ")
}
