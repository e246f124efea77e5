//! A session that is handed a server's messages one at a time.

use std::time::Duration;

use hypertac::protocol::{Hello, Session, Signal, Socket, Token, Update};

struct OneMessage(Option<Signal>);

impl Socket for OneMessage {
    fn open(&mut self) {}

    fn send(&mut self, _: String) {}

    fn close(&mut self) {}

    fn poll(&mut self) -> Option<(Signal, Duration)> {
        Some((self.0.take()?, Duration::ZERO))
    }
}

pub fn new_session() -> Session {
    Session::new(
        "localhost/room".parse().unwrap(),
        Hello::default(),
        Token::from_random(1),
    )
}

pub fn hear(session: &mut Session, text: &str) -> Option<Update> {
    session
        .run(
            &mut OneMessage(Some(Signal::Text(text.to_owned()))),
            Duration::ZERO,
        )
        .pop()
}
