//! The HTTP request that opens a connection: an upgrade, a file of the page, a health check or a
//! mistake.

use std::{
    cell::RefCell, convert::Infallible, future, hash::Hasher, net::IpAddr, rc::Rc, time::Duration,
};

use hyper::{
    HeaderMap, Method, Request, StatusCode, body::Incoming, header, server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{io::AsyncWriteExt, net::TcpStream, time};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::{
    gate::{Gate, Pass},
    page::{self, Response, plain, set_header},
};
use crate::protocol::{Dialect, Quotas, RoomCode, RoomCodeError, SUBPROTOCOL};

const MAX_REQUEST_BYTES: usize = 16 << 10;
/// How long a connection that will get no further is listened to.
const LINGER: Duration = Duration::from_millis(250);

/// A connection that has become a WebSocket.
pub(super) struct Upgrade {
    pub code: RoomCode,
    pub dialect: Dialect,
    pub pass: Pass,
    /// Frames that an eager client sent behind its request.
    pub early_bytes: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
enum BadRequest {
    #[error("only GET is served here")]
    Method,
    #[error("this is not a WebSocket version 13 handshake")]
    Handshake,
    #[error("this server speaks only the subprotocol {SUBPROTOCOL}")]
    Subprotocol,
    #[error(transparent)]
    Code(#[from] RoomCodeError),
}

/// One request, and what answering it settled.
struct Exchange<'a> {
    gate: &'a Rc<Gate>,
    from: IpAddr,
    /// `None` if the address has too many connections, or is a proxy that has yet to name its
    /// client.
    pass: Option<Pass>,
    /// Set if the request was a sound WebSocket handshake.
    accepted: Option<(RoomCode, Dialect)>,
}

/// Answers one request. `None` unless the connection has become a WebSocket.
pub(super) async fn answer(
    stream: &mut TcpStream,
    from: IpAddr,
    gate: &Rc<Gate>,
    quotas: &Quotas,
) -> Option<Upgrade> {
    // A direct client is counted before it says anything, so that unfinished requests count too.
    let mut pass = None;
    let mut patience = quotas.handshake;
    if !gate.is_proxy(from) {
        pass = gate.admit(from);
        if pass.is_none() {
            patience = LINGER;
        }
    }
    let exchange = RefCell::new(Exchange {
        gate,
        from,
        pass,
        accepted: None,
    });
    let service = service_fn(|request| {
        let response = exchange.borrow_mut().respond(&request);
        future::ready(Ok::<_, Infallible>(response))
    });
    let serving = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_buf_size(MAX_REQUEST_BYTES)
        .half_close(true)
        .title_case_headers(true)
        .serve_connection(TokioIo::new(&mut *stream), service)
        .without_shutdown();
    let served = time::timeout(quotas.download, serving).await.ok()?;
    let unread = served.map(|parts| parts.read_buf.to_vec());

    let accepted = exchange.borrow_mut().accepted.take();
    if let Ok(early_bytes) = unread
        && let Some((code, dialect)) = accepted
    {
        return Some(Upgrade {
            code,
            dialect,
            pass: exchange.borrow_mut().pass.take()?,
            early_bytes,
        });
    }
    // Closing with input unread would reset the connection, and could destroy the answer on its
    // way.
    _ = stream.shutdown().await;
    _ = time::timeout(LINGER, tokio::io::copy(stream, &mut tokio::io::sink())).await;
    None
}

impl Exchange<'_> {
    fn respond(&mut self, request: &Request<Incoming>) -> Response {
        if self.gate.is_proxy(self.from) {
            let forwarded_for = joined(request.headers(), "x-forwarded-for");
            let client = self.gate.client_behind(self.from, &forwarded_for);
            self.pass = self.gate.admit(client);
        }
        let mut response = match self.pass.as_ref().map(|pass| pass.address) {
            Some(client) => self.route(request, client).unwrap_or_else(refuse),
            None => plain(
                StatusCode::TOO_MANY_REQUESTS,
                "too many connections from your address",
            ),
        };
        if self.accepted.is_none() {
            set_header(&mut response, header::CONNECTION, "close");
        }
        response
    }

    fn route(
        &mut self,
        request: &Request<Incoming>,
        client: IpAddr,
    ) -> Result<Response, BadRequest> {
        let headers = request.headers();
        let path = request.uri().path();
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            return Err(BadRequest::Method);
        }
        if !lists(headers, "upgrade", "websocket") {
            return Ok(match path {
                "/health" => plain(StatusCode::OK, "ok"),
                _ => page::serve(path, headers),
            });
        }

        let mut response: Response = create_response_with_body(request, Default::default)
            .map_err(|_| BadRequest::Handshake)?;
        let dialect = if lists(headers, "sec-websocket-protocol", SUBPROTOCOL) {
            set_header(&mut response, header::SEC_WEBSOCKET_PROTOCOL, SUBPROTOCOL);
            Dialect::Hypertac
        } else if joined(headers, "sec-websocket-protocol").is_empty() {
            Dialect::WebGame(fingerprint(client, headers))
        } else {
            return Err(BadRequest::Subprotocol);
        };
        self.accepted = Some((RoomCode::from_path(path)?, dialect));
        Ok(response)
    }
}

fn refuse(why: BadRequest) -> Response {
    let mut response = plain(StatusCode::BAD_REQUEST, &why.to_string());
    // RFC 6455 asks a server that refuses a handshake to name the version that it speaks.
    set_header(&mut response, header::SEC_WEBSOCKET_VERSION, "13");
    response
}

/// Every value of a header, as one list with commas between.
fn joined(headers: &HeaderMap, name: &str) -> String {
    let mut values = Vec::new();
    for value in headers.get_all(name) {
        values.push(String::from_utf8_lossy(value.as_bytes()));
    }
    values.join(",")
}

fn lists(headers: &HeaderMap, name: &str, item: &str) -> bool {
    let list = joined(headers, name);
    list.split(',')
        .any(|listed| listed.trim().eq_ignore_ascii_case(item))
}

/// A hash of all that stays the same when a browser connects again. Rooms store it, so it must not
/// change between releases.
fn fingerprint(client: IpAddr, headers: &HeaderMap) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(client.to_string().as_bytes());
    for name in ["user-agent", "accept-language", "origin"] {
        hasher.write(joined(headers, name).as_bytes());
    }
    hasher.finish()
}
