//! Choosing one of several things: a row of choices, a drop-down list and a switch.

use egui::{Align2, Color32, CursorIcon, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::{
    Button,
    arrange::body,
    style::{CORNER, button_height, chosen_fill, colour, is_for_fingers, regular},
};
use crate::view::Palette;

/// Between a row's track and the choices in it.
const INSET: f32 = 2.0;

/// A row of choices across the available width. Returns the one clicked. Each is named "`group`:
/// label".
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    palette: &Palette,
    group: &str,
    current: Option<T>,
    choices: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) -> Option<T> {
    let choices: Vec<_> = choices.into_iter().collect();
    let size = vec2(ui.available_width(), button_height(ui));
    let (track, _) = ui.allocate_exact_size(size, Sense::hover());
    let track_fill = colour(palette.raised.mix(palette.surface, 0.45));
    ui.painter().rect_filled(track, CORNER, track_fill);

    let labels = choices.iter().map(|(_, label)| label.as_ref());
    let widths = segment_widths(ui, labels, track.width());
    let mut left = track.left() + INSET;
    let mut clicked = None;
    for ((value, label), width) in choices.iter().zip(widths) {
        let label = label.as_ref();
        let rect = Rect::from_x_y_ranges(left..=left + width, track.y_range());
        left = rect.right();
        let name = format!("{group}: {}", without_icon(label));
        let response = ui.interact(rect, ui.make_persistent_id(&name), Sense::click());
        let is_current = current == Some(*value);
        response.widget_info(|| {
            WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_current, &name)
        });

        let painter = ui.painter();
        let face = rect.shrink2(vec2(0.0, INSET));
        if is_current {
            painter.rect_filled(face, 6, colour(chosen_fill(palette)));
        } else if response.hovered() {
            painter.rect_filled(face, 6, colour(palette.raised));
        }
        let ink = if is_current || current.is_none() {
            colour(palette.text)
        } else {
            colour(palette.muted)
        };
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            label,
            regular(13.0),
            ink,
        );
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            clicked = Some(*value);
        }
    }
    clicked
}

/// Each label's own width, and an equal share of what is left of the track.
fn segment_widths<'a>(ui: &Ui, labels: impl Iterator<Item = &'a str>, track: f32) -> Vec<f32> {
    let mut widths = Vec::new();
    for label in labels {
        let painter = ui.painter();
        let text = painter.layout_no_wrap(label.to_owned(), regular(13.0), Color32::PLACEHOLDER);
        widths.push(text.size().x);
    }
    let count = widths.len() as f32;
    // A finger needs as much room for a short label as for a long one.
    let fit_equal_shares = widths.iter().all(|width| (width + INSET) * count <= track);
    if is_for_fingers(ui) && fit_equal_shares {
        widths.fill(0.0);
    }
    let spare = track - 2.0 * INSET - widths.iter().sum::<f32>();
    for width in &mut widths {
        *width += spare / count;
    }
    widths
}

/// Icons are characters of Unicode's private use area, which a screen reader cannot say.
fn without_icon(label: &str) -> &str {
    label.trim_start_matches(|c| matches!(c, '\u{e000}'..='\u{f8ff}' | ' '))
}

/// A button that shows the current choice and drops a list of them all. Returns the one clicked.
pub fn choice_menu<T: Copy + PartialEq>(
    ui: &mut Ui,
    palette: &Palette,
    name: &str,
    width: f32,
    current: T,
    choices: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let choices: Vec<(T, String)> = choices.into_iter().collect();
    let shown = choices
        .iter()
        .find(|(value, _)| *value == current)
        .map_or("", |(_, label)| label);
    let button = Button::new(palette, "", shown)
        .width(width)
        .show(ui)
        .accessible_name(format!("{name}: {shown}"));
    let middle = button.rect.right_center() - vec2(12.0, 0.0);
    let caret = vec![
        middle + vec2(-4.0, -2.0),
        middle + vec2(0.0, 2.0),
        middle + vec2(4.0, -2.0),
    ];
    ui.painter()
        .line(caret, Stroke::new(1.3, colour(palette.muted)));
    let mut chosen = None;
    egui::Popup::menu(&button).show(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        body(ui, 1.0, |ui| {
            for (value, label) in &choices {
                let row = Button::new(palette, "", label).bare();
                if row.width(width.max(170.0)).clicked(ui) {
                    chosen = Some(*value);
                }
            }
        });
    });
    chosen
}

/// Returns whether it was flipped.
pub fn switch(ui: &mut Ui, palette: &Palette, label: &str, is_on: &mut bool) -> bool {
    named_switch(ui, palette, label, label, is_on)
}

/// For one of several switches with the same label. `name` is what a screen reader calls it.
pub fn named_switch(
    ui: &mut Ui,
    palette: &Palette,
    label: &str,
    name: &str,
    is_on: &mut bool,
) -> bool {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), button_height(ui) - 6.0),
        Sense::click(),
    );
    if response.clicked() {
        *is_on = !*is_on;
    }
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), *is_on, name));
    let on = ui.ctx().animate_bool_responsive(response.id, *is_on);
    let track = Rect::from_center_size(rect.right_center() - vec2(16.0, 0.0), vec2(32.0, 18.0));
    let painter = ui.painter();
    painter.text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        label,
        regular(13.5),
        colour(palette.text),
    );
    painter.rect_filled(track, 9, colour(palette.raised.mix(palette.accent, on)));
    let knob = track.left_center() + vec2(9.0 + 14.0 * on, 0.0);
    painter.circle_filled(knob, 6.0, colour(palette.muted.mix(palette.surface, on)));
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
