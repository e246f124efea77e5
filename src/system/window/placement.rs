//! The window's size: as it was left, within what the screen has room for.

use winit::{
    dpi::LogicalSize,
    monitor::MonitorHandle,
    window::{Fullscreen, Window, WindowAttributes},
};

use crate::{app::screen::SMALLEST, store::WindowState};

/// More than a title bar, borders and the desktop's panels take.
const SURROUND: [u32; 2] = [80, 120];

/// winit does not know the work area, but whoever maximises a window does.
pub(super) fn attributes(state: WindowState, monitor: Option<&MonitorHandle>) -> WindowAttributes {
    let screen = monitor.map(|monitor| monitor.size().to_logical::<u32>(monitor.scale_factor()));
    let screen = screen
        .filter(|screen| screen.width > 0)
        .map_or([4096; 2], |screen| [screen.width, screen.height]);
    let [width, height] = [0, 1].map(|axis| {
        state.size[axis]
            .max(SMALLEST[axis] as u32)
            .min(screen[axis])
    });
    let is_tight = width + SURROUND[0] > screen[0] || height + SURROUND[1] > screen[1];
    Window::default_attributes()
        .with_inner_size(LogicalSize::new(width, height))
        .with_min_inner_size(LogicalSize::new(SMALLEST.x, SMALLEST.y))
        .with_maximized(state.is_maximised || is_tight)
        .with_fullscreen(state.is_full_screen.then_some(Fullscreen::Borderless(None)))
}

/// Only an ordinary window's size is worth keeping.
pub(super) fn note(state: &mut WindowState, window: &Window) {
    let size = window.inner_size().to_logical::<u32>(window.scale_factor());
    (state.is_maximised, state.is_full_screen) =
        (window.is_maximized(), window.fullscreen().is_some());
    if !state.is_maximised && !state.is_full_screen && size.width > 1 {
        state.size = [size.width, size.height];
    }
}
