//! A card for each player.

use std::time::Duration;

use egui::{Align, Label, Layout, RichText, Ui};

use super::{player_name, swap};
use crate::{
    game::{Score, Table},
    modes::Cx,
    rules::{Outcome, Player},
    ui::{
        rule_words,
        widgets::{card, colour, halves, piece, remark, strong},
    },
    view::insight::threats,
};

const LOW_ON_TIME: Duration = Duration::from_secs(10);

/// `status` may say more of a player than the game does.
pub fn show(
    ui: &mut Ui,
    cx: &Cx<'_>,
    table: &Table,
    status: impl Fn(Player) -> Option<&'static str>,
) {
    let (palette, game) = (cx.palette, &table.game);
    let player_card = |ui: &mut Ui, side: Player| {
        let (is_lit, usual) = match game.result() {
            Some((Outcome::Draw, _)) => (false, "Drew"),
            Some((Outcome::Win(winner), _))
                if game.final_side(winner) == game.starting_side(side) =>
            {
                (true, "Won")
            }
            Some((Outcome::Win(_), _)) => (false, "Lost"),
            None if game.awaits_choice() && side == Player::O => (true, "Choosing a side"),
            None if game.to_move() == Some(side) => (true, "Your move"),
            None => (false, "Waiting"),
        };
        let figure = |text: String, size: f32, ink| {
            RichText::new(text).font(strong(size)).color(colour(ink))
        };
        let details = |ui: &mut Ui| {
            if let Some(left) = game.time_left(cx.shared.now).map(|left| left[side.index()]) {
                let usual = if is_lit { palette.text } else { palette.muted };
                ui.label(figure(
                    clock_face(left),
                    16.0,
                    if left < LOW_ON_TIME {
                        palette.bad
                    } else {
                        usual
                    },
                ));
            }
            if game.setup().board().rules().goal().counts_lines() {
                let score = game.position().score(side).to_string();
                ui.label(figure(score, 22.0, palette.player(side)))
                    .on_hover_text("Lines completed");
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(Label::new(figure(player_name(table, side), 14.0, palette.text)).truncate());
                let ink = colour(if is_lit {
                    palette.player(side)
                } else {
                    palette.muted
                });
                ui.add(
                    Label::new(
                        RichText::new(status(side).unwrap_or(usual))
                            .size(12.0)
                            .color(ink),
                    )
                    .truncate(),
                );
            });
        };
        card(
            ui,
            palette,
            is_lit.then(|| colour(palette.player(side))),
            |ui| {
                let size = egui::vec2(ui.available_width(), 34.0);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    piece(ui, palette, side, 28.0);
                    ui.with_layout(Layout::right_to_left(Align::Center), details);
                });
            },
        );
    };
    let least_width = if cx.is_phone { 320.0 } else { f32::INFINITY };
    halves(ui, least_width, 6.0, |ui, half| {
        player_card(ui, Player::BOTH[half])
    });
    if table.series().earlier != Score::default() {
        let Score { wins, draws } = table.series().score(game);
        let [x, o] = Player::BOTH.map(|side| wins[game.starting_side(side).index()]);
        let drawn = if draws > 0 {
            format!(", {draws} drawn")
        } else {
            String::new()
        };
        ui.vertical_centered(|ui| ui.weak(format!("Match: {x} – {o}{drawn}")));
    }
}

/// What a newcomer to this game would wonder about.
pub fn legend(ui: &mut Ui, cx: &Cx<'_>, table: &Table) {
    let (game, rules) = (&table.game, table.game.setup().board().rules());
    let shows_threats = cx.mode.marks(cx.shared).threats;
    if game.setup().has_swap() && game.result().is_none() {
        match game.step() {
            0 => remark(
                ui,
                "The swap: after the first move, the other player chooses a side. So make it an even one.",
            ),
            1 | 2 if game.choice().is_some() => remark(ui, &swap::outcome(table)),
            _ => {}
        }
    }
    if rules.placement().restricts_moves() && game.result().is_none() {
        remark(ui, rule_words::placement(rules.placement()).explanation);
        if rules.goal().first_line_wins() && shows_threats && !threats(game.position()).is_empty() {
            remark(
                ui,
                "A diamond marks a win that waits to be reached, and a red triangle a move that hands one over.",
            );
        }
    }
    if game.result().is_none()
        && shows_threats
        && let Some(aids) = rule_words::goal(rules.goal()).aids
    {
        remark(ui, aids);
    }
    if game.first_step() > 0 && game.last_step() < game.first_step() + 2 {
        remark(
            ui,
            &format!(
                "The first {} pieces are a fair start, which leaves the sides even.",
                game.first_step()
            ),
        );
    }
}

fn clock_face(left: Duration) -> String {
    let seconds = left.as_secs_f64().ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
