//! The rules of a room, in the JSON that `docs/protocol.md` promises.

use std::time::Duration;

use hypertac::protocol::{CloseReason, Dialect, Quotas};
use serde_json::{Value, json};

use crate::support::{Hall, QUICK_WIN, assert_mentions};

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn takeback() -> Value {
    json!({"kind": "takeback"})
}

fn rematch() -> Value {
    json!({"kind": "rematch"})
}

#[test]
fn the_documented_conversation_is_the_real_one() {
    let page = include_str!("../../docs/protocol.md");
    let examples = page
        .split("```json")
        .skip(1)
        .map(|block| block.split("```").next().unwrap());
    let examples: Vec<Value> = examples
        .map(|block| serde_json::from_str(block).unwrap())
        .collect();
    let example = |kind: &str| {
        examples
            .iter()
            .find(|example| example["type"] == kind)
            .expect(kind)
    };

    let mut hall = Hall::new(Quotas::default());
    let x = hall.hello(example("hello").clone());
    assert_eq!(&hall.heard(x.id)[0], example("seat"));
    hall.hello(json!({"name": "Bo"}));
    assert_eq!(&hall.send(x.id, example("move")), example("state"));
    assert_eq!(&hall.send(x.id, example("move")), example("refused"));
    hall.hello(example("hello").clone());
    assert_eq!(&hall.last(x.id), example("closing"));
}

#[test]
fn bad_moves_are_refused_with_a_reason_to_the_sender_alone() {
    let (mut hall, x, o) = Hall::with_players(json!({"rules": "no-centre"}));
    let watcher = hall.hello(json!({}));
    hall.play([&x, &o], "1111");
    let heard_by_x = hall.heard(x.id).len();
    for (cell, revision, code, words) in [
        (json!("1112"), 0, "stale", "changed"),
        (json!("1112"), 2, "stale", "changed"),
        (json!("1111"), 1, "illegal", "occupied"),
        (json!("2222"), 1, "illegal", "banned"),
        (json!("4111"), 1, "illegal", "off the board"),
        (json!("111"), 1, "illegal", "4 coordinates"),
        (json!(4), 1, "malformed", "string"),
    ] {
        let reply = hall.send(
            o.id,
            &json!({"type": "move", "cell": cell, "revision": revision}),
        );
        assert_eq!(
            (&reply["type"], &reply["code"]),
            (&json!("refused"), &json!(code))
        );
        assert_mentions(reply["message"].as_str().unwrap(), words);
    }
    for kind in ["move", "resign", "claim"] {
        assert_eq!(
            hall.ask(&watcher, kind, json!({"cell": "1112"}))["code"],
            "spectator"
        );
    }
    assert_eq!(
        hall.send(o.id, &json!({"type": "hello"}))["code"],
        "malformed"
    );
    assert_eq!(hall.heard(x.id).len(), heard_by_x);
    assert_eq!(
        hall.ask(&x, "move", json!({"cell": "1112"}))["code"],
        "out_of_turn"
    );
}

#[test]
fn a_room_is_made_only_on_request_and_only_if_playable() {
    let mut hall = Hall::new(Quotas::default());
    let long_opening: Vec<String> = (0..17)
        .map(|n| format!("{}{}11", n % 5 + 1, n / 5 + 1))
        .collect();
    for (hello, words) in [
        (json!({}), "no room \"room\""),
        (json!({"create": {"board": "9x9"}}), "3 to 5"),
        (
            json!({"create": {"board": "4x4", "rules": "no-centre"}}),
            "no centre",
        ),
        (json!({"create": {"clock": "0+0"}}), "clock"),
        (json!({"create": {"opening": ["1111", "1111"]}}), "occupied"),
        (
            json!({"create": {"opening": QUICK_WIN.split(' ').collect::<Vec<_>>()}}),
            "unfinished",
        ),
        (
            json!({"create": {"board": "5^4", "rules": "most-lines", "opening": long_opening}}),
            "at most 16",
        ),
        (json!({"create": {}, "name": "n".repeat(41)}), "at most 40"),
        (json!({"create": {}, "token": "1234"}), "32 hexadecimal"),
    ] {
        let guest = hall.hello(hello);
        assert_eq!(hall.last(guest.id)["retry"], false);
        assert_mentions(hall.last(guest.id)["message"].as_str().unwrap(), words);
    }
    let rude = hall.connect(Dialect::Hypertac);
    assert_eq!(
        hall.send(rude, &json!({"type": "resign", "revision": 0}))["code"],
        "bad_hello"
    );
    assert!(hall.disk.is_empty());
}

#[test]
fn names_stay_one_line_of_text() {
    let mut hall = Hall::new(Quotas::default());
    let x = hall.hello(json!({"name": " <b>\"Zoë\"\n\u{1b}[2J\u{202e}李 ", "create": {}}));
    hall.hello(json!({"name": "\u{7}"}));
    let seats = &hall.state(&x)["seats"];
    assert_eq!(
        (&seats["X"]["name"], &seats["O"]["name"]),
        (&json!("<b>\"Zoë\" [2J李"), &json!("Guest"))
    );
}

#[test]
fn a_spectator_leaves_the_free_seat_and_never_sees_a_token() {
    let mut hall = Hall::new(Quotas::default());
    let x = hall.hello(json!({"create": {}}));
    let watcher = hall.hello(json!({"watch": true}));
    let o = hall.hello(json!({}));
    assert_eq!(
        [&x, &watcher, &o].map(|guest| hall.side(guest)),
        [json!("X"), Value::Null, json!("O")]
    );
    assert_eq!(hall.state(&x)["spectators"], 1);
    assert_ne!(x.token, o.token);
    for other in [&watcher, &o] {
        assert!(
            !json!(hall.heard(other.id))
                .to_string()
                .contains(x.token.as_str().unwrap())
        );
    }
}

#[test]
fn a_takeback_undoes_the_offerers_last_move_but_never_the_opening() {
    let (mut hall, x, o) = Hall::with_players(json!({"opening": ["1111", "1112"]}));
    assert_eq!(hall.ask(&o, "offer", takeback())["code"], "no_takeback");
    hall.play([&x, &o], "1211 1321 2131");
    hall.ask(&o, "offer", takeback());
    assert_eq!(hall.ask(&o, "accept", takeback())["code"], "no_offer");
    assert_eq!(hall.ask(&x, "accept", rematch())["code"], "no_offer");
    assert_eq!(
        hall.ask(&x, "accept", takeback())["moves"],
        json!(["1111", "1112", "1211"])
    );

    assert_eq!(
        hall.ask(&x, "offer", takeback())["offer"],
        json!({"kind": "takeback", "by": "X"})
    );
    assert_eq!(hall.ask(&o, "decline", takeback())["offer"], Value::Null);
    hall.ask(&x, "offer", takeback());
    assert_eq!(
        hall.ask(&o, "accept", takeback())["moves"],
        json!(["1111", "1112"])
    );

    hall.play([&x, &o], "3333");
    hall.ask(&x, "offer", takeback());
    assert_eq!(hall.play([&o, &x], "3332")["offer"], Value::Null);
}

#[test]
fn a_rematch_swaps_seats_and_keeps_the_opening_and_the_score() {
    let (mut hall, ada, bo) = Hall::with_players(json!({"opening": ["1111", "2111"]}));
    let won = hall.play([&ada, &bo], "2222 3111 3333");
    assert_eq!(won["result"], json!({"winner": "X", "reason": "board"}));
    assert_eq!(hall.ask(&bo, "offer", takeback())["code"], "game_over");
    hall.ask(&bo, "offer", rematch());
    let second = hall.ask(&ada, "accept", rematch());
    assert_eq!(
        (&second["game"], &second["moves"]),
        (&json!(2), &json!(["1111", "2111"]))
    );
    assert_eq!((hall.side(&ada), hall.side(&bo)), (json!("O"), json!("X")));

    let late = json!({"type": "resign", "revision": won["revision"]});
    assert_eq!(hall.send(bo.id, &late)["code"], "stale");
    hall.play([&bo, &ada], "1212");
    let resigned = hall.send(
        bo.id,
        &json!({"type": "resign", "revision": second["revision"]}),
    );
    assert_eq!(
        resigned["result"],
        json!({"winner": "O", "reason": "resignation"})
    );
    assert_eq!(
        hall.ask(&ada, "move", json!({"cell": "3131"}))["code"],
        "game_over"
    );

    hall.ask(&bo, "offer", rematch());
    let seats = &hall.ask(&ada, "offer", rematch())["seats"];
    assert_eq!(
        [
            &seats["X"]["name"],
            &seats["X"]["wins"],
            &seats["O"]["wins"]
        ],
        [&json!("Ada"), &json!(2), &json!(0)]
    );
}

#[test]
fn a_game_whose_moves_were_all_taken_back_keeps_its_number_to_itself() {
    let (mut hall, x, o) = Hall::with_players(json!({}));
    let identity = hall.play([&x, &o], "1111")["room"].clone();
    hall.ask(&x, "offer", takeback());
    assert_eq!(hall.ask(&o, "accept", takeback())["game"], 1);
    // The second rematch replaces a game in which nothing was played.
    for _ in 0..2 {
        hall.ask(&x, "offer", rematch());
        let state = hall.ask(&o, "accept", rematch());
        assert_eq!(state["game"], 2);
        assert_eq!(state["room"], identity);
    }
    hall.crash(seconds(1));
    let watcher = hall.hello(json!({}));
    assert_eq!(hall.state(&watcher)["room"], identity);
}

#[test]
fn a_draw_is_counted() {
    let (mut hall, x, o) = Hall::with_players(json!({"board": "3x3"}));
    let drawn = hall.play([&x, &o], "22 11 21 23 12 32 31 13 33");
    assert_eq!(
        (&drawn["result"], &drawn["draws"]),
        (&json!({"winner": null, "reason": "board"}), &json!(1))
    );
}

#[test]
fn the_clock_starts_with_the_first_move_and_falls_on_time() {
    let (mut hall, x, o) = Hall::with_players(json!({"clock": "60+2"}));
    hall.wait(seconds(100));
    hall.play([&x, &o], "1111");
    hall.wait(seconds(10));
    let clock = &hall.play([&o, &x], "1112")["clock"];
    assert_eq!(
        *clock,
        json!({"left_ms": {"X": 60_000, "O": 52_000}, "running": "X"})
    );
    hall.wait(Duration::from_millis(59_999));
    assert_eq!(hall.state(&o)["result"], Value::Null);
    hall.wait(Duration::from_millis(1));
    assert_eq!(
        hall.state(&o)["result"],
        json!({"winner": "O", "reason": "time"})
    );
    assert_eq!(
        hall.state(&o)["clock"],
        json!({"left_ms": {"X": 0, "O": 52_000}, "running": null})
    );
}

#[test]
fn a_move_after_the_flag_loses_even_before_the_next_tick() {
    let (mut hall, x, o) = Hall::with_players(json!({"clock": "5"}));
    hall.play([&x, &o], "1111");
    hall.now += seconds(5);
    assert_eq!(
        hall.ask(&o, "move", json!({"cell": "1112"}))["type"],
        "refused"
    );
    assert_eq!(
        hall.state(&x)["result"],
        json!({"winner": "X", "reason": "time"})
    );
}

#[test]
fn a_game_can_be_claimed_after_a_minute_of_waiting() {
    let (mut hall, x, o) = Hall::with_players(json!({}));
    hall.play([&x, &o], "1111");
    assert_eq!(hall.ask(&x, "claim", json!({}))["code"], "too_soon");
    hall.leave(o.id);
    hall.leave(x.id);
    hall.wait(seconds(600));

    let x = hall.hello(json!({"token": x.token}));
    assert_eq!(hall.state(&x)["seats"]["O"]["forfeits_in_ms"], 60_000);
    hall.wait(seconds(59));
    assert_eq!(hall.ask(&x, "claim", json!({}))["code"], "too_soon");
    hall.wait(seconds(1));
    assert_eq!(
        hall.ask(&x, "claim", json!({}))["result"],
        json!({"winner": "X", "reason": "absence"})
    );
}

#[test]
fn an_outage_costs_nobody_time() {
    let (mut hall, x, o) = Hall::with_players(json!({"clock": "60"}));
    hall.play([&x, &o], "1111");
    hall.wait(seconds(20));
    hall.lobby.shut_down(&CloseReason::Stopping, hall.now);
    hall.settle();
    assert_eq!(
        (&hall.last(o.id)["code"], &hall.last(o.id)["retry"]),
        (&json!("stopping"), &json!(true))
    );
    hall.crash(seconds(3600));
    hall.wait(seconds(300));
    let o = hall.hello(json!({"token": o.token}));
    assert_eq!(
        hall.state(&o)["clock"],
        json!({"left_ms": {"X": 60_000, "O": 40_000}, "running": "O"})
    );
}

#[test]
fn only_empty_rooms_expire() {
    let mut limits = Quotas::default();
    limits.idle = seconds(3600);
    let mut hall = Hall::new(limits);
    let x = hall.hello(json!({"create": {}}));
    hall.wait(seconds(7200));
    hall.leave(x.id);
    hall.crash(seconds(3000));
    hall.wait(seconds(500));
    assert_eq!(hall.disk.len(), 1);
    hall.wait(seconds(200));
    assert!(hall.disk.is_empty());
    let x = hall.hello(json!({"token": x.token}));
    assert_eq!(hall.last(x.id)["code"], "no_such_room");
}

#[test]
fn a_takeback_restores_both_clocks_even_after_a_restart() {
    for restarts in [false, true] {
        let (mut hall, mut x, mut o) = Hall::with_players(json!({"clock": "60+5"}));
        hall.play([&x, &o], "2222");
        hall.wait(Duration::from_secs(7));
        let before = hall.play([&o, &x], "1111")["clock"].clone();
        assert_eq!(
            before,
            json!({"left_ms": {"X": 60_000, "O": 58_000}, "running": "X"})
        );
        hall.wait(Duration::from_millis(200));
        hall.play([&x, &o], "1211");
        if restarts {
            hall.crash(Duration::from_secs(1));
            [x, o] = [x, o].map(|guest| hall.hello(json!({"token": guest.token})));
        }
        hall.ask(&x, "offer", takeback());
        hall.wait(Duration::from_secs(9));
        assert_eq!(hall.ask(&o, "accept", takeback())["clock"], before);
    }
}
