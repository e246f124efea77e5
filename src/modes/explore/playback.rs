//! An exhibit that moves by itself.

use crate::modes::exhibit::{Exhibit, Topic};

/// From the first touch to the middle.
const SECONDS_TO_MIDDLE: f32 = 4.5;
const SECONDS_A_DIRECTION: f32 = 1.1;
const SECONDS_A_LINE: f32 = 0.7;
/// However many lines there are, the shell is full by then.
const SECONDS_A_SHELL: f32 = 9.0;

#[derive(Default)]
pub(super) struct Playback {
    /// Since the last step.
    seconds: f32,
    is_going_back: bool,
    /// Where the cut is to come to rest. With none, it goes to and fro.
    pub last_depth: Option<f32>,
}

impl Playback {
    /// For an exhibit that is playing.
    pub fn advance(&mut self, exhibit: &mut Exhibit, seconds: f32) {
        match exhibit.topic {
            Topic::Directions | Topic::Through => {
                let steps = self.steps_due(seconds, SECONDS_A_DIRECTION);
                if steps > 0 {
                    exhibit.advance(steps);
                    exhibit.is_playing = true;
                }
            }
            Topic::Counts => exhibit.is_playing = false,
            Topic::Shell => {
                let lines = exhibit.lines_to_carry();
                let interval = SECONDS_A_LINE.min(SECONDS_A_SHELL / lines as f32);
                exhibit.advance(self.steps_due(seconds, interval));
                exhibit.is_playing = exhibit.carried < lines;
            }
            Topic::Section => self.move_cut(exhibit, seconds / SECONDS_TO_MIDDLE),
        }
    }

    fn steps_due(&mut self, seconds: f32, interval: f32) -> isize {
        let total = self.seconds + seconds;
        self.seconds = total % interval;
        (total / interval) as isize
    }

    fn move_cut(&mut self, exhibit: &mut Exhibit, distance: f32) {
        let end = if self.is_going_back { -1.0 } else { 1.0 };
        let end = self.last_depth.unwrap_or(end);
        exhibit.depth = end.clamp(exhibit.depth - distance, exhibit.depth + distance);
        if exhibit.depth == end {
            exhibit.is_playing = self.last_depth.take().is_none();
            self.is_going_back = end == 1.0;
        }
    }
}
