//! What can be asked of the study board, as plain data.

use crate::{
    engine::{Level, Value, coach::Verdict},
    game::{Study, Table},
    record::{Mark, NodeId, Record, note::Ink},
    review::Finding,
    rules::{Board, Cell, Flat, Player, Position},
};

/// The way onto the study board.
#[derive(Clone)]
pub struct Visit {
    pub subject: Subject,
    /// The moves to the position to show. They are added if the study lacks them.
    pub shown: Vec<Cell>,
    pub better_move: Option<BetterMove>,
}

#[derive(Clone)]
pub enum Subject {
    /// It goes on in the study that the library has of it, if there is one. It is refused while it
    /// is being played in a room or another window.
    Game(Table),
    /// The same, from a room that allows the engine.
    RoomsGame(Table),
    /// As it stands.
    Study(Study),
    /// The same, but it is the player's work already, and so is kept at once.
    SetUp(Study),
}

impl Visit {
    pub fn new(subject: Subject, shown: &[Cell]) -> Self {
        Self {
            subject,
            shown: shown.to_vec(),
            better_move: None,
        }
    }

    /// At the end of its line.
    pub fn to_table(table: Table) -> Self {
        let shown = table.game.moves().to_vec();
        if table.is_study() {
            Self::new(Subject::Study(Study::of(&table)), &shown)
        } else {
            Self::new(Subject::Game(table), &shown)
        }
    }

    pub fn allowed_by_room(mut self) -> Self {
        if let Subject::Game(table) = self.subject {
            self.subject = Subject::RoomsGame(table);
        }
        self
    }

    /// One with no moves always begins a new study.
    pub fn to_position(position: &Position) -> Self {
        match position.moves() {
            [] => Self::new(Subject::Study(Study::new(position)), &[]),
            _ => Self::to_table(Table::open(&Record::new(position.clone()))),
        }
    }
}

/// A review's finding, as a branch with its notes.
#[derive(Clone, Debug, PartialEq)]
pub struct BetterMove {
    /// The moves to the position that it is about.
    pub before: Vec<Cell>,
    pub line: Vec<Cell>,
    /// The move that was played there, if it was a slip.
    pub slip: Option<(Cell, Mark)>,
    pub sentence: String,
}

impl BetterMove {
    /// `moves` are the reviewed game's.
    pub fn new(finding: &Finding, moves: &[Cell]) -> Self {
        let slip = finding.slip.as_ref().map(|(verdict, played)| {
            let mark = match verdict {
                Verdict::Losing => Mark::Blunder,
                Verdict::MissedWin if played.value == Value::Loss => Mark::Blunder,
                Verdict::MissedWin | Verdict::GaveWin => Mark::Mistake,
                Verdict::Doubtful if finding.is_first_proven_loss() => Mark::Mistake,
                Verdict::Doubtful => Mark::Dubious,
            };
            (played.cell, mark)
        });
        Self {
            before: moves[..finding.ply].to_vec(),
            line: finding.best.line(),
            slip,
            sentence: finding.sentence.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum StudyAction {
    GoTo(NodeId),
    Edit(Edit),
    Tool(Tool),
    Ink(Ink),
    /// Rings a cell, whatever the tool.
    Ring(Cell),
    /// Plays out one of the best lines as ghosts, by its place.
    Preview(Option<usize>),
    Tab(Tab),
    /// Opens the editor, with the position on screen.
    SetUp,
    Sketch(SketchAction),
    /// Begins a game from the position on screen, as this side and against this level.
    PlayOut(Player, Level),
    /// Asks what puzzle the position makes.
    Share,
}

/// Each can be undone. Those that name no position are about the one on screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Goes to the first of its moves.
    AddLine(Vec<Cell>),
    AddBetterMove(BetterMove),
    Promote,
    MakeMainLine,
    Delete,
    Write(NodeId, String),
    Mark(Option<Mark>),
    Draw([Cell; 2], Ink),
    RubOut,
    Title(String),
}

/// What a click on the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Play,
    Ring,
    Line,
}

/// Where there is room for only one part of the study at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Moves,
    Note,
    Lines,
    Book,
    More,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SketchAction {
    /// Whose pieces a click places. With `None` it only removes them.
    Brush(Option<Player>),
    Turn(Player),
    Flat(Option<Flat>),
    Board(Board),
    Clear,
    Finish,
    Abandon,
}
