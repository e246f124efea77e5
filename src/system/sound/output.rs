//! The audio device.

use std::{env, num::NonZero, path::Path, sync::mpsc::Receiver, time::Duration};

use rodio::{DeviceSinkBuilder, buffer::SamplesBuffer};

use super::synth;
use crate::platform::Cue;

/// An open stream uses CPU even when silent, so it is closed after this long without a sound.
const LINGER: Duration = Duration::from_secs(3);

pub(super) fn run(cues: &Receiver<Cue>) {
    while let Some(first) = cues.recv().ok().filter(|_| may_have_device()) {
        let mut sink = match DeviceSinkBuilder::open_default_sink() {
            Ok(sink) => sink,
            // The next sound tries again, since a device may have been plugged in or let go.
            Err(error) => {
                log::debug!("playing without sound: {error}");
                continue;
            }
        };
        sink.log_on_drop(false);
        for cue in
            std::iter::once(first).chain(std::iter::from_fn(|| cues.recv_timeout(LINGER).ok()))
        {
            sink.mixer().add(SamplesBuffer::new(
                NonZero::<u16>::MIN,
                synth::SAMPLE_RATE,
                synth::samples(cue),
            ));
        }
    }
}

/// Asked for a device where there is none, ALSA fills the terminal with errors.
fn may_have_device() -> bool {
    let under = |variable: &str, name: &str| {
        env::var_os(variable).is_some_and(|dir| Path::new(&dir).join(name).exists())
    };
    !cfg!(target_os = "linux")
        || Path::new("/proc/asound/cards").exists() && Path::new("/dev/snd").exists()
        || env::var_os("PULSE_SERVER").is_some()
        || ["pulse", "pipewire-0"]
            .iter()
            .any(|socket| under("XDG_RUNTIME_DIR", socket))
        || under("HOME", ".asoundrc")
}
