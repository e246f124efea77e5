//! A stalled disk, a faulty engine, and more input than anyone should send.

use std::{net::TcpListener, sync::mpsc, thread};

use egui::{Event, Key, Modifiers};
use hypertac::{app::Launch, engine::puzzles, modes::FileAction, system::desktop::Desktop};
use serde_json::json;
use tokio_tungstenite::tungstenite::{
    Message, accept_hdr,
    handshake::server::{Request, Response},
};

use crate::driver::{Driver, WIDE, game, new_home, solving};

#[test]
fn no_frame_waits_on_the_disk_and_quitting_does() {
    let mut driver = Driver::new(Launch::default());
    let (release, released) = mpsc::channel::<()>();
    driver.waits_for_disk.set(false);
    driver
        .services()
        .platform
        .store(Box::new(move |_, _| _ = released.recv()));
    driver.play("2222 1111 1211 3131 3233");
    driver.keys_with(Modifiers::COMMAND, &[Key::Z, Key::Z, Key::L]);
    driver.keys(&[Key::CloseBracket, Key::P]);
    assert_eq!(
        (driver.mode().position().moves().len(), driver.moves()),
        (3, String::new())
    );
    drop(release);
    driver.harness.state_mut().take().unwrap().shut_down();
    assert_eq!(
        (driver.moves(), driver.library().len()),
        ("2222 1111 1211".into(), 1)
    );
}

#[test]
fn a_search_that_panics_is_reported_and_nothing_goes_on_waiting() {
    let break_engine = |desktop: &mut Desktop| desktop.engine = |_, _, _| panic!("on purpose");
    let faulty = |launch| Driver::on(new_home(), launch, WIDE, 1.0, break_engine);
    let fails = |driver: &mut Driver, waiting: &str| {
        driver.wait_until("the notice", |driver| {
            driver.shows("The engine gave no answer")
        });
        assert!(!driver.shows(waiting), "{waiting}");
        driver.click("Dismiss");
    };
    let mut driver = faulty(Launch {
        controllers: [None, "computer:1".parse().ok()],
        ..game("2222")
    });
    fails(&mut driver, "Thinking");
    driver.click("Play on from here");
    fails(&mut driver, "Thinking");

    let mut driver = faulty(game("2222"));
    driver.keys(&[Key::H]);
    fails(&mut driver, "Looking");

    let mut driver = faulty(game("2222 1111 1211 3131 3233"));
    driver.click("Review the game");
    fails(&mut driver, "Reviewing");

    let puzzle = &puzzles::all()[0];
    driver.app().perform(solving(puzzle));
    driver.settle();
    driver.play(
        &driver
            .mode()
            .cell_name(puzzle.problem.position.legal_moves().next().unwrap()),
    );
    fails(&mut driver, "Checking");
    assert_eq!(driver.mode().position(), &puzzle.problem.position);
}

#[test]
fn a_paste_past_the_limit_reaches_neither_the_reader_nor_a_field() {
    let mut driver = Driver::new(game("2222"));
    *driver.clipboard.lock().unwrap() = "1111 ws://".repeat(5 << 20);
    driver.app().perform(FileAction::AskToPaste.into());
    driver.wait_until("the refusal", |driver| driver.shows("the limit of 1 MiB"));
    driver.keys(&[Key::C]);
    driver.type_into("Your name", "Ada");
    driver.send(Event::Paste("x".repeat(2 << 20)));
    *driver.clipboard.lock().unwrap() = " L".to_owned();
    driver.app().perform(FileAction::AskToPaste.into());
    driver.wait_until("the name", |driver| driver.holds("Ada L"));
    assert_eq!(driver.moves(), "2222");
}

#[test]
fn a_flood_of_states_ends_on_the_last_and_fills_no_library() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let invitation = format!("{}/room", listener.local_addr().unwrap())
        .parse()
        .unwrap();
    thread::spawn(move || {
        let agree = |_: &Request, mut response: Response| {
            response
                .headers_mut()
                .insert("Sec-WebSocket-Protocol", "hypertac.v1".parse().unwrap());
            Ok(response)
        };
        let mut socket = accept_hdr(listener.accept().unwrap().0, agree).unwrap();
        let seat = json!({"name": "Ada", "connected": true, "web_game": false, "wins": 0});
        for number in 1..=10_000 {
            let moves = ["2222", if number < 10_000 { "1111" } else { "3333" }];
            let state = json!({"type": "state", "room": "00000000000000a1", "revision": number,
                "game": number, "settings": {}, "moves": moves,
                "seats": {"X": seat, "O": seat}, "draws": 0, "spectators": 1});
            socket.write(Message::text(state.to_string())).unwrap();
        }
        socket.flush().unwrap();
        while socket.read().is_ok() {}
    });
    let mut driver = Driver::new(Launch {
        join: Some((invitation, Default::default())),
        ..Launch::default()
    });
    driver.wait_until("the last state", |driver| driver.moves() == "2222 3333");
    assert!(
        driver.library().len() < 100,
        "{} games",
        driver.library().len()
    );
}
