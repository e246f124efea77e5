//! A file from `assets/` that is built into the program.

use super::format::{self, DataError};
use crate::rules::Board;

pub(crate) struct Asset {
    pub(crate) path: &'static str,
    pub(crate) text: &'static str,
}

/// The [`Asset`] at this path under `assets/`.
macro_rules! asset {
    ($path:literal) => {
        $crate::engine::data::asset::Asset {
            path: $path,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $path)),
        }
    };
}
pub(crate) use asset;

impl Asset {
    /// Panics if the file does not parse. That is a fault of the build, which no user can cause or
    /// mend, and playing on without the file would hide it.
    pub(crate) fn read<T>(&self, parse: impl FnOnce(&str) -> Result<T, DataError>) -> T {
        match parse(self.text) {
            Ok(value) => value,
            Err(error) => panic!("the built-in assets/{} is damaged: {error}", self.path),
        }
    }

    /// The board that the header names. The rest of the file is not read.
    pub(crate) fn board(&self, kind: &str) -> Board {
        self.read(|text| Ok(format::read(text, kind)?.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "assets/ladders/bad.txt is damaged: line 1"]
    fn a_damaged_asset_is_named_and_never_passed_over() {
        let asset = Asset {
            path: "ladders/bad.txt",
            text: "hypertac ladder 1 9x9 classic",
        };
        asset.board("ladder");
    }
}
