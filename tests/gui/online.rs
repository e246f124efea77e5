//! Two apps in one room.

use egui::{Key, Modifiers, vec2};
use hypertac::{
    app::Launch,
    modes::Mode,
    net::{Exposure, Hosting, LocalServer},
    rules::{Outcome, Player},
};

use crate::driver::{Driver, game, new_home};

fn host(launch: Launch) -> (Driver, String) {
    host_game(launch, "Game: Tesseract")
}

fn host_game(launch: Launch, game: &str) -> (Driver, String) {
    let mut host = Driver::new(launch);
    host.keys(&[Key::C]);
    host.type_into("Your name", "Ada");
    host.click("Where: This machine only");
    host.click(game);
    host.click("Host");
    host.wait_until("the room", |host| host.shows("Send this invitation"));
    let invitation = host.invitation();
    (host, invitation)
}

fn join(invitation: &str) -> Driver {
    let mut guest = Driver::new(Launch::default());
    guest.keys(&[Key::C]);
    guest.click("Online: Join a room");
    guest.type_into("Your name", "Bo");
    guest.type_into("Invitation or address", invitation);
    guest.click("Join");
    guest
}

fn reach(drivers: [&mut Driver; 2], moves: &str) {
    drivers.into_iter().for_each(|driver| driver.wait_until(moves, |driver| driver.moves() == moves));
}

#[test]
fn two_apps_play_take_back_restart_finish_and_rematch() {
    let (mut ada, invitation) = host(game("3333"));
    let mut bo = join(&format!("  {} ", invitation.trim_start_matches("ws://").to_uppercase()));
    bo.wait_until("names", |bo| bo.shows("Ada to move"));
    ada.wait_until("names", |ada| ada.shows("Bo"));
    bo.play("1111");
    assert!(bo.shows("opponent's turn"));
    ada.keys(&[Key::H]);
    assert!(ada.shows("Engine aids are off"));

    ada.play("1112");
    reach([&mut ada, &mut bo], "1112");
    bo = bo.with_drawers();
    let places = |bo: &Driver| ["Board", "Map", "Leave room", "Resign"].map(|name| bo.rect_of(name));
    let before = places(&bo);
    ada.keys_with(Modifiers::COMMAND, &[Key::Z]);
    bo.wait_until("the offer", |bo| bo.shows("Ada asks to take a move back"));
    assert_eq!(places(&bo), before);
    bo.click("Accept");
    reach([&mut ada, &mut bo], "");

    let mut played = Vec::new();
    for (ply, name) in ["2222", "1111", "1211", "3131", "3233"].into_iter().enumerate() {
        match ply {
            1 => bo = bo.relaunch(),
            2 => ada = ada.relaunch(),
            _ => {}
        }
        let mover = if ply % 2 == 0 { &mut ada } else { &mut bo };
        mover.wait_until("the seat", |driver| driver.shows("Your move") && driver.mode().accepts_moves().is_ok());
        mover.play(name);
        played.push(name);
        reach([&mut ada, &mut bo], &played.join(" "));
    }
    assert_eq!(bo.saved().outcome(), Some(Outcome::Win(Player::X)));
    assert_eq!((ada.library(), bo.library()), (vec![played.join(" "), "3333".into()], vec![played.join(" ")]));

    bo.click("Offer a rematch");
    ada.wait_until("the offer", |ada| ada.shows("Bo offers a rematch"));
    ada.click("Accept");
    reach([&mut ada, &mut bo], "");
    assert!(bo.shows("Your move") && bo.shows("Match: 0 – 1"));
    assert_eq!((ada.library().len(), bo.library().len()), (2, 1));
}

#[test]
fn a_wrong_code_says_so_and_leaves_the_game_alone() {
    let (_host, invitation) = host(Launch::default());
    let mut guest = join(&format!("{invitation}-wrong"));
    guest.wait_until("the failure", |guest| guest.shared().dialog.is_some());
    assert!(matches!(guest.mode(), Mode::Local(_)) && guest.shows("code"));
}

#[test]
fn a_room_with_a_clock_and_a_fair_start_can_be_made_on_a_server() {
    let server = LocalServer::start(Hosting::new(Exposure::ThisMachine).port(0)).unwrap();
    let mut ada = Driver::open(new_home(), Launch::default(), vec2(1280.0, 1100.0), 1.0);
    ada.keys(&[Key::C]);
    for name in ["Where: On a server", "Game: Contest", "Clock: 3 min"] {
        ada.click(name);
    }
    ada.type_into("Server address", &format!("127.0.0.1:{}", server.address.port()));
    ada.click("Host");
    ada.wait_until("the room", |ada| ada.shows("Send this invitation"));
    let mut bo = join(&ada.invitation());
    let opening = ada.moves();
    assert_ne!(opening, "");
    reach([&mut ada, &mut bo], &opening);
    assert_eq!(bo.saved().tag("TimeControl"), Some("180+2"));
    bo.click("Moves and aids");
    bo.click("Resign");
    bo.click("Resign the game");
    ada.wait_until("the result", |ada| ada.shows("Bo resigned"));
}

#[test]
fn the_guest_of_a_relay_room_takes_x_and_the_host_plays_on_as_o() {
    let (mut ada, invitation) = host_game(Launch::default(), "Game: Relay");
    let mut bo = join(&invitation);
    ada.wait_until("names", |ada| ada.shows("Bo"));
    ada.play("1321");
    bo.wait_until("the choice", |bo| bo.shows("Choose a side"));
    assert!(!ada.shows("Choose a side"));
    bo.click("Play as X");
    ada.wait_until("the outcome", |ada| ada.shows("Bo chose X, so Ada plays O"));
    ada.play("2213");
    reach([&mut ada, &mut bo], "1321 2213");
    assert!(bo.shows("Bo to move, in board z=2 w=2"));
    assert_eq!([ada.saved().tag("X"), bo.saved().tag("Swap")], [Some("Bo"), Some("chose X")]);
}
