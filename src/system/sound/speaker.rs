//! Sound on a desktop.

use std::sync::mpsc;

use crate::platform::Cue;

/// Plays on a thread of its own. With no audio device, or none built in, it is silent.
pub struct Speaker(mpsc::Sender<Cue>);

impl Speaker {
    pub fn new() -> Self {
        let (speaker, _cues) = Self::unplugged();
        #[cfg(any(feature = "sound", not(target_os = "linux")))]
        std::thread::spawn(move || super::output::run(&_cues));
        speaker
    }

    /// Hands the cues to the caller instead of playing them.
    pub fn unplugged() -> (Self, mpsc::Receiver<Cue>) {
        let (sender, cues) = mpsc::channel();
        (Self(sender), cues)
    }

    pub fn play(&self, cue: Cue) {
        self.0.send(cue).ok();
    }
}

impl Default for Speaker {
    fn default() -> Self {
        Self::new()
    }
}
