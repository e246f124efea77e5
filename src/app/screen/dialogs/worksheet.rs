//! The choice of a worksheet, with a preview of its first page.

use egui::Ui;

use super::preview;
use crate::{
    engine::Level,
    modes::{
        Action, Cx, Dialog, FileAction, catalogue::GAME_PRESETS, forms::WorksheetForm,
        wording::board_title,
    },
    platform::PlatformKind,
    rules::Board,
    ui::{
        picture::{Paper, has_puzzles},
        widgets::{body, caption, choice_menu, icons, remark, segmented, text_field},
    },
    view::Theme,
};

const LONGEST_TITLE: usize = 60;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, before: &WorksheetForm) {
    let mut form = before.clone();
    body(ui, 1.0, |ui| {
        preview::beside(ui, |ui, half| match half {
            0 => first_page(ui, cx, before),
            _ => choices(ui, cx, &mut form),
        });
    });
    cx.emit_if(form != *before, Dialog::Worksheet(form.clone()));
    let verb = match cx.services.platform_kind {
        PlatformKind::Desktop { .. } => "Save as PDF",
        PlatformKind::Page { .. } => "Print",
    };
    if cx.footer(ui, verb) {
        cx.emit(Action::CloseDialog);
        cx.emit(FileAction::Print(form));
    }
}

fn first_page(ui: &mut Ui, cx: &Cx<'_>, form: &WorksheetForm) {
    let (sheet, page) = (form.worksheet(), form.paper.page());
    let rect = preview::frame(ui, cx, page, Theme::Print.palette().ground, f32::INFINITY);
    preview::shrunk(ui, page, rect, |painter| sheet.paint(painter, 0));
}

fn choices(ui: &mut Ui, cx: &Cx<'_>, form: &mut WorksheetForm) {
    let palette = cx.palette;
    let kinds = [(false, "Blank boards"), (true, "Puzzles")];
    let kind = segmented(ui, palette, "Worksheet", Some(form.has_puzzles), kinds);
    form.has_puzzles = kind.unwrap_or(form.has_puzzles);

    let mut boards: Vec<Board> = GAME_PRESETS.iter().map(|it| it.board()).collect();
    boards.extend((!boards.contains(&form.board)).then_some(form.board));
    boards.retain(|&board| !form.has_puzzles || has_puzzles(board));
    if !boards.contains(&form.board) {
        form.board = Board::default();
    }
    let named = boards.into_iter().map(|it| (it, board_title(it)));
    let width = ui.available_width();
    form.board = choice_menu(ui, palette, "Game", width, form.board, named).unwrap_or(form.board);

    let papers = Paper::ALL.map(|paper| (paper, paper.name()));
    form.paper = segmented(ui, palette, "Paper", Some(form.paper), papers).unwrap_or(form.paper);
    caption(ui, "Title");
    let usual = form.usual_title();
    text_field(
        ui,
        "Worksheet title",
        &mut form.title,
        &usual,
        LONGEST_TITLE,
    );
    if form.has_puzzles {
        caption(ui, "Level");
        let levels = Level::ALL.map(|level| (level, level.to_string()));
        form.level =
            segmented(ui, palette, "Level", Some(form.level), levels).unwrap_or(form.level);
        if cx
            .wide_button(ui, icons::REMATCH, "Other puzzles")
            .clicked(ui)
        {
            form.seed += 1;
        }
        remark(ui, "The answers are on a second page, to print overleaf.");
    }
}
