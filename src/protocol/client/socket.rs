//! What a session needs from the system that it runs on.

use std::time::Duration;

use super::Cause;

/// A WebSocket to one room, which can be opened again and again. No method blocks.
pub trait Socket {
    fn open(&mut self);
    fn send(&mut self, text: String);
    /// Nothing more is heard of that connection.
    fn close(&mut self);
    /// The next thing that happened, and how long ago.
    fn poll(&mut self) -> Option<(Signal, Duration)>;
}

#[derive(Clone, Debug)]
pub enum Signal {
    Opened,
    Text(String),
    /// Any other sign of life.
    Pulse,
    /// The connection has ended, or could not be made.
    Closed(Cause),
}
