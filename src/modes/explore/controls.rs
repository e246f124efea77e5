//! Each topic's controls and figures. They edit a copy of the exhibit.

use egui::{Align2, CursorIcon, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::words;
use crate::{
    modes::{
        Cx,
        exhibit::{Exhibit, Topic},
    },
    record::cell_name,
    rules::{Board, Shape},
    ui::{
        figures::ShellFigure,
        widgets::{
            button_height, choice_menu, chosen_fill, colour, icons, regular, remark, segmented,
            share_of_row, strong, switch,
        },
    },
    view::Colour,
};

/// Back, play and on, with a slider where there is a long way to go.
pub(super) fn stepper(ui: &mut Ui, cx: &Cx<'_>, exhibit: &mut Exhibit) {
    if exhibit.topic == Topic::Counts {
        return;
    }
    let has_slider = matches!(exhibit.topic, Topic::Shell | Topic::Section);
    ui.horizontal(|ui| {
        let width = match has_slider && cx.is_phone {
            true => button_height(ui),
            false => share_of_row(ui, 3),
        };
        let button = |icon, label, key| {
            cx.button(icon, label)
                .labelled(false)
                .shortcut(key)
                .width(width)
        };
        if button(icons::BACK, "One step back", "Left").clicked(ui) {
            exhibit.advance(-1);
        }
        let (icon, label) = match exhibit.is_playing {
            true => (icons::PAUSE, "Pause"),
            false => (icons::PLAY, "Play"),
        };
        if button(icon, label, "Space").primary().clicked(ui) {
            exhibit.is_playing = !exhibit.is_playing;
        }
        if button(icons::FORWARD, "One step on", "Right").clicked(ui) {
            exhibit.advance(1);
        }
        if has_slider && cx.is_phone {
            slider(ui, exhibit);
        }
    });
    if has_slider && !cx.is_phone {
        slider(ui, exhibit);
    }
}

/// It is the point of the screen, so a finger gets it too.
fn slider(ui: &mut Ui, exhibit: &mut Exhibit) {
    let before = *exhibit;
    ui.spacing_mut().slider_width = ui.available_width();
    let is_cut = exhibit.topic == Topic::Section;
    let (name, mut value, limits) = match is_cut {
        true => ("Depth of the cut", exhibit.depth, -1.0..=1.0),
        false => (
            "Lines carried out",
            exhibit.carried as f32,
            0.0..=exhibit.lines_to_carry() as f32,
        ),
    };
    let slider = egui::Slider::new(&mut value, limits).show_value(false);
    let slider = slider
        .smart_aim(false)
        .clamping(egui::SliderClamping::Edits);
    if !ui.add(slider).accessible_name(name).changed() {
        return;
    }
    if is_cut {
        // The middle has a solid of its own, and would be hard to hit.
        exhibit.set_depth(if value.abs() < 0.03 { 0.0 } else { value });
    } else {
        exhibit.carried = value.round() as usize;
    }
    exhibit.is_playing &= *exhibit == before;
}

/// What there is to read of the topic.
pub(super) fn figures(ui: &mut Ui, cx: &Cx<'_>, exhibit: &mut Exhibit) {
    match exhibit.topic {
        Topic::Directions | Topic::Through => {
            kinds(ui, cx, exhibit);
            let [step, detail] = words::step(exhibit);
            ui.label(step);
            remark(ui, &detail);
        }
        Topic::Counts => classes(ui, cx, exhibit),
        Topic::Shell => argument(ui, exhibit),
        Topic::Section => {
            let share = 50.0 + 50.0 * exhibit.depth;
            remark(ui, &format!("{share:.0}% of the way through"));
        }
    }
}

/// What a lesson leaves out.
pub(super) fn options(ui: &mut Ui, cx: &Cx<'_>, exhibit: &mut Exhibit) {
    let (palette, shape) = (cx.palette, exhibit.shape());
    match exhibit.topic {
        Topic::Directions | Topic::Through => {
            let mut shows_all = exhibit.step.is_none();
            if switch(ui, palette, "All at once", &mut shows_all) {
                (exhibit.step, exhibit.is_playing) = ((!shows_all).then_some(0), false);
            }
            remark(ui, "Choose any cell to see its lines.");
        }
        Topic::Counts => sum_of_counts(ui, exhibit),
        Topic::Shell => {
            let choices = [(2, "2D"), (3, "3D"), (4, "4D")];
            let chosen = segmented(ui, palette, "Dimensions", Some(shape.dimensions()), choices);
            if let Some(shape) = chosen.and_then(|it| Shape::new(shape.width(), it)) {
                *exhibit = exhibit.on(Board::classic(shape));
            }
        }
        Topic::Section => {
            let dimensions = shape.dimensions();
            let approaches = (1..=dimensions)
                .map(Some)
                .chain((dimensions > 2).then_some(None));
            let named = approaches.map(|it| (it, words::approach(dimensions, it).to_owned()));
            let (width, current) = (ui.available_width(), exhibit.slanted_axes);
            if let Some(chosen) = choice_menu(ui, palette, "Approach", width, current, named) {
                exhibit.slanted_axes = chosen;
            }
            switch(ui, palette, "Cut it into cells", &mut exhibit.shows_cells);
            switch(
                ui,
                palette,
                "Outline, not board",
                &mut exhibit.shows_outline,
            );
            if !exhibit.shows_outline {
                remark(
                    ui,
                    "The tiles that it cuts are coloured, and most where it cuts a centre.",
                );
            }
            if dimensions > 2 {
                remark(ui, "Turn the board by its wheels to cut it at any angle.");
            }
        }
    }
}

/// A row for each kind, which shows only those lines.
fn kinds(ui: &mut Ui, cx: &Cx<'_>, exhibit: &mut Exhibit) {
    let counts = exhibit.counts_by_kind();
    let each = (1..).zip(&counts).map(|(axes, &count)| (Some(axes), count));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (kind, count) in each.chain([(None, counts.iter().sum())]) {
            let label = match kind {
                Some(1) => "Along 1 axis".to_owned(),
                Some(axes) => format!("Along {axes} axes"),
                None => "Of every kind".to_owned(),
            };
            let ink = kind.map(|axes| cx.palette.line_kind(axes));
            let is_chosen = kind == exhibit.kind;
            if row(ui, cx, ink, [&label, &count.to_string()], is_chosen) && count > 0 {
                (exhibit.kind, exhibit.step) = (kind, exhibit.step.map(|_| 0));
            }
        }
    });
}

/// A row for each number of lines, which leads to a cell that is on so many.
fn classes(ui: &mut Ui, cx: &Cx<'_>, exhibit: &mut Exhibit) {
    let shape = exhibit.shape();
    let heat = words::heat_of(&exhibit.counts_by_cell());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for class in words::classes(exhibit) {
            let first = class.cells[0];
            let label = match class.cells.len() {
                1 => format!("Only {}", cell_name(shape, first)),
                count => format!("{count} cells, like {}", cell_name(shape, first)),
            };
            let ink = cx.palette.heat(heat[first.index()]);
            if row(ui, cx, Some(ink), [&label, &class.lines.to_string()], false) {
                exhibit.cell = first;
                *exhibit = exhibit.about(Topic::Through);
            }
        }
    });
}

/// The counts give the number of lines in another way.
fn sum_of_counts(ui: &mut Ui, exhibit: &Exhibit) {
    let total: usize = exhibit.counts_by_cell().iter().sum();
    let width = exhibit.shape().width();
    let check = format!(
        "The numbers add up to {total}. That counts each line {width} times, once for each of its \
         cells, so there are {}.",
        total / width
    );
    remark(ui, &check);
}

fn argument(ui: &mut Ui, exhibit: &Exhibit) {
    let shape = exhibit.shape();
    let [with_shell, board, shell] = ShellFigure { shape, carried: 0 }.cell_counts();
    let power = |width: usize| vec![width.to_string(); shape.dimensions()].join("×");
    let [outer, inner] = [shape.width() + 2, shape.width()].map(power);
    remark(
        ui,
        "Carry any line one cell further at both ends. It meets two cells of a shell round the \
         board. Each of those points inwards along just one line.",
    );
    ui.label(format!(
        "{outer} − {inner}\n= {with_shell} − {board} = {shell} shell cells"
    ));
    ui.label(format!("{shell} ÷ 2 = {} lines", shell / 2));
    let banned = shell / 2 - exhibit.board.line_count();
    if banned > 0 {
        let left = exhibit.board.line_count();
        remark(
            ui,
            &format!("{banned} of them pass through the banned centre, which leaves {left}."),
        );
    }
}

/// A swatch, a label and a figure. Returns whether it was clicked.
fn row(
    ui: &mut Ui,
    cx: &Cx<'_>,
    ink: Option<Colour>,
    [label, figure]: [&str; 2],
    is_chosen: bool,
) -> bool {
    let palette = cx.palette;
    let size = vec2(ui.available_width(), button_height(ui) - 4.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let name = format!("{label}: {figure}");
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
    let painter = ui.painter();
    if is_chosen {
        painter.rect_filled(rect, 6, colour(chosen_fill(palette)));
    } else if response.hovered() {
        painter.rect_filled(rect, 6, colour(palette.raised));
    }
    if let Some(ink) = ink {
        let swatch = Rect::from_center_size(rect.left_center() + vec2(14.0, 0.0), vec2(12.0, 12.0));
        let rim = (1.0, colour(palette.outline));
        painter.rect(swatch, 3, colour(ink), rim, egui::StrokeKind::Outside);
    }
    let text = colour(palette.text);
    let [start, end] = [
        rect.left_center() + vec2(28.0, 0.0),
        rect.right_center() - vec2(8.0, 0.0),
    ];
    painter.text(start, Align2::LEFT_CENTER, label, regular(13.5), text);
    painter.text(end, Align2::RIGHT_CENTER, figure, strong(13.5), text);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
