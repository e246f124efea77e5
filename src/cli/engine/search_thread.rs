//! The thread that answers `go`, so that `stop` and `isready` are heard during a search.

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
        mpsc,
    },
    thread::{self, JoinHandle},
    time::Instant,
};

use anyhow::{Result, anyhow, ensure};

use crate::{
    engine::{Analysis, Engine, Level, Limits, Value, ugi::Go},
    record::cell_name,
    rules::Position,
};

pub(super) const NO_POSITION: &str =
    "info string error: the last position was refused; send another";
const MOST_WAITING: usize = 4096;

/// When any of these changes, the engine starts afresh.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Options {
    pub(super) level: Level,
    pub(super) seed: u64,
    pub(super) threads: usize,
    /// Counts the `uginewgame` requests.
    pub(super) game: u64,
}

impl Options {
    fn engine(self) -> Engine {
        Engine::new()
            .level(self.level)
            .seed(self.seed)
            .threads(self.threads)
    }
}

struct Job {
    number: u64,
    position: Option<Position>,
    options: Options,
    go: Go,
}

#[derive(Default)]
struct Signals {
    /// Every job up to this number is to stop.
    stopped: AtomicU64,
    answered: AtomicU64,
    /// No `stop` can come any more.
    is_input_over: AtomicBool,
}

/// Each `go` gets one `bestmove`, in order.
pub(super) struct SearchThread {
    jobs: mpsc::SyncSender<Job>,
    sent: u64,
    /// The last job that only `stop` is sure to end.
    endless: u64,
    signals: Arc<Signals>,
    thread: JoinHandle<io::Result<()>>,
}

impl SearchThread {
    pub(super) fn start() -> io::Result<Self> {
        let (jobs, queue) = mpsc::sync_channel(MOST_WAITING);
        let signals = Arc::new(Signals::default());
        let shared = Arc::clone(&signals);
        // The main thread may be waiting for input that will never come.
        let exit_if_unheard = |error: &io::Error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                std::process::exit(0);
            }
        };
        let thread = thread::Builder::new()
            .spawn(move || work(&queue, &shared).inspect_err(exit_if_unheard))?;
        Ok(Self {
            jobs,
            sent: 0,
            endless: 0,
            signals,
            thread,
        })
    }

    /// With the queue full this waits, unless that would keep a needed `stop` from being read.
    pub(super) fn search(
        &mut self,
        position: Option<Position>,
        options: Options,
        go: Go,
    ) -> Result<()> {
        let answered = self.signals.answered.load(SeqCst);
        let stopped = self.signals.stopped.load(SeqCst);
        let is_full = self.sent - answered >= MOST_WAITING as u64;
        ensure!(
            !is_full || self.endless <= answered.max(stopped),
            "{MOST_WAITING} searches are waiting; send stop"
        );
        self.sent += 1;
        if go.is_unlimited() {
            self.endless = self.sent;
        }
        // The thread ends early only when it cannot write, which `finish` reports.
        _ = self.jobs.send(Job {
            number: self.sent,
            position,
            options,
            go,
        });
        Ok(())
    }

    pub(super) fn stop(&self) {
        self.signals.stopped.store(self.sent, SeqCst);
        self.thread.thread().unpark();
    }

    /// Lets the searches that have a limit reach it, and stops the others.
    pub(super) fn finish(self) -> Result<()> {
        drop(self.jobs);
        self.signals.is_input_over.store(true, SeqCst);
        self.thread.thread().unpark();
        match self.thread.join() {
            Ok(written) => Ok(written?),
            Err(_) => Err(anyhow!("the search failed")),
        }
    }
}

fn work(queue: &mpsc::Receiver<Job>, signals: &Signals) -> io::Result<()> {
    let mut kept: Option<(Options, Engine)> = None;
    for job in queue {
        let Job {
            number,
            position,
            options,
            go,
        } = job;
        let Some(position) = position else {
            writeln!(io::stdout(), "{NO_POSITION}\nbestmove none")?;
            signals.answered.store(number, SeqCst);
            continue;
        };
        let start = Instant::now();
        if let Some(old) = kept.take_if(|(old, _)| *old != options) {
            // Handing back a full table takes longer than a short move has.
            _ = thread::Builder::new().spawn(move || drop(old));
        }
        let (_, engine) = kept.get_or_insert_with(|| (options, options.engine()));

        let is_stopped = || {
            signals.stopped.load(SeqCst) >= number
                || (go.is_unlimited() && signals.is_input_over.load(SeqCst))
        };
        let time = go.time(&position);
        let stop = || is_stopped() || time.is_some_and(|time| start.elapsed() >= time);
        let mut limits = Limits::new().until(&stop);
        if let Some(depth) = go.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = go.nodes {
            limits = limits.nodes(nodes);
        }
        let analysis = engine.decide(&position, limits);

        let best = match analysis.best {
            Some(cell) => cell_name(position.board().shape(), cell),
            None => "none".to_owned(),
        };
        writeln!(io::stdout(), "{}", report(&analysis, &best, start))?;
        while go.is_infinite && !is_stopped() {
            thread::park();
        }
        writeln!(io::stdout(), "bestmove {best}")?;
        signals.answered.store(number, SeqCst);
    }
    Ok(())
}

fn report(analysis: &Analysis, best: &str, start: Instant) -> String {
    let Analysis { depth, nodes, .. } = analysis;
    let score = match (analysis.value, analysis.plies) {
        (_, Some(0)) => return "info string the game is over".to_owned(),
        (Value::Win, Some(plies)) => format!("mate {}", plies.div_ceil(2)),
        (Value::Loss, Some(plies)) => format!("mate -{}", plies.div_ceil(2)),
        _ => format!("cp {}", (analysis.score * 1000.0) as i32),
    };
    let elapsed = start.elapsed();
    let per_second = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
    format!(
        "info depth {depth} score {score} nodes {nodes} time {} nps {per_second} pv {best}",
        elapsed.as_millis()
    )
}
