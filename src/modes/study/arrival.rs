//! Opening a study. The library is asked first, since it may hold more of it.

use anyhow::Result;

use super::keeper::{self, Lookup};
use crate::{
    game::{Study, Table},
    modes::{
        services::Services,
        study_request::{BetterMove, Subject},
    },
    platform::Job,
    record::NodeId,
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
    pub is_in_library: bool,
}

impl Arrival {
    /// Also returns the study to show meanwhile.
    pub fn begin(subject: Subject, services: &Services) -> (Self, Study) {
        let is_new_work = matches!(subject, Subject::SetUp(_));
        let (study, game, preference) = match subject {
            Subject::Game(table) => (Study::of(&table), Some(table), Preference::Library),
            Subject::RoomsGame(table) => (Study::of(&table), None, Preference::Library),
            Subject::Study(study) | Subject::SetUp(study) => (study, None, Preference::Own),
        };
        let arrival = Self {
            is_new_work,
            ..Self::new(&study, game, preference, services)
        };
        (arrival, study)
    }

    /// After a relaunch. Another window may have gone on with it since.
    pub fn resume(study: &Study, services: &Services) -> Self {
        Self::new(study, None, Preference::Fuller, services)
    }

    fn new(
        study: &Study,
        game: Option<Table>,
        preference: Preference,
        services: &Services,
    ) -> Self {
        let game = game.filter(|table| table.game.first_result().is_none());
        Self {
            is_in_room: game.as_ref().is_some_and(Table::belongs_to_room),
            job: Some(keeper::look_up(study.id(), game, services)),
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
        let lookup = (services.notices).answer(&mut self.job, "The library could not be read");
        if self.job.is_some() {
            return None;
        }
        if self.is_in_room {
            return Some(Err(IN_ROOM));
        }
        if lookup.as_ref().is_some_and(|it| it.is_played_elsewhere) {
            return Some(Err(IN_WINDOW));
        }
        let stored = lookup.and_then(|lookup| lookup.stored);
        let stored = stored.filter(|stored| stored.start() == own.start());
        let is_in_library = stored.as_ref().is_some_and(|it| it.includes(own));
        let (study, is_in_library) = match (stored, self.preference) {
            (Some(stored), Preference::Library) => (with_main_line_of(own, stored), true),
            (Some(stored), Preference::Fuller) if is_in_library => (stored, true),
            _ => (own.clone(), is_in_library),
        };
        Some(Ok(Arrived {
            study,
            is_in_library,
        }))
    }
}

/// The game may have gone on since it was last studied.
fn with_main_line_of(game: &Study, mut study: Study) -> Study {
    let end = study.add_line(NodeId::ROOT, &game.tree().moves_to(game.end()));
    if let Some(ending) = &game.tree()[game.end()].ending {
        study.annotate(end).ending = Some(ending.clone());
    }
    study
}
