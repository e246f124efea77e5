//! A board's lines sorted by direction, and the argument that counts them.

use glam::IVec4;

use super::insight::in_reading_order;
use crate::rules::{Board, Cell, Line, Shape};

/// All the lines that are parallel to each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    /// From each cell to the next. The first axis that changes rises.
    pub step: IVec4,
    pub lines: Vec<Line>,
}

impl Family {
    /// How many axes its lines run along.
    pub fn axes(&self) -> usize {
        self.step.abs().element_sum() as usize
    }
}

/// The straight ones first, then the diagonals through two axes, and so on.
pub fn families(board: Board) -> Vec<Family> {
    let mut families: Vec<Family> = Vec::new();
    for line in board.lines() {
        let (_, step) = start_and_step(board, line);
        match families.iter_mut().find(|family| family.step == step) {
            Some(family) => family.lines.push(line),
            None => families.push(Family {
                step,
                lines: vec![line],
            }),
        }
    }
    families.sort_unstable_by_key(|family| {
        let (step, moves) = (family.step, family.step.abs());
        let which_axes = moves.dot(IVec4::new(1, 2, 4, 8));
        (family.axes(), which_axes, (-step).to_array())
    });
    families
}

pub fn axes_of(board: Board, line: Line) -> usize {
    let (_, step) = start_and_step(board, line);
    step.abs().element_sum() as usize
}

/// Where a line arrives if it is carried one cell further at each end. Both places are in the shell
/// round the board, where some coordinate is -1 or the board's width.
pub fn ends_in_shell(board: Board, line: Line) -> [IVec4; 2] {
    let (start, step) = start_and_step(board, line);
    [start - step, start + step * board.shape().width() as i32]
}

/// The places of a board one cell larger all round: the board's own, and its shell's.
pub fn places_with_shell(shape: Shape) -> impl Iterator<Item = IVec4> {
    let side = shape.width() as i32 + 2;
    (0..side.pow(shape.dimensions() as u32)).map(move |index| {
        let mut place = IVec4::ZERO;
        for axis in 0..shape.dimensions() {
            place[axis] = index / side.pow(axis as u32) % side - 1;
        }
        place
    })
}

fn start_and_step(board: Board, line: Line) -> (IVec4, IVec4) {
    let place = |cell: Cell| IVec4::from(board.shape().coords(cell).map(|it| it as i32));
    let cells = in_reading_order(board, line);
    (place(cells[0]), place(cells[1]) - place(cells[0]))
}
