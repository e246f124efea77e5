//! The system's fonts, for names in scripts that the built-in font lacks.

#[cfg(not(target_family = "wasm"))]
pub fn add_system_fonts(ctx: &egui::Context) {
    let provider = egui_system_font_provider::SystemFontProvider::new();
    ctx.add_font_provider(std::sync::Arc::new(provider));
}

/// A page cannot read them.
#[cfg(target_family = "wasm")]
pub fn add_system_fonts(_: &egui::Context) {}
