//! Opens a connection, or says what to try.

use std::{io::ErrorKind, net::SocketAddr, time::Duration};

use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::{
    net::{TcpStream, lookup_host},
    time::{sleep, timeout},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, client_async_tls_with_config,
    tungstenite::{ClientRequestBuilder, Error, http::StatusCode, protocol::WebSocketConfig},
};

use crate::protocol::{Invitation, SUBPROTOCOL, ServerAddress};

/// For each of the look-up, the connection and the handshake.
const PATIENCE: Duration = Duration::from_secs(8);
/// The start that each of a name's addresses gets over the next, so that broken IPv6 costs little.
const HEAD_START: Duration = Duration::from_millis(250);
const MAX_MESSAGE_BYTES: usize = 64 << 10;

pub(super) async fn dial(
    invitation: &Invitation,
) -> Result<WebSocketStream<MaybeTlsStream<TcpStream>>, String> {
    let server = invitation.server();
    let stream = connect(server).await?;
    let uri = invitation
        .to_string()
        .parse()
        .map_err(|_| format!("{server} is not a usable address. Check it."))?;
    let request = ClientRequestBuilder::new(uri).with_sub_protocol(SUBPROTOCOL);
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default()
        .read_buffer_size(8 << 10)
        .max_frame_size(limit)
        .max_message_size(limit);
    match timeout(
        PATIENCE,
        client_async_tls_with_config(request, stream, Some(config), None),
    )
    .await
    {
        Ok(Ok((socket, _))) => Ok(socket),
        Ok(Err(error)) => Err(explain_handshake(server, &error)),
        Err(_) => Err(server.not_hypertac("it never replied")),
    }
}

async fn connect(server: &ServerAddress) -> Result<TcpStream, String> {
    let found = timeout(PATIENCE, lookup_host((server.host.as_str(), server.port))).await;
    let addresses: Vec<SocketAddr> = found.into_iter().flatten().flatten().collect();
    let attempt = async |(address, order): (SocketAddr, u32)| {
        sleep(HEAD_START * order).await;
        let stream = timeout(PATIENCE, TcpStream::connect(address)).await??;
        stream.set_nodelay(true).map(|()| stream)
    };
    let mut attempts: FuturesUnordered<_> = addresses.into_iter().zip(0..).map(attempt).collect();
    let mut failures: Vec<ErrorKind> = Vec::new();
    while let Some(attempt) = attempts.next().await {
        match attempt {
            Ok(stream) => return Ok(stream),
            Err(error) => failures.push(error.kind()),
        }
    }
    Err(match failures.first() {
        None => format!(
            "Cannot find a computer called {}. Check the spelling, and that you are online.",
            server.host
        ),
        Some(_) if failures.contains(&ErrorKind::ConnectionRefused) => format!(
            "No server is running at {server}. Check the address and port, and that the host is still hosting, \
             for the local network if you are on another computer."
        ),
        Some(kind) => format!(
            "Cannot reach {server} ({kind}). Check that you are on the same network as the host, \
             and that its firewall lets port {} in.",
            server.port
        ),
    })
}

fn explain_handshake(server: &ServerAddress, error: &Error) -> String {
    let tls_error = match error {
        Error::Io(error) => error
            .get_ref()
            .and_then(|inner| inner.downcast_ref::<rustls::Error>()),
        _ => None,
    };
    match (error, tls_error) {
        (_, Some(rustls::Error::InvalidCertificate(why))) => format!(
            "The certificate of {server} is not trusted ({why}). Check the address and this computer's date. \
             For a private certificate, set SSL_CERT_FILE to its authority's file."
        ),
        (Error::Io(error), _) if error.kind() == ErrorKind::NotFound => {
            "This computer has no certificates to check wss:// with. Install them, or set SSL_CERT_FILE.".to_owned()
        }
        (Error::Http(response), _) if response.status() == StatusCode::TOO_MANY_REQUESTS => {
            format!("{server} has too many connections from your address. Close some, or try again later.")
        }
        (Error::Http(response), _) if response.status().is_server_error() => {
            format!("The server behind {server} is down ({}). Try again in a moment.", response.status())
        }
        _ => server.not_hypertac(&error.to_string()),
    }
}
