//! The WebSocket server and client, around the state machines of [`protocol`](crate::protocol).

mod client;
mod database;
mod local;
mod random;
mod server;

pub use client::WebSocket;
pub use database::{Database, DatabaseError};
pub use local::{Exposure, Hosting, LocalServer};
pub use random::random_bits;
pub use server::{ServeError, Server};
