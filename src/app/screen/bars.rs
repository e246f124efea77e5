//! The bar above the board, and the one below it.

use egui::{Align, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::{handles, menu, size::has_two_sides, status, your_games};
use crate::{
    modes::{
        Action, CameraAction, Command, Cx, Dialog,
        forms::{GameForm, OnlineForm},
    },
    ui::widgets::{button_height, icons, segmented, strong, with_command},
    view::View,
};

const SWITCH_WIDTH_PER_VIEW: f32 = 96.0;

pub fn top(ui: &mut Ui, cx: &mut Cx<'_>) {
    let bar = ui.max_rect();
    let is_roomy = bar.width() >= 1160.0;
    let shape = cx.services.board.shape;
    let views = View::offered(shape);
    let switch_width = (SWITCH_WIDTH_PER_VIEW * views.len() as f32).min(bar.width() - 180.0);
    let names_new_game = bar.width() >= 700.0;
    let buttons_width = 5.0 * button_height(ui) + if names_new_game { 152.0 } else { 56.0 };
    let centre = bar
        .center()
        .x
        .min(bar.right() - buttons_width - switch_width / 2.0);
    let switch = Rect::from_center_size(
        egui::pos2(centre, bar.center().y),
        vec2(switch_width, bar.height()),
    );

    let title = UiBuilder::new()
        .max_rect(bar.with_max_x(switch.left() - 8.0))
        .layout(Layout::left_to_right(Align::Center));
    ui.scope_builder(title, |ui| {
        if ui.available_width() > 90.0 {
            ui.label(RichText::new("Hypertac").font(strong(18.0)));
            ui.add(egui::Label::new(RichText::new(cx.mode.title()).weak()).truncate());
        }
    });
    let figure = cx.mode.figure(cx.services);
    let has_board = !cx.mode.hides_board() && figure.is_none_or(|it| it.is_beside_board());
    if views.len() > 1 && has_board {
        let label = |view: View| {
            let icon = match view {
                View::Whole => icons::TESSERACT,
                View::Cubes => icons::CUBE,
                View::Flat => icons::GRID,
            };
            format!("{icon}  {}", view.label(shape))
        };
        let choices = views.iter().map(|&view| (view, label(view)));
        let current = Some(cx.services.board.camera.view());
        let chosen = ui.scope_builder(UiBuilder::new().max_rect(switch), |ui| {
            segmented(ui, cx.palette, "View", current, choices)
        });
        if let Some(view) = chosen.inner {
            cx.emit(CameraAction::Show(view));
        }
    }
    ui.scope_builder(
        UiBuilder::new()
            .max_rect(bar)
            .layout(Layout::right_to_left(Align::Center)),
        |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            menu::button(ui, cx);
            cx.emit_if(
                cx.button(icons::HELP, "Controls and rules")
                    .icon_only()
                    .shortcut("F1")
                    .clicked(ui),
                Dialog::Help,
            );
            your_games::button(ui, cx, button_height(ui));
            let online = cx
                .button(icons::ONLINE, "Online")
                .bare()
                .labelled(is_roomy)
                .shortcut("C");
            cx.emit_if(
                online.clicked(ui),
                Dialog::Online(OnlineForm::new("", cx.services)),
            );
            let train = cx
                .button(icons::PUZZLE, "Train")
                .bare()
                .labelled(is_roomy)
                .shortcut("P");
            cx.emit_if(train.clicked(ui), Dialog::Train(cx.mode.train_tab()));
            if cx
                .button(icons::NEW, "New game…")
                .labelled(names_new_game)
                .shortcut("N")
                .clicked(ui)
            {
                cx.emit(Dialog::NewGame(GameForm::like(cx.services.saved.table())));
            }
        },
    );
}

/// Stays when the panels are hidden, so the turn and the way back are always in sight.
pub fn bottom(ui: &mut Ui, cx: &mut Cx<'_>, has_handles: bool) {
    let services = cx.services;
    let is_roomy = ui.available_width() > 760.0;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let (icon, label) = if services.settings.sound {
            (icons::SOUND, "Mute")
        } else {
            (icons::MUTED, "Unmute")
        };
        if cx.button(icon, label).icon_only().clicked(ui) {
            cx.edit_settings(|settings| settings.sound = !settings.sound);
        }
        if cx.shows_panels {
            let controls = cx
                .button(icons::EYE, "View controls")
                .chosen(services.settings.show_view_controls);
            if controls.labelled(is_roomy).shortcut("V").clicked(ui) {
                cx.edit_settings(|settings| {
                    settings.show_view_controls = !settings.show_view_controls
                });
            }
        } else {
            let panels = cx
                .button(icons::PANELS, "Show the panels")
                .icon_only()
                .shortcut("T");
            cx.emit_if(panels.clicked(ui), Action::TogglePanels);
        }
        ui.add_space(10.0);
        let undo_keys = with_command("Z");
        let redo_keys = with_command("Shift+Z");
        let redo = cx
            .button(icons::REDO, "Redo")
            .icon_only()
            .shortcut(&redo_keys);
        cx.emit_if(redo.enabled(cx.mode.can_redo()).clicked(ui), Command::Redo);
        let undo = cx
            .button(icons::UNDO, "Undo")
            .bare()
            .labelled(is_roomy)
            .shortcut(&undo_keys);
        cx.emit_if(undo.enabled(cx.mode.can_undo()).clicked(ui), Command::Undo);
        if has_handles {
            ui.add_space(10.0);
            turning_tools(ui, cx, handles::WHEEL_WIDTH);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if cx.shows_panels {
                moves_button(ui, cx, is_roomy);
            }
            status::show(ui, cx);
        });
    });
}

/// The handles in a row of their own under the board, where the bar has no room for them.
pub fn under_board(ui: &mut Ui, cx: &mut Cx<'_>) {
    let others = 2.0 * button_height(ui) + 24.0;
    let width = ((ui.available_width() - others) / 3.0).min(handles::WHEEL_WIDTH);
    let spare = ui.available_width() - 3.0 * width - others;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(spare / 2.0);
        turning_tools(ui, cx, width);
    });
}

/// From right to left.
fn turning_tools(ui: &mut Ui, cx: &mut Cx<'_>, width: f32) {
    ui.spacing_mut().item_spacing.x = 4.0;
    handles::home_button(ui, cx, button_height(ui) + 4.0);
    for &plane in handles::planes(cx).iter().rev() {
        handles::wheel(ui, cx, plane, width);
    }
    // It comes and goes at the inner end of the row, where it moves nothing.
    if handles::is_left_tangled(ui, cx) {
        handles::untangle_button(ui, cx, button_height(ui) + 4.0);
    }
}

/// It sits under its drawer. In a narrow window the view's controls take the same place.
fn moves_button(ui: &mut Ui, cx: &mut Cx<'_>, is_roomy: bool) {
    let settings = &cx.services.settings;
    let is_shared = !has_two_sides(ui.ctx().content_rect().size());
    let is_open = settings.show_moves && !(is_shared && settings.show_view_controls);
    let button = cx
        .button(icons::HINT, "Moves and aids")
        .chosen(is_open)
        .labelled(is_roomy)
        .shortcut("M");
    if button.enabled(cx.mode.table().is_some()).clicked(ui) {
        cx.edit_settings(|it| {
            it.show_moves = !is_open;
            if is_shared {
                it.show_view_controls = false;
            }
        });
    }
    ui.add_space(if is_roomy { 24.0 } else { 6.0 });
}
