//! The audio device.

use std::{num::NonZero, sync::mpsc::Receiver, time::Duration};

use rodio::{DeviceSinkBuilder, buffer::SamplesBuffer};

use super::{Cue, synth};

/// An open stream uses CPU even when silent, so it is closed after this long without a sound.
const LINGER: Duration = Duration::from_secs(3);

pub(super) fn run(cues: &Receiver<Cue>) {
    while let Ok(first) = cues.recv() {
        let mut sink = match DeviceSinkBuilder::open_default_sink() {
            Ok(sink) => sink,
            Err(error) => return log::debug!("playing without sound: {error}"),
        };
        sink.log_on_drop(false);
        for cue in std::iter::once(first).chain(std::iter::from_fn(|| cues.recv_timeout(LINGER).ok())) {
            sink.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, synth::SAMPLE_RATE, synth::samples(cue)));
        }
    }
}
