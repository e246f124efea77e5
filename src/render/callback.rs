//! A board as an egui shape, so that picking and drawing share one rectangle.

use std::sync::Arc;

use egui_wgpu::{CallbackResources, CallbackTrait, ScreenDescriptor};

use super::board::BoardRenderer;
use crate::view::{Detail, Effects, Palette, Projection, Scene};

pub struct BoardDrawing {
    /// Tells apart the boards in one frame. Each keeps its GPU buffers from frame to frame.
    pub id: egui::Id,
    pub rect: egui::Rect,
    /// Uploaded only when it is a different allocation from last frame's.
    pub scene: Arc<Scene>,
    pub projection: Projection,
    pub palette: &'static Palette,
    pub effects: Effects,
    pub detail: Detail,
}

impl From<BoardDrawing> for egui::Shape {
    fn from(drawing: BoardDrawing) -> Self {
        egui_wgpu::Callback::new_paint_callback(drawing.rect, drawing).into()
    }
}

impl CallbackTrait for BoardDrawing {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        screen: &ScreenDescriptor,
        _encoder: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let Some(renderer) = resources.get_mut::<BoardRenderer>() {
            renderer.prepare(device, queue, screen, self);
        }
        Vec::new()
    }

    fn paint(
        &self,
        _info: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        if let Some(renderer) = resources.get::<BoardRenderer>() {
            renderer.paint(pass, self);
        }
    }
}
