//! A session's socket. Each connection has a thread of its own.

mod dial;

use std::{
    io,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt};
use tokio::{runtime, sync::mpsc, time::timeout};
use tokio_tungstenite::tungstenite::Message;

use crate::protocol::{Cause, Invitation, Signal, Socket};

/// A server that sends faster than the window reads is made to wait.
const MOST_UNREAD: usize = 500;
const SENDING_TIME: Duration = Duration::from_secs(20);
const PARTING_TIME: Duration = Duration::from_secs(1);

type Waker = Arc<dyn Fn() + Send + Sync>;

/// Closing or dropping it does not wait, and what was sent still goes.
pub struct WebSocket {
    invitation: Invitation,
    wake: Waker,
    channels: Option<Channels>,
}

/// To and from a connection's thread, which ends when they are dropped.
struct Channels {
    outbox: mpsc::UnboundedSender<String>,
    inbox: mpsc::Receiver<(Signal, Instant)>,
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
        let (outbox, texts) = mpsc::unbounded_channel();
        let (signals, inbox) = mpsc::channel(MOST_UNREAD);
        self.channels = Some(Channels { outbox, inbox });
        let wake = Arc::clone(&self.wake);
        let connection = run_connection(self.invitation.clone(), texts, signals.clone(), wake);
        if let Err(error) = spawn(connection) {
            let cause = Cause::CannotStart(error.to_string());
            _ = signals.try_send((Signal::Closed(cause), Instant::now()));
            (self.wake)();
        }
    }

    fn send(&mut self, text: String) {
        if let Some(channels) = &self.channels {
            _ = channels.outbox.send(text);
        }
    }

    fn close(&mut self) {
        self.channels = None;
    }

    fn poll(&mut self) -> Option<(Signal, Duration)> {
        let (signal, heard_at) = self.channels.as_mut()?.inbox.try_recv().ok()?;
        Some((signal, heard_at.elapsed()))
    }
}

fn spawn(connection: impl Future<Output = ()> + Send + 'static) -> io::Result<()> {
    let runtime = runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    thread::Builder::new()
        .name("client".to_owned())
        .spawn(move || runtime.block_on(connection))?;
    Ok(())
}

async fn run_connection(
    invitation: Invitation,
    mut texts: mpsc::UnboundedReceiver<String>,
    signals: mpsc::Sender<(Signal, Instant)>,
    wake: Waker,
) {
    let emit = async |signal: Signal| {
        let is_news = !matches!(signal, Signal::Pulse);
        let sent = signals.send((signal, Instant::now())).await;
        if sent.is_ok() && is_news {
            wake();
        }
    };
    let mut stream = tokio::select! {
        dialled = dial::dial(&invitation) => match dialled {
            Ok(stream) => stream,
            Err(cause) => return emit(Signal::Closed(cause)).await,
        },
        () = signals.closed() => return,
    };
    emit(Signal::Opened).await;
    loop {
        tokio::select! {
            message = stream.next() => match message {
                Some(Ok(Message::Text(text))) => emit(Signal::Text(text.to_string())).await,
                Some(Ok(_)) => emit(Signal::Pulse).await,
                Some(Err(_)) | None => return emit(Signal::Closed(Cause::Lost)).await,
            },
            text = texts.recv() => match text {
                // A failure shows as the stream's end, or as silence.
                Some(text) => _ = timeout(SENDING_TIME, stream.send(Message::text(text))).await,
                None => break,
            },
        }
    }
    _ = timeout(PARTING_TIME, hang_up(&mut stream)).await;
}

/// Reads to the end, since closing with input unread could destroy a last resignation on its way.
async fn hang_up(stream: &mut dial::Stream) {
    _ = stream.close(None).await;
    while let Some(Ok(_)) = stream.next().await {}
}
