//! The WebSocket server and client, around the state machines of [`protocol`](crate::protocol).
//!
//! The window needs three things from here:
//!
//! - An [`Invitation`] names a server and a room. `parse` takes one from any pasted text,
//!   [`Invitation::from_parts`] from two fields, and `Display` gives `ws://HOST:PORT/ROOM`.
//! - A [`LocalServer`] hosts rooms on a thread of its own until it is dropped.
//! - A [`Client`] stays in one room, on a thread of its own, and reconnects by itself. No method of it blocks. It calls
//!   `wake` whenever there is something to [`poll`](Client::poll). Store the token of [`Event::Seated`] with the
//!   invitation, and give it to [`Join::token`] to get the seat back after a restart. Draw the latest
//!   [`Event::Room`], which holds the whole state, and answer it with [`Client::send`].
//!
//! ```
//! use std::sync::mpsc;
//!
//! use hypertac::net::{Client, Event, Hosting, Join, LocalServer, Reach, fresh_room_code};
//! use hypertac::protocol::{Intent, Settings};
//! use hypertac::rules::Board;
//!
//! let server = LocalServer::start(Hosting::new(Reach::ThisMachine).port(0))?;
//! let code = fresh_room_code();
//! println!("Join me at {}", server.invitation(code.clone()));
//!
//! let board = Board::default();
//! let join = Join::new(server.own_invitation(code), "Ada").create(Settings::new(board));
//! let (wake, woken) = mpsc::channel();
//! let client = Client::connect(join, move || drop(wake.send(())));
//! loop {
//!     match client.poll() {
//!         None => woken.recv()?,
//!         Some(Event::Room { snapshot, .. }) if snapshot.position.moves().is_empty() => {
//!             client.send(snapshot.revision, Intent::Move(board.shape().centre().unwrap()));
//!         }
//!         Some(Event::Room { .. }) => break,
//!         Some(Event::Failed(why)) => return Err(why.into()),
//!         Some(_) => {}
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client;
mod invitation;
mod local;
mod random;
mod server;
mod storage;

pub use client::{Client, Event, Join};
pub use invitation::{DEFAULT_PORT, Invitation, InvitationError};
pub use local::{Hosting, LocalServer, Reach};
pub use random::fresh_room_code;
pub use server::{ServeError, Server};
pub use storage::{Storage, StorageError};
