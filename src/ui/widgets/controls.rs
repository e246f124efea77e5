//! Buttons, switches, cards and labels. Each has an accessible name.

use egui::{
    Align2, Color32, Painter, Pos2, Rect, Response, RichText, Role, Sense, Stroke, Ui, WidgetInfo,
    vec2,
};

use super::style::{CARD_CORNER, CORNER, button_height, colour, is_for_fingers, regular, strong};
use crate::{
    rules::Player,
    view::{Colour, Palette},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Plain,
    Primary,
    Bare,
    /// A switch that is on or off.
    Chosen(bool),
}

/// An icon, a label or both. Its label is its accessible name, and shows as a tooltip when only the
/// icon does.
#[must_use]
pub struct Button<'a> {
    palette: &'a Palette,
    icon: &'a str,
    label: &'a str,
    shows_label: bool,
    shortcut: &'a str,
    look: Look,
    width: Option<f32>,
    is_enabled: bool,
}

impl<'a> Button<'a> {
    pub fn new(palette: &'a Palette, icon: &'a str, label: &'a str) -> Self {
        Self {
            palette,
            icon,
            label,
            shows_label: true,
            shortcut: "",
            look: Look::Plain,
            width: None,
            is_enabled: true,
        }
    }

    pub fn primary(self) -> Self {
        Self {
            look: Look::Primary,
            ..self
        }
    }

    pub fn bare(self) -> Self {
        Self {
            look: Look::Bare,
            ..self
        }
    }

    pub fn chosen(self, is_on: bool) -> Self {
        Self {
            look: Look::Chosen(is_on),
            ..self
        }
    }

    pub fn labelled(self, shows_label: bool) -> Self {
        Self {
            shows_label,
            ..self
        }
    }

    pub fn icon_only(self) -> Self {
        self.bare().labelled(false)
    }

    pub fn shortcut(self, shortcut: &'a str) -> Self {
        Self { shortcut, ..self }
    }

    /// A bare button of a set width is a row in a menu.
    pub fn width(self, width: f32) -> Self {
        Self {
            width: Some(width.max(0.0)),
            ..self
        }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn clicked(self, ui: &mut Ui) -> bool {
        self.show(ui).clicked()
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        ui.add_enabled(self.is_enabled, |ui: &mut Ui| self.paint(ui))
    }

    fn paint(&self, ui: &mut Ui) -> Response {
        let palette = self.palette;
        let ink = colour(if self.look == Look::Primary {
            palette.ground
        } else {
            palette.text
        });
        let font = if self.look == Look::Primary {
            strong(13.5)
        } else {
            regular(13.5)
        };
        let label = ui.painter().layout_no_wrap(
            if self.shows_label { self.label } else { "" }.to_owned(),
            font,
            ink,
        );
        let icon_width = if self.icon.is_empty() {
            0.0
        } else {
            17.0 + if self.shows_label { 6.0 } else { 0.0 }
        };
        let content_width = icon_width + label.size().x;
        let width = self.width.unwrap_or(if self.shows_label {
            content_width + 20.0
        } else {
            button_height(ui)
        });
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, button_height(ui)), Sense::click());
        response.widget_info(|| match self.look {
            Look::Chosen(is_on) => {
                WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, self.label)
            }
            _ => WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.label),
        });

        let base = match self.look {
            Look::Primary => palette.accent,
            Look::Chosen(true) => palette.surface.mix(palette.accent, 0.32),
            _ => palette.raised,
        };
        if !matches!(self.look, Look::Bare | Look::Chosen(false)) || response.hovered() {
            ui.painter().rect_filled(
                rect,
                CORNER,
                colour(base.mix(palette.text, pressure(&response))),
            );
        }
        let is_menu_row = self.look == Look::Bare && self.width.is_some() && self.shows_label;
        let left = if is_menu_row {
            rect.left() + 8.0
        } else {
            rect.center().x - content_width / 2.0
        };
        ui.painter().text(
            Pos2::new(left, rect.center().y),
            Align2::LEFT_CENTER,
            self.icon,
            regular(17.0),
            ink,
        );
        ui.painter().galley(
            Pos2::new(left + icon_width, rect.center().y - label.size().y / 2.0),
            label,
            ink,
        );
        let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
        if is_menu_row {
            let at = rect.right_center() - vec2(8.0, 0.0);
            ui.painter().text(
                at,
                Align2::RIGHT_CENTER,
                self.shortcut,
                regular(12.0),
                colour(palette.muted),
            );
            return response;
        }
        match (self.shows_label, self.shortcut) {
            (true, "") => response,
            (false, "") => response.on_hover_text(self.label),
            (_, shortcut) => response.on_hover_text(format!("{}  ({shortcut})", self.label)),
        }
    }
}

fn pressure(response: &Response) -> f32 {
    0.08 * f32::from(u8::from(response.hovered()) + u8::from(response.is_pointer_button_down_on()))
}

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
    let (track, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), button_height(ui)),
        Sense::hover(),
    );
    ui.painter().rect_filled(
        track,
        CORNER,
        colour(palette.raised.mix(palette.surface, 0.45)),
    );
    let natural = |label: &str| {
        ui.painter()
            .layout_no_wrap(label.to_owned(), regular(13.0), Color32::PLACEHOLDER)
            .size()
            .x
    };
    let mut widths: Vec<f32> = choices
        .iter()
        .map(|(_, label)| natural(label.as_ref()))
        .collect();
    // A finger needs as much room for a short label as for a long one.
    if is_for_fingers(ui)
        && widths
            .iter()
            .all(|width| (width + 2.0) * widths.len() as f32 <= track.width())
    {
        widths.fill(0.0);
    }
    let padding = (track.width() - 4.0 - widths.iter().sum::<f32>()) / widths.len() as f32;
    let mut left = track.left() + 2.0;
    let mut clicked = None;
    for ((value, label), width) in choices.iter().zip(widths) {
        let rect = Rect::from_x_y_ranges(left..=left + width + padding, track.y_range());
        left = rect.right();
        let name = format!(
            "{group}: {}",
            label
                .as_ref()
                .trim_start_matches(|c: char| !c.is_ascii() || c == ' ')
        );
        let response = ui.interact(rect, ui.make_persistent_id(&name), Sense::click());
        let is_current = current == Some(*value);
        response.widget_info(|| {
            WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_current, &name)
        });
        if is_current || response.hovered() {
            let fill = if is_current {
                palette.surface.mix(palette.accent, 0.32)
            } else {
                palette.raised
            };
            ui.painter()
                .rect_filled(rect.shrink2(vec2(0.0, 2.0)), 6, colour(fill));
        }
        let ink = if is_current || current.is_none() {
            palette.text
        } else {
            palette.muted
        };
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            label.as_ref(),
            regular(13.0),
            colour(ink),
        );
        if response
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
        {
            clicked = Some(*value);
        }
    }
    clicked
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
    let caret = [vec2(-4.0, -2.0), vec2(0.0, 2.0), vec2(4.0, -2.0)]
        .map(|to| button.rect.right_center() - vec2(12.0, 0.0) + to);
    ui.painter()
        .line(caret.to_vec(), Stroke::new(1.3, colour(palette.muted)));
    let mut chosen = None;
    egui::Popup::menu(&button).show(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        super::body(ui, 1.0, |ui| {
            for (value, label) in &choices {
                if Button::new(palette, "", label)
                    .bare()
                    .width(width.max(170.0))
                    .clicked(ui)
                {
                    chosen = Some(*value);
                }
            }
        });
    });
    chosen
}

/// Returns whether it was flipped.
pub fn switch(ui: &mut Ui, palette: &Palette, label: &str, is_on: &mut bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), button_height(ui) - 6.0),
        Sense::click(),
    );
    *is_on ^= response.clicked();
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), *is_on, label));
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
    response
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .clicked()
}

pub fn text_field(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    hint: &str,
    longest: usize,
) -> Response {
    let field = egui::TextEdit::singleline(text)
        .hint_text(hint)
        .char_limit(longest)
        .margin(vec2(8.0, 5.0));
    // Exactly as tall as a button, so that one can take the other's place and move nothing.
    let size = vec2(ui.available_width(), button_height(ui));
    ui.add_sized(size, field.id_salt(name).align(Align2::LEFT_CENTER))
        .accessible_name(name)
}

pub fn card<R>(
    ui: &mut Ui,
    palette: &Palette,
    outline: Option<Color32>,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let stroke = Stroke::new(
        1.0,
        outline.unwrap_or(colour(palette.outline.mix(palette.surface, 0.35))),
    );
    let frame = egui::Frame::new()
        .fill(colour(palette.surface))
        .stroke(stroke)
        .corner_radius(CARD_CORNER)
        .inner_margin(10);
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    };
    frame.show(ui, filled).inner
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .font(strong(10.5))
            .extra_letter_spacing(0.8)
            .weak(),
    );
}

pub fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(strong(15.0)));
}

pub fn remark(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(12.5).weak());
}

pub fn progress_bar(ui: &mut Ui, palette: &Palette, name: &str, progress: f32) {
    ui.add(
        egui::ProgressBar::new(progress)
            .desired_height(6.0)
            .fill(colour(palette.accent)),
    )
    .accessible_name(name);
}

pub fn paint_piece(painter: &Painter, centre: Pos2, radius: f32, player: Player, ink: Color32) {
    let stroke = Stroke::new(radius * 0.42, ink);
    match player {
        Player::O => drop(painter.circle_stroke(centre, radius * 0.58, stroke)),
        Player::X => {
            for arm in [vec2(0.68, 0.68), vec2(0.68, -0.68)] {
                let ends = [centre - arm * radius, centre + arm * radius];
                painter.line_segment(ends, stroke);
                ends.into_iter()
                    .for_each(|end| _ = painter.circle_filled(end, stroke.width / 2.0, ink));
            }
        }
    }
}

pub fn piece(ui: &mut Ui, palette: &Palette, player: Player, size: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(size, size), Sense::hover());
    paint_piece(
        ui.painter(),
        rect.center(),
        size * 0.45,
        player,
        colour(palette.player(player)),
    );
}

pub fn board_id() -> egui::Id {
    egui::Id::unique("board")
}

/// "Ctrl+Z", or "Cmd+Z" on macOS.
pub fn with_command(keys: &str) -> String {
    format!(
        "{}+{keys}",
        if cfg!(target_os = "macos") {
            "Cmd"
        } else {
            "Ctrl"
        }
    )
}

pub fn tinted(ui: &mut Ui, text: impl Into<String>, ink: Colour) {
    ui.label(RichText::new(text).color(colour(ink)));
}
