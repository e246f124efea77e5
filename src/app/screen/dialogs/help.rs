//! The controls sheet.

use egui::{RichText, Ui};

use crate::{
    modes::{Cx, Start, catalogue::TUTORIAL},
    platform::PlatformKind,
    ui::{
        rule_words,
        widgets::{body, caption, halves, icons, is_for_fingers, remark, strong, with_command},
    },
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    // winit hears a touchpad's pinch only on macOS.
    let has_pinch =
        ui.ctx().os().is_mac() || matches!(cx.services.platform_kind, PlatformKind::Page { .. });
    let mouse = [
        ("Click", "Place a piece"),
        ("Drag a wheel", "Turn in its plane"),
        ("Drag the board", "Turn in 3D"),
        ("Shift+drag", "Turn in xw and yw"),
        ("Right-drag", "Turn in zw"),
        ("Let go with Alt", "Leave it where it is"),
        (if has_pinch { "Scroll, pinch" } else { "Scroll" }, "Zoom"),
        ("Swipe sideways", "Turn in xw"),
    ];
    let [undo, redo, pause] = ["Z", "Shift+Z", "P"].map(with_command);
    let keyboard = [
        ("← →   ↓ ↑", "Cursor along x, y"),
        ("S W   A D", "Cursor along z, w"),
        ("Space, Enter", "Place at the cursor"),
        ("1 to 5", "Type a cell's name to play it"),
        ("[   ]", "Fold, unfold"),
        ("O", "Close, open the view"),
        ("X Y Z", "Quarter turn in xw, yw, zw"),
        ("J K L", "Quarter turn in xy, xz, yz"),
        ("Shift+arrows", "Turn in 3D"),
        ("Shift+AD SW QE", "Turn in xw, yw, zw"),
        ("+   −", "Zoom"),
        ("Home,  U", "Reset the view, untangle"),
        (&undo, "Undo"),
        (&redo, "Redo"),
        ("R,  Shift+R", "Restart, rematch"),
        ("N", "Choose a new game"),
        (&pause, "Pause"),
        ("H,  B", "Hint, study board"),
        ("P,  C", "Train, play online"),
        ("M,  V", "Moves, view controls"),
        ("T,  F11", "Panels, full screen"),
        ("Alt+letter", "If a cursor key has that letter"),
        ("Tab,  Esc", "To the controls, to the board"),
    ];
    let touch = [
        ("Tap", "Show a cell's lines"),
        ("Tap again", "Place a piece"),
        ("One finger", "Turn in 3D"),
        ("Two fingers", "Zoom and slide"),
        ("The wheels", "Turn in 4D: drag, or tap"),
    ];
    body(ui, 0.0, |ui| {
        halves(ui, 620.0, 6.0, |ui, half| {
            if half == 0 {
                rules(ui, cx);
            }
            match (half, is_for_fingers(ui)) {
                (0, true) => table(ui, "Touch", &touch),
                (0, false) => table(ui, "Mouse", &mouse),
                (_, true) => {}
                (_, false) => table(ui, "Keyboard", &keyboard),
            }
        });
    });
}

fn rules(ui: &mut Ui, cx: &mut Cx<'_>) {
    let board = cx.mode.position().board();
    ui.set_max_width(ui.available_width() - 16.0);
    caption(ui, "This game");
    let goal = rule_words::goal(board.rules().goal()).explanation;
    let centre = if board.rules().no_centre() {
        " The centre is banned."
    } else {
        ""
    };
    ui.label(format!(
        "Take turns, X first. A line is {} cells in a row, along any axis or diagonal; this board has {}. {goal}{centre} {}",
        board.shape().width(),
        board.line_count(),
        rule_words::placement(board.rules().placement()).explanation,
    ));
    remark(
        ui,
        "A cell is named by its coordinates: x, y, z, w. Along a line, each of them rises, falls or stays the same. \
         Colour shows the last axis. A white rim marks the last move, a diamond a cell that completes a line, a red \
         triangle one that hands over a win, and +2 what one of the best cells would score.",
    );
    cx.emit_if(
        cx.button(icons::TUTORIAL, "Take the tutorial").clicked(ui),
        Start::Lesson(&TUTORIAL, 0),
    );
}

fn table(ui: &mut Ui, heading: &str, rows: &[(&str, &str)]) {
    caption(ui, heading);
    egui::Grid::new(heading)
        .min_col_width(124.0)
        .min_row_height(18.0)
        .show(ui, |ui| {
            for (input, effect) in rows {
                ui.label(RichText::new(*input).font(strong(13.0)));
                ui.label(RichText::new(*effect).weak());
                ui.end_row();
            }
        });
}
