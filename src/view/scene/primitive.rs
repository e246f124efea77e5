//! The one kind of thing that is drawn. `shaders/board.wgsl` reads this layout.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

/// Shapes are drawn facing the screen, so an X is an X from every angle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Segment,
    Ball,
    Cross,
    Ring,
    /// A rounded square's outline.
    Frame,
    /// A square's four corners.
    Brackets,
    Diamond,
    Glow,
    /// A filled square, behind everything else.
    Tile,
    /// One flat board, as a sheet between two opposite corners. Also behind everything else.
    Shelf,
}

impl Form {
    pub const ALL: [Self; 10] = [
        Self::Segment,
        Self::Ball,
        Self::Cross,
        Self::Ring,
        Self::Frame,
        Self::Brackets,
        Self::Diamond,
        Self::Glow,
        Self::Tile,
        Self::Shelf,
    ];
}

/// Which of the running animations moves a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Still,
    /// Springs up as a move lands.
    Pop,
    /// Spreads and fades as a move lands.
    Ripple,
    /// Appears when the win's sweep reaches it.
    Sweep,
}

impl Motion {
    pub const ALL: [Self; 4] = [Self::Still, Self::Pop, Self::Ripple, Self::Sweep];
}

/// Sizes are in piece radii.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Primitive {
    /// The cells at the two ends; the same cell twice for anything but a line between cells.
    pub cells: [Vec4; 2],
    /// 4D offsets from those cells, for wireframes.
    pub offsets: [Vec4; 2],
    pub colour: Vec4,
    /// Opacity in the whole, cube and flat views.
    pub presence: Vec3,
    /// How much of it is lost when the board dims behind a hovered cell.
    pub dimming: f32,
    /// In the projected views, then in the flat one.
    pub radius: [f32; 2],
    /// Half the width of its stroke.
    pub thickness: f32,
    /// 1 shades it as a solid, with a dark edge.
    pub solidity: f32,
    /// How far a segment stops short at each end.
    pub gaps: [f32; 2],
    /// The span of the win's sweep over which it appears.
    pub sweep: [f32; 2],
    pub(super) form: f32,
    pub(super) motion: f32,
    /// Orders primitives that share a place.
    pub lift: f32,
    /// How much of the theme's fog applies.
    pub haze: f32,
}

impl Primitive {
    pub fn mark(form: Form, at: Vec4, colour: Vec4, radius: f32, thickness: f32) -> Self {
        Self {
            cells: [at; 2],
            colour,
            presence: Vec3::ONE,
            radius: [radius; 2],
            thickness,
            form: f32::from(form as u8),
            ..Self::zeroed()
        }
    }

    pub fn segment(from: Vec4, to: Vec4, colour: Vec4, thickness: f32) -> Self {
        Self { cells: [from, to], ..Self::mark(Form::Segment, from, colour, 0.0, thickness) }
    }

    pub fn moving(self, motion: Motion) -> Self {
        Self { motion: f32::from(motion as u8), ..self }
    }

    pub fn is(&self, form: Form) -> bool {
        self.form == f32::from(form as u8)
    }
}
