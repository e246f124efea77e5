//! The files in `assets/`, and the text format that they share.

pub(crate) mod asset;
pub(crate) mod format;
