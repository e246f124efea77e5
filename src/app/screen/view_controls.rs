//! The panel about seeing: the map, the compass, and every way to move the board without a gesture.

use egui::{Align, Layout, RichText, Sense, Ui, vec2};
use glam::Vec2;

use super::{
    board, compass,
    keys::{QUARTER_TURNS, ZOOM_STEP},
};
use crate::{
    modes::{CameraAction, Cx},
    ui::widgets::{button_height, caption, icons, segmented, share_of_row, switch},
    view::{Axes, DragMode, Layer, Plane, Pose, Preset, Spin, View, insight::AXIS_NAMES},
};

const RADIANS_PER_SECOND: f32 = 0.8;
/// A longer press turns steadily, and a shorter one by a quarter.
const CLICK_SECONDS: f64 = 0.35;

fn map(ui: &mut Ui, cx: &mut Cx<'_>) {
    let board = &cx.services.board;
    if !cx.services.settings.show_map || board.camera.view() == View::Flat || cx.mode.hides_board()
    {
        return;
    }
    // Four or five boards in a row would be tiny, so they go in a column.
    let width = ui.available_width();
    let tallest = ui.ctx().content_rect().height();
    let height = match (board.shape.dimensions(), board.shape.width()) {
        (3, 3) => 0.45 * width,
        (3, _) => (0.46 * tallest).max(1.1 * width),
        _ => width.min(0.31 * tallest),
    };
    let (rect, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    board::map(ui, cx, rect);
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    map(ui, cx);
    let board = &cx.services.board;
    let palette = cx.palette;
    let has_w = board.camera.can_turn(Plane::Xw);
    if board.camera.view() != View::Flat {
        openness(ui, cx);
        turning(ui, cx);
        let presets = segmented(
            ui,
            palette,
            "Preset",
            None,
            Preset::ALL.map(|preset| (preset, preset.label())),
        );
        if let Some(preset) = presets {
            cx.emit(CameraAction::GoTo(preset));
        }
    }
    ui.horizontal(|ui| {
        let untangle = cx
            .button(icons::UNTANGLE, "Untangle")
            .shortcut("U")
            .width(ui.available_width() - 2.0 * (button_height(ui) + 12.0));
        cx.emit_if(
            untangle
                .enabled(board.camera.view() != View::Flat)
                .clicked(ui),
            CameraAction::Untangle,
        );
        for (icon, label, key, factor) in [
            (icons::ZOOM_OUT, "Zoom out", "−", ZOOM_STEP.recip()),
            (icons::ZOOM_IN, "Zoom in", "+", ZOOM_STEP),
        ] {
            let button = cx
                .button(icon, label)
                .labelled(false)
                .shortcut(key)
                .width(button_height(ui) + 6.0);
            cx.emit_if(button.clicked(ui), CameraAction::Zoom(factor, Vec2::ZERO));
        }
    });
    if has_w {
        let modes = [
            (DragMode::In3d, "3D"),
            (DragMode::XwYw, "xw yw"),
            (DragMode::Zw, "zw"),
        ];
        let mode = row(ui, "Drag", |ui| {
            segmented(ui, palette, "Drag", Some(board.drag_mode), modes)
        });
        if let Some(mode) = mode {
            cx.emit(CameraAction::Drag(mode));
        }
    }
    if board.camera.view() != View::Flat {
        let spins = [
            (Spin::Off, "Off"),
            (Spin::In3d, "3D"),
            (Spin::ThroughW, "4D"),
            (Spin::Double, "Double"),
        ];
        let spins = spins.into_iter().take(if has_w { 4 } else { 2 });
        let spin = row(ui, "Spin", |ui| {
            segmented(ui, palette, "Spin", Some(board.camera.spin), spins)
        });
        if let Some(spin) = spin {
            cx.emit(CameraAction::Spin(spin));
        }
    }
    if board.shape.dimensions() > 2 {
        focus(ui, cx);
    }
    caption(ui, "Show");
    cx.edit_settings(|settings| {
        switch(
            ui,
            palette,
            "Lines through a cell",
            &mut settings.show_lines,
        );
        switch(ui, palette, "Threats", &mut settings.show_threats);
        if board.camera.view() != View::Flat {
            switch(ui, palette, "Flat map", &mut settings.show_map);
        }
    });
}

fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let labelled = |ui: &mut Ui| {
        ui.allocate_ui_with_layout(
            vec2(40.0, button_height(ui)),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(40.0);
                ui.label(RichText::new(label).size(12.5).weak());
            },
        );
        contents(ui)
    };
    ui.horizontal(labelled).inner
}

fn openness(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(Pose { mut openness, .. }) = cx.services.board.camera.pose() else {
        return;
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new("Closed").size(12.5).weak());
        ui.spacing_mut().slider_width = (ui.available_width() - 38.0).max(20.0);
        ui.spacing_mut().interact_size.y = button_height(ui) - 12.0;
        let slider = ui.add(
            egui::Slider::new(&mut openness, 0.0..=1.0)
                .show_value(false)
                .smart_aim(false),
        );
        let slider = slider
            .accessible_name("Openness")
            .on_hover_text("Close or open the view  (O)");
        cx.emit_if(slider.changed(), CameraAction::Openness(openness));
        ui.label(RichText::new("Open").size(12.5).weak());
    });
}

fn turning(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.horizontal(|ui| {
        compass::show(ui, cx, 92.0);
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        let width = share_of_row(ui, 2);
        for planes in QUARTER_TURNS.chunks(3) {
            ui.vertical(|ui| {
                ui.set_width(width);
                for &(plane, key) in planes {
                    ui.add_enabled_ui(cx.services.board.camera.can_turn(plane), |ui| {
                        ui.horizontal(|ui| turner(ui, cx, plane, key, width))
                    });
                }
            });
        }
    });
}

fn turner(ui: &mut Ui, cx: &mut Cx<'_>, plane: Plane, key: egui::Key, width: f32) {
    ui.spacing_mut().item_spacing.x = 0.0;
    for (icon, way, sign, shift) in [
        (icons::BACK, "back", -1.0, "Shift+"),
        (icons::FORWARD, "on", 1.0, ""),
    ] {
        let name = format!("Turn {way} in the {} plane", plane.name());
        let keys = format!("{shift}{}", key.name());
        let response = cx
            .button(icon, &name)
            .icon_only()
            .shortcut(&keys)
            .width((width - 20.0) / 2.0)
            .show(ui);
        turn_with(ui, cx, &response, plane, sign > 0.0);
        if sign < 0.0 {
            ui.add_sized(
                [20.0, button_height(ui)],
                egui::Label::new(RichText::new(plane.name()).size(12.5).weak()).extend(),
            );
        }
    }
}

/// A click on the button is a quarter turn, and holding it turns steadily.
pub(super) fn turn_with(
    ui: &Ui,
    cx: &mut Cx<'_>,
    response: &egui::Response,
    plane: Plane,
    is_forward: bool,
) {
    let sign = if is_forward { 1.0 } else { -1.0 };
    let is_down = response.is_pointer_button_down_on() && !board::is_press_cancelled(ui);
    let pressed_for = ui.input(|input| {
        input
            .pointer
            .press_start_time()
            .map_or(0.0, |start| input.time - start)
    });
    let is_held = is_down && pressed_for > CLICK_SECONDS;
    let was_held =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(response.id), is_held));
    if is_down {
        ui.ctx().request_repaint();
    }
    let radians = sign
        * cx.services.settings.rotation_speed
        * RADIANS_PER_SECOND
        * ui.input(|it| it.stable_dt.min(0.1));
    cx.emit_if(is_held, CameraAction::Turn(Axes::Board, plane, radians));
    cx.emit_if(
        response.clicked() && !was_held,
        CameraAction::QuarterTurn(plane, is_forward),
    );
}

fn focus(ui: &mut Ui, cx: &mut Cx<'_>) {
    let board = &cx.services.board;
    let palette = cx.palette;
    let axes = (0..board.shape.dimensions()).map(|axis| (Some(axis), AXIS_NAMES[axis].to_string()));
    let choices = [(None, "All".to_owned())].into_iter().chain(axes);
    if let Some(axis) = row(ui, "Focus", |ui| {
        segmented(
            ui,
            palette,
            "Focus",
            Some(board.focus.map(|layer| layer.axis)),
            choices,
        )
    }) {
        cx.emit(CameraAction::Focus(axis.map(|axis| Layer {
            axis,
            index: board.shape.coords(board.cursor)[axis],
        })));
    }
    if let Some(Layer { axis, index }) = board.focus {
        let layers = (0..board.shape.width()).map(|index| (index, (index + 1).to_string()));
        let chosen = row(ui, &format!("{} =", AXIS_NAMES[axis]), |ui| {
            segmented(ui, palette, "Layer", Some(index), layers)
        });
        if let Some(index) = chosen {
            cx.emit(CameraAction::Focus(Some(Layer { axis, index })));
        }
    }
}
