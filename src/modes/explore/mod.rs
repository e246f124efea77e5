//! Explore: the board's own lines and sections, freely or as a lesson. It leaves the game alone.

mod controls;
mod lesson;
mod panel;
mod playback;
mod words;

use std::{f32::consts::FRAC_PI_2, time::Duration};

use glam::{Mat4, Vec2};

use self::{lesson::Lesson, playback::Playback};
use super::{
    Action, Activity, Command, Cx, Presence, Services, Start, Walk,
    catalogue::Demonstration,
    exhibit::{Exhibit, Topic},
    forms::TrainTab,
};
use crate::{
    game::Time,
    rules::{Cell, Diagram, Player, Position},
    store::SavedActivity,
    ui::figures::{Figure, SectionFigure, ShellFigure},
    view::{Marks, Preset, View, section::Cut},
};

const RADIANS_PER_POINT: f32 = 0.008;
/// A slower frame than this slows the exhibit down, and skips none of it.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// Of a cell that is only grazed, on the scale of [`Marks::heat`].
const LEAST_HEAT: f32 = 0.3;
/// A piece would be lost on a brighter tile.
const MOST_HEAT_UNDER_PIECES: f32 = 0.55;

pub struct Explorer {
    pub exhibit: Exhibit,
    pub lesson: Option<Lesson>,
    /// What was on the board when Explore was opened.
    game: Position,
    /// The exhibit's board, with the game's pieces or without.
    position: Position,
    playback: Playback,
    /// The board's, as of the last update.
    turn: Mat4,
    updated_at: Time,
}

impl Explorer {
    pub(super) fn new(game: Position, services: &mut Services) -> Self {
        let exhibit = Exhibit::new(game.board());
        services.set_board(exhibit.shape(), services.settings.view);
        Self {
            exhibit,
            lesson: None,
            position: Position::new(exhibit.board),
            game,
            playback: Playback::default(),
            turn: services.board.camera.shown_turn(),
            updated_at: services.timer.now(),
        }
    }

    pub(super) fn teaching(
        demonstration: &'static Demonstration,
        step: usize,
        services: &mut Services,
    ) -> Self {
        let lesson = Lesson::new(demonstration, step);
        let exhibit = lesson.exhibit_before();
        let mut explorer = Self::new(Position::new(exhibit.board), services);
        services.board.camera.set_view(View::Whole);
        services.board.camera.go_to_preset(Preset::Default);
        services.notices.announce(lesson.step().question);
        explorer.exhibit = exhibit;
        explorer.lesson = Some(lesson);
        explorer
    }

    /// At the player's wish.
    pub fn show(&mut self, mut exhibit: Exhibit, services: &mut Services) {
        if self.is_hidden() {
            return;
        }
        let has_started = exhibit.is_playing && !self.exhibit.is_playing;
        if has_started && exhibit.carried == exhibit.lines_to_carry() {
            exhibit.carried = 0;
        }
        if !exhibit.is_playing || has_started {
            self.playback.last_depth = None;
        }
        let last_step = exhibit.groups().len().saturating_sub(1);
        exhibit.step = exhibit.step.map(|step| step.min(last_step));
        exhibit.has_pieces &= self.fits_game(&exhibit);
        if exhibit.shape() != services.board.shape {
            services.set_board(exhibit.shape(), services.settings.view);
        }
        let pieces = Diagram {
            flat: None,
            ..self.game.diagram()
        };
        self.position = if exhibit.has_pieces {
            Position::sketch(exhibit.board, &pieces)
        } else {
            Position::new(exhibit.board)
        };
        self.exhibit = exhibit;
    }

    fn fits_game(&self, exhibit: &Exhibit) -> bool {
        self.game.piece_count() > 0 && exhibit.board == Exhibit::new(self.game.board()).board
    }

    /// Whether the class has yet to predict it.
    fn is_hidden(&self) -> bool {
        self.lesson.as_ref().is_some_and(|it| !it.is_revealed)
    }

    fn cut(&self) -> Cut {
        self.exhibit.cut(self.turn)
    }

    fn reveal(&mut self, guess: Option<usize>, services: &mut Services) {
        let Some(lesson) = self.lesson.as_mut().filter(|it| !it.is_revealed) else {
            return;
        };
        lesson.reveal(guess, services);
        let goal = (lesson.step().exhibit)();
        let moves = matches!(goal.topic, Topic::Shell | Topic::Section);
        if moves && !services.settings.reduced_motion {
            self.exhibit.is_playing = true;
            self.playback.last_depth = Some(goal.depth);
        } else {
            self.exhibit = goal;
        }
    }

    fn walk(&self, walk: Walk) -> Exhibit {
        let mut exhibit = self.exhibit;
        let far = exhibit.lines_to_carry().max(100) as isize;
        match (walk, exhibit.topic) {
            (Walk::Back | Walk::Above, _) => exhibit.advance(-1),
            (Walk::Forward | Walk::Below, _) => exhibit.advance(1),
            (Walk::First, Topic::Shell | Topic::Section) => exhibit.advance(-far),
            (Walk::Last, Topic::Shell | Topic::Section) => exhibit.advance(far),
            (Walk::First, _) => exhibit.step = Some(0),
            (Walk::Last, _) => exhibit.step = Some(usize::MAX),
        }
        exhibit
    }

    /// A turn that would change the section takes the cut with it.
    fn follow_turn(&mut self, through_w: f32, services: &Services) {
        let shape = self.exhibit.shape();
        let cut = Cut::turned(shape, services.board.camera.shown_turn(), 0.0);
        let is_tipped = shape.dimensions() == 3 && cut.reach() > 1.001;
        if self.exhibit.topic == Topic::Section
            && self.lesson.is_none()
            && (through_w != 0.0 || is_tipped)
        {
            self.exhibit.slanted_axes = None;
        }
    }

    fn look(&mut self, drag: Vec2) {
        let look = self.exhibit.look + drag * RADIANS_PER_POINT;
        self.exhibit.look = Vec2::new(look.x, look.y.clamp(-FRAC_PI_2, FRAC_PI_2));
    }
}

impl Activity for Explorer {
    fn position(&self) -> &Position {
        &self.position
    }

    fn headline(&self) -> (Option<Player>, String) {
        let words = match &self.lesson {
            Some(lesson) if !lesson.is_revealed => lesson.demonstration.title.to_owned(),
            _ => words::headline(&self.exhibit, &self.cut()),
        };
        (None, words)
    }

    /// Its board has no rules, so a game's name would be wrong.
    fn title(&self) -> String {
        "Explore".to_owned()
    }

    fn train_tab(&self) -> TrainTab {
        TrainTab::Lessons
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        Err("No moves are played in Explore.")
    }

    fn handle(&mut self, command: Command, services: &mut Services) -> Vec<Action> {
        let mut exhibit = self.exhibit;
        match (command, &self.lesson) {
            (Command::Next, Some(lesson)) if lesson.is_revealed => match lesson.next() {
                Some(next) => return vec![next.into()],
                None => self.lesson = None,
            },
            (Command::Next, Some(_)) => self.reveal(None, services),
            (Command::Guess(choice), _) => self.reveal(Some(choice), services),
            (Command::Restart, Some(lesson)) => {
                return vec![Start::Demonstration(lesson.demonstration, lesson.index).into()];
            }
            (Command::Next | Command::Pause, _) => {
                exhibit.is_playing = !exhibit.is_playing;
                self.show(exhibit, services);
            }
            (Command::Walk(walk), _) => self.show(self.walk(walk), services),
            (Command::Pick(cell), _) if exhibit.board.banned() == Some(cell) => {
                services
                    .notices
                    .refuse("The centre is banned in this game.");
            }
            (Command::Pick(cell), _) if exhibit.topic == Topic::Section => {
                let cut = self.cut();
                exhibit.depth = cut.normal.dot(cut.centre_of(cell)) / cut.reach();
                exhibit.is_playing = false;
                self.show(exhibit, services);
            }
            (Command::Pick(cell), _) => {
                exhibit.cell = cell;
                self.show(exhibit.about(Topic::Through), services);
            }
            (Command::Turned(through_w), _) => self.follow_turn(through_w, services),
            (Command::Look(drag), _) => self.look(drag),
            _ => {}
        }
        Vec::new()
    }

    fn update(&mut self, presence: Presence, services: &mut Services) -> Vec<Action> {
        let now = services.timer.now();
        let elapsed = now.saturating_sub(self.updated_at).min(LONGEST_FRAME);
        self.updated_at = now;
        self.turn = services.board.camera.shown_turn();
        if self.exhibit.is_playing && !presence.is_in_dialog && !presence.is_hidden {
            (self.playback).advance(&mut self.exhibit, elapsed.as_secs_f32());
            services.timer.wake_at_once();
        }
        Vec::new()
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
    }

    fn urgent(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::urgent(ui, cx, self);
    }

    fn above_board(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        if let Some(lesson) = self.lesson.as_ref().filter(|_| !cx.is_phone) {
            lesson::banner(ui, cx, lesson);
        }
    }

    fn figure(&self, _: &Services) -> Option<Figure> {
        let exhibit = &self.exhibit;
        match exhibit.topic {
            Topic::Shell => Some(Figure::Shell(ShellFigure {
                shape: exhibit.shape(),
                carried: exhibit.carried,
            })),
            Topic::Section => Some(Figure::Section(Box::new(SectionFigure {
                cut: self.cut(),
                position: self.position.clone(),
                shows_cells: exhibit.shows_cells,
                look: exhibit.look,
                outline: exhibit.shows_outline.then_some(self.turn),
                is_hidden: self.is_hidden(),
            }))),
            Topic::Directions | Topic::Through | Topic::Counts => None,
        }
    }

    fn mark(&self, marks: &mut Marks) {
        let exhibit = &self.exhibit;
        (marks.threats, marks.probe) = (false, None);
        if self.is_hidden() {
            marks
                .beacons
                .extend((exhibit.topic == Topic::Through).then_some(exhibit.cell));
            return;
        }
        match exhibit.topic {
            Topic::Directions | Topic::Through => marks.exhibited = exhibit.shown_lines(),
            Topic::Counts => {
                marks.numbers = exhibit.counts_by_cell();
                marks.heat = words::heat_of(&marks.numbers);
                let pointed = marks.pointed.into_iter();
                let through = pointed.flat_map(|cell| exhibit.board.lines_through(cell));
                marks.exhibited = through.copied().collect();
            }
            Topic::Section => {
                let cut = self.cut();
                let most = if exhibit.has_pieces {
                    MOST_HEAT_UNDER_PIECES
                } else {
                    1.0
                };
                let heat = |share: f32| LEAST_HEAT + (most - LEAST_HEAT) * share;
                let shares = exhibit.shape().cells().map(|cell| cut.share_of(cell));
                marks.heat = shares.map(|share| share.map_or(0.0, heat)).collect();
            }
            Topic::Shell => {}
        }
    }

    fn note(&self, cell: Cell) -> Option<String> {
        let count = self.exhibit.board.lines_through(cell).len();
        (!self.is_hidden()).then(|| format!("on {count} lines"))
    }

    fn awaits_next(&self) -> bool {
        true
    }

    fn is_stepping(&self) -> bool {
        self.lesson.is_none()
    }

    fn picks_cells(&self) -> bool {
        true
    }

    fn walks_moves(&self) -> bool {
        self.exhibit.topic != Topic::Counts
    }

    fn keeps_angle(&self) -> bool {
        self.exhibit.topic == Topic::Section && self.exhibit.slanted_axes.is_none()
    }

    fn has_long_panel(&self) -> bool {
        self.lesson.is_none()
    }

    fn to_saved(&self) -> Option<SavedActivity> {
        let lesson = self.lesson.as_ref()?;
        Some(SavedActivity::Demonstration {
            key: lesson.demonstration.key.to_owned(),
            step: lesson.index,
        })
    }
}
