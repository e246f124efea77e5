//! How the window was left.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Storage;

const NAME: &str = "window.json";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowState {
    version: u32,
    /// In points, when it is neither of the other two.
    pub size: [u32; 2],
    pub is_maximised: bool,
    pub is_full_screen: bool,
}

impl Default for WindowState {
    fn default() -> Self {
        Self {
            version: VERSION,
            size: [1280, 800],
            is_maximised: false,
            is_full_screen: false,
        }
    }
}

impl WindowState {
    /// An unreadable file is set aside, and the window opens as it first did.
    pub fn load(storage: &dyn Storage) -> Self {
        match storage.read_json(NAME, VERSION) {
            Ok(state) => state.unwrap_or_default(),
            Err(error) => {
                log::warn!("{error:#}");
                Self::default()
            }
        }
    }

    pub fn save(&self, storage: &dyn Storage) -> Result<()> {
        storage.write_json(NAME, self)
    }
}
