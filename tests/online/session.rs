//! The client's own decisions, with no network and no clock.

use std::time::Duration;

use hypertac::{
    game::Time,
    protocol::{Cause, Hello, Intent, Session, Signal, Token, Update},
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
    let session = Session::new(
        "localhost/room".parse().unwrap(),
        Hello::default(),
        Token::from_random(1),
    );
    let (mut session, mut line) = (session, Line::default());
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
    assert_eq!(
        (
            session.run(&mut line, 19 * SECOND),
            session.run(&mut line, 38 * SECOND)
        ),
        (vec![], vec![])
    );
    let (mut now, mut pauses) = (39 * SECOND, Vec::new());
    for _ in 0..8 {
        assert!(
            matches!(session.run(&mut line, now)[..], [Update::Reconnecting(_)]) && !line.is_open
        );
        let due = session.next_deadline().unwrap();
        pauses.push(due - std::mem::replace(&mut now, due));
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
    [SECOND, 2 * SECOND]
        .into_iter()
        .for_each(|now| _ = session.run(&mut line, now));
    line.signals
        .extend([Signal::Opened, Signal::Text(state().to_string())]);
    session.run(&mut line, 2 * SECOND);
    assert_eq!((first.len(), line.sent), (2, first));
}

#[test]
fn a_burst_of_states_is_one_update() {
    let ((mut session, mut line), mut state) = (in_a_room(), state());
    for number in 1..=10_000 {
        (state["game"], state["revision"]) = (json!(number), json!(number));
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
    let ((mut session, mut line), mut state) = (in_a_room(), state());
    let moves = ["2222", "1111", "1211", "3131", "3233"];
    for (game, ply) in (1..=5).map(|ply| (1, ply)).chain([(2, 0), (2, 1)]) {
        (state["game"], state["moves"]) = (json!(game), json!(moves[..ply]));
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
