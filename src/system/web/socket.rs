//! A session's socket, on the browser's own.

use std::time::Duration;

use js_sys::Function;

use super::bridge::{self, Inbox};
use crate::protocol::{Cause, Invitation, SUBPROTOCOL, Signal, Socket};

enum Connection {
    None,
    /// The browser would not even try.
    Forbidden,
    Started(Inbox),
}

pub(super) struct BrowserSocket {
    invitation: Invitation,
    wake: Function,
    connection: Connection,
    has_opened: bool,
}

impl BrowserSocket {
    pub fn new(invitation: Invitation, wake: Function) -> Self {
        Self {
            invitation,
            wake,
            connection: Connection::None,
            has_opened: false,
        }
    }
}

impl Socket for BrowserSocket {
    fn open(&mut self) {
        self.close();
        match bridge::open_socket(&self.invitation.to_string(), SUBPROTOCOL, &self.wake) {
            Ok(inbox) => self.connection = Connection::Started(inbox),
            Err(_) => {
                self.connection = Connection::Forbidden;
                _ = self.wake.call0(&self.wake);
            }
        }
    }

    fn send(&mut self, text: String) {
        if let Connection::Started(inbox) = &self.connection {
            inbox.send(&text);
        }
    }

    fn close(&mut self) {
        if let Connection::Started(inbox) = &self.connection {
            inbox.end();
        }
        self.connection = Connection::None;
        self.has_opened = false;
    }

    fn poll(&mut self) -> Option<(Signal, Duration)> {
        // The bridge reports the opening as a first text, and the closing as no text.
        let (text, heard_at) = match &self.connection {
            Connection::None => return None,
            Connection::Forbidden => {
                return Some((Signal::Closed(Cause::Forbidden), Duration::ZERO));
            }
            Connection::Started(inbox) => inbox.take()?,
        };
        let signal = match text {
            Some(text) if self.has_opened => Signal::Text(text),
            Some(_) => {
                self.has_opened = true;
                Signal::Opened
            }
            None if self.has_opened => Signal::Closed(Cause::Lost),
            None => Signal::Closed(Cause::Unreachable(None)),
        };
        let age = (bridge::seconds() - heard_at).max(0.0);
        Some((signal, Duration::from_secs_f64(age)))
    }
}

impl Drop for BrowserSocket {
    fn drop(&mut self) {
        self.close();
    }
}
