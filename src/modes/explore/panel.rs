//! Explore's panel: what to look at, and on which board.

use egui::{Align, Layout, Ui};

use super::{Explorer, controls, lesson, lesson::Lesson};
use crate::{
    modes::{
        Action, Cx, Dialog, FileAction, Start,
        catalogue::DEMONSTRATIONS,
        exhibit::{Exhibit, Topic},
        forms::WorksheetForm,
    },
    rules::{Board, Shape},
    ui::widgets::{
        button_height, caption, card, choice_menu, icons, segmented, share_of_row, switch, title,
    },
};

const TOPICS: [(Topic, &str); 3] = [
    (Topic::Directions, "Lines"),
    (Topic::Shell, "Why so many"),
    (Topic::Section, "Cut"),
];
const LINE_TOPICS: [(Topic, &str); 3] = [
    (Topic::Directions, "Directions"),
    (Topic::Through, "A cell's"),
    (Topic::Counts, "Counts"),
];

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, explorer: &Explorer) {
    let palette = cx.palette;
    let mut exhibit = explorer.exhibit;
    if let Some(lesson) = &explorer.lesson {
        card(ui, palette, None, |ui| progress(ui, cx, lesson));
        if lesson.is_revealed {
            card(ui, palette, None, |ui| {
                controls::stepper(ui, cx, &mut exhibit);
                controls::figures(ui, cx, &mut exhibit);
            });
        }
        return cx.emit_if(exhibit != explorer.exhibit, Action::Exhibit(exhibit));
    }
    if !cx.is_phone {
        card(ui, palette, None, |ui| {
            beside_leave(ui, cx, |ui, _| title(ui, "Explore"));
            topics(ui, cx, &mut exhibit);
            boards(ui, cx, explorer, &mut exhibit);
        });
    }
    card(ui, palette, None, |ui| {
        if LINE_TOPICS.iter().any(|&(topic, _)| topic == exhibit.topic)
            && let Some(topic) = segmented(ui, palette, "Lines", Some(exhibit.topic), LINE_TOPICS)
        {
            exhibit = exhibit.about(topic);
        }
        if !cx.is_phone {
            controls::stepper(ui, cx, &mut exhibit);
        }
        controls::figures(ui, cx, &mut exhibit);
        controls::options(ui, cx, &mut exhibit);
        if cx.is_phone {
            boards(ui, cx, explorer, &mut exhibit);
        }
    });
    ways_on(ui, cx, explorer);
    cx.emit_if(exhibit != explorer.exhibit, Action::Exhibit(exhibit));
}

pub(super) fn urgent(ui: &mut Ui, cx: &mut Cx<'_>, explorer: &Explorer) {
    if let Some(lesson) = &explorer.lesson {
        lesson::text(ui, cx, lesson, 13.5);
        ui.horizontal_wrapped(|ui| {
            lesson::choices(ui, cx, lesson, 14.0);
            lesson::next_button(ui, cx, lesson);
            let leave = cx.button(icons::CLOSE, "Leave the lesson").icon_only();
            cx.emit_if(leave.clicked(ui), Action::Leave);
        });
        return;
    }
    let mut exhibit = explorer.exhibit;
    beside_leave(ui, cx, |ui, cx| topics(ui, cx, &mut exhibit));
    controls::stepper(ui, cx, &mut exhibit);
    cx.emit_if(exhibit != explorer.exhibit, Action::Exhibit(exhibit));
}

fn beside_leave(ui: &mut Ui, cx: &mut Cx<'_>, contents: impl FnOnce(&mut Ui, &mut Cx<'_>)) {
    let row = egui::vec2(ui.available_width(), button_height(ui));
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        let leave = cx.button(icons::CLOSE, "Leave").icon_only();
        cx.emit_if(leave.clicked(ui), Action::Leave);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| contents(ui, cx));
    });
}

fn progress(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson) {
    let (demonstration, index) = (lesson.demonstration, lesson.index);
    let count = demonstration.steps.len();
    caption(ui, &format!("Step {} of {count}", index + 1));
    title(ui, demonstration.title);
    ui.horizontal(|ui| {
        let width = share_of_row(ui, 2);
        let back = cx.button(icons::BACK, "Step back").width(width);
        if back.enabled(index > 0).clicked(ui) {
            cx.emit(Start::Demonstration(demonstration, index - 1));
        }
        let leave = cx.button("", "Leave").width(width);
        cx.emit_if(leave.clicked(ui), Action::Leave);
    });
}

fn topics(ui: &mut Ui, cx: &Cx<'_>, exhibit: &mut Exhibit) {
    let current = match exhibit.topic {
        Topic::Through | Topic::Counts => Topic::Directions,
        topic => topic,
    };
    let chosen = segmented(ui, cx.palette, "Explore", Some(current), TOPICS);
    if let Some(topic) = chosen.filter(|&topic| topic != current) {
        *exhibit = exhibit.about(topic);
    }
}

/// The game's own, and one of every shape.
fn boards(ui: &mut Ui, cx: &Cx<'_>, explorer: &Explorer, exhibit: &mut Exhibit) {
    let own = Exhibit::new(explorer.game.board()).board;
    let mut boards: Vec<Board> = Shape::all().map(Board::classic).collect();
    boards.extend((!boards.contains(&own)).then_some(own));
    let named = boards.into_iter().map(|board| {
        let name = board.shape().to_string().replace('x', "×");
        let ban = board.banned().map_or("", |_| ", no centre");
        (board, name + ban)
    });
    let width = ui.available_width();
    if let Some(board) = choice_menu(ui, cx.palette, "Board", width, exhibit.board, named) {
        *exhibit = exhibit.on(board);
    }
    if explorer.fits_game(exhibit) && exhibit.topic != Topic::Shell {
        switch(ui, cx.palette, "The game's pieces", &mut exhibit.has_pieces);
    }
}

fn ways_on(ui: &mut Ui, cx: &mut Cx<'_>, explorer: &Explorer) {
    ui.horizontal(|ui| {
        let width = share_of_row(ui, 2);
        let picture = cx.button(icons::PICTURE, "Picture…").width(width);
        cx.emit_if(picture.clicked(ui), FileAction::ChoosePicture);
        if cx
            .button(icons::PRINT, "Worksheet…")
            .width(width)
            .clicked(ui)
        {
            let (own, shown) = (explorer.game.board(), explorer.exhibit.board);
            let board = if own.shape() == shown.shape() {
                own
            } else {
                shown
            };
            cx.emit(Dialog::Worksheet(WorksheetForm::new(board)));
        }
    });
    let demonstration = &DEMONSTRATIONS[usize::from(explorer.exhibit.topic == Topic::Section)];
    let lesson = cx.wide_button(ui, icons::TUTORIAL, demonstration.title);
    cx.emit_if(lesson.clicked(ui), Start::Demonstration(demonstration, 0));
}
