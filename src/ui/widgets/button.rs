//! Buttons.

use std::hash::{BuildHasher, Hash};

use egui::{
    Align2, CursorIcon, Pos2, Response, Role, Sense, Ui, WidgetInfo,
    os::OperatingSystem,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use rustc_hash::FxBuildHasher;

use super::{
    shown::note_button,
    style::{CORNER, button_height, chosen_fill, colour, regular, strong},
};
use crate::view::{Colour, Palette};

const ICON_SIZE: f32 = 17.0;
/// Between an icon and its label.
const ICON_GAP: f32 = 6.0;
/// At each end of a row in a menu.
const MENU_MARGIN: f32 = 8.0;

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
    meaning: u64,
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
            meaning: FxBuildHasher.hash_one(label),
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

    /// For a button that does different things under one label, or one thing under several. When
    /// this changes, it counts as a new button.
    pub fn meaning(self, meaning: impl Hash) -> Self {
        Self {
            meaning: FxBuildHasher.hash_one(meaning),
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
        let (ink, font) = match self.look {
            Look::Primary => (colour(palette.ground), strong(13.5)),
            _ => (colour(palette.text), regular(13.5)),
        };
        let text = if self.shows_label { self.label } else { "" };
        let mut label = LayoutJob::simple_singleline(text.to_owned(), font, ink);
        if let Some(width) = self.width {
            // A label may hold a player's name, of any length.
            label.wrap = TextWrapping::truncate_at_width(width - self.icon_width());
        }
        let label = ui.painter().layout_job(label);
        let content_width = self.icon_width() + label.size().x;
        let height = button_height(ui);
        let width = match self.width {
            Some(width) => width,
            None if self.shows_label => content_width + 20.0,
            None => height,
        };
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
        note_button(ui, self.meaning, rect);
        response.widget_info(|| match self.look {
            Look::Chosen(is_on) => {
                WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, self.label)
            }
            _ => WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.label),
        });

        let painter = ui.painter();
        if let Some(fill) = self.fill(&response) {
            painter.rect_filled(rect, CORNER, colour(fill));
        }
        let left = if self.is_menu_row() {
            rect.left() + MENU_MARGIN
        } else {
            rect.center().x - content_width / 2.0
        };
        let start = Pos2::new(left, rect.center().y);
        painter.text(
            start,
            Align2::LEFT_CENTER,
            self.icon,
            regular(ICON_SIZE),
            ink,
        );
        let label_corner = start + vec2(self.icon_width(), -label.size().y / 2.0);
        painter.galley(label_corner, label, ink);

        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if self.is_menu_row() {
            let end = rect.right_center() - vec2(MENU_MARGIN, 0.0);
            let muted = colour(palette.muted);
            painter.text(
                end,
                Align2::RIGHT_CENTER,
                self.shortcut,
                regular(12.0),
                muted,
            );
            response
        } else if !self.shortcut.is_empty() {
            response.on_hover_text(format!("{}  ({})", self.label, self.shortcut))
        } else if !self.shows_label {
            response.on_hover_text(self.label)
        } else {
            response
        }
    }

    fn is_menu_row(&self) -> bool {
        self.look == Look::Bare && self.width.is_some() && self.shows_label
    }

    /// With the gap after it.
    fn icon_width(&self) -> f32 {
        if self.icon.is_empty() {
            0.0
        } else if self.shows_label {
            ICON_SIZE + ICON_GAP
        } else {
            ICON_SIZE
        }
    }

    fn fill(&self, response: &Response) -> Option<Colour> {
        let palette = self.palette;
        let base = match self.look {
            Look::Primary => palette.accent,
            Look::Chosen(true) => chosen_fill(palette),
            Look::Bare | Look::Chosen(false) if !response.hovered() => return None,
            Look::Plain | Look::Bare | Look::Chosen(false) => palette.raised,
        };
        let mut highlight = 0.0;
        if response.hovered() {
            highlight += 0.08;
        }
        if response.is_pointer_button_down_on() {
            highlight += 0.08;
        }
        Some(base.mix(palette.text, highlight))
    }
}

/// A shortcut as it is shown: "Ctrl+Z", or "Cmd+Z" on macOS.
pub fn with_command(keys: &str) -> String {
    if OperatingSystem::from_target_os() == OperatingSystem::Mac {
        format!("Cmd+{keys}")
    } else {
        format!("Ctrl+{keys}")
    }
}
