//! The themes' contrast.

use glam::{Mat3, Vec3};
use hypertac::{
    rules::Player,
    view::{Colour, Theme},
};

/// Machado, Oliveira and Fernandes (2009), by rows: protanopia, deuteranopia and tritanopia.
const DEFICIENCIES: [[[f32; 3]; 3]; 3] = [
    [
        [0.152, 1.053, -0.205],
        [0.115, 0.786, 0.099],
        [-0.004, -0.048, 1.052],
    ],
    [
        [0.367, 0.861, -0.228],
        [0.280, 0.673, 0.047],
        [-0.012, 0.043, 0.969],
    ],
    [
        [1.256, -0.077, -0.179],
        [-0.078, 0.931, 0.148],
        [0.005, 0.691, 0.304],
    ],
];

fn linear(srgb: Vec3) -> Vec3 {
    srgb.map(|channel| {
        if channel <= 0.04045 {
            channel / 12.92
        } else {
            ((channel + 0.055) / 1.055).powf(2.4)
        }
    })
}

/// As WCAG defines it.
pub fn contrast(a: Vec3, b: Vec3) -> f32 {
    let luminance = |colour: Vec3| linear(colour).dot(Vec3::new(0.2126, 0.7152, 0.0722));
    let lighter = luminance(a).max(luminance(b));
    let darker = luminance(a).min(luminance(b));
    (lighter + 0.05) / (darker + 0.05)
}

#[test]
fn pieces_and_text_stand_out() {
    for palette in Theme::ALL.map(Theme::palette) {
        let x = palette.player(Player::X);
        let o = palette.player(Player::O);
        for ink in [x, o, palette.text, palette.muted, palette.good, palette.bad] {
            for ground in [palette.ground, palette.tile, palette.surface] {
                assert!(contrast(ink.0, ground.0) >= 4.5, "{ink:?} on {ground:?}");
            }
        }
    }
}

#[test]
fn the_sides_differ_under_colour_blindness() {
    for rows in DEFICIENCIES {
        let deficiency = Mat3::from_cols_array_2d(&rows).transpose();
        let as_seen = |ink: Colour| (deficiency * linear(ink.0)).saturate().powf(1.0 / 2.2);
        for palette in Theme::ALL.map(Theme::palette) {
            let x = as_seen(palette.player(Player::X));
            let o = as_seen(palette.player(Player::O));
            assert!(x.distance(o) > 0.5, "{x} and {o}");
        }
    }
}
