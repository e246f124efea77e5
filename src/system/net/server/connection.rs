//! One connection, from its first byte to its last.

use std::{net::IpAddr, rc::Rc};

use futures_util::StreamExt;
use tokio::{
    io::{self, Join},
    net::{TcpStream, tcp::OwnedReadHalf},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        error::ProtocolError,
        protocol::{Role, WebSocketConfig},
    },
};

use super::{
    gate::{Gate, Pass},
    http::{self, Upgrade},
    hub::Hub,
    link::{Link, Replies},
};
use crate::{
    game::Time,
    protocol::{CloseReason, PeerId},
};

/// Room for any ordinary message. The library's default, 128 KiB, would be nearly all of a
/// connection's memory.
const READ_BUFFER_BYTES: usize = 256;
/// A peer that is this far ahead of its answers waits for them, so that a slow disk cannot let them
/// pile up.
const MESSAGES_PER_ROUND: u32 = 16;

struct Connection {
    socket: WebSocketStream<Join<OwnedReadHalf, Replies>>,
    link: Rc<Link>,
    peer: PeerId,
    hub: Rc<Hub>,
    _pass: Pass,
}

pub(super) async fn serve(stream: TcpStream, from: IpAddr, hub: Rc<Hub>, gate: Rc<Gate>) {
    // Boxed, so that the handshake's state is not kept for as long as the connection.
    let Some(mut connection) = Box::pin(Connection::open(stream, from, hub, gate)).await else {
        return;
    };
    let link = Rc::clone(&connection.link);
    tokio::select! {
        biased;
        () = connection.read() => {}
        () = link.send_backlog() => {}
    }
}

impl Connection {
    async fn open(
        mut stream: TcpStream,
        from: IpAddr,
        hub: Rc<Hub>,
        gate: Rc<Gate>,
    ) -> Option<Box<Self>> {
        let quotas = hub.quotas;
        stream.set_nodelay(true).ok()?;
        let Upgrade {
            code,
            dialect,
            pass,
            early_bytes,
        } = http::answer(&mut stream, from, &gate, &quotas).await?;
        let (reader, writer) = stream.into_split();
        let link = Rc::new(Link::new(writer, quotas.queued_bytes));
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_frame_size(Some(quotas.message_bytes))
            .max_message_size(Some(quotas.message_bytes));
        let halves = io::join(reader, Replies(Rc::clone(&link)));
        let socket =
            WebSocketStream::from_partially_read(halves, early_bytes, Role::Server, Some(config))
                .await;
        let peer = hub.attach(code, dialect, pass.address, Rc::clone(&link))?;
        Some(Box::new(Self {
            socket,
            link,
            peer,
            hub,
            _pass: pass,
        }))
    }

    async fn read(&mut self) {
        let hub = &self.hub;
        let peer = self.peer;
        let mut round = hub.round();
        let mut messages_this_round = 0;
        let mut heard_at = Time::ZERO;
        let why = loop {
            let text = match self.socket.next().await {
                Some(Ok(Message::Text(text))) => Some(text),
                Some(Ok(Message::Binary(_))) => break CloseReason::NotText,
                Some(Ok(_)) => None,
                Some(Err(Error::Capacity(_))) => break CloseReason::TooLong,
                Some(Err(
                    Error::Io(_) | Error::Protocol(ProtocolError::ResetWithoutClosingHandshake),
                ))
                | None => return,
                Some(Err(_)) => break CloseReason::NotText,
            };
            hub.feed(|lobby, now| {
                hub.pace.note_message(heard_at, now);
                heard_at = now;
                lobby.receive(peer, text.as_deref(), now);
            });
            if round != hub.round() {
                round = hub.round();
                messages_this_round = 0;
            }
            messages_this_round += 1;
            if messages_this_round >= MESSAGES_PER_ROUND {
                hub.next_round().await;
            }
        };
        hub.feed(|lobby, now| lobby.dismiss(peer, &why, now));
        // Closing with input unread would reset the connection, and could destroy the close frame
        // on its way.
        _ = Box::pin(io::copy(self.socket.get_mut(), &mut io::sink())).await;
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hub.detach(self.peer);
    }
}
