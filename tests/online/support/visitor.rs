//! A client, and what it has seen.

use std::net::SocketAddr;

use hypertac::{
    game::Setup,
    protocol::{Intent, Invitation, Snapshot, Token, Update},
};

use super::{Join, PATIENCE, cells, client::Client};

pub struct Visitor {
    pub client: Client,
    pub token: Option<Token>,
    room: Option<Snapshot>,
    reconnections: u32,
}

impl Visitor {
    pub fn new(join: Join) -> Self {
        Self {
            client: Client::connect(join),
            token: None,
            room: None,
            reconnections: 0,
        }
    }

    pub fn join(server: SocketAddr, name: &str) -> Join {
        Join::new(Invitation::new(server, "room".parse().unwrap()), name)
    }

    /// X and O, each of whom has seen the other.
    pub fn pair(invitation: &Invitation, settings: Setup) -> [Self; 2] {
        let mut x = Self::new(Join::new(invitation.clone(), "Ada").create(settings));
        x.sees(|_| true);
        let mut pair = [x, Self::new(Join::new(invitation.clone(), "Bo"))];
        for visitor in &mut pair {
            visitor.sees(|room| room.series.seats.iter().all(|seat| seat.connected));
        }
        pair
    }

    pub fn pair_at(server: SocketAddr) -> [Self; 2] {
        Self::pair(
            &Invitation::new(server, "room".parse().unwrap()),
            Setup::default(),
        )
    }

    /// Plays these moves, each from whoever's turn it is, and returns the room as the first of the
    /// pair then sees it.
    pub fn play(pair: &mut [Self; 2], moves: &str) -> Snapshot {
        let mut room = pair[0].sees(|_| true);
        for cell in cells(room.game.position().board(), moves) {
            let is_first_to_move = room.game.to_move() == room.you;
            let mover = if is_first_to_move { &pair[0] } else { &pair[1] };
            mover.client.send(room.revision, Intent::Move(cell));
            let shows_move = |room: &Snapshot| room.game.moves().last() == Some(&cell);
            room = pair[0].sees(shows_move);
            pair[1].sees(shows_move);
        }
        room
    }

    #[track_caller]
    pub fn next(&mut self) -> Update {
        let event = self
            .client
            .updates
            .recv_timeout(PATIENCE)
            .expect("another update");
        match &event {
            Update::Seated(token) => self.token = Some(*token),
            Update::Room(snapshot) => self.room = Some(Snapshot::clone(snapshot)),
            Update::Reconnecting(why) => {
                self.room = None;
                self.reconnections += 1;
                assert!(self.reconnections < 20, "it would retry for ever: {why}");
            }
            _ => {}
        }
        event
    }

    /// The first room, from the latest seen onwards, that is as wanted.
    #[track_caller]
    pub fn sees(&mut self, wanted: impl Fn(&Snapshot) -> bool) -> Snapshot {
        loop {
            if let Some(room) = self.room.as_ref().filter(|room| wanted(room)) {
                return room.clone();
            }
            if let Update::Failed(why) = self.next() {
                panic!("{why}");
            }
        }
    }

    /// The next refusal, reconnection or failure.
    #[track_caller]
    pub fn trouble(&mut self) -> Update {
        loop {
            if let event @ (Update::Refused(_) | Update::Reconnecting(_) | Update::Failed(_)) =
                self.next()
            {
                return event;
            }
        }
    }

    #[track_caller]
    pub fn failure(&mut self) -> String {
        loop {
            if let Update::Failed(why) = self.trouble() {
                return why.to_string();
            }
        }
    }
}
