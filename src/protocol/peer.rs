//! One connection as the lobby knows it, and what can be sent to it.

use std::{net::IpAddr, sync::Arc};

use super::{
    Farewell, Quotas, RoomCode,
    features::{Feature, Features},
    wire::{Reply, to_json},
};
use crate::game::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub(super) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `hypertac.v1`.
    Hypertac,
    /// The original web game's, spoken when no subprotocol is asked for. It has no token, so its
    /// clients are told apart by a hash of whatever else is known of them.
    Classic(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outgoing {
    Text(Arc<str>),
    /// A text that the next such one makes needless, if it is still unsent.
    State(Arc<str>),
    Ping,
    /// The last thing that a peer is sent.
    Close {
        status: u16,
        reason: &'static str,
    },
}

impl Outgoing {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::State(text) => Some(text),
            Self::Ping | Self::Close { .. } => None,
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
    heard: Time,
    pinged: bool,
    /// When the peer will have earned back every message it has sent.
    repaid: Time,
}

impl Peer {
    pub fn new(
        code: RoomCode,
        dialect: Dialect,
        address: IpAddr,
        quotas: &Quotas,
        now: Time,
    ) -> Self {
        let (features, hello_due) = (Features::default(), Some(now + quotas.handshake));
        Self {
            code,
            dialect,
            address,
            features,
            hello_due,
            heard: now,
            pinged: false,
            repaid: now,
        }
    }

    /// Counts one frame against the rate limit.
    pub fn hear(&mut self, quotas: &Quotas, now: Time) -> Result<(), Farewell> {
        (self.heard, self.pinged) = (now, false);
        self.repaid = self.repaid.max(now) + quotas.message_interval;
        if self.repaid > now + quotas.message_interval * quotas.message_burst {
            Err(Farewell::TooFast)
        } else {
            Ok(())
        }
    }

    /// Pings the peer if it has been quiet.
    pub fn check_pulse(
        &mut self,
        id: PeerId,
        quotas: &Quotas,
        now: Time,
        outbox: &mut Outbox,
    ) -> Result<(), Farewell> {
        if now >= self.heard + quotas.silence || self.hello_due.is_some_and(|due| now >= due) {
            return Err(Farewell::Silent);
        }
        if !self.pinged && now >= self.heard + quotas.silence / 3 {
            self.pinged = true;
            outbox.push((id, Outgoing::Ping));
            // A browser answers pings without telling its page of them.
            if self.features.has(Feature::Pulse) {
                outbox.push((id, Outgoing::Text(to_json(&Reply::Pulse).into())));
            }
        }
        Ok(())
    }

    pub fn say_farewell(&self, id: PeerId, why: &Farewell, outbox: &mut Outbox) {
        log::debug!(
            "closing a connection from {} to room {}: {why}",
            self.address,
            self.code
        );
        if self.dialect == Dialect::Hypertac {
            let closing = Reply::Closing {
                code: why.code().into(),
                message: why.to_string(),
                retry: why.invites_retry(),
            };
            outbox.push((id, Outgoing::Text(to_json(&closing).into())));
        }
        outbox.push((
            id,
            Outgoing::Close {
                status: why.status(),
                reason: why.code(),
            },
        ));
    }
}
