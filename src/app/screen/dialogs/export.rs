//! The export of a picture, with a preview.

use egui::Ui;

use super::preview;
use crate::{
    modes::{Action, Cx, Dialog, FileAction, forms::ExportForm},
    platform::FileKind,
    ui::{
        picture::Shot,
        widgets::{Medium, body, remark, segmented, switch},
    },
    view::Theme,
};

const THEMES: [Theme; 3] = [Theme::Dark, Theme::Light, Theme::Print];

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, before: ExportForm) {
    let mut form = before;
    body(ui, 1.0, |ui| {
        preview::beside(ui, |ui, half| match half {
            0 => picture(ui, cx, before),
            _ => choices(ui, cx, &mut form),
        });
    });
    cx.emit_if(form != before, Dialog::Export(form));
    if cx.footer(ui, "Export") {
        cx.emit(Action::CloseDialog);
        cx.emit(FileAction::Picture(form));
    }
}

fn picture(ui: &mut Ui, cx: &Cx<'_>, form: ExportForm) {
    let (shot, pixels) = cx.mode.portrait(form, cx.services);
    let (page, _) = Shot::page(pixels);
    let rect = preview::frame(ui, cx, page, shot.marks.theme.palette().ground, 300.0);
    if cx.mode.hides_board() {
        return;
    }
    preview::shrunk(ui, page, rect, |painter| {
        shot.paint(painter, page, Medium::Vector)
    });
}

fn choices(ui: &mut Ui, cx: &Cx<'_>, form: &mut ExportForm) {
    let palette = cx.palette;
    let mut kinds = vec![(FileKind::Png, "PNG"), (FileKind::Svg, "SVG")];
    if !cx.mode.record().position().moves().is_empty() {
        kinds.push((FileKind::Gif, "GIF"));
    }
    form.kind = segmented(ui, palette, "Format", Some(form.kind), kinds).unwrap_or(form.kind);
    let theme = form.theme.unwrap_or(cx.services.settings.theme);
    let themes = THEMES.map(|theme| (theme, theme.label()));
    form.theme = segmented(ui, palette, "Colours", Some(theme), themes).or(form.theme);
    if cx.mode.table().is_some() {
        switch(ui, palette, "Names and result", &mut form.has_names);
    }
    switch(ui, palette, "Labels", &mut form.has_labels);
    switch(ui, palette, "Threats and hints", &mut form.has_marks);
    remark(
        ui,
        match form.kind {
            FileKind::Svg => "Sharp at any size, with text that can be edited.",
            FileKind::Gif => "The whole game, move by move, lit as on the screen.",
            _ => "Lit as on the screen, with its shadows and glass.",
        },
    );
}
