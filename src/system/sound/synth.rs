//! Each cue is a few notes on something like a marimba.

use std::{f32::consts::TAU, num::NonZero};

use crate::{platform::Cue, rules::Player};

pub(crate) const SAMPLE_RATE: NonZero<u32> = NonZero::new(44_100).unwrap();

pub(crate) fn samples(cue: Cue) -> Vec<f32> {
    // Pitches in hertz, seconds between notes, and seconds for each to fade by a factor of e.
    let (pitches, gap, decay): (&[f32], f32, f32) = match cue {
        Cue::Move(Player::X) => (&[523.3], 0.0, 0.04),
        Cue::Move(Player::O) => (&[392.0], 0.0, 0.04),
        Cue::Threat => (&[587.3, 830.6], 0.08, 0.06),
        Cue::Win => (&[523.3, 659.3, 784.0, 1046.5], 0.1, 0.16),
    };
    let rate = SAMPLE_RATE.get() as f32;
    let seconds = gap * pitches.len() as f32 + 6.0 * decay;
    let mut samples = vec![0.0; (seconds * rate) as usize];
    for (order, &pitch) in pitches.iter().enumerate() {
        let start = gap * order as f32;
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample += note(pitch, decay, index as f32 / rate - start);
        }
    }
    samples
}

/// One note's level, `age` seconds after it is struck.
fn note(pitch: f32, decay: f32, age: f32) -> f32 {
    if age < 0.0 {
        return 0.0;
    }
    // A few milliseconds of attack avoid a click.
    let attack = (age / 0.003).min(1.0);
    let envelope = attack * (-age / decay).exp();
    let fundamental = (TAU * pitch * age).sin();
    // Two octaves up, and it fades twice as fast.
    let overtone = 0.25 * envelope * (TAU * 4.0 * pitch * age).sin();
    0.2 * envelope * (fundamental + overtone)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cue_is_audible_unclipped_and_ends_in_silence() {
        for cue in [
            Cue::Move(Player::X),
            Cue::Move(Player::O),
            Cue::Threat,
            Cue::Win,
        ] {
            let samples = samples(cue);
            let peak = samples
                .iter()
                .fold(0.0f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.1..0.9).contains(&peak), "{cue:?} peaks at {peak}");
            assert!(
                samples[0].abs() + samples[samples.len() - 1].abs() < 0.002,
                "{cue:?} clicks"
            );
        }
    }
}
