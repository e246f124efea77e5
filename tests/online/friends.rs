//! What friends do in a room, and what strangers cannot do to them.

use std::time::Duration;

use hypertac::protocol::{Dialect, Quotas};
use serde_json::{Value, json};

use crate::support::{Hall, all_features};

const MINUTE: Duration = Duration::from_secs(60);

fn draw() -> Value {
    json!({"kind": "draw"})
}

#[test]
fn the_host_chooses_a_side_and_the_aids() {
    let mut hall = Hall::new(Quotas::default());
    let host = hall.hello(json!({"side": "O", "create": {"aids": "none"}, "features": ["aids"]}));
    let featureless = hall.hello(json!({}));
    assert_eq!(hall.last(featureless.id)["code"], "update_needed");
    let guest = hall.hello(json!({"side": "O", "features": ["aids"]}));
    let state = hall.send(guest.id, &json!({"type": "rename", "name": " Bo\n"}));
    assert_eq!([hall.side(&host), hall.side(&guest)], ["O", "X"]);
    assert_eq!(
        [&state["settings"]["aids"], &state["seats"]["X"]["name"]],
        ["none", "Bo"]
    );
    assert_eq!(
        [&state["seats"]["X"]["host"], &state["seats"]["O"]["host"]],
        [&Value::Null, &json!(true)]
    );
}

#[test]
fn an_opponent_is_offered_nothing_that_it_cannot_answer() {
    let mut hall = Hall::new(Quotas::default());
    let x = hall.hello(json!({"create": {}, "features": all_features()}));
    hall.hello(json!({}));
    assert_eq!(hall.ask(&x, "offer", draw())["code"], "unsupported");
    assert_eq!(
        hall.ask(&x, "propose", json!({"settings": {"board": "4x4x4"}}))["code"],
        "unsupported"
    );
}

#[test]
fn another_game_begins_when_both_propose_the_same() {
    let (mut hall, ada, bo) = Hall::with_players(json!({"aids": "engine"}));
    let featureless = hall.hello(json!({}));
    let web = hall.connect(Dialect::WebGame(0));
    let [qubic, score_four] =
        ["classic", "gravity"].map(|rules| json!({"settings": {"board": "4x4x4", "rules": rules}}));
    hall.play([&ada, &bo], "1111");
    hall.ask(&ada, "propose", qubic.clone());
    assert_eq!(
        hall.ask(&ada, "propose", score_four.clone())["proposal"]["rules"],
        "gravity"
    );
    assert_eq!(
        hall.ask(&bo, "accept", json!({"kind": "change"}))["code"],
        "malformed"
    );
    assert_eq!(
        hall.ask(&bo, "propose", qubic)["offer"],
        json!({"kind": "change", "by": "O"})
    );
    assert_eq!(hall.state(&featureless), hall.state(&bo));

    hall.ask(&bo, "propose", score_four.clone());
    let boards = hall.heard(web).len();
    let state = hall.ask(&ada, "propose", score_four);
    assert_eq!(
        [&state["settings"]["rules"], &state["settings"]["aids"]],
        ["gravity", "engine"]
    );
    assert_eq!(
        (&state["moves"], &state["spectators"], hall.side(&bo)),
        (&json!([]), &json!(0), json!("X"))
    );
    assert_eq!(
        (&hall.last(featureless.id)["code"], hall.heard(web).len()),
        (&json!("update_needed"), boards)
    );
    assert_eq!(hall.state(&featureless)["settings"]["rules"], "classic");
}

#[test]
fn the_host_frees_a_seat_that_was_left_but_not_in_haste() {
    let (mut hall, host, passer) = Hall::with_players(json!({}));
    assert_eq!(hall.ask(&host, "unseat", json!({}))["code"], "too_soon");
    hall.leave(passer.id);
    assert_eq!(
        hall.ask(&host, "unseat", json!({}))["seats"]["O"]["name"],
        Value::Null
    );

    let friend = hall.hello(json!({}));
    hall.play([&host, &friend], "1111 2222");
    hall.leave(host.id);
    hall.wait(2 * MINUTE);
    assert_eq!(hall.ask(&friend, "unseat", json!({}))["code"], "not_host");
    hall.crash(MINUTE);
    let host = hall.hello(json!({"token": host.token}));
    assert_eq!(hall.ask(&host, "unseat", json!({}))["code"], "too_soon");
    hall.wait(MINUTE);
    assert_eq!(hall.ask(&host, "unseat", json!({}))["moves"], json!([]));
}

#[test]
fn only_time_away_on_ones_own_turn_counts() {
    let (mut hall, x, o) = Hall::with_players(json!({}));
    hall.leave(o.id);
    hall.wait(5 * MINUTE);
    assert_eq!(hall.ask(&x, "claim", json!({}))["code"], "too_soon");
    assert_eq!(hall.state(&x)["seats"]["O"]["forfeits_in_ms"], Value::Null);
    assert_eq!(
        hall.play([&x, &o], "1111")["seats"]["O"]["forfeits_in_ms"],
        60_000
    );
    hall.wait(MINUTE);
    assert_eq!(
        hall.ask(&x, "claim", json!({}))["result"]["reason"],
        "absence"
    );
}

#[test]
fn a_storm_of_spectators_costs_a_player_two_states_a_second_and_the_disk_nothing() {
    let (mut hall, x, _) = Hall::with_players(json!({}));
    let heard = hall.heard(x.id).len();
    let writes = hall.writes;
    for _ in 0..200 {
        let crowd = [(); 20].map(|()| hall.hello(json!({"watch": true})));
        assert!(
            crowd
                .iter()
                .all(|guest| hall.last(guest.id)["type"] == "state")
        );
        for guest in crowd {
            hall.leave(guest.id);
        }
        hall.wait(Duration::from_millis(10));
    }
    hall.hello(json!({}));
    hall.wait(Duration::from_secs(2));
    assert!(hall.heard(x.id).len() <= heard + 5);
    assert_eq!(
        (&hall.state(&x)["spectators"], hall.writes),
        (&json!(1), writes)
    );
}

#[test]
fn rooms_in_which_nobody_sat_are_not_saved_and_give_way() {
    let mut limits = Quotas::default();
    limits.rooms = 3;
    limits.rooms_per_address = 2;
    let mut hall = Hall::new(limits);
    let mut visit = |address: u8, code, hello: Value| {
        hall.address = [127, 0, 0, address].into();
        hall.code = code;
        let guest = hall.hello(hello);
        hall.leave(guest.id);
        (hall.last(guest.id)["type"] == "state", hall.disk.len())
    };
    for (address, code) in [(1, "a"), (1, "b"), (1, "c"), (2, "d"), (2, "e"), (1, "f")] {
        assert_eq!(
            visit(address, code, json!({"create": {}, "watch": true})),
            (true, 0)
        );
    }
    assert_eq!(visit(3, "f", json!({})), (true, 1));
    assert_eq!(
        [
            visit(1, "g", json!({"create": {}})),
            visit(1, "h", json!({"create": {}}))
        ],
        [(true, 2), (false, 2)]
    );
}

#[test]
fn a_browser_is_sent_a_pulse_that_it_can_see() {
    let mut hall = Hall::new(Quotas::default());
    let [page, featureless] = [json!(["pulse"]), json!([])]
        .map(|features| hall.hello(json!({"create": {}, "features": features})));
    hall.wait(Duration::from_secs(11));
    assert_eq!(
        [
            &hall.last(page.id)["type"],
            &hall.last(featureless.id)["type"]
        ],
        ["pulse", "state"]
    );
}
