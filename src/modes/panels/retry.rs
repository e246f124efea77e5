//! The card of a second try at a reviewed position.

use egui::Ui;

use crate::{
    modes::{Command, Cx, coach::Retry},
    review::Grade,
    ui::widgets::{card, colour, icons, remark, share_of_row, tinted, title},
};

/// With `may_play_on`, the move that was tried can begin a variation of the game.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, retry: &Retry, may_play_on: bool) {
    let palette = cx.palette;
    let (heading, ink) = match retry.trial.as_ref().map(|trial| trial.grade) {
        Some(Grade::Right) => ("Yes, that is better", palette.good),
        Some(Grade::Unclear) => ("Not quite", palette.accent),
        Some(Grade::Wrong) => ("No, not that one", palette.bad),
        None if retry.has_moved() => ("Looking…", palette.accent),
        None => ("Try again", palette.accent),
    };
    card(ui, palette, Some(colour(ink)), |ui| {
        title(ui, heading);
        ui.horizontal(|ui| {
            let width = share_of_row(ui, 2);
            let again = cx.button("", "Try another").width(width);
            cx.emit_if(again.enabled(retry.has_moved()).clicked(ui), Command::Undo);
            let done = cx.button("", "Done").width(width).shortcut("Esc");
            cx.emit_if(done.clicked(ui), Command::Cancel);
        });
        let Some(trial) = &retry.trial else {
            let task = format!("Find the best move for {}.", retry.mover());
            ui.label(task);
            return remark(ui, "The game stays as it was.");
        };
        tinted(ui, &trial.sentence, ink);
        if may_play_on
            && cx
                .wide_button(ui, icons::PLAY, "Play on from here")
                .clicked(ui)
        {
            cx.emit(Command::Cancel);
            cx.emit(Command::Play(trial.tried.cell));
        }
    });
}
