//! Where things are kept.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use etcetera::AppStrategy;

use super::files::{entries_of, read_limited, remove_old_drafts, write_own};
use crate::store::{Claim, Storage};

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
        Ok(Self {
            config: platform.config_dir(),
            data: platform.data_dir(),
        })
    }

    pub fn under(home: &Path) -> Self {
        Self {
            config: home.to_owned(),
            data: home.to_owned(),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        if name.starts_with("settings.") {
            self.config.join(name)
        } else {
            self.data.join(name)
        }
    }
}

impl Storage for Folders {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match File::open(self.path(name)).and_then(read_limited) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(None),
                _ => Err(error.into()),
            },
        }
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        write_own(&self.path(name), text)
    }

    fn rename(&self, old: &str, new: &str) -> Result<()> {
        fs::rename(self.path(old), self.path(new))
            .with_context(|| format!("cannot move {}", self.locate(old)))
    }

    fn remove(&self, name: &str) -> Result<()> {
        fs::remove_file(self.path(name))
            .with_context(|| format!("cannot delete {}", self.locate(name)))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        entries_of(&self.path(folder))
            .iter()
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect()
    }

    /// Where locks do not work, as on a read-only disk, every claim succeeds.
    fn claim(&self, name: &str) -> Option<Claim> {
        fs::create_dir_all(&self.data).ok();
        remove_old_drafts(&self.data);
        let opened = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(self.path(name));
        let Ok(file) = opened else {
            return Some(Box::new(()));
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            Ok(()) | Err(TryLockError::Error(_)) => Some(Box::new(file)),
        }
    }

    fn locate(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }
}
