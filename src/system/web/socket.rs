//! A session's socket, on the browser's own.

use std::time::Duration;

use js_sys::Function;

use super::bridge::{self, Inbox};
use crate::protocol::{Invitation, SUBPROTOCOL, Signal, Socket};

pub(super) struct BrowserSocket {
    invitation: Invitation,
    wake: Function,
    /// `Err` if the browser would not even try.
    connection: Option<Result<Inbox, ()>>,
    has_opened: bool,
}

impl BrowserSocket {
    pub fn new(invitation: Invitation, wake: Function) -> Self {
        Self {
            invitation,
            wake,
            connection: None,
            has_opened: false,
        }
    }
}

impl Socket for BrowserSocket {
    fn open(&mut self) {
        self.close();
        let opened = bridge::open_socket(&self.invitation.to_string(), SUBPROTOCOL, &self.wake);
        self.connection = Some(opened.map_err(|_| _ = self.wake.call0(&self.wake)));
    }

    fn send(&mut self, text: String) {
        self.connection
            .iter()
            .flatten()
            .for_each(|socket| socket.send(&text));
    }

    fn close(&mut self) {
        self.connection
            .take()
            .into_iter()
            .flatten()
            .for_each(|socket| socket.end());
        self.has_opened = false;
    }

    fn poll(&mut self) -> Option<(Signal, Duration)> {
        let server = self.invitation.server();
        let Ok(socket) = self.connection.as_ref()? else {
            let why = format!(
                "This page may not connect to {server}. Open the invitation as a link instead."
            );
            return Some((Signal::Closed(Some(why)), Duration::ZERO));
        };
        let (text, heard_at) = socket.take()?;
        let signal = match text {
            Some(_) if !std::mem::replace(&mut self.has_opened, true) => Signal::Opened,
            Some(text) => Signal::Text(text),
            // A browser does not say why.
            None => Signal::Closed((!self.has_opened).then(|| {
                format!(
                    "Cannot reach {server}. Check that you are on the host's network, and that it is still hosting."
                )
            })),
        };
        Some((
            signal,
            Duration::from_secs_f64((bridge::seconds() - heard_at).max(0.0)),
        ))
    }
}

impl Drop for BrowserSocket {
    fn drop(&mut self) {
        self.close();
    }
}
