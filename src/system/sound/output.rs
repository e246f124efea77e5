//! The audio device.

use std::{env, num::NonZero, path::Path, sync::mpsc::Receiver, time::Duration};

use rodio::{DeviceSinkBuilder, buffer::SamplesBuffer};

use super::synth;
use crate::platform::Cue;

/// An open stream uses CPU even when silent, so it is closed after this long without a sound.
const LINGER: Duration = Duration::from_secs(3);

pub(super) fn run(cues: &Receiver<Cue>) {
    while let Ok(first) = cues.recv() {
        if !may_have_device() {
            return;
        }
        let mut sink = match DeviceSinkBuilder::open_default_sink() {
            Ok(sink) => sink,
            // The next sound tries again, since a device may have been plugged in or let go.
            Err(error) => {
                log::debug!("playing without sound: {error}");
                continue;
            }
        };
        sink.log_on_drop(false);
        let play = |cue| {
            let mono = NonZero::<u16>::MIN;
            let sound = SamplesBuffer::new(mono, synth::SAMPLE_RATE, synth::samples(cue));
            sink.mixer().add(sound);
        };
        play(first);
        while let Ok(cue) = cues.recv_timeout(LINGER) {
            play(cue);
        }
    }
}

/// Asked for a device where there is none, ALSA fills the terminal with errors.
fn may_have_device() -> bool {
    let under = |variable: &str, name: &str| {
        env::var_os(variable).is_some_and(|dir| Path::new(&dir).join(name).exists())
    };
    if !cfg!(target_os = "linux") {
        return true;
    }
    let has_card = Path::new("/proc/asound/cards").exists() && Path::new("/dev/snd").exists();
    let has_sound_server = env::var_os("PULSE_SERVER").is_some()
        || under("XDG_RUNTIME_DIR", "pulse")
        || under("XDG_RUNTIME_DIR", "pipewire-0");
    has_card || has_sound_server || under("HOME", ".asoundrc")
}
