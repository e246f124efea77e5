//! The client's thread: connects, relays and reconnects.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt};
use tokio::{
    sync::mpsc::UnboundedReceiver,
    time::{sleep, timeout, timeout_at},
};
use tokio_tungstenite::tungstenite::Message;

use super::{
    Event, Join,
    dial::{Socket, dial, not_hypertac},
};
use crate::{
    net::{Invitation, random::fresh_token},
    protocol::{Intent, Session, Update},
};

/// A server pings after 10 seconds of quiet, so this much means that the connection is dead.
const SILENCE: Duration = Duration::from_secs(20);
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);
const PARTING_TIME: Duration = Duration::from_secs(1);

/// Why a connection ended.
enum Break {
    /// Another attempt may work.
    Lost(String),
    Final(String),
    /// The `Client` was dropped.
    Abandoned,
}

pub(super) struct Worker {
    invitation: Invitation,
    session: Session,
    inbox: UnboundedReceiver<(u64, Intent)>,
    waiting: VecDeque<(u64, Intent)>,
    emit: Arc<dyn Fn(Event) + Send + Sync>,
    /// A newcomer would rather hear of a mistake at once than wait on it.
    knows_room: bool,
    pause: Duration,
}

impl Worker {
    pub fn new(join: Join, inbox: UnboundedReceiver<(u64, Intent)>, emit: Arc<dyn Fn(Event) + Send + Sync>) -> Self {
        Self {
            invitation: join.invitation,
            session: Session::new(&join.name, join.token.unwrap_or_else(fresh_token), join.create, join.watch),
            inbox,
            waiting: VecDeque::new(),
            emit,
            knows_room: join.token.is_some(),
            pause: FIRST_PAUSE,
        }
    }

    pub async fn run(mut self) {
        loop {
            let Err(ended) = self.attend().await;
            match ended {
                Break::Lost(why) if self.knows_room => (self.emit)(Event::Reconnecting(why)),
                Break::Lost(why) | Break::Final(why) => return (self.emit)(Event::Failed(why)),
                Break::Abandoned => return,
            }
            // At random, so that a restarted server's clients do not all return together.
            let pause = self.pause.mul_f64(0.5 + fastrand::f64() / 2.0);
            self.pause = LONGEST_PAUSE.min(self.pause * 2);
            if self.unless_abandoned(sleep(pause)).await.is_err() {
                return;
            }
        }
    }

    async fn unless_abandoned<T>(&mut self, work: impl Future<Output = T>) -> Result<T, Break> {
        let abandoned = async {
            while let Some(intent) = self.inbox.recv().await {
                self.waiting.push_back(intent);
            }
        };
        tokio::select! {
            done = work => Ok(done),
            () = abandoned => Err(Break::Abandoned),
        }
    }

    /// One connection, from dialling to its end.
    async fn attend(&mut self) -> Result<std::convert::Infallible, Break> {
        let invitation = self.invitation.clone();
        let mut socket = self.unless_abandoned(dial(&invitation)).await?.map_err(Break::Lost)?;
        self.send(&mut socket, self.session.hello()).await?;
        let (mut is_in_room, mut heard) = (false, Instant::now());
        loop {
            while is_in_room && let Some((revision, intent)) = self.waiting.pop_front() {
                let request = self.session.request(revision, intent);
                self.send(&mut socket, request).await?;
            }
            let message = tokio::select! {
                message = timeout_at((heard + SILENCE).into(), socket.next()) => message,
                intent = self.inbox.recv() => {
                    let Some(intent) = intent else {
                        _ = timeout(PARTING_TIME, part(&mut socket)).await;
                        return Err(Break::Abandoned);
                    };
                    self.waiting.push_back(intent);
                    continue;
                }
            };
            heard = Instant::now();
            let Ok(Some(Ok(message))) = message else { return Err(self.lost()) };
            if let Message::Text(text) = message
                && self.hear(&text, heard)?
                && !std::mem::replace(&mut is_in_room, true)
                && let Some(request) = self.session.lost_move()
            {
                self.send(&mut socket, request).await?;
            }
        }
    }

    /// Returns whether the message was the room's state.
    fn hear(&mut self, text: &str, received: Instant) -> Result<bool, Break> {
        let unreadable = |why| Break::Final(not_hypertac(self.invitation.server(), &format!("{why}")));
        let Some(update) = self.session.receive(text).map_err(unreadable)? else { return Ok(false) };
        let is_room = matches!(update, Update::Room(_));
        if is_room {
            (self.knows_room, self.pause) = (true, FIRST_PAUSE);
        }
        (self.emit)(match update {
            Update::Seated(side, token) => Event::Seated { side, token },
            Update::Room(snapshot) => Event::Room { snapshot, received },
            Update::Refused(why) => Event::Refused(sentence(&why)),
            Update::Closing { message, retry: true } => return Err(Break::Lost(sentence(&message))),
            Update::Closing { message, retry: false } => return Err(Break::Final(sentence(&message))),
        });
        Ok(is_room)
    }

    async fn send(&self, socket: &mut Socket, text: String) -> Result<(), Break> {
        timeout(SILENCE, socket.send(Message::text(text))).await.ok().and_then(Result::ok).ok_or_else(|| self.lost())
    }

    fn lost(&self) -> Break {
        let server = self.invitation.server();
        Break::Lost(format!(
            "The connection to {server} was lost. Check your network, and that the host is still hosting."
        ))
    }
}

/// Reads to the end, since closing with input unread could destroy a last resignation on its way.
async fn part(socket: &mut Socket) {
    if socket.close(None).await.is_ok() {
        while let Some(Ok(_)) = socket.next().await {}
    }
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
