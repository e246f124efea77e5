//! Where a room is, read from whatever people type or paste.

use std::{
    fmt,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use super::{RoomCode, RoomCodeError};

pub const DEFAULT_PORT: u16 = 8869;
const TLS_PORT: u16 = 443;
const MAX_TEXT_BYTES: usize = 64 << 10;
const MAX_HOST_BYTES: usize = 253;
/// Each with whether it means TLS. A message may hold other links too, so WebSocket's own come first.
const SCHEMES: [(&str, bool); 4] = [("wss://", true), ("ws://", false), ("https://", true), ("http://", false)];

/// A server and a room on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    server: ServerAddress,
    code: RoomCode,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    pub tls: bool,
    pub host: String,
    pub port: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvitationError {
    #[error("there is no server address here; an invitation looks like ws://192.168.1.5:8869/calm-amber-otter-427")]
    NoAddress,
    #[error("{0:?} is not a computer's name or address")]
    Host(String),
    #[error("the port, after the colon, must be a number from 1 to 65535")]
    Port,
    #[error(transparent)]
    Code(#[from] RoomCodeError),
    #[error("this text is too long to be an invitation; paste only the line that starts with ws://")]
    TooLong,
}

impl Invitation {
    pub fn new(server: SocketAddr, code: RoomCode) -> Self {
        Self { server: ServerAddress { tls: false, host: server.ip().to_string(), port: server.port() }, code }
    }

    /// From the two fields of a form. A whole invitation may have been pasted into either.
    pub fn from_parts(address: &str, code: &str) -> Result<Self, InvitationError> {
        let (address, code) = (tidy(address)?, tidy(code)?);
        if after_scheme(&code).is_some() || address.is_empty() {
            return code.parse();
        }
        if code.is_empty() && address.contains(['/', ' ']) {
            return address.parse();
        }
        let (tls, rest) = after_scheme(&address).unwrap_or((None, &address));
        Ok(Self { server: read_server(tls, rest)?.0, code: code.parse()? })
    }

    pub fn code(&self) -> &RoomCode {
        &self.code
    }

    pub fn server(&self) -> &ServerAddress {
        &self.server
    }
}

impl ServerAddress {
    pub fn not_hypertac(&self, detail: &str) -> String {
        format!(
            "{self} does not answer as a Hypertac server ({detail}). \
             Check the address and port, and whether the invitation starts with ws:// or wss://."
        )
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port, .. } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}/{}", if self.server.tls { "wss" } else { "ws" }, self.server, self.code.to_path())
    }
}

impl FromStr for Invitation {
    type Err = InvitationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = tidy(text)?;
        let (tls, rest) =
            after_scheme(&text).or_else(|| Some((None, from_address(&text)?))).ok_or(Self::Err::NoAddress)?;
        let (server, rest) = read_server(tls, rest)?;
        let code = match rest.strip_prefix('/') {
            Some(path) => code_in_prose(path),
            None => rest.trim_matches(is_punctuation).to_owned(),
        };
        Ok(Self { server, code: RoomCode::from_path(&code)? })
    }
}

/// In lower case, with single spaces, and without the unseen marks that chat programs add.
fn tidy(text: &str) -> Result<String, InvitationError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(InvitationError::TooLong);
    }
    let is_unseen = |c: char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    Ok(text.replace(is_unseen, "").to_lowercase().split_whitespace().collect::<Vec<_>>().join(" "))
}

fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric() && !matches!(c, '_' | '%')
}

fn after_scheme(text: &str) -> Option<(Option<bool>, &str)> {
    SCHEMES.iter().find_map(|&(scheme, tls)| Some((Some(tls), text.split_once(scheme)?.1)))
}

/// The text from its first word that looks like an address.
fn from_address(text: &str) -> Option<&str> {
    let joins_words = |word: &str| word.trim_matches(is_punctuation).contains(['.', ':', '/']);
    let mut rest = text;
    loop {
        let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
        if joins_words(word) || word.starts_with("[:") || word.starts_with("localhost") {
            return Some(rest.trim_start_matches(|c| is_punctuation(c) && c != '['));
        }
        rest = Some(after).filter(|after| !after.is_empty())?;
    }
}

/// Reads a host and any port, and returns the text after them.
fn read_server(tls: Option<bool>, text: &str) -> Result<(ServerAddress, &str), InvitationError> {
    let text = text.trim_start();
    let until = |stops: &[char]| text.split_at(text.find(stops).unwrap_or(text.len()));
    let (host, rest) = match text.strip_prefix('[').and_then(|inside| inside.split_once(']')) {
        Some(bracketed) => bracketed,
        None if until(&[' ', '/']).0.parse::<Ipv6Addr>().is_ok() => until(&[' ', '/']),
        None => until(&[' ', '/', ':', ',']),
    };
    if host.is_empty() {
        return Err(InvitationError::NoAddress);
    }
    let is_valid = if host.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        host.parse::<Ipv4Addr>().is_ok()
    } else {
        host.parse::<Ipv6Addr>().is_ok()
            || host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte))
    };
    if !is_valid || host.len() > MAX_HOST_BYTES {
        return Err(InvitationError::Host(host.chars().take(60).collect()));
    }
    let (port, rest) = match rest.trim_start().strip_prefix(':').map(str::trim_start) {
        Some(rest) => {
            let (digits, rest) = rest.split_at(rest.find([' ', '/', ',']).unwrap_or(rest.len()));
            (digits.parse().ok().filter(|&port| port != 0).ok_or(InvitationError::Port)?, rest)
        }
        None => (if tls == Some(true) { TLS_PORT } else { DEFAULT_PORT }, rest),
    };
    Ok((ServerAddress { tls: tls.unwrap_or(port == TLS_PORT), host: host.to_owned(), port }, rest.trim_start()))
}

/// A link ends at the first space, unless it is a generated code typed as it is spoken: three words and a number.
fn code_in_prose(path: &str) -> String {
    let link_end = |c: char| matches!(c, '<' | '>' | '"' | '[' | ']' | '(' | ')' | '|');
    let path = path.split(link_end).next().unwrap_or(path);
    let words: Vec<&str> = path.split_whitespace().take(4).map(|word| word.trim_matches(is_punctuation)).collect();
    let is_word = |word: &&str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    match words.as_slice() {
        [spoken @ .., number]
            if spoken.len() == 3 && spoken.iter().all(is_word) && matches!(number.parse(), Ok(100..1000)) =>
        {
            words.join("-")
        }
        _ => words.first().copied().unwrap_or("").to_owned(),
    }
}
