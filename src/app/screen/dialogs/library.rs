//! Past games and studies, to find, open or delete.

use egui::{Align, Id, Label, Layout, RichText, Sense, Ui, vec2};

use super::thumbnail::thumbnail;
use crate::{
    app::library_list::{LibraryList, Row},
    modes::{Cx, Dialog, FileAction, catalogue::GAME_PRESETS, forms::LibraryFilter},
    platform::Destination,
    rules::{Outcome, Player},
    store::library::Entry,
    ui::widgets::{
        body_area, button_height, choice_menu, colour, halves, icons, remark, share_of_row, strong,
        text_field,
    },
    view::View,
};

const ROW_HEIGHT: f32 = 64.0;
/// More than the rows that can be on screen at once.
const THUMBNAILS: usize = 12;
const OUTCOMES: [Option<Outcome>; 4] = [
    Some(Outcome::Win(Player::X)),
    Some(Outcome::Win(Player::O)),
    Some(Outcome::Draw),
    None,
];

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, list: &LibraryList, before: &LibraryFilter) {
    if list.rows().is_empty() && list.is_whole() {
        return remark(
            ui,
            "Nothing here yet. A game is kept here when it ends, or is left after more than two \
             moves.",
        );
    }
    let mut filter = before.clone();
    let top = ui.cursor().top();
    filter_fields(ui, cx, &mut filter);
    let is_stacked = ui.cursor().top() - top > ROW_HEIGHT;
    let mut other_rows = if is_stacked { 2.6 } else { 1.6 };
    if let Some(news) = &filter.news {
        ui.label(news);
        other_rows += 1.0;
    }

    let rows = list.matching(&filter);
    let size = vec2(ui.available_width(), button_height(ui));
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let readable = || rows.iter().filter(|row| row.summary.is_ok());
        let export = cx.button("", "Export these…");
        if export
            .enabled(list.is_whole() && readable().next().is_some())
            .clicked(ui)
        {
            let entries = readable().map(|row| row.entry.clone()).collect();
            cx.emit(FileAction::Export(entries, Destination::Ask));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            match rows.len() {
                count if !list.is_whole() => remark(ui, &format!("{count} games so far…")),
                0 => remark(ui, "No game matches."),
                1 => remark(ui, "1 game"),
                count => remark(ui, &format!("{count} games, newest first")),
            }
        });
    });
    // As tall however many match, so that the filters stay under the pointer.
    let area = body_area(ui, other_rows, 490.0).auto_shrink(false);
    area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
        for index in visible {
            ui.push_id(&rows[index].entry, |ui| {
                show_row(ui, cx, rows[index], index, &mut filter.deleting);
            });
        }
    });
    cx.emit_if(filter != *before, Dialog::Library(filter));
}

fn filter_fields(ui: &mut Ui, cx: &Cx<'_>, filter: &mut LibraryFilter) {
    halves(ui, 500.0, 8.0, |ui, half| {
        if half == 0 {
            text_field(
                ui,
                "Player",
                &mut filter.player,
                "Find a player or a study",
                60,
            );
        } else {
            let width = share_of_row(ui, 2);
            ui.horizontal(|ui| filter_menus(ui, cx, filter, width));
        }
    });
}

fn filter_menus(ui: &mut Ui, cx: &Cx<'_>, filter: &mut LibraryFilter, width: f32) {
    let mut boards = vec![(None, "All games".to_owned())];
    for preset in &GAME_PRESETS {
        boards.push((Some(preset.board()), preset.name.to_owned()));
    }
    if let Some(board) = choice_menu(ui, cx.palette, "Game", width, filter.board, boards) {
        filter.board = board;
    }

    let names_player = !filter.player.trim().is_empty();
    let mut outcomes = vec![(None, "Any result".to_owned())];
    for outcome in OUTCOMES {
        let label = match outcome {
            Some(Outcome::Win(Player::X)) if names_player => "They won",
            Some(Outcome::Win(Player::O)) if names_player => "They lost",
            _ => result_in_words(outcome),
        };
        outcomes.push((Some(outcome), label.to_owned()));
    }
    if let Some(outcome) = choice_menu(ui, cx.palette, "Result", width, filter.outcome, outcomes) {
        filter.outcome = outcome;
    }
}

fn result_in_words(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(Player::X)) => "X won",
        Some(Outcome::Win(Player::O)) => "O won",
        Some(Outcome::Draw) => "Drawn",
        None => "Unfinished",
    }
}

fn show_row(ui: &mut Ui, cx: &mut Cx<'_>, row: &Row, index: usize, deleting: &mut Option<Entry>) {
    let size = vec2(ui.available_width() - 10.0, ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_height(ROW_HEIGHT);
        buttons(ui, cx, row, deleting);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            describe(ui, cx, row, index);
        });
    });
}

fn title_of(row: &Row) -> &str {
    match &row.summary {
        Ok(summary) => &summary.title,
        Err(_) => "Unreadable game",
    }
}

fn buttons(ui: &mut Ui, cx: &mut Cx<'_>, row: &Row, deleting: &mut Option<Entry>) {
    if deleting.as_ref() == Some(&row.entry) {
        if cx.button("", "Keep").clicked(ui) {
            *deleting = None;
        }
        if cx
            .button(icons::DELETE, "Delete for good")
            .primary()
            .clicked(ui)
        {
            *deleting = None;
            cx.emit(FileAction::Delete(row.entry.clone()));
        }
        return;
    }
    let title = title_of(row);
    let delete = cx.button(icons::DELETE, "Delete").icon_only().show(ui);
    if delete.accessible_name(format!("Delete {title}")).clicked() {
        *deleting = Some(row.entry.clone());
    }
    let is_study = row.summary.as_ref().is_ok_and(|it| it.is_study);
    let study = if is_study {
        cx.button(icons::STUDY, "Open").labelled(!cx.is_phone)
    } else {
        cx.button(icons::STUDY, "Study").icon_only()
    };
    let name = format!("{} {title}", if is_study { "Open" } else { "Study" });
    if study.show(ui).accessible_name(name).clicked() {
        cx.emit(FileAction::Study(row.entry.clone()));
    }
    if is_study {
        return;
    }
    let replay = cx.button(icons::PLAY, "Replay").labelled(!cx.is_phone);
    let replay = replay.show(ui).accessible_name(format!("Replay {title}"));
    if replay.clicked() {
        cx.emit(FileAction::Replay(row.entry.clone()));
    }
}

fn describe(ui: &mut Ui, cx: &Cx<'_>, row: &Row, index: usize) {
    let width = if cx.is_phone { 64.0 } else { 88.0 };
    let (picture, _) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::hover());
    let small = |text: &str| RichText::new(text).size(12.0).weak();
    let mut lines = vec![RichText::new(title_of(row)).font(strong(13.5))];
    match &row.summary {
        Ok(game) => {
            let id = Id::unique(("library", index % THUMBNAILS));
            thumbnail(ui, cx, id, &game.position, View::Whole, picture);
            let ink = match game.outcome {
                Some(Outcome::Win(side)) => cx.palette.player(side),
                _ => cx.palette.muted,
            };
            let result = match &game.winner {
                Some(winner) => format!("{winner} won"),
                None if game.is_study && game.outcome.is_none() => "No result".to_owned(),
                None => result_in_words(game.outcome).to_owned(),
            };
            // The date comes first, so that a long name does not cut it short.
            let result = match &game.date {
                Some(date) => format!("{date} · {result}"),
                None => result,
            };
            lines.push(small(&result).color(colour(ink)));
            lines.push(small(&game.detail));
        }
        Err(why) => lines.push(small(why)),
    }
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add_space(6.0);
        for line in lines {
            ui.add(Label::new(line).truncate());
        }
    });
}
