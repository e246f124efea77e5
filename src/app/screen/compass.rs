//! The four axes, as they now point.

use egui::{Align2, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use glam::Vec4;

use crate::{
    modes::Cx,
    ui::widgets::{colour, strong},
    view::{Projection, insight::AXIS_NAMES},
};

pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, size: f32) {
    let board = &cx.services.board;
    let palette = cx.palette;
    let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Axis compass"));
    let painter = ui.painter();
    let centre = rect.center();
    let radius = size / 2.0;
    painter.circle(
        centre,
        radius - 1.0,
        colour(palette.ground),
        Stroke::new(1.0, colour(palette.outline)),
    );

    let projection = Projection::new(
        &board.camera.framing(cx.services.settings.optics()),
        glam::Vec2::splat(800.0),
    );
    let last = board.shape.dimensions() - 1;
    let mut taken: Vec<egui::Pos2> = Vec::new();
    for (axis, direction) in Vec4::AXES.into_iter().enumerate().take(last + 1) {
        let pointing = projection.axis_on_screen(direction);
        let along = vec2(pointing.x, pointing.y);
        // An axis that points at the eye keeps a stub, so that it can still be found.
        let tip =
            centre + along.normalized() * (0.3 + 0.7 * along.length().min(1.0)) * (radius - 19.0);
        let ink = colour(if axis == last && axis > 1 {
            palette.layer(board.shape, board.shape.width() - 1)
        } else {
            palette.text
        });
        painter.line_segment([centre, tip], Stroke::new(1.6, ink));
        painter.circle_filled(tip, 2.5, ink);
        let outwards = along.normalized() * 10.0;
        let aside = along.normalized().rot90() * 11.0;
        let is_free = |spot: &egui::Pos2| taken.iter().all(|other| other.distance(*spot) > 11.0);
        let spot = [outwards, aside, -aside]
            .map(|step| tip + step)
            .into_iter()
            .find(is_free)
            .unwrap_or(tip + outwards);
        taken.extend([spot, tip]);
        painter.text(
            spot,
            Align2::CENTER_CENTER,
            AXIS_NAMES[axis],
            strong(12.0),
            ink,
        );
    }
}
