//! A socket that is only two queues.

use std::{collections::VecDeque, time::Duration};

use hypertac::protocol::{Signal, Socket};

#[derive(Default)]
pub struct Line {
    /// Whether the session wants it open.
    pub is_open: bool,
    pub sent: Vec<String>,
    pub signals: VecDeque<Signal>,
}

impl Socket for Line {
    fn open(&mut self) {
        self.is_open = true;
    }

    fn send(&mut self, text: String) {
        self.sent.push(text);
    }

    fn close(&mut self) {
        *self = Self::default();
    }

    fn poll(&mut self) -> Option<(Signal, Duration)> {
        Some((self.signals.pop_front()?, Duration::ZERO))
    }
}
