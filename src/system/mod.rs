//! All that touches the machine: files, sockets, clocks, sound and windows.

#[cfg(all(feature = "gui", not(target_family = "wasm")))]
pub mod desktop;
#[cfg(not(target_family = "wasm"))]
pub mod disk;
#[cfg(not(target_family = "wasm"))]
pub mod net;
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
pub mod pdf;
#[cfg(feature = "gui")]
pub mod sound;
#[cfg(all(feature = "gui", target_family = "wasm"))]
mod web;
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
pub mod window;
