//! An offer of a draw stands until the opponent moves or answers it.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Hall, all_features};

fn draw() -> Value {
    json!({"kind": "draw"})
}

fn draw_by(side: &str) -> Value {
    json!({"kind": "draw", "by": side})
}

fn agreement() -> Value {
    json!({"winner": null, "reason": "agreement"})
}

#[test]
fn it_outlasts_the_offerers_own_move_and_a_restart() {
    let (mut hall, x, o) = Hall::with_players(json!({}));
    hall.ask(&x, "offer", draw());
    assert_eq!(hall.play([&x, &o], "1111")["offer"], draw_by("X"));

    hall.crash(Duration::from_secs(1));
    let o = hall.hello(json!({"token": o.token}));
    assert_eq!(hall.ask(&o, "accept", draw())["result"], agreement());
}

#[test]
fn an_acceptance_may_cross_the_offerers_move() {
    let (mut hall, x, o) = Hall::with_players(json!({}));
    let offered = hall.ask(&x, "offer", draw());
    hall.play([&x, &o], "1111");
    let accept = json!({"type": "accept", "kind": "draw", "revision": offered["revision"]});
    assert_eq!(hall.send(o.id, &accept)["result"], agreement());
}

#[test]
fn it_lapses_when_the_opponent_moves_or_declines() {
    let (mut hall, x, o) = Hall::with_players(json!({}));
    hall.ask(&x, "offer", draw());
    assert_eq!(hall.play([&x, &o], "1111 2222")["offer"], Value::Null);
    assert_eq!(hall.ask(&o, "accept", draw())["code"], "no_offer");

    hall.ask(&x, "offer", draw());
    assert_eq!(hall.ask(&o, "decline", draw())["offer"], Value::Null);
    assert_eq!(hall.ask(&o, "accept", draw())["code"], "no_offer");
}

#[test]
fn it_lapses_when_the_offerers_move_ends_the_game() {
    let (mut hall, x, o) = Hall::with_players(json!({}));
    hall.play([&x, &o], "1111 2111 2222 3111");
    hall.ask(&x, "offer", draw());
    let won = hall.play([&x, &o], "3333");
    assert_eq!(won["result"]["winner"], "X");
    assert_eq!(won["offer"], Value::Null);
}

#[test]
fn under_the_swap_it_follows_its_maker_to_the_other_side() {
    let (mut hall, ada, bo) = Hall::with_players(json!({"swap": true}));
    hall.play([&ada, &bo], "1111");
    hall.ask(&bo, "offer", draw());
    let chosen = hall.ask(&bo, "choose", json!({"side": "X"}));
    assert_eq!(chosen["offer"], draw_by("X"));
    assert_eq!(hall.ask(&bo, "accept", draw())["code"], "no_offer");
    assert_eq!(hall.ask(&ada, "accept", draw())["result"], agreement());
}

#[test]
fn under_the_swap_the_opponents_choice_counts_as_a_move() {
    let (mut hall, ada, bo) = Hall::with_players(json!({"swap": true}));
    hall.ask(&ada, "offer", draw());
    hall.play([&ada, &bo], "1111");
    let chosen = hall.ask(&bo, "choose", json!({"side": "X"}));
    assert_eq!(chosen["offer"], Value::Null);
}

#[test]
fn it_can_be_made_to_an_opponent_who_is_not_yet_back_from_a_restart() {
    let (mut hall, x, _) = Hall::with_players(json!({}));
    hall.crash(Duration::from_secs(1));
    let x = hall.hello(json!({"token": x.token, "features": all_features()}));
    assert_eq!(hall.ask(&x, "offer", draw())["offer"], draw_by("X"));
}

#[test]
fn everybody_is_told_of_it_in_the_same_words_whatever_their_features() {
    let (mut hall, x, o) = Hall::with_players(json!({}));
    let featureless = hall.hello(json!({}));
    let offered = hall.ask(&x, "offer", draw());
    assert_eq!(offered["offer"], draw_by("X"));
    assert_eq!(hall.state(&featureless), offered);
    assert_eq!(hall.ask(&x, "accept", draw())["code"], "no_offer");

    let agreed = hall.ask(&o, "accept", draw());
    assert_eq!(agreed["result"], agreement());
    assert_eq!(agreed["draws"], 1);
    assert_eq!(hall.state(&featureless), agreed);
    assert_eq!(hall.ask(&x, "offer", draw())["code"], "game_over");

    hall.crash(Duration::from_secs(1));
    let back = hall.hello(json!({"token": x.token}));
    assert_eq!(hall.state(&back)["result"], agreement());
}
