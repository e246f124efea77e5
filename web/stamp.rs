//! Tells whether the page was built from the source as it now is.

use std::{fs, hash::Hasher, io, path::Path};

use fnv::FnvHasher;

pub const SOURCES: [&str; 5] = ["assets", "shaders", "src", "web/app", "web/index.html"];

pub fn of_sources() -> io::Result<String> {
    let mut hasher = FnvHasher::default();
    SOURCES
        .iter()
        .try_for_each(|source| absorb(Path::new(source), &mut hasher))?;
    Ok(format!("{:016x}", hasher.finish()))
}

fn absorb(path: &Path, hasher: &mut FnvHasher) -> io::Result<()> {
    if path.is_file() {
        // A checkout on Windows may have other line endings.
        fs::read(path)?
            .split(|&byte| byte == b'\r')
            .for_each(|part| hasher.write(part));
        return Ok(());
    }
    let mut entries = fs::read_dir(path)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| absorb(entry, hasher))
}
