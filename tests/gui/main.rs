//! The view, the interface and the real window. Tests that need an adapter or a display are ignored here, and run by
//! `scripts/test`.

mod access;
mod coach;
mod contests;
mod driver;
mod files;
mod history;
mod lesson;
mod monkey;
mod online;
mod pixels;
mod play;
mod puzzles;
mod screen;
mod settings;
mod strain;
mod view;
#[cfg(target_os = "linux")]
mod window;
