//! Rooms with relay, gravity or the swap, and the clients that do not know them.

use std::time::Duration;

use hypertac::{
    protocol::{Dialect, Quotas},
    rules::{Goal, Placement, Rules},
};
use serde_json::{Value, json};

use crate::support::{Hall, all_features, assert_mentions};

#[test]
fn every_goal_and_placement_is_gated_but_those_that_all_clients_know() {
    let known_to_all = ["classic", "most-lines", "misere"];
    for &goal in Goal::ALL {
        for &placement in Placement::ALL {
            let rules = Rules::new(goal).with_placement(placement).to_string();
            let mut hall = Hall::new(Quotas::default());
            let settings = json!({"rules": rules});
            let maker = hall.hello(json!({"create": settings, "features": all_features()}));
            assert_eq!(hall.side(&maker), "X", "{rules}");

            let featureless = hall.hello(json!({"features": ["something later"]}));
            let is_turned_away = hall.last(featureless.id)["code"] == "update_needed";
            assert_eq!(is_turned_away, !known_to_all.contains(&&*rules), "{rules}");
        }
    }
}

#[test]
fn a_client_that_lacks_what_a_room_needs_is_told_to_update_and_takes_no_seat() {
    for (settings, needed, others) in [
        (json!({"rules": "relay"}), "relay", ["gravity", "swap"]),
        (
            json!({"rules": "misere,gravity"}),
            "gravity",
            ["relay", "swap"],
        ),
        (json!({"swap": true}), "swap", ["relay", "gravity"]),
    ] {
        let mut hall = Hall::new(Quotas::default());
        let maker = hall.hello(json!({"create": settings}));
        assert_eq!(
            (&hall.last(maker.id)["code"], hall.disk.len()),
            (&json!("update_needed"), 0)
        );

        let ada = hall.hello(json!({"create": settings, "features": [needed]}));
        for hello in [
            json!({}),
            json!({"watch": true}),
            json!({"features": others}),
        ] {
            let other = hall.hello(hello);
            let [closing] = hall.heard(other.id) else {
                panic!("{:?}", hall.heard(other.id))
            };
            assert_eq!(
                (&closing["code"], &closing["retry"]),
                (&json!("update_needed"), &json!(false))
            );
            assert_mentions(closing["message"].as_str().unwrap(), needed);
        }
        let web_game = hall.connect(Dialect::WebGame(0));
        assert!(hall.heard(web_game).is_empty());
        assert_eq!(
            (
                hall.heard(ada.id).len(),
                &hall.state(&ada)["seats"]["O"]["name"]
            ),
            (2, &Value::Null)
        );
    }
}

#[test]
fn a_move_out_of_reach_is_refused_with_the_reason() {
    for (rules, cell, reason) in [
        ("relay", "2222", "z=3 w=1"),
        ("gravity", "3131", "below it is empty"),
    ] {
        let (mut hall, ada, bo) = Hall::with_players(json!({"rules": rules}));
        hall.play([&ada, &bo], "3111");
        let reply = hall.ask(&bo, "move", json!({"cell": cell}));
        assert_eq!(reply["code"], "illegal");
        assert_mentions(reply["message"].as_str().unwrap(), reason);
    }
}

#[test]
fn the_second_player_takes_x_with_their_own_clock_and_keeps_it_through_a_crash() {
    let (mut hall, ada, bo) =
        Hall::with_players(json!({"rules": "relay", "swap": true, "clock": "60+5"}));
    let take_x = || json!({"side": "X"});
    assert_eq!(hall.ask(&bo, "choose", take_x())["code"], "no_choice");
    assert_eq!(hall.play([&ada, &bo], "1321")["choice"], Value::Null);
    assert_eq!(hall.ask(&ada, "choose", take_x())["code"], "out_of_turn");
    hall.wait(Duration::from_secs(8));
    let state = hall.ask(&bo, "choose", take_x());
    assert_eq!([hall.side(&ada), hall.side(&bo)], ["O", "X"]);
    assert_eq!(
        [
            &state["choice"],
            &state["to_move"],
            &state["seats"]["X"]["name"]
        ],
        ["X", "O", "Bo"]
    );
    assert_eq!(
        state["clock"],
        json!({"left_ms": {"X": 52_000, "O": 60_000}, "running": "O"})
    );
    assert_eq!(hall.ask(&ada, "choose", take_x())["code"], "no_choice");
    assert_eq!(
        hall.ask(&bo, "offer", json!({"kind": "takeback"}))["code"],
        "no_takeback"
    );

    hall.crash(Duration::from_secs(1));
    let [ada, bo] = [("Ada", ada), ("Bo", bo)].map(|(name, other)| {
        hall.hello(json!({"name": name, "token": other.token, "features": all_features()}))
    });
    hall.play([&ada, &bo], "1113");
    assert_eq!(hall.ask(&ada, "resign", json!({}))["seats"]["X"]["wins"], 1);
    hall.ask(&ada, "offer", json!({"kind": "rematch"}));
    let next = hall.ask(&bo, "accept", json!({"kind": "rematch"}));
    // It is Bo's turn to open.
    assert_eq!(
        (&next["seats"]["X"]["name"], &next["seats"]["X"]["wins"]),
        (&json!("Bo"), &json!(1))
    );
    assert_eq!(hall.play([&bo, &ada], "1321 1113")["choice"], "O");
}

#[test]
fn a_room_begins_with_an_opening_or_the_swap_but_not_both() {
    let mut hall = Hall::new(Quotas::default());
    let maker = hall
        .hello(json!({"create": {"swap": true, "opening": ["1111"]}, "features": all_features()}));
    assert_mentions(hall.last(maker.id)["message"].as_str().unwrap(), "not both");
}
