//! Where a room is, read from whatever people type or paste.

use std::{
    fmt,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use super::{RoomCode, RoomCodeError};

pub const DEFAULT_PORT: u16 = 8869;
const HTTP_PORT: u16 = 80;
const TLS_PORT: u16 = 443;
const MAX_TEXT_BYTES: usize = 64 << 10;
const MOST_LINKS: usize = 20;
const MAX_HOST_BYTES: usize = 253;
/// Each with the port that it stands for. Only TLS has that one.
const SCHEMES: [(&str, u16); 4] = [
    ("wss://", TLS_PORT),
    ("ws://", DEFAULT_PORT),
    ("https://", TLS_PORT),
    ("http://", HTTP_PORT),
];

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
    #[error(
        "there is no server address here; an invitation looks like http://192.168.1.5:8869/calm-amber-otter-427"
    )]
    NoAddress,
    #[error("{0:?} is not a computer's name or address")]
    Host(String),
    #[error("the port, after the colon, must be a number from 1 to 65535")]
    Port,
    #[error(transparent)]
    Code(#[from] RoomCodeError),
    #[error("this text is too long to be an invitation; paste only the line that starts with http")]
    TooLong,
}

impl Invitation {
    pub fn new(server: SocketAddr, code: RoomCode) -> Self {
        Self {
            server: ServerAddress {
                tls: false,
                host: server.ip().to_string(),
                port: server.port(),
            },
            code,
        }
    }

    pub fn at(server: ServerAddress, code: RoomCode) -> Self {
        Self { server, code }
    }

    /// What people are given. It opens in a browser, and is displayed as the WebSocket that it
    /// leads to.
    pub fn link(&self) -> String {
        let (scheme, usual_port) = if self.server.tls {
            ("https", TLS_PORT)
        } else {
            ("http", HTTP_PORT)
        };
        let server = self.server.to_string();
        let server = server
            .strip_suffix(&format!(":{usual_port}"))
            .unwrap_or(&server);
        format!("{scheme}://{server}/{}", self.code.to_path())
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
        let (port, rest) = after_scheme(&address).unwrap_or((None, &address));
        Ok(Self {
            server: read_server(port, rest)?.0,
            code: code.parse()?,
        })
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
             Check the address and port, and whether the invitation starts with http:// or https://."
        )
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port, .. } = self;
        if host.contains(':') {
            write!(f, "[{host}]:{port}")
        } else {
            write!(f, "{host}:{port}")
        }
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}://{}/{}",
            if self.server.tls { "wss" } else { "ws" },
            self.server,
            self.code.to_path()
        )
    }
}

impl FromStr for Invitation {
    type Err = InvitationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = tidy(text)?;
        let (port, rest) = after_scheme(&text)
            .or_else(|| Some((None, from_address(&text)?)))
            .ok_or(Self::Err::NoAddress)?;
        let (server, rest) = read_server(port, rest)?;
        let code = match rest.strip_prefix('/') {
            Some(path) => code_in_prose(path),
            None => rest.trim_matches(is_punctuation).to_owned(),
        };
        Ok(Self {
            server,
            code: RoomCode::from_path(&code)?,
        })
    }
}

/// In lower case, with single spaces, and without the unseen marks that chat programs add.
fn tidy(text: &str) -> Result<String, InvitationError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(InvitationError::TooLong);
    }
    let is_unseen = |c: char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    Ok(text
        .replace(is_unseen, "")
        .to_lowercase()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" "))
}

fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric() && !matches!(c, '_' | '%')
}

/// A message may hold other links too. The invitation is a WebSocket's, or else one that ends as
/// generated codes do.
fn after_scheme(text: &str) -> Option<(Option<u16>, &str)> {
    let links = SCHEMES.iter().flat_map(|&(scheme, port)| {
        text.match_indices(scheme)
            .take(MOST_LINKS)
            .map(move |(at, _)| (scheme, port, &text[at + scheme.len()..]))
    });
    let is_generated = |rest: &str| {
        let link = rest
            .split(' ')
            .next()
            .unwrap_or(rest)
            .trim_end_matches(is_punctuation);
        link.rsplit_once('-')
            .is_some_and(|(_, number)| matches!(number.parse(), Ok(100..1000)))
    };
    let best = links
        .min_by_key(|&(scheme, _, rest)| scheme.starts_with("http").then(|| !is_generated(rest)));
    best.map(|(_, port, rest)| (Some(port), rest))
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
fn read_server(
    scheme_port: Option<u16>,
    text: &str,
) -> Result<(ServerAddress, &str), InvitationError> {
    let text = text.trim_start();
    let until = |stops: &[char]| text.split_at(text.find(stops).unwrap_or(text.len()));
    let (host, rest) = match text
        .strip_prefix('[')
        .and_then(|inside| inside.split_once(']'))
    {
        Some(bracketed) => bracketed,
        None if until(&[' ', '/']).0.parse::<Ipv6Addr>().is_ok() => until(&[' ', '/']),
        None => until(&[' ', '/', ':', ',']),
    };
    if host.is_empty() {
        return Err(InvitationError::NoAddress);
    }
    let is_valid = if host
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'.')
    {
        host.parse::<Ipv4Addr>().is_ok()
    } else {
        host.parse::<Ipv6Addr>().is_ok()
            || host
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte))
    };
    if !is_valid || host.len() > MAX_HOST_BYTES {
        return Err(InvitationError::Host(host.chars().take(60).collect()));
    }
    let (port, rest) = match rest.trim_start().strip_prefix(':').map(str::trim_start) {
        Some(rest) => {
            let (digits, rest) = rest.split_at(rest.find([' ', '/', ',']).unwrap_or(rest.len()));
            (
                digits
                    .parse()
                    .ok()
                    .filter(|&port| port != 0)
                    .ok_or(InvitationError::Port)?,
                rest,
            )
        }
        None => (scheme_port.unwrap_or(DEFAULT_PORT), rest),
    };
    Ok((
        ServerAddress {
            tls: scheme_port.unwrap_or(port) == TLS_PORT,
            host: host.to_owned(),
            port,
        },
        rest.trim_start(),
    ))
}

/// A link ends at the first space, unless it is a generated code typed as it is spoken: three words
/// and a number.
fn code_in_prose(path: &str) -> String {
    let link_end = |c: char| matches!(c, '<' | '>' | '"' | '[' | ']' | '(' | ')' | '|');
    let path = path.split(link_end).next().unwrap_or(path);
    let words: Vec<&str> = path
        .split_whitespace()
        .take(4)
        .map(|word| word.trim_matches(is_punctuation))
        .collect();
    let is_word = |word: &&str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    match words.as_slice() {
        [spoken @ .., number]
            if spoken.len() == 3
                && spoken.iter().all(is_word)
                && matches!(number.parse(), Ok(100..1000)) =>
        {
            words.join("-")
        }
        _ => words.first().copied().unwrap_or("").to_owned(),
    }
}
