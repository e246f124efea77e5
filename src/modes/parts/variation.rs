//! Moves that are only being shown, over the position that they start from.

use egui::Ui;

use super::result::explain_lines;
use crate::{
    modes::{Command, Cx},
    rules::{Cell, Player, Position},
    widgets::{card, colour, icons, remark, share_of_row, title},
};

pub struct Variation {
    title: &'static str,
    pub start: Position,
    moves: Vec<Cell>,
    pub position: Position,
}

impl Variation {
    /// With the first `shown` moves on the board.
    pub fn new(title: &'static str, start: &Position, moves: Vec<Cell>, shown: usize) -> Self {
        let mut position = start.clone();
        moves.iter().take(shown).for_each(|&cell| _ = position.play(cell));
        Self { title, start: start.clone(), moves, position }
    }

    pub fn headline(&self) -> (Option<Player>, String) {
        (self.position.to_move(), self.title.to_owned())
    }

    /// Returns whether the command was for the variation in `slot`.
    pub fn obey(slot: &mut Option<Self>, command: Command) -> bool {
        let Some(shown) = slot else { return false };
        match command {
            Command::Next | Command::Redo => _ = shown.moves.get(shown.step()).map(|&cell| shown.position.play(cell)),
            Command::Undo => _ = (shown.step() > 0).then(|| shown.position.undo()),
            Command::Cancel => *slot = None,
            _ => return false,
        }
        true
    }

    pub fn panel(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        card(ui, cx.palette, Some(colour(cx.palette.accent)), |ui| {
            title(ui, self.title);
            remark(ui, &format!("Move {} of {}. These moves are only being shown.", self.step(), self.moves.len()));
            ui.horizontal(|ui| {
                let width = share_of_row(ui, 3);
                let back = cx.button(icons::BACK, "Step back").labelled(false).width(width).enabled(self.step() > 0);
                cx.emit_if(back.clicked(ui), Command::Undo);
                let on = cx.button(icons::FORWARD, "Step on").primary().labelled(false).width(width).shortcut("Space");
                cx.emit_if(on.enabled(self.step() < self.moves.len()).clicked(ui), Command::Redo);
                cx.emit_if(cx.button("", "Done").width(width).shortcut("Esc").clicked(ui), Command::Cancel);
            });
            explain_lines(ui, cx, &self.position);
        });
    }

    fn step(&self) -> usize {
        self.position.moves().len() - self.start.moves().len()
    }
}
