//! The sending half of a connection. Nothing here waits on the peer, so a slow one holds up nobody
//! else.

use std::{
    cell::{Cell, RefCell},
    io,
    pin::Pin,
    rc::Rc,
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use tokio::{io::AsyncWrite, net::tcp::OwnedWriteHalf, sync::Notify, time};
use tokio_tungstenite::tungstenite::protocol::frame::{
    FrameHeader,
    coding::{Control, Data, OpCode},
};

use crate::protocol::Outgoing;

/// How long a peer has to take its close frame.
const CLOSING_TIME: Duration = Duration::from_secs(1);
/// A queue that once grew past this is given back when it empties.
const KEPT_CAPACITY: usize = 2 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Open,
    Closing,
    Broken,
}

pub(super) struct Link {
    socket: OwnedWriteHalf,
    queue: RefCell<Vec<u8>>,
    max_queued: usize,
    /// The socket did not take all that it was last offered.
    is_behind: Cell<bool>,
    /// While it is behind, only the latest state waits.
    latest: Cell<Option<Arc<str>>>,
    phase: Cell<Phase>,
    /// Wakes `send_backlog`.
    attention: Notify,
}

impl Link {
    pub fn new(socket: OwnedWriteHalf, max_queued: usize) -> Self {
        Self {
            socket,
            queue: RefCell::default(),
            max_queued,
            is_behind: Cell::new(false),
            latest: Cell::new(None),
            phase: Cell::new(Phase::Open),
            attention: Notify::new(),
        }
    }

    /// Queues a frame for the next [`flush`](Self::flush).
    pub fn push(&self, frame: &Outgoing) {
        if !matches!(frame, Outgoing::State(_)) {
            self.release_latest();
        }
        match frame {
            Outgoing::State(text) if self.is_behind.get() => {
                self.latest.set(Some(Arc::clone(text)))
            }
            Outgoing::Text(text) | Outgoing::State(text) => {
                self.push_frame(OpCode::Data(Data::Text), text.as_bytes())
            }
            Outgoing::Ping => self.push_frame(OpCode::Control(Control::Ping), &[]),
            Outgoing::Close(code) => {
                let mut payload = code.status().to_be_bytes().to_vec();
                payload.extend_from_slice(code.to_string().as_bytes());
                self.push_frame(OpCode::Control(Control::Close), &payload);
                if self.phase.get() == Phase::Open {
                    self.enter(Phase::Closing);
                }
            }
        }
    }

    /// Sends what the socket will take now, and leaves the rest to
    /// [`send_backlog`](Self::send_backlog).
    pub fn flush(&self) {
        if !self.write_some() {
            self.attention.notify_one();
        }
    }

    /// Sends the backlog as the peer reads. Returns when the connection should be dropped.
    pub async fn send_backlog(&self) {
        self.drain_during(Phase::Open).await;
        // Boxed, so that open connections do not carry a timer each.
        let closing = time::timeout(CLOSING_TIME, self.drain_during(Phase::Closing));
        _ = Box::pin(closing).await;
    }

    async fn drain_during(&self, phase: Phase) {
        while self.phase.get() == phase {
            if self.write_some() {
                self.attention.notified().await;
            } else {
                tokio::select! {
                    ready = self.socket.writable() => {
                        if ready.is_err() {
                            self.enter(Phase::Broken);
                        }
                    }
                    () = self.attention.notified() => {}
                }
            }
        }
    }

    fn push_frame(&self, opcode: OpCode, payload: &[u8]) {
        if self.phase.get() == Phase::Open {
            let mut queue = self.queue.borrow_mut();
            let header = FrameHeader {
                opcode,
                ..FrameHeader::default()
            };
            header
                .format(payload.len() as u64, &mut *queue)
                .expect("writing to a Vec cannot fail");
            queue.extend_from_slice(payload);
        }
    }

    fn release_latest(&self) {
        if let Some(text) = self.latest.take() {
            self.push_frame(OpCode::Data(Data::Text), text.as_bytes());
        }
    }

    /// Returns whether nothing is left to send.
    fn write_some(&self) -> bool {
        let mut is_done = self.write_queue();
        if is_done {
            self.release_latest();
            is_done = self.write_queue();
        }
        self.is_behind.set(!is_done);
        is_done
    }

    fn write_queue(&self) -> bool {
        let mut queue = self.queue.borrow_mut();
        if queue.is_empty() {
            return true;
        }
        match self.socket.try_write(&queue) {
            Ok(written) => drop(queue.drain(..written)),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(_) => self.enter(Phase::Broken),
        }
        if queue.len() > self.max_queued {
            log::debug!(
                "dropping a connection that has left {} bytes unread",
                queue.len()
            );
            self.enter(Phase::Broken);
        }
        let is_oversized = queue.is_empty() && queue.capacity() > KEPT_CAPACITY;
        if self.phase.get() == Phase::Broken || is_oversized {
            *queue = Vec::new();
        }
        queue.is_empty()
    }

    fn enter(&self, phase: Phase) {
        self.phase.set(phase);
        self.attention.notify_one();
    }
}

/// Where the WebSocket reader writes its own pongs and close frames. It takes each whole, so frames
/// never interleave.
pub(super) struct Replies(pub Rc<Link>);

impl AsyncWrite for Replies {
    fn poll_write(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
        frames: &[u8],
    ) -> Poll<io::Result<usize>> {
        if self.0.phase.get() == Phase::Open {
            self.0.queue.borrow_mut().extend_from_slice(frames);
            self.0.flush();
        }
        Poll::Ready(Ok(frames.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
