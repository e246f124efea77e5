#![no_main]

use hypertac::protocol::{Intent, Session, Token, Update};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut session = Session::new("Ada", Token::from_random(1), None, false);
    for line in text.lines() {
        let shown = match session.receive(line) {
            Ok(Some(Update::Room(room))) => {
                if let Some(cell) = room.position.legal_moves().next() {
                    session.request(room.revision, Intent::Move(cell));
                }
                room.seats.into_iter().filter_map(|seat| seat.name).collect()
            }
            Ok(Some(Update::Refused(message) | Update::Closing { message, .. })) => message,
            Ok(Some(Update::Seated(..)) | None) => String::new(),
            Err(error) => error.to_string(),
        };
        assert!(!shown.contains(char::is_control), "{shown:?}");
    }
});
