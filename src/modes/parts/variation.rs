//! Moves that are only being shown, over the position that they start from.

use egui::Ui;

use super::{Explanation, result::explain_lines};
use crate::{
    modes::{Command, Cx, Shared},
    rules::{Cell, Player, Position},
    ui::widgets::{card, colour, icons, remark, share_of_row, title},
    view::Marks,
};

pub struct Variation {
    title: &'static str,
    start: Position,
    /// Each with its caption, and the lines that this speaks of.
    moves: Vec<(Cell, String, Explanation)>,
    pub position: Position,
}

impl Variation {
    /// With the first `shown` moves on the board.
    pub fn new(title: &'static str, start: &Position, moves: Vec<Cell>, shown: usize) -> Self {
        let mut position = start.clone();
        let explain = |cell: Cell| {
            let explanation = Explanation::of(&position, cell);
            let caption = explanation.sentence(&position, cell);
            position
                .play(cell)
                .ok()
                .map(|()| (cell, caption, explanation))
        };
        let moves: Vec<(Cell, String, Explanation)> =
            moves.into_iter().map_while(explain).collect();
        (shown..moves.len()).for_each(|_| _ = position.undo());
        Self {
            title,
            start: start.clone(),
            moves,
            position,
        }
    }

    pub fn headline(&self) -> (Option<Player>, String) {
        (self.position.to_move(), self.title.to_owned())
    }

    /// Returns whether the command was for the variation in `slot`.
    pub fn obey(slot: &mut Option<Self>, command: Command, shared: &mut Shared) -> bool {
        let Some(shown) = slot else { return false };
        match command {
            Command::Next | Command::Redo => {
                _ = shown
                    .moves
                    .get(shown.step())
                    .map(|next| shown.position.play(next.0))
            }
            Command::Undo => _ = (shown.step() > 0).then(|| shown.position.undo()),
            Command::Cancel => *slot = None,
            _ => return false,
        }
        slot.iter()
            .flat_map(Self::last_shown)
            .for_each(|(_, caption, _)| shared.announcement.clone_from(caption));
        true
    }

    pub fn mark(&self, marks: &mut Marks) {
        let explanation = self
            .last_shown()
            .filter(|_| self.position.outcome().is_none());
        marks.reasons = explanation
            .map(|(.., explanation)| explanation.lines.clone())
            .unwrap_or_default();
    }

    pub fn panel(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        card(ui, cx.palette, Some(colour(cx.palette.accent)), |ui| {
            title(ui, self.title);
            remark(
                ui,
                &format!(
                    "Move {} of {}. These moves are only being shown.",
                    self.step(),
                    self.moves.len()
                ),
            );
            ui.horizontal(|ui| {
                let width = share_of_row(ui, 3);
                let back = cx
                    .button(icons::BACK, "Step back")
                    .labelled(false)
                    .width(width)
                    .enabled(self.step() > 0);
                cx.emit_if(back.clicked(ui), Command::Undo);
                let on = cx
                    .button(icons::FORWARD, "Step on")
                    .primary()
                    .labelled(false)
                    .width(width)
                    .shortcut("Space");
                cx.emit_if(
                    on.enabled(self.step() < self.moves.len()).clicked(ui),
                    Command::Redo,
                );
                cx.emit_if(
                    cx.button("", "Done")
                        .width(width)
                        .shortcut("Esc")
                        .clicked(ui),
                    Command::Cancel,
                );
            });
            self.last_shown()
                .into_iter()
                .for_each(|(_, caption, _)| _ = ui.label(caption));
            explain_lines(ui, cx, &self.position);
        });
    }

    pub fn ends_the_game(&self) -> bool {
        let mut end = self.start.clone();
        self.moves.iter().all(|(cell, ..)| end.play(*cell).is_ok()) && end.outcome().is_some()
    }

    fn last_shown(&self) -> Option<&(Cell, String, Explanation)> {
        self.moves[..self.step()].last()
    }

    fn step(&self) -> usize {
        self.position.moves().len() - self.start.moves().len()
    }
}
