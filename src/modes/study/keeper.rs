//! A study's way out of the library, and back into it with each change.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use crate::{
    game::{GameId, Study, Table},
    modes::services::{Services, Subject},
    platform::Job,
    store::{
        Sighting,
        studies::{self, Filing},
    },
};

/// What storage knows of a study that is being opened.
pub(super) struct Lookup {
    pub stored: Option<Study>,
    /// Its game is still being played in another window.
    pub is_played_elsewhere: bool,
}

pub(super) fn look_up(id: GameId, game: Option<Table>, services: &Services) -> Job<Result<Lookup>> {
    services.storage.fetch(move |storage, autosave| {
        let is_seen = |game: Table| autosave.look_for(storage, &game) != Sighting::Nowhere;
        Ok(Lookup {
            stored: studies::load(storage, id),
            is_played_elsewhere: game.is_some_and(is_seen),
        })
    })
}

pub(super) struct Keeper {
    /// Only the storage's thread locks it.
    filing: Arc<Mutex<Filing>>,
    first_id: GameId,
    saving: Option<Job<Result<GameId>>>,
    pub is_in_library: bool,
}

impl Keeper {
    pub fn new(study: &Study, is_in_library: bool) -> Self {
        Self {
            filing: Arc::new(Mutex::new(Filing::new(study))),
            first_id: study.id(),
            saving: None,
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
        self.is_in_library = true;
    }

    /// The id under which the last change was saved, once it has been.
    pub fn saved_id(&mut self, services: &mut Services) -> Option<GameId> {
        let failure = "The study could not be saved";
        services.notices.answer(&mut self.saving, failure)
    }
}
