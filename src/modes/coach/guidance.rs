//! A hint that comes in steps: the idea, then the region, then the cell.

use crate::{
    game::Names,
    modes::services::Notices,
    record::cell_name,
    rules::{Cell, Position},
    ui::explanation::Explanation,
    view::{Marks, insight::AXIS_NAMES},
};

const IDEA: usize = 0;
const REGION: usize = 1;
const CELL: usize = 2;

/// The axes that a region may hold fixed, from the flat board to any other slice.
const SLICES: [&[usize]; 5] = [&[2, 3], &[3], &[2], &[1], &[0]];

pub struct Guidance {
    cell: Cell,
    region: Vec<Cell>,
    explanation: Explanation,
    sentences: [String; 3],
    step: usize,
}

impl Guidance {
    /// Gives the first step. `outlook` is what a search has found out about the position, as a
    /// sentence or nothing.
    pub fn begin(
        position: &Position,
        cell: Cell,
        explanation: Explanation,
        outlook: &str,
        names: &Names,
        notices: &mut Notices,
    ) -> Self {
        let (region, place) = region_around(position, cell);
        let name = cell_name(position.board().shape(), cell);
        let idea = format!("{outlook} {}", explanation.idea);
        let sentences = [
            idea.trim_start().to_owned(),
            format!("Look at the outlined tiles, where {place}."),
            format!("{name} {}.", explanation.words(position, names)),
        ];
        notices.announce(&sentences[IDEA]);
        Self {
            cell,
            region,
            explanation,
            sentences,
            step: IDEA,
        }
    }

    /// For a move that is right for a reason that has nothing to do with its lines.
    pub fn give_reason(&mut self, sentence: String) {
        self.sentences[CELL] = sentence;
        self.explanation.lines.clear();
    }

    pub fn go_on(&mut self, notices: &mut Notices) {
        self.step = (self.step + 1).min(CELL);
        notices.announce(self.sentence());
    }

    /// For the button that asks for the next step.
    pub fn label(guidance: Option<&Self>) -> &'static str {
        match guidance.map(|guidance| guidance.step) {
            Some(IDEA) => "Where?",
            Some(REGION) => "Which tile?",
            _ => "Hint",
        }
    }

    /// From 0 to 2.
    pub fn step(&self) -> usize {
        self.step
    }

    pub fn idea(&self) -> &str {
        &self.sentences[IDEA]
    }

    pub fn sentence(&self) -> &str {
        &self.sentences[self.step]
    }

    pub fn is_whole(&self) -> bool {
        self.step == CELL
    }

    pub fn mark(&self, marks: &mut Marks) {
        if self.step == CELL {
            marks.beacons.push(self.cell);
            marks.reasons.clone_from(&self.explanation.lines);
        } else if self.step == REGION {
            marks.region.clone_from(&self.region);
        }
    }
}

/// The legal moves on the cell's flat board. If that gives the cell away, or rules nothing out,
/// then some other slice.
fn region_around(position: &Position, cell: Cell) -> (Vec<Cell>, String) {
    let dimensions = position.board().shape().dimensions();
    let legal = position.legal_moves().count();
    for axes in SLICES {
        if axes.iter().all(|&axis| axis < dimensions) {
            let (cells, words) = slice_through(position, cell, axes);
            if (2..legal).contains(&cells.len()) {
                return (cells, words);
            }
        }
    }
    slice_through(position, cell, &[1])
}

/// The legal moves that share these coordinates with the cell, and that in words.
fn slice_through(position: &Position, cell: Cell, axes: &[usize]) -> (Vec<Cell>, String) {
    let shape = position.board().shape();
    let coords = shape.coords(cell);
    let is_inside = |&other: &Cell| {
        let others = shape.coords(other);
        axes.iter().all(|&axis| others[axis] == coords[axis])
    };
    let name = |&axis: &usize| format!("{} is {}", AXIS_NAMES[axis], coords[axis] + 1);
    let words: Vec<String> = axes.iter().map(name).collect();
    let cells = position.legal_moves().filter(is_inside).collect();
    (cells, words.join(" and "))
}
