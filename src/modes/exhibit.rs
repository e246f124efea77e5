//! What Explore is showing, as plain data.

use glam::{Mat4, Vec2};

use crate::{
    rules::{Board, Cell, Goal, Line, Rules, Shape},
    view::{
        families::{Family, axes_of, families},
        section::Cut,
    },
};

/// The cut rests only at so many depths on each side of the middle. So it can be put exactly where a
/// solid changes: at a half, a third, or the middle itself.
const DEPTHS: f32 = 120.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Directions,
    Through,
    Counts,
    Shell,
    Section,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exhibit {
    /// Any cell may be played on it, so that it is shown as tiles.
    pub board: Board,
    pub has_pieces: bool,
    pub topic: Topic,
    /// Only the lines that run along so many axes.
    pub kind: Option<usize>,
    /// Which direction, or which line through the cell. With none, all are shown at once.
    pub step: Option<usize>,
    pub cell: Cell,
    /// How many lines have been carried out to the shell.
    pub carried: usize,
    /// How many axes the cut is slanted to. With none, it follows the board's turn.
    pub slanted_axes: Option<usize>,
    /// From -1 to 1.
    pub depth: f32,
    pub shows_cells: bool,
    /// In place of the board, beside the section.
    pub shows_outline: bool,
    /// Where solids are seen from: radians round the upright, and from above.
    pub look: Vec2,
    pub is_playing: bool,
}

impl Exhibit {
    pub fn new(board: Board) -> Self {
        let shape = board.shape();
        let rules = Rules::new(Goal::Classic).with_no_centre(board.rules().no_centre());
        let board = Board::nearest(shape, rules);
        let cells = board.playable_cells();
        let busiest = cells.min_by_key(|&cell| usize::MAX - board.lines_through(cell).len());
        Self {
            board,
            has_pieces: false,
            topic: Topic::Directions,
            kind: None,
            step: Some(0),
            cell: busiest.unwrap_or_default(),
            carried: 1,
            slanted_axes: Some(shape.dimensions()),
            depth: -0.25,
            shows_cells: true,
            shows_outline: false,
            look: Vec2::new(-0.42, 0.36),
            is_playing: false,
        }
    }

    /// The same topic, seen in the same way.
    pub fn on(self, board: Board) -> Self {
        let fresh = Self::new(board);
        Self {
            topic: self.topic,
            step: self.step.and(fresh.step),
            depth: self.depth,
            shows_cells: self.shows_cells,
            shows_outline: self.shows_outline,
            look: self.look,
            ..fresh
        }
    }

    /// From the beginning of it. The lines through a cell are few enough to see at once.
    pub fn about(self, topic: Topic) -> Self {
        Self {
            topic,
            step: (topic != Topic::Through).then_some(0),
            is_playing: false,
            ..self
        }
    }

    pub fn shape(&self) -> Shape {
        self.board.shape()
    }

    /// Every line that the topic is about, whatever its kind, in the groups that are stepped through.
    pub fn all_groups(&self) -> Vec<Family> {
        let mut groups = families(self.board);
        if self.topic == Topic::Through {
            let through = self.board.lines_through(self.cell);
            for group in &mut groups {
                group.lines.retain(|line| through.contains(line));
            }
            groups.retain(|group| !group.lines.is_empty());
        }
        groups
    }

    /// Those of the chosen kind.
    pub fn groups(&self) -> Vec<Family> {
        let mut groups = self.all_groups();
        groups.retain(|group| self.kind.is_none_or(|axes| axes == group.axes()));
        groups
    }

    /// How many of the topic's lines run along one axis, along two, and so on.
    pub fn counts_by_kind(&self) -> Vec<usize> {
        let mut counts = vec![0; self.shape().dimensions()];
        for line in self.all_groups().into_iter().flat_map(|group| group.lines) {
            counts[axes_of(self.board, line) - 1] += 1;
        }
        counts
    }

    pub fn shown_lines(&self) -> Vec<Line> {
        let groups = self.groups().into_iter().enumerate();
        let shown = groups.filter(|(place, _)| self.step.is_none_or(|step| step == *place));
        shown.flat_map(|(_, group)| group.lines).collect()
    }

    /// How many lines each cell is on, by index.
    pub fn counts_by_cell(&self) -> Vec<usize> {
        let cells = self.shape().cells();
        cells.map(|it| self.board.lines_through(it).len()).collect()
    }

    /// With the centre, since the argument is about the whole board.
    pub fn lines_to_carry(&self) -> usize {
        Board::classic(self.shape()).line_count()
    }

    /// `turn` is the board's on the screen.
    pub fn cut(&self, turn: Mat4) -> Cut {
        match self.slanted_axes {
            Some(axes) => Cut::leading(self.shape(), axes, self.depth),
            None => Cut::turned(self.shape(), turn, self.depth),
        }
    }

    pub fn set_depth(&mut self, depth: f32) {
        self.depth = (depth.clamp(-1.0, 1.0) * DEPTHS).round() / DEPTHS;
    }

    /// So many steps on or back. Lines go round from the last to the first.
    pub fn advance(&mut self, steps: isize) {
        const DEPTH_STEP: f32 = 1.0 / 12.0;
        self.is_playing = false;
        match self.topic {
            Topic::Directions | Topic::Through => {
                let count = self.groups().len().max(1) as isize;
                let from = self
                    .step
                    .map_or(if steps > 0 { -1 } else { 0 }, |it| it as isize);
                self.step = Some((from + steps).rem_euclid(count) as usize);
            }
            Topic::Counts => {}
            Topic::Shell => {
                self.carried =
                    (self.carried.saturating_add_signed(steps)).min(self.lines_to_carry());
            }
            Topic::Section => {
                self.set_depth(((self.depth / DEPTH_STEP).round() + steps as f32) * DEPTH_STEP);
            }
        }
    }
}
