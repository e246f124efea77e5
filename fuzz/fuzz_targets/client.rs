#![no_main]

mod listener;

use hypertac::protocol::{Intent, Update};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut session = listener::new_session();
    for line in text.lines() {
        let shown = match listener::hear(&mut session, line) {
            Some(Update::Room(room)) => {
                if let Some(cell) = room.game.position().legal_moves().next() {
                    session.send(room.revision, Intent::Move(cell));
                }
                room.series
                    .seats
                    .into_iter()
                    .filter_map(|seat| seat.name)
                    .collect()
            }
            Some(Update::Refused(code)) => code.to_string(),
            Some(Update::Reconnecting(trouble) | Update::Failed(trouble)) => trouble.to_string(),
            Some(Update::Seated(_)) | None => String::new(),
        };
        assert!(!shown.contains(char::is_control), "{shown:?}");
    }
});
