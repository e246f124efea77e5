//! An exhibit in words and figures.

use crate::{
    modes::exhibit::{Exhibit, Topic},
    record::cell_name,
    rules::Cell,
    ui::figures::name_of_section,
    view::{insight::explain, section::Cut},
};

/// It stays the same while an exhibit plays, or a screen reader would never stop.
pub(super) fn headline(exhibit: &Exhibit, cut: &Cut) -> String {
    match exhibit.topic {
        Topic::Directions | Topic::Through if exhibit.is_playing => "Stepping through".to_owned(),
        Topic::Directions => match (exhibit.shown_lines().len(), exhibit.board.line_count()) {
            (shown, total) if shown == total => format!("All {total} lines"),
            (shown, total) => format!("{shown} of {total} lines"),
        },
        Topic::Through => {
            let count = exhibit.board.lines_through(exhibit.cell).len();
            format!(
                "{} is on {count} lines",
                cell_name(exhibit.shape(), exhibit.cell)
            )
        }
        Topic::Counts => "How many lines each cell is on".to_owned(),
        Topic::Shell => "Counting lines by their shell".to_owned(),
        Topic::Section if exhibit.is_playing => "Passing through".to_owned(),
        Topic::Section => name_of_section(cut).to_owned(),
    }
}

pub(super) fn lines(count: usize) -> String {
    match count {
        1 => "1 line".to_owned(),
        _ => format!("{count} lines"),
    }
}

/// Which step this is, and what is on the board at it.
pub(super) fn step(exhibit: &Exhibit) -> [String; 2] {
    let groups = exhibit.groups();
    let count = groups.len();
    let Some((place, group)) = exhibit.step.and_then(|it| Some((it, groups.get(it)?))) else {
        let total = exhibit.shown_lines().len();
        return [lines(total), format!("in {count} directions")];
    };
    let way = explain(exhibit.board, group.lines[0]);
    if exhibit.topic == Topic::Through {
        return [format!("Line {} of {count}", place + 1), way];
    }
    let so_far: usize = groups[..=place].iter().map(|it| it.lines.len()).sum();
    let own = lines(group.lines.len());
    [
        format!("Direction {} of {count}", place + 1),
        format!("{way}: {own}, which makes {so_far} so far"),
    ]
}

/// The cells that are on one number of lines.
pub(super) struct Class {
    pub lines: usize,
    pub cells: Vec<Cell>,
}

/// The busiest first.
pub(super) fn classes(exhibit: &Exhibit) -> Vec<Class> {
    let counts = exhibit.counts_by_cell();
    let class = |lines: usize| {
        let cells = exhibit.board.playable_cells();
        let cells = cells.filter(|cell| counts[cell.index()] == lines).collect();
        Class { lines, cells }
    };
    let most = counts.iter().copied().max().unwrap_or_default();
    let classes = (0..=most).rev().map(class);
    classes.filter(|class| !class.cells.is_empty()).collect()
}

/// From 0 to 1. It goes by ratios, or next to a centre all other cells would look alike.
pub(super) fn heat_of(counts: &[usize]) -> Vec<f32> {
    let on_lines = || counts.iter().filter(|&&count| count > 0);
    let [least, most] = [on_lines().min(), on_lines().max()].map(|it| *it.unwrap_or(&1) as f32);
    let heat = |&count: &usize| (count as f32 / least).ln() / (most / least).ln().max(1e-3);
    counts.iter().map(|count| heat(count).max(0.0)).collect()
}

/// "Corner first"
pub(super) fn approach(dimensions: usize, slanted_axes: Option<usize>) -> &'static str {
    let leaders = ["Corner first", "Edge first", "Face first", "Cell first"];
    slanted_axes.map_or("As the board is turned", |axes| leaders[dimensions - axes])
}
