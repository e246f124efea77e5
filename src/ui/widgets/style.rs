//! Type, spacing and colour for the panels.

use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Stroke,
    TextStyle, vec2,
};

use crate::view::{Colour, Palette};

pub const CORNER: CornerRadius = CornerRadius::same(8);
pub const CARD_CORNER: CornerRadius = CornerRadius::same(12);
/// The regular one, and the strong.
pub static TEXT_FONTS: [&[u8]; 2] = [
    include_bytes!("../../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../../assets/fonts/Inter-SemiBold.otf"),
];
const POINTER_CONTROL_HEIGHT: f32 = 28.0;
const FINGER_CONTROL_HEIGHT: f32 = 42.0;

/// Every other control's height follows from this.
pub fn button_height(ui: &egui::Ui) -> f32 {
    ui.ctx().global_style().spacing.interact_size.y + 2.0
}

pub fn is_for_fingers(ui: &egui::Ui) -> bool {
    button_height(ui) > FINGER_CONTROL_HEIGHT
}

pub fn colour(colour: Colour) -> Color32 {
    let [r, g, b] = colour.bytes();
    Color32::from_rgb(r, g, b)
}

/// Behind the option that is chosen.
pub fn chosen_fill(palette: &Palette) -> Colour {
    palette.surface.mix(palette.accent, 0.32)
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("strong".into()))
}

/// Takes effect from the next frame, so call it before the first.
pub fn install_fonts(ctx: &egui::Context) {
    let mut fonts = FontDefinitions::empty();
    let files: [(&str, &'static [u8]); 3] = [
        ("regular", TEXT_FONTS[0]),
        ("strong", TEXT_FONTS[1]),
        (
            "icons",
            include_bytes!("../../../assets/fonts/Phosphor.ttf"),
        ),
    ];
    for (name, bytes) in files {
        let data = FontData::from_static(bytes).into();
        fonts.font_data.insert(name.to_owned(), data);
    }
    for (family, text) in [
        (FontFamily::Proportional, "regular"),
        (FontFamily::Monospace, "regular"),
        (strong(1.0).family, "strong"),
    ] {
        fonts
            .families
            .insert(family, vec![text.to_owned(), "icons".to_owned()]);
    }
    ctx.set_fonts(fonts);
}

pub fn apply_style(
    ctx: &egui::Context,
    palette: &Palette,
    reduced_motion: bool,
    for_fingers: bool,
) {
    let mut style = egui::Style {
        text_styles: [
            (TextStyle::Small, regular(12.0)),
            (TextStyle::Body, regular(13.5)),
            (TextStyle::Button, regular(13.5)),
            (TextStyle::Monospace, regular(13.5)),
            (TextStyle::Heading, strong(18.0)),
        ]
        .into(),
        visuals: visuals(palette),
        animation_time: if reduced_motion { 0.0 } else { 0.12 },
        ..Default::default()
    };
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.interact_size = egui::Vec2::splat(if for_fingers {
        FINGER_CONTROL_HEIGHT
    } else {
        POINTER_CONTROL_HEIGHT
    });
    style.spacing.menu_margin = Margin::same(8);
    style.spacing.slider_rail_height = 4.0;
    style.spacing.extra_text_line_spacing = 2.0;
    style.spacing.scroll = egui::style::ScrollStyle {
        dormant_handle_opacity: 0.35,
        floating_allocated_width: 8.0,
        bar_width: 6.0,
        ..egui::style::ScrollStyle::floating()
    };
    let theme = if palette.is_dark {
        egui::Theme::Dark
    } else {
        egui::Theme::Light
    };
    // A finger rolls as it lifts.
    ctx.options_mut(|options| {
        options.input_options.max_click_dist = if for_fingers { 12.0 } else { 6.0 }
    });
    ctx.set_theme(theme);
    ctx.set_style_of(theme, style);
}

fn visuals(palette: &Palette) -> egui::Visuals {
    let mut visuals = if palette.is_dark {
        egui::Visuals::dark()
    } else {
        egui::Visuals::light()
    };
    let outline = Stroke::new(1.0, colour(palette.outline));
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, palette.surface),
        (&mut widgets.inactive, palette.raised),
        (&mut widgets.hovered, palette.raised.mix(palette.text, 0.1)),
        (&mut widgets.active, palette.raised.mix(palette.text, 0.18)),
        (&mut widgets.open, palette.raised),
    ];
    for (state, fill) in states {
        *state = egui::style::WidgetVisuals {
            bg_fill: colour(fill),
            weak_bg_fill: colour(fill),
            bg_stroke: Stroke::NONE,
            corner_radius: CORNER,
            fg_stroke: Stroke::new(1.5, colour(palette.text)),
            expansion: 0.0,
        };
    }
    widgets.noninteractive.bg_stroke = outline;
    visuals.selection.bg_fill = colour(palette.surface.mix(palette.accent, 0.45));
    visuals.selection.stroke = Stroke::new(1.0, colour(palette.text));
    visuals.weak_text_color = Some(colour(palette.muted));
    visuals.extreme_bg_color = colour(palette.ground);
    visuals.window_fill = colour(palette.surface);
    visuals.window_stroke = outline;
    visuals.window_corner_radius = CARD_CORNER;
    visuals.menu_corner_radius = CARD_CORNER;
    visuals.popup_shadow = egui::Shadow {
        offset: [0, 4],
        blur: 16,
        spread: 0,
        color: Color32::from_black_alpha(60),
    };
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
    // A blinking caret would wake an idle window twice a second.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = colour(palette.accent);
    visuals
}
