//! The games of a file or a paste, to open or import.

use egui::{Align, Label, Layout, RichText, Ui, vec2};

use crate::{
    app::library_list::Summary,
    game::Table,
    modes::{Action, Cx, Dialog, FileAction, Start, game_list::GameList},
    record::{ReadError, Reading, Record, result_text},
    rules::Outcome,
    ui::widgets::{body, body_area, choice_menu, colour, icons, remark, strong},
};

const ROW_HEIGHT: f32 = 56.0;

pub(super) fn title(list: &GameList) -> &'static str {
    match list.count() {
        1 => "How is it written?",
        _ => "Several games",
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, list: &GameList) {
    if list.count() == 1 {
        return readings(ui, cx, list.game(0).err().map_or(&[], ReadError::readings));
    }
    let has_choice = !list.notations.is_empty();
    if has_choice {
        notation_menu(ui, cx, list);
    }
    let area = body_area(ui, 1.3 + f32::from(has_choice), 420.0);
    area.show_rows(ui, ROW_HEIGHT, list.count(), |ui, visible| {
        for index in visible {
            ui.push_id(index, |ui| row(ui, cx, list, index));
        }
    });
    let readable = list.readable().count();
    let label = match list.count() {
        count if count == readable => format!("Import all {count}"),
        count => format!("Import {readable} of {count}"),
    };
    let import = cx.wide_button(ui, "", &label).enabled(readable > 0);
    if import.primary().clicked(ui) {
        cx.emit(Action::CloseDialog);
        cx.emit(FileAction::Import(list.clone()));
    }
}

fn readings(ui: &mut Ui, cx: &mut Cx<'_>, readings: &[Reading]) {
    body(ui, 0.0, |ui| {
        ui.label("These moves make a legal game in more than one way. Which is meant?");
        for reading in readings {
            let label = format!("As {}", reading.notation);
            if cx.wide_button(ui, "", &label).clicked(ui) {
                open(cx, &reading.record);
            }
            let ending = match reading.record.position().outcome() {
                Some(Outcome::Win(side)) => format!("{side} wins on the board"),
                Some(Outcome::Draw) => "It ends in a draw".to_owned(),
                None => "Nobody has won on the board".to_owned(),
            };
            remark(ui, &format!("{ending}. It begins {}", reading.opening()));
        }
    });
}

fn notation_menu(ui: &mut Ui, cx: &mut Cx<'_>, list: &GameList) {
    let mut choices = vec![(None, "Choose how moves are written".to_owned())];
    choices.extend(
        list.notations
            .iter()
            .map(|&it| (Some(it), format!("As {it}"))),
    );
    let width = ui.available_width();
    if let Some(chosen) = choice_menu(ui, cx.palette, "Moves", width, list.chosen(), choices) {
        cx.emit(Dialog::Games(list.in_notation(chosen)));
    }
}

fn row(ui: &mut Ui, cx: &mut Cx<'_>, list: &GameList, index: usize) {
    let number = index + 1;
    let size = vec2(ui.available_width() - 10.0, ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_height(ROW_HEIGHT);
        let record = match list.game(index) {
            Ok(record) => record,
            Err(error) => return refusal(ui, cx, error),
        };
        let button = cx
            .button(icons::PLAY, "Open")
            .labelled(!cx.is_phone)
            .show(ui);
        if button
            .accessible_name(format!("Open game {number}"))
            .clicked()
        {
            open(cx, record);
        }
        let [title, facts] = list.row(index, || describe(record));
        ui.vertical(|ui| {
            ui.add_space(8.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            let title = RichText::new(format!("{number}. {title}")).font(strong(13.5));
            ui.add(Label::new(title).truncate());
            ui.add(Label::new(RichText::new(facts).size(12.0).weak()).truncate());
        });
    });
}

fn describe(record: &Record) -> [String; 2] {
    let summary = Summary::of(&Table::open(record).as_played());
    let mut facts = vec![result_text(summary.outcome).to_owned(), summary.detail];
    facts.extend(summary.date);
    [summary.title, facts.join(" · ")]
}

fn refusal(ui: &mut Ui, cx: &Cx<'_>, error: &ReadError) {
    let (ink, font) = (colour(cx.palette.bad), egui::FontId::proportional(12.0));
    let text = format!("{} {error}", icons::WARNING);
    let mut job = egui::text::LayoutJob::simple(text, font, ink, ui.available_width());
    // Every row is as tall. Pointing at a longer message shows all of it.
    job.wrap.max_rows = 3;
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(ui.painter().layout_job(job)));
    });
}

fn open(cx: &mut Cx<'_>, record: &Record) {
    cx.emit(Action::CloseDialog);
    cx.emit(Start::viewing(record));
}
