//! What the engine has to say about a game. All of it is about the position on the board, and goes
//! when that does.

mod advice;
mod guidance;
mod review;
mod variation;

pub use advice::{Advice, value_in_words};
pub use guidance::Guidance;
pub use review::{Reviewing, Slip};
pub use variation::Variation;

use self::advice::Lead;
use super::{action::Command, services::Services, wording};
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
    /// The game's position when the variation was asked for.
    anchor: Option<Position>,
}

impl Coach {
    pub fn position<'a>(&'a self, game: &'a Game) -> &'a Position {
        match &self.variation {
            Some(variation) => &variation.position,
            None => game.position(),
        }
    }

    pub fn headline(&self, table: &Table) -> (Option<Player>, String) {
        match &self.variation {
            Some(variation) => variation.headline(),
            None => wording::headline(table),
        }
    }

    pub fn accepts_moves(&self) -> Result<(), &'static str> {
        match self.variation {
            Some(_) => Err("These moves are only being shown. Choose Done to play."),
            None => Ok(()),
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
                | Command::Follow { .. }
        )
    }

    /// Returns whether the command was for the coach.
    pub fn handle(&mut self, command: Command, table: &Table, services: &mut Services) -> bool {
        let game = &table.game;
        self.update(table, services);
        if Variation::handle(&mut self.variation, command, &mut services.notices) {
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
                None => self.advice.ask(Question::Hint(position), None, platform),
            },
            Command::ShowForcedWin => {
                let question = Question::ForcedWin(position);
                self.advice.ask(question, None, platform);
            }
            Command::Follow { ply, is_better } => self.follow(ply, is_better, table, services),
            Command::Analyse(is_on) => {
                self.is_analysing = is_on;
                self.advice = Advice::default();
            }
            Command::Cancel => self.advice.hint = None,
            Command::Review => self.reviewing = Some(Reviewing::begin(game, platform)),
            _ => return false,
        }
        true
    }

    pub fn update(&mut self, table: &Table, services: &mut Services) {
        let game = &table.game;
        if self.anchor.as_ref() != Some(game.position()) {
            self.anchor = Some(game.position().clone());
            self.variation = None;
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
        }
    }

    pub fn mark(&self, marks: &mut Marks) {
        if let Some(variation) = &self.variation {
            variation.mark(marks);
        } else if let Some(slip) = self.slip_on_board() {
            slip.mark(marks);
        }
        self.advice.mark(marks);
    }

    pub fn note(&self, cell: Cell) -> Option<String> {
        let value = self.advice.values().iter().find(|it| it.cell == cell)?;
        Some(value_in_words(value))
    }

    fn slip_on_board(&self) -> Option<&Slip> {
        let moves = self.anchor.as_ref()?.moves().len();
        let slips = &self.reviewing.as_ref()?.slips;
        slips.iter().find(|slip| slip.ply + 1 == moves)
    }

    /// Shows what follows from a reviewed move, or from the better one.
    fn follow(&mut self, ply: usize, is_better: bool, table: &Table, services: &Services) {
        let review = self.reviewing.as_ref().and_then(|it| it.review.as_ref());
        let Some(played) = review.and_then(|review| review.moves.get(ply)) else {
            return;
        };
        let (title, cell) = if is_better {
            ("The better move", played.best)
        } else {
            ("The punishment", played.played)
        };
        let start = table.game.position_after(ply);
        let names = wording::names_at(table, ply);
        let alone = Variation::new(title, &start, vec![cell], 1, &names);
        let leads_to_no_win = is_better && played.missed_win.is_none();
        if leads_to_no_win || alone.ends_the_game() {
            self.variation = Some(alone);
            return;
        }
        let question = Question::ForcedWin(alone.position);
        let lead = Lead { title, start, cell };
        self.advice.ask(question, Some(lead), &*services.platform);
    }
}
