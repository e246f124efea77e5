//! Everything that a player can ask for.

use std::rc::Rc;

use glam::Vec2;

use super::{Dialog, Mode, Shared, train::TrainTab};
use crate::{
    platform::{Destination, FileKind},
    protocol::Intent,
    rules::{Cell, Line, Player},
    store::{Settings, library::GameId},
    view::{Axes, DragMode, Layer, Plane, Preset, Spin, View},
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
    /// Starts a mode, if the present one allows it.
    Enter(Rc<dyn Fn(&mut Shared) -> Mode>),
    /// Back to the saved game, whatever is at stake.
    Leave,
    /// Opens a dialog, or updates the form in it.
    Open(Dialog),
    CloseDialog,
    Configure(Settings),
    TogglePanels,
    ToggleFullScreen,
    DismissNotice(usize),
    Quit,
}

impl Action {
    pub fn enter(start: impl Fn(&mut Shared) -> Mode + 'static) -> Self {
        Self::Enter(Rc::new(start))
    }
}

/// What is asked of the present mode. Each gives these its own meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// A cell has been chosen, and is about to be checked.
    Point,
    /// A legal move, confirmed if the player wants that.
    Play(Cell),
    /// The second player's side, under the swap.
    Choose(Player),
    Next,
    Cancel,
    Undo,
    Redo,
    Seek(usize),
    /// Forgets the moves after the one on screen.
    PlayOn,
    Restart,
    Rematch,
    Resign,
    Pause,
    Hint,
    Analyse(bool),
    ShowForcedWin,
    /// In a review: what follows from the move at this ply, or from the better one.
    Follow {
        ply: usize,
        is_better: bool,
    },
    Review,
    /// The board has been turned, by this many radians through w.
    Turned(f32),
    Send(Intent),
    /// The game in the open new-game form.
    Propose,
    CopyInvitation,
}

#[derive(Clone, Copy, Debug)]
pub enum CameraAction {
    Turn(Axes, Plane, f32),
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
    Drag(DragMode),
    Focus(Option<Layer>),
}

#[derive(Clone, Debug)]
pub enum FileAction {
    Transfer(FileKind, Destination),
    CancelExport,
    Copy,
    AskToPaste,
    Paste(String),
    OpenLibrary,
    OpenTraining(TrainTab),
    ReadLibrary,
    Replay(GameId),
    Delete(GameId),
}

macro_rules! actions_from {
    ($($variant:ident($inner:ty)),*) => {$(
        impl From<$inner> for Action {
            fn from(inner: $inner) -> Self {
                Self::$variant(inner)
            }
        }
    )*};
}

actions_from!(
    Command(Command),
    Camera(CameraAction),
    File(FileAction),
    Open(Dialog)
);
