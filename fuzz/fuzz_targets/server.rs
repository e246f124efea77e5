//! Each line is a peer's digit, a letter for what happens, and then any message: `0h` and `1c`
//! connect in Hypertac's protocol and the web game's, `0s{…}` sends, `0d` disconnects, `7w` waits
//! 7² seconds and `0k` kills the server.

#![no_main]

mod listener;

use std::{collections::BTreeMap, time::Duration};

use hypertac::game::Time;
use hypertac::protocol::{
    Cause, Dialect, Lobby, Outgoing, PeerId, Quotas, RoomCode, Session, Token, Update,
};

struct World {
    lobby: Lobby,
    now: Time,
    disk: Option<String>,
    slots: [Option<PeerId>; 10],
    /// The web game's peers have none.
    sessions: BTreeMap<PeerId, Session>,
}

fn code() -> RoomCode {
    "room".parse().unwrap()
}

fn start(disk: Option<&str>, now: Time) -> Lobby {
    let mut count = u128::from(now.as_secs()) << 64;
    let fresh_token = move || {
        count += 1;
        Token::from_random(count)
    };
    let mut lobby = Lobby::new(Quotas::default(), fresh_token, now);
    if let Some(room) = disk {
        lobby.restore(code(), room).unwrap();
    }
    lobby
}

impl World {
    fn step(&mut self, digit: u8, action: u8, message: &str) {
        let slot = &mut self.slots[usize::from(digit)];
        match (action, *slot) {
            (b'h' | b'c', _) => {
                let dialect = if action == b'h' {
                    Dialect::Hypertac
                } else {
                    Dialect::WebGame(0)
                };
                let id = *slot.insert(self.lobby.connect(
                    code(),
                    dialect,
                    [127, 0, 0, 1].into(),
                    self.now,
                ));
                if dialect == Dialect::Hypertac {
                    self.sessions.insert(id, listener::new_session());
                }
            }
            (b's', Some(id)) => self.lobby.receive(id, Some(message), self.now),
            (b'd', Some(id)) => self.lobby.disconnect(id, self.now),
            (b'w', _) => {
                self.now += Duration::from_secs(u64::from(digit).pow(2));
                for &id in self.slots.iter().flatten() {
                    self.lobby.receive(id, None, self.now);
                }
                self.lobby.tick(self.now);
            }
            (b'k', _) => {
                self.now += Duration::from_secs(1);
                self.lobby = start(self.disk.as_deref(), self.now);
                self.slots = [None; 10];
                self.sessions.clear();
            }
            _ => {}
        }
    }

    fn check(&mut self) {
        if !self.lobby.take_unsaved().is_empty() {
            self.disk = self.lobby.stored(&code(), self.now);
            assert_eq!(
                start(self.disk.as_deref(), self.now).stored(&code(), self.now),
                self.disk
            );
        }
        let mut seated: Vec<Token> = Vec::new();
        for (id, frame) in self.lobby.take_outgoing() {
            let (Outgoing::Text(text) | Outgoing::State(text)) = frame else {
                continue;
            };
            let Some(session) = self.sessions.get_mut(&id) else {
                serde_json::from_str::<Vec<serde_json::Value>>(&text).unwrap();
                continue;
            };
            match listener::hear(session, &text) {
                Some(Update::Seated(token)) => {
                    assert!(!seated.contains(&token), "two peers were given one token");
                    seated.push(token);
                }
                Some(Update::Room(_)) => assert!(!text.contains(r#""token":"#)),
                Some(Update::Failed(why)) => {
                    assert!(matches!(why.cause, Cause::Dismissed(_)), "{why}")
                }
                Some(Update::Refused(_) | Update::Reconnecting(_)) => {}
                // Only a spectator's seat and a pulse give a client nothing to report.
                None => {
                    assert!(text.contains(r#""token":null"#) || &*text == r#"{"type":"pulse"}"#)
                }
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let now = Time::from_secs(1_800_000_000);
    let mut world = World {
        lobby: start(None, now),
        now,
        disk: None,
        slots: [None; 10],
        sessions: BTreeMap::new(),
    };
    for line in text.lines() {
        if let Some((head, message)) = line.split_at_checked(2) {
            world.step(
                head.as_bytes()[0].wrapping_sub(b'0') % 10,
                head.as_bytes()[1],
                message,
            );
            world.check();
        }
    }
});
