//! The engine's best lines for the position on screen, and one of them played out as ghosts.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::{
    engine::{coach::BestLines, likeness::key_of},
    game::Time,
    modes::services::{Services, poll_engine},
    platform::{Answer, Job, Question},
    rules::{Cell, Player, Position},
};

pub(super) const LINE_COUNT: usize = 3;
/// A player who is walking through the moves has gone on by then, and no search is started.
const PAUSE: Duration = Duration::from_millis(120);
const GHOST_INTERVAL: Duration = Duration::from_millis(280);
/// More would hide the board.
const MOST_GHOSTS: usize = 12;
const MOST_REMEMBERED: usize = 5_000;

#[derive(Default)]
pub struct Lines {
    pub is_off: bool,
    /// The key of the position on screen.
    key: u64,
    /// By key, each with whether its search ran to its end.
    found: FxHashMap<u64, (BestLines, bool)>,
    due: Option<Time>,
    job: Option<Job<Answer>>,
    /// The place of the line that is being played out, and since when.
    preview: Option<(usize, Time)>,
    ghost_count: usize,
}

impl Lines {
    pub fn best(&self) -> Option<&BestLines> {
        let (lines, _) = self.found.get(&self.key).filter(|_| !self.is_off)?;
        Some(lines)
    }

    pub fn is_thinking(&self) -> bool {
        self.due.is_some() || self.job.is_some()
    }

    pub fn previewed(&self) -> Option<usize> {
        self.preview.map(|(place, _)| place)
    }

    pub(super) fn preview(&mut self, place: Option<usize>, now: Time) {
        self.preview = place.map(|place| (place, now));
    }

    pub(super) fn ghosts(&self, position: &Position) -> Vec<(Cell, Player)> {
        let line = (self.previewed()).and_then(|place| self.best()?.lines.get(place));
        let movers = [position.turn(), position.turn().opponent()];
        let moves = line.into_iter().flat_map(|line| line.moves.iter().copied());
        let ghosts = moves.zip(movers.into_iter().cycle());
        ghosts.take(self.ghost_count).collect()
    }

    /// With no position, the engine rests.
    pub(super) fn update(&mut self, position: Option<&Position>, services: &mut Services) {
        let now = services.timer.now();
        let position = position.filter(|it| !self.is_off && it.outcome().is_none());
        let key = position.map_or(0, key_of);
        if key != self.key {
            self.key = key;
            self.job = None;
            self.preview = None;
            let is_done = self.found.get(&key).is_some_and(|&(_, is_done)| is_done);
            self.due = position.filter(|_| !is_done).map(|_| now + PAUSE);
        }
        match (self.due, position) {
            (Some(due), _) if due > now => services.timer.wake_at(due),
            (Some(_), Some(position)) => {
                let question = Question::Lines(position.clone(), LINE_COUNT);
                self.job = Some(services.platform.ask(question));
                self.due = None;
            }
            _ => {}
        }
        while let Some(answer) = poll_engine(&mut self.job, &mut services.notices) {
            self.take(answer);
        }
        self.advance_ghosts(services);
    }

    /// An earlier search of the position stands until this one has got as far.
    fn take(&mut self, answer: Answer) {
        match (answer, self.found.get_mut(&self.key)) {
            (Answer::Lines(lines), Some((known, _))) if lines.nodes >= known.nodes => {
                *known = lines;
            }
            (Answer::Lines(_), Some(_)) => {}
            (Answer::Lines(lines), None) => {
                if self.found.len() >= MOST_REMEMBERED {
                    self.found.clear();
                }
                self.found.insert(self.key, (lines, false));
            }
            (_, Some((_, is_done))) => *is_done = true,
            (_, None) => {}
        }
    }

    fn advance_ghosts(&mut self, services: &mut Services) {
        self.ghost_count = MOST_GHOSTS;
        let Some((_, since)) = self.preview.filter(|_| !services.settings.reduced_motion) else {
            return;
        };
        let elapsed = services.timer.now().saturating_sub(since);
        let count = 1 + elapsed.div_duration_f32(GHOST_INTERVAL) as usize;
        if count < MOST_GHOSTS {
            self.ghost_count = count;
            (services.timer).wake_at(since + GHOST_INTERVAL * count as u32);
        }
    }
}
