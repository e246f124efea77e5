//! Game clocks with increment.

use std::{fmt, str::FromStr, time::Duration};

/// A moment, as the time since any fixed origin: the Unix epoch on a server, and the launch in a
/// window.
pub type Time = Duration;

/// X's, then O's.
pub type TimeLeft = [Duration; 2];

const LONGEST: u32 = 24 * 60 * 60;

/// Starting time and increment, written as in PGN: `300+5`, both in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    initial: u32,
    increment: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a clock is written as seconds plus increment, like 300+5: from 1 second to 24 hours")]
pub struct TimeControlError;

impl TimeControl {
    pub fn new(initial_seconds: u32, increment_seconds: u32) -> Result<Self, TimeControlError> {
        if !(1..=LONGEST).contains(&initial_seconds) || increment_seconds > LONGEST {
            return Err(TimeControlError);
        }
        Ok(Self {
            initial: initial_seconds,
            increment: increment_seconds,
        })
    }

    pub fn initial(self) -> Duration {
        Duration::from_secs(self.initial.into())
    }

    pub fn increment(self) -> Duration {
        Duration::from_secs(self.increment.into())
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.initial, self.increment)
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
        let seconds = |part: &str| part.trim().parse::<u32>().map_err(|_| TimeControlError);
        Self::new(seconds(initial)?, seconds(increment)?)
    }
}

/// What a game's two clocks show, and what they showed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clocks {
    /// On reaching each step, so that going back gives back the time too.
    pub history: Vec<TimeLeft>,
    /// At the end of the game so far, when the clock last stopped or started.
    pub left: TimeLeft,
}
