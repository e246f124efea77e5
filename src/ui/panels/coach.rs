//! Hints, analysis, and a line of play being stepped through.

use egui::{RichText, Ui};

use super::result::explain_lines;
use crate::{
    engine::Value,
    state::{CoachAction, Variation, value_in_words},
    ui::{
        Cx, icons,
        style::colour,
        widgets::{card, remark, share_of_row, switch, title},
    },
};

pub(super) fn aids(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (state, coach) = (cx.state, &cx.state.coach);
    if !state.allows_engine() || state.table.outcome().is_some() {
        return;
    }
    ui.horizontal(|ui| {
        let hint =
            cx.button(icons::HINT, if coach.is_looking { "Looking…" } else { "Hint" }).width(share_of_row(ui, 2));
        cx.emit_if(hint.shortcut("H").clicked(ui), CoachAction::Hint);
        let mut is_on = coach.is_analysing;
        let is_flipped = switch(ui, cx.palette, "Analyse", &mut is_on);
        cx.emit_if(is_flipped, CoachAction::Analyse(is_on));
    });
    if let Some(hint) = coach.hint {
        ui.label(RichText::new(state.describe_hint(hint)).color(colour(cx.palette.good)));
    }
    if let Some(best) = coach.best() {
        ui.label(format!("Best: {} {}", state.cell_name(best.cell), value_in_words(best)));
        remark(ui, "Large green cells are good for the side to move, and small red ones bad.");
    }
    let is_decided = coach.best().is_some_and(|best| matches!(best.value, Value::Win | Value::Loss));
    if is_decided && state.variation.is_none() {
        let button = cx.button(icons::PLAY, "Step through the win").width(ui.available_width());
        cx.emit_if(button.clicked(ui), CoachAction::ShowForcedWin);
    }
}

pub(super) fn variation(ui: &mut Ui, cx: &mut Cx<'_>, variation: &Variation) {
    card(ui, cx.palette, Some(colour(cx.palette.accent)), |ui| {
        title(ui, &variation.title);
        remark(ui, &format!("Move {} of {}. These moves are only being shown.", variation.step, variation.moves.len()));
        ui.horizontal(|ui| {
            let width = share_of_row(ui, 3);
            let back = cx.button(icons::BACK, "Step back").labelled(false).width(width).enabled(variation.step > 0);
            cx.emit_if(back.clicked(ui), CoachAction::StepBack);
            let on = cx.button(icons::FORWARD, "Step on").primary().labelled(false).width(width).shortcut("Space");
            cx.emit_if(on.enabled(variation.step < variation.moves.len()).clicked(ui), CoachAction::StepOn);
            cx.emit_if(cx.button("", "Done").width(width).shortcut("Esc").clicked(ui), CoachAction::CloseVariation);
        });
        explain_lines(ui, cx);
    });
}
