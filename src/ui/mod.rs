//! What panels and pictures are made of. Nothing here knows which mode the app is in.

pub mod explanation;
pub mod figures;
pub mod picture;
pub mod rule_words;
pub mod widgets;
