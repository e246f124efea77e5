//! Work on another thread, which wakes the window when it has something to say.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
    mpsc,
};

/// Dropping a job tells it to stop, and throws away whatever it says later. So a stale answer is never acted on.
pub(super) struct Job<T> {
    reports: mpsc::Receiver<T>,
    stop: Arc<AtomicBool>,
}

pub(super) struct Reporter<T> {
    reports: mpsc::Sender<T>,
    stop: Arc<AtomicBool>,
    ctx: egui::Context,
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn spawn(ctx: &egui::Context, work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Self {
        let (sender, reports) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let reporter = Reporter { reports: sender, stop: Arc::clone(&stop), ctx: ctx.clone() };
        std::thread::spawn(move || work(&reporter));
        Self { reports, stop }
    }

    pub(super) fn poll(&self) -> Option<T> {
        self.reports.try_recv().ok()
    }

    /// For a job with one answer: takes it, and empties the slot.
    pub(super) fn finish(slot: &mut Option<Self>) -> Option<T> {
        let answer = slot.as_ref()?.poll()?;
        *slot = None;
        Some(answer)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl<T> Reporter<T> {
    pub(super) fn send(&self, report: T) {
        if self.reports.send(report).is_ok() {
            self.ctx.request_repaint();
        }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}
