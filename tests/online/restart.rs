//! `hypertac serve` and its database: kills, signals, old files and bad ones.

use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use hypertac::{
    record::cell_name,
    rules::Board,
    system::net::{Exposure, Hosting, LocalServer},
};
use redb::{Database, TableDefinition};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::support::{
    Process, Socket, assert_mentions, eventually, folder_with_database, hypertac_serve,
};

const FIXTURE: &[u8] = include_bytes!("../fixtures/rooms-7a6253b.redb");
const FIXTURE_TOKEN: &str = "0123456789abcdef0123456789abcdef";

fn serve(folder: &Path) -> Process {
    Process::start(&["--no-limits", "--data", folder.to_str().unwrap()])
}

fn refusal(arguments: &[&str]) -> String {
    let output = hypertac_serve().args(arguments).output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn refusal_of(folder: &Path) -> String {
    refusal(&[
        "--listen",
        "127.0.0.1:0",
        "--data",
        folder.to_str().unwrap(),
    ])
}

fn write_row<V: redb::Value + 'static>(
    folder: &Path,
    table: &str,
    key: &str,
    value: V::SelfType<'_>,
) {
    let database = Database::open(folder.join("rooms.redb")).unwrap();
    let transaction = database.begin_write().unwrap();
    transaction
        .open_table(TableDefinition::<&str, V>::new(table))
        .unwrap()
        .insert(key, value)
        .unwrap();
    transaction.commit().unwrap();
}

/// Fills the board in order of index until the server dies, and returns how many moves anybody was
/// told of.
fn play_until_killed(mut pair: [Socket; 2], mut known: usize, progress: &AtomicUsize) -> usize {
    let shape = Board::default().shape();
    while let Some(cell) = shape.cell(known) {
        let request = json!({"type": "move", "revision": known, "cell": cell_name(shape, cell)});
        _ = pair[known % 2].0.send(Message::text(request.to_string()));
        let told = pair.each_mut().map(|socket| {
            std::iter::from_fn(|| socket.try_read()).any(|state| state["revision"] == known + 1)
        });
        if told.contains(&true) {
            known += 1;
        }
        if told.contains(&false) {
            break;
        }
        progress.fetch_add(1, Ordering::Relaxed);
    }
    known
}

#[test]
fn a_kill_during_play_loses_no_move_that_anybody_saw() {
    const ROOMS: usize = 8;
    let folder = tempfile::tempdir().unwrap();
    let mut known = [0; ROOMS];
    for round in 0.. {
        let server = serve(folder.path());
        let pairs = std::array::from_fn::<_, ROOMS, _>(|room| {
            let [(x, seat, state), (o, ..)] = [1, 2].map(|side| {
                Socket::hello(
                    server.address,
                    &format!("room-{room}"),
                    &json!(format!("{side:032}")),
                )
            });
            let stored = state["moves"].as_array().unwrap().len();
            // One more is a move that reached the disk just before the kill.
            assert!(
                [known[room], known[room] + 1].contains(&stored),
                "{stored} stored of {} seen",
                known[room]
            );
            assert_eq!(seat["side"], "X");
            ([x, o], stored)
        });
        let left: usize = pairs.iter().map(|(_, stored)| 81 - stored).sum();
        if left == 0 {
            assert!(round > 1, "the games should have been interrupted");
            break;
        }
        let progress = &AtomicUsize::new(0);
        known = thread::scope(|scope| {
            let games = pairs.map(|(pair, stored)| {
                scope.spawn(move || play_until_killed(pair, stored, progress))
            });
            eventually(|| (progress.load(Ordering::Relaxed) >= left.min(40)).then_some(()));
            drop(server);
            games.map(|game| game.join().unwrap())
        });
    }
}

/// A limit on file size stands in for a full disk.
#[cfg(unix)]
#[test]
fn what_cannot_be_saved_is_never_announced() {
    let folder = tempfile::tempdir().unwrap();
    assert!(serve(folder.path()).terminate().success());
    let script = r#"trap '' XFSZ; ulimit -f 512; exec "$0" serve --listen 127.0.0.1:0 --no-limits --data "$1""#;
    let mut shell = std::process::Command::new("sh");
    let mut server = Process::spawn(
        shell
            .args(["-c", script, env!("CARGO_BIN_EXE_hypertac")])
            .arg(folder.path()),
    );
    let enter = |server: &Process, room: usize, create: Value| {
        let mut socket = Socket::hypertac(server.address, &format!("{room:064}"));
        socket.send(&json!({"type": "hello", "name": "𝄞".repeat(40), "create": create}));
        socket
            .try_read()
            .is_some_and(|reply| reply["type"] == "seat")
            .then_some(socket)
    };
    // Each stays connected, since leaving is saved too, and the server must fail on a hello.
    let announced: Vec<Socket> = (0..900)
        .map_while(|room| enter(&server, room, json!({})))
        .collect();
    assert_eq!(server.exit_status().code(), Some(1));
    assert_mentions(&server.log(), "cannot keep rooms in");

    let server = serve(folder.path());
    assert!(
        announced.len() > 10
            && (0..announced.len()).all(|room| enter(&server, room, Value::Null).is_some())
    );
}

#[cfg(unix)]
#[test]
fn sigterm_says_goodbye_and_no_log_level_shows_a_token() {
    use std::os::unix::fs::PermissionsExt;

    let home = tempfile::tempdir().unwrap();
    let mut command = hypertac_serve();
    command
        .args(["--listen", "localhost:0"])
        .env("HYPERTAC_HOME", home.path())
        .env("RUST_LOG", "trace");
    let mut server = Process::spawn(&mut command);
    let mut socket = Socket::hypertac(server.address, "room");
    socket.send(&json!({"type": "hello", "name": "Ada\nERROR forged", "token": FIXTURE_TOKEN, "create": {}}));
    assert_eq!(socket.read()["token"], FIXTURE_TOKEN);

    assert!(server.terminate().success());
    assert_eq!(socket.close_frame(), (1001, "stopping".to_owned()));
    let log = server.log();
    assert_mentions(&log, "\"Ada ERROR forged\" entered");
    let in_hex: String = FIXTURE_TOKEN
        .bytes()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    assert!(
        !log.contains(FIXTURE_TOKEN) && !log.contains(&in_hex),
        "{log}"
    );
    assert_eq!(
        fs::metadata(home.path().join("server/rooms.redb"))
            .unwrap()
            .permissions()
            .mode()
            & 0o077,
        0
    );
}

#[test]
fn a_damaged_room_is_skipped_and_the_others_open() {
    let folder = folder_with_database(FIXTURE);
    write_row::<&str>(folder.path(), "rooms", "damaged", "{\"settings\":");
    let server = serve(folder.path());
    assert_mentions(&server.log(), "skipping the stored room \"damaged\"");

    let (_socket, _, state) = Socket::hello(server.address, "resigned", &Value::Null);
    assert_eq!(
        state["result"],
        json!({"winner": "O", "reason": "resignation"})
    );
}

#[test]
fn a_database_that_cannot_be_used_is_named_and_left_alone() {
    let newer = folder_with_database(FIXTURE);
    write_row::<u32>(newer.path(), "about", "format", 2);
    assert_mentions(&refusal_of(newer.path()), "format 2, from a newer Hypertac");

    let busy = tempfile::tempdir().unwrap();
    let server = serve(busy.path());
    assert_mentions(&refusal_of(busy.path()), "in use by another Hypertac");
    assert_mentions(
        &refusal(&["--memory", "--listen", &server.address.to_string()]),
        "another program",
    );
    assert_mentions(
        &refusal(&["--memory", "--listen", "no port"]),
        "like 127.0.0.1:8869",
    );
    assert_mentions(
        &refusal(&["--memory", "--data", "rooms"]),
        "cannot be used with",
    );
}

/// The rooms' moves after opening this file, and the server's log.
fn moves_after_opening(database: &[u8], rooms: usize) -> (Vec<Value>, String) {
    let folder = folder_with_database(database);
    let server = serve(folder.path());
    let moves = |room: usize| {
        let mut socket = Socket::hypertac(server.address, &format!("room-{room}"));
        socket.send(&json!({"type": "hello", "watch": true}));
        socket.read_until(|reply| reply["type"] != "seat")["moves"].clone()
    };
    let moves = (0..rooms).map(moves).collect();
    let log = server.log();
    assert!(!log.contains("panic"), "{log}");
    if log.contains("was damaged") {
        assert!(fs::read(folder.path().join("rooms.damaged-1.redb")).unwrap() == database);
    }
    (moves, log)
}

#[cfg(unix)]
#[test]
fn a_damaged_database_is_kept_and_its_rooms_are_saved() {
    const ROOMS: usize = 40;
    let folder = tempfile::tempdir().unwrap();
    let mut server = serve(folder.path());
    for room in 0..ROOMS {
        let (mut socket, ..) = Socket::hello(server.address, &format!("room-{room}"), &Value::Null);
        socket.send(&json!({"type": "move", "cell": "2222", "revision": 0}));
        socket.read();
    }
    assert!(server.terminate().success());
    let sound = fs::read(folder.path().join("rooms.redb")).unwrap();
    let (moves, log) = moves_after_opening(&sound, ROOMS);
    assert!(
        moves == vec![json!(["2222"]); ROOMS] && !log.contains("damaged"),
        "{log}"
    );

    let mut random = fastrand::Rng::with_seed(1);
    let mut noticed = 0;
    let pages = sound
        .chunks(4096)
        .enumerate()
        .filter(|(_, page)| page.iter().any(|&byte| byte != 0));
    for (page, bytes) in pages {
        let [mut zeroed, mut early, mut late] = [(); 3].map(|()| sound.clone());
        zeroed[4096 * page..][..4096].fill(0);
        early[4096 * page + random.usize(..64)] ^= 1 << random.u8(..8);
        // In a room's record, this makes its move another legal one.
        let cell = bytes
            .windows(12)
            .position(|text| text == b"\"moves\":[40]")
            .map(|at| at + 10);
        late[4096 * page + cell.unwrap_or(random.usize(..400))] ^= 1;
        for damaged in [zeroed, early, late] {
            let (moves, log) = moves_after_opening(&damaged, ROOMS);
            let whole = moves
                .iter()
                .filter(|&moves| *moves == json!(["2222"]))
                .count();
            assert!(
                whole == ROOMS || (whole >= ROOMS - 12 && log.contains("was damaged")),
                "{whole}: {log}"
            );
            assert!(
                moves
                    .iter()
                    .all(|moves| [json!(["2222"]), json!([]), Value::Null].contains(moves)),
                "{moves:?}"
            );
            if log.contains("was damaged") {
                noticed += 1;
            }
        }
    }
    assert!(noticed > 10, "{noticed}");
    assert_mentions(
        &moves_after_opening(&b"not a database".repeat(1000), 1).1,
        "Rooms saved from it: 0",
    );
    assert_mentions(
        &moves_after_opening(&FIXTURE[..FIXTURE.len() - 1], 1).1,
        "Rooms saved from it: 2",
    );
}

#[test]
fn a_hosting_window_is_told_of_damage() {
    let folder = folder_with_database(&FIXTURE[..FIXTURE.len() / 2]);
    let server = LocalServer::start(
        Hosting::new(Exposure::ThisMachine)
            .port(0)
            .data(folder.path()),
    )
    .unwrap();
    assert_mentions(&eventually(|| server.notice()), "rooms.damaged-1.redb");
    assert_eq!(
        Socket::hello(server.address, "room", &Value::Null).1["side"],
        "X"
    );
}
