//! The one kind of thing that is drawn. `shaders/primitive.wgsl` reads this layout.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

/// Edges and frames are drawn first, then tiles, then marks from back to front, then segments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// An edge of the board itself. It goes round the tiles, and shows or not by the role that its
    /// axis has.
    Edge,
    /// A line that lies under the tiles.
    Frame,
    /// It lies in the plane of its flat board.
    Tile,
    // These marks face the screen, so an X is an X from every angle.
    Ball,
    Cross,
    Ring,
    /// A square's four corners.
    Brackets,
    Diamond,
    /// A warning.
    Triangle,
    Glow,
    /// It passes over whatever it crosses, so that nothing seems to block it.
    Segment,
}

impl Form {
    pub const ALL: [Self; 11] = [
        Self::Edge,
        Self::Frame,
        Self::Tile,
        Self::Ball,
        Self::Cross,
        Self::Ring,
        Self::Brackets,
        Self::Diamond,
        Self::Triangle,
        Self::Glow,
        Self::Segment,
    ];
}

/// Which of the running animations moves a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Still,
    /// Springs up as a move lands.
    Pop,
    /// Drops along z, from as far above as its `sweep` says, and bounces.
    Fall,
    /// Spreads and fades as a move lands.
    Ripple,
    /// Appears when the win's sweep reaches it.
    Sweep,
}

impl Motion {
    pub const ALL: [Self; 5] = [
        Self::Still,
        Self::Pop,
        Self::Fall,
        Self::Ripple,
        Self::Sweep,
    ];
}

/// Values of [`Primitive::presence`].
pub const ON_TILES: Vec3 = Vec3::new(1.0, 0.0, 1.0);
pub const AMONG_BEADS: Vec3 = Vec3::new(0.0, 1.0, 1.0);

/// Sizes are in piece radii.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Primitive {
    /// The cells at the two ends; the same cell twice for anything but a line between cells.
    pub cells: [Vec4; 2],
    /// 4D offsets from those cells, for wireframes.
    pub offsets: [Vec4; 2],
    pub colour: Vec4,
    /// A tile's rim.
    pub rim: Vec4,
    /// Opacity among tiles and among beads, then a factor on it in the flat view.
    pub presence: Vec3,
    /// How much of it is lost when the board dims behind a line.
    pub dimming: f32,
    pub radius: f32,
    /// Half the width of its stroke. A tile's is the width of its rim, in points.
    pub thickness: f32,
    /// 1 shades it as a solid, with a dark edge. On a tile, it is the shadow of what stands there.
    pub solidity: f32,
    /// Orders primitives that share a place.
    pub lift: f32,
    /// How far a segment stops short at each end.
    pub gaps: [f32; 2],
    /// The span of the win's sweep over which it appears. For a piece, the first number is how far
    /// it falls.
    pub sweep: [f32; 2],
    pub(super) form: f32,
    pub(super) motion: f32,
    /// How much of the theme's fog applies.
    pub haze: f32,
    /// How far it stands above its tile.
    pub height: f32,
}

impl Primitive {
    pub fn mark(form: Form, at: Vec4, colour: Vec4, radius: f32, thickness: f32) -> Self {
        let form = f32::from(form as u8);
        Self {
            cells: [at; 2],
            colour,
            presence: Vec3::ONE,
            radius,
            thickness,
            form,
            ..Self::zeroed()
        }
    }

    pub fn between(form: Form, cells: [Vec4; 2], colour: Vec4, thickness: f32) -> Self {
        Self {
            cells,
            ..Self::mark(form, cells[0], colour, 0.0, thickness)
        }
    }

    pub fn moving(self, motion: Motion) -> Self {
        Self {
            motion: f32::from(motion as u8),
            ..self
        }
    }

    pub fn lifted(self, lift: f32) -> Self {
        Self { lift, ..self }
    }

    pub fn only(self, presence: Vec3) -> Self {
        Self { presence, ..self }
    }

    pub fn form(&self) -> Form {
        Form::ALL[self.form as usize]
    }
}
