//! Saving the settings that this copy of the app has changed.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use crate::{
    game::Time,
    modes::Shared,
    store::{Settings, settings_file},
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

    pub(super) fn update(&mut self, shared: &mut Shared) {
        if shared.settings != self.seen {
            self.seen.clone_from(&shared.settings);
            self.due.get_or_insert(shared.now + DELAY);
        }
        match self.due {
            Some(due) if due > shared.now => shared.wake_at(due),
            Some(_) => self.save(shared),
            None => {}
        }
    }

    pub(super) fn save(&mut self, shared: &Shared) {
        self.due = None;
        let (written, wanted) = (Arc::clone(&self.written), shared.settings.clone());
        shared.store("Settings could not be saved", move |storage, _| {
            let mut written = written.lock().unwrap_or_else(PoisonError::into_inner);
            if *written != wanted {
                settings_file::save(storage, &written, &wanted)?;
                *written = wanted;
            }
            Ok(())
        });
    }
}
