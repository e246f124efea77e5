//! The argument that counts the lines. Each, carried one cell further at both ends, meets two cells
//! of a shell round the board, and no two lines meet the same one.

use egui::{Pos2, Rect, Shape, Stroke, vec2};
use glam::{IVec4, Vec2};
use rustc_hash::FxHashMap;

use super::Canvas;
use crate::{
    rules::{self, Board, Line},
    ui::widgets::{colour, polygon},
    view::families::{axes_of, ends_in_shell, families, places_with_shell},
};

/// What a cell has of the step to the next.
const CELL: f32 = 0.88;
/// Between one flat board and the next, in cells.
const GAP: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShellFigure {
    pub shape: rules::Shape,
    /// How many lines have been carried out to the shell. The last of them is drawn.
    pub carried: usize,
}

impl ShellFigure {
    /// With the shell, without, and the shell's own.
    pub fn cell_counts(&self) -> [usize; 3] {
        let with_shell = places_with_shell(self.shape).count();
        let board = self.shape.cell_count();
        [with_shell, board, with_shell - board]
    }

    pub(super) fn heading(&self) -> [String; 2] {
        let [with_shell, board, shell] = self.cell_counts();
        let met = 2 * self.carried;
        let title = match self.carried {
            0 => format!("A shell of {shell} cells"),
            1 => format!("1 line meets 2 of {shell} shell cells"),
            lines if met == shell => format!("({with_shell} − {board}) ÷ 2 = {lines} lines"),
            lines => format!("{lines} lines meet {met} of {shell} shell cells"),
        };
        let detail = if met == shell {
            "Every cell of the shell is met by exactly one line".to_owned()
        } else {
            format!("{with_shell} cells in all, less the board's own {board}")
        };
        [title, detail]
    }
}

pub(super) fn paint(canvas: &Canvas<'_>, area: Rect, figure: &ShellFigure) {
    let (painter, palette) = (canvas.painter, canvas.palette);
    let board = Board::classic(figure.shape);
    let plan = Plan::fitting(figure.shape, |aspect| {
        canvas.head(area, aspect, figure.heading())
    });
    let lines = families(board).into_iter().flat_map(|family| family.lines);
    let carried: Vec<Line> = lines.take(figure.carried).collect();
    let mut met: FxHashMap<IVec4, usize> = FxHashMap::default();
    for &line in &carried {
        met.extend(ends_in_shell(board, line).map(|end| (end, axes_of(board, line))));
    }

    let width = figure.shape.width() as i32;
    for place in places_with_shell(figure.shape) {
        let is_on_board = place.min_element() >= 0 && place.max_element() < width;
        let (fill, rim) = match met.get(&place) {
            _ if is_on_board => (palette.surface.mix(palette.muted, 0.55), palette.muted),
            Some(&axes) => {
                let ink = palette.line_kind(axes);
                let strength = if palette.is_ink { 0.2 } else { 0.42 };
                (
                    palette.ground.mix(ink, strength),
                    palette.ground.mix(ink, 0.75),
                )
            }
            None => (palette.ground, palette.ground.mix(palette.muted, 0.5)),
        };
        let corners = plan.corners(place).into();
        painter.add(Shape::convex_polygon(
            corners,
            colour(fill),
            (1.0, colour(rim)),
        ));
    }
    if let Some(&line) = carried.last() {
        paint_line(canvas, &plan, board, line);
    }
}

/// Solid across the board, and dashed out to the shell.
fn paint_line(canvas: &Canvas<'_>, plan: &Plan, board: Board, line: Line) {
    let (painter, palette) = (canvas.painter, canvas.palette);
    let ink = colour(palette.line_kind(axes_of(board, line)));
    let [before, after] = ends_in_shell(board, line);
    let width = board.shape().width() as i32;
    let along = |steps: i32| plan.centre(before + (after - before) / (width + 1) * steps);
    let size = plan.steps[0].length();
    let weight = (0.07 * size).max(2.0);
    let casing = Stroke::new(weight + 2.5, colour(palette.ground));
    painter.line_segment([along(1), along(width)], casing);
    painter.line_segment([along(1), along(width)], (weight, ink));
    for (end, inner) in [(before, along(1)), (after, along(width))] {
        let rim = Stroke::new(0.8 * weight, colour(palette.text));
        painter.add(polygon(plan.corners(end), ink));
        painter.add(Shape::closed_line(plan.corners(end).into(), rim));
        let (path, stroke) = ([inner, plan.centre(end)], Stroke::new(weight, ink));
        painter.extend(Shape::dashed_line(
            &path,
            stroke,
            2.0 * weight,
            2.0 * weight,
        ));
    }
    for steps in 1..=width {
        let rim = (1.0, colour(palette.ground));
        painter.circle(along(steps), (0.17 * size).max(2.5), ink, rim);
    }
}

/// Where the places fall. It is linear, so every line is straight.
struct Plan {
    origin: Pos2,
    /// Along each axis.
    steps: [Vec2; 4],
}

impl Plan {
    /// `area_for` is told how many times wider than tall it is.
    fn fitting(shape: rules::Shape, area_for: impl FnOnce(f32) -> Rect) -> Self {
        let side = shape.width() as f32 + 2.0;
        let steps = match shape.dimensions() {
            2 => [Vec2::X, Vec2::NEG_Y, Vec2::ZERO, Vec2::ZERO],
            // Flat boards one above another, as the cube has them.
            3 => {
                let back = Vec2::new(0.5, -0.36);
                [
                    Vec2::X * 1.2,
                    back,
                    Vec2::Y * back.y * (side + GAP),
                    Vec2::ZERO,
                ]
            }
            _ => [
                Vec2::X,
                Vec2::NEG_Y,
                Vec2::NEG_Y * (side + GAP),
                Vec2::X * (side + GAP),
            ],
        };
        let between_centres: Vec2 = steps.iter().map(|step| step.abs() * (side - 1.0)).sum();
        let size = between_centres + 1.4 * (steps[0].abs() + steps[1].abs());
        let area = area_for(size.x / size.y);
        let steps = steps.map(|step| step * area.width() / size.x);
        let middle = steps.iter().sum::<Vec2>() * (shape.width() - 1) as f32 / 2.0;
        Self {
            origin: area.center() - vec2(middle.x, middle.y),
            steps,
        }
    }

    fn centre(&self, place: IVec4) -> Pos2 {
        let away: Vec2 = (0..4)
            .map(|axis| self.steps[axis] * place[axis] as f32)
            .sum();
        self.origin + vec2(away.x, away.y)
    }

    fn corners(&self, place: IVec4) -> [Pos2; 4] {
        let [right, back] = [0, 1].map(|axis| self.steps[axis] * CELL / 2.0);
        [back - right, back + right, right - back, -right - back]
            .map(|away| self.centre(place) + vec2(away.x, away.y))
    }
}
