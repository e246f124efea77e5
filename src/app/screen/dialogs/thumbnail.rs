//! A small picture of a position.

use std::sync::Arc;

use egui::{Id, Rect, Ui};
use glam::Vec2;

use crate::{
    modes::Cx,
    render::BoardDrawing,
    rules::Position,
    ui::widgets::paint_board,
    view::{
        Camera, Detail, Effects, Framing, Marks, Optics, Preset, Projection, Scene, Theme, View,
    },
};

/// Each `id` keeps one scene, here and in the renderer, so a long list should share a few.
pub(super) fn thumbnail(ui: &Ui, cx: &Cx<'_>, id: Id, position: &Position, view: View, rect: Rect) {
    // The renderer cannot draw a board whose rectangle has scrolled off the window.
    if !ui.is_rect_visible(rect) {
        return;
    }
    let theme = cx.services.settings.theme;
    let scene = ui.data_mut(|data| {
        let kept = data.get_temp_mut_or_default::<Option<(Position, Theme, Arc<Scene>)>>(id);
        kept.take_if(|(shown, shown_in, _)| (&*shown, *shown_in) != (position, theme));
        let make = || {
            (
                position.clone(),
                theme,
                Arc::new(Scene::new(
                    position,
                    &Marks {
                        theme,
                        ..Marks::default()
                    },
                )),
            )
        };
        Arc::clone(&kept.get_or_insert_with(make).2)
    });
    let camera = Camera::for_board(position.board(), view, Preset::Default);
    let framing = Framing {
        label_height: 0.0,
        ..camera.framing(Optics {
            piece_size: 1.12,
            ..Optics::default()
        })
    };
    let projection = Projection::new(&framing, Vec2::new(rect.width(), rect.height()));
    let effects = Effects::default();
    paint_board(
        ui.painter(),
        BoardDrawing {
            id,
            rect,
            scene,
            projection,
            palette: cx.palette,
            effects,
            detail: Detail::Plain,
        },
    );
}
