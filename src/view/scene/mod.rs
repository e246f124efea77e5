//! What to draw for a position, as 4D primitives. A scene knows nothing of the camera, so turning
//! or unfolding the board never rebuilds it, and one scene serves both the main view and the map.

mod aids;
mod arrows;
mod cells;
mod drawings;
mod ending;
mod exhibits;
mod glass;
mod lines;
mod placement;
mod primitive;
mod tiles;
mod wireframe;

use glam::Vec4;
use serde::{Deserialize, Serialize};

pub use arrows::Arrows;
pub use primitive::{Form, Motion, Primitive};
use primitive::{WHEN_CLOSED, WHEN_FLAT, WHEN_OPEN};

use super::{Colour, Layout, Palette, Theme, lattice_point};
use crate::{
    record::note::Drawing,
    rules::{Cell, Line, Player, Position, Shape},
};

/// What is left of things outside the focused layer.
const OUT_OF_FOCUS: f32 = 0.13;
/// More lines than this at once are a tangle, and only their cells are marked.
const MOST_LINES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum PieceStyle {
    #[default]
    Solid,
    Wireframe,
}

/// The cells that share one coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    pub axis: usize,
    pub index: usize,
}

impl Layer {
    pub fn contains(self, shape: Shape, cell: Cell) -> bool {
        shape.coords(cell)[self.axis] == self.index
    }
}

/// Everything shown besides the position itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub theme: Theme,
    pub style: PieceStyle,
    pub cursor: Option<Cell>,
    /// A piece that is not yet placed.
    pub ghost: Option<(Cell, Player)>,
    /// The moves of a line that is being played out, in order.
    pub ghosts: Vec<(Cell, Player)>,
    /// What a player has drawn.
    pub drawings: Vec<Drawing>,
    /// Lines that are shown for their own sake, in the colours of their kinds.
    pub exhibited: Vec<Line>,
    /// If it is not empty, it colours every tile: by index, from 0 to 1.
    pub heat: Vec<f32>,
    /// If it is not empty, each empty cell is labelled with its own, by index.
    pub numbers: Vec<usize>,
    /// The cell under the pointer or the cursor.
    pub pointed: Option<Cell>,
    /// The cell whose live lines are drawn.
    pub probe: Option<Cell>,
    /// The cells whose names begin with what has been typed.
    pub candidates: Vec<Cell>,
    pub threats: bool,
    pub focus: Option<Layer>,
    /// Cells that a hint or a lesson points to.
    pub beacons: Vec<Cell>,
    /// The part of the board that a hint has narrowed down to.
    pub region: Vec<Cell>,
    /// A move that was a mistake.
    pub fault: Option<Cell>,
    /// The lines that the coach is speaking of.
    pub reasons: Vec<(Player, Line)>,
    /// The moves that it is speaking of.
    pub arrows: Arrows,
    /// What each empty cell is worth to the side to move, from -1 to 1.
    pub values: Vec<(Cell, f32)>,
    /// The side whose completed lines are all drawn, where lines are counted.
    pub counted: Option<Player>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub primitives: Vec<Primitive>,
    /// Where lines are counted, what some empty cells would score for X and for O.
    pub scores: Vec<(Cell, [usize; 2])>,
    pub pointed: Option<Cell>,
    pub arrows: Arrows,
    /// The cells of the ghosts, to be numbered.
    pub ghosts: Vec<(Cell, Player)>,
    /// Each with the colour to write it in.
    pub numbers: Vec<(Cell, usize, Colour)>,
    /// Whether lines are drawn through the probed cell.
    pub is_probed: bool,
    /// How long the end of the game takes to show.
    pub ending_seconds: f32,
    /// As the lines are counted out: whose each is, and at what share of the ending it counts.
    pub count: Vec<(Player, f32)>,
}

impl Scene {
    pub fn new(position: &Position, marks: &Marks) -> Self {
        let shape = position.board().shape();
        let mut builder = Builder {
            position,
            marks,
            shape,
            layout: Layout::of(position.board().rules()),
            palette: marks.theme.palette(),
            emphasis: vec![Emphasis::None; shape.cell_count()],
            access: vec![Access::Usual; shape.cell_count()],
            framed: vec![None; shape.cell_count()],
            may_fade: vec![false; shape.cell_count()],
            jumps: vec![[0.0; 2]; shape.cell_count()],
            scores: Vec::new(),
            count: Vec::new(),
            ending_seconds: 0.0,
            is_probed: false,
            primitives: Vec::new(),
        };
        // Lines come first, since they decide which cells stand out.
        builder.add_lines();
        builder.add_exhibited_lines();
        builder.add_ending();
        builder.add_placement();
        builder.add_cells();
        builder.add_drawings();
        builder.add_glass();
        Self {
            numbers: builder.numbers(),
            primitives: builder.primitives,
            scores: builder.scores,
            pointed: marks.pointed,
            arrows: marks.arrows.clone(),
            ghosts: marks.ghosts.clone(),
            is_probed: builder.is_probed,
            ending_seconds: builder.ending_seconds,
            count: builder.count,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Emphasis {
    None,
    Tinted,
    OnLine(Player),
    Pointed,
    Winning,
}

impl Emphasis {
    fn rank(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Tinted => 1,
            Self::OnLine(_) => 2,
            Self::Pointed => 3,
            Self::Winning => 4,
        }
    }
}

/// Whether the placement lets a move go on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    Usual,
    Playable,
    /// After the move that is being pointed at.
    Next,
    Barred,
}

struct Builder<'a> {
    position: &'a Position,
    marks: &'a Marks,
    shape: Shape,
    layout: Layout,
    palette: &'static Palette,
    emphasis: Vec<Emphasis>,
    access: Vec<Access>,
    /// For each tile that the next move must be chosen from, whose move that is.
    framed: Vec<Option<Player>>,
    /// Whether each cell's piece fades behind the lines through the probed cell.
    may_fade: Vec<bool>,
    /// The part of the ending in which each cell's piece jumps.
    jumps: Vec<[f32; 2]>,
    scores: Vec<(Cell, [usize; 2])>,
    count: Vec<(Player, f32)>,
    ending_seconds: f32,
    is_probed: bool,
    primitives: Vec<Primitive>,
}

impl Builder<'_> {
    fn point(&self, cell: Cell) -> Vec4 {
        lattice_point(self.shape, cell)
    }

    fn mark(&self, form: Form, cell: Cell, colour: Vec4, radius: f32, thickness: f32) -> Primitive {
        Primitive::mark(form, self.point(cell), colour, radius, thickness)
    }

    fn push(&mut self, primitive: Primitive) {
        self.primitives.push(primitive);
    }

    /// A cell keeps the strongest emphasis that it is given.
    fn emphasise(&mut self, cell: Cell, emphasis: Emphasis) {
        let old = &mut self.emphasis[cell.index()];
        if emphasis.rank() > old.rank() {
            *old = emphasis;
        }
    }

    fn layer_colour(&self, cell: Cell) -> Colour {
        let last_axis = self.shape.dimensions() - 1;
        let layer = self.shape.coords(cell)[last_axis];
        self.palette.layer(self.shape, layer)
    }

    fn focus_opacity(&self, cell: Cell) -> f32 {
        match self.marks.focus {
            Some(layer) if !layer.contains(self.shape, cell) => OUT_OF_FOCUS,
            _ => 1.0,
        }
    }
}
