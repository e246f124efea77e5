//! Where things are kept.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::AppStrategy;

#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// `HYPERTAC_HOME`, or else the platform's usual folders.
    pub fn find() -> Result<Self> {
        if let Some(home) = std::env::var_os("HYPERTAC_HOME").filter(|home| !home.is_empty()) {
            return Ok(Self::under(Path::new(&home)));
        }
        let platform = etcetera::app_strategy::choose_native_strategy(etcetera::AppStrategyArgs {
            top_level_domain: String::new(),
            author: String::new(),
            app_name: "Hypertac".to_owned(),
        })
        .context("there is no home folder to keep games in; set HYPERTAC_HOME to one")?;
        Ok(Self { config: platform.config_dir(), data: platform.data_dir() })
    }

    pub fn under(home: &Path) -> Self {
        Self { config: home.to_owned(), data: home.to_owned() }
    }
}
