//! A client without its socket: one visit to a room, over as many connections as that takes.

use std::{collections::VecDeque, mem, time::Duration};

use super::{
    Hello, Intent, Invitation, Snapshot, Token,
    features::FEATURE_NAMES,
    name::{clean_name, plain_text},
    wire::{Reply, Request, Side, from_json, to_json},
};
use crate::{
    game::{Setup, Time},
    rules::{Player, Shape},
};

const MAX_MESSAGE_CHARS: usize = 300;
/// A server pings after 10 seconds of quiet, so this much means that the connection is dead.
const SILENCE: Duration = Duration::from_secs(20);
/// A socket that gives up sooner can say why.
const DIALLING_TIME: Duration = Duration::from_secs(30);
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);
/// More states than this at once are a burst. It is reported once, after a lull or the longest
/// wait.
const BURST: usize = 4;
const LULL: Duration = Duration::from_millis(100);
const LONGEST_BURST: Duration = Duration::from_secs(1);
const MOST_ENDINGS_HELD: usize = 3;
const MOST_SIGNALS_AT_ONCE: usize = 500;

/// A WebSocket to one room, which can be opened again and again. No method blocks.
pub trait Socket {
    fn open(&mut self);
    fn send(&mut self, text: String);
    /// Nothing more is heard of that connection.
    fn close(&mut self);
    /// The next thing that happened, and how long ago.
    fn poll(&mut self) -> Option<(Signal, Duration)>;
}

#[derive(Clone, Debug)]
pub enum Signal {
    Opened,
    Text(String),
    /// Any other sign of life.
    Pulse,
    /// With the reason, if it never opened.
    Closed(Option<String>),
}

/// Every text is a sentence, ready to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    /// This client has a seat, and the token brings it back.
    Seated(Token),
    /// The whole state.
    Room(Box<Snapshot>),
    /// Why an intent changed nothing.
    Refused(String),
    /// The connection is down, for this reason. The next room means that it is back.
    Reconnecting(String),
    /// The session has given up, and this says what to try.
    Failed(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Contact {
    Pausing,
    Entering,
    InRoom,
    Over,
}

#[derive(Debug)]
pub struct Session {
    invitation: Invitation,
    hello: Hello,
    side: Option<Player>,
    shape: Shape,
    contact: Contact,
    /// The end of a pause, or else of a silence.
    deadline: Time,
    pause: Duration,
    /// A newcomer would rather hear of a mistake at once than wait on it.
    knows_room: bool,
    /// Seats held at other addresses, by their rooms' identities. While there are any, the session
    /// only looks in.
    recalled: Vec<(String, Token)>,
    waiting: VecDeque<Request>,
    unanswered_move: Option<(u64, Request)>,
    /// Not yet reported, and how many came in this run.
    states: Vec<Snapshot>,
    arrived: usize,
    /// When a burst began, and when it will be taken to have ended.
    burst: Option<(Time, Time)>,
}

impl Session {
    /// A newcomer brings `fresh_token`, so that a seat is not lost with the reply that granted it.
    pub fn new(invitation: Invitation, hello: Hello, fresh_token: Token) -> Self {
        Self {
            invitation,
            knows_room: hello.token.is_some(),
            hello: Hello {
                name: clean_name(&hello.name),
                token: hello.token.or(Some(fresh_token)),
                features: FEATURE_NAMES.map(str::to_owned).to_vec(),
                ..hello
            },
            side: None,
            shape: Shape::default(),
            contact: Contact::Pausing,
            deadline: Time::ZERO,
            pause: FIRST_PAUSE,
            recalled: Vec::new(),
            waiting: VecDeque::new(),
            unanswered_move: None,
            states: Vec::new(),
            arrived: 0,
            burst: None,
        }
    }

    /// For a session without a token. None of these is shown to a room until it proves to be that
    /// seat's own.
    pub fn recalling(self, seats: Vec<(String, Token)>) -> Self {
        Self {
            recalled: if self.knows_room { Vec::new() } else { seats },
            ..self
        }
    }

    /// Answers the snapshot with this revision, at the first [`run`](Self::run) that finds the
    /// connection up.
    pub fn send(&mut self, revision: u64, intent: Intent) {
        self.waiting
            .push_back(Request::new(self.shape, revision, intent));
    }

    /// Offers other settings, or accepts those that are on offer.
    pub fn propose(&mut self, revision: u64, settings: Setup) {
        self.waiting
            .push_back(Request::Propose { revision, settings });
    }

    pub fn rename(&mut self, name: &str) {
        self.hello.name = clean_name(name);
        self.waiting.extend(self.side.map(|_| Request::Rename {
            name: self.hello.name.clone(),
        }));
    }

    /// When to [`run`](Self::run) again, if the socket says nothing sooner.
    pub fn next_deadline(&self) -> Option<Time> {
        (self.contact != Contact::Over).then(|| self.burst.map_or(self.deadline, |(_, end)| end))
    }

    pub fn run(&mut self, socket: &mut dyn Socket, now: Time) -> Vec<Update> {
        let mut updates: Vec<Update> = Vec::new();
        for _ in 0..MOST_SIGNALS_AT_ONCE {
            let Some((signal, age)) = socket.poll() else {
                break;
            };
            self.deadline = now.saturating_sub(age) + SILENCE;
            match signal {
                Signal::Opened => {
                    let watch = self.hello.watch || !self.recalled.is_empty();
                    socket.send(to_json(&Request::Hello(Hello {
                        watch,
                        ..self.hello.clone()
                    })));
                }
                Signal::Text(text) => updates.extend(self.receive(&text, now.saturating_sub(age))),
                Signal::Pulse => {}
                Signal::Closed(why) => updates.push(self.lose(why, now)),
            }
            if matches!(self.contact, Contact::Pausing | Contact::Over) {
                socket.close();
            }
        }
        match self.contact {
            Contact::Pausing if now >= self.deadline => {
                (self.contact, self.deadline) = (Contact::Entering, now + DIALLING_TIME);
                socket.open();
            }
            Contact::Entering | Contact::InRoom if now >= self.deadline => {
                socket.close();
                updates.push(self.lose(None, now));
            }
            _ => {}
        }
        while let Some(request) = self
            .waiting
            .pop_front_if(|_| self.contact == Contact::InRoom)
        {
            socket.send(to_json(&request));
            if let Request::Move { revision, .. } | Request::Choose { revision, .. } = request {
                self.unanswered_move = Some((revision, request));
            }
        }
        // A room means that the connection is up, so it must come before any word that it is down.
        let (seats, troubles): (Vec<Update>, _) = updates
            .into_iter()
            .partition(|it| matches!(it, Update::Seated(_)));
        [seats, self.settled_states(now), troubles].concat()
    }

    /// The latest state of each game, so that an ending is not missed behind a rematch. None while
    /// a burst lasts.
    fn settled_states(&mut self, now: Time) -> Vec<Update> {
        let arrived = mem::take(&mut self.arrived);
        if arrived > BURST || (arrived > 0 && self.burst.is_some()) {
            let start = self.burst.map_or(now, |(start, _)| start);
            self.burst = Some((start, (now + LULL).min(start + LONGEST_BURST)));
        }
        self.burst = self
            .burst
            .filter(|&(_, end)| now < end && self.contact == Contact::InRoom);
        let settled = if self.burst.is_none() {
            mem::take(&mut self.states)
        } else {
            Vec::new()
        };
        settled
            .into_iter()
            .map(|state| Update::Room(Box::new(state)))
            .collect()
    }

    fn hold(&mut self, state: Snapshot) {
        let is_full = self.states.len() > MOST_ENDINGS_HELD;
        self.states.pop_if(|last| {
            is_full || last.series.round == state.series.round || last.game.result().is_none()
        });
        self.states.push(state);
        self.arrived += 1;
    }

    fn receive(&mut self, text: &str, now: Time) -> Option<Update> {
        self.read(text, now).unwrap_or_else(|why| {
            self.contact = Contact::Over;
            Some(Update::Failed(self.invitation.server().not_hypertac(&why)))
        })
    }

    fn read(&mut self, text: &str, now: Time) -> Result<Option<Update>, String> {
        Ok(match from_json(text)? {
            Reply::Seat { .. } if !self.recalled.is_empty() => None,
            Reply::State(state) if !self.recalled.is_empty() => {
                self.recognise(
                    &state
                        .into_snapshot(None, now)
                        .map_err(|why| why.to_string())?,
                );
                (self.contact, self.deadline) = (Contact::Pausing, now);
                None
            }
            Reply::Seat { side, token } => {
                self.side = side.map(|Side(player)| player);
                // From now on, a room that has vanished is reported rather than made afresh, and a
                // spectator who reconnects does not land in a seat that the web game has left for a
                // moment.
                (self.hello.create, self.hello.watch) = (None, side.is_none());
                self.hello.token = token.or(self.hello.token);
                side.and(token).map(Update::Seated)
            }
            Reply::State(state) => {
                let snapshot = state
                    .into_snapshot(self.side, now)
                    .map_err(|why| why.to_string())?;
                self.unanswered_move
                    .take_if(|&mut (revision, _)| revision != snapshot.revision);
                if mem::replace(&mut self.contact, Contact::InRoom) != Contact::InRoom {
                    // It was lost with the connection before.
                    self.unanswered_move
                        .iter()
                        .for_each(|(_, lost)| self.waiting.push_front(lost.clone()));
                }
                (self.shape, self.knows_room, self.pause) =
                    (snapshot.game.setup().board().shape(), true, FIRST_PAUSE);
                self.hold(snapshot);
                None
            }
            Reply::Refused { message, .. } => {
                self.unanswered_move = None;
                Some(Update::Refused(sentence(&message)))
            }
            Reply::Closing { message, retry, .. } => {
                self.knows_room &= retry;
                Some(self.lose(Some(sentence(&message)), now))
            }
            Reply::Pulse | Reply::Unknown => None,
        })
    }

    /// Takes up the seat held in this room, unless that is in use while the other is free for this
    /// window.
    fn recognise(&mut self, room: &Snapshot) {
        let seats = &room.series.seats;
        let is_waiting =
            seats.iter().any(|seat| seat.connected) && seats.iter().any(|seat| seat.name.is_none());
        let own = mem::take(&mut self.recalled)
            .into_iter()
            .find(|(known, _)| Some(known) == room.identity.as_ref());
        self.hello.token = own
            .filter(|_| !is_waiting)
            .map(|(_, token)| token)
            .or(self.hello.token);
    }

    fn lose(&mut self, why: Option<String>, now: Time) -> Update {
        let server = self.invitation.server();
        let why = why.unwrap_or_else(|| {
            format!("The connection to {server} was lost. Check your network, and that the host is still hosting.")
        });
        // By the clock's last digits, so that a restarted server's clients do not all return
        // together.
        self.deadline = now + self.pause * (500 + now.subsec_micros() % 500) / 1000;
        self.pause = LONGEST_PAUSE.min(self.pause * 2);
        self.contact = if self.knows_room {
            Contact::Pausing
        } else {
            Contact::Over
        };
        if self.knows_room {
            Update::Reconnecting(why)
        } else {
            Update::Failed(why)
        }
    }
}

fn sentence(clause: &str) -> String {
    let clause = plain_text(clause, MAX_MESSAGE_CHARS);
    let mut letters = clause.trim_end_matches('.').chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .chain(['.'])
        .collect()
}
