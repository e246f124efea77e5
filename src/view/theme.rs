//! Colours. They are sRGB throughout, and are blended as they stand, as egui's are.

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::{
    record::note::Ink,
    rules::{Player, Shape},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Dark,
    Light,
    HighContrast,
    /// Ink on white, for pictures that are to be printed
    #[serde(skip)]
    Print,
}

/// Whether to draw what only a GPU can afford: the backdrop's light, the boards' shadows, the near
/// sides of the glass, and the glow of a win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Detail {
    /// Full, unless the graphics driver is a program that runs on the CPU.
    #[default]
    Auto,
    Plain,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub Vec3);

impl Colour {
    const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self(Vec3::new(
            r as f32 / 255.0,
            g as f32 / 255.0,
            b as f32 / 255.0,
        ))
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(self.0.lerp(other.0, share))
    }

    pub fn with_alpha(self, alpha: f32) -> Vec4 {
        self.0.extend(alpha)
    }

    /// Black or white, whichever is easier to read on it.
    pub fn lettering(self) -> Self {
        let is_light = self.0.powf(2.2).dot(Vec3::new(0.21, 0.72, 0.07)) > 0.19;
        Self(Vec3::splat(if is_light { 0.0 } else { 1.0 }))
    }

    pub fn bytes(self) -> [u8; 3] {
        self.0
            .to_array()
            .map(|channel| (channel * 255.0).round() as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub is_dark: bool,
    /// It has no colours, and must spare the ink.
    pub is_ink: bool,
    pub ground: Colour,
    /// What a layer's colour is mixed into to make its tiles.
    pub tile: Colour,
    pub surface: Colour,
    pub raised: Colour,
    pub outline: Colour,
    pub text: Colour,
    pub muted: Colour,
    pub accent: Colour,
    pub good: Colour,
    pub bad: Colour,
    players: [Colour; 2],
    /// Along the last axis of the widest board. Narrower boards leave some out.
    layers: [Colour; 5],
    /// For the two cubes at the ends of x, of y and of z. Those at the ends of w have their layers'.
    pub cubes: [Colour; 3],
    /// A factor on the opacity of edges and rims.
    pub structure: f32,
    /// How much of its layer's colour a tile's edge has.
    pub bevel: f32,
    /// A factor on the opacity of glass.
    pub glass: f32,
    /// The light behind the board.
    pub backdrop: Colour,
    /// How far the most distant things fade towards the ground, in the closed view.
    pub fog: f32,
    /// The strength of highlights, which on a light ground cost contrast.
    pub gloss: f32,
    /// How dark shadows are.
    pub shade: f32,
}

impl Palette {
    pub fn player(&self, player: Player) -> Colour {
        self.players[player.index()]
    }

    /// The blue and the yellow keep clear of the players' own.
    pub fn ink(&self, ink: Ink) -> Colour {
        match (ink, self.is_dark) {
            _ if self.is_ink => self.text,
            (Ink::Green, _) => self.good,
            (Ink::Red, _) => self.bad,
            (Ink::Blue, true) => Colour::hex(0x8c9bff),
            (Ink::Blue, false) => Colour::hex(0x4a4fe0),
            (Ink::Yellow, true) => Colour::hex(0xf6f264),
            (Ink::Yellow, false) => Colour::hex(0x7d7400),
        }
    }

    /// A tile with this much of a colour. On a dark ground the colour is deepened first, or the mix
    /// would be grey.
    pub fn stain(&self, colour: Colour, tint: f32) -> Colour {
        let deepened = Colour(colour.0.powf(1.7) * 1.12);
        let dye = if self.is_dark { deepened } else { colour };
        let strength = if self.is_ink { 0.12 } else { 1.0 };
        self.tile.mix(dye, tint * strength)
    }

    /// Of a line that runs along so many axes.
    pub fn line_kind(&self, axes: usize) -> Colour {
        if self.is_ink && axes > 2 {
            return self.outline;
        }
        self.ink([Ink::Green, Ink::Blue, Ink::Yellow, Ink::Red][axes - 1])
    }

    /// A factor on that line's thickness. In ink there are two shades, and each has two weights.
    pub fn line_weight(&self, axes: usize) -> f32 {
        if self.is_ink {
            [0.8, 2.4][axes % 2]
        } else {
            1.0
        }
    }

    /// A tile's colour for a share from 0 to 1. It moves steadily away from the ground's brightness,
    /// so that it can be read without colour.
    pub fn heat(&self, share: f32) -> Colour {
        let [middle, top] = match (self.is_ink, self.is_dark) {
            (true, _) => [0xd0d0d0, 0x707070],
            (false, true) => [0x7a4fc8, 0xffe27a],
            (false, false) => [0xb9a6f5, 0x4a1d96],
        }
        .map(Colour::hex);
        let bottom = self.tile.mix(middle, 0.14);
        if share < 0.5 {
            bottom.mix(middle, 2.0 * share)
        } else {
            middle.mix(top, 2.0 * share - 1.0)
        }
    }

    /// The colour of a layer along the last axis: w in 4D, z in 3D. A flat board has just one.
    pub fn layer(&self, shape: Shape, layer: usize) -> Colour {
        let used: &[usize] = match (shape.dimensions(), shape.width()) {
            (2, _) => &[2; 5],
            (_, 3) => &[0, 2, 4],
            (_, 4) => &[0, 1, 2, 4],
            _ => &[0, 1, 2, 3, 4],
        };
        self.layers[used[layer]]
    }
}

impl Theme {
    /// Those for a screen.
    pub const ALL: [Self; 3] = [Self::Dark, Self::Light, Self::HighContrast];

    pub fn label(self) -> &'static str {
        match self {
            Self::Dark => "Dark",
            Self::Light => "Light",
            Self::HighContrast => "High contrast",
            Self::Print => "Print",
        }
    }

    pub fn palette(self) -> &'static Palette {
        match self {
            Self::Dark => &DARK,
            Self::Light => &LIGHT,
            Self::HighContrast => &HIGH_CONTRAST,
            Self::Print => &PRINT,
        }
    }
}

const DARK: Palette = Palette {
    is_dark: true,
    is_ink: false,
    ground: Colour::hex(0x0c0e16),
    tile: Colour::hex(0x131624),
    surface: Colour::hex(0x161a27),
    raised: Colour::hex(0x242a3d),
    outline: Colour::hex(0x2b3247),
    text: Colour::hex(0xeceff8),
    muted: Colour::hex(0x9aa3bc),
    accent: Colour::hex(0xb4a2ff),
    good: Colour::hex(0x5fe0a8),
    bad: Colour::hex(0xff7d8c),
    players: [Colour::hex(0xffae42), Colour::hex(0x52c3ff)],
    layers: [
        Colour::hex(0xc084fc),
        Colour::hex(0xf783b5),
        Colour::hex(0xaeb6cc),
        Colour::hex(0xb9dd66),
        Colour::hex(0x43dba0),
    ],
    cubes: [
        Colour::hex(0xff5c93),
        Colour::hex(0x2fd0c0),
        Colour::hex(0x4f7dff),
    ],
    structure: 1.0,
    bevel: 0.62,
    glass: 1.0,
    backdrop: Colour::hex(0x1a1f38),
    fog: 0.4,
    gloss: 0.36,
    shade: 0.62,
};

const LIGHT: Palette = Palette {
    is_dark: false,
    is_ink: false,
    ground: Colour::hex(0xf1f0ec),
    tile: Colour::hex(0xffffff),
    surface: Colour::hex(0xffffff),
    raised: Colour::hex(0xe6e5e6),
    outline: Colour::hex(0xd3d2d6),
    text: Colour::hex(0x1b1e2b),
    muted: Colour::hex(0x5a6075),
    accent: Colour::hex(0x5b43d6),
    good: Colour::hex(0x0b7a52),
    bad: Colour::hex(0xc0263c),
    players: [Colour::hex(0x9c3400), Colour::hex(0x0046a6)],
    layers: [
        Colour::hex(0x9333ea),
        Colour::hex(0xd6337f),
        Colour::hex(0x6b7288),
        Colour::hex(0x6b8f0a),
        Colour::hex(0x0a9464),
    ],
    cubes: [
        Colour::hex(0xe0316e),
        Colour::hex(0x0aa396),
        Colour::hex(0x2a5ce6),
    ],
    structure: 1.15,
    bevel: 0.4,
    glass: 0.7,
    backdrop: Colour::hex(0xffffff),
    fog: 0.3,
    gloss: 0.13,
    shade: 0.24,
};

const HIGH_CONTRAST: Palette = Palette {
    is_dark: true,
    is_ink: false,
    ground: Colour::hex(0x000000),
    tile: Colour::hex(0x000000),
    surface: Colour::hex(0x0a0a0a),
    raised: Colour::hex(0x303030),
    outline: Colour::hex(0xb0b0b0),
    text: Colour::hex(0xffffff),
    muted: Colour::hex(0xdcdcdc),
    accent: Colour::hex(0xffffff),
    good: Colour::hex(0x4dff9e),
    bad: Colour::hex(0xff8f9c),
    players: [Colour::hex(0xffd21f), Colour::hex(0x3fc4ff)],
    layers: [
        Colour::hex(0xcf9bff),
        Colour::hex(0xff7f9f),
        Colour::hex(0xffffff),
        Colour::hex(0xc8ff4d),
        Colour::hex(0x3dff9a),
    ],
    cubes: [
        Colour::hex(0xff5c93),
        Colour::hex(0x2fd0c0),
        Colour::hex(0x4f7dff),
    ],
    structure: 1.7,
    bevel: 1.0,
    glass: 0.45,
    backdrop: Colour::hex(0x000000),
    fog: 0.1,
    gloss: 0.3,
    shade: 0.6,
};

const PRINT: Palette = Palette {
    is_dark: false,
    is_ink: true,
    ground: Colour::hex(0xffffff),
    tile: Colour::hex(0xffffff),
    surface: Colour::hex(0xffffff),
    raised: Colour::hex(0xe8e8e8),
    outline: Colour::hex(0x909090),
    text: Colour::hex(0x000000),
    muted: Colour::hex(0x404040),
    accent: Colour::hex(0x303030),
    good: Colour::hex(0x000000),
    bad: Colour::hex(0x000000),
    players: [Colour::hex(0x000000), Colour::hex(0x5c5c5c)],
    layers: [Colour::hex(0x383838); 5],
    cubes: [Colour::hex(0x808080); 3],
    structure: 1.15,
    bevel: 0.85,
    glass: 0.0,
    backdrop: Colour::hex(0xffffff),
    fog: 0.15,
    gloss: 0.0,
    shade: 0.16,
};
