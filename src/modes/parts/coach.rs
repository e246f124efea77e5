//! What the engine has to say about a game. All of it is about the position on the board, and goes when that does.

use super::{Variation, headline};
use crate::{
    engine::{
        Value,
        coach::{CellValue, Hint, Review},
    },
    game::{Game, Table},
    modes::{Command, Shared},
    platform::{Answer, Job, Question},
    record::cell_name,
    rules::{Cell, Player, Position},
    view::Marks,
};

#[derive(Default)]
pub struct Coach {
    pub is_analysing: bool,
    pub variation: Option<Variation>,
    pub advice: Advice,
    pub reviewing: Option<Reviewing>,
}

#[derive(Default)]
pub struct Advice {
    about: Option<Position>,
    pub hint: Option<Hint>,
    /// `None` until analysis has begun.
    pub values: Option<Vec<CellValue>>,
    /// For a hint or a forced win.
    pub looking: Option<Job<Answer>>,
    analysis: Option<Job<Answer>>,
}

pub struct Reviewing {
    moves: Vec<Cell>,
    job: Option<Job<Answer>>,
    /// Or else the share done so far.
    pub review: Result<Review, f32>,
}

impl Coach {
    pub fn position<'a>(&'a self, game: &'a Game) -> &'a Position {
        self.variation.as_ref().map_or(game.position(), |variation| &variation.position)
    }

    pub fn headline(&self, table: &Table) -> (Option<Player>, String) {
        self.variation.as_ref().map_or_else(|| headline(table), Variation::headline)
    }

    pub fn accepts_moves(&self) -> Result<(), &'static str> {
        if self.variation.is_some() { Err("These moves are only being shown. Choose Done to play.") } else { Ok(()) }
    }

    /// Returns whether the command was for the coach.
    pub fn obey(&mut self, command: Command, game: &Game, shared: &mut Shared) -> bool {
        self.update(game, shared);
        let position = self.position(game).clone();
        match command {
            _ if Variation::obey(&mut self.variation, command) => {}
            Command::Hint | Command::ShowForcedWin if position.outcome().or(game.outcome()).is_some() => {
                shared.refuse("The game is over.")
            }
            Command::Hint => self.advice.looking = Some(shared.platform.ask(Question::Hint(position))),
            Command::ShowForcedWin => self.advice.looking = Some(shared.platform.ask(Question::ForcedWin(position))),
            Command::Analyse(is_on) => (self.is_analysing, self.advice) = (is_on, Advice::default()),
            Command::Cancel => self.advice.hint = None,
            Command::Review => {
                let job = Some(shared.platform.ask(Question::Review(game.last_position())));
                self.reviewing = Some(Reviewing { moves: game.moves().to_vec(), job, review: Err(0.0) });
            }
            _ => return false,
        }
        true
    }

    pub fn update(&mut self, game: &Game, shared: &mut Shared) {
        self.variation.take_if(|variation| variation.start != *game.position());
        if self.advice.about.as_ref() != Some(self.position(game)) {
            self.advice = Advice { about: Some(self.position(game).clone()), ..Advice::default() };
        }
        let advice = &mut self.advice;
        if self.is_analysing && advice.values.is_none() && self.variation.is_none() && game.outcome().is_none() {
            advice.values = Some(Vec::new());
            advice.analysis = Some(shared.platform.ask(Question::Values(game.position().clone())));
        }
        while let Some(Answer::Values(values)) = shared.hear(&mut advice.analysis) {
            advice.values = Some(values);
        }
        match shared.hear(&mut advice.looking) {
            Some(Answer::Hint(hint)) => {
                advice.hint = Some(hint);
                shared.say(format!("{} {}.", cell_name(shared.board.shape, hint.cell), hint.reason));
            }
            Some(Answer::Line(moves)) => {
                self.variation = Some(Variation::new("A forced win", game.position(), moves, 1));
                self.advice = Advice::default();
            }
            Some(_) => shared.refuse("Nothing could be found from here."),
            None => {}
        }
        self.reviewing.take_if(|reviewing| reviewing.moves != game.moves() || game.result().is_none());
        while let Some(reviewing) = &mut self.reviewing
            && let Some(answer) = shared.hear(&mut reviewing.job)
        {
            match answer {
                Answer::Progress(share) => reviewing.review = Err(share),
                Answer::Review(review) => reviewing.review = Ok(review),
                _ => self.reviewing = None,
            }
        }
    }

    pub fn values(&self) -> &[CellValue] {
        self.advice.values.as_deref().unwrap_or_default()
    }

    /// The quickest win, or the slowest loss, or else the best guess.
    pub fn best(&self) -> Option<&CellValue> {
        self.values().iter().max_by(|a, b| shade(a).total_cmp(&shade(b)))
    }

    pub fn mark(&self, marks: &mut Marks) {
        marks.beacons.extend(self.advice.hint.map(|hint| hint.cell));
        marks.values.extend(self.values().iter().map(|value| (value.cell, shade(value))));
    }

    pub fn note(&self, cell: Cell) -> Option<String> {
        self.values().iter().find(|value| value.cell == cell).map(value_in_words)
    }
}

/// From -1 to 1, with proofs well apart from guesses.
fn shade(value: &CellValue) -> f32 {
    let soonness = value.plies.map_or(0.0, |plies| 1.0 / plies.div_ceil(2).max(1) as f32);
    match value.value {
        Value::Win => 0.7 + 0.3 * soonness,
        Value::Loss => -0.7 - 0.3 * soonness,
        Value::Draw | Value::Unknown => 0.5 * value.score,
    }
}

/// "wins in 3", for the side that plays the cell.
pub(super) fn value_in_words(value: &CellValue) -> String {
    let within = value.plies.map_or(String::new(), |plies| format!(" in {}", plies.div_ceil(2)));
    match value.value {
        Value::Win => format!("wins{within}"),
        Value::Loss => format!("loses{within}"),
        Value::Draw => "draws".to_owned(),
        Value::Unknown => format!("{:+.2}, a guess", value.score),
    }
}
