//! The bar above the board, and the status line below it.

use egui::{Align, Layout, Rect, RichText, Ui, UiBuilder, accesskit::Live, vec2};

use super::{layout::has_two_sides, menu};
use crate::{
    game::Table,
    modes::{
        Action, CameraAction, Command, Cx, Dialog, FileAction,
        online::OnlineForm,
        parts::{GameForm, board_title},
    },
    ui::widgets::{
        button_height, colour, icons, is_for_fingers, piece, segmented, strong, with_command,
    },
    view::{Optics, Preset, Projection, Roles, View, insight::AXIS_NAMES},
};

const SWITCH_WIDTH_PER_VIEW: f32 = 96.0;

pub fn top(ui: &mut Ui, cx: &mut Cx<'_>) {
    let bar = ui.max_rect();
    let is_roomy = bar.width() >= 1160.0;
    let shape = cx.shared.board.shape;
    let views = View::offered(shape);
    let switch_width = (SWITCH_WIDTH_PER_VIEW * views.len() as f32).min(bar.width() - 180.0);
    let names_new_game = bar.width() >= 700.0;
    let buttons_width = 4.0 * button_height(ui) + if names_new_game { 152.0 } else { 56.0 };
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
            ui.add(
                egui::Label::new(RichText::new(board_title(cx.mode.position().board())).weak())
                    .truncate(),
            );
        }
    });
    if views.len() > 1 && !cx.mode.hides_board() {
        let label = |view: View| {
            format!(
                "{}  {}",
                [icons::TESSERACT, icons::CUBE, icons::GRID][view as usize],
                view.label(shape)
            )
        };
        let choices = views.iter().map(|&view| (view, label(view)));
        let current = Some(cx.shared.board.camera.view());
        let chosen = ui.scope_builder(UiBuilder::new().max_rect(switch), |ui| {
            segmented(ui, cx.palette, "View", current, choices)
        });
        cx.actions
            .extend(chosen.inner.map(|view| CameraAction::Show(view).into()));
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
            let online = cx
                .button(icons::ONLINE, "Online")
                .bare()
                .labelled(is_roomy)
                .shortcut("C");
            cx.emit_if(
                online.clicked(ui),
                Dialog::Online(OnlineForm::new("", cx.shared)),
            );
            let train = cx
                .button(icons::PUZZLE, "Train")
                .bare()
                .labelled(is_roomy)
                .shortcut("P");
            cx.emit_if(
                train.clicked(ui),
                FileAction::OpenTraining(Default::default()),
            );
            if cx
                .button(icons::NEW, "New game…")
                .labelled(names_new_game)
                .shortcut("N")
                .clicked(ui)
            {
                cx.emit(Dialog::NewGame(GameForm::like(cx.shared.saved())));
            }
        },
    );
}

/// Stays when the panels are hidden, so the turn and the way back are always in sight.
pub fn bottom(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (shared, table, is_roomy) = (cx.shared, cx.mode.table(), ui.available_width() > 760.0);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let (icon, label) = if shared.settings.sound {
            (icons::SOUND, "Mute")
        } else {
            (icons::MUTED, "Unmute")
        };
        if cx.button(icon, label).icon_only().clicked(ui) {
            cx.edit_settings(|settings| settings.sound ^= true);
        }
        if shared.shows_panels {
            let controls = cx
                .button(icons::EYE, "View controls")
                .chosen(shared.settings.show_view_controls);
            if controls.labelled(is_roomy).shortcut("V").clicked(ui) {
                cx.edit_settings(|settings| settings.show_view_controls ^= true);
            }
        } else {
            let panels = cx
                .button(icons::PANELS, "Show the panels")
                .icon_only()
                .shortcut("T");
            cx.emit_if(panels.clicked(ui), Action::TogglePanels);
        }
        ui.add_space(10.0);
        let (undo_keys, redo_keys) = (with_command("Z"), with_command("Shift+Z"));
        let redo = cx
            .button(icons::REDO, "Redo")
            .icon_only()
            .shortcut(&redo_keys);
        cx.emit_if(
            redo.enabled(table.and_then(Table::redo_step).is_some())
                .clicked(ui),
            Command::Redo,
        );
        let undo = cx
            .button(icons::UNDO, "Undo")
            .bare()
            .labelled(is_roomy)
            .shortcut(&undo_keys);
        cx.emit_if(
            undo.enabled(table.and_then(Table::undo_step).is_some())
                .clicked(ui),
            Command::Undo,
        );
        // These come and go at the inner end of the row, where they move nothing.
        if !shared.board.camera.is_at_home() && !cx.mode.hides_board() {
            let reset = cx
                .button(icons::RESET, "Reset view")
                .bare()
                .labelled(is_roomy)
                .shortcut("Home");
            cx.emit_if(reset.clicked(ui), CameraAction::GoTo(Preset::Default));
        }
        if shared.board.camera.is_tangled() {
            let untangle = cx
                .button(icons::UNTANGLE, "Untangle")
                .primary()
                .labelled(is_roomy)
                .shortcut("U");
            cx.emit_if(untangle.clicked(ui), CameraAction::Untangle);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if shared.shows_panels {
                moves_button(ui, cx, is_roomy);
            }
            status(ui, cx);
        });
    });
}

/// It sits under its drawer. In a narrow window the view's controls take the same place.
fn moves_button(ui: &mut Ui, cx: &mut Cx<'_>, is_roomy: bool) {
    let (settings, is_shared) = (
        &cx.shared.settings,
        !has_two_sides(ui.ctx().content_rect().size()),
    );
    let is_open = settings.show_moves && !(is_shared && settings.show_view_controls);
    let button = cx
        .button(icons::HINT, "Moves and aids")
        .chosen(is_open)
        .labelled(is_roomy)
        .shortcut("M");
    if button.enabled(cx.mode.table().is_some()).clicked(ui) {
        cx.edit_settings(|it| {
            (it.show_moves, it.show_view_controls) = (!is_open, it.show_view_controls && !is_shared)
        });
    }
    ui.add_space(if is_roomy { 24.0 } else { 6.0 });
}

/// How the board is sliced, if a turn has changed that.
fn slicing(cx: &Cx<'_>) -> Option<String> {
    let board = &cx.shared.board;
    let Roles { right, front, .. } =
        Projection::new(&board.camera.framing(Optics::default()), glam::Vec2::ONE).roles;
    let [right, front] = [right, front].map(|axis| AXIS_NAMES[axis.abs().max_position()]);
    let usual = [0, 1].map(|axis| AXIS_NAMES[board.camera.axis_in_place_of(axis)]);
    let is_turned =
        [right, front] != usual && !board.camera.is_tangled() && !board.camera.is_moving();
    is_turned.then(|| format!("Turned: the flat boards now run along {right} and {front}"))
}

pub(super) fn status(ui: &mut Ui, cx: &Cx<'_>) {
    let (shared, board, palette) = (cx.shared, &cx.shared.board, cx.palette);
    ui.spacing_mut().item_spacing.x = 8.0;
    let (player, headline) = cx.mode.headline();
    // A phone has room for only one thing at a time.
    if !(cx.is_phone && shared.flash.is_some()) {
        player
            .into_iter()
            .for_each(|player| piece(ui, palette, player, 18.0));
        ui.add(egui::Label::new(RichText::new(headline).font(strong(14.0))).truncate());
    }
    let last_move = cx
        .mode
        .position()
        .moves()
        .last()
        .map(|&cell| format!("Last move at {}", cx.mode.cell_name(cell)));
    let cursor = board
        .shows_cursor
        .then(|| format!("Cursor at {}", cx.mode.cell_name(board.cursor)));
    let digit = |axis: usize| {
        board
            .typed
            .get(axis)
            .map_or("_".to_owned(), |coord| (coord + 1).to_string())
    };
    let (text, ink) = match (&shared.flash, shared.notices.last()) {
        (Some(flash), _) => (
            flash.text.clone(),
            if flash.is_refusal {
                palette.bad
            } else {
                palette.good
            },
        ),
        _ if !board.typed.is_empty() => (
            format!(
                "Play at {}",
                Vec::from_iter((0..board.shape.dimensions()).map(digit)).join(" ")
            ),
            palette.text,
        ),
        (None, Some(notice)) => (notice.clone(), palette.bad),
        _ if cx.mode.hides_board() || last_move.is_none() && cx.mode.accepts_moves().is_err() => {
            (String::new(), palette.muted)
        }
        _ if last_move.is_none() && is_for_fingers(ui) => {
            ("Tap a tile twice to play it.".to_owned(), palette.muted)
        }
        _ if last_move.is_none() && cursor.is_none() && board.camera.is_at_home() => {
            (first_advice(board.camera.view()).to_owned(), palette.muted)
        }
        _ => (
            Vec::from_iter(last_move.into_iter().chain(cursor).chain(slicing(cx))).join("  ·  "),
            palette.muted,
        ),
    };
    ui.add_space(6.0);
    ui.add(egui::Label::new(RichText::new(text).color(colour(ink))).truncate());

    let announcer = ui.interact(
        Rect::from_min_size(ui.max_rect().min, egui::Vec2::ZERO),
        egui::Id::unique("announcer"),
        egui::Sense::hover(),
    );
    ui.ctx().accesskit_node_builder(announcer.id, |node| {
        node.set_role(egui::Role::Status);
        node.set_live(Live::Polite);
        node.set_label(shared.announcement.as_str());
    });
}

fn first_advice(view: View) -> &'static str {
    match view {
        View::Whole => "Click a tile to play it. X, Y and Z turn the board through 4D.",
        View::Cubes => "Click a tile to play it. Drag to turn the board.",
        View::Flat => "Click a tile to play it.",
    }
}
