//! What a player is told when something goes wrong online. The words are the client's own: a server
//! sends only a code.

use std::fmt;

use super::{Cause, Invitation, Trouble};
use crate::protocol::wire::{CloseCode, RefusalCode};

impl fmt::Display for RefusalCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "The server did not understand that. It may need an update.",
            Self::Spectator => "You are watching this game, not playing it.",
            Self::Stale => "The game changed before that reached the server.",
            Self::OutOfTurn => "It is not your turn.",
            Self::Illegal => "That move is against the rules.",
            Self::GameOver => "The game is already over.",
            Self::NoChoice => "There is no side to choose now.",
            Self::NoOpponent => "Nobody is in the other seat.",
            Self::NoTakeback => "You have no move that can be taken back.",
            Self::NoOffer => "That offer is no longer open.",
            Self::TooSoon => "Your opponent has not been away long enough.",
            Self::NotHost => "Only the host can free a seat.",
            Self::Unsupported => "Your opponent's program cannot answer that.",
            Self::Unknown => {
                "The server refused that, for a reason that this version of Hypertac does not know."
            }
        })
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let server = self.invitation.server();
        let host = &server.host;
        let port = server.port;
        match &self.cause {
            Cause::Lost => write!(
                f,
                "The connection to {server} was lost. Check your network, and that the host is \
                 still hosting."
            ),
            Cause::Dismissed(code) => write_dismissal(f, *code, &self.invitation),
            Cause::CannotStart(detail) => write!(
                f,
                "Cannot start a connection: {detail}. Close some programs and try again."
            ),
            Cause::Forbidden => write!(
                f,
                "This page may not connect to {server}. Open the invitation as a link instead."
            ),
            Cause::UnusableAddress => write!(f, "{server} is not a usable address. Check it."),
            Cause::UnknownHost => write!(
                f,
                "Cannot find a computer called {host}. Check the spelling, and that you are online."
            ),
            Cause::NoServer => write!(
                f,
                "No server is running at {server}. Check the address and port, and that the host \
                 is still hosting, for the local network if you are on another computer."
            ),
            Cause::Unreachable(Some(kind)) => write!(
                f,
                "Cannot reach {server} ({kind}). Check that you are on the same network as the \
                 host, and that its firewall lets port {port} in."
            ),
            Cause::Unreachable(None) => write!(
                f,
                "Cannot reach {server}. Check that you are on the host's network, and that it is \
                 still hosting."
            ),
            Cause::UntrustedCertificate(detail) => write!(
                f,
                "The certificate of {server} is not trusted ({detail}). Check the address and \
                 this computer's date. For a private certificate, set SSL_CERT_FILE to its \
                 authority's file."
            ),
            Cause::NoCertificates => f.write_str(
                "This computer has no certificates to check wss:// with. Install them, or set \
                 SSL_CERT_FILE.",
            ),
            Cause::TooManyConnections => write!(
                f,
                "{server} has too many connections from your address. Close some, or try again \
                 later."
            ),
            Cause::ServerDown(status) => write!(
                f,
                "The server behind {server} is down (HTTP {status}). Try again in a moment."
            ),
            Cause::NoReply => write!(
                f,
                "{server} took the connection, but never replied. Check the address and port, and \
                 whether the invitation starts with http:// or https://."
            ),
            Cause::NotHypertac(detail) => write!(
                f,
                "{server} does not answer as a Hypertac server ({detail}). Check the address and \
                 port, whether the invitation starts with http:// or https://, and that the \
                 server is up to date."
            ),
        }
    }
}

fn write_dismissal(
    f: &mut fmt::Formatter<'_>,
    code: CloseCode,
    invitation: &Invitation,
) -> fmt::Result {
    let sentences = match code {
        CloseCode::NoSuchRoom => {
            return write!(
                f,
                "There is no room \"{}\" on this server. Check the code, or ask the host for a \
                 new invitation.",
                invitation.code()
            );
        }
        CloseCode::BadHello => {
            "The server does not know these settings. Choose others, or ask its host to update \
             Hypertac."
        }
        CloseCode::Replaced => {
            "This seat was opened in another window. Join again to play here instead."
        }
        CloseCode::RoomFull => "This room has as many spectators as it can hold. Try again later.",
        CloseCode::ServerFull => {
            "This server has no space for another room. Try again later, or use another server."
        }
        CloseCode::TooManyRooms => {
            "Too many rooms have been made from your address. Use one of them, or wait until some \
             expire."
        }
        CloseCode::UpdateNeeded | CloseCode::BoardNotShown => {
            "This room uses something that this version does not know. Update Hypertac, and join \
             again."
        }
        CloseCode::TooFast => "Messages were sent faster than this server allows.",
        CloseCode::TooLong => "A message was longer than this server allows.",
        CloseCode::NotText => "A message was damaged on its way to the server. Join again.",
        CloseCode::Silent => "The server heard nothing from this computer for too long.",
        CloseCode::Stopping => "The server is stopping. Play goes on when it is back.",
        CloseCode::HostAway => {
            "The host has closed Hypertac. Play goes on when they open it again."
        }
        CloseCode::HostLeft => "The host has closed the room.",
        CloseCode::Unknown => {
            "The server closed the connection, for a reason that this version of Hypertac does \
             not know."
        }
    };
    f.write_str(sentences)
}
