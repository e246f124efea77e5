//! A picture or a page, made small enough to stand beside its dialog's choices.

use egui::{
    Painter, Rect, Role, Sense, Shape, Ui, WidgetInfo, emath::TSTransform, epaint::ClippedShape,
    layers::ShapeIdx, text::LayoutJob, vec2,
};

use crate::{
    modes::Cx,
    ui::widgets::{colour, halves},
    view::Colour,
};

const TALLEST: f32 = 440.0;
/// From this width the choices stand beside it, and not under it.
const WIDE: f32 = 520.0;

pub(super) fn beside(ui: &mut Ui, mut half: impl FnMut(&mut Ui, usize)) {
    halves(ui, WIDE, 16.0, &mut half);
}

/// Sets aside its place, and paints the ground. It has the same room whatever its shape, so that
/// the choices stay where they are.
pub(super) fn frame(ui: &mut Ui, cx: &Cx<'_>, page: Rect, ground: Colour, height: f32) -> Rect {
    let screen = ui.ctx().content_rect();
    let share = if screen.width() < WIDE + 60.0 {
        0.3
    } else {
        0.6
    };
    let height = height.min(TALLEST).min(share * screen.height());
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Preview"));
    let scale = (room.size() / page.size()).min_elem();
    let rect = Rect::from_center_size(room.center(), page.size() * scale);
    let outline = (1.0, colour(cx.palette.outline));
    (ui.painter()).rect(rect, 0, colour(ground), outline, egui::StrokeKind::Outside);
    rect
}

/// Paints at the page's own size, and then shrinks that into `rect`. So all keeps its proportions.
pub(super) fn shrunk(ui: &Ui, page: Rect, rect: Rect, paint: impl FnOnce(&Painter)) {
    let layer = ui.layer_id();
    let first = ui
        .ctx()
        .graphics_mut(|layers| layers.entry(layer).next_idx());
    paint(&Painter::new(ui.ctx().clone(), layer, page));
    let mut painted: Vec<ClippedShape> = Vec::new();
    ui.ctx().graphics_mut(|layers| {
        let list = layers.entry(layer);
        for index in first.0..list.next_idx().0 {
            list.mutate_shape(ShapeIdx(index), |clipped| {
                painted.push(clipped.clone());
                clipped.shape = Shape::Noop;
            });
        }
    });
    let transform = TSTransform::new(rect.min.to_vec2(), rect.width() / page.width());
    for mut clipped in painted {
        clipped.transform(transform);
        if let Shape::Text(text) = &mut clipped.shape {
            // Glyphs that are only scaled down lose most of their pixels.
            let mut job = LayoutJob::clone(&text.galley.job);
            job.wrap.max_width *= transform.scaling;
            job.round_output_to_gui = false;
            for section in &mut job.sections {
                section.format.font_id.size *= transform.scaling;
            }
            text.galley = ui.painter().layout_job(job);
        }
        (ui.painter().with_clip_rect(clipped.clip_rect)).add(clipped.shape);
    }
}
