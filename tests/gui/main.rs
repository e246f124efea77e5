//! The view, the interface and the real window. Tests that need an adapter or a display are ignored
//! here, and run by `scripts/test`.

mod access;
mod backup;
#[cfg(target_os = "linux")]
mod bot;
#[cfg(target_os = "linux")]
mod browser;
#[cfg(target_os = "linux")]
mod browser_page;
#[cfg(target_os = "linux")]
mod browser_phone;
#[cfg(target_os = "linux")]
mod browser_rooms;
#[cfg(target_os = "linux")]
mod chromium;
mod coach;
mod collections;
mod contests;
#[cfg(target_os = "linux")]
mod display;
mod driver;
#[cfg(target_os = "linux")]
mod drivers;
mod endings;
mod evening;
mod explore;
mod files;
mod history;
mod household;
mod identity;
mod in_view;
mod lesson;
mod messages;
mod monkey;
mod one_game;
mod online;
mod phone;
mod pixels;
mod play;
mod presses;
mod print;
mod puzzles;
mod records;
mod released;
#[cfg(target_os = "linux")]
mod released_page;
mod review;
mod screen;
mod settings;
mod solids;
mod stored_home;
mod strain;
mod study;
mod study_positions;
mod turning;
mod two_windows;
mod view;
#[cfg(target_os = "linux")]
mod window;
mod your_games;
