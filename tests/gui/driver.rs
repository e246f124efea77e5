//! The whole app under egui_kittest, driven as a player would drive it.

use std::{
    path::PathBuf,
    rc::Rc,
    sync::mpsc::Receiver,
    time::{Duration, Instant},
};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, vec2};
use egui_kittest::{Harness, kittest::Queryable};
use hypertac::{
    app::{App, Launch},
    record::{Record, cell_name, parse_cell},
    sound::{Cue, Speaker},
    state::State,
    store::{Folders, Library, read_game},
    view::Projection,
};
use tempfile::TempDir;

pub const WIDE: Vec2 = vec2(1280.0, 800.0);

pub struct Driver {
    pub harness: Harness<'static, Option<App>>,
    pub home: Rc<TempDir>,
    pub cues: Receiver<Cue>,
}

pub fn new_home() -> Rc<TempDir> {
    Rc::new(tempfile::tempdir().unwrap())
}

pub fn game(text: &str) -> Launch {
    Launch { game: Some(text.parse().unwrap()), ..Launch::default() }
}

pub fn move_names(record: &Record) -> String {
    let position = record.position();
    position.moves().iter().map(|&cell| cell_name(position.board().shape(), cell)).collect::<Vec<_>>().join(" ")
}

impl Driver {
    pub fn new(launch: Launch) -> Self {
        Self::open(new_home(), launch, WIDE, 1.0)
    }

    pub fn open(home: Rc<TempDir>, launch: Launch, size: Vec2, scale: f32) -> Self {
        let (speaker, cues) = Speaker::unplugged();
        let (folders, mut parts) = (Folders::under(home.path()), Some((speaker, launch)));
        // The first frame only makes the app, whose fonts take effect from the next.
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match (app, parts.take()) {
            (Some(app), _) => {
                let mut root = egui::Ui::new(
                    ui.ctx().clone(),
                    egui::Id::unique("app"),
                    egui::UiBuilder::new().max_rect(ui.ctx().content_rect()),
                );
                app.update(&mut root);
            }
            (slot, parts) => *slot = parts.map(|(speaker, launch)| App::new(ui.ctx(), &folders, speaker, launch)),
        };
        let builder =
            Harness::builder().with_size(size).with_pixels_per_point(scale).with_step_dt(0.1).with_max_steps(200);
        let mut driver = Self { harness: builder.build_ui_state(frame, None), home, cues };
        driver.harness.run_steps(3);
        driver
    }

    /// Without a chance to save anything, as after a kill.
    pub fn relaunch(self) -> Self {
        let home = Rc::clone(&self.home);
        drop(self);
        Self::open(home, Launch::default(), WIDE, 1.0)
    }

    pub fn app(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn state(&self) -> &State {
        self.harness.state().as_ref().unwrap().state()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn saved(&self) -> Record {
        read_game(&self.path("current.htac")).unwrap()
    }

    pub fn moves(&self) -> String {
        move_names(&self.saved())
    }

    pub fn library(&self) -> Vec<String> {
        let library = Library::new(self.home.path());
        library.list().iter().map(|id| move_names(&library.load(id).unwrap())).collect()
    }

    pub fn board_rect(&self) -> Rect {
        self.harness.get_by_label("Board").rect()
    }

    pub fn projection(&self) -> Projection {
        let framing = self.state().stage.camera.framing(self.state().settings.optics());
        Projection::new(&framing, <[f32; 2]>::from(self.board_rect().size()).into())
    }

    pub fn centre(&self, name: &str) -> Pos2 {
        let centre = self.projection().centre(parse_cell(self.state().stage.shape, name).unwrap());
        self.board_rect().min + vec2(centre.x, centre.y)
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.step();
    }

    pub fn drag(&mut self, path: &[Pos2], button: PointerButton, modifiers: Modifiers) {
        self.send(Event::ModifiersChanged(modifiers));
        self.send(Event::PointerMoved(path[0]));
        self.send(Event::PointerButton { pos: path[0], button, pressed: true, modifiers });
        path[1..].iter().for_each(|&pos| self.send(Event::PointerMoved(pos)));
        self.send(Event::PointerButton { pos: path[path.len() - 1], button, pressed: false, modifiers });
        self.send(Event::ModifiersChanged(Modifiers::NONE));
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.drag(&[pos], PointerButton::Primary, Modifiers::NONE);
    }

    pub fn play(&mut self, names: &str) {
        names.split_whitespace().for_each(|name| self.click_at(self.centre(name)));
    }

    /// Clicks the control with this accessible name.
    pub fn click(&mut self, name: &str) {
        self.harness.get_by_label(name).click();
        self.harness.run_steps(4);
    }

    pub fn type_into(&mut self, name: &str, text: &str) {
        self.click(name);
        self.keys_with(Modifiers::COMMAND, &[Key::A]);
        self.send(Event::Text(text.to_owned()));
        self.harness.step();
    }

    pub fn keys(&mut self, keys: &[Key]) {
        self.keys_with(Modifiers::NONE, keys);
    }

    pub fn keys_with(&mut self, modifiers: Modifiers, keys: &[Key]) {
        for &key in keys {
            self.harness.key_press_modifiers(modifiers, key);
            self.harness.run_steps(3);
        }
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Until every animation has ended. It fails if the app never goes idle.
    pub fn settle(&mut self) {
        self.harness.run();
    }

    /// For work on other threads.
    pub fn wait_until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !is_done(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(10));
            self.harness.step();
        }
        self.harness.run_steps(2);
    }
}
