//! A client without its socket: one visit to a room, over as many connections as that takes.

use super::{
    Intent, Settings, Snapshot, Token,
    name::{clean_name, plain_text},
    wire::{Hello, Reply, Request, Side, from_json, to_json},
};
use crate::rules::{Player, Shape};

const MAX_MESSAGE_CHARS: usize = 300;

/// What a message from the server means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    /// This client plays this side, and the token brings it back.
    Seated(Player, Token),
    Room(Box<Snapshot>),
    /// Why an intent changed nothing.
    Refused(String),
    Closing {
        message: String,
        retry: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnreadableMessage(String);

#[derive(Debug)]
pub struct Session {
    hello: Hello,
    side: Option<Player>,
    shape: Shape,
    unanswered_move: Option<(u64, Intent)>,
}

impl Session {
    /// The client brings its own token, so that a seat is not lost with the reply that granted it.
    pub fn new(name: &str, token: Token, create: Option<Settings>, watch: bool) -> Self {
        let hello = Hello { name: clean_name(name), token: Some(token), watch, create };
        Self { hello, side: None, shape: Shape::default(), unanswered_move: None }
    }

    /// The first message of every connection.
    pub fn hello(&self) -> String {
        to_json(&Request::Hello(self.hello.clone()))
    }

    /// The message for an intent. Send none on a connection before its first [`Update::Room`].
    pub fn request(&mut self, revision: u64, intent: Intent) -> String {
        if matches!(intent, Intent::Move(_)) {
            self.unanswered_move = Some((revision, intent));
        }
        to_json(&Request::new(self.shape, revision, intent))
    }

    /// After a connection's first [`Update::Room`]: a move that was lost with the connection before.
    pub fn lost_move(&mut self) -> Option<String> {
        self.unanswered_move.map(|(revision, intent)| self.request(revision, intent))
    }

    pub fn receive(&mut self, text: &str) -> Result<Option<Update>, UnreadableMessage> {
        let shown = |text: &str| plain_text(text, MAX_MESSAGE_CHARS);
        Ok(match from_json(text).map_err(UnreadableMessage)? {
            Reply::Seat { side, token } => {
                self.side = side.map(|Side(player)| player);
                // From now on, a room that has vanished is reported rather than made afresh, and a spectator who
                // reconnects does not land in a seat that the web game has left for a moment.
                (self.hello.create, self.hello.watch) = (None, side.is_none());
                self.hello.token = token.or(self.hello.token);
                self.side.zip(token).map(|(player, token)| Update::Seated(player, token))
            }
            Reply::State(state) => {
                let snapshot = state.into_snapshot(self.side).map_err(|why| UnreadableMessage(why.to_string()))?;
                self.shape = snapshot.settings.board().shape();
                self.unanswered_move.take_if(|&mut (revision, _)| revision != snapshot.revision);
                Some(Update::Room(Box::new(snapshot)))
            }
            Reply::Refused { message, .. } => {
                self.unanswered_move = None;
                Some(Update::Refused(shown(&message)))
            }
            Reply::Closing { message, retry, .. } => Some(Update::Closing { message: shown(&message), retry }),
            Reply::Unknown => None,
        })
    }
}
