//! The real window on a driver that fails, and under a window manager.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use hypertac::{store::WindowState, system::disk::Folders};
use serde_json::json;

use crate::display::{BINARY, Display, Process, wait_for, wait_for_moves, wait_for_rest};

/// Puts `failing_driver.c` in place of Mesa's Vulkan, and the log in a file.
fn sabotage(command: &mut Command, folder: &Path, failure: &str) -> impl Fn() -> String + use<> {
    let library = folder.join("driver.so");
    let manifest = folder.join("driver.json");
    let log = folder.join("log");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/gui/failing_driver.c");
    let mut gcc = Command::new("gcc");
    gcc.args(["-shared", "-fPIC", source, "-ldl", "-o"])
        .arg(&library);
    assert!(gcc.status().unwrap().success());
    let driver = json!({
        "file_format_version": "1.0.0",
        "ICD": {"library_path": library, "api_version": "1.3.0"},
    });
    fs::write(&manifest, driver.to_string()).unwrap();
    command
        .env("VK_ICD_FILENAMES", manifest)
        .env("FAIL", failure)
        .env("FAIL_FILE", folder.join("fail"));
    command
        .env("RUST_LOG", "hypertac=debug")
        .stderr(fs::File::create(&log).unwrap());
    move || fs::read_to_string(&log).unwrap()
}

#[test]
#[ignore = "needs Xvfb, xdotool, gcc and Mesa"]
fn a_device_lost_in_mid_frame_is_replaced_and_play_goes_on() {
    let display = Display::start();
    let home = tempfile::tempdir().unwrap();
    let mut command = display.command(home.path());
    let log = sabotage(&mut command, home.path(), "submit");
    let mut app = display.open(&mut command);
    for (losses, cell) in [(1, "2222"), (2, "1111")] {
        fs::write(home.path().join("fail"), "").unwrap();
        display.xdotool(&format!("type {cell}"));
        wait_for("a new device", || {
            log().matches("first frame").count() == losses + 1
        });
        wait_for_rest(&app);
    }
    wait_for_moves(home.path(), "2222 1111");
    display.xdotool("key ctrl+q");
    assert!(
        app.0.wait().unwrap().success() && !log().contains("crashed"),
        "{}",
        log()
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, gcc and Mesa"]
fn an_adapter_that_cannot_configure_the_window_is_passed_over_for_gl() {
    let display = Display::start();
    let home = tempfile::tempdir().unwrap();
    let mut command = display.command(home.path());
    let log = sabotage(&mut command, home.path(), "swapchain");
    let _app = display.open(&mut command);
    wait_for("a frame", || log().contains("first frame"));
    assert!(
        log().contains("passing over") && log().contains(" on gl"),
        "{}",
        log()
    );
}

#[test]
#[ignore = "needs gcc and Mesa"]
fn a_device_lost_during_an_export_is_an_error_that_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let out = tempfile::tempdir().unwrap();
    let mut command = Command::new(BINARY);
    command
        .args(["render", "--size", "200x200", "--unfold", "--out"])
        .arg(out.path().join("a.gif"));
    let log = sabotage(
        command.env_remove("XDG_RUNTIME_DIR").env_remove("DISPLAY"),
        folder.path(),
        "submit",
    );
    let mut export = Process(command.spawn().unwrap());
    wait_for("the device", || log().contains("drawing with"));
    std::thread::sleep(std::time::Duration::from_millis(100));
    assert_eq!(fs::read_dir(&out).unwrap().count(), 0);
    fs::write(folder.path().join("fail"), "").unwrap();
    assert_eq!(export.0.wait().unwrap().code(), Some(1), "{}", log());
    assert_eq!(fs::read_dir(&out).unwrap().count(), 0);
    assert!(
        log().contains("the graphics driver stopped answering")
            && !log().contains("XDG_RUNTIME_DIR"),
        "{}",
        log()
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, Openbox and a graphics adapter"]
fn the_window_fits_a_small_screen_and_comes_back_as_it_was_left() {
    let display = Display::of_size("1024x768");
    let home = tempfile::tempdir().unwrap();
    let mut manager = Command::new("openbox");
    manager
        .env("DISPLAY", &display.name)
        .env("HOME", home.path())
        .stderr(Stdio::null());
    let _manager = Process(
        manager
            .arg("--startup")
            .arg(format!("touch {}/managed", home.path().display()))
            .spawn()
            .unwrap(),
    );
    wait_for("the window manager", || {
        home.path().join("managed").exists()
    });
    let size = || {
        let geometry = display.xdotool("getactivewindow getwindowgeometry");
        let (_, size) = geometry.rsplit_once(' ').unwrap();
        let (width, height) = size.split_once('x').unwrap();
        [width.parse().unwrap(), height.parse().unwrap()]
    };
    let visit = |is_right: &dyn Fn([u32; 2]) -> bool, keys: &str| {
        let mut app = display.open(&mut display.command(home.path()));
        wait_for("the right size", || is_right(size()));
        display.xdotool(keys);
        display.xdotool("sleep 1 key ctrl+q");
        assert!(app.0.wait().unwrap().success());
    };
    // The title bar takes the rest of the height.
    visit(
        &|[width, height]| width == 1024 && (700..760).contains(&height),
        "key Escape",
    );
    fs::write(
        home.path().join("window.json"),
        include_str!("../fixtures/window-v1.json"),
    )
    .unwrap();
    visit(
        &|size| size == [900, 600],
        "getactivewindow windowsize 800 500",
    );
    visit(&|size| size == [800, 500], "key F11");
    visit(&|size| size == [1024, 768], "key F11");
    assert_eq!(
        WindowState::load(&Folders::under(home.path())).size,
        [800, 500]
    );
}
