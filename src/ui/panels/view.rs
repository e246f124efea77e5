//! The panel about seeing: the map, the compass, and every way to move the board without a gesture.

use egui::{Align, Layout, RichText, Sense, Ui, vec2};
use glam::Vec2;

use super::compass;
use crate::{
    modes::{CameraAction, Cx},
    ui::{board, keys::ZOOM_STEP},
    view::{Axes, DragMode, Layer, Plane, Preset, Spin, View, insight::AXIS_NAMES},
    widgets::{caption, icons, segmented, share_of_row, switch},
};

const RADIANS_PER_SECOND: f32 = 0.8;
const RADIANS_PER_CLICK: f32 = 0.06;

fn map(ui: &mut Ui, cx: &mut Cx<'_>) {
    let board = &cx.shared.board;
    if !cx.shared.settings.show_map || board.camera.view() == View::Flat || cx.mode.is_paused() {
        return;
    }
    let aspect = match (board.shape.dimensions(), board.shape.width()) {
        (3, 3) => 0.45,
        (3, 5) => 0.85,
        _ => 1.0,
    };
    let width = ui.available_width();
    let (rect, _) = ui.allocate_exact_size(
        vec2(width, (width * aspect).min(0.31 * ui.ctx().content_rect().height())),
        Sense::hover(),
    );
    board::map(ui, cx, rect);
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    map(ui, cx);
    let (board, palette) = (&cx.shared.board, cx.palette);
    let has_w = board.camera.can_turn(Plane::Xw);
    if board.camera.view() != View::Flat {
        turning(ui, cx);
        let presets = segmented(ui, palette, "Preset", None, Preset::ALL.map(|preset| (preset, preset.label())));
        cx.actions.extend(presets.map(|preset| CameraAction::GoTo(preset).into()));
    }
    ui.horizontal(|ui| {
        let untangle = cx.button(icons::UNTANGLE, "Untangle").shortcut("U").width(ui.available_width() - 2.0 * 42.0);
        cx.emit_if(untangle.enabled(board.camera.view() != View::Flat).clicked(ui), CameraAction::Untangle);
        for (icon, label, key, factor) in
            [(icons::ZOOM_OUT, "Zoom out", "−", ZOOM_STEP.recip()), (icons::ZOOM_IN, "Zoom in", "+", ZOOM_STEP)]
        {
            let button = cx.button(icon, label).labelled(false).shortcut(key).width(36.0);
            cx.emit_if(button.clicked(ui), CameraAction::Zoom(factor, Vec2::ZERO));
        }
    });
    if has_w {
        let modes = [(DragMode::In3d, "3D"), (DragMode::XwYw, "xw yw"), (DragMode::Zw, "zw")];
        let mode = row(ui, "Drag", |ui| segmented(ui, palette, "Drag", Some(board.drag_mode), modes));
        cx.actions.extend(mode.map(|mode| CameraAction::Drag(mode).into()));
    }
    if board.camera.view() != View::Flat {
        let spins = [(Spin::Off, "Off"), (Spin::In3d, "3D"), (Spin::ThroughW, "4D"), (Spin::Double, "Double")];
        let spins = spins.into_iter().take(if has_w { 4 } else { 2 });
        let spin = row(ui, "Spin", |ui| segmented(ui, palette, "Spin", Some(board.camera.spin), spins));
        cx.actions.extend(spin.map(|spin| CameraAction::Spin(spin).into()));
    }
    if board.shape.dimensions() > 2 {
        focus(ui, cx);
    }
    caption(ui, "Aids");
    cx.edit_settings(|settings| {
        switch(ui, palette, "Lines through a cell", &mut settings.show_lines);
        switch(ui, palette, "Threats", &mut settings.show_threats);
        if board.camera.view() != View::Flat {
            switch(ui, palette, "Flat map", &mut settings.show_map);
        }
    });
}

fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let labelled = |ui: &mut Ui| {
        ui.allocate_ui_with_layout(vec2(40.0, 30.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(40.0);
            ui.label(RichText::new(label).size(12.5).weak());
        });
        contents(ui)
    };
    ui.horizontal(labelled).inner
}

fn turning(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.horizontal(|ui| {
        compass::show(ui, cx, 92.0);
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        let width = share_of_row(ui, 2);
        for planes in [[Plane::Xy, Plane::Zx, Plane::Yz], [Plane::Xw, Plane::Yw, Plane::Zw]] {
            ui.vertical(|ui| {
                ui.set_width(width);
                for plane in planes {
                    ui.add_enabled_ui(cx.shared.board.camera.can_turn(plane), |ui| {
                        ui.horizontal(|ui| turner(ui, cx, plane, width))
                    });
                }
            });
        }
    });
}

/// Each button turns for as long as it is held.
fn turner(ui: &mut Ui, cx: &mut Cx<'_>, plane: Plane, width: f32) {
    ui.spacing_mut().item_spacing.x = 0.0;
    for (icon, way, sign) in [(icons::BACK, "back", -1.0), (icons::FORWARD, "on", 1.0)] {
        let name = format!("Turn {way} in the {} plane", plane.name());
        let response = cx.button(icon, &name).icon_only().width((width - 20.0) / 2.0).show(ui);
        let held = if response.is_pointer_button_down_on() && !board::is_press_cancelled(ui) {
            RADIANS_PER_SECOND * ui.input(|input| input.stable_dt.min(0.1))
        } else {
            0.0
        };
        let radians =
            sign * cx.shared.settings.rotation_speed * if response.clicked() { RADIANS_PER_CLICK } else { held };
        cx.emit_if(radians != 0.0, CameraAction::Turn(Axes::Board, plane, radians));
        if sign < 0.0 {
            ui.add_sized([20.0, 30.0], egui::Label::new(RichText::new(plane.name()).size(12.5).weak()).extend());
        }
    }
}

fn focus(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (board, palette) = (&cx.shared.board, cx.palette);
    let axes = (0..board.shape.dimensions()).map(|axis| (Some(axis), AXIS_NAMES[axis].to_string()));
    let choices = [(None, "All".to_owned())].into_iter().chain(axes);
    if let Some(axis) =
        row(ui, "Focus", |ui| segmented(ui, palette, "Focus", Some(board.focus.map(|layer| layer.axis)), choices))
    {
        cx.emit(CameraAction::Focus(axis.map(|axis| Layer { axis, index: board.shape.coords(board.cursor)[axis] })));
    }
    if let Some(Layer { axis, index }) = board.focus {
        let layers = (0..board.shape.width()).map(|index| (index, (index + 1).to_string()));
        let chosen =
            row(ui, &format!("{} =", AXIS_NAMES[axis]), |ui| segmented(ui, palette, "Layer", Some(index), layers));
        cx.actions.extend(chosen.map(|index| CameraAction::Focus(Some(Layer { axis, index })).into()));
    }
}
