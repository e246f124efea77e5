//! Everything that a player can ask for.

use std::{ops::Range, path::PathBuf};

use glam::Vec2;

use super::{Dialog, DragMode, FileKind, GameForm, OnlineForm, Tab};
use crate::{
    engine::puzzles::Puzzle,
    protocol::Intent,
    rules::{Cell, Line},
    store::{GameId, Settings},
    view::{Axes, Layer, Plane, Preset, Spin, View},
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
    Online(OnlineAction),
    Coach(CoachAction),
    Puzzle(PuzzleAction),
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
    Turn(Axes, Plane, f32),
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

#[derive(Clone, Debug)]
pub enum OnlineAction {
    OpenForm,
    Submit(OnlineForm),
    Send(Intent),
    CopyInvitation,
    Leave,
}

#[derive(Clone, Copy, Debug)]
pub enum CoachAction {
    Hint,
    Analyse(bool),
    ShowForcedWin,
    StepOn,
    StepBack,
    CloseVariation,
    Review,
    /// Plays on from this step.
    TryAgain(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum PuzzleAction {
    Browse,
    Start(&'static Puzzle),
    Daily,
    Next,
    Hint,
}

macro_rules! actions_from {
    ($($variant:ident($inner:ty)),* $(,)?) => {$(
        impl From<$inner> for Action {
            fn from(inner: $inner) -> Self {
                Self::$variant(inner)
            }
        }
    )*};
}

actions_from!(
    Camera(CameraAction),
    Game(GameAction),
    File(FileAction),
    Lesson(LessonAction),
    Online(OnlineAction),
    Coach(CoachAction),
    Puzzle(PuzzleAction),
    Open(Dialog)
);
