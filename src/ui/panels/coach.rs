//! Hints, analysis, and a line of play being stepped through.

use egui::{RichText, Ui};

use super::result::explain_lines;
use crate::{
    engine::{Value, coach::Reason},
    rules::Player,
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
        let ink = if hint.reason == Reason::Delays { cx.palette.text } else { cx.palette.good };
        ui.label(RichText::new(state.describe_hint(hint)).color(colour(ink)));
    }
    if let Some(best) = coach.best() {
        let equals = coach
            .values
            .iter()
            .filter(|other| (other.value, other.plies, other.score) == (best.value, best.plies, best.score))
            .count();
        let name = if equals > 1 { format!("any of {equals} cells") } else { state.cell_name(best.cell) };
        ui.label(format!("Best: {name} {}", value_in_words(best)));
        remark(ui, "Large green cells are good for the side to move, and small red ones bad.");
    }
    let winner = match coach.best().map(|best| best.value) {
        Some(Value::Win) => state.table.to_move(),
        Some(Value::Loss) => state.table.to_move().map(Player::opponent),
        _ => None,
    };
    if let Some(winner) = winner.filter(|_| state.variation.is_none()) {
        let label = format!("See how {winner} wins");
        let button = cx.button(icons::PLAY, &label).width(ui.available_width());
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
