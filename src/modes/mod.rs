//! What the board is being used for: a game, a room, a game by message, a lesson, a puzzle, a
//! study, or exploring the board itself.
//!
//! A mode owns its state and its jobs, so leaving it drops them. It is handed [`Services`], and
//! returns the [`Action`]s that it wants the app to carry out.

// Each module imports only from those before it.

pub mod exhibit;

pub mod catalogue;

pub mod wording;

pub mod services;

pub mod forms;

pub mod game_list;

pub mod programme;

pub mod study_request;

mod action;

mod activity;

mod describe;

mod portrait;

pub mod coach;

pub mod panels;

pub mod local;

pub mod online;

pub mod message;

pub mod lesson;

pub mod puzzle;

pub mod study;

pub mod explore;

mod mode;

pub use action::{
    Action, CameraAction, Command, Confirmation, Dialog, FileAction, RoomRequest, Start, Walk,
};
pub use activity::{Activity, Cx, Presence};
pub use mode::Mode;
pub use services::Services;
