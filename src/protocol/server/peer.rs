//! One connection as the lobby knows it, and what can be sent to it.

use std::{net::IpAddr, sync::Arc};

use super::{CloseReason, Quotas};
use crate::{
    game::Time,
    protocol::wire::{CloseCode, Features, Reply, RoomCode, feature, to_json},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub(super) u64);

/// Which protocol a connection speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `hypertac.v1`.
    Hypertac,
    /// The original web game's. It has no token, so its clients are told apart by this fingerprint:
    /// a hash of whatever else is known of them.
    WebGame(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outgoing {
    Text(Arc<str>),
    /// A text that need not be sent if a later `State` is waiting behind it.
    State(Arc<str>),
    Ping,
    /// The last thing that a peer is sent.
    Close(CloseCode),
}

impl Outgoing {
    pub(super) fn reply(reply: &Reply) -> Self {
        Self::Text(to_json(reply).into())
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::State(text) => Some(text),
            Self::Ping | Self::Close(_) => None,
        }
    }
}

/// Frames to send, in order.
pub(super) type Outbox = Vec<(PeerId, Outgoing)>;

pub(super) struct Peer {
    pub code: RoomCode,
    pub dialect: Dialect,
    pub address: IpAddr,
    pub features: Features,
    /// Until the peer has entered its room, the time by which it must.
    pub hello_due: Option<Time>,
    heard_at: Time,
    is_pinged: bool,
    /// When the peer will have earned back every message that it has sent.
    repaid_at: Time,
}

impl Peer {
    pub fn new(
        code: RoomCode,
        dialect: Dialect,
        address: IpAddr,
        quotas: &Quotas,
        now: Time,
    ) -> Self {
        Self {
            code,
            dialect,
            address,
            features: Features::default(),
            hello_due: Some(now + quotas.handshake),
            heard_at: now,
            is_pinged: false,
            repaid_at: now,
        }
    }

    pub fn is_in_room(&self) -> bool {
        self.hello_due.is_none()
    }

    /// Counts one frame against the rate limit.
    pub fn count_frame(&mut self, quotas: &Quotas, now: Time) -> Result<(), CloseReason> {
        self.heard_at = now;
        self.is_pinged = false;
        self.repaid_at = self.repaid_at.max(now) + quotas.message_interval;
        if self.repaid_at > now + quotas.message_interval * quotas.message_burst {
            return Err(CloseReason::TooFast);
        }
        Ok(())
    }

    /// Whether it has said nothing, or no hello, for too long.
    pub fn has_timed_out(&self, quotas: &Quotas, now: Time) -> bool {
        now >= self.heard_at + quotas.silence || self.hello_due.is_some_and(|due| now >= due)
    }

    pub fn ping_if_quiet(&mut self, id: PeerId, quotas: &Quotas, now: Time, outbox: &mut Outbox) {
        if self.is_pinged || now < self.heard_at + quotas.silence / 3 {
            return;
        }
        self.is_pinged = true;
        outbox.push((id, Outgoing::Ping));
        // A browser answers pings without telling its page of them.
        if self.features.has(feature::PULSE) {
            outbox.push((id, Outgoing::reply(&Reply::Pulse)));
        }
    }

    pub fn send_close(&self, id: PeerId, why: &CloseReason, outbox: &mut Outbox) {
        log::debug!(
            "closing a connection from {} to room {}: {why}",
            self.address,
            self.code
        );
        let code = why.code();
        if self.dialect == Dialect::Hypertac {
            let closing = Reply::Closing {
                code,
                message: why.to_string(),
                retry: code.invites_retry(),
            };
            outbox.push((id, Outgoing::reply(&closing)));
        }
        outbox.push((id, Outgoing::Close(code)));
    }
}
