//! Hints, analysis, and the lines that the engine shows.

use egui::Ui;

use super::result::explain_lines;
use crate::{
    engine::{Value, coach::CellValue},
    game::Game,
    modes::{
        Command, Cx,
        coach::{Advice, Coach, Guidance, Variation},
    },
    rules::Player,
    ui::widgets::{caption, card, colour, icons, remark, share_of_row, switch, tinted, title},
};

pub fn buttons(ui: &mut Ui, cx: &mut Cx<'_>, coach: &Coach, game: &Game, is_enabled: bool) {
    let label = if coach.advice.is_looking() {
        "Looking…"
    } else {
        Guidance::label(coach.advice.hint.as_ref())
    };
    ui.add_enabled_ui(is_enabled, |ui| {
        ui.horizontal(|ui| {
            let hint = cx.button(icons::HINT, label).width(share_of_row(ui, 2));
            cx.emit_if(
                hint.meaning("hint").shortcut("H").clicked(ui),
                Command::Hint,
            );
            let mut is_on = coach.is_analysing;
            if switch(ui, cx.palette, "Analyse", &mut is_on) {
                cx.emit(Command::Analyse(is_on));
            }
        })
    });
    // On a phone the drawer covers the panel.
    if cx.is_phone {
        findings(ui, cx, coach, game);
    }
}

/// What the engine has found, if anything.
pub fn findings(ui: &mut Ui, cx: &mut Cx<'_>, coach: &Coach, game: &Game) {
    if let Some(shown) = &coach.variation {
        variation(ui, cx, shown);
    }
    let advice = &coach.advice;
    if advice.hint.is_none() && advice.best().is_none() {
        return;
    }
    card(ui, cx.palette, None, |ui| {
        if let Some(guidance) = &advice.hint {
            hint(ui, cx, guidance);
        }
        if let Some(best) = advice.best() {
            best_move(ui, cx, advice, best, game);
        }
    });
}

pub fn hint(ui: &mut Ui, cx: &Cx<'_>, guidance: &Guidance) {
    if !cx.is_phone {
        caption(ui, &format!("Hint {} of 3", guidance.step() + 1));
    }
    if guidance.step() == 0 || !cx.is_phone {
        ui.label(guidance.idea());
    }
    if guidance.step() > 0 {
        tinted(ui, guidance.sentence(), cx.palette.good);
    }
}

pub fn variation(ui: &mut Ui, cx: &mut Cx<'_>, variation: &Variation) {
    card(ui, cx.palette, Some(colour(cx.palette.accent)), |ui| {
        title(ui, variation.title);
        let (step, last) = (variation.step(), variation.last_step());
        let place = format!("Move {step} of {last}. These moves are only being shown.");
        remark(ui, &place);
        variation_controls(ui, cx, variation);
        explain_lines(ui, cx, &variation.position);
    });
}

/// The buttons that step through it, and the caption of the step.
pub fn variation_controls(ui: &mut Ui, cx: &mut Cx<'_>, variation: &Variation) {
    let step = variation.step();
    ui.horizontal(|ui| {
        let width = share_of_row(ui, 3);
        let back = cx.button(icons::BACK, "Step back").labelled(false);
        let back = back.width(width).enabled(step > 0);
        cx.emit_if(back.clicked(ui), Command::Undo);

        let on = cx.button(icons::FORWARD, "Step on").labelled(false);
        let on = on.primary().width(width).shortcut("Space");
        cx.emit_if(
            on.enabled(step < variation.last_step()).clicked(ui),
            Command::Redo,
        );

        let done = cx.button("", "Done").width(width).shortcut("Esc");
        cx.emit_if(done.clicked(ui), Command::Cancel);
    });
    if let Some(caption) = variation.caption() {
        ui.label(caption);
    }
}

fn best_move(ui: &mut Ui, cx: &mut Cx<'_>, advice: &Advice, best: &CellValue, game: &Game) {
    let worth = |value: &CellValue| (value.value, value.plies, value.score);
    let equals = advice.values().iter().filter(|it| worth(it) == worth(best));
    let name = match equals.count() {
        1 => cx.mode.cell_name(best.cell),
        count => format!("any of {count} cells"),
    };
    ui.label(format!("Best: {name} {best}"));
    let mover = cx.mode.name_of(cx.mode.position().turn());
    remark(
        ui,
        &format!("Large green dots are good for {mover}, and small red ones bad."),
    );
    let winner = match best.value {
        Value::Win => game.to_move(),
        Value::Loss => game.to_move().map(Player::opponent),
        Value::Draw | Value::Unknown => None,
    };
    if let Some(winner) = winner {
        let label = format!("See how {} wins", cx.mode.name_of(winner));
        let button = cx.wide_button(ui, icons::PLAY, &label);
        cx.emit_if(button.clicked(ui), Command::ShowForcedWin);
    }
}
