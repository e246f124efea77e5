//! A card for each player.

use std::time::Duration;

use egui::{Align, Label, Layout, RichText, Ui};

use crate::{
    rules::{Goal, Outcome, Player},
    table::MatchScore,
    ui::{
        Cx,
        style::{colour, strong},
        widgets::{card, piece},
    },
};

const LOW_ON_TIME: Duration = Duration::from_secs(10);

pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>) {
    let (state, palette, table) = (cx.state, cx.palette, &cx.state.table);
    for player in Player::BOTH {
        let is_lit = table.to_move() == Some(player) || table.outcome() == Some(Outcome::Win(player));
        card(ui, palette, is_lit.then(|| colour(palette.player(player))), |ui| {
            ui.allocate_ui_with_layout(
                egui::vec2(ui.available_width(), 34.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    piece(ui, palette, player, 28.0);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        if let Some(left) = state.time_left(player) {
                            let ink = if left < LOW_ON_TIME {
                                palette.bad
                            } else if is_lit {
                                palette.text
                            } else {
                                palette.muted
                            };
                            ui.label(RichText::new(clock_face(left)).font(strong(16.0)).color(colour(ink)));
                        }
                        if table.position().board().rules().goal() == Goal::MostLines {
                            let score = table.position().score(player);
                            let figure = RichText::new(score.to_string())
                                .font(strong(22.0))
                                .color(colour(palette.player(player)));
                            ui.label(figure).on_hover_text("Lines completed");
                        }
                        ui.vertical(|ui| {
                            ui.spacing_mut().item_spacing.y = 0.0;
                            ui.add(Label::new(RichText::new(state.player_name(player)).font(strong(14.0))).truncate());
                            let ink = if is_lit { palette.player(player) } else { palette.muted };
                            ui.add(
                                Label::new(RichText::new(state.player_status(player)).size(12.0).color(colour(ink)))
                                    .truncate(),
                            );
                        });
                    });
                },
            );
        });
    }
    let earlier = table.setup().score;
    if earlier != MatchScore::default() {
        let MatchScore { wins: [x, o], draws } = earlier.after(table.outcome());
        let drawn = if draws > 0 { format!(", {draws} drawn") } else { String::new() };
        ui.vertical_centered(|ui| ui.label(RichText::new(format!("Match: {x} – {o}{drawn}")).weak()));
    }
}

fn clock_face(left: Duration) -> String {
    let seconds = left.as_secs_f64().ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
