//! The real binary in a real window, on an X server of the test's own, with real mouse and key events.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use hypertac::{app::Launch, disk::read_game, view::View};

use crate::driver::{Driver, move_names};

const BINARY: &str = env!("CARGO_BIN_EXE_hypertac");

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Display {
    name: String,
    _server: Process,
}

impl Display {
    fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "2560x1600x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: server }
    }

    fn xdotool(&self, commands: &str) -> String {
        let output = Command::new("timeout")
            .args(["60", "xdotool"])
            .args(commands.split(' '))
            .env("DISPLAY", &self.name)
            .output()
            .unwrap();
        assert!(output.status.success(), "xdotool {commands}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    fn command(&self, home: &Path) -> Command {
        let mut command = Command::new(BINARY);
        command
            .env("DISPLAY", &self.name)
            .env_remove("WAYLAND_DISPLAY")
            .env("HYPERTAC_HOME", home)
            .env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    fn open(&self, command: &mut Command) -> Process {
        let app = Process(command.spawn().unwrap());
        let window = self.xdotool(&format!("search --sync --onlyvisible --pid {}", app.0.id()));
        self.xdotool(&format!("windowfocus --sync {window}"));
        wait_for_rest(&app);
        app
    }

    /// `layout` is the same app without a window, to say where the cells are.
    fn click(&self, layout: &Driver, cell: &str, scale: f32) {
        let at = layout.centre(cell) * scale;
        self.xdotool(&format!("mousemove {:.0} {:.0} click 1", at.x, at.y));
    }
}

fn wait_for(what: &str, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        sleep(Duration::from_millis(20));
    }
}

fn wait_for_moves(home: &Path, moves: &str) {
    wait_for(moves, || read_game(&home.join("current.htac")).is_ok_and(|record| move_names(&record) == moves));
}

/// Returns once the window's thread has slept for half a second without waking.
fn wait_for_rest(app: &Process) {
    let activity = || {
        let status = fs::read_to_string(format!("/proc/{}/status", app.0.id())).unwrap();
        status.lines().filter(|line| line.contains("ctxt_switches")).collect::<String>()
    };
    wait_for("the app to go idle", || {
        let before = activity();
        sleep(Duration::from_millis(500));
        activity() == before
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn a_whole_game_is_played_with_mouse_and_keys_across_a_kill() {
    for (backend, scale) in [("vulkan", 1.0), ("gl", 1.5), ("vulkan", 2.0)] {
        let (display, home) = (Display::start(), tempfile::tempdir().unwrap());
        let mut command = display.command(home.path());
        command.env("WGPU_BACKEND", backend).env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        let layout = |view| Driver::new(Launch { view: Some(view), ..Launch::default() });

        let app = display.open(&mut command);
        display.click(&layout(View::Whole), "2222", scale);
        display.xdotool("key space");
        wait_for_moves(home.path(), "2222 1111");
        display.xdotool("mousedown 1 mousemove_relative 90 40 mouseup 1 key Up Return ctrl+z ctrl+shift+z");
        wait_for_moves(home.path(), "2222 1111 1211");
        drop(app);

        let mut app = display.open(&mut command);
        for (view, cell) in [(View::Cubes, "3131"), (View::Flat, "3233")] {
            display.xdotool("key bracketright");
            wait_for_rest(&app);
            display.click(&layout(view), cell, scale);
        }
        wait_for_moves(home.path(), "2222 1111 1211 3131 3233");
        display.xdotool("getwindowfocus windowsize 1 1 sleep 0.3 windowunmap --sync sleep 0.3 windowmap --sync windowsize 900 700 windowfocus --sync");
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
    let mut server = Command::new(BINARY);
    server.args(["serve", "--memory", "--listen", "127.0.0.1:0"]).env_remove("RUST_LOG").stderr(Stdio::piped());
    let mut server = Process(server.spawn().unwrap());
    let mut log = BufReader::new(server.0.stderr.take().unwrap()).lines();
    let invitation = log
        .find_map(|line| Some(line.unwrap().split(' ').find(|word| word.starts_with("ws://"))?.to_owned() + "test"))
        .unwrap();

    let players = [(); 2].map(|()| {
        let (display, home) = (Display::start(), tempfile::tempdir().unwrap());
        let app = display.open(display.command(home.path()).args(["join", &invitation]));
        wait_for("a seat", || home.path().join("current.room.json").exists());
        (app, display, home)
    });
    let (layout, moves) = (Driver::new(Launch::default()), ["2222", "1111", "1211", "3131", "3233"]);
    for (ply, cell) in moves.into_iter().enumerate() {
        players[ply % 2].1.click(&layout, cell, 1.0);
        players.iter().for_each(|(_, _, home)| wait_for_moves(home.path(), &moves[..=ply].join(" ")));
    }
    for (_, _, home) in &players {
        wait_for("the library", || fs::read_dir(home.path().join("games")).is_ok_and(|games| games.count() == 1));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_driver_or_keyboard_library_is_named_without_a_panic() {
    let (display, home) = (Display::start(), tempfile::tempdir().unwrap());
    // The loader finds this first, and cannot load it.
    fs::write(home.path().join("libxkbcommon-x11.so.0"), "").unwrap();
    let no_drivers = [("VK_ICD_FILENAMES", "/none".as_ref()), ("__EGL_VENDOR_LIBRARY_FILENAMES", "/none".as_ref())];
    for (environment, advice) in
        [(&no_drivers[..], "mesa-vulkan-drivers"), (&[("LD_LIBRARY_PATH", home.path())], "libxkbcommon-x11-0")]
    {
        let output = display.command(home.path()).envs(environment.iter().copied()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains(advice), "{message}");
    }
}
