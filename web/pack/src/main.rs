//! Turns the compiled game into `web/dist`. `scripts/web` runs this from the project's root.

#[path = "../../stamp.rs"]
mod stamp;

use std::{
    fs::{self, File},
    num::NonZero,
    path::Path,
};

use anyhow::{Context, Result, ensure};
use zopfli::{Format, Options};

const MOST_GZIPPED_BYTES: usize = 3_000_000;

fn main() -> Result<()> {
    let compiled = std::env::args()
        .nth(1)
        .context("give the path of hypertac.wasm")?;
    let (dist, app) = (Path::new("web/dist"), Path::new("web/dist/app"));
    if dist.exists() {
        fs::remove_dir_all(dist)?;
    }
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(compiled)
        .web(true)?
        .typescript(false)
        .remove_name_section(true)
        .generate(app)?;
    for script in fs::read_dir("web/app")? {
        let script = script?;
        fs::copy(script.path(), app.join(script.file_name()))?;
    }
    fs::copy("assets/icon.svg", app.join("icon.svg"))?;
    let bytes = fs::metadata(app.join("hypertac_bg.wasm"))?
        .len()
        .to_string();
    fs::write(
        dist.join("index.html"),
        fs::read_to_string("web/index.html")?.replace("WASM_BYTES", &bytes),
    )?;

    // Zopfli writes ordinary gzip, a twentieth smaller. Its first pass gains nearly all of that.
    let options = Options {
        iteration_count: NonZero::<u64>::MIN,
        ..Options::default()
    };
    let mut total = 0;
    for file in fs::read_dir(app)?.collect::<Result<Vec<_>, _>>()? {
        let mut gzipped = Vec::new();
        zopfli::compress(
            options,
            Format::Gzip,
            File::open(file.path())?,
            &mut gzipped,
        )?;
        total += gzipped.len();
        fs::write(file.path().with_added_extension("gz"), gzipped)?;
    }
    ensure!(
        total <= MOST_GZIPPED_BYTES,
        "the page is {total} bytes gzipped, and may be {MOST_GZIPPED_BYTES}"
    );
    fs::write(dist.join("stamp"), stamp::of_sources()?)?;
    println!(
        "The page is in web/dist, and is {:.2} MB gzipped. The next cargo build takes it in.",
        total as f64 / 1e6
    );
    Ok(())
}
