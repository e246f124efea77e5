//! What the engine can be asked, as plain data that a thread or a browser's worker can be handed.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    engine::{
        Engine, Level, Limits, ParseLevelError,
        coach::{self, Appraisal, BestLines, CellValue, Hint, Review},
        puzzles::{Kind, Problem, Verdict},
    },
    rules::{Board, Cell, Diagram, Position},
};

/// Searches in the window last seconds, and gain nothing from more.
const MEMORY: usize = 24 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Move(Position, Level, Duration),
    Hint(Position),
    Values(Position),
    /// With how many are wanted.
    Lines(Position, usize),
    /// What puzzle it makes.
    Task(Position),
    ForcedWin(Position),
    /// With how many of its first moves nobody chose.
    Review(Position, usize),
    Appraise(Position, Cell),
    /// With the moves so far, and then the one to judge.
    Judge(Problem, Vec<Cell>, Cell),
    PuzzleHint(Problem, Vec<Cell>),
}

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Answer {
    Move(Cell),
    Hint(Hint),
    Line(Vec<Cell>),
    Review(Box<Review>),
    Appraisal(Appraisal),
    Verdict(Verdict),
    /// With its length.
    Task(Kind, usize),
    /// The search has ended, with nothing more to say.
    Done,
    /// More will follow these three.
    Values(Vec<CellValue>),
    Lines(BestLines),
    Progress(f32),
}

impl Answer {
    pub fn is_last(&self) -> bool {
        !matches!(self, Self::Values(_) | Self::Lines(_) | Self::Progress(_))
    }
}

impl Question {
    /// The question as a message for a worker, which shares no memory with the page.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&Message::new(self)).expect("a message is plain data")
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    pub fn from_json(text: &str) -> anyhow::Result<Self> {
        serde_json::from_str::<Message>(text)?.open()
    }

    /// Analysis rests after a while, so that a window left open goes idle.
    pub fn time_allowed(&self) -> Duration {
        match self {
            Self::Move(.., time) => *time,
            Self::Hint(_) => Duration::from_secs(1),
            Self::Values(_) => Duration::from_secs(5),
            Self::ForcedWin(_) | Self::Lines(..) => Duration::from_secs(20),
            Self::Review(..)
            | Self::Task(_)
            | Self::Appraise(..)
            | Self::Judge(..)
            | Self::PuzzleHint(..) => Duration::MAX,
        }
    }

    pub fn answer(&self, limits: Limits<'_>, say: &dyn Fn(Answer)) {
        let mut engine = Engine::new().memory(MEMORY).seed(fastrand::u64(..));
        let last = match self {
            Self::Move(position, level, _) => engine
                .level(*level)
                .choose(position, limits)
                .map(Answer::Move),
            Self::Hint(position) => coach::hint(&mut engine, position, limits).map(Answer::Hint),
            Self::Values(position) => {
                coach::cell_values(&mut engine, position, limits, |round| {
                    say(Answer::Values(round.to_vec()))
                });
                None
            }
            Self::Lines(position, count) => {
                coach::best_lines(&mut engine, position, *count, limits, |round| {
                    say(Answer::Lines(round.clone()))
                });
                None
            }
            Self::Task(position) => {
                Problem::set_by(position, limits).map(|it| Answer::Task(it.kind, it.moves))
            }
            Self::ForcedWin(position) => {
                coach::winning_line(&mut engine, position, limits).map(Answer::Line)
            }
            Self::Review(game, given) => {
                let review =
                    coach::review(game, *given, limits, |share| say(Answer::Progress(share)));
                review.map(Box::new).map(Answer::Review)
            }
            Self::Appraise(position, cell) => {
                coach::appraise(position, *cell, limits).map(Answer::Appraisal)
            }
            Self::Judge(puzzle, played, cell) => {
                puzzle.judge(played, *cell, limits).map(Answer::Verdict)
            }
            Self::PuzzleHint(puzzle, played) => puzzle.hint(played, limits).map(Answer::Move),
        };
        say(last.unwrap_or(Answer::Done));
    }
}

/// A [`Question`] as it is sent.
#[derive(Serialize, Deserialize)]
enum Message {
    Move(PositionMessage, u8, Duration),
    Hint(PositionMessage),
    Values(PositionMessage),
    Lines(PositionMessage, usize),
    Task(PositionMessage),
    ForcedWin(PositionMessage),
    Review(PositionMessage, usize),
    Appraise(PositionMessage, Cell),
    Judge(ProblemMessage, Vec<Cell>, Cell),
    PuzzleHint(ProblemMessage, Vec<Cell>),
}

impl Message {
    fn new(question: &Question) -> Self {
        match question {
            Question::Move(position, level, time) => {
                Self::Move(position.into(), level.number(), *time)
            }
            Question::Hint(position) => Self::Hint(position.into()),
            Question::Values(position) => Self::Values(position.into()),
            Question::Lines(position, count) => Self::Lines(position.into(), *count),
            Question::Task(position) => Self::Task(position.into()),
            Question::ForcedWin(position) => Self::ForcedWin(position.into()),
            Question::Review(game, given) => Self::Review(game.into(), *given),
            Question::Appraise(position, cell) => Self::Appraise(position.into(), *cell),
            Question::Judge(problem, played, cell) => {
                Self::Judge(problem.into(), played.clone(), *cell)
            }
            Question::PuzzleHint(problem, played) => {
                Self::PuzzleHint(problem.into(), played.clone())
            }
        }
    }

    fn open(self) -> anyhow::Result<Question> {
        Ok(match self {
            Self::Move(position, level, time) => {
                let level = Level::new(level).ok_or(ParseLevelError)?;
                Question::Move(position.open()?, level, time)
            }
            Self::Hint(position) => Question::Hint(position.open()?),
            Self::Values(position) => Question::Values(position.open()?),
            Self::Lines(position, count) => Question::Lines(position.open()?, count),
            Self::Task(position) => Question::Task(position.open()?),
            Self::ForcedWin(position) => Question::ForcedWin(position.open()?),
            Self::Review(game, given) => Question::Review(game.open()?, given),
            Self::Appraise(position, cell) => Question::Appraise(position.open()?, cell),
            Self::Judge(problem, played, cell) => Question::Judge(problem.open()?, played, cell),
            Self::PuzzleHint(problem, played) => Question::PuzzleHint(problem.open()?, played),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct PositionMessage {
    shape: String,
    rules: String,
    start: Diagram,
    moves: Vec<Cell>,
}

impl From<&Position> for PositionMessage {
    fn from(position: &Position) -> Self {
        Self {
            shape: position.board().shape().to_string(),
            rules: position.board().rules().to_string(),
            start: position.setup().cloned().unwrap_or_default(),
            moves: position.moves().to_vec(),
        }
    }
}

impl PositionMessage {
    fn open(self) -> anyhow::Result<Position> {
        let board = Board::new(self.shape.parse()?, self.rules.parse()?)?;
        let mut position = Position::from_diagram(board, &self.start)?;
        for cell in self.moves {
            position.play(cell)?;
        }
        Ok(position)
    }
}

#[derive(Serialize, Deserialize)]
struct ProblemMessage {
    kind: Kind,
    moves: usize,
    position: PositionMessage,
}

impl From<&Problem> for ProblemMessage {
    fn from(problem: &Problem) -> Self {
        Self {
            kind: problem.kind,
            moves: problem.moves,
            position: (&problem.position).into(),
        }
    }
}

impl ProblemMessage {
    fn open(self) -> anyhow::Result<Problem> {
        Ok(Problem {
            kind: self.kind,
            moves: self.moves,
            position: self.position.open()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Player;

    #[test]
    fn every_question_reaches_a_worker_with_its_set_up() {
        let board = Board::new("3x3x3x3".parse().unwrap(), "relay".parse().unwrap()).unwrap();
        let cell = |index| board.shape().cell(index).unwrap();
        let diagram = Diagram {
            x: vec![cell(0)],
            o: vec![cell(5), cell(7), cell(40)],
            to_move: Player::O,
            flat: board.shape().flat_at(2, 0),
        };
        let mut position = Position::from_diagram(board, &diagram).unwrap();
        position.play(cell(19)).unwrap();
        let problem = Problem {
            kind: Kind::Defend,
            moves: 2,
            position: position.clone(),
        };
        for question in [
            Question::Move(position.clone(), Level::ALL[1], Duration::from_millis(250)),
            Question::Hint(Position::new(Board::default())),
            Question::Values(position.clone()),
            Question::Lines(position.clone(), 3),
            Question::Task(position.clone()),
            Question::ForcedWin(position.clone()),
            Question::Review(position.clone(), 1),
            Question::Appraise(position, cell(9)),
            Question::Judge(problem.clone(), vec![cell(9)], cell(1)),
            Question::PuzzleHint(problem, vec![cell(9)]),
        ] {
            assert_eq!(Question::from_json(&question.to_json()).unwrap(), question);
        }
    }
}
