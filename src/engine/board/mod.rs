//! A position as the searches hold it, with its legal moves and its symmetries.

pub(crate) mod bits;
pub(crate) mod grid;
mod legal;
#[doc(hidden)]
pub mod likeness;
pub(crate) mod stacks;
pub(crate) mod symmetry;
pub(crate) mod tactics;
