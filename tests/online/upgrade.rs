//! Databases that earlier releases wrote, named by their commits.
//!
//! Beside each is the state of every room in it, as the server of 9745e42 sent it to a spectator.

use serde_json::{Map, Value, json};

use crate::support::{Process, Socket, all_features, folder_with_database};

const ADA: &str = "0123456789abcdef0123456789abcdef";
const BO: &str = "ffffffffffffffffffffffffffffffff";

struct Fixture {
    database: &'static [u8],
    states: &'static str,
}

/// Its rooms have no identities, checksums, hosts or clock histories.
const FIRST: Fixture = Fixture {
    database: include_bytes!("../fixtures/rooms-7a6253b.redb"),
    states: include_str!("../fixtures/rooms-7a6253b-states.json"),
};
const SECOND: Fixture = Fixture {
    database: include_bytes!("../fixtures/rooms-9745e42.redb"),
    states: include_str!("../fixtures/rooms-9745e42-states.json"),
};

fn serve(folder: &tempfile::TempDir) -> Process {
    let folder = folder.path().to_str().unwrap();
    Process::start(&["--expire-after", "1000000", "--data", folder])
}

/// Returns the `seat` and `state` messages too. With no token, it only watches.
fn enter(server: &Process, room: &str, token: Option<&str>) -> (Socket, Value, Value) {
    let mut socket = Socket::hypertac(server.address, room);
    socket.send(&json!({
        "type": "hello", "token": token, "watch": token.is_none(), "features": all_features(),
    }));
    let seat = socket.read();
    let state = socket.read();
    (socket, seat, state)
}

#[test]
fn every_stored_room_opens_whole() {
    for (fixture, room_count) in [(FIRST, 2), (SECOND, 5)] {
        let folder = folder_with_database(fixture.database);
        let server = serve(&folder);
        let states: Map<String, Value> = serde_json::from_str(fixture.states).unwrap();
        assert_eq!(states.len(), room_count);
        for (room, expected) in states {
            let (_socket, _, mut state) = enter(&server, &room, None);
            if expected["room"].is_null() {
                state.as_object_mut().unwrap().remove("room").unwrap();
            }
            assert_eq!(state, expected, "{room}");
        }
    }
}

#[test]
fn a_room_that_was_stored_without_an_identity_keeps_the_one_it_is_given() {
    let folder = folder_with_database(FIRST.database);
    let identities = || {
        let server = serve(&folder);
        ["match", "resigned"].map(|room| {
            let (_socket, _, state) = enter(&server, room, None);
            state["room"].as_str().unwrap().to_owned()
        })
    };
    let given = identities();
    assert_ne!(given[0], given[1]);
    assert_eq!(identities(), given);
}

#[test]
fn players_get_their_seats_back_and_answer_a_stored_offer() {
    for (fixture, moves_left, clocks) in [
        (FIRST, json!(["111", "121"]), [598_964, 604_799]),
        (
            SECOND,
            json!(["111", "121", "222", "333"]),
            [600_000, 604_495],
        ),
    ] {
        let folder = folder_with_database(fixture.database);
        let server = serve(&folder);
        let (mut ada, seat, state) = enter(&server, "match", Some(ADA));
        assert_eq!(seat["side"], "O");
        ada.send(&json!({"type": "accept", "kind": "takeback", "revision": state["revision"]}));
        let state = ada.read();
        assert_eq!(state["moves"], moves_left);
        // X is to move, and so X's clock may have run a little.
        let left = &state["clock"]["left_ms"];
        assert!(left["X"].as_u64().unwrap() <= clocks[0], "{left}");
        assert_eq!(left["O"], clocks[1]);
        let (_bo, seat, _) = enter(&server, "match", Some(BO));
        assert_eq!(seat["side"], "X");
    }
}

#[test]
fn the_web_games_browsers_are_known_again() {
    let folder = folder_with_database(SECOND.database);
    let server = serve(&folder);
    // O returns first, and would be given X if it were not known.
    let mut socket = Socket::open(server.address, "web", &[("User-Agent", "Safari")]).unwrap();
    assert_eq!(socket.read_until(|message| message[0] == "side")[1], 1);
}
