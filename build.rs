//! Takes in the web page, if `scripts/web` has built it from this source.

#[path = "web/stamp.rs"]
mod stamp;

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        return Ok(());
    }
    #[cfg(feature = "windows-package")]
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resource = winresource::WindowsResource::new();
        resource
            .set_icon("packaging/windows/icon.ico")
            .set("ProductName", "Hypertac")
            .set("FileDescription", "Hypertac");
        resource.compile()?;
    }
    for path in stamp::SOURCES {
        println!("cargo::rerun-if-changed={path}");
    }
    println!("cargo::rerun-if-changed=web");

    let page = if has_current_page()? {
        built_page()?
    } else {
        Page {
            index: fs::read_to_string("web/unbuilt.html")?,
            gzipped: Vec::new(),
        }
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("index.html"), page.index)?;
    let list = format!("&[{}]", page.gzipped.join(", "));
    fs::write(out.join("gzipped.rs"), list)
}

struct Page {
    index: String,
    /// For each of its other files, Rust source for the name and the bytes.
    gzipped: Vec<String>,
}

fn has_current_page() -> io::Result<bool> {
    let Ok(stamp) = fs::read_to_string("web/dist/stamp") else {
        return Ok(false);
    };
    let is_current = stamp == stamp::of_sources()?;
    if !is_current {
        let warning = "the web page is older than the source, and is left out; run scripts/web";
        println!("cargo::warning={warning}");
    }
    Ok(is_current)
}

fn built_page() -> io::Result<Page> {
    // The mark tells the page that its address names a room. On a static host it does not.
    let unmarked = fs::read_to_string("web/dist/index.html")?;
    let index = unmarked.replacen("<html", "<html data-served", 1);

    let mut gzipped = Vec::new();
    for file in fs::read_dir("web/dist/app")? {
        let file = file?;
        if let Some(name) = file.file_name().to_string_lossy().strip_suffix(".gz") {
            let path = std::path::absolute(file.path())?;
            gzipped.push(format!("({name:?}, include_bytes!({path:?}))"));
        }
    }
    Ok(Page { index, gzipped })
}
