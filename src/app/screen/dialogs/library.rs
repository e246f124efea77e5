//! Past games, to find, replay or delete.

use egui::{Align, Id, Label, Layout, RichText, Sense, Ui, vec2};

use crate::{
    modes::{
        Cx, Dialog, FileAction,
        parts::{GAME_PRESETS, thumbnail},
        shelf::{Browsing, Summary},
    },
    rules::{Outcome, Player},
    store::library::GameId,
    ui::widgets::{
        body_area, choice_menu, colour, halves, icons, remark, share_of_row, strong, text_field,
    },
    view::View,
};

const ROW_HEIGHT: f32 = 64.0;
/// More than the rows that can be on screen at once.
const THUMBNAILS: usize = 12;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, before: &Browsing) {
    let (shelf, mut browsing) = (&cx.shared.shelf, before.clone());
    cx.emit_if(!shelf.is_whole(), FileAction::ReadLibrary);
    if shelf.games.is_empty() && shelf.is_whole() {
        return remark(
            ui,
            "Nothing here yet. A game is kept here when it ends, or is left after more than two moves.",
        );
    }
    let top = ui.cursor().top();
    filters(ui, cx, &mut browsing);
    let filter_rows = if ui.cursor().top() - top > ROW_HEIGHT {
        2.0
    } else {
        1.0
    };
    let games = shelf.matching(&browsing);
    match (games.len(), shelf.is_whole()) {
        (count, false) => remark(ui, &format!("{count} games so far…")),
        (0, true) => remark(ui, "No game matches."),
        (1, true) => remark(ui, "1 game"),
        (count, true) => remark(ui, &format!("{count} games, newest first")),
    }
    // As tall however many match, so that the filters stay under the pointer.
    body_area(ui, filter_rows + 0.3, 490.0)
        .auto_shrink(false)
        .show_rows(ui, ROW_HEIGHT, games.len(), |ui, rows| {
            for (index, (game, summary)) in rows.clone().zip(&games[rows]) {
                let size = vec2(ui.available_width() - 10.0, ROW_HEIGHT);
                ui.push_id(game, |ui| {
                    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                        ui.set_min_height(ROW_HEIGHT);
                        buttons(ui, cx, game, summary.as_ref().ok(), &mut browsing.doomed);
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            describe(ui, cx, summary, index)
                        });
                    });
                });
            }
        });
    cx.emit_if(browsing != *before, Dialog::Library(browsing));
}

fn filters(ui: &mut Ui, cx: &Cx<'_>, browsing: &mut Browsing) {
    halves(ui, 500.0, 8.0, |ui, half| {
        if half == 0 {
            text_field(ui, "Player", &mut browsing.player, "Find a player", 60);
            return;
        }
        let presets = GAME_PRESETS
            .iter()
            .map(|preset| (Some(preset.board()), preset.name.to_owned()));
        let boards = [(None, "All games".to_owned())].into_iter().chain(presets);
        let wins = Player::BOTH.map(|side| Some(Outcome::Win(side)));
        let label = |outcome: Option<Outcome>| match outcome {
            Some(Outcome::Win(side)) if !browsing.player.trim().is_empty() => {
                ["They won", "They lost"][side.index()]
            }
            _ => result_in_words(outcome),
        };
        let outcomes = wins
            .into_iter()
            .chain([Some(Outcome::Draw), None])
            .map(|it| (Some(it), label(it).to_owned()));
        let outcomes = Vec::from_iter(
            [(None, "Any result".to_owned())]
                .into_iter()
                .chain(outcomes),
        );
        let width = share_of_row(ui, 2);
        ui.horizontal(|ui| {
            browsing.board = choice_menu(ui, cx.palette, "Game", width, browsing.board, boards)
                .unwrap_or(browsing.board);
            let chosen = choice_menu(ui, cx.palette, "Result", width, browsing.outcome, outcomes);
            browsing.outcome = chosen.unwrap_or(browsing.outcome);
        });
    });
}

fn result_in_words(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(winner)) => ["X won", "O won"][winner.index()],
        Some(Outcome::Draw) => "Drawn",
        None => "Unfinished",
    }
}

fn buttons(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    game: &GameId,
    summary: Option<&Summary>,
    doomed: &mut Option<GameId>,
) {
    if doomed.as_ref() == Some(game) {
        doomed.take_if(|_| cx.button("", "Keep").clicked(ui));
        let delete = cx.button(icons::DELETE, "Delete for good").primary();
        return cx.emit_if(delete.clicked(ui), FileAction::Delete(game.clone()));
    }
    let title = summary.map_or("Unreadable game", |summary| &summary.title);
    if cx
        .button(icons::DELETE, "Delete")
        .icon_only()
        .show(ui)
        .accessible_name(format!("Delete {title}"))
        .clicked()
    {
        *doomed = Some(game.clone());
    }
    let replay = cx
        .button(icons::PLAY, "Replay")
        .labelled(!cx.is_phone)
        .show(ui);
    cx.emit_if(
        replay.accessible_name(format!("Replay {title}")).clicked(),
        FileAction::Replay(game.clone()),
    );
}

fn describe(ui: &mut Ui, cx: &Cx<'_>, summary: &Result<Summary, String>, index: usize) {
    let (picture, _) = ui.allocate_exact_size(
        vec2(if cx.is_phone { 64.0 } else { 88.0 }, ROW_HEIGHT),
        Sense::hover(),
    );
    let heading = |text: &str| RichText::new(text).font(strong(13.5));
    let small = |text: &str| RichText::new(text).size(12.0).weak();
    let lines = match summary {
        Ok(game) => {
            thumbnail(
                ui,
                cx,
                Id::unique(("library", index % THUMBNAILS)),
                &game.position,
                View::Whole,
                picture,
            );
            let ink = if let Some(Outcome::Win(side)) = game.outcome {
                cx.palette.player(side)
            } else {
                cx.palette.muted
            };
            vec![
                heading(&game.title),
                small(result_in_words(game.outcome)).color(colour(ink)),
                small(&game.detail),
            ]
        }
        Err(why) => vec![heading("Unreadable game"), small(why)],
    };
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add_space(6.0);
        lines
            .into_iter()
            .for_each(|line| _ = ui.add(Label::new(line).truncate()));
    });
}
