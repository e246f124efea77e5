//! What the engine has to say about a game. All of it is about the position on the board, and goes
//! when that does.

mod advice;
mod guidance;
mod retry;
mod review;
mod variation;

pub use advice::Advice;
pub use guidance::Guidance;
pub use retry::Retry;
pub use review::Reviewing;
pub use variation::Variation;

use super::{
    action::Command,
    services::Services,
    study_request::{BetterMove, Subject, Visit},
    wording,
};
use crate::{
    game::{Game, Table},
    platform::Question,
    rules::{Cell, Player, Position},
    view::Marks,
};

#[derive(Default)]
pub struct Coach {
    pub is_analysing: bool,
    pub variation: Option<Variation>,
    pub advice: Advice,
    pub reviewing: Option<Reviewing>,
    pub retry: Option<Retry>,
    /// The game's position when the variation or the retry was asked for.
    anchor: Option<Position>,
}

impl Coach {
    pub fn position<'a>(&'a self, game: &'a Game) -> &'a Position {
        match (&self.variation, &self.retry) {
            (Some(variation), _) => &variation.position,
            (None, Some(retry)) => &retry.position,
            (None, None) => game.position(),
        }
    }

    /// Whether the board is the coach's, and not the game's.
    pub fn is_showing(&self) -> bool {
        self.variation.is_some() || self.retry.is_some()
    }

    /// A forced win may be shown over it.
    pub fn retry_on_board(&self) -> Option<&Retry> {
        self.retry.as_ref().filter(|_| self.variation.is_none())
    }

    pub fn headline(&self, table: &Table) -> (Option<Player>, String) {
        match (&self.variation, &self.retry) {
            (Some(variation), _) => variation.headline(),
            (None, Some(retry)) => retry.headline(),
            (None, None) => wording::headline(table),
        }
    }

    /// For while it [`is_showing`](Self::is_showing).
    pub fn accepts_moves(&self) -> Result<(), &'static str> {
        if self.variation.is_some() {
            Err("These moves are only being shown. Choose Done to play.")
        } else if self.retry.as_ref().is_some_and(Retry::has_moved) {
            Err("That was your try. Choose Try another, or Done.")
        } else {
            Ok(())
        }
    }

    /// Whether a command sets the engine to work.
    pub fn is_question(command: Command) -> bool {
        matches!(
            command,
            Command::Hint
                | Command::Analyse(true)
                | Command::ShowForcedWin
                | Command::Review
                | Command::Study
        )
    }

    /// Where a command leads, if it is to the study board. A line that is being shown goes along.
    pub fn visit(&self, command: Command, table: &Table) -> Option<Visit> {
        let game = &table.game;
        let subject = || Subject::Game(table.clone());
        let is_blank = game.tree().nodes().len() == 1 && table.study_link().is_none();
        match command {
            Command::Study if is_blank && !self.is_showing() => {
                Some(Visit::to_position(game.position()))
            }
            Command::Study => Some(Visit::new(subject(), self.position(game).moves())),
            Command::StudyFinding(index) => {
                let finding = self.reviewing.as_ref()?.findings.get(index)?;
                Some(Visit {
                    better_move: Some(BetterMove::new(finding, game.moves())),
                    ..Visit::new(subject(), game.moves())
                })
            }
            _ => None,
        }
    }

    /// Returns whether the command was for the coach.
    pub fn handle(&mut self, command: Command, table: &Table, services: &mut Services) -> bool {
        let game = &table.game;
        self.update(table, services);
        if Variation::handle(&mut self.variation, command, &mut services.notices) {
            return true;
        }
        if self.handle_retry(command, services) || self.handle_review(command, table, services) {
            return true;
        }
        let position = self.position(game).clone();
        let is_over = position.outcome().or(game.outcome()).is_some();
        let platform = &*services.platform;
        match command {
            Command::Hint | Command::ShowForcedWin if is_over => {
                services.notices.refuse("The game is over.");
            }
            Command::Hint => match &mut self.advice.hint {
                Some(hint) => hint.go_on(&mut services.notices),
                None => self.advice.ask(Question::Hint(position), platform),
            },
            Command::ShowForcedWin => self.advice.ask(Question::ForcedWin(position), platform),
            Command::Analyse(is_on) => {
                self.is_analysing = is_on;
                self.advice = Advice::default();
            }
            Command::Cancel if self.advice.hint.is_some() => self.advice.hint = None,
            Command::Cancel => self.reviewing = None,
            _ => return false,
        }
        true
    }

    pub fn update(&mut self, table: &Table, services: &mut Services) {
        let game = &table.game;
        if self.anchor.as_ref() != Some(game.position()) {
            self.anchor = Some(game.position().clone());
            self.variation = None;
            self.retry = None;
        }
        if !self.advice.is_about(self.position(game)) {
            self.advice = Advice::about(self.position(game));
        }
        if self.is_analysing && self.variation.is_none() && game.outcome().is_none() {
            self.advice.analyse(&*services.platform);
        }
        if let Some(found) = self.advice.update(table, &mut services.notices) {
            self.variation = Some(found);
        }
        if let Some(reviewing) = &mut self.reviewing
            && !reviewing.update(table, &mut services.notices)
        {
            self.reviewing = None;
            self.retry = None;
        }
        if let Some(retry) = &mut self.retry {
            retry.update(&mut services.notices);
        }
    }

    pub fn mark(&self, marks: &mut Marks) {
        if let Some(variation) = &self.variation {
            variation.mark(marks);
        } else if let Some(retry) = &self.retry {
            retry.mark(marks);
        } else if let (Some(reviewing), Some(position)) = (&self.reviewing, &self.anchor) {
            reviewing.mark(position, marks);
        }
        self.advice.mark(marks);
    }

    pub fn note(&self, cell: Cell) -> Option<String> {
        let value = self.advice.values().iter().find(|it| it.cell == cell)?;
        Some(value.to_string())
    }

    fn handle_retry(&mut self, command: Command, services: &mut Services) -> bool {
        let Some(retry) = &mut self.retry else {
            return false;
        };
        match command {
            Command::Play(cell) => retry.play(cell, services),
            Command::Undo if retry.has_moved() => retry.take_back(),
            // Either would leave the position, and show the answer.
            Command::Undo | Command::Redo => services
                .notices
                .refuse("Choose Done to go through the game."),
            Command::Cancel => self.retry = None,
            _ => return false,
        }
        true
    }

    fn handle_review(&mut self, command: Command, table: &Table, services: &Services) -> bool {
        match (command, &mut self.reviewing) {
            (Command::Review, None) => {
                self.reviewing = Some(Reviewing::begin(&table.game, &*services.platform));
            }
            (Command::CloseReview, _) => self.reviewing = None,
            (Command::ShowFinding(index), Some(reviewing)) => reviewing.choose(index),
            (Command::TryAgain(index), Some(reviewing)) => {
                self.retry = reviewing.retry(index, table);
            }
            (Command::Follow { index, is_best }, Some(reviewing)) => {
                self.variation = reviewing.line(index, is_best, table);
            }
            _ => return false,
        }
        true
    }
}
