//! The numbers that change from frame to frame. `Frame` in `shaders/projection.wgsl` reads this layout.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};

use super::BoardDrawing;
use crate::view::MAX_WIDTH;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct FrameUniform {
    rotation: Mat4,
    kept: Vec4,
    shifts: [Vec4; MAX_WIDTH],
    blend: Vec3,
    last_layer: f32,
    ground: Vec3,
    fog: f32,
    glow: Vec3,
    dimming: f32,
    perspective: Vec2,
    viewport: Vec2,
    origin: Vec2,
    scale: f32,
    piece_radius: f32,
    move_progress: f32,
    win_progress: f32,
    pixels_per_point: f32,
    gloss: f32,
}

impl FrameUniform {
    /// The one place where points become pixels. `viewport` is what the render pass will be set to.
    pub(super) fn new(
        drawing: &BoardDrawing,
        viewport: &egui::epaint::ViewportInPixels,
        pixels_per_point: f32,
    ) -> Self {
        let BoardDrawing { projection, palette, effects, rect, .. } = drawing;
        let corner = Vec2::new(viewport.left_px as f32, viewport.top_px as f32);
        let shift = |layer: usize| Vec4::from((projection.shifts.by_z[layer], projection.shifts.by_w[layer]));
        Self {
            rotation: projection.lens.rotation,
            kept: projection.kept,
            shifts: std::array::from_fn(shift),
            blend: projection.blend,
            last_layer: (projection.shape.width() - 1) as f32,
            ground: palette.ground.0,
            fog: palette.fog,
            glow: palette.glow.0,
            dimming: effects.dimming,
            perspective: projection.lens.perspective,
            viewport: Vec2::new(viewport.width_px as f32, viewport.height_px as f32),
            origin: (Vec2::new(rect.left(), rect.top()) + projection.origin) * pixels_per_point - corner,
            scale: projection.scale * pixels_per_point,
            piece_radius: projection.piece_radius * pixels_per_point,
            move_progress: effects.move_progress,
            win_progress: effects.win_progress,
            pixels_per_point,
            gloss: palette.gloss,
        }
    }
}
