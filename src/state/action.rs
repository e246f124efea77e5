//! Everything that a player can ask for.

use std::{ops::Range, path::PathBuf};

use glam::Vec2;

use super::{Dialog, DragMode, FileKind, GameForm, Tab};
use crate::{
    rules::{Cell, Line},
    store::{GameId, Settings},
    view::{Layer, Plane, Preset, Spin, View},
};

#[derive(Clone, Debug)]
pub enum Action {
    Hover(Option<Cell>),
    MoveCursor {
        axis: usize,
        upwards: bool,
    },
    Place(Cell),
    PlaceAtCursor,
    /// Drops a pending move, a hint and a focused layer.
    Cancel,
    Camera(CameraAction),
    Game(GameAction),
    File(FileAction),
    Lesson(LessonAction),
    /// Leaves a lesson or a puzzle.
    ReturnToGame,
    /// Opens a dialog, or updates the form in it.
    Open(Dialog),
    CloseDialog,
    Configure(Settings),
    TogglePanels,
    ToggleFullScreen,
    ShowTab(Tab),
    DismissNotice(usize),
    Quit,
}

#[derive(Clone, Copy, Debug)]
pub enum CameraAction {
    Turn(Plane, f32),
    /// A factor, and the point that stays put: a share of the viewport from its centre.
    Zoom(f32, Vec2),
    Reveal(Vec2),
    Show(View),
    Step {
        flatter: bool,
    },
    GoTo(Preset),
    Untangle,
    Present(Line),
    Spin(Spin),
    Drag(DragMode),
    Focus(Option<Layer>),
}

#[derive(Clone, Debug)]
pub enum GameAction {
    Undo,
    Redo,
    Seek(usize),
    /// Forgets the moves after the one on screen, so that the computer plays on.
    ContinueFromHere,
    /// Asks first if a game is under way.
    AskToRestart,
    Restart,
    Rematch,
    Start(GameForm),
    Resign,
}

#[derive(Clone, Debug)]
pub enum FileAction {
    /// Asks for a path, then uses it.
    Choose(FileKind),
    /// A path that was typed, which is not overwritten without a second try.
    UseTyped,
    Use(FileKind, PathBuf),
    Copy,
    AskToPaste,
    Paste(String),
    OpenLibrary,
    /// Reads the library's games in these rows.
    Summarise(Range<usize>),
    Replay(GameId),
    Delete(GameId),
    CancelExport,
}

#[derive(Clone, Copy, Debug)]
pub enum LessonAction {
    Start(usize),
    Hint,
}

impl From<CameraAction> for Action {
    fn from(action: CameraAction) -> Self {
        Self::Camera(action)
    }
}

impl From<GameAction> for Action {
    fn from(action: GameAction) -> Self {
        Self::Game(action)
    }
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl From<LessonAction> for Action {
    fn from(action: LessonAction) -> Self {
        Self::Lesson(action)
    }
}

impl From<Dialog> for Action {
    fn from(dialog: Dialog) -> Self {
        Self::Open(dialog)
    }
}
