//! Work that is going on elsewhere, and wakes the app when it has something to say.

use std::sync::{
    Arc, Weak,
    mpsc::{self, TryRecvError},
};

/// Dropping a job tells it to stop, and throws away whatever it says later. So a stale answer is
/// never acted on.
pub struct Job<T> {
    reports: mpsc::Receiver<T>,
    _interest: Arc<()>,
}

pub struct Reporter<T> {
    reports: mpsc::Sender<T>,
    interest: Weak<()>,
    ctx: egui::Context,
}

/// The work ended while an answer was still awaited, as it does in a panic.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("it stopped unexpectedly")]
pub struct JobFailed;

impl<T> Job<T> {
    pub fn new(ctx: &egui::Context) -> (Self, Reporter<T>) {
        let (sender, reports) = mpsc::channel();
        let interest = Arc::new(());
        let reporter = Reporter {
            reports: sender,
            interest: Arc::downgrade(&interest),
            ctx: ctx.clone(),
        };
        (
            Self {
                reports,
                _interest: interest,
            },
            reporter,
        )
    }

    /// The next report of the job in `slot`, which is emptied by a failure or by a report that
    /// `is_last`.
    pub fn poll(
        slot: &mut Option<Self>,
        is_last: impl Fn(&T) -> bool,
    ) -> Option<Result<T, JobFailed>> {
        let report = match slot.as_ref()?.reports.try_recv() {
            Err(TryRecvError::Empty) => return None,
            received => received.map_err(|_| JobFailed),
        };
        if report.as_ref().map_or(true, is_last) {
            *slot = None;
        }
        Some(report)
    }
}

impl<T> Reporter<T> {
    pub fn send(&self, report: T) {
        if self.reports.send(report).is_ok() {
            self.ctx.request_repaint();
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.interest.strong_count() == 0
    }
}
