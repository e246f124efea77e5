//! The numbers that change from frame to frame. `Frame` in `shaders/projection.wgsl` reads this
//! layout.

use bytemuck::{Pod, Zeroable};
use glam::{Mat2, Mat4, Vec2, Vec3, Vec4};

use super::{BoardDrawing, order::Sight};
use crate::view::cell_pitch;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct FrameUniform {
    turn: Mat4,
    lens: Mat4,
    margin: Mat4,
    rigid: Mat4,
    tile: [Vec4; 3],
    piece_plane: Mat2,
    slicing: Vec4,
    last_axis: Vec4,
    blend: Vec3,
    wholeness: f32,
    ground: Vec3,
    fog: f32,
    backdrop: Vec3,
    outer_glass: f32,
    perspective: Vec2,
    viewport: Vec2,
    origin: Vec2,
    scale: f32,
    piece_radius: f32,
    standing: f32,
    cell_pitch: f32,
    move_progress: f32,
    win_progress: f32,
    dimming: f32,
    pixels_per_point: f32,
    gloss: f32,
    shade: f32,
    on_rods: f32,
    padding: Vec3,
}

impl FrameUniform {
    /// The one place where points become pixels. `viewport` is what the render pass will be set to.
    pub(super) fn new(
        drawing: &BoardDrawing,
        sight: Sight<'_>,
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
        let lens = &projection.lens;
        let corner = Vec2::new(viewport.left_px as f32, viewport.top_px as f32);
        Self {
            turn: lens.turn,
            lens: lens.matrix,
            margin: lens.margin,
            rigid: lens.rigid,
            tile: lens.tile,
            piece_plane: projection.piece_plane,
            slicing: projection.slicing,
            last_axis: Vec4::AXES[projection.shape.dimensions() - 1],
            blend: projection.blend,
            wholeness: projection.wholeness,
            ground: palette.ground.0,
            fog: palette.fog,
            backdrop: palette.backdrop.0,
            outer_glass: sight.outer_glass(),
            perspective: lens.perspective,
            viewport: Vec2::new(viewport.width_px as f32, viewport.height_px as f32),
            origin: (Vec2::new(rect.left(), rect.top()) + projection.origin) * pixels_per_point
                - corner,
            scale: projection.scale * pixels_per_point,
            piece_radius: projection.piece_radius * pixels_per_point,
            standing: projection.standing,
            cell_pitch: cell_pitch(projection.shape),
            move_progress: effects.move_progress,
            win_progress: effects.win_progress,
            dimming: effects.dimming,
            pixels_per_point,
            gloss: palette.gloss,
            shade: palette.shade,
            on_rods: projection.on_rods,
            padding: Vec3::ZERO,
        }
    }
}
