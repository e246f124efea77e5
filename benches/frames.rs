//! Whole frames at 1280×800, panels included, while the board turns: `cargo bench --bench frames`.
//!
//! A frame's time runs from its input to the driver's last pixel. Our share is the part before it
//! is submitted.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use egui::{Pos2, Rect, vec2};
use hypertac::{
    app::{App, Launch},
    modes::{
        Action, CameraAction, Command, Dialog, Start,
        exhibit::{Exhibit, Topic},
        forms::LibraryFilter,
    },
    record::Record,
    render::{Gpu, Offscreen, UiFrame},
    rules::{Board, Cell, Position},
    store::Settings,
    system::desktop::Desktop,
    system::disk::Folders,
    system::sound::Speaker,
    view::{Axes, Detail, Plane, View},
};

const FRAMES: usize = 200;

struct Rig {
    ctx: egui::Context,
    app: App,
    offscreen: Offscreen,
    size: [u32; 2],
    time: f64,
    home: tempfile::TempDir,
}

impl Rig {
    fn new(gpu: &Gpu, size: [u32; 2], launch: Launch) -> Self {
        let ctx = egui::Context::default();
        let home = tempfile::tempdir().unwrap();
        let folders = Box::new(Folders::under(home.path()));
        let clipboard = Arc::new(Mutex::new(|| None));
        let app = App::new(
            &ctx,
            Desktop::open(&ctx, folders, Speaker::unplugged().0, clipboard),
            launch,
        );
        Self {
            ctx,
            app,
            offscreen: Offscreen::new(gpu, size).unwrap(),
            size,
            time: 0.0,
            home,
        }
    }

    /// Our share of the frame, then all of it.
    fn frame(&mut self) -> [Duration; 2] {
        let started = Instant::now();
        self.time += 1.0 / 60.0;
        let screen =
            Rect::from_min_size(Pos2::ZERO, vec2(self.size[0] as f32, self.size[1] as f32));
        let input = egui::RawInput {
            screen_rect: Some(screen),
            time: Some(self.time),
            ..Default::default()
        };
        let output = self.ctx.run_ui(input, |ui| self.app.update(ui));
        self.offscreen
            .compositor
            .update_textures(output.textures_delta);
        self.offscreen.draw(&UiFrame::new(
            &self.ctx,
            output.shapes,
            self.app.services().settings.theme.palette().ground,
        ));
        let ours = started.elapsed();
        self.offscreen.finish().unwrap();
        [ours, started.elapsed()]
    }
}

/// Random moves that leave the game unfinished.
fn game(shape: &str, rules: &str, moves: usize) -> Record {
    let mut position =
        Position::new(Board::new(shape.parse().unwrap(), rules.parse().unwrap()).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    while position.moves().len() < moves {
        position
            .play(
                random
                    .choice(position.legal_moves().collect::<Vec<Cell>>())
                    .unwrap(),
            )
            .unwrap();
        if position.outcome().is_some() {
            position.undo();
        }
    }
    Record::new(position)
}

fn measure(gpu: &Gpu, size: [u32; 2], (shape, rules, moves, view): (&str, &str, usize, View)) {
    let mut rig = Rig::new(
        gpu,
        size,
        Launch {
            game: Some(game(shape, rules, moves)),
            view: Some(view),
            ..Launch::default()
        },
    );
    let is_open = is_asked("drawers");
    let settings = Settings {
        show_moves: is_open,
        show_view_controls: is_open,
        effects: if is_asked("full") {
            Detail::Full
        } else {
            Detail::Auto
        },
        ..rig.app.services().settings.clone()
    };
    rig.app.perform(Action::Configure(settings));
    if is_asked("closed") {
        rig.app.perform(CameraAction::Openness(0.0).into());
    }
    let planes: &[Plane] = if is_asked("3d") {
        &[Plane::Zx]
    } else {
        &[Plane::Xw, Plane::Zx]
    };
    for _ in 0..10 {
        rig.frame();
    }
    let first = rig.offscreen.read().unwrap();
    let before = rig.offscreen.compositor.stats();
    let times: Vec<[Duration; 2]> = (0..FRAMES)
        .map(|_| {
            for &plane in planes {
                rig.app
                    .perform(CameraAction::Turn(Axes::Screen, plane, 0.01).into());
            }
            rig.frame()
        })
        .collect();
    let after = rig.offscreen.compositor.stats();
    assert_eq!(
        after.scene_uploads, before.scene_uploads,
        "turning rebuilt the scene"
    );
    assert_eq!(
        first == rig.offscreen.read().unwrap(),
        view == View::Flat && is_asked("3d"),
        "only flat boards stay still, and only in 3D"
    );

    println!(
        "{shape:8} {rules:10} {moves:3} moves, {:9}: {}, {} board draw calls",
        view.label(shape.parse().unwrap()),
        summary(&times),
        (after.draw_calls - before.draw_calls) / FRAMES,
    );
}

fn summary(times: &[[Duration; 2]]) -> String {
    let percentile = |part: usize, percent: usize| {
        let mut sorted: Vec<Duration> = times.iter().map(|time| time[part]).collect();
        sorted.sort_unstable();
        sorted[FRAMES * percent / 100].as_secs_f64() * 1e3
    };
    format!(
        "median {:5.2} ms, 95th percentile {:5.2} ms, our share {:4.2} ms",
        percentile(1, 50),
        percentile(1, 95),
        percentile(0, 50),
    )
}

/// Explore, with the cut moving corner first through the middle half of the board, where it cuts the
/// most cells.
fn section(gpu: &Gpu, size: [u32; 2], (shape, moves): (&str, usize)) {
    let position = game(shape, "most-lines", moves).position().clone();
    let exhibit = Exhibit {
        has_pieces: moves > 0,
        ..Exhibit::new(position.board()).about(Topic::Section)
    };
    let mut rig = Rig::new(gpu, size, Launch::default());
    rig.app.perform(Start::Explore(Box::new(position)).into());
    let mut frame_at = |depth: f32| {
        rig.app
            .perform(Action::Exhibit(Exhibit { depth, ..exhibit }));
        rig.frame()
    };
    for _ in 0..10 {
        frame_at(-0.5);
    }
    let depths = (0..FRAMES).map(|frame| frame as f32 / FRAMES as f32 - 0.5);
    let times: Vec<[Duration; 2]> = depths.map(frame_at).collect();
    assert!(rig.app.mode().figure(rig.app.services()).is_some());
    println!("{shape:8} section    {moves:3} moves: {}", summary(&times));
}

fn is_asked(word: &str) -> bool {
    std::env::args().any(|argument| argument == word)
}

fn resident_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?
        .trim_end_matches("kB")
        .trim()
        .parse()
        .ok()?;
    Some(kib / 1024.0)
}

/// Plays whole games, drawing a small frame after each move.
fn soak(gpu: &Gpu) {
    let mut rig = Rig::new(gpu, [480, 360], Launch::default());
    let mut random = fastrand::Rng::with_seed(1);
    for game in 1..=1100 {
        while let Some(cell) = random.choice(
            rig.app
                .mode()
                .position()
                .legal_moves()
                .collect::<Vec<Cell>>(),
        ) {
            rig.app.perform(Action::Place(cell));
            rig.frame();
        }
        assert!(rig.app.mode().position().outcome().is_some());
        rig.app.perform(Command::Rematch.into());
        if let Some(mib) = resident_mib().filter(|_| game % 500 == 100) {
            println!("after {game:4} games: {mib:.1} MiB resident");
        }
    }
}

/// Opens a library of 10,000 games.
fn library(gpu: &Gpu) {
    const GAMES: usize = 10_000;
    let mut rig = Rig::new(gpu, [1280, 800], Launch::default());
    let folder = rig.home.path().join("games");
    let text = game("4x4x4", "gravity", 30).to_string();
    std::fs::create_dir(&folder).unwrap();
    for number in 0..GAMES {
        std::fs::write(folder.join(format!("{number:05}.htac")), &text).unwrap();
    }
    for _ in 0..10 {
        rig.frame();
    }
    let started = Instant::now();
    rig.app
        .perform(Dialog::Library(LibraryFilter::default()).into());
    for count in [1, GAMES] {
        while rig.app.library().rows().len() < count {
            rig.frame();
        }
        println!("{count:5} listed after {:.2?}", started.elapsed());
    }
    assert!(
        rig.app
            .library()
            .rows()
            .iter()
            .all(|row| row.summary.is_ok())
    );
    rig.app.perform(
        Dialog::Library(LibraryFilter {
            player: "player 2".into(),
            ..LibraryFilter::default()
        })
        .into(),
    );
    let mut times: Vec<[Duration; 2]> = (0..FRAMES).map(|_| rig.frame()).collect();
    times.sort_unstable();
    println!(
        "while filtering: median frame {:.1?}, our share {:.1?}",
        times[FRAMES / 2][1],
        times[FRAMES / 2][0]
    );
}

/// With `library`, times a large library, and with `soak`, measures memory over many games instead.
/// With `4k`, draws at 3840×2160. With `drawers`, both are open. With `3d`, the board turns only in
/// 3D. With `full`, the effects that are meant for a GPU are on. With `closed`, the view is.
fn main() {
    let gpu = Gpu::headless().unwrap();
    println!(
        "{} on {}",
        gpu.adapter.get_info().name,
        gpu.adapter.get_info().backend
    );
    if is_asked("library") {
        return library(&gpu);
    }
    if is_asked("soak") {
        return soak(&gpu);
    }
    let size = if is_asked("4k") {
        [3840, 2160]
    } else {
        [1280, 800]
    };
    for case in [
        ("3x3x3x3", "classic", 14, View::Whole),
        ("3x3x3x3", "classic", 14, View::Cubes),
        ("3x3x3x3", "classic", 14, View::Flat),
        ("3x3x3x3", "most-lines", 40, View::Whole),
        ("4x4x4x4", "most-lines", 128, View::Whole),
        ("5x5x5x5", "classic", 312, View::Whole),
        ("5x5x5x5", "most-lines", 312, View::Whole),
        ("4x4x4", "gravity", 30, View::Whole),
        ("4x4x4x4", "gravity", 60, View::Whole),
    ] {
        measure(&gpu, size, case);
    }
    for case in [("3x3x3x3", 0), ("3x3x3x3", 40), ("5x5x5x5", 312)] {
        section(&gpu, size, case);
    }
}
