//! Seeded runs of a room over a network that delays, repeats and drops, on a server that crashes.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    time::Duration,
};

use fastrand::Rng;
use hypertac::{
    game::{Setup, Time},
    protocol::{
        Cause, Dialect, Hello, Intent, OfferKind, Outgoing, PeerId, Quotas, Session, Signal,
        Snapshot, Token, Update,
    },
    rules::Cell,
};
use serde_json::{Value, json};

use crate::support::{Hall, Line, board};

/// One connection. Each direction keeps its order, as TCP does.
struct Wire {
    id: PeerId,
    up: VecDeque<Option<String>>,
    down: VecDeque<Outgoing>,
    is_in_room: bool,
}

#[derive(Default)]
struct Party {
    /// The web game has none.
    session: Option<Session>,
    line: Line,
    /// Its own clock, which moves only while it waits to reconnect.
    now: Time,
    wire: Option<Wire>,
    room: Option<Snapshot>,
    web_board: Value,
    sent: Vec<String>,
}

struct World {
    rng: Rng,
    hall: Hall,
    parties: Vec<Party>,
    /// What anybody was ever told at each revision.
    history: BTreeMap<u64, (Vec<Cell>, String)>,
    /// The kinds of thing that have happened, to show that the runs reach them all.
    reached: BTreeSet<String>,
}

impl World {
    /// Two players, then a spectator of each kind. In one world of four, the second player is the
    /// web game.
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let boards = [
            board("3x3", "classic"),
            board("3x3x3", "misere,no-centre"),
            board("3x3", "most-lines"),
        ];
        let board = rng.choice(boards).unwrap();
        let opening: Vec<Cell> = board.playable_cells().take(rng.usize(..3)).collect();
        let clock = rng.bool().then(|| "20+1".parse().unwrap());
        let settings = Setup::new(board)
            .with_clock(clock)
            .with_opening(&opening)
            .unwrap();
        let mut session = |create, watch| {
            let hello = Hello {
                create,
                watch,
                ..Hello::default()
            };
            Some(Session::new(
                "localhost/room".parse().unwrap(),
                hello,
                Token::from_random(rng.u128(..)),
            ))
        };
        let second = session(None, false).filter(|_| !seed.is_multiple_of(4));
        let sessions = [
            session(Some(settings), false),
            second,
            session(None, true),
            None,
        ];
        let mut limits = Quotas::default();
        limits.absence = Duration::from_secs(2);
        let mut world = Self {
            rng,
            hall: Hall::new(limits),
            parties: Vec::new(),
            history: BTreeMap::new(),
            reached: BTreeSet::new(),
        };
        for session in sessions {
            world.parties.push(Party {
                session,
                ..Party::default()
            });
            world.calm_down();
        }
        world
    }

    fn step(&mut self) {
        let who = self.rng.usize(..self.parties.len());
        match self.rng.u32(..1000) {
            0..300 => self.deliver_up(who),
            300..650 => self.deliver_down(who),
            650..750 => self.flush(),
            750..870 => self.act(who),
            870..890 => self.repeat(who),
            890..920 => self.connect(who),
            920..930 => self.cut(who),
            930..932 => {
                // Whatever the lobby had not yet saved, and so not yet sent, is lost.
                self.hall.crash(Duration::from_secs(self.rng.u64(..100)));
                for who in 0..self.parties.len() {
                    self.hang_up(who);
                }
            }
            _ => {
                self.hall.now += Duration::from_millis(self.rng.u64(..3000));
                self.hall.lobby.tick(self.hall.now);
            }
        }
    }

    fn connect(&mut self, who: usize) {
        if self.parties[who].wire.is_some() {
            return;
        }
        let party = &mut self.parties[who];
        let dialect = if party.session.is_some() {
            Dialect::Hypertac
        } else {
            Dialect::WebGame(0)
        };
        let id = self.hall.lobby.connect(
            "room".parse().unwrap(),
            dialect,
            self.hall.address,
            self.hall.now,
        );
        party.wire = Some(Wire {
            id,
            up: VecDeque::new(),
            down: VecDeque::new(),
            is_in_room: party.session.is_none(),
        });
        if let Some(session) = &mut party.session {
            party.now = session.next_deadline().unwrap();
            assert!(
                session.run(&mut party.line, party.now).is_empty() && party.line.is_open,
                "it did not dial"
            );
            self.signal(who, Signal::Opened);
        }
    }

    fn hang_up(&mut self, who: usize) -> Option<Wire> {
        let wire = self.parties[who].wire.take()?;
        self.signal(who, Signal::Closed(Cause::Lost));
        Some(wire)
    }

    fn signal(&mut self, who: usize, signal: Signal) {
        let party = &mut self.parties[who];
        let Some(session) = &mut party.session else {
            return;
        };
        party.line.signals.push_back(signal);
        let updates = session.run(&mut party.line, party.now);
        if !party.line.is_open {
            party.wire = None;
        }
        for text in std::mem::take(&mut party.line.sent) {
            if !text.contains(r#""type":"hello""#) {
                party.sent.push(text.clone());
            }
            if let Some(wire) = &mut party.wire {
                wire.up.push_back(Some(text));
            }
        }
        for update in updates {
            match update {
                Update::Room(room) => self.witness(who, *room),
                Update::Failed(why) => panic!("{why}"),
                _ => {}
            }
        }
    }

    /// Half the time the server does not notice, and the dead socket lingers.
    fn cut(&mut self, who: usize) {
        if let Some(wire) = self.hang_up(who)
            && self.rng.bool()
        {
            self.hall.lobby.disconnect(wire.id, self.hall.now);
        }
    }

    fn act(&mut self, who: usize) {
        let (party, rng) = (&mut self.parties[who], &mut self.rng);
        let Some(wire) = party.wire.as_mut().filter(|wire| wire.is_in_room) else {
            return;
        };
        let message = match party.session.as_mut().zip(party.room.as_ref()) {
            Some((session, room)) => {
                session.send(room.revision, choose_intent(room, rng));
                return self.signal(who, Signal::Pulse);
            }
            None if rng.u8(..10) == 0 => json!(["reset", rng.u8(..3)]).to_string(),
            None => json!(["put_piece", rng.u8(..12)]).to_string(),
        };
        party.sent.push(message.clone());
        wire.up.push_back(Some(message));
    }

    /// Sends an earlier message again, perhaps from long ago.
    fn repeat(&mut self, who: usize) {
        let party = &mut self.parties[who];
        if let Some(wire) = party.wire.as_mut().filter(|wire| wire.is_in_room) {
            let old = if self.rng.bool() {
                party.sent.last()
            } else {
                self.rng.choice(&party.sent)
            };
            wire.up.push_back(old.cloned());
        }
    }

    fn deliver_up(&mut self, who: usize) {
        if let Some(wire) = &mut self.parties[who].wire
            && let Some(message) = wire.up.pop_front()
        {
            self.hall
                .lobby
                .receive(wire.id, message.as_deref(), self.hall.now);
        }
    }

    fn flush(&mut self) {
        for (id, frame) in self.hall.save() {
            let mut wires = self
                .parties
                .iter_mut()
                .filter_map(|party| party.wire.as_mut());
            if let Some(wire) = wires.find(|wire| wire.id == id) {
                wire.down.push_back(frame);
            }
        }
    }

    fn deliver_down(&mut self, who: usize) {
        let party = &mut self.parties[who];
        let Some(wire) = &mut party.wire else { return };
        match (wire.down.pop_front(), &mut party.session) {
            (None, _) => {}
            (Some(Outgoing::Ping), _) => wire.up.push_back(None),
            (Some(Outgoing::Close(_)), _) => _ = self.hang_up(who),
            (Some(Outgoing::Text(text) | Outgoing::State(text)), None) => {
                match serde_json::from_str::<(String, Value)>(&text).unwrap() {
                    (_, Value::String(board)) => {
                        party.web_board = serde_json::from_str(&board).unwrap()
                    }
                    (kind, _) => assert_eq!(kind, "side"),
                }
            }
            (Some(Outgoing::Text(text) | Outgoing::State(text)), Some(_)) => {
                self.signal(who, Signal::Text(text.to_string()))
            }
        }
    }

    fn witness(&mut self, who: usize, room: Snapshot) {
        let game = (
            room.game.moves().to_vec(),
            format!("{} {:?}", room.series.round, room.game.result()),
        );
        assert_eq!(
            *self.history.entry(room.revision).or_insert(game.clone()),
            game,
            "two games at one revision"
        );
        assert_eq!(room.you.is_some(), who < 2, "a seat was lost or stolen");
        let score = room.series.score(&room.game);
        assert!(
            score.wins[0] + score.wins[1] + score.draws <= room.series.round,
            "a game was scored twice"
        );
        if let Some((_, ending)) = room.game.result() {
            self.reached.insert(format!("{ending:?}"));
        }
        self.parties[who].wire.as_mut().unwrap().is_in_room = true;
        if let Some(before) = self.parties[who].room.replace(room.clone()) {
            assert!(
                before.revision <= room.revision,
                "a revision that was announced has been lost"
            );
            let is_shorter = room.game.moves().len() < before.game.moves().len();
            if is_shorter && before.series.round == room.series.round {
                self.reached.insert("Takeback".to_owned());
            }
            if before.you != room.you {
                self.reached.insert("Rematch".to_owned());
            }
        }
    }

    /// Mends the network, and runs it until nothing is in flight.
    fn calm_down(&mut self) {
        loop {
            for who in 0..self.parties.len() {
                self.connect(who);
            }
            self.flush();
            let is_idle = |wire: &Wire| wire.up.is_empty() && wire.down.is_empty();
            if self
                .parties
                .iter()
                .all(|party| party.wire.as_ref().is_some_and(is_idle))
            {
                return;
            }
            for who in 0..self.parties.len() {
                self.deliver_down(who);
                self.deliver_up(who);
            }
        }
    }

    fn assert_agreement(&self) {
        let first = self.parties[0].room.as_ref().unwrap();
        let shape = first.game.position().board().shape();
        for party in &self.parties[1..] {
            match party.room.clone() {
                Some(room) => {
                    assert_ne!(room.you, first.you);
                    assert_eq!(gist(&room, party.now), gist(first, self.parties[0].now));
                }
                None => {
                    assert_eq!(party.web_board["dimension"], shape.dimensions() - 2);
                    for cell in shape.cells() {
                        let owner = first
                            .game
                            .position()
                            .owner(cell)
                            .map(|player| player.index());
                        assert_eq!(party.web_board["pieces"][cell.index()], json!(owner));
                    }
                }
            }
        }
    }
}

/// All of a snapshot but whose it is, and by whose clock.
fn gist(room: &Snapshot, now: Time) -> impl PartialEq + std::fmt::Debug {
    let mut game = room.game.clone();
    game.stop_clock(now);
    let mut series = room.series.clone();
    for seat in &mut series.seats {
        if let Some(time) = &mut seat.forfeits_at {
            *time -= now;
        }
    }
    (
        room.revision,
        game,
        room.game.running(),
        series,
        room.spectators,
        room.offer,
    )
}

fn choose_intent(room: &Snapshot, rng: &mut Rng) -> Intent {
    let legal: Vec<Cell> = room.game.position().legal_moves().collect();
    match (rng.u8(..100), room.offer) {
        (0..50, Some(offer)) => Intent::Accept(offer.kind),
        (50..60, Some(offer)) => Intent::Decline(offer.kind),
        _ if room.game.result().is_some() => Intent::Offer(OfferKind::Rematch),
        (0..2, _) => Intent::Resign,
        (2..10, _) => Intent::Claim,
        (10..20, _) => Intent::Offer(OfferKind::Takeback),
        (20..24, _) => Intent::Offer(OfferKind::Draw),
        _ => Intent::Move(rng.choice(legal).unwrap()),
    }
}

#[test]
fn everybody_ends_on_the_same_game() {
    let mut reached: BTreeSet<String> = BTreeSet::new();
    let mut revisions = 0;
    for seed in 0..100 {
        println!("seed {seed}");
        let mut world = World::new(seed);
        for _ in 0..4 {
            for _ in 0..1500 {
                world.step();
            }
            world.calm_down();
            // Spectators are counted out to the room once a second.
            world.hall.now += Duration::from_secs(1);
            world.hall.lobby.tick(world.hall.now);
            world.calm_down();
            world.assert_agreement();
        }
        revisions += world.history.len();
        reached.append(&mut world.reached);
    }
    assert_eq!(
        Vec::from_iter(reached),
        [
            "Absence",
            "Agreement",
            "Board",
            "Rematch",
            "Resignation",
            "Takeback",
            "Time"
        ]
    );
    assert!(revisions > 3000, "only {revisions} revisions");
}
