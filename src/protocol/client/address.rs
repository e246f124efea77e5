//! Where a server is, read as people type it: `laptop`, `192.168.1.5 : 8869` or `::1`.

use std::{
    fmt,
    net::{Ipv4Addr, Ipv6Addr},
};

pub const DEFAULT_PORT: u16 = 8869;
const HTTP_PORT: u16 = 80;
const TLS_PORT: u16 = 443;
const MAX_HOST_BYTES: usize = 253;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scheme {
    Wss,
    Ws,
    Https,
    Http,
}

impl Scheme {
    pub const ALL: [Self; 4] = [Self::Wss, Self::Ws, Self::Https, Self::Http];

    pub fn prefix(self) -> &'static str {
        match self {
            Self::Wss => "wss://",
            Self::Ws => "ws://",
            Self::Https => "https://",
            Self::Http => "http://",
        }
    }

    /// For an address that names none. A `ws://` link is only ever Hypertac's, so it has Hypertac's
    /// port and not the standard's 80.
    pub fn default_port(self) -> u16 {
        match self {
            Self::Wss | Self::Https => TLS_PORT,
            Self::Ws => DEFAULT_PORT,
            Self::Http => HTTP_PORT,
        }
    }

    pub fn is_websocket(self) -> bool {
        matches!(self, Self::Wss | Self::Ws)
    }

    fn uses_tls(self) -> bool {
        matches!(self, Self::Wss | Self::Https)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    pub tls: bool,
    pub host: String,
    pub port: u16,
}

pub(super) enum AddressError {
    Missing,
    Host(String),
    Port,
}

impl ServerAddress {
    /// Reads a host and any port from the start of `text`, and returns what follows them. With no
    /// scheme, port 443 means TLS.
    pub(super) fn read(scheme: Option<Scheme>, text: &str) -> Result<(Self, &str), AddressError> {
        let (host, rest) = split_host(text.trim_start());
        if host.is_empty() {
            return Err(AddressError::Missing);
        }
        if !is_valid_host(host) {
            return Err(AddressError::Host(host.to_owned()));
        }
        let mut rest = rest.trim_start();
        let mut port = scheme.map_or(DEFAULT_PORT, Scheme::default_port);
        if let Some(after_colon) = rest.strip_prefix(':') {
            let (digits, after_port) = split_before(after_colon.trim_start(), &[' ', '/', ',']);
            port = match digits.parse() {
                Ok(0) | Err(_) => return Err(AddressError::Port),
                Ok(number) => number,
            };
            rest = after_port.trim_start();
        }
        let address = Self {
            tls: scheme.map_or(port == TLS_PORT, Scheme::uses_tls),
            host: host.to_owned(),
            port,
        };
        Ok((address, rest))
    }

    /// As a URL has it, with an IPv6 address in brackets.
    pub(super) fn url_host(&self) -> String {
        if self.host.contains(':') {
            return format!("[{}]", self.host);
        }
        self.host.clone()
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.url_host(), self.port)
    }
}

fn split_host(text: &str) -> (&str, &str) {
    if let Some(inside) = text.strip_prefix('[')
        && let Some(bracketed) = inside.split_once(']')
    {
        return bracketed;
    }
    let (word, rest) = split_before(text, &[' ', '/']);
    if word.parse::<Ipv6Addr>().is_ok() {
        return (word, rest);
    }
    split_before(text, &[' ', '/', ':', ','])
}

fn split_before<'a>(text: &'a str, stops: &[char]) -> (&'a str, &'a str) {
    text.split_at(text.find(stops).unwrap_or(text.len()))
}

fn is_valid_host(host: &str) -> bool {
    if host.chars().all(|c| c.is_ascii_digit() || c == '.') {
        return host.parse::<Ipv4Addr>().is_ok();
    }
    if host.contains(':') {
        return host.parse::<Ipv6Addr>().is_ok();
    }
    let fits_a_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_');
    host.len() <= MAX_HOST_BYTES && host.chars().all(fits_a_name)
}
