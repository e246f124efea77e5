//! Clocks in a file. The line in play has its times in tags, and a move in any other line has its
//! own in a comment.

use std::time::Duration;

use super::heading::set_tag;
use crate::{
    game::{Clocks, Game, TimeControl, TimeLeft},
    record::Record,
};

const TIME_CONTROL: &str = "TimeControl";
const CLOCKS: [&str; 2] = ["XClock", "OClock"];
const HISTORY: &str = "ClockHistory";

pub(super) fn read_control(record: &Record) -> Option<TimeControl> {
    record.tag(TIME_CONTROL)?.parse().ok()
}

/// With `is_looking_back`, the two clock tags are those of an earlier step.
pub(super) fn read(record: &Record, initial: TimeLeft, is_looking_back: bool) -> Clocks {
    let pairs = record.tag(HISTORY).unwrap_or_default().split_whitespace();
    let history: Option<Vec<TimeLeft>> = pairs.map(parse_pair).collect();
    let mut history = history.unwrap_or_default();
    let at_the_very_end = history.pop();
    let mut left = initial;
    for (left, name) in left.iter_mut().zip(CLOCKS) {
        *left = record.tag(name).and_then(parse_seconds).unwrap_or(*left);
    }
    if is_looking_back && let Some(at_the_very_end) = at_the_very_end {
        left = at_the_very_end;
    }
    Clocks { history, left }
}

pub(super) fn write(record: &mut Record, game: &Game) {
    let Some(Clocks { history, left }) = game.clocks() else {
        return;
    };
    if read_control(record) != game.setup().clock() {
        set_tag(record, TIME_CONTROL, game.setup().clock());
    }
    let shown = if game.is_at_end() {
        left
    } else {
        history[game.step()]
    };
    for (name, time) in CLOCKS.into_iter().zip(shown) {
        record.set_tag(name, &seconds_text(time));
    }
    let pairs: Vec<String> = history.into_iter().chain([left]).map(pair_text).collect();
    let has_run = pairs.iter().any(|pair| *pair != pairs[0]);
    set_tag(record, HISTORY, has_run.then(|| pairs.join(" ")));
}

pub(super) fn remove(record: &mut Record) {
    for name in [TIME_CONTROL, CLOCKS[0], CLOCKS[1], HISTORY] {
        record.remove_tag(name);
    }
}

/// Like `60.0/52.3`.
pub(super) fn pair_text([x, o]: TimeLeft) -> String {
    format!("{}/{}", seconds_text(x), seconds_text(o))
}

pub(super) fn parse_pair(text: &str) -> Option<TimeLeft> {
    let (x, o) = text.split_once('/')?;
    Some([parse_seconds(x)?, parse_seconds(o)?])
}

fn seconds_text(time: Duration) -> String {
    format!("{:.1}", time.as_secs_f64())
}

fn parse_seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok()
}
