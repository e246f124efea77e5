//! Named poses.
//!
//! A good view is fragile: 3° of drift can halve the distance between the closest cells. These came from a random
//! search with hill climbing, for the greatest such distance with few cells lying on a cube's edge.

use super::Pose;
use crate::rules::Shape;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Preset {
    /// The opening view
    #[default]
    Default,
    /// Strong perspective: a cube within a cube
    Nested,
    /// Cells as far apart as they can be
    Spread,
}

/// Degrees in xw, yw, zw, zx and yz, then the two eye distances.
type Angles = ([f32; 5], f32, f32);

/// By width, then by preset.
const TESSERACTS: [[Angles; 3]; 3] = [
    [
        ([13.30, 13.10, -1.53, 25.87, 11.54], 14.67, 14.97),
        ([1.49, 9.05, 7.0, 14.41, 5.75], 3.45, 14.26),
        ([-69.62, 6.21, 19.34, -5.86, 19.47], 27.36, 25.61),
    ],
    [
        ([5.44, 10.96, 1.25, 16.56, 9.99], 48.20, 79.87),
        ([2.73, 1.88, -3.70, 7.88, 8.66], 3.36, 20.77),
        ([-76.88, 3.13, 14.63, 2.92, 14.38], 84.63, 87.84),
    ],
    [
        ([-78.98, -0.52, 1.45, 1.69, 11.08], 82.19, 77.04),
        ([-3.34, -0.78, 4.65, 10.07, 8.15], 4.04, 10.39),
        ([-78.69, 0.0, 0.0, 0.0, 11.31], 1000.0, 1000.0),
    ],
];

/// Degrees in zx and yz, then the eye's distance. By width, then by preset.
const CUBES: [[[f32; 3]; 3]; 3] = [
    [[-22.0, 14.5, 16.0], [-8.11, 8.0, 3.76], [-22.0, 14.54, 60.0]],
    [[-26.92, 13.17, 14.0], [-8.68, 8.0, 4.5], [-13.03, 24.0, 60.0]],
    [[-21.42, 10.62, 59.98], [-3.39, 3.38, 4.27], [-21.8, 10.52, 1000.0]],
];

/// The distance between the closest cells in the default views, on the picture plane. By width.
const TYPICAL_SPACING: [[f32; 2]; 3] = [[0.2, 0.36], [0.122, 0.235], [0.088, 0.18]];

impl Preset {
    pub const ALL: [Self; 3] = [Self::Default, Self::Nested, Self::Spread];

    pub fn label(self) -> &'static str {
        ["Default", "Nested", "Spread"][self as usize]
    }

    /// The pose for the whole of a board.
    pub fn pose(self, shape: Shape) -> Pose {
        if shape.dimensions() < 4 {
            return self.cube_pose(shape);
        }
        let (degrees, w_eye, z_eye) = TESSERACTS[shape.width() - 3][self as usize];
        Pose::new(degrees, w_eye, z_eye)
    }

    pub(super) fn cube_pose(self, shape: Shape) -> Pose {
        let [yaw, pitch, z_eye] = CUBES[shape.width() - 3][self as usize];
        // Cubes have no extent along w, but wireframe pieces do.
        Pose::new([0.0, 0.0, 0.0, yaw, pitch], 8.0, z_eye)
    }

    /// In the whole view and in the cubes.
    pub(super) fn typical_spacing(shape: Shape) -> [f32; 2] {
        let [whole, cube] = TYPICAL_SPACING[shape.width() - 3];
        // A lone cube fills the screen, and its pieces would be huge.
        [whole, if shape.dimensions() == 4 { cube } else { 0.72 * cube }]
    }
}
