//! What is settled before a game's first move, and how a game file's tags hold it.

use std::time::Duration;

use super::Seat;
use crate::{
    clock::{Clocks, TimeControl},
    record::Record,
    rules::{Board, Cell, Outcome, Player, Position},
};

const SEAT_TAGS: [&str; 2] = ["XPlayer", "OPlayer"];
const CLOCK_TAGS: [&str; 2] = ["XClock", "OClock"];
const TIME_CONTROL_TAG: &str = "TimeControl";
const OPENING_TAG: &str = "OpeningMoves";
const MATCH_TAG: &str = "MatchScore";

/// Earlier games in a run of rematches, counted for whoever now holds each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchScore {
    pub wins: [u32; 2],
    pub draws: u32,
}

impl MatchScore {
    pub fn after(mut self, outcome: Option<Outcome>) -> Self {
        match outcome {
            Some(Outcome::Win(winner)) => self.wins[winner.index()] = self.wins[winner.index()].saturating_add(1),
            Some(Outcome::Draw) => self.draws = self.draws.saturating_add(1),
            None => {}
        }
        self
    }

    fn parse(text: &str) -> Option<Self> {
        let counts: Vec<u32> = text.split('-').map(|count| count.trim().parse().ok()).collect::<Option<_>>()?;
        let [x, o, draws] = counts.try_into().ok()?;
        Some(Self { wins: [x, o], draws })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub board: Board,
    pub seats: [Seat; 2],
    pub names: [String; 2],
    pub time: Option<TimeControl>,
    /// Moves already made when play begins.
    pub opening: Vec<Cell>,
    pub score: MatchScore,
}

impl Setup {
    /// Two people, with no clock.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            seats: [Seat::Human; 2],
            names: Player::BOTH.map(|player| Seat::Human.default_name(player)),
            time: None,
            opening: Vec::new(),
            score: MatchScore::default(),
        }
    }

    /// A tag that cannot be understood is left in the record, and has no effect.
    pub fn of(record: &Record) -> Self {
        let seats = SEAT_TAGS.map(|tag| record.tag(tag).and_then(|seat| seat.parse().ok()).unwrap_or(Seat::Human));
        let name = |player: Player| {
            let tagged = record.tag(&player.to_string()).filter(|name| !name.trim().is_empty());
            tagged.map_or_else(|| seats[player.index()].default_name(player), str::to_owned)
        };
        let opening_moves: usize = record.tag(OPENING_TAG).and_then(|count| count.parse().ok()).unwrap_or(0);
        let moves = record.position().moves();
        let leaves_a_game = opening_moves < moves.len() || record.position().outcome().is_none();
        Self {
            board: record.position().board(),
            seats,
            names: Player::BOTH.map(name),
            time: record.tag(TIME_CONTROL_TAG).and_then(|control| control.parse().ok()),
            opening: moves.get(..opening_moves).filter(|_| leaves_a_game).unwrap_or_default().to_vec(),
            score: record.tag(MATCH_TAG).and_then(MatchScore::parse).unwrap_or_default(),
        }
    }

    /// The same players and opening with sides swapped, and this game counted.
    pub fn rematch(mut self, outcome: Option<Outcome>) -> Self {
        self.score = self.score.after(outcome);
        self.score.wins.reverse();
        self.seats.reverse();
        self.names.reverse();
        self
    }

    pub fn record(&self) -> Record {
        let start = Position::from_moves(self.board, &self.opening).unwrap_or_else(|_| Position::new(self.board));
        let mut record = Record::new(start);
        for player in Player::BOTH {
            write_player(&mut record, player, self.seats[player.index()], &self.names[player.index()]);
        }
        if let Some(time) = self.time {
            record.set_tag(TIME_CONTROL_TAG, &time.to_string());
        }
        if !self.opening.is_empty() {
            record.set_tag(OPENING_TAG, &self.opening.len().to_string());
        }
        if self.score != MatchScore::default() {
            let MatchScore { wins: [x, o], draws } = self.score;
            record.set_tag(MATCH_TAG, &format!("{x}-{o}-{draws}"));
        }
        record
    }
}

pub fn write_player(record: &mut Record, player: Player, seat: Seat, name: &str) {
    record.set_tag(&player.to_string(), name);
    match seat {
        Seat::Human => record.remove_tag(SEAT_TAGS[player.index()]),
        Seat::Computer(_) => drop(record.set_tag(SEAT_TAGS[player.index()], &seat.to_string())),
    }
}

pub(super) fn read_clocks(record: &Record, control: TimeControl) -> Clocks {
    let left = |tag: &str| Duration::try_from_secs_f64(record.tag(tag)?.parse().ok()?).ok();
    Clocks { control, remaining: CLOCK_TAGS.map(|tag| left(tag).unwrap_or(control.initial())) }
}

pub(super) fn write_clocks(record: &mut Record, clocks: &Clocks) {
    for (tag, left) in CLOCK_TAGS.into_iter().zip(clocks.remaining) {
        record.set_tag(tag, &format!("{:.1}", left.as_secs_f64()));
    }
}

pub(super) fn remove_clocks(record: &mut Record) {
    CLOCK_TAGS.into_iter().chain([TIME_CONTROL_TAG]).for_each(|tag| record.remove_tag(tag));
}
