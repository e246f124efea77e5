//! The one kind of thing that is drawn. `shaders/primitive.wgsl` reads this layout.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One face of a glass cube.
    Pane,
    /// An edge of the glass. It shows or not by the part that its axis now plays.
    Edge,
    /// It passes over whatever it crosses, so that nothing seems to block it.
    Segment,
    /// A level slab. In the closed view it is a block.
    Tile,
    // The rest are bent from tubes.
    Ball,
    /// From one cell to another.
    Rod,
    /// Along one side of a tile, unless the next tile that way is framed too.
    Frame,
    Cross,
    Ring,
    /// A square's four corners.
    Brackets,
    Diamond,
    /// A warning.
    Triangle,
}

impl Form {
    pub const ALL: [Self; 12] = [
        Self::Pane,
        Self::Edge,
        Self::Segment,
        Self::Tile,
        Self::Ball,
        Self::Rod,
        Self::Frame,
        Self::Cross,
        Self::Ring,
        Self::Brackets,
        Self::Diamond,
        Self::Triangle,
    ];
}

/// Which of the running animations moves a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Still,
    // These four follow a move.
    /// Springs up from nothing.
    Pop,
    /// Drops onto its tile, and bounces.
    Land,
    /// Slides down its rod from as far above as `fall` says, and bounces.
    Fall,
    /// Spreads and fades.
    Ripple,
    // The rest follow the end of a game, each over its own `span`.
    /// Appears, and stays.
    Sweep,
    /// Is drawn boldly, and then thins.
    Count,
    /// Swells and fades.
    Flash,
    /// Flies out as far as `nudge`, and fades.
    Burst,
}

impl Motion {
    pub const ALL: [Self; 9] = [
        Self::Still,
        Self::Pop,
        Self::Land,
        Self::Fall,
        Self::Ripple,
        Self::Sweep,
        Self::Count,
        Self::Flash,
        Self::Burst,
    ];
}

// Values of `Primitive::presence`, which may be added together.
pub const WHEN_OPEN: Vec3 = Vec3::X;
pub const WHEN_CLOSED: Vec3 = Vec3::Y;
pub const WHEN_FLAT: Vec3 = Vec3::Z;

/// Sizes are in piece radii.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Primitive {
    /// A line's two ends, or one cell twice. For a pane, its centre and its cube's.
    pub cells: [Vec4; 2],
    /// 4D offsets from those, for wireframes. For a pane, the two axes that it spans. For a
    /// frame, its two ends on the tile, which runs from -1 to 1.
    pub offsets: [Vec4; 2],
    pub colour: Vec4,
    /// A tile's rim: its colour, and its width in points. For a pane, its cube's own hue, if any.
    pub rim: Vec4,
    /// A tile's colour and size as a block. For a pane, its colour at the far end of the last axis.
    pub closed: Vec4,
    /// For a frame: along x and y, 1 if the next tile is framed too, plus 2 if the one before is.
    pub neighbours: Vec2,
    /// Its size among tiles, and among rods. A turn can change one into the other.
    pub footing: Vec2,
    /// Its opacity in the open, the closed and the flat picture.
    pub presence: Vec3,
    /// How much of it is lost when the board dims behind a line.
    pub dimming: f32,
    /// For a tile, a factor on the usual size.
    pub radius: f32,
    /// Half the width of its stroke.
    pub thickness: f32,
    /// 1 lights it as a solid, and 0 paints it flat.
    pub solidity: f32,
    /// How wide its edge is smeared, which makes a shadow or a glow of it.
    pub blur: f32,
    /// How far a line stops short at each end.
    pub gaps: [f32; 2],
    /// The part of the game's ending in which it moves. A piece that has one jumps then.
    pub span: [f32; 2],
    pub(super) form: f32,
    pub(super) motion: f32,
    /// 1 stands it on its tile, and 0 lays it there.
    pub height: f32,
    pub fall: f32,
    /// Moves it on the screen, y downwards.
    pub nudge: Vec2,
    /// Brings it forward in the order of drawing, by so many tiles.
    pub lift: f32,
    pub(super) is_lavish: f32,
}

impl Primitive {
    /// A value of `lift` that puts it over everything else.
    pub const ON_TOP: f32 = f32::MAX;

    pub fn mark(form: Form, at: Vec4, colour: Vec4, radius: f32, thickness: f32) -> Self {
        Self {
            cells: [at; 2],
            colour,
            presence: Vec3::ONE,
            footing: Vec2::ONE,
            radius,
            thickness,
            form: f32::from(form as u8),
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

    pub fn during(self, span: [f32; 2]) -> Self {
        Self { span, ..self }
    }

    pub fn lifted(self, lift: f32) -> Self {
        Self { lift, ..self }
    }

    pub fn only(self, presence: Vec3) -> Self {
        Self { presence, ..self }
    }

    pub fn among_tiles(self) -> Self {
        Self {
            footing: Vec2::X,
            ..self
        }
    }

    pub fn among_rods(self) -> Self {
        Self {
            footing: Vec2::Y,
            ..self
        }
    }

    pub fn solid(self) -> Self {
        Self {
            solidity: 1.0,
            ..self
        }
    }

    /// It costs too much to draw without a GPU.
    pub fn lavish(self) -> Self {
        Self {
            is_lavish: 1.0,
            ..self
        }
    }

    pub fn is_lavish(&self) -> bool {
        self.is_lavish > 0.0
    }

    pub fn form(&self) -> Form {
        Form::ALL[self.form as usize]
    }

    pub fn motion(&self) -> Motion {
        Motion::ALL[self.motion as usize]
    }
}
