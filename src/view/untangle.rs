//! Searches for readable poses near a given one.

use glam::{Vec2, Vec4};

use super::{
    Plane, Pose, Preset, lattice_point,
    spacing::{Bounds, closest_pair, distance_to_segment},
};
use crate::rules::{Cell, Shape};

/// How far the search strays, in radians for each plane. It stops at the first radius that is good enough.
const RADII: [f32; 5] = [0.04, 0.1, 0.2, 0.4, 0.8];

/// A pose is well separated when its closest cells are this share of the default view's distance apart.
const WELL_SEPARATED: f32 = 0.75;

/// The nearest well-separated pose. Strong perspective crowds the far cells, so the search may weaken it.
pub fn untangle(shape: Shape, start: Pose) -> Pose {
    let mut picture = Picture::new(shape);
    let target = WELL_SEPARATED * picture.separation(Preset::Default.pose(shape));
    search(shape, start, |pose| picture.separation(pose) / target)
}

/// A nearby pose in which a line is long on the screen, and no other cell lies on it.
pub fn present_line(shape: Shape, start: Pose, line: &[Cell]) -> Pose {
    let mut picture = Picture::new(shape);
    let usual = picture.separation(Preset::Default.pose(shape));
    let ends = [line[0], line[line.len() - 1]];
    let full_length = lattice_point(shape, ends[0]).distance(lattice_point(shape, ends[1]));
    search(shape, start, |pose| {
        let size = picture.draw(pose);
        let [from, to] = ends.map(|cell| picture.centres[cell.index()]);
        let others = shape.cells().filter(|cell| !line.contains(cell));
        let clearance = others.map(|cell| distance_to_segment(picture.centres[cell.index()], from, to));
        let clear = clearance.fold(f32::INFINITY, f32::min) / size / (0.4 * usual);
        let separated = closest_pair(&mut picture.centres) / size / (0.4 * usual);
        let broadside = (from.distance(to) / full_length / 0.9).powi(3);
        clear.min(separated).min(broadside)
    })
}

struct Picture {
    points: Vec<Vec4>,
    centres: Vec<Vec2>,
}

impl Picture {
    fn new(shape: Shape) -> Self {
        Self { points: shape.cells().map(|cell| lattice_point(shape, cell)).collect(), centres: Vec::new() }
    }

    /// Returns the picture's longer side.
    fn draw(&mut self, pose: Pose) -> f32 {
        let lens = pose.lens();
        self.centres.clear();
        self.centres.extend(self.points.iter().map(|&point| lens.project(point).position));
        Bounds::around(self.centres.iter().copied()).size().max_element()
    }

    fn separation(&mut self, pose: Pose) -> f32 {
        let size = self.draw(pose);
        closest_pair(&mut self.centres) / size
    }
}

/// Scatters over a widening ball and climbs from the best few, until `score` reaches 1. Repeatable.
fn search(shape: Shape, start: Pose, mut score: impl FnMut(Pose) -> f32) -> Pose {
    let mut random = fastrand::Rng::with_seed(0);
    let mut nudge = |pose: Pose, radius: f32| {
        let mut jitter = || radius * (2.0 * random.f32() - 1.0);
        // Turning the picture in its own plane separates nothing.
        let planes = Plane::ALL.into_iter().filter(|&p| p != Plane::Xy && (shape.dimensions() == 4 || !p.involves_w()));
        let rotation = planes.fold(pose.rotation, |rotation, plane| rotation.turned(plane, jitter()));
        let mut ease = |now: f32, most: f32| (now + 4.0 * jitter() * most).clamp(most / 4.0, most);
        let w_perspective = ease(pose.w_perspective, start.w_perspective);
        Pose { rotation, w_perspective, z_perspective: ease(pose.z_perspective, start.z_perspective) }
    };
    let mut best = (score(start), start);
    for radius in RADII {
        if best.0 >= 1.0 {
            break;
        }
        let mut samples: Vec<(f32, Pose)> = (0..1200).map(|_| nudge(start, radius)).map(|p| (score(p), p)).collect();
        samples.sort_by(|a, b| b.0.total_cmp(&a.0));
        for mut climber in samples.into_iter().take(4) {
            for step in 0..200 {
                let pose = nudge(climber.1, 0.03 * 0.985f32.powi(step));
                climber = std::cmp::max_by(climber, (score(pose), pose), |a, b| a.0.total_cmp(&b.0));
            }
            best = std::cmp::max_by(best, climber, |a, b| a.0.total_cmp(&b.0));
        }
    }
    best.1
}
