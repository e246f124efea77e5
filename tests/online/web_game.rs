//! The original web game's client, alone and in a room with Hypertac's.

use hypertac::protocol::{CloseCode, Dialect, Outgoing, Quotas};
use serde_json::{Value, json};

use crate::support::Hall;

fn board(dimension: u8, pieces: &str, to_move: u8) -> Value {
    json!([
        "board",
        format!(r#"{{"dimension":{dimension},"pieces":[{pieces}],"cur_piece":{to_move}}}"#)
    ])
}

#[test]
fn the_conversation_is_the_originals() {
    let mut hall = Hall::new(Quotas::default());
    let x = hall.connect(Dialect::WebGame(0));
    hall.send(x, &json!(["reset", 2]));
    let [o, watcher] = [(); 2].map(|()| hall.connect(Dialect::WebGame(0)));
    hall.send(x, &json!(["put_piece", 4]));
    hall.send(o, &json!(["reset", 1]));
    hall.send(x, &json!(["reset"]));

    let play = [
        board(2, "null,null,null,null,0", 1),
        board(1, "", 0),
        board(1, "", 0),
    ];
    assert_eq!(
        hall.heard(x),
        [
            &[json!(["first"]), json!(["side", 0]), board(2, "", 0)],
            &play[..]
        ]
        .concat()
    );
    assert_eq!(
        hall.heard(o),
        [&[board(2, "", 0), json!(["side", 1])], &play[..]].concat()
    );
    assert_eq!(
        hall.heard(watcher),
        [&[board(2, "", 0), json!(["side", null])], &play[..]].concat()
    );
}

#[test]
fn a_room_is_kept_only_once_somebody_has_moved() {
    let mut hall = Hall::new(Quotas::default());
    let passer = hall.connect(Dialect::WebGame(0));
    hall.leave(passer);
    assert!(hall.disk.is_empty());

    let x = hall.connect(Dialect::WebGame(0));
    assert_eq!(hall.heard(x)[0], json!(["first"]));
    hall.send(x, &json!(["put_piece", 0]));
    hall.leave(x);
    let back = hall.connect(Dialect::WebGame(0));
    assert_eq!(hall.heard(back), [board(2, "0", 1), json!(["side", 0])]);
}

#[test]
fn against_hypertac_a_reset_is_a_rematch_offer() {
    let mut hall = Hall::new(Quotas::default());
    let ada = hall.hello(json!({"create": {"board": "3x3"}}));
    let web = hall.connect(Dialect::WebGame(0));
    hall.ask(&ada, "move", json!({"cell": "21"}));
    assert_eq!(
        hall.ask(&ada, "offer", json!({"kind": "takeback"}))["code"],
        "no_takeback"
    );
    assert_eq!(hall.send(web, &json!(["reset", 2])), board(0, "null,0", 1));
    assert_eq!(
        hall.state(&ada)["offer"],
        json!({"kind": "rematch", "by": "O"})
    );

    hall.ask(&ada, "accept", json!({"kind": "rematch"}));
    assert!(
        hall.heard(web)
            .ends_with(&[board(0, "", 0), json!(["side", 0])])
    );
    hall.send(web, &json!(["put_piece", 8]));
    assert_eq!(hall.state(&ada)["moves"], json!(["33"]));

    hall.ask(&ada, "offer", json!({"kind": "rematch"}));
    assert_eq!(hall.send(web, &json!(["reset"])), json!(["side", 1]));
}

#[test]
fn its_seat_is_freed_when_it_leaves_and_hypertacs_is_not() {
    let mut hall = Hall::new(Quotas::default());
    let ada = hall.hello(json!({"create": {}}));
    let web = hall.connect(Dialect::WebGame(0));
    assert_eq!(hall.state(&ada)["seats"]["O"]["web_game"], true);
    hall.leave(web);
    let seat = json!({"name": null, "connected": false, "web_game": false, "wins": 0, "forfeits_in_ms": null});
    assert_eq!(hall.state(&ada)["seats"]["O"], seat);

    hall.leave(ada.id);
    let [first, second] = [(); 2].map(|()| hall.connect(Dialect::WebGame(0)));
    assert_eq!(
        [hall.last(first), hall.last(second)],
        [json!(["side", 1]), json!(["side", null])]
    );
}

#[test]
fn it_is_turned_away_from_a_board_it_cannot_show() {
    let (mut hall, ..) = Hall::with_players(json!({"board": "4x4x4"}));
    let web = hall.lobby.connect(
        "room".parse().unwrap(),
        Dialect::WebGame(0),
        hall.address,
        hall.now,
    );
    assert_eq!(
        hall.settle(),
        [(web, Outgoing::Close(CloseCode::BoardNotShown))]
    );
}

#[test]
fn its_clients_keep_their_sides_through_a_restart_in_either_order() {
    let mut hall = Hall::new(Quotas::default());
    let [x, _] = [7, 9].map(|fingerprint| hall.connect(Dialect::WebGame(fingerprint)));
    hall.send(x, &json!(["put_piece", 4]));
    for order in [[(9, 1), (7, 0)], [(7, 0), (9, 1)]] {
        hall.crash(std::time::Duration::from_secs(1));
        for (fingerprint, side) in order {
            let back = hall.connect(Dialect::WebGame(fingerprint));
            assert_eq!(hall.last(back), json!(["side", side]));
        }
    }
}
