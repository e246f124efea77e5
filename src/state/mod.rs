//! Everything that the interface shows, and every [`Action`] it can ask for. `ui` reads this, and `app` changes it.

mod action;
mod coach;
mod dialog;
mod form;
mod lesson;
mod puzzle;
mod room;
mod stage;
mod wording;

use std::{collections::HashMap, time::Duration};

pub use action::{Action, CameraAction, CoachAction, FileAction, GameAction, LessonAction, OnlineAction, PuzzleAction};
pub use coach::{Coach, ReviewState, Variation, value_in_words};
pub use dialog::{Dialog, FileKind, PathPrompt, Shelf, Summary};
pub use form::{GAME_PRESETS, GameForm, GamePreset, OnlineForm, PlayerForm, Venue};
pub use lesson::{Lesson, Task};
pub use puzzle::{Attempt, Standing, grade_name};
pub use room::{Link, Room};
pub use stage::{Attention, DragMode, Stage};
pub use wording::{board_title, one_line};

use crate::{
    rules::{Cell, Player, Position},
    store::{Progress, Settings},
    table::{Seat, Table},
    view::{Marks, Palette},
};

/// What the board is being used for. The game waits, saved, behind the others.
#[derive(Clone, Debug)]
pub enum Activity {
    Game,
    Lesson(Lesson),
    Puzzle(Attempt),
}

/// Which side panel shows when there is room for only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Game,
    View,
}

/// A remark that goes away by itself.
#[derive(Clone, Debug)]
pub struct Flash {
    pub text: String,
    pub is_refusal: bool,
    pub until: Duration,
}

pub struct State {
    pub table: Table,
    pub activity: Activity,
    /// While this is set, the server decides the game and the table only follows it.
    pub room: Option<Room>,
    pub coach: Coach,
    /// While this is set, the board shows it instead.
    pub variation: Option<Variation>,
    pub stage: Stage,
    pub settings: Settings,
    pub dialog: Option<Dialog>,
    pub shows_panels: bool,
    pub tab: Tab,
    /// These stay until they are dismissed.
    pub notices: Vec<String>,
    pub flash: Option<Flash>,
    /// What a screen reader should say next.
    pub announcement: String,
    /// How far an export has got, from 0 to 1.
    pub export_progress: Option<f32>,
    pub shelf: Shelf,
    pub progress: Progress,
    /// Since launch.
    pub now: Duration,
}

impl State {
    pub fn new(table: Table, settings: Settings, notices: Vec<String>) -> Self {
        Self {
            stage: Stage::new(table.position().board().shape(), settings.view),
            table,
            activity: Activity::Game,
            room: None,
            coach: Coach::default(),
            variation: None,
            settings,
            dialog: None,
            shows_panels: true,
            tab: Tab::Game,
            notices,
            flash: None,
            announcement: String::new(),
            export_progress: None,
            shelf: Shelf { games: Vec::new(), summaries: HashMap::new() },
            progress: Progress::default(),
            now: Duration::ZERO,
        }
    }

    pub fn palette(&self) -> &'static Palette {
        self.settings.theme.palette()
    }

    pub fn is_in_game(&self) -> bool {
        matches!(self.activity, Activity::Game)
    }

    /// The position on the board.
    pub fn position(&self) -> &Position {
        if let Some(variation) = &self.variation {
            return &variation.position;
        }
        match &self.activity {
            Activity::Game => self.table.position(),
            Activity::Lesson(lesson) => &lesson.position,
            Activity::Puzzle(attempt) => &attempt.position,
        }
    }

    /// Whose piece a click would place, or why none would be placed.
    pub fn mover(&self, cell: Cell) -> Result<Player, String> {
        let name = self.cell_name(cell);
        if self.variation.is_some() {
            return Err("These moves are only being shown. Choose Done to play.".to_owned());
        }
        if let Some(room) = &self.room {
            room.may_move()?;
            if self.table.step() < self.table.last_step() {
                return Err("This is an earlier position. Go to the last move to play.".to_owned());
            }
        }
        if self.is_in_game() && self.table.outcome().is_some() {
            return Err("The game is over. Undo, or start a new one.".to_owned());
        }
        match &self.activity {
            Activity::Lesson(lesson) => lesson.accepts_moves()?,
            Activity::Puzzle(attempt) => attempt.accepts_moves()?,
            Activity::Game => {}
        }
        let mover = self.position().check(cell).map_err(|why| format!("Cannot play {name}: {why}."))?;
        if self.is_in_game() && self.table.setup().seats[mover.index()] != Seat::Human {
            return Err("It is the computer's turn.".to_owned());
        }
        Ok(mover)
    }

    /// Hints and analysis are for games, and not for a seated player while an online one lasts.
    pub fn allows_engine(&self) -> bool {
        self.is_in_game() && !self.room.as_ref().is_some_and(Room::is_playing)
    }

    pub fn can_undo(&self) -> bool {
        self.is_in_game() && self.table.undo_step().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.is_in_game() && self.table.redo_step().is_some()
    }

    /// Who would resign: the person to move, or the only person playing.
    pub fn resigner(&self) -> Option<Player> {
        if let Some(room) = &self.room {
            return room.side().filter(|_| room.is_playing());
        }
        let mover = self.table.to_move().filter(|_| self.table.has_begun())?;
        [mover, mover.opponent()].into_iter().find(|player| self.table.setup().seats[player.index()] == Seat::Human)
    }

    /// Whether it is the computer's turn in an earlier position, where it waits to be told to play.
    pub fn is_computer_paused(&self) -> bool {
        let is_computers_turn =
            self.table.to_move().is_some_and(|mover| self.table.setup().seats[mover.index()] != Seat::Human);
        is_computers_turn && self.table.computer_to_move().is_none()
    }

    pub fn time_left(&self, player: Player) -> Option<Duration> {
        match &self.room {
            Some(room) => room.time_left(player, self.now),
            None => Some(self.table.clocks()?.left(player)),
        }
    }

    /// The counts of seconds that are running down on screen.
    pub fn countdowns(&self) -> impl Iterator<Item = Duration> {
        let running = match &self.room {
            Some(room) => room.snapshot.as_ref().and_then(|snapshot| snapshot.running),
            None => self.table.running_clock().filter(|_| self.is_in_game()),
        };
        let claim = self.room.as_ref().and_then(|room| room.claim_in(self.now));
        running.and_then(|player| self.time_left(player)).into_iter().chain(claim).filter(|left| !left.is_zero())
    }

    /// Marking the winning cell would give a one-move task away.
    pub fn shows_threats(&self) -> bool {
        match &self.activity {
            Activity::Lesson(lesson) => lesson.is_done,
            Activity::Puzzle(attempt) if attempt.puzzle.grade() == 1 && self.variation.is_none() => false,
            Activity::Game | Activity::Puzzle(_) => self.settings.show_threats,
        }
    }

    pub fn marks(&self) -> Marks {
        let attended = self.stage.pending.or(self.stage.attended());
        let lesson = match &self.activity {
            Activity::Lesson(lesson) => Some(lesson),
            Activity::Game | Activity::Puzzle(_) => None,
        };
        let is_live = self.position().outcome().is_none() && !lesson.is_some_and(|lesson| lesson.is_done);
        // Resting on the move just made should show it landing, not dim the board around it.
        let probe = attended.filter(|&cell| is_live && Some(cell) != self.stage.just_played);
        Marks {
            theme: self.settings.theme,
            style: self.settings.piece_style,
            cursor: Some(self.stage.cursor),
            ghost: attended.and_then(|cell| Some((cell, self.mover(cell).ok()?))),
            probe: probe.filter(|_| self.settings.show_lines || lesson.is_some()),
            threats: self.shows_threats(),
            focus: self.stage.focus,
            beacons: self.stage.beacons.clone(),
            values: if self.variation.is_none() && self.allows_engine() { self.coach.shades() } else { Vec::new() },
        }
    }
}
