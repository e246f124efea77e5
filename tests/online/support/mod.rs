//! Servers and clients for tests to drive.

mod client;
mod hall;
mod line;
mod servers;
mod socket;
mod visitor;

use std::{
    fs, thread,
    time::{Duration, Instant},
};

pub use client::Join;
pub use hall::Hall;
use hypertac::{
    protocol::{Invitation, RoomCode, random_bits},
    record::parse_cell,
    rules::{Board, Cell, Rules},
    system::net::LocalServer,
};
pub use line::Line;
pub use servers::{Process, Running, hypertac_serve};
pub use socket::{Socket, http};
pub use visitor::Visitor;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// X wins on the default board.
pub const QUICK_WIN: &str = "1111 2111 2222 3111 3333";

/// What a client that understands everything lists in its hello.
pub fn all_features() -> Vec<&'static str> {
    let mut features: Vec<&str> = Rules::all_features().collect();
    features.extend(["swap", "aids", "draw", "change"]);
    features
}

/// A server's data folder, with this file of rooms in it.
pub fn folder_with_database(database: &[u8]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("rooms.redb"), database).unwrap();
    folder
}

/// To a new room on this server.
pub fn invitation_to(server: &LocalServer) -> Invitation {
    Invitation::new(
        ([127, 0, 0, 1], server.address.port()).into(),
        RoomCode::from_random(random_bits() as u64),
    )
}

pub fn board(shape: &str, rules: &str) -> Board {
    Board::new(shape.parse().unwrap(), rules.parse().unwrap()).unwrap()
}

pub fn cells(board: Board, names: &str) -> Vec<Cell> {
    names
        .split_whitespace()
        .map(|name| parse_cell(board.shape(), name).unwrap())
        .collect()
}

#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
pub fn assert_mentions(text: &str, words: &str) {
    assert!(text.contains(words), "{text:?} should mention {words:?}");
}
