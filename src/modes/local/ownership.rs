//! Becoming the one owner of a game that was only being looked at.

use anyhow::Result;

use super::rating;
use crate::{
    game::{Status, Table},
    modes::{Command, Services, services::Notices},
    platform::Job,
    store::Handover,
};

const DELETED: &str = "That game was deleted, so this one goes on as a new game.";
const MISTAKEN: &str = "This file has another game's Id, so it goes on as a new game.";

#[derive(Default)]
pub(super) struct Ownership {
    job: Option<Job<Result<Handover>>>,
    /// What the player asked for, to be done once the game is theirs.
    command: Option<Command>,
    /// The last answer was that another window is playing it.
    pub(super) is_busy: bool,
}

/// The game has just become this screen's.
pub(super) struct Granted {
    pub command: Option<Command>,
}

impl Ownership {
    /// Nobody else can own a game with no id, so that is granted at once.
    pub(super) fn ask(
        &mut self,
        command: Option<Command>,
        table: &mut Table,
        services: &mut Services,
    ) -> Option<Granted> {
        if table.info.id.is_none() {
            rating::unrate(table, &mut services.notices);
            table.take_over();
            return Some(Granted { command });
        }
        if self.job.is_none() {
            self.job = Some(services.saved.ask_to_take_over());
            self.command = command;
        }
        None
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.job.is_some()
    }

    pub(super) fn update(&mut self, table: &mut Table, services: &mut Services) -> Option<Granted> {
        let answer = Job::poll(&mut self.job, |_| true)?;
        let answer = answer.unwrap_or_else(|failed| Err(failed.into()));
        let notices = &mut services.notices;
        let answer = notices.report("The game could not be taken up", answer)?;
        self.is_busy = matches!(answer, Handover::Busy);
        let (left, filed) = match answer {
            Handover::Granted { left, filed } => (left, filed),
            Handover::Busy => {
                notices.refuse("This game is being played in another window.");
                return None;
            }
            Handover::Deleted => return Some(self.begin_anew(table, DELETED, notices)),
            Handover::Mistaken => return Some(self.begin_anew(table, MISTAKEN, notices)),
        };

        let shown = table.game.position().clone();
        match left {
            // The player has only changed windows, so the game goes on as it was.
            Some(left) if table.info.status == Status::Elsewhere => {
                let is_behind = left.game.moves() != table.game.moves();
                let step = table.game.step();
                *table = *left;
                if !is_behind {
                    table.game.seek(step);
                }
            }
            left => {
                if let Some(left) = left {
                    table.game.defer_to(&left.game);
                }
                rating::unrate(table, notices);
            }
        }
        if let Some(filed) = filed {
            table.game.defer_to(&filed.game);
        }
        table.take_over();

        let mut command = self.command.take();
        if *table.game.position() != shown {
            notices.say("The game had gone on in the other window. This is where it stands.");
            command = None;
        }
        Some(Granted { command })
    }

    fn begin_anew(&mut self, table: &mut Table, why: &str, notices: &mut Notices) -> Granted {
        rating::unrate(table, notices);
        table.take_over_as_new();
        notices.say(why);
        Granted {
            command: self.command.take(),
        }
    }
}
