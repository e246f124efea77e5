//! What the study is called, and what else can be done with its position.

use egui::{Align, Label, Layout, RichText, Ui};

use crate::{
    engine::{Level, ladder},
    game::{Names, Study, Table},
    modes::{
        Action, Command, Cx,
        study::{StudyBoard, sharing::Sharing},
        study_request::{Edit, StudyAction, Visit},
    },
    rules::{Player, Position},
    ui::widgets::{body, button_height, card, colour, icons, remark, share_of_row, text_field},
};

const LONGEST_TITLE: usize = 60;
const MENU_WIDTH: f32 = 236.0;

pub(in crate::modes::study) fn players_of(study: &Study) -> Option<String> {
    let table = Table::open(&study.record());
    let [x, o] = Names::at_end(&table).0;
    (table.names_players()).then(|| format!("X {x}, O {o}"))
}

pub(super) fn heading(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    let row = egui::vec2(ui.available_width(), button_height(ui));
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        let leave = cx.button(icons::CLOSE, "Leave the study").icon_only();
        cx.emit_if(leave.clicked(ui), Action::Leave);
        let mut title = board.notebook.study().title().to_owned();
        if text_field(ui, "Title", &mut title, "Untitled study", LONGEST_TITLE).changed() {
            cx.emit(StudyAction::Edit(Edit::Title(title)));
        }
    });
    ui.spacing_mut().item_spacing.y = 1.0;
    let kept = if board.keeper.is_in_library {
        "In your library, with each change."
    } else {
        "A change adds it to your library."
    };
    for text in board.players.as_deref().into_iter().chain([kept]) {
        ui.add(Label::new(RichText::new(text).size(12.5).weak()).truncate());
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    let position = board.notebook.position();
    let width = share_of_row(ui, 2);
    ui.horizontal(|ui| {
        let set_up = cx.button(icons::EDIT, "Set up…").width(width);
        cx.emit_if(set_up.clicked(ui), StudyAction::SetUp);
        if cx.button(icons::NEW, "New study").width(width).clicked(ui) {
            cx.emit(Visit::to_position(&Position::new(position.board())));
        }
    });
    ui.horizontal(|ui| {
        let is_open = position.outcome().is_none();
        let play = cx.button(icons::PLAY, "Play it out").width(width);
        let play = play.enabled(is_open).show(ui);
        egui::Popup::menu(&play).show(|ui| opponents(ui, cx));
        let share = cx.button(icons::SHARE, "Share…").width(width);
        cx.emit_if(share.clicked(ui), StudyAction::Share);
    });
    if let Some(sharing) = &board.sharing {
        let outline = Some(colour(cx.palette.accent));
        card(ui, cx.palette, outline, |ui| share(ui, cx, sharing));
    }
}

fn opponents(ui: &mut Ui, cx: &mut Cx<'_>) {
    let width = MENU_WIDTH.min(ui.ctx().content_rect().width() - 24.0);
    ui.set_width(width);
    body(ui, 0.0, |ui| {
        for level in Level::ALL {
            let name = format!("{} (level {level})", ladder::name(level));
            let row = egui::vec2(ui.available_width(), button_height(ui));
            ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                for side in [Player::O, Player::X] {
                    let label = format!("As {side}");
                    let button = cx.button("", &label).show(ui);
                    let button = button.accessible_name(format!("Play {side} against {name}"));
                    cx.emit_if(button.clicked(), StudyAction::PlayOut(side, level));
                }
                let layout = Layout::left_to_right(Align::Center);
                ui.with_layout(layout, |ui| ui.add(Label::new(&name).truncate()));
            });
        }
    });
}

fn share(ui: &mut Ui, cx: &mut Cx<'_>, sharing: &Sharing) {
    let label = match &sharing.task {
        _ if sharing.is_looking() => {
            remark(ui, "Looking for a puzzle in this position…");
            "Copy"
        }
        Some(task) => {
            ui.label(format!("Your friend gets this puzzle: {task}"));
            "Copy puzzle"
        }
        None => {
            let text = "The engine finds no short forced win here, and no only defence, so this \
                        is no puzzle. It opens on your friend's study board.";
            remark(ui, text);
            "Copy position"
        }
    };
    let buttons = ui.horizontal(|ui| {
        let width = share_of_row(ui, 2);
        let copy = cx.button("", label).primary().width(width);
        let is_clicked = copy.enabled(!sharing.is_looking()).clicked(ui);
        cx.emit_if(is_clicked, Command::CopyForFriend);
        cx.emit_if(
            cx.button("", "Done").width(width).clicked(ui),
            Command::Cancel,
        );
    });
    // It may open below the fold, and grows when the answer comes.
    let id = ui.scope_id().with("share shown");
    let state = (sharing.is_looking(), ui.ctx().cumulative_pass_nr());
    let last: Option<(bool, u64)> = ui.data(|data| data.get_temp(id));
    ui.data_mut(|data| data.insert_temp(id, state));
    if last.is_none_or(|(was_looking, pass)| was_looking != state.0 || pass + 1 < state.1) {
        buttons.response.scroll_to_me(None);
    }
}
