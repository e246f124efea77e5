//! The window's size: as it was left, within what the screen has room for.

use winit::{
    dpi::LogicalSize,
    monitor::MonitorHandle,
    window::{Fullscreen, Window, WindowAttributes},
};

use crate::{app::screen::SMALLEST, store::WindowState};

/// More than a title bar, borders and the desktop's panels take.
const SURROUND: LogicalSize<u32> = LogicalSize::new(80, 120);
const UNKNOWN_SCREEN: LogicalSize<u32> = LogicalSize::new(4096, 4096);

/// winit does not know the work area, but whoever maximises a window does.
pub(super) fn attributes(state: WindowState, monitor: Option<&MonitorHandle>) -> WindowAttributes {
    let screen = monitor
        .map(|monitor| monitor.size().to_logical::<u32>(monitor.scale_factor()))
        .filter(|screen| screen.width > 0)
        .unwrap_or(UNKNOWN_SCREEN);
    let [width, height] = state.size;
    let width = width.max(SMALLEST.x as u32).min(screen.width);
    let height = height.max(SMALLEST.y as u32).min(screen.height);
    let is_tight =
        width + SURROUND.width > screen.width || height + SURROUND.height > screen.height;
    Window::default_attributes()
        .with_inner_size(LogicalSize::new(width, height))
        .with_min_inner_size(LogicalSize::new(SMALLEST.x, SMALLEST.y))
        .with_maximized(state.is_maximised || is_tight)
        .with_fullscreen(state.is_full_screen.then_some(Fullscreen::Borderless(None)))
}

/// Only an ordinary window's size is worth keeping.
pub(super) fn note(state: &mut WindowState, window: &Window) {
    let size = window.inner_size().to_logical::<u32>(window.scale_factor());
    state.is_maximised = window.is_maximized();
    state.is_full_screen = window.fullscreen().is_some();
    if !state.is_maximised && !state.is_full_screen && size.width > 1 {
        state.size = [size.width, size.height];
    }
}
