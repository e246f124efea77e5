//! The numbers that change from frame to frame. `Frame` in `shaders/projection.wgsl` reads this
//! layout.

use bytemuck::{Pod, Zeroable};
use glam::{Mat2, Mat4, Vec2, Vec3, Vec4};

use super::BoardDrawing;
use crate::view::cell_pitch;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct FrameUniform {
    lens: Mat4,
    rigid: Mat4,
    kept: Vec4,
    shifts: Mat2,
    roles: [Vec4; 4],
    blend: Vec3,
    tiling: f32,
    ground: Vec3,
    fog: f32,
    perspective: Vec2,
    viewport: Vec2,
    origin: Vec2,
    scale: f32,
    piece_radius: f32,
    move_progress: f32,
    win_progress: f32,
    dimming: f32,
    pixels_per_point: f32,
    gloss: f32,
    shade: f32,
    padding: Vec2,
}

impl FrameUniform {
    /// The one place where points become pixels. `viewport` is what the render pass will be set to.
    pub(super) fn new(
        drawing: &BoardDrawing,
        viewport: &egui::epaint::ViewportInPixels,
        pixels_per_point: f32,
    ) -> Self {
        let BoardDrawing {
            projection,
            palette,
            effects,
            rect,
            ..
        } = drawing;
        let corner = Vec2::new(viewport.left_px as f32, viewport.top_px as f32);
        let roles = projection.roles;
        let half_tile = cell_pitch(projection.shape) / 2.0;
        Self {
            lens: projection.lens.matrix,
            rigid: projection.lens.rigid,
            kept: projection.kept,
            shifts: projection.shifts,
            roles: [
                roles.right * half_tile,
                roles.front * half_tile,
                roles.up,
                roles.across,
            ],
            blend: projection.blend,
            tiling: projection.tiling,
            ground: palette.ground.0,
            fog: palette.fog,
            dimming: effects.dimming,
            perspective: projection.lens.perspective,
            viewport: Vec2::new(viewport.width_px as f32, viewport.height_px as f32),
            origin: (Vec2::new(rect.left(), rect.top()) + projection.origin) * pixels_per_point
                - corner,
            scale: projection.scale * pixels_per_point,
            piece_radius: projection.piece_radius * pixels_per_point,
            move_progress: effects.move_progress,
            win_progress: effects.win_progress,
            pixels_per_point,
            gloss: palette.gloss,
            shade: palette.shade,
            padding: Vec2::ZERO,
        }
    }
}
