//! Opening a study. The library is asked first, since it may hold more of it.

use anyhow::Result;

use super::keeper::{self, Lookup};
use crate::{
    game::{Study, StudyLink, Table},
    modes::{
        services::Services,
        study_request::{BetterMove, Subject},
        wording::UNREADABLE_LIBRARY,
    },
    platform::Job,
    record::NodeId,
    rules::Cell,
};

const IN_ROOM: &str = "That game is still going on in its room. It can be studied once it is over.";
const IN_WINDOW: &str =
    "That game is still going on in another window. It can be studied once it is over.";

/// What to do if the library has a study with the same id.
#[derive(Clone, Copy, PartialEq)]
enum Preference {
    Library,
    /// The library's, if it lacks nothing.
    Fuller,
    Own,
}

pub(super) struct Arrival {
    job: Option<Job<Result<Lookup>>>,
    preference: Preference,
    is_in_room: bool,
    /// It is to be saved at once.
    pub is_new_work: bool,
    pub better_move: Option<BetterMove>,
}

/// The study to go on with.
pub(super) struct Arrived {
    pub study: Study,
    /// As the library has it, if it does.
    pub stored: Option<Study>,
    /// The study's moves to where the game starts.
    pub before: Vec<Cell>,
}

impl Arrival {
    /// Also returns the study to show meanwhile.
    pub fn begin(subject: Subject, services: &Services) -> (Self, Study) {
        let is_new_work = matches!(subject, Subject::SetUp(_));
        let link = match &subject {
            Subject::Game(table) => table.study_link(),
            _ => None,
        };
        let (study, game, preference) = match subject {
            Subject::Game(table) => (Study::of(&table), Some(table), Preference::Library),
            Subject::RoomsGame(table) => (Study::of(&table), None, Preference::Library),
            Subject::Study(study) | Subject::SetUp(study) => (study, None, Preference::Own),
        };
        let arrival = Self {
            is_new_work,
            ..Self::new(&study, link, game, preference, services)
        };
        (arrival, study)
    }

    /// After a relaunch. Another window may have gone on with it since.
    pub fn resume(study: &Study, services: &Services) -> Self {
        Self::new(study, None, None, Preference::Fuller, services)
    }

    fn new(
        study: &Study,
        link: Option<StudyLink>,
        game: Option<Table>,
        preference: Preference,
        services: &Services,
    ) -> Self {
        let game = game.filter(|table| table.game.first_result().is_none());
        Self {
            is_in_room: game.as_ref().is_some_and(Table::belongs_to_room),
            job: Some(keeper::look_up(study.id(), link, game, services)),
            preference,
            is_new_work: false,
            better_move: None,
        }
    }

    /// Whether it has passed every check that a relaunch would skip.
    pub fn is_cleared(&self) -> bool {
        self.preference != Preference::Library
    }

    /// The error says why the study may not be opened.
    pub fn update(
        &mut self,
        own: &Study,
        services: &mut Services,
    ) -> Option<Result<Arrived, &'static str>> {
        let lookup = (services.notices).answer(&mut self.job, UNREADABLE_LIBRARY);
        if self.job.is_some() {
            return None;
        }
        if self.is_in_room {
            return Some(Err(IN_ROOM));
        }
        if lookup.as_ref().is_some_and(|it| it.is_played_elsewhere) {
            return Some(Err(IN_WINDOW));
        }
        let (stored, linked) = lookup.map_or((None, None), |it| (it.stored, it.linked));
        let stored = stored.filter(|stored| stored.start() == own.start());
        let (stored, before) = match linked.filter(|(study, before)| leads_to(study, before, own)) {
            Some((study, before)) if stored.is_none() => (Some(study), before),
            _ => (stored, Vec::new()),
        };
        let stored = stored.filter(|it| self.preference == Preference::Library || it.includes(own));
        let study = match (&stored, self.preference) {
            (Some(stored), Preference::Library) => with_game(stored.clone(), &before, own),
            (Some(stored), Preference::Fuller) => stored.clone(),
            _ => own.clone(),
        };
        Some(Ok(Arrived {
            study,
            stored,
            before,
        }))
    }
}

/// Whether the game starts where these moves end. A link comes from a file, and may say anything.
fn leads_to(study: &Study, moves: &[Cell], game: &Study) -> bool {
    let mut position = study.start().clone();
    position.board() == game.start().board()
        && moves.iter().all(|&cell| position.play(cell).is_ok())
        && position.diagram() == game.start().diagram()
}

/// The game may have gone on since it was last studied.
fn with_game(mut study: Study, before: &[Cell], game: &Study) -> Study {
    let moves = [before, &game.tree().moves_to(game.end())].concat();
    let end = study.add_line(NodeId::ROOT, &moves);
    if let Some(ending) = &game.tree()[game.end()].ending {
        study.annotate(end).ending = Some(ending.clone());
    }
    study
}
