//! Measures of how well a picture's points are spread.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut min = Vec2::INFINITY;
        let mut max = Vec2::NEG_INFINITY;
        for point in points {
            min = min.min(point);
            max = max.max(point);
        }
        Self { min, max }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }
}

/// The distance between the closest two points, which are reordered.
pub fn closest_pair(points: &mut [Vec2]) -> f32 {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
    let mut closest_squared = f32::INFINITY;
    for (index, point) in points.iter().enumerate() {
        for other in &points[index + 1..] {
            if (other.x - point.x).powi(2) >= closest_squared {
                break;
            }
            closest_squared = closest_squared.min(point.distance_squared(*other));
        }
    }
    closest_squared.sqrt()
}
