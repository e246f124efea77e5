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

/// Where a client goes, and what it says there.
pub struct Join {
    invitation: Invitation,
    hello: Hello,
}

impl Join {
    pub fn new(invitation: Invitation, name: &str) -> Self {
        let hello = Hello {
            name: name.to_owned(),
            ..Hello::default()
        };
        Self { invitation, hello }
    }

    pub fn token(mut self, token: Option<Token>) -> Self {
        self.hello.token = token;
        self
    }

    pub fn create(mut self, setup: Setup) -> Self {
        self.hello.create = Some(setup);
        self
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
    pub fn connect(Join { invitation, hello }: Join) -> Self {
        let (orders, inbox) = mpsc::channel();
        let (outbox, updates) = mpsc::channel();
        let waker = orders.clone();
        let started = Instant::now();
        let mut socket = WebSocket::new(invitation.clone(), move || _ = waker.send(Order::Wake));
        let mut session = Session::new(invitation, hello, Token::from_random(random_bits()));
        thread::spawn(move || {
            loop {
                for update in session.run(&mut socket, started.elapsed()) {
                    _ = outbox.send(update);
                }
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
