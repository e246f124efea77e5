//! Short generated sounds.

#[cfg(all(
    any(feature = "sound", not(target_os = "linux")),
    not(target_family = "wasm")
))]
mod output;
#[cfg(not(target_family = "wasm"))]
mod speaker;
#[cfg(any(feature = "sound", not(target_os = "linux")))]
pub(crate) mod synth;

#[cfg(not(target_family = "wasm"))]
pub use speaker::Speaker;
