//! The mode that is open, and the way into each.

use std::ops::{Deref, DerefMut};

use anyhow::{Context, Result};

use super::{
    action::Start, activity::Activity, catalogue::DEMONSTRATIONS, explore::Explorer, forms::Role,
    lesson::Lesson, local::Local, message::ByMessage, online::Online, puzzle::Attempt,
    services::Services, study::StudyBoard, study_request::Visit,
};
use crate::{store::SavedActivity, view::Preset};

pub enum Mode {
    Local(Box<Local>),
    Online(Box<Online>),
    Message(Box<ByMessage>),
    Lesson(Box<Lesson>),
    Puzzle(Box<Attempt>),
    Study(Box<StudyBoard>),
    Explore(Box<Explorer>),
}

impl Mode {
    pub fn saved_game(services: &mut Services) -> Self {
        Self::Local(Box::new(Local::resume(services)))
    }

    /// Only a room or a saved activity can fail to start.
    pub fn start(start: Start, services: &mut Services) -> Result<Self> {
        Ok(match start {
            Start::NewGame(form) => {
                if let Some(view) = form.view {
                    services.settings.view = view;
                }
                let local = Local::begin(form.table(&services.dealer), services);
                services.board.camera.go_to_preset(Preset::Default);
                Self::Local(Box::new(local))
            }
            Start::Game(table) => Self::Local(Box::new(Local::begin(table, services))),
            Start::Study(visit) => Self::Study(Box::new(StudyBoard::new(*visit, services))),
            Start::Explore(position) => Self::Explore(Box::new(Explorer::new(*position, services))),
            Start::Demonstration(demonstration, step) => {
                Self::Explore(Box::new(Explorer::teaching(demonstration, step, services)))
            }
            Start::View { table, .. } if table.is_study() => {
                Self::Study(Box::new(StudyBoard::new(Visit::to_table(table), services)))
            }
            Start::View {
                table,
                is_from_library,
            } => Self::Local(Box::new(Local::view(&table, is_from_library, services))),
            Start::Room(request) => {
                let online = Online::join(request, services);
                Self::Online(Box::new(online.context("The room could not be entered")?))
            }
            Start::Message { post, is_news } => {
                Self::Message(Box::new(ByMessage::new(*post, is_news, services)))
            }
            Start::OnlineForm(form) if form.role == Role::ByMessage => {
                Self::Message(Box::new(ByMessage::submit(&form, services)?))
            }
            Start::OnlineForm(form) => Self::Online(Box::new(Online::submit(form, services)?)),
            Start::Lesson(course, step) => {
                Self::Lesson(Box::new(Lesson::new(course, step, services)))
            }
            Start::Puzzle {
                programme,
                exercise,
                credit,
            } => Self::Puzzle(Box::new(Attempt::new(
                programme, exercise, credit, services,
            ))),
            Start::Resume(saved) => Self::resume(&saved, services)
                .context("The lesson, puzzle, study or game that was open could not be found")?,
        })
    }

    fn resume(saved: &SavedActivity, services: &mut Services) -> Option<Self> {
        Some(match saved {
            SavedActivity::Message { game } => {
                let post = services.games.by_message(*game)?.clone();
                Self::Message(Box::new(ByMessage::new(post, false, services)))
            }
            SavedActivity::Lesson(saved) => {
                Self::Lesson(Box::new(Lesson::resume(saved, services)?))
            }
            SavedActivity::Demonstration { key, step } => {
                let demonstration = DEMONSTRATIONS.iter().find(|it| it.key == key)?;
                Self::Explore(Box::new(Explorer::teaching(demonstration, *step, services)))
            }
            SavedActivity::Study(saved) => {
                Self::Study(Box::new(StudyBoard::resume(saved, services)?))
            }
            SavedActivity::Puzzle(saved) => {
                Self::Puzzle(Box::new(Attempt::resume(saved, services)?))
            }
        })
    }

    /// A file or a paste that is opened on the study board stays there.
    pub fn redirect(&self, start: Start) -> Start {
        match (self, start) {
            (
                Self::Study(_),
                Start::View {
                    table,
                    is_from_library: false,
                },
            ) => Start::Study(Box::new(Visit::to_table(table))),
            (_, start) => start,
        }
    }

    pub fn online(&self) -> Option<&Online> {
        match self {
            Self::Online(online) => Some(online),
            _ => None,
        }
    }
}

impl Deref for Mode {
    type Target = dyn Activity;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Local(mode) => &**mode,
            Self::Online(mode) => &**mode,
            Self::Message(mode) => &**mode,
            Self::Lesson(mode) => &**mode,
            Self::Puzzle(mode) => &**mode,
            Self::Study(mode) => &**mode,
            Self::Explore(mode) => &**mode,
        }
    }
}

impl DerefMut for Mode {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Local(mode) => &mut **mode,
            Self::Online(mode) => &mut **mode,
            Self::Message(mode) => &mut **mode,
            Self::Lesson(mode) => &mut **mode,
            Self::Puzzle(mode) => &mut **mode,
            Self::Study(mode) => &mut **mode,
            Self::Explore(mode) => &mut **mode,
        }
    }
}
