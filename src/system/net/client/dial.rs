//! Opens a connection, or finds out why it cannot.

use std::{
    io::{self, ErrorKind},
    net::SocketAddr,
    time::Duration,
};

use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::{
    net::{TcpStream, lookup_host},
    time::{sleep, timeout},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, client_async_tls_with_config,
    tungstenite::{ClientRequestBuilder, Error, http::StatusCode, protocol::WebSocketConfig},
};

use crate::protocol::{Cause, Invitation, SUBPROTOCOL, ServerAddress};

/// For each of the look-up, the connection and the handshake.
const PATIENCE: Duration = Duration::from_secs(8);
/// The start that each of a name's addresses gets over the next, so that broken IPv6 costs little.
const HEAD_START: Duration = Duration::from_millis(250);
const MAX_MESSAGE_BYTES: usize = 64 << 10;
const READ_BUFFER_BYTES: usize = 8 << 10;

pub(super) type Stream = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub(super) async fn dial(invitation: &Invitation) -> Result<Stream, Cause> {
    let stream = connect(invitation.server()).await?;
    let Ok(uri) = invitation.to_string().parse() else {
        return Err(Cause::UnusableAddress);
    };
    let request = ClientRequestBuilder::new(uri).with_sub_protocol(SUBPROTOCOL);
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_frame_size(Some(MAX_MESSAGE_BYTES))
        .max_message_size(Some(MAX_MESSAGE_BYTES));
    let handshake = client_async_tls_with_config(request, stream, Some(config), None);
    match timeout(PATIENCE, handshake).await {
        Ok(Ok((socket, _))) => Ok(socket),
        Ok(Err(error)) => Err(cause_of(&error)),
        Err(_) => Err(Cause::NoReply),
    }
}

/// Tries all of the host's addresses, and takes the first that answers.
async fn connect(server: &ServerAddress) -> Result<TcpStream, Cause> {
    let lookup = lookup_host((server.host.as_str(), server.port));
    let Ok(Ok(addresses)) = timeout(PATIENCE, lookup).await else {
        return Err(Cause::UnknownHost);
    };
    let mut attempts = FuturesUnordered::new();
    let mut delay = Duration::ZERO;
    for address in addresses {
        attempts.push(connect_after(delay, address));
        delay += HEAD_START;
    }
    let mut failures = Vec::new();
    while let Some(attempt) = attempts.next().await {
        match attempt {
            Ok(stream) => return Ok(stream),
            Err(error) => failures.push(error.kind()),
        }
    }
    if failures.contains(&ErrorKind::ConnectionRefused) {
        return Err(Cause::NoServer);
    }
    match failures.first() {
        Some(&kind) => Err(Cause::Unreachable(Some(kind))),
        None => Err(Cause::UnknownHost),
    }
}

async fn connect_after(delay: Duration, address: SocketAddr) -> io::Result<TcpStream> {
    sleep(delay).await;
    let stream = timeout(PATIENCE, TcpStream::connect(address)).await??;
    stream.set_nodelay(true)?;
    Ok(stream)
}

fn cause_of(error: &Error) -> Cause {
    if let Error::Io(error) = error
        && let Some(inner) = error.get_ref()
        && let Some(rustls::Error::InvalidCertificate(why)) = inner.downcast_ref()
    {
        return Cause::UntrustedCertificate(why.to_string());
    }
    match error {
        Error::Io(error) if error.kind() == ErrorKind::NotFound => Cause::NoCertificates,
        Error::Http(response) if response.status() == StatusCode::TOO_MANY_REQUESTS => {
            Cause::TooManyConnections
        }
        Error::Http(response) if response.status().is_server_error() => {
            Cause::ServerDown(response.status().as_u16())
        }
        _ => Cause::NotHypertac(error.to_string()),
    }
}
