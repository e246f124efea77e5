//! Where a room is, read from whatever people type or paste.
//!
//! That is often not a URL: `192.168.1.5, calm amber otter 427` is an invitation too.

use std::{fmt, net::SocketAddr, str::FromStr};

use super::address::{AddressError, Scheme, ServerAddress};
use crate::protocol::wire::{RoomCode, RoomCodeError};

const MAX_TEXT_BYTES: usize = 64 << 10;
/// Of each scheme, in one text.
const MOST_LINKS: usize = 20;
const MAX_QUOTED_CHARS: usize = 60;

/// A server and a room on it. It is displayed as the URL of its WebSocket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    server: ServerAddress,
    code: RoomCode,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvitationError {
    #[error(
        "there is no server address here; an invitation looks like \
         http://192.168.1.5:8869/calm-amber-otter-427"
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

impl From<AddressError> for InvitationError {
    fn from(error: AddressError) -> Self {
        match error {
            AddressError::Missing => Self::NoAddress,
            AddressError::Host(host) => Self::Host(host.chars().take(MAX_QUOTED_CHARS).collect()),
            AddressError::Port => Self::Port,
        }
    }
}

impl Invitation {
    pub fn new(server: SocketAddr, code: RoomCode) -> Self {
        let server = ServerAddress {
            tls: false,
            host: server.ip().to_string(),
            port: server.port(),
        };
        Self { server, code }
    }

    pub fn at(server: ServerAddress, code: RoomCode) -> Self {
        Self { server, code }
    }

    /// From the two fields of a form. A whole invitation may have been pasted into either.
    pub fn from_parts(address: &str, code: &str) -> Result<Self, InvitationError> {
        let address = tidy(address)?;
        let code = tidy(code)?;
        if address.is_empty() || find_link(&code).is_some() {
            return code.parse();
        }
        if code.is_empty() && address.contains(['/', ' ']) {
            return address.parse();
        }
        let (server, _) = match find_link(&address) {
            Some((scheme, link)) => ServerAddress::read(Some(scheme), link)?,
            None => ServerAddress::read(None, &address)?,
        };
        Ok(Self::at(server, code.parse()?))
    }

    /// What people are given. It opens in a browser.
    pub fn link(&self) -> String {
        let server = &self.server;
        let scheme = if server.tls {
            Scheme::Https
        } else {
            Scheme::Http
        };
        let authority = if server.port == scheme.default_port() {
            server.url_host()
        } else {
            server.to_string()
        };
        format!("{}{authority}/{}", scheme.prefix(), self.code.to_path())
    }

    pub fn code(&self) -> &RoomCode {
        &self.code
    }

    pub fn server(&self) -> &ServerAddress {
        &self.server
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { server, code } = self;
        let scheme = if server.tls { Scheme::Wss } else { Scheme::Ws };
        write!(f, "{}{server}/{}", scheme.prefix(), code.to_path())
    }
}

impl FromStr for Invitation {
    type Err = InvitationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = tidy(text)?;
        let (server, rest) = match find_link(&text) {
            Some((scheme, link)) => ServerAddress::read(Some(scheme), link)?,
            None => {
                let address = find_bare_address(&text).ok_or(InvitationError::NoAddress)?;
                ServerAddress::read(None, address)?
            }
        };
        let code = match rest.strip_prefix('/') {
            Some(path) => code_in_path(path),
            None => rest.trim_matches(is_punctuation).to_owned(),
        };
        Ok(Self::at(server, RoomCode::from_path(&code)?))
    }
}

/// In lower case, with single spaces, and without the unseen marks that chat programs add.
fn tidy(text: &str) -> Result<String, InvitationError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(InvitationError::TooLong);
    }
    let visible = text.replace(is_invisible, "").to_lowercase();
    let words: Vec<&str> = visible.split_whitespace().collect();
    Ok(words.join(" "))
}

fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
            | '\u{feff}'
    )
}

fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric() && !matches!(c, '_' | '%')
}

/// Whether it could be the last part of a generated code.
fn is_code_number(word: &str) -> bool {
    matches!(word.parse(), Ok(100..1000))
}

/// The scheme of the likeliest link, and all the text after it. A message may hold other links too,
/// so a WebSocket's comes first, and then one that ends as generated codes do.
fn find_link(text: &str) -> Option<(Scheme, &str)> {
    let mut links = Vec::new();
    for scheme in Scheme::ALL {
        for (start, prefix) in text.match_indices(scheme.prefix()).take(MOST_LINKS) {
            links.push((scheme, &text[start + prefix.len()..]));
        }
    }
    let websocket = links.iter().find(|(scheme, _)| scheme.is_websocket());
    let generated = links.iter().find(|(_, link)| ends_in_code_number(link));
    websocket.or(generated).or(links.first()).copied()
}

fn ends_in_code_number(text: &str) -> bool {
    let link = text.split(' ').next().unwrap_or(text);
    match link.trim_end_matches(is_punctuation).rsplit_once('-') {
        Some((_, last)) => is_code_number(last),
        None => false,
    }
}

/// The text from its first word that looks like an address.
fn find_bare_address(text: &str) -> Option<&str> {
    let mut start = 0;
    for word in text.split(' ') {
        let has_separator = word.trim_matches(is_punctuation).contains(['.', ':', '/']);
        if has_separator || word.starts_with("[:") || word.starts_with("localhost") {
            return Some(text[start..].trim_start_matches(|c| is_punctuation(c) && c != '['));
        }
        start += word.len() + 1;
    }
    None
}

/// A link ends at the first space, unless it is a generated code typed as it is spoken: three words
/// and a number.
fn code_in_path(text: &str) -> String {
    let end = text.find(['<', '>', '"', '[', ']', '(', ')', '|']);
    let words: Vec<&str> = text[..end.unwrap_or(text.len())]
        .split_whitespace()
        .take(4)
        .map(|word| word.trim_matches(is_punctuation))
        .collect();
    let is_letters = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    match words[..] {
        [manner, colour, animal, number]
            if [manner, colour, animal].into_iter().all(is_letters) && is_code_number(number) =>
        {
            words.join("-")
        }
        [first, ..] => first.to_owned(),
        [] => String::new(),
    }
}
