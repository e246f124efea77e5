//! The tag that names the cell being pointed at.

use egui::{Galley, Pos2, Rect, Shape, Stroke, StrokeKind, TextFormat, Ui, text::LayoutJob, vec2};

use crate::{
    modes::Cx,
    rules::Cell,
    ui::widgets::{colour, strong},
    view::{Layout, Projection, lattice_point},
};

pub(super) fn show(ui: &Ui, cx: &Cx<'_>, board: Rect, projection: &Projection, cell: Cell) {
    let palette = cx.palette;
    let painter = ui.painter_at(board);
    let note = cx.mode.cell_note(cell, cx.services);
    // In Relay it is long, and would hide the few tiles that there are to choose from.
    let stands_clear = note.is_some() && projection.layout == Layout::Relay;
    let galley = painter.layout_job(text(cx, cell, note));
    let tag = place(&galley, board, projection, cell, stands_clear);
    let outline = (1.0, colour(palette.muted));
    painter.rect(tag, 6, colour(palette.surface), outline, StrokeKind::Inside);

    // It may lie over a neighbour, so it points to its own cell.
    let centre = board.min + <[f32; 2]>::from(projection.centre(cell)).into();
    let towards = (centre.y - tag.center().y).signum();
    let base = Pos2::new(
        centre.x,
        tag.center().y + towards * (tag.height() / 2.0 - 1.0),
    );
    let arrow = [vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(0.0, 6.0 * towards)];
    let arrow = arrow.map(|corner| base + corner).to_vec();
    painter.add(Shape::convex_polygon(
        arrow,
        colour(palette.muted),
        Stroke::NONE,
    ));
    painter.galley(
        tag.center() - galley.size() / 2.0,
        galley,
        colour(palette.text),
    );
}

/// The name's last digit takes the colour of the cell's layer.
fn text(cx: &Cx<'_>, cell: Cell, note: Option<String>) -> LayoutJob {
    let palette = cx.palette;
    let shape = cx.services.board.shape;
    let name = cx.mode.cell_name(cell);
    let (head, last) = name.split_at(name.len() - 1);
    let layer = palette.layer(shape, shape.coords(cell)[shape.dimensions() - 1]);
    let note = note.map_or(String::new(), |note| format!("  {note}"));
    let mut job = LayoutJob::default();
    for (part, ink) in [(head, palette.text), (last, layer), (&note, palette.muted)] {
        job.append(part, 0.0, TextFormat::simple(strong(12.0), colour(ink)));
    }
    job
}

/// Above the cell, or below it if there is no room. One that `stands_clear` is above or below the
/// cell's whole flat board.
fn place(
    galley: &Galley,
    board: Rect,
    projection: &Projection,
    cell: Cell,
    stands_clear: bool,
) -> Rect {
    let point = lattice_point(projection.shape, cell);
    let centre = projection.to_screen(point);
    let [mut top, mut bottom] = [centre.position.y; 2];
    if stands_clear && projection.tidiness == 1.0 {
        let [right, front] = [projection.roles.right, projection.roles.front];
        let middle = point * (1.0 - (right + front).abs());
        for corner in [right + front, right - front, front - right, -right - front] {
            let y = projection.to_screen(middle + corner).position.y;
            top = top.min(y);
            bottom = bottom.max(y);
        }
    }
    let size = galley.size() + vec2(10.0, 1.0);
    let lift = 0.95 * projection.piece_radius * centre.magnification + 13.0;
    let y = if top - lift < size.y / 2.0 {
        bottom + lift
    } else {
        top - lift
    };
    let x = centre
        .position
        .x
        .min(board.width() - size.x / 2.0)
        .max(size.x / 2.0);
    Rect::from_center_size(board.min + vec2(x, y), size)
}
