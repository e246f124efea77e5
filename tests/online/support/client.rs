//! The real session on the real socket, run by a thread in place of a window.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use hypertac::{
    game::Setup,
    protocol::{Hello, Intent, Invitation, Session, Token, Update, random_bits},
    system::net::WebSocket,
};

pub struct Join(Invitation, Hello);

impl Join {
    pub fn new(invitation: Invitation, name: &str) -> Self {
        Self(
            invitation,
            Hello {
                name: name.to_owned(),
                ..Hello::default()
            },
        )
    }

    pub fn token(self, token: Option<Token>) -> Self {
        Self(self.0, Hello { token, ..self.1 })
    }

    pub fn create(self, setup: Setup) -> Self {
        Self(
            self.0,
            Hello {
                create: Some(setup),
                ..self.1
            },
        )
    }
}

enum Order {
    Wake,
    Send(u64, Intent),
    Leave,
}

pub struct Client {
    orders: Sender<Order>,
    pub updates: Receiver<Update>,
}

impl Client {
    pub fn connect(Join(invitation, hello): Join) -> Self {
        let ((orders, inbox), (outbox, updates)) = (mpsc::channel(), mpsc::channel());
        let (waker, started) = (orders.clone(), Instant::now());
        let mut socket = WebSocket::new(invitation.clone(), move || _ = waker.send(Order::Wake));
        let mut session = Session::new(invitation, hello, Token::from_random(random_bits()));
        thread::spawn(move || {
            loop {
                session
                    .run(&mut socket, started.elapsed())
                    .into_iter()
                    .for_each(|update| _ = outbox.send(update));
                let wait = session
                    .next_deadline()
                    .map_or(Duration::MAX, |due| due.saturating_sub(started.elapsed()));
                match inbox.recv_timeout(wait) {
                    Ok(Order::Send(revision, intent)) => session.send(revision, intent),
                    Ok(Order::Leave) => return,
                    Ok(Order::Wake) | Err(_) => {}
                }
            }
        });
        Self { orders, updates }
    }

    pub fn send(&self, revision: u64, intent: Intent) {
        self.orders.send(Order::Send(revision, intent)).unwrap();
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.orders.send(Order::Leave);
    }
}
