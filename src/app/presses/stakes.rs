//! How much harm each action would do if the player did not mean it.

use crate::modes::{
    Action, Activity, Command, FileAction,
    study_request::{Edit, SketchAction, StudyAction},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stakes {
    /// It only changes what is looked at.
    Nothing,
    /// A digit of a cell's name, which is often the same as the one before.
    Digit,
    /// It is often asked for several times running, but has a price if it was never meant.
    Repeatable,
    /// It cannot be undone, or it leaves what was on screen.
    Final,
    /// It is final, and what it does depends on the position.
    Move,
}

/// The matches have no catch-all, so that each new action has to be weighed.
pub(super) fn of(action: &Action, mode: &dyn Activity) -> Stakes {
    match action {
        Action::PlaceAtCursor | Action::Command(Command::Next) if mode.is_stepping() => {
            Stakes::Nothing
        }
        Action::Place(_) | Action::Tap(_) | Action::PlaceAtCursor => Stakes::Move,
        Action::Type(Some(_)) => Stakes::Digit,
        Action::Command(command) => of_command(*command),
        Action::File(action) => of_file_action(action),
        Action::Study(action) => of_study_action(action),
        Action::Enter(_)
        | Action::Switch(_)
        | Action::Forget(_)
        | Action::Leave
        | Action::NextPuzzle(_)
        | Action::Propose(_)
        | Action::DismissNotice(_)
        | Action::Quit => Stakes::Final,
        Action::Open(_) | Action::Receive(_) | Action::CloseDialog | Action::Configure(_) => {
            Stakes::Repeatable
        }
        Action::Hover(_)
        | Action::MoveCursor { .. }
        | Action::Type(None)
        | Action::Camera(_)
        | Action::Exhibit(_)
        | Action::TogglePanels
        | Action::ToggleFullScreen => Stakes::Nothing,
    }
}

fn of_command(command: Command) -> Stakes {
    match command {
        Command::Play(_) | Command::Pick(_) => Stakes::Move,
        Command::Choose(_)
        | Command::Next
        | Command::PlayOn
        | Command::Rejoin
        | Command::Restart
        | Command::Rematch
        | Command::Resign
        | Command::Guess(_)
        | Command::Study
        | Command::StudyFinding(_)
        | Command::Sit(_)
        | Command::OpenTo(_)
        | Command::Send(_) => Stakes::Final,
        // These cost a game its rating, a puzzle its credit, or a player their time.
        Command::Undo
        | Command::Hint
        | Command::Analyse(_)
        | Command::ShowForcedWin
        | Command::Pause
        | Command::CopyForFriend => Stakes::Repeatable,
        Command::Point
        | Command::Cancel
        | Command::Redo
        | Command::Seek(_)
        | Command::Walk(_)
        | Command::Look(_)
        | Command::Branch(_)
        | Command::BackToGame
        | Command::Follow { .. }
        | Command::Review
        | Command::CloseReview
        | Command::ShowFinding(_)
        | Command::TryAgain(_)
        | Command::Turned(_) => Stakes::Nothing,
    }
}

fn of_study_action(action: &StudyAction) -> Stakes {
    match action {
        // All can be undone, but twice running these would do something else than once.
        StudyAction::Edit(
            Edit::AddLine(_) | Edit::Delete | Edit::Promote | Edit::Mark(_) | Edit::Draw(..),
        )
        | StudyAction::SetUp
        | StudyAction::PlayOut(..)
        | StudyAction::Sketch(SketchAction::Finish | SketchAction::Abandon) => Stakes::Final,
        StudyAction::Edit(Edit::AddBetterMove(_) | Edit::MakeMainLine | Edit::RubOut)
        | StudyAction::Sketch(_) => Stakes::Repeatable,
        StudyAction::Edit(Edit::Write(..) | Edit::Title(_))
        | StudyAction::GoTo(_)
        | StudyAction::Tool(_)
        | StudyAction::Ink(_)
        | StudyAction::Ring(_)
        | StudyAction::Preview(_)
        | StudyAction::Tab(_)
        | StudyAction::Share => Stakes::Nothing,
    }
}

fn of_file_action(action: &FileAction) -> Stakes {
    match action {
        FileAction::Transfer(..)
        | FileAction::Picture(_)
        | FileAction::Print(_)
        | FileAction::CancelExport
        | FileAction::Replay(_)
        | FileAction::Study(_)
        | FileAction::Import(_)
        | FileAction::Export(..)
        | FileAction::Delete(_) => Stakes::Final,
        FileAction::ChoosePicture
        | FileAction::Copy
        | FileAction::AskToPaste
        | FileAction::Paste(_) => Stakes::Repeatable,
    }
}
