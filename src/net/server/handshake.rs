//! The HTTP request that opens a connection: an upgrade, a health check or a mistake.

use std::{io, net::IpAddr, rc::Rc, time::Duration};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time,
};
use tokio_tungstenite::tungstenite::{handshake::derive_accept_key, http::StatusCode};

use super::gate::{Gate, Pass};
use crate::protocol::{Dialect, RoomCode, SUBPROTOCOL};

const MAX_REQUEST_BYTES: usize = 16 << 10;
const MAX_HEADERS: usize = 64;
const LINGER: Duration = Duration::from_millis(250);

pub(super) struct Upgrade {
    pub code: RoomCode,
    pub dialect: Dialect,
    pub pass: Pass,
    /// Frames that an eager client sent behind its request.
    pub early_bytes: Vec<u8>,
}

/// A plain-text answer, which ends the connection.
struct PlainReply(StatusCode, String);

impl PlainReply {
    fn bad_request(why: impl ToString) -> Self {
        Self(StatusCode::BAD_REQUEST, why.to_string())
    }

    fn crowded() -> Self {
        Self(StatusCode::TOO_MANY_REQUESTS, "too many connections from your address".to_owned())
    }
}

/// `None` if the request has had its whole answer.
pub(super) async fn shake(stream: &mut TcpStream, from: IpAddr, gate: &Rc<Gate>) -> io::Result<Option<Upgrade>> {
    // A direct client is counted before it says anything, so that unfinished requests count too.
    let pass = (!gate.is_proxy(from)).then(|| gate.admit(from).ok_or_else(PlainReply::crowded)).transpose();
    let mut bytes: Vec<u8> = Vec::new();
    let decision = match pass {
        Err(answer) => Err(answer),
        Ok(mut pass) => loop {
            bytes.reserve(1024);
            if stream.read_buf(&mut bytes).await? == 0 {
                return Ok(None);
            }
            if let Some(decision) = decide(&bytes, from, &mut pass, gate).transpose() {
                break decision;
            }
        },
    };
    match decision {
        Ok((upgrade, response)) => stream.write_all(response.as_bytes()).await.map(|()| Some(upgrade)),
        Err(PlainReply(status, text)) => {
            let body = if bytes.starts_with(b"HEAD ") { String::new() } else { format!("{text}\n") };
            let response = format!(
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Type: text/plain; charset=utf-8\r\n\
                 X-Content-Type-Options: nosniff\r\nSec-WebSocket-Version: 13\r\nContent-Length: {}\r\n\r\n{body}",
                text.len() + 1
            );
            stream.write_all(response.as_bytes()).await?;
            stream.shutdown().await?;
            // Closing with input unread would reset the connection, and could destroy the answer on its way.
            _ = time::timeout(LINGER, tokio::io::copy(stream, &mut tokio::io::sink())).await;
            Ok(None)
        }
    }
}

/// The upgrade and the response that grants it, or `None` while the request is incomplete.
fn decide(
    bytes: &[u8],
    from: IpAddr,
    pass: &mut Option<Pass>,
    gate: &Rc<Gate>,
) -> Result<Option<(Upgrade, String)>, PlainReply> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let length = match request.parse(&bytes[..bytes.len().min(MAX_REQUEST_BYTES)]).map_err(PlainReply::bad_request)? {
        httparse::Status::Complete(length) => length,
        httparse::Status::Partial if bytes.len() < MAX_REQUEST_BYTES => return Ok(None),
        httparse::Status::Partial => {
            return Err(PlainReply(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, "the request is too long".to_owned()));
        }
    };
    let header = |name: &str| {
        let named = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value)).collect::<Vec<_>>().join(",")
    };
    let lists = |name: &str, item: &str| header(name).split(',').any(|listed| listed.trim().eq_ignore_ascii_case(item));
    let path = request.path.unwrap_or_default();

    if !matches!(request.method, Some("GET" | "HEAD")) {
        return Err(PlainReply::bad_request("only GET is served here"));
    }
    if !lists("upgrade", "websocket") {
        return Err(match path.split('?').next() {
            Some("/health") => PlainReply(StatusCode::OK, "ok".to_owned()),
            _ => PlainReply(
                StatusCode::NOT_FOUND,
                "This is a Hypertac server. Paste the invitation into the game.".to_owned(),
            ),
        });
    }
    let key = header("sec-websocket-key");
    if key.is_empty() || !lists("connection", "upgrade") || !lists("sec-websocket-version", "13") {
        return Err(PlainReply::bad_request("this is not a WebSocket version 13 handshake"));
    }
    let (dialect, chosen) = if lists("sec-websocket-protocol", SUBPROTOCOL) {
        (Dialect::Hypertac, format!("Sec-WebSocket-Protocol: {SUBPROTOCOL}\r\n"))
    } else if header("sec-websocket-protocol").is_empty() {
        (Dialect::Classic, String::new())
    } else {
        return Err(PlainReply::bad_request(format_args!("this server speaks only the subprotocol {SUBPROTOCOL}")));
    };
    let code = RoomCode::from_path(path).map_err(PlainReply::bad_request)?;
    let pass = pass.take().or_else(|| gate.admit(gate.client_behind(from, &header("x-forwarded-for"))));
    let upgrade =
        Upgrade { code, dialect, pass: pass.ok_or_else(PlainReply::crowded)?, early_bytes: bytes[length..].to_vec() };
    let response = format!(
        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Accept: {}\r\n{chosen}\r\n",
        derive_accept_key(key.trim().as_bytes())
    );
    Ok(Some((upgrade, response)))
}
