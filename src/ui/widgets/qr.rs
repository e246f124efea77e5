//! A link as a QR code.

use egui::{Color32, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo, emath::GuiRounding, vec2};
use qrcodegen::{QrCode, QrCodeEcc};

/// The white border that a camera needs, in modules.
const QUIET: i32 = 3;
const LARGEST: f32 = 220.0;

/// Black on white in every theme, and on whole pixels, since a camera must read it.
pub fn qr_code(ui: &mut Ui, text: &str) {
    let Ok(code) = QrCode::encode_text(text, QrCodeEcc::Low) else {
        return;
    };
    let scale = ui.pixels_per_point();
    let modules = (code.size() + 2 * QUIET) as f32;
    let side_in_pixels = ui.available_width().min(LARGEST) * scale;
    let module = (side_in_pixels / modules).floor().max(1.0) / scale;
    let (row, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), module * modules), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "QR code of the invitation"));
    let corner = (row.center() - Vec2::splat(row.height() / 2.0)).round_to_pixels(scale);
    ui.painter().rect_filled(
        Rect::from_min_size(corner, Vec2::splat(row.height())),
        6,
        Color32::WHITE,
    );
    let mut mesh = Mesh::default();
    for y in 0..code.size() {
        for x in 0..code.size() {
            if code.get_module(x, y) {
                let at = corner + vec2((x + QUIET) as f32, (y + QUIET) as f32) * module;
                mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(module)), Color32::BLACK);
            }
        }
    }
    ui.painter().add(mesh);
}
