//! A session's socket. Each connection has a thread of its own.

mod dial;

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt};
use tokio::{runtime, sync::mpsc, time::timeout};
use tokio_tungstenite::tungstenite::Message;

use crate::protocol::{Invitation, Signal, Socket};

/// A server that sends faster than the window reads is made to wait.
const MOST_UNREAD: usize = 500;
const SENDING_TIME: Duration = Duration::from_secs(20);
const PARTING_TIME: Duration = Duration::from_secs(1);

type Waker = Arc<dyn Fn() + Send + Sync>;
type Heard = (Signal, Instant);

/// Closing or dropping it does not wait, and what was sent still goes.
pub struct WebSocket {
    invitation: Invitation,
    wake: Waker,
    channels: Option<(mpsc::UnboundedSender<String>, mpsc::Receiver<Heard>)>,
}

impl WebSocket {
    /// `wake` is called, from any thread, when there is more to poll than a pulse.
    pub fn new(invitation: Invitation, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            invitation,
            wake: Arc::new(wake),
            channels: None,
        }
    }
}

impl Socket for WebSocket {
    fn open(&mut self) {
        let ((outbox, texts), (signals, inbox)) =
            (mpsc::unbounded_channel(), mpsc::channel(MOST_UNREAD));
        self.channels = Some((outbox, inbox));
        let relaying = relay(
            self.invitation.clone(),
            texts,
            signals.clone(),
            Arc::clone(&self.wake),
        );
        let started = runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .and_then(|runtime| {
                thread::Builder::new()
                    .name("client".to_owned())
                    .spawn(move || runtime.block_on(relaying))
            });
        if let Err(error) = started {
            let why =
                format!("Cannot start a connection: {error}. Close some programs and try again.");
            _ = signals.try_send((Signal::Closed(Some(why)), Instant::now()));
            (self.wake)();
        }
    }

    fn send(&mut self, text: String) {
        _ = self.channels.as_ref().map(|(outbox, _)| outbox.send(text));
    }

    fn close(&mut self) {
        self.channels = None;
    }

    fn poll(&mut self) -> Option<(Signal, Duration)> {
        let (signal, heard) = self.channels.as_mut()?.1.try_recv().ok()?;
        Some((signal, heard.elapsed()))
    }
}

async fn relay(
    to: Invitation,
    mut texts: mpsc::UnboundedReceiver<String>,
    signals: mpsc::Sender<Heard>,
    wake: Waker,
) {
    let emit = async |signal: Signal| {
        let is_news = !matches!(signal, Signal::Pulse);
        if signals.send((signal, Instant::now())).await.is_ok() && is_news {
            wake();
        }
    };
    let mut stream = tokio::select! {
        dialled = dial::dial(&to) => match dialled {
            Ok(stream) => stream,
            Err(why) => return emit(Signal::Closed(Some(why))).await,
        },
        () = signals.closed() => return,
    };
    emit(Signal::Opened).await;
    loop {
        tokio::select! {
            message = stream.next() => match message {
                Some(Ok(Message::Text(text))) => emit(Signal::Text(text.to_string())).await,
                Some(Ok(_)) => emit(Signal::Pulse).await,
                _ => return emit(Signal::Closed(None)).await,
            },
            text = texts.recv() => match text {
                // A failure shows as the stream's end, or as silence.
                Some(text) => _ = timeout(SENDING_TIME, stream.send(Message::text(text))).await,
                None => break,
            },
        }
    }
    // Reads to the end, since closing with input unread could destroy a last resignation on its
    // way.
    let part = async {
        _ = stream.close(None).await;
        while let Some(Ok(_)) = stream.next().await {}
    };
    _ = timeout(PARTING_TIME, part).await;
}
