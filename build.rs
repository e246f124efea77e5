//! Takes in the web page, if `scripts/web` has built it from this source.

#[path = "web/stamp.rs"]
mod stamp;

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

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
    stamp::SOURCES
        .iter()
        .chain(&["web"])
        .for_each(|path| println!("cargo::rerun-if-changed={path}"));
    take_in_page(&PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()))
}

fn take_in_page(out: &Path) -> io::Result<()> {
    let (mut index, mut files) = (fs::read_to_string("web/unbuilt.html")?, String::new());
    match fs::read_to_string("web/dist/stamp") {
        Ok(stamp) if stamp == stamp::of_sources()? => {
            // By this the page knows that its address names a room, as on a static host it does
            // not.
            index = fs::read_to_string("web/dist/index.html")?.replacen(
                "<html",
                "<html data-served",
                1,
            );
            for file in fs::read_dir("web/dist/app")? {
                let file = file?;
                if let Some(name) = file.file_name().to_string_lossy().strip_suffix(".gz") {
                    files += &format!(
                        "({name:?}, include_bytes!({:?})),",
                        std::path::absolute(file.path())?
                    );
                }
            }
        }
        Ok(_) => println!(
            "cargo::warning=the web page is older than the source, and is left out; run scripts/web"
        ),
        Err(_) => {}
    }
    fs::write(out.join("index.html"), index)?;
    fs::write(out.join("gzipped.rs"), format!("&[{files}]"))
}
