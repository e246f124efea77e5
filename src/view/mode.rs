//! The three views.

use serde::{Deserialize, Serialize};

use crate::rules::Shape;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
pub enum View {
    /// The whole board in one projection
    #[default]
    #[serde(rename = "4d")]
    #[value(name = "4d")]
    Whole,
    /// A cube for each value of w
    #[serde(rename = "3-slice")]
    #[value(name = "3-slice")]
    Cubes,
    /// A flat board for each value of z and w
    #[serde(rename = "9-slice")]
    #[value(name = "9-slice")]
    Flat,
}

impl View {
    /// The views that differ on this board: a 3D board is its own only cube, and a 2D board is
    /// always flat.
    pub fn offered(shape: Shape) -> &'static [Self] {
        match shape.dimensions() {
            2 => &[Self::Flat],
            3 => &[Self::Cubes, Self::Flat],
            _ => &[Self::Whole, Self::Cubes, Self::Flat],
        }
    }

    /// The offered view that shows what this one would.
    pub fn on(self, shape: Shape) -> Self {
        self.max(Self::offered(shape)[0])
    }

    /// The next view towards flat boards, or away from them. It stops at either end.
    pub fn stepped(self, shape: Shape, flatter: bool) -> Self {
        let next = match (self.on(shape), flatter) {
            (Self::Whole, true) | (Self::Flat, false) => Self::Cubes,
            (_, true) => Self::Flat,
            (_, false) => Self::Whole,
        };
        next.on(shape)
    }

    pub fn label(self, shape: Shape) -> String {
        let width = shape.width();
        match (self.on(shape), shape.dimensions()) {
            (Self::Whole, _) => "4D".to_owned(),
            (Self::Cubes, 4) => format!("{width} cubes"),
            (Self::Cubes, _) => "3D".to_owned(),
            (Self::Flat, 2) => "1 board".to_owned(),
            (Self::Flat, _) => format!("{} boards", shape.flat_count()),
        }
    }

    /// How far the board is unfolded in this view, from 0 to 2.
    pub fn unfolding(self) -> f32 {
        match self {
            Self::Whole => 0.0,
            Self::Cubes => 1.0,
            Self::Flat => 2.0,
        }
    }
}
