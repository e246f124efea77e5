//! `hypertac engine`: reads requests and answers them, while the [`SearchThread`] searches.

use std::io::{self, BufRead, Read, Write};

use anyhow::Result;

use super::search_thread::{NO_POSITION, Options, SearchThread};
use crate::{
    engine::{
        Engine, Level,
        tools::preload,
        ugi::{self, MAX_LINE_BYTES, MAX_THREADS, Query, Setting, UgiRequest},
    },
    rules::{Board, Outcome, Player, Position, Shape},
};

pub(super) fn run() -> Result<()> {
    let options = Options {
        level: Level::STRONGEST,
        seed: 0,
        threads: Engine::default_threads().min(MAX_THREADS),
        game: 0,
    };
    let position = Position::new(Board::default());
    let mut session = UgiLoop {
        position,
        is_refused: false,
        options,
        search_thread: SearchThread::start()?,
    };
    #[cfg(unix)]
    std::thread::spawn(exit_with_reader);
    let mut input = io::stdin().lock();
    while let Some(line) = read_line(&mut input)? {
        let answer = match ugi::read(&line, session.position.board()) {
            Ok(None) => continue,
            Ok(Some(UgiRequest::Quit)) => {
                session.search_thread.stop();
                break;
            }
            Ok(Some(request)) => session.answer(request),
            Err(error) => {
                // The word may follow a byte-order mark.
                let command = line.split_whitespace().next().unwrap_or_default();
                if command.ends_with("position") {
                    session.is_refused = true;
                }
                Err(error.into())
            }
        };
        match answer {
            Ok(Some(text)) => writeln!(io::stdout(), "{text}")?,
            Ok(None) => {}
            Err(error) => writeln!(io::stdout(), "info string error: {error}")?,
        }
    }
    session.search_thread.finish()
}

/// A search may write nothing for hours, and so would not notice that nobody is listening.
#[cfg(unix)]
fn exit_with_reader() {
    let mut output = libc::pollfd {
        fd: libc::STDOUT_FILENO,
        events: 0,
        revents: 0,
    };
    // SAFETY: the pointer is to one pollfd, which outlives the call.
    if unsafe { libc::poll(&mut output, 1, -1) } > 0
        && output.revents & (libc::POLLERR | libc::POLLHUP) != 0
    {
        std::process::exit(0);
    }
}

/// Keeps only enough of an overlong line for it to be refused.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    input
        .take(MAX_LINE_BYTES as u64 + 1)
        .read_until(b'\n', &mut bytes)?;
    if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

struct UgiLoop {
    position: Position,
    /// The last position sent could not be read, so the one here is not what the runner means.
    is_refused: bool,
    options: Options,
    search_thread: SearchThread,
}

impl UgiLoop {
    fn answer(&mut self, request: UgiRequest) -> Result<Option<String>> {
        match request {
            UgiRequest::Ugi => return Ok(Some(introduction())),
            UgiRequest::IsReady => {
                preload(self.position.board());
                return Ok(Some("readyok".to_owned()));
            }
            UgiRequest::Query(_) if self.is_refused => {
                return Ok(Some(format!("{NO_POSITION}\nresponse none")));
            }
            UgiRequest::Query(query) => {
                return Ok(Some(format!("response {}", self.respond(query))));
            }
            UgiRequest::NewGame => {
                self.set_up(Position::new(self.position.board()));
                self.options.game += 1;
            }
            UgiRequest::Set(setting) => return self.set(setting),
            UgiRequest::Position(position) => self.set_up(position),
            UgiRequest::Go(go) => self.search_thread.search(
                (!self.is_refused).then(|| self.position.clone()),
                self.options,
                go,
            )?,
            UgiRequest::Stop | UgiRequest::Quit => self.search_thread.stop(),
        }
        Ok(None)
    }

    fn set_up(&mut self, position: Position) {
        self.position = position;
        self.is_refused = false;
    }

    fn set(&mut self, setting: Setting) -> Result<Option<String>> {
        let board = self.position.board();
        match setting {
            Setting::Board(shape) if shape != board.shape() => return Ok(self.set_shape(shape)),
            Setting::Rules(rules) if rules != board.rules() => {
                self.set_up(Position::new(Board::new(board.shape(), rules)?))
            }
            Setting::Board(_) | Setting::Rules(_) => {}
            Setting::Level(level) => self.options.level = level,
            Setting::Seed(seed) => self.options.seed = seed,
            Setting::Threads(threads) => self.options.threads = threads,
        }
        Ok(None)
    }

    /// A runner sets the options one at a time, so the new rules may be still to come. Those that
    /// do not fit the shape are turned off, and the answer says which.
    fn set_shape(&mut self, shape: Shape) -> Option<String> {
        let rules = self.position.board().rules();
        let board = Board::nearest(shape, rules);
        self.set_up(Position::new(board));
        let mut notes = Vec::new();
        if board.rules().no_centre() != rules.no_centre() {
            notes.push(format!(
                "info string {shape} has no centre, so no-centre is now off"
            ));
        }
        let placement = rules.placement();
        if board.rules().placement() != placement {
            notes.push(format!(
                "info string {placement} does not fit {shape}, so {placement} is now off"
            ));
        }
        (!notes.is_empty()).then(|| notes.join("\n"))
    }

    fn respond(&self, query: Query) -> String {
        match (query, self.position.outcome()) {
            (Query::FirstPlayersTurn, _) => (self.position.turn() == Player::X).to_string(),
            (Query::GameOver, outcome) => outcome.is_some().to_string(),
            (Query::Result, Some(Outcome::Win(winner))) => format!("p{}win", winner.index() + 1),
            (Query::Result, Some(Outcome::Draw)) => "draw".to_owned(),
            (Query::Result, None) => "none".to_owned(),
        }
    }
}

fn introduction() -> String {
    let shapes: Vec<String> = Shape::all().map(|shape| format!("var {shape}")).collect();
    [
        concat!("id name Hypertac ", env!("CARGO_PKG_VERSION")).to_owned(),
        "id author the Hypertac project".to_owned(),
        format!(
            "option name Board type combo default {} {}",
            Shape::default(),
            shapes.join(" ")
        ),
        "option name Rules type string default classic".to_owned(),
        "option name Level type spin default 5 min 1 max 5".to_owned(),
        format!(
            "option name Seed type spin default 0 min 0 max {}",
            i32::MAX
        ),
        format!(
            "option name Threads type spin default {} min 1 max {MAX_THREADS}",
            Engine::default_threads()
        ),
        "ugiok".to_owned(),
    ]
    .join("\n")
}
