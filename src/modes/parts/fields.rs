//! The fields that describe a game, local or online.

use egui::Ui;

use super::GameForm;
use crate::{
    engine::{
        Level,
        openings::{advantage, has_fair_starts},
    },
    game::{Contestant, Controller, TimeControl},
    rules::{Goal, Player, Rules, Shape},
    view::Palette,
    widgets::{caption, piece, remark, segmented, switch, text_field},
};

const LONGEST_NAME: usize = 32;

pub fn board_fields(ui: &mut Ui, palette: &Palette, form: &mut GameForm) {
    let (shape, rules) = (form.board.shape(), form.board.rules());
    caption(ui, "Board");
    let (mut width, mut dimensions) = (shape.width(), shape.dimensions());
    ui.columns_const(|[left, right]| {
        width =
            segmented(left, palette, "Width", Some(width), (3..=5).map(|n| (n, format!("{n} wide")))).unwrap_or(width);
        dimensions = segmented(right, palette, "Dimensions", Some(dimensions), (2..=4).map(|d| (d, format!("{d}D"))))
            .unwrap_or(dimensions);
    });
    let goals =
        [(Goal::Classic, "First line wins"), (Goal::MostLines, "Most lines"), (Goal::Misere, "First line loses")];
    let goal = segmented(ui, palette, "Goal", Some(rules.goal()), goals).unwrap_or(rules.goal());
    let mut no_centre = rules.no_centre();
    ui.add_enabled_ui(shape.centre().is_some(), |ui| switch(ui, palette, "Ban the centre", &mut no_centre));
    form.set_board(Shape::new(width, dimensions).unwrap_or(shape), Rules::new(goal).with_no_centre(no_centre));
}

pub fn player_fields(ui: &mut Ui, palette: &Palette, side: Player, player: &mut Contestant) {
    ui.horizontal(|ui| {
        piece(ui, palette, side, 22.0);
        ui.columns_const(|[left, right]| {
            let is_computer = player.controller != Controller::Human;
            let kinds = [(false, "Person"), (true, "Computer")];
            if segmented(left, palette, &side.to_string(), Some(is_computer), kinds) == Some(!is_computer) {
                player.controller =
                    if is_computer { Controller::Human } else { Controller::Computer(Controller::USUAL_LEVEL) };
            }
            match &mut player.controller {
                Controller::Human => {
                    let usual = Controller::Human.default_name(side);
                    text_field(right, &format!("{side}'s name"), &mut player.name, &usual, LONGEST_NAME);
                }
                Controller::Computer(level) => {
                    let levels = Level::ALL.map(|level| (level, level.to_string()));
                    *level =
                        segmented(right, palette, &format!("{side}'s level"), Some(*level), levels).unwrap_or(*level);
                }
            }
        });
    });
}

pub fn clock_fields(ui: &mut Ui, palette: &Palette, time: &mut Option<TimeControl>) {
    caption(ui, "Clock");
    let (initial, increment) =
        time.map_or((0, 2), |time| (time.initial().as_secs() as u32, time.increment().as_secs() as u32));
    let minutes = [0, 1, 3, 5, 10, 30].map(|n| (60 * n, if n == 0 { "None".to_owned() } else { format!("{n} min") }));
    let initial = segmented(ui, palette, "Clock", Some(initial), minutes).unwrap_or(initial);
    let increments = [0, 2, 5, 10, 30].map(|n| (n, format!("+{n} s")));
    let chosen = ui.add_enabled_ui(time.is_some(), |ui| {
        segmented(ui, palette, "Added each move", time.map(|_| increment), increments)
    });
    *time = TimeControl::new(initial, chosen.inner.unwrap_or(increment)).ok();
}

pub fn fairness_fields(ui: &mut Ui, palette: &Palette, form: &mut GameForm) {
    caption(ui, "Fairness");
    let mut is_fair = form.fair_start && has_fair_starts(form.board);
    if ui.add_enabled_ui(has_fair_starts(form.board), |ui| switch(ui, palette, "Fair start", &mut is_fair)).inner {
        form.fair_start = is_fair;
    }
    // As tall as the longest of these, so that choosing another board moves nothing.
    let measured = advantage(form.board).map(|advantage| advantage.to_string());
    ui.allocate_ui(egui::vec2(ui.available_width(), 58.0), |ui| {
        ui.set_min_height(58.0);
        remark(ui, "A fair start begins from a few moves that leave the sides even.");
        remark(ui, measured.as_deref().unwrap_or("The worth of the first move has not been measured on this board."));
    });
}
