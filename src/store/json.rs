//! Small JSON files with a `version` field.

use std::{fs::File, path::Path};

use anyhow::{Context, Result, ensure};
use serde::{Serialize, de::DeserializeOwned};

use super::files::{read_limited, set_aside, write_own};
use crate::record::decode_text;

/// `None` if there is no file. One that cannot be understood is set aside, and the error says where.
pub(super) fn load<T: DeserializeOwned>(path: &Path, version: u32) -> Result<Option<T>> {
    let read = || -> Result<T> {
        let value: serde_json::Value = serde_json::from_str(&decode_text(&read_limited(File::open(path)?)?))?;
        ensure!(value["version"] == version, "its version is not {version}");
        Ok(serde_json::from_value(value)?)
    };
    let kept = || set_aside(path, "damaged").unwrap_or_else(|_| path.to_owned());
    path.exists().then(read).transpose().with_context(|| format!("cannot read {}", kept().display()))
}

pub(super) fn save(path: &Path, value: &impl Serialize) -> Result<()> {
    write_own(path, &(serde_json::to_string_pretty(value)? + "\n"))
}
