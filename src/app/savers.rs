//! Saving what is not the game: the settings that this copy of the app has changed, and the lesson
//! or puzzle that is open.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use crate::{
    game::Time,
    modes::{Activity, Services, services::Subject},
    store::{SavedActivity, Settings, settings_file},
};

/// A slider changes a setting many times a second.
const DELAY: Duration = Duration::from_millis(300);

pub(super) struct SettingsSaver {
    /// As of the last save that worked, so that the next makes up for any that failed.
    written: Arc<Mutex<Settings>>,
    seen: Settings,
    due: Option<Time>,
}

impl SettingsSaver {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            written: Arc::new(Mutex::new(settings.clone())),
            seen: settings,
            due: None,
        }
    }

    pub(super) fn update(&mut self, services: &mut Services) {
        let now = services.timer.now();
        if services.settings != self.seen {
            self.seen.clone_from(&services.settings);
            self.due.get_or_insert(now + DELAY);
        }
        match self.due {
            Some(due) if due > now => services.timer.wake_at(due),
            Some(_) => self.save(services),
            None => {}
        }
    }

    pub(super) fn save(&mut self, services: &Services) {
        self.due = None;
        let written = Arc::clone(&self.written);
        let wanted = services.settings.clone();
        services
            .storage
            .write(Subject::Settings, move |storage, _| {
                let mut written = written.lock().unwrap_or_else(PoisonError::into_inner);
                if *written != wanted {
                    settings_file::save(storage, &written, &wanted)?;
                    written.clone_from(&wanted);
                }
                Ok(())
            });
    }
}

pub(super) struct ActivitySaver {
    saved: Option<SavedActivity>,
}

impl ActivitySaver {
    pub(super) fn new(saved: Option<SavedActivity>) -> Self {
        Self { saved }
    }

    pub(super) fn update(&mut self, mode: &dyn Activity, services: &Services) {
        let open = mode.to_saved();
        if open != self.saved {
            self.saved.clone_from(&open);
            services
                .storage
                .write(Subject::Activity, move |storage, autosave| {
                    autosave.save_activity(storage, open.as_ref())
                });
        }
    }
}
