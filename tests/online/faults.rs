//! What breaks the original game's server, one test for each, against a real one of ours.

use std::io::Write;

use hypertac::{protocol::Update, rules::Player};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{
    Message,
    protocol::frame::{
        Frame,
        coding::{Data, OpCode},
    },
};

use crate::support::{Process, Running, Socket, Visitor, assert_mentions};

/// The sender gets the board unchanged, and it is still X's turn on an empty board.
fn assert_ignored(dimension: u8, messages: &[&str]) {
    let server = Running::new();
    let mut pair = Socket::web_game_pair(server.address, "room", dimension);
    for message in messages {
        pair[0].0.send(Message::text(*message)).unwrap();
        assert_eq!(
            pair[0].board(),
            json!({"dimension": dimension, "pieces": [], "cur_piece": 0}),
            "{message}"
        );
    }
    assert_eq!(
        Socket::put_pieces(&mut pair, &[1])["pieces"],
        json!([null, 0])
    );
}

#[test]
fn text_that_is_no_message_changes_nothing() {
    let deep = "[".repeat(4000);
    assert_ignored(
        2,
        &[
            "hello",
            "",
            "null",
            "[]",
            "{}",
            "[7]",
            r#"["put_piece",1e9]"#,
            r#"["put_piece",1000000000]"#,
            &deep,
        ],
    );
}

#[test]
fn junk_frames_close_only_their_own_connection() {
    let server = Process::start(&["--memory"]);
    let mut bystanders = Socket::web_game_pair(server.address, "other", 2);
    let raw_text = |bytes: &[u8], is_final| {
        Message::Frame(Frame::message(
            bytes.to_vec(),
            OpCode::Data(Data::Text),
            is_final,
        ))
    };
    let more = Message::Frame(Frame::message(
        vec![b' '; 3000],
        OpCode::Data(Data::Continue),
        false,
    ));
    for open in [Socket::web_game, Socket::hypertac] {
        for (frames, status) in [
            (vec![Message::binary(vec![0, 159, 146, 150])], 1003),
            (vec![raw_text(b"\xff\xfe", true)], 1003),
            (vec![Message::text("x".repeat(4097))], 1009),
            (vec![Message::text("x".repeat(1 << 20))], 1009),
            (
                vec![raw_text(b"[", false), more.clone(), more.clone()],
                1009,
            ),
        ] {
            let mut socket = open(server.address, "room");
            for frame in frames {
                socket.0.send(frame).unwrap();
            }
            assert_eq!(socket.close_frame().0, status);
        }
        // Only the header of a frame that claims a terabyte.
        let mut socket = open(server.address, "room");
        socket
            .0
            .get_mut()
            .write_all(&[0x81, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 1, 2, 3, 4])
            .unwrap();
        assert_eq!(socket.close_frame(), (1009, "too_long".to_owned()));
    }
    Socket::put_pieces(&mut bystanders, &[40, 0]);
}

#[test]
fn a_cell_that_is_no_index_does_not_pass_the_turn() {
    assert_ignored(
        2,
        &[
            r#"["put_piece",-1]"#,
            r#"["put_piece",1.5]"#,
            r#"["put_piece","abc"]"#,
            r#"["put_piece"]"#,
        ],
    );
}

#[test]
fn cells_and_boards_out_of_range_are_not_stored() {
    assert_ignored(
        2,
        &[
            r#"["put_piece",81]"#,
            r#"["reset",7]"#,
            r#"["reset",-1]"#,
            r#"["reset",18446744073709551615]"#,
        ],
    );
    assert_ignored(0, &[r#"["put_piece",80]"#, r#"["put_piece",9]"#]);
}

#[test]
fn a_move_after_a_win_is_refused() {
    let server = Running::new();
    let mut pair = Socket::web_game_pair(server.address, "room", 0);
    let won = Socket::put_pieces(&mut pair, &[0, 3, 1, 4, 2]);
    pair[1].send(&json!(["put_piece", 5]));
    assert_eq!(pair[1].board(), won);
}

#[test]
fn a_spectator_cannot_reset() {
    let server = Running::new();
    let mut pair = Socket::web_game_pair(server.address, "room", 2);
    let board = Socket::put_pieces(&mut pair, &[0, 1]);
    let mut watcher = Socket::web_game(server.address, "room");
    assert_eq!(
        (watcher.board(), watcher.read()),
        (board.clone(), json!(["side", null]))
    );
    watcher.send(&json!(["reset", 0]));
    assert_eq!(watcher.board(), board);
    assert_eq!(
        Socket::put_pieces(&mut pair, &[3])["pieces"],
        json!([0, 1, null, 0])
    );
}

#[test]
fn a_missing_or_bad_room_code_is_answered_at_once() {
    let server = Running::new();
    for path in ["", "/", "%20", "a/b", "%00", "%ff", &"a".repeat(65)] {
        assert_eq!(
            Socket::open(server.address, path, &[]).err(),
            Some(400),
            "{path:?}"
        );
    }
}

#[test]
fn every_spelling_of_a_code_is_one_room() {
    let server = Running::new();
    let mut pair = Socket::web_game_pair(server.address, "room", 2);
    let board = Socket::put_pieces(&mut pair, &[7]);
    for path in [
        "ROOM",
        "room/",
        "%72oom",
        "/room",
        "%20Room%20",
        "room?from=mail",
    ] {
        assert_eq!(
            Socket::web_game(server.address, path).board(),
            board,
            "{path}"
        );
    }
}

#[test]
fn the_web_games_own_codes_and_browsers_are_known_again() {
    let server = Running::new();
    for (code, again) in [
        ("a+b", "a%2Bb"),
        ("game!", "GAME%21"),
        ("it's(1)&2=3", "it%27s(1)&2=3"),
    ] {
        let board = Socket::put_pieces(&mut Socket::web_game_pair(server.address, code, 2), &[7]);
        assert_eq!(
            Socket::web_game(server.address, again).board(),
            board,
            "{code}"
        );
    }
    let folder = tempfile::tempdir().unwrap();
    for browsers in [
        [("Firefox", 0), ("Safari", 1)],
        [("Safari", 1), ("Firefox", 0)],
    ] {
        let server = Process::start(&["--data", folder.path().to_str().unwrap()]);
        let mut pair = browsers.map(|(browser, side)| {
            let mut socket =
                Socket::open(server.address, "room", &[("User-Agent", browser)]).unwrap();
            assert_eq!(
                socket.read_until(|message| message[0] == "side")[1],
                side,
                "{browser}"
            );
            socket
        });
        pair[0].send(&json!(["put_piece", 0]));
        pair[0].board();
    }
}

#[test]
fn a_slow_reader_keeps_its_seat_and_is_sent_the_latest_state() {
    let server = Running::with(|limits| {
        *limits = limits.lifted();
        limits.silence *= 100;
    });
    let (mut player, ..) = Socket::hello(server.address, "room", &Value::Null);
    let (mut slow, ..) = Socket::hello(server.address, "room", &Value::Null);
    player.read_until(|state| state["seats"]["O"]["connected"] == true);
    // Each is a state of about 400 bytes, so this is far more than any buffer holds.
    for _ in 0..10_000 {
        player.send(&json!({"type": "offer", "kind": "rematch", "revision": 0}));
        assert_eq!(player.read()["seats"]["O"]["connected"], true);
    }
    player.send(&json!({"type": "move", "cell": "1111", "revision": 0}));
    player.read();
    let stale = std::iter::repeat_with(|| slow.read())
        .take_while(|state| state["revision"] == 0)
        .count();
    assert!(stale < 5_000, "{stale}");
}

#[cfg(unix)]
#[test]
fn a_stalled_server_flags_nobody_whose_move_was_sent() {
    let server = Process::start(&["--memory"]);
    let [mut x, mut o] = [(); 2].map(|()| {
        let mut socket = Socket::hypertac(server.address, "room");
        socket.send(&json!({"type": "hello", "create": {"clock": "2"}}));
        socket.read();
        socket
    });
    x.send(&json!({"type": "move", "cell": "1111", "revision": 0}));
    o.read_until(|state| state["revision"] == 1);
    server.signal("STOP");
    o.send(&json!({"type": "move", "cell": "1112", "revision": 1}));
    std::thread::sleep(std::time::Duration::from_secs(3));
    server.signal("CONT");
    let state = o.read_until(|state| state["revision"] == 2);
    assert_eq!(
        (&state["moves"], &state["result"]),
        (&json!(["1111", "1112"]), &Value::Null)
    );
    assert_eq!(o.read()["result"], json!({"winner": "O", "reason": "time"}));
}

#[test]
fn a_dropped_player_is_announced_and_keeps_the_seat() {
    let server = Running::new();
    let mut pair = Visitor::pair_at(server.address);
    Visitor::play(&mut pair, "1111");
    let [mut x, o] = pair;
    let token = o.token;
    drop(o);
    assert!(
        x.sees(|room| !room.occupant(Player::O).connected)
            .occupant(Player::O)
            .forfeits_at
            .is_some()
    );

    let mut stranger = Visitor::new(Visitor::join(server.address, "Bo"));
    assert_eq!((stranger.sees(|_| true).you, stranger.token), (None, None));
    let mut back = Visitor::new(Visitor::join(server.address, "Bo").token(token));
    assert_eq!(back.sees(|_| true).you, Some(Player::O));
    assert_eq!(
        x.sees(|room| room.occupant(Player::O).connected)
            .occupant(Player::O)
            .forfeits_at,
        None
    );
}

#[test]
fn a_player_returns_while_the_old_socket_lingers() {
    let server = Running::new();
    let [mut old, o] = Visitor::pair_at(server.address);
    let mut new = Visitor::new(Visitor::join(server.address, "Ada").token(old.token));
    assert_eq!(new.sees(|_| true).you, Some(Player::X));
    // The old client must give up, or the two would take the seat from each other for ever.
    let Update::Failed(why) = old.trouble() else {
        panic!("the old client should stop")
    };
    assert_mentions(&why.to_string(), "another window");
    assert_eq!(Visitor::play(&mut [new, o], "2222 1111").spectators, 0);
}

#[test]
fn the_game_outlives_both_players_and_the_server() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Process::start(&["--data", folder.path().to_str().unwrap()]);
    let server = start();
    let board = Socket::put_pieces(
        &mut Socket::web_game_pair(server.address, "room", 1),
        &[13, 0],
    );
    assert_eq!(Socket::web_game(server.address, "room").board(), board);
    drop(server);

    let server = start();
    let mut pair = [0, 1].map(|side| {
        let mut socket = Socket::web_game(server.address, "room");
        assert_eq!(
            (&socket.board(), socket.read()),
            (&board, json!(["side", side]))
        );
        socket
    });
    Socket::put_pieces(&mut pair, &[1, 2]);
}
