//! A hint that comes in steps: the idea, then the region, then the cell.

use egui::Ui;

use super::Explanation;
use crate::{
    modes::{Cx, Shared},
    record::cell_name,
    rules::{Cell, Position},
    ui::widgets::{caption, tinted},
    view::{Marks, insight::AXIS_NAMES},
};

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
        shared: &mut Shared,
    ) -> Self {
        let (region, place) = region_around(position, cell);
        let sentences = [
            format!("{outlook} {}", explanation.idea)
                .trim_start()
                .to_owned(),
            format!("Look at the outlined tiles, where {place}."),
            format!(
                "{} {}.",
                cell_name(position.board().shape(), cell),
                explanation.words
            ),
        ];
        shared.announcement.clone_from(&sentences[0]);
        Self {
            cell,
            region,
            explanation,
            sentences,
            step: 0,
        }
    }

    pub fn go_on(&mut self, shared: &mut Shared) {
        self.step = (self.step + 1).min(2);
        shared.announcement.clone_from(&self.sentences[self.step]);
    }

    /// For the button that asks for the next step.
    pub fn label(guidance: Option<&Self>) -> &'static str {
        guidance.map_or("Hint", |guidance| {
            ["Where?", "Which tile?", "Hint"][guidance.step]
        })
    }

    pub fn sentence(&self) -> &str {
        &self.sentences[self.step]
    }

    pub fn is_whole(&self) -> bool {
        self.step == 2
    }

    pub fn mark(&self, marks: &mut Marks) {
        if self.is_whole() {
            marks.beacons.push(self.cell);
            marks.reasons.clone_from(&self.explanation.lines);
        } else if self.step == 1 {
            marks.region.clone_from(&self.region);
        }
    }

    pub fn show(&self, ui: &mut Ui, cx: &Cx<'_>) {
        if !cx.is_phone {
            caption(ui, &format!("Hint {} of 3", self.step + 1));
        }
        if self.step == 0 || !cx.is_phone {
            ui.label(&self.sentences[0]);
        }
        if self.step > 0 {
            tinted(ui, self.sentence(), cx.palette.good);
        }
    }
}

/// The legal moves on the cell's flat board. If that gives the cell away, or rules nothing out,
/// then some other slice.
fn region_around(position: &Position, cell: Cell) -> (Vec<Cell>, String) {
    let shape = position.board().shape();
    let (coords, legal) = (shape.coords(cell), position.legal_moves().count());
    let slice = |axes: &[usize]| {
        let is_inside = |other: &Cell| {
            axes.iter()
                .all(|&axis| shape.coords(*other)[axis] == coords[axis])
        };
        let words: Vec<String> = axes
            .iter()
            .map(|&axis| format!("{} is {}", AXIS_NAMES[axis], coords[axis] + 1))
            .collect();
        (
            Vec::from_iter(position.legal_moves().filter(is_inside)),
            words.join(" and "),
        )
    };
    let choices: [&[usize]; 5] = [&[2, 3], &[3], &[2], &[1], &[0]];
    let mut slices = choices
        .into_iter()
        .filter(|axes| axes.iter().all(|&axis| axis < shape.dimensions()))
        .map(slice);
    slices
        .find(|(cells, _)| (2..legal).contains(&cells.len()))
        .unwrap_or_else(|| slice(&[1]))
}
