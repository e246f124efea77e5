//! Named texts that outlive the app, and what every stored format does with them.

use anyhow::{Context, Result, ensure};
use serde::{Serialize, de::DeserializeOwned};

use crate::record::{Record, decode_text};

/// Holds a name until it is dropped, or the program is killed.
pub type Claim = Box<dyn Send>;

/// Names are like `current.htac` or `games/x.htac`. Any method may block.
pub trait Storage: Send {
    /// `None` if there is no such text. It may stop just past the size of the largest game file.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>>;
    /// All or nothing, and for this user's eyes only.
    fn write(&self, name: &str, text: &str) -> Result<()>;
    fn rename(&self, old: &str, new: &str) -> Result<()>;
    fn remove(&self, name: &str) -> Result<()>;
    /// The names in a folder, without the folder's. The top one is `""`.
    fn list(&self, folder: &str) -> Vec<String>;
    /// `None` while another copy of the app holds the name.
    fn claim(&self, name: &str) -> Option<Claim>;
    /// Where to tell a person to look.
    fn locate(&self, name: &str) -> String;
}

impl dyn Storage + '_ {
    /// Renames to the first free name like `current.damaged-1.htac`, and says where that is.
    pub(super) fn set_aside(&self, name: &str, why: &str) -> Result<String> {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let mut names = (1..1000).map(|number: u32| format!("{stem}.{why}-{number}.{extension}"));
        let aside = names
            .find(|name| matches!(self.read(name), Ok(None)))
            .context("no name is free")?;
        self.rename(name, &aside).map(|()| self.locate(&aside))
    }

    pub(super) fn read_game(&self, name: &str) -> Result<Option<Record>> {
        Ok(self
            .read(name)?
            .map(|bytes| Record::from_saved(&bytes))
            .transpose()?)
    }

    /// A game that was read at the very limit of size or tags can pass it once the app has added
    /// its own.
    pub(super) fn write_game(&self, name: &str, text: &str) -> Result<()> {
        Record::from_saved(text.as_bytes()).context("it could not be read back")?;
        self.write(name, text)
    }

    /// An object with a `version` field. One that cannot be understood is set aside, and the error
    /// says where.
    pub(super) fn read_json<T: DeserializeOwned>(
        &self,
        name: &str,
        version: u32,
    ) -> Result<Option<T>> {
        self.read_json_with(name, version, |_| {})
    }

    /// The same, after `migrate` has brought an earlier version up to date. The file is not changed.
    pub(super) fn read_json_with<T: DeserializeOwned>(
        &self,
        name: &str,
        version: u32,
        migrate: fn(&mut serde_json::Value),
    ) -> Result<Option<T>> {
        let read = || -> Result<Option<T>> {
            let Some(bytes) = self.read(name)? else {
                return Ok(None);
            };
            let mut value: serde_json::Value = serde_json::from_str(&decode_text(&bytes))?;
            migrate(&mut value);
            let found = &value["version"];
            ensure!(!found.is_null(), "it has no version");
            ensure!(*found == version, "its version is {found}, not {version}");
            Ok(Some(serde_json::from_value(value)?))
        };
        read().with_context(|| {
            let kept = self.set_aside(name, "damaged");
            format!("cannot read {}", kept.unwrap_or_else(|_| self.locate(name)))
        })
    }

    pub(super) fn write_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.write(name, &(serde_json::to_string_pretty(value)? + "\n"))
    }
}
