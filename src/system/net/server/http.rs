//! The HTTP request that opens a connection: an upgrade, a file of the page, a health check or a
//! mistake.

use std::{
    cell::{Cell, RefCell},
    convert::Infallible,
    future,
    hash::Hasher,
    net::IpAddr,
    rc::Rc,
    time::Duration,
};

use hyper::{
    HeaderMap, Method, Request, StatusCode,
    body::Incoming,
    header::{self, HeaderName, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{io::AsyncWriteExt, net::TcpStream, time};
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;

use super::{
    gate::{Gate, Pass},
    page::{self, Served, plain},
};
use crate::protocol::{Dialect, Quotas, RoomCode, SUBPROTOCOL};

const MAX_REQUEST_BYTES: usize = 16 << 10;
const LINGER: Duration = Duration::from_millis(250);

pub(super) struct Upgrade {
    pub code: RoomCode,
    pub dialect: Dialect,
    pub pass: Pass,
    /// Frames that an eager client sent behind its request.
    pub early_bytes: Vec<u8>,
}

/// Answers one request. `None` unless the connection has become a WebSocket.
pub(super) async fn answer(
    stream: &mut TcpStream,
    from: IpAddr,
    gate: &Rc<Gate>,
    quotas: &Quotas,
) -> Option<Upgrade> {
    // A direct client is counted before it says anything, so that unfinished requests count too.
    let is_direct = !gate.is_proxy(from);
    let (pass, granted) = (
        RefCell::new(is_direct.then(|| gate.admit(from)).flatten()),
        Cell::new(None),
    );
    let patience = if is_direct && pass.borrow().is_none() {
        LINGER
    } else {
        quotas.handshake
    };
    let service = service_fn(|request: Request<Incoming>| {
        if !is_direct {
            pass.replace(
                gate.admit(gate.client_behind(from, &listed(request.headers(), "x-forwarded-for"))),
            );
        }
        let mut response = match &*pass.borrow() {
            None => plain(
                StatusCode::TOO_MANY_REQUESTS,
                "too many connections from your address",
            ),
            Some(pass) => route(&request, pass.address, &granted)
                .unwrap_or_else(|why| plain(StatusCode::BAD_REQUEST, &why)),
        };
        response
            .headers_mut()
            .entry(header::CONNECTION)
            .or_insert(HeaderValue::from_static("close"));
        future::ready(Ok::<_, Infallible>(response))
    });
    let exchange = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_buf_size(MAX_REQUEST_BYTES)
        .half_close(true)
        .title_case_headers(true)
        .serve_connection(TokioIo::new(&mut *stream), service)
        .without_shutdown();
    let unread = time::timeout(quotas.download, exchange)
        .await
        .ok()?
        .map(|parts| parts.read_buf.to_vec());
    if let (Ok(early_bytes), Some((code, dialect))) = (unread, granted.take()) {
        return Some(Upgrade {
            code,
            dialect,
            pass: pass.take()?,
            early_bytes,
        });
    }
    // Closing with input unread would reset the connection, and could destroy the answer on its
    // way.
    _ = stream.shutdown().await;
    _ = time::timeout(LINGER, tokio::io::copy(stream, &mut tokio::io::sink())).await;
    None
}

fn route(
    request: &Request<Incoming>,
    from: IpAddr,
    granted: &Cell<Option<(RoomCode, Dialect)>>,
) -> Result<Served, String> {
    let (headers, path) = (request.headers(), request.uri().path());
    let lists = |name: HeaderName, item: &str| {
        listed(headers, name.as_str())
            .split(',')
            .any(|listed| listed.trim().eq_ignore_ascii_case(item))
    };
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        return Err("only GET is served here".to_owned());
    }
    if !lists(header::UPGRADE, "websocket") {
        return Ok(if path == "/health" {
            plain(StatusCode::OK, "ok")
        } else {
            page::serve(path, headers)
        });
    }
    let key = headers.get(header::SEC_WEBSOCKET_KEY);
    let key = key.filter(|_| {
        lists(header::CONNECTION, "upgrade") && lists(header::SEC_WEBSOCKET_VERSION, "13")
    });
    let mut response = hyper::Response::builder()
        .status(StatusCode::SWITCHING_PROTOCOLS)
        .header(header::CONNECTION, "Upgrade")
        .header(header::UPGRADE, "websocket")
        .header(
            header::SEC_WEBSOCKET_ACCEPT,
            derive_accept_key(
                key.ok_or("this is not a WebSocket version 13 handshake")?
                    .as_bytes(),
            ),
        );
    let dialect = if lists(header::SEC_WEBSOCKET_PROTOCOL, SUBPROTOCOL) {
        response = response.header(header::SEC_WEBSOCKET_PROTOCOL, SUBPROTOCOL);
        Dialect::Hypertac
    } else if listed(headers, "sec-websocket-protocol").is_empty() {
        Dialect::Classic(likeness(from, headers))
    } else {
        return Err(format!(
            "this server speaks only the subprotocol {SUBPROTOCOL}"
        ));
    };
    granted.set(Some((
        RoomCode::from_path(path).map_err(|why| why.to_string())?,
        dialect,
    )));
    response
        .body(Default::default())
        .map_err(|why| why.to_string())
}

/// Every value of a header, as one list.
fn listed(headers: &HeaderMap, name: &str) -> String {
    Vec::from_iter(
        headers
            .get_all(name)
            .iter()
            .map(|value| String::from_utf8_lossy(value.as_bytes())),
    )
    .join(",")
}

/// All that stays the same when a browser connects again.
fn likeness(from: IpAddr, headers: &HeaderMap) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(from.to_string().as_bytes());
    ["user-agent", "accept-language", "origin"]
        .iter()
        .for_each(|name| hasher.write(listed(headers, name).as_bytes()));
    hasher.finish()
}
