//! Who plays each side, with which aids, and whether their match goes on.

use egui::{Align, Label, Layout, RichText, Ui, vec2};

use super::ROOMY;
use crate::{
    app::screen::dialogs::fields::choose,
    engine::{Level, ladder},
    game::{Contestant, Controller},
    modes::{Cx, forms::GameForm, wording::match_score},
    rules::{Board, Player},
    ui::widgets::{
        button_height, caption, halves, icons, named_switch, piece, remark, segmented, text_field,
    },
    view::Palette,
};

const LONGEST_NAME: usize = 32;
const PIECE_SIZE: f32 = 22.0;

pub(super) fn seats(ui: &mut Ui, cx: &Cx<'_>, form: &mut GameForm) {
    caption(ui, "Players and their aids");
    let board = form.board;
    halves(ui, ROOMY, 28.0, |ui, half| {
        let player = &mut form.players[half];
        seat(ui, cx.palette, Player::BOTH[half], player, board);
    });
}

pub(super) fn advice_and_sides(ui: &mut Ui, cx: &Cx<'_>, form: &mut GameForm) {
    let row = vec2(ui.available_width(), button_height(ui));
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        if cx.button(icons::REMATCH, "Change sides").clicked(ui) {
            form.exchange_players();
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let advice = "Marked threats give away every win and block. Try a game without.";
            ui.add(Label::new(RichText::new(advice).size(12.0).weak()).wrap());
        });
    });
}

fn seat(ui: &mut Ui, palette: &Palette, side: Player, player: &mut Contestant, board: Board) {
    ui.horizontal_top(|ui| {
        let size = vec2(PIECE_SIZE, button_height(ui));
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            piece(ui, palette, side, PIECE_SIZE);
        });
        ui.vertical(|ui| {
            identity(ui, palette, side, player);
            // As tall for a person as for the computer, so that choosing moves nothing.
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), button_height(ui) - 6.0));
            let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect));
            match player.controller {
                Controller::Human => aids(ui, palette, side, player),
                Controller::Computer(level) => {
                    let manner = ladder::manner(level, board);
                    let text = RichText::new(format!("{}. {manner}", ladder::name(level)));
                    ui.label(text.size(12.0).weak());
                }
            }
        });
    });
}

fn identity(ui: &mut Ui, palette: &Palette, side: Player, player: &mut Contestant) {
    ui.columns_const(|[left, right]| {
        let kinds = [(true, "Person"), (false, "Computer")];
        let is_human = player.is_human();
        match segmented(left, palette, &side.to_string(), Some(is_human), kinds) {
            Some(true) => player.controller = Controller::Human,
            Some(false) if is_human => {
                player.controller = Controller::Computer(Controller::USUAL_LEVEL);
            }
            _ => {}
        }
        if let Controller::Computer(level) = &mut player.controller {
            let levels = Level::ALL.map(|level| (level, level.to_string()));
            choose(right, palette, &format!("{side}'s level"), level, levels);
        } else {
            let nameless = Contestant {
                name: String::new(),
                ..*player
            };
            let label = format!("{side}'s name");
            text_field(
                right,
                &label,
                &mut player.name,
                &nameless.full_name(),
                LONGEST_NAME,
            );
        }
    });
}

fn aids(ui: &mut Ui, palette: &Palette, side: Player, player: &mut Contestant) {
    halves(ui, 0.0, 22.0, |ui, half| {
        let (label, name, is_on) = match half {
            0 => ("Show lines", "Lines", &mut player.aids.lines),
            _ => ("Mark threats", "Threats", &mut player.aids.threats),
        };
        named_switch(ui, palette, label, &format!("{side}'s aids: {name}"), is_on);
    });
}

pub(super) fn running_match(ui: &mut Ui, cx: &Cx<'_>, form: &mut GameForm) {
    let can_go_on = form.score_to_keep().is_some();
    let Some(running) = &mut form.running_match else {
        return;
    };
    caption(ui, "Match");
    halves(ui, ROOMY, 12.0, |ui, half| {
        let is_kept = running.is_kept && can_go_on;
        if half == 0 {
            let choices = [(true, "Keep the score"), (false, "Start from 0–0")];
            let chosen = ui.add_enabled_ui(can_go_on, |ui| {
                segmented(ui, cx.palette, "Match", Some(is_kept), choices)
            });
            running.is_kept = chosen.inner.unwrap_or(running.is_kept);
            return;
        }
        let score = match_score(&running.seats, running.score);
        let fate = if is_kept {
            ""
        } else {
            " That match ends here."
        };
        ui.add_space(6.0);
        remark(ui, &format!("{score}.{fate}"));
    });
}
