//! The real binary in a real window, on an X server of the test's own, with real mouse and key
//! events.

use std::fs;

use hypertac::{app::Launch, view::View};

use crate::{
    display::{Display, serve, wait_for, wait_for_moves, wait_for_rest},
    driver::Driver,
};

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn a_whole_game_is_played_with_mouse_and_keys_across_a_kill() {
    for (backend, scale) in [("vulkan", 1.0), ("gl", 1.5), ("vulkan", 2.0)] {
        let display = Display::start();
        let home = tempfile::tempdir().unwrap();
        let mut command = display.command(home.path());
        command
            .env("WGPU_BACKEND", backend)
            .env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        let layout = |view| {
            Driver::new(Launch {
                view: Some(view),
                ..Launch::default()
            })
        };

        let app = display.open(&mut command);
        display.click(&layout(View::Whole), "2222", scale);
        display.xdotool("key Right Left space");
        wait_for_moves(home.path(), "2222 1111");
        display.xdotool(
            "mousedown 1 mousemove_relative 90 40 mouseup 1 key Up Return ctrl+z ctrl+shift+z",
        );
        wait_for_moves(home.path(), "2222 1111 1211");
        drop(app);

        let mut app = display.open(&mut command);
        for (view, cell) in [(View::Cubes, "3131"), (View::Flat, "3233")] {
            display.xdotool("key bracketright");
            wait_for_rest(&app);
            display.click(&layout(view), cell, scale);
        }
        wait_for_moves(home.path(), "2222 1111 1211 3131 3233");
        display.xdotool(
            "getwindowfocus windowsize 1 1 sleep 0.3 windowunmap --sync sleep 0.3 windowmap --sync \
             windowsize 900 700 windowfocus --sync",
        );
        wait_for_rest(&app);
        display.xdotool("key r");
        wait_for_moves(home.path(), "");
        display.xdotool("key ctrl+q");
        assert!(app.0.wait().unwrap().success());
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn two_windows_play_each_other_through_a_server() {
    let (_server, port) = serve();
    let invitation = format!("ws://127.0.0.1:{port}/test");
    let join = || {
        let display = Display::start();
        let home = tempfile::tempdir().unwrap();
        let app = display.open(display.command(home.path()).args(["join", &invitation]));
        wait_for("a seat", || home.path().join("current.room.json").exists());
        (app, display, home)
    };
    let players = [join(), join()];
    let layout = Driver::new(Launch::default());
    let moves = ["2222", "1111", "1211", "3131", "3233"];
    for (ply, cell) in moves.into_iter().enumerate() {
        let (_, display, _) = &players[ply % 2];
        display.click(&layout, cell, 1.0);
        for (_, _, home) in &players {
            wait_for_moves(home.path(), &moves[..=ply].join(" "));
        }
    }
    for (_, _, home) in &players {
        wait_for("the library", || {
            fs::read_dir(home.path().join("games")).is_ok_and(|games| games.count() == 1)
        });
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_driver_or_keyboard_library_is_named_without_a_panic() {
    let display = Display::start();
    let home = tempfile::tempdir().unwrap();
    // The loader finds this first, and cannot load it.
    fs::write(home.path().join("libxkbcommon-x11.so.0"), "").unwrap();
    let no_drivers = [
        ("VK_ICD_FILENAMES", "/none".as_ref()),
        ("__EGL_VENDOR_LIBRARY_FILENAMES", "/none".as_ref()),
    ];
    for (environment, advice) in [
        (&no_drivers[..], "mesa-vulkan-drivers"),
        (&[("LD_LIBRARY_PATH", home.path())], "libxkbcommon-x11-0"),
    ] {
        let output = display
            .command(home.path())
            .envs(environment.iter().copied())
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains(advice),
            "{message}"
        );
    }
}
