//! Why a session has no connection.

use std::io::ErrorKind;

use super::Invitation;
use crate::protocol::wire::CloseCode;

/// It is displayed as whole sentences, which say what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trouble {
    pub cause: Cause,
    pub invitation: Invitation,
}

/// Any text in it is a library's own account, to be quoted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// An open connection broke, or fell silent.
    Lost,
    /// The server closed it, and said why.
    Dismissed(CloseCode),
    /// The system would not give this program a thread for the connection.
    CannotStart(String),
    /// The browser will not let this page connect there.
    Forbidden,
    UnusableAddress,
    UnknownHost,
    /// The computer is there, but nothing listens on the port.
    NoServer,
    /// A browser does not say why.
    Unreachable(Option<ErrorKind>),
    UntrustedCertificate(String),
    NoCertificates,
    TooManyConnections,
    /// A proxy answered for it, with this HTTP status.
    ServerDown(u16),
    /// Something took the connection, and never answered the handshake.
    NoReply,
    /// Something answered, but not as a Hypertac server would.
    NotHypertac(String),
}
