//! A study's way out of the library, and back into it with each change.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use crate::{
    game::{GameId, Study, StudyLink, Table},
    modes::{
        services::{Services, Subject},
        wording::UNREADABLE_LIBRARY,
    },
    platform::Job,
    rules::Cell,
    store::{
        Sighting,
        studies::{self, Filing},
    },
};

/// What storage knows of a study that is being opened.
pub(super) struct Lookup {
    pub stored: Option<Study>,
    /// The study that its game is linked to, with the moves to where the game starts.
    pub linked: Option<(Study, Vec<Cell>)>,
    /// Its game is still being played in another window.
    pub is_played_elsewhere: bool,
}

pub(super) fn look_up(
    id: GameId,
    link: Option<StudyLink>,
    game: Option<Table>,
    services: &Services,
) -> Job<Result<Lookup>> {
    services.storage.fetch(move |storage, autosave| {
        let is_seen = |game: Table| autosave.look_for(storage, &game) != Sighting::Nowhere;
        Ok(Lookup {
            stored: studies::load(storage, id),
            linked: link.and_then(|it| Some((studies::load(storage, it.study)?, it.before))),
            is_played_elsewhere: game.is_some_and(is_seen),
        })
    })
}

pub(super) struct Keeper {
    /// Only the storage's thread locks it.
    filing: Arc<Mutex<Filing>>,
    first_id: GameId,
    saving: Option<Job<Result<GameId>>>,
    checking: Option<Job<Result<bool>>>,
    pub is_in_library: bool,
}

impl Keeper {
    pub fn new(study: &Study, is_in_library: bool) -> Self {
        Self {
            filing: Arc::new(Mutex::new(Filing::new(study))),
            first_id: study.id(),
            saving: None,
            checking: None,
            is_in_library,
        }
    }

    pub fn save(&mut self, study: &Study, services: &Services) {
        let now = services.platform.local_time().timestamp();
        let (study, filing) = (study.clone(), Arc::clone(&self.filing));
        let subject = Subject::Study(self.first_id);
        services.storage.write(subject, move |storage, _| {
            let mut filing = filing.lock().unwrap_or_else(PoisonError::into_inner);
            filing.save(storage, &study, now)
        });
        let filing = Arc::clone(&self.filing);
        let id = move || filing.lock().unwrap_or_else(PoisonError::into_inner).id();
        self.saving = Some(services.storage.fetch(move |_, _| Ok(id())));
        (self.is_in_library, self.checking) = (true, None);
    }

    /// It may have been deleted from the library, or imported into it.
    pub fn check(&mut self, study: &Study, services: &Services) {
        let study = study.clone();
        self.checking = Some(services.storage.fetch(move |storage, _| {
            Ok(studies::load(storage, study.id()).is_some_and(|it| it.includes(&study)))
        }));
    }

    /// Returns the id under which the last change was saved, once it has been.
    pub fn update(&mut self, services: &mut Services) -> Option<GameId> {
        let checked = (services.notices).answer(&mut self.checking, UNREADABLE_LIBRARY);
        self.is_in_library = checked.unwrap_or(self.is_in_library);
        let failure = "The study could not be saved";
        services.notices.answer(&mut self.saving, failure)
    }
}
