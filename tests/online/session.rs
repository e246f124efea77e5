//! The client's own decisions, with no network and no clock.

use std::time::Duration;

use hypertac::{
    game::Time,
    protocol::{Cause, CloseCode, Hello, Intent, RefusalCode, Session, Signal, Token, Update},
    rules::Cell,
};
use serde_json::{Value, json};

use crate::support::{Hall, Line};

const SECOND: Duration = Duration::from_secs(1);

fn state() -> Value {
    let (hall, x, _) = Hall::with_players(json!({}));
    hall.state(&x)
}

fn in_a_room() -> (Session, Line) {
    let mut session = Session::new(
        "localhost/room".parse().unwrap(),
        Hello::default(),
        Token::from_random(1),
    );
    let mut line = Line::default();
    session.run(&mut line, Time::ZERO);
    line.signals
        .extend([Signal::Opened, Signal::Text(state().to_string())]);
    assert!(matches!(
        session.run(&mut line, Time::ZERO)[..],
        [Update::Room(_)]
    ));
    (session, line)
}

#[test]
fn silence_is_a_lost_connection_and_the_pauses_grow_to_a_limit() {
    let (mut session, mut line) = in_a_room();
    line.signals.push_back(Signal::Pulse);
    assert_eq!(session.run(&mut line, 19 * SECOND), []);
    assert_eq!(session.run(&mut line, 38 * SECOND), []);
    let mut now = 39 * SECOND;
    let mut pauses = Vec::new();
    for _ in 0..8 {
        assert!(
            matches!(session.run(&mut line, now)[..], [Update::Reconnecting(_)]) && !line.is_open
        );
        let due = session.next_deadline().unwrap();
        pauses.push(due - now);
        now = due;
        session.run(&mut line, now);
        assert!(line.is_open);
        line.signals.push_back(Signal::Closed(Cause::Lost));
    }
    assert!(
        pauses[0] < SECOND / 4 && (2 * SECOND..=4 * SECOND).contains(&pauses[7]),
        "{pauses:?}"
    );
}

#[test]
fn a_move_lost_with_its_connection_is_sent_again() {
    let (mut session, mut line) = in_a_room();
    session.send(0, Intent::Move(Cell::default()));
    session.run(&mut line, Time::ZERO);
    let first = line.sent.clone();
    line.signals.push_back(Signal::Closed(Cause::Lost));
    session.run(&mut line, SECOND);
    session.run(&mut line, 2 * SECOND);
    line.signals
        .extend([Signal::Opened, Signal::Text(state().to_string())]);
    session.run(&mut line, 2 * SECOND);
    assert_eq!((first.len(), line.sent), (2, first));
}

#[test]
fn a_burst_of_states_is_one_update() {
    let (mut session, mut line) = in_a_room();
    let mut state = state();
    for number in 1..=10_000 {
        state["game"] = json!(number);
        state["revision"] = json!(number);
        line.signals.push_back(Signal::Text(state.to_string()));
    }
    let updates: Vec<Update> = (0..60)
        .flat_map(|frame| session.run(&mut line, frame * SECOND / 60))
        .collect();
    assert!(
        matches!(&updates[..], [Update::Room(room)] if room.revision == 10_000),
        "{} updates",
        updates.len()
    );
}

#[test]
fn a_burst_does_not_hide_the_end_of_a_game() {
    let (mut session, mut line) = in_a_room();
    let mut state = state();
    let moves = ["2222", "1111", "1211", "3131", "3233"];
    for (game, ply) in (1..=5).map(|ply| (1, ply)).chain([(2, 0), (2, 1)]) {
        state["game"] = json!(game);
        state["moves"] = json!(moves[..ply]);
        line.signals.push_back(Signal::Text(state.to_string()));
    }
    let updates: Vec<Update> = [0, 1]
        .into_iter()
        .flat_map(|second| session.run(&mut line, second * SECOND))
        .collect();
    let [Update::Room(ended), Update::Room(next)] = &updates[..] else {
        panic!("{updates:?}")
    };
    assert_eq!((ended.game.moves().len(), next.game.moves().len()), (5, 1));
}

/// What a session in a room makes of one more message.
fn update_after(message: &Value) -> Update {
    let (mut session, mut line) = in_a_room();
    line.signals.push_back(Signal::Text(message.to_string()));
    let mut updates = session.run(&mut line, Time::ZERO);
    assert_eq!(updates.len(), 1, "{updates:?}");
    updates.remove(0)
}

#[test]
fn a_refusal_is_worded_from_its_code_and_not_by_the_server() {
    for (code, expected) in [
        ("out_of_turn", RefusalCode::OutOfTurn),
        ("something_later", RefusalCode::Unknown),
    ] {
        let refused = json!({"type": "refused", "code": code, "message": "the server's words"});
        assert_eq!(update_after(&refused), Update::Refused(expected));
    }
    assert_eq!(RefusalCode::OutOfTurn.to_string(), "It is not your turn.");
}

#[test]
fn a_closing_is_worded_from_its_code_and_retried_if_the_server_says_so() {
    let closing = |code: &str, retry: bool| {
        let message = "the server's words";
        update_after(&json!({"type": "closing", "code": code, "message": message, "retry": retry}))
    };
    let Update::Failed(trouble) = closing("host_left", false) else {
        panic!("the session should give up")
    };
    assert_eq!(trouble.to_string(), "The host has closed the room.");
    let Update::Reconnecting(trouble) = closing("something_later", true) else {
        panic!("the session should try again")
    };
    assert_eq!(trouble.cause, Cause::Dismissed(CloseCode::Unknown));
}

#[test]
fn a_state_must_name_its_room() {
    for identity in [Value::Null, json!("room"), json!("+123456789abcdef")] {
        let mut state = state();
        state["room"] = identity;
        let Update::Failed(trouble) = update_after(&state) else {
            panic!("{state} should be refused")
        };
        assert!(matches!(trouble.cause, Cause::NotHypertac(_)));
    }
}

#[test]
fn an_offer_from_a_later_release_does_not_hide_the_game() {
    let mut state = state();
    state["moves"] = json!(["2222"]);
    state["offer"] = json!({"kind": "something_later", "by": "X"});
    state["proposal"] = json!({"rules": "something-later"});
    let Update::Room(room) = update_after(&state) else {
        panic!("the room should be shown")
    };
    assert_eq!(room.game.moves().len(), 1);
    assert_eq!((room.offer, room.proposal), (None, None));
}
