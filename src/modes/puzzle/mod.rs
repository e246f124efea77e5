//! A puzzle being solved. The engine judges each move, so any solution is accepted.

pub mod list;
mod panel;

use std::time::Duration;

use super::{
    Action, Activity, Command, Cx, Mode, Shared,
    parts::{Variation, point_to},
};
use crate::{
    engine::puzzles::{self, Puzzle, Verdict},
    game::Time,
    platform::{Answer, Job, Question},
    rules::{Cell, Player, Position},
    sound::Cue,
    store::progress,
    view::Marks,
};

/// Long enough to see one's own move land.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Fresh,
    /// The last move is being judged, and the verdict waits until this time.
    Checking(Time),
    OnTrack,
    Refuted,
    Solved,
}

pub struct Attempt {
    pub puzzle: &'static Puzzle,
    pub standing: Standing,
    position: Position,
    refutation: Option<Variation>,
    hint: Option<Cell>,
    job: Option<Job<Answer>>,
}

impl Attempt {
    pub fn start(puzzle: &'static Puzzle) -> Action {
        Action::enter(move |shared| {
            shared.set_board(puzzle.position.board().shape(), shared.settings.view);
            (shared.announcement, shared.shows_panels) = (puzzle.task(), true);
            let (standing, position) = (Standing::Fresh, puzzle.position.clone());
            Mode::Puzzle(Box::new(Self { puzzle, standing, position, refutation: None, hint: None, job: None }))
        })
    }

    /// Both sides' moves since the puzzle's start.
    fn played(&self) -> Vec<Cell> {
        self.position.moves()[self.puzzle.position.moves().len()..].to_vec()
    }

    /// The next unsolved puzzle, going round the whole set.
    fn next(&self, shared: &Shared) -> Option<&'static Puzzle> {
        let all = puzzles::all();
        let mut later = all.iter().cycle().skip_while(|puzzle| puzzle.id != self.puzzle.id).skip(1).take(all.len());
        later.clone().find(|puzzle| !shared.solved_puzzles.contains(&puzzle.id)).or(later.next())
    }

    fn take_verdict(&mut self, answer: Answer, shared: &mut Shared) {
        match answer {
            Answer::Verdict(Verdict::Solved) => {
                self.standing = Standing::Solved;
                if self.position.outcome().is_none() {
                    shared.sound(Cue::Win);
                }
                shared.say("Solved.");
                shared.solved_puzzles.insert(self.puzzle.id.clone());
                let solved = shared.solved_puzzles.clone();
                let (failure, learn) =
                    ("Puzzle progress could not be saved", |it: &mut Shared, all| it.solved_puzzles = all);
                shared.fetch(failure, |storage, _| progress::add(storage, solved), learn);
            }
            Answer::Verdict(Verdict::Correct { reply }) => {
                (self.standing, _) = (Standing::OnTrack, self.position.play(reply))
            }
            Answer::Verdict(Verdict::Wrong { refutation }) => {
                let moves: Vec<Cell> = self.position.undo().into_iter().chain(refutation).collect();
                self.standing = Standing::Refuted;
                self.refutation = Some(Variation::new("Why that fails", &self.position, moves, 2));
            }
            _ => (self.standing, _) = (Standing::Fresh, self.position.undo()),
        }
    }
}

impl Activity for Attempt {
    fn position(&self) -> &Position {
        self.refutation.as_ref().map_or(&self.position, |refutation| &refutation.position)
    }

    fn headline(&self) -> (Option<Player>, String) {
        let task = || (Some(self.puzzle.solver()), self.puzzle.task().trim_end_matches('.').to_owned());
        self.refutation.as_ref().map_or_else(task, Variation::headline)
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        match self.standing {
            Standing::Checking(_) => Err("Wait for the reply."),
            Standing::Solved => Err("This puzzle is solved. Choose Next."),
            _ => Ok(()),
        }
    }

    fn obey(&mut self, command: Command, shared: &mut Shared) {
        match command {
            _ if Variation::obey(&mut self.refutation, command) => {}
            // A click on a refutation is the next try.
            Command::Point => self.refutation = None,
            Command::Play(cell) => {
                self.job = Some(shared.platform.ask(Question::Judge(self.puzzle, self.played(), cell)));
                (self.standing, self.hint) = (Standing::Checking(shared.now + REPLY_PAUSE), None);
                _ = self.position.play(cell);
            }
            Command::Hint if self.accepts_moves().is_ok() => {
                self.refutation = None;
                self.job = Some(shared.platform.ask(Question::PuzzleHint(self.puzzle, self.played())));
            }
            Command::Cancel => self.hint = None,
            Command::Restart => shared.follow_ups.push(Self::start(self.puzzle)),
            Command::Next => shared.follow_ups.extend(self.next(shared).map(Self::start)),
            _ => {}
        }
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
        self.refutation.iter().for_each(|refutation| refutation.panel(ui, cx));
    }

    fn update(&mut self, shared: &mut Shared) {
        match self.standing {
            Standing::Checking(due) if shared.now < due => shared.wake_at(due),
            Standing::Checking(_) => _ = shared.hear(&mut self.job).map(|answer| self.take_verdict(answer, shared)),
            _ => {
                if let Some(Answer::Move(cell)) = shared.hear(&mut self.job) {
                    self.hint = point_to(Some(cell), shared);
                }
            }
        }
    }

    /// Marking the winning cell would give a one-move task away.
    fn mark(&self, marks: &mut Marks) {
        marks.threats &= self.puzzle.grade() > 1 || self.refutation.is_some();
        marks.beacons.extend(self.hint);
    }

    fn awaits_next(&self) -> bool {
        self.standing == Standing::Solved || self.refutation.is_some()
    }
}
