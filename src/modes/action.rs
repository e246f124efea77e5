//! Everything that a player can ask for.

use glam::Vec2;

use super::{
    catalogue::{Course, Demonstration, RELAY},
    exhibit::Exhibit,
    forms::{ExportForm, GameForm, LibraryFilter, OnlineForm, TrainTab, WorksheetForm},
    game_list::GameList,
    programme::{Exercise, Programme},
    study_request::{StudyAction, Visit},
};
use crate::{
    game::{GameId, Setup, Table},
    platform::{Destination, FileKind, PathPrompt},
    protocol::{Intent, Network, WantedSeat},
    record::NodeId,
    rules::{Cell, Line, Player, Position},
    store::{
        Credit, HostedRoom, SavedActivity, Settings,
        going::{Correspondence, Place},
        library::Entry,
    },
    view::{Axes, Flick, Layer, Plane, Preset, Spin, View},
};

#[derive(Clone)]
pub enum Action {
    Hover(Option<Cell>),
    MoveCursor {
        axis: usize,
        upwards: bool,
    },
    Place(Cell),
    /// By a finger, which cannot hover: the first tap on a cell points at it, and the second places
    /// a piece.
    Tap(Option<Cell>),
    PlaceAtCursor,
    /// The next digit of a cell's name, or `None` to rub out the last.
    Type(Option<usize>),
    Command(Command),
    Camera(CameraAction),
    File(FileAction),
    Study(StudyAction),
    Exhibit(Exhibit),
    /// Starts a mode, after asking if it costs something to leave the present one.
    Enter(Box<Start>),
    /// The same, whatever is at stake.
    Switch(Box<Start>),
    /// Back to the saved game, whatever is at stake.
    Leave,
    /// Starts the programme's next puzzle. When it has none left, the choice of programmes opens.
    NextPuzzle(Programme),
    /// Offers the opponent in the room a new game.
    Propose(Setup),
    /// Text that holds a message from a game by message, or a position from a friend.
    Receive(String),
    /// Takes a game off the list of the player's games.
    Forget(GameId),
    /// Opens a dialog, or updates the form in it.
    Open(Dialog),
    CloseDialog,
    Configure(Settings),
    TogglePanels,
    ToggleFullScreen,
    DismissNotice(usize),
    Quit,
}

/// The ways into a mode.
#[derive(Clone)]
pub enum Start {
    NewGame(GameForm),
    /// A game that begins now, such as a rematch.
    Game(Table),
    /// The one way in for a game from a file, the clipboard or the library. It is only looked at.
    View {
        table: Table,
        is_from_library: bool,
    },
    Room(RoomRequest),
    OnlineForm(OnlineForm),
    /// With `is_news`, its last turn is played before the player's eyes.
    Message {
        post: Box<Correspondence>,
        is_news: bool,
    },
    Lesson(&'static Course, usize),
    Puzzle {
        programme: Programme,
        exercise: Exercise,
        /// With one, this is a second go at the puzzle, which changes no record.
        credit: Option<Credit>,
    },
    Study(Box<Visit>),
    /// On this position's board, with its pieces at hand.
    Explore(Box<Position>),
    Demonstration(&'static Demonstration, usize),
    /// The lesson, puzzle, study or game by message that was open.
    Resume(SavedActivity),
}

impl Start {
    /// Back into one of the player's games.
    pub fn resuming(place: &Place) -> Self {
        match place {
            Place::Room(visit) => Self::Room(RoomRequest {
                hosting: visit.hosting,
                ..RoomRequest::to(&visit.invitation)
            }),
            Place::Message(post) => Self::Resume(SavedActivity::Message {
                game: post.letter.id(),
            }),
        }
    }

    /// Between the same players as `last`.
    pub fn relay_after(last: &Table) -> Self {
        let mut form = GameForm::like(last);
        form.choose(&RELAY);
        Self::NewGame(form)
    }
}

/// A room that is remembered gives the same seat again.
#[derive(Clone)]
pub struct RoomRequest {
    pub invitation: String,
    pub hosting: Option<HostedRoom>,
    /// What to make the room with, if it does not exist.
    pub create: Option<Setup>,
}

impl RoomRequest {
    pub fn to(invitation: impl ToString) -> Self {
        Self {
            invitation: invitation.to_string(),
            hosting: None,
            create: None,
        }
    }
}

/// What is asked of the present mode. Each gives these its own meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// A cell has been chosen, and is about to be checked.
    Point,
    /// A legal move, confirmed if the player wants that.
    Play(Cell),
    /// Any cell, in a mode that picks cells and does not play them.
    Pick(Cell),
    /// The second player's side, under the swap.
    Choose(Player),
    Next,
    Cancel,
    Undo,
    Redo,
    /// To a step of the line in play.
    Seek(usize),
    Walk(Walk),
    /// A figure has been dragged by so many points.
    Look(Vec2),
    /// A prediction in a lesson, by its place among the choices.
    Guess(usize),
    /// To a position in another line.
    Branch(NodeId),
    /// From a variation to the game itself.
    BackToGame,
    /// From the position on screen. Any later moves become a branch.
    PlayOn,
    /// To the room of a game that another window had.
    Rejoin,
    Restart,
    Rematch,
    Resign,
    Pause,
    Hint,
    Analyse(bool),
    ShowForcedWin,
    Review,
    CloseReview,
    /// Takes what is on the board to the study board.
    Study,
    /// These four name a finding by its place in the review.
    ShowFinding(usize),
    TryAgain(usize),
    StudyFinding(usize),
    /// What follows from the engine's move, or from the one that was played.
    Follow {
        index: usize,
        is_best: bool,
    },
    /// The board has been turned, by this many radians through w.
    Turned(f32),
    Send(Intent),
    /// A spectator's wish to play.
    Sit(WantedSeat),
    /// Moves a room that this app hosts to another network.
    OpenTo(Network),
    /// The room's invitation, the player's message, or a study's position.
    CopyForFriend,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walk {
    First,
    Back,
    Forward,
    Last,
    /// To the alternative before, or after.
    Above,
    Below,
}

#[derive(Clone, Copy, Debug)]
pub enum CameraAction {
    Turn(Axes, Plane, f32),
    /// A drag has been let go.
    Settle(Flick),
    /// A factor, and the point that stays put: a share of the viewport from its centre.
    Zoom(f32, Vec2),
    Pan(Vec2),
    Reveal(Vec2),
    Show(View),
    Step {
        flatter: bool,
    },
    GoTo(Preset),
    /// In one of the board's own planes, forwards or back.
    QuarterTurn(Plane, bool),
    Openness(f32),
    ToggleOpenness,
    Untangle,
    Present(Line),
    Spin(Spin),
    /// Shows all the lines that a side has scored, or stops showing them.
    Count(Option<Player>),
    Focus(Option<Layer>),
}

#[derive(Clone, Debug)]
pub enum FileAction {
    Transfer(FileKind, Destination),
    Picture(ExportForm),
    /// Opens the dialog for that, with what was chosen last.
    ChoosePicture,
    Print(WorksheetForm),
    CancelExport,
    Copy,
    AskToPaste,
    Paste(String),
    Replay(Entry),
    Study(Entry),
    Delete(Entry),
    Import(GameList),
    /// Newest first.
    Export(Vec<Entry>, Destination),
}

/// Each with whatever has been typed into it.
#[derive(Clone)]
pub enum Dialog {
    Help,
    Settings,
    NewGame(GameForm),
    Online(OnlineForm),
    Train(TrainTab),
    Confirm(Box<Confirmation>),
    Library(LibraryFilter),
    Games(GameList),
    Path(PathPrompt),
    Export(ExportForm),
    Worksheet(WorksheetForm),
    YourGames,
    Name,
}

#[derive(Clone)]
pub struct Confirmation {
    pub question: &'static str,
    pub consequence: String,
    pub verb: &'static str,
    pub action: Action,
}

impl Dialog {
    pub fn confirm(
        question: &'static str,
        consequence: &str,
        verb: &'static str,
        action: impl Into<Action>,
    ) -> Self {
        Self::Confirm(Box::new(Confirmation {
            question,
            consequence: consequence.into(),
            verb,
            action: action.into(),
        }))
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<CameraAction> for Action {
    fn from(action: CameraAction) -> Self {
        Self::Camera(action)
    }
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl From<StudyAction> for Action {
    fn from(action: StudyAction) -> Self {
        Self::Study(action)
    }
}

impl From<Visit> for Action {
    fn from(visit: Visit) -> Self {
        Start::Study(Box::new(visit)).into()
    }
}

impl From<Start> for Action {
    fn from(start: Start) -> Self {
        Self::Enter(Box::new(start))
    }
}

impl From<Dialog> for Action {
    fn from(dialog: Dialog) -> Self {
        Self::Open(dialog)
    }
}
