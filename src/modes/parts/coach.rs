//! What the engine has to say about a game. All of it is about the position on the board, and goes
//! when that does.

use super::{Explanation, Guidance, Variation, headline, review::Slip};
use crate::{
    engine::{
        Value,
        coach::{CellValue, Reason, Review},
    },
    game::{Game, Table},
    modes::{Command, Shared, training},
    platform::{Answer, Job, Question},
    record::Record,
    rules::{Cell, Player, Position},
    store::journal::Deed,
    view::Marks,
};

#[derive(Default)]
pub struct Coach {
    pub is_analysing: bool,
    pub variation: Option<Variation>,
    /// The game's position when the variation was asked for.
    anchor: Option<Position>,
    pub advice: Advice,
    pub reviewing: Option<Reviewing>,
}

#[derive(Default)]
pub struct Advice {
    about: Option<Position>,
    pub hint: Option<Guidance>,
    /// `None` until analysis has begun.
    pub values: Option<Vec<CellValue>>,
    /// For a hint or a forced win.
    pub looking: Option<Job<Answer>>,
    /// If a review has asked for the forced win: its title, and the move that it begins with, after
    /// so many.
    lead: Option<(&'static str, usize, Cell)>,
    analysis: Option<Job<Answer>>,
}

pub struct Reviewing {
    moves: Vec<Cell>,
    job: Option<Job<Answer>>,
    /// Or else the share done so far.
    pub review: Result<Review, f32>,
    pub slips: Vec<Slip>,
    are_wins_noted: bool,
}

impl Coach {
    pub fn position<'a>(&'a self, game: &'a Game) -> &'a Position {
        self.variation
            .as_ref()
            .map_or(game.position(), |variation| &variation.position)
    }

    pub fn headline(&self, table: &Table) -> (Option<Player>, String) {
        self.variation
            .as_ref()
            .map_or_else(|| headline(table), Variation::headline)
    }

    pub fn accepts_moves(&self) -> Result<(), &'static str> {
        if self.variation.is_some() {
            Err("These moves are only being shown. Choose Done to play.")
        } else {
            Ok(())
        }
    }

    /// Returns whether the command was for the coach.
    pub fn obey(&mut self, command: Command, game: &Game, shared: &mut Shared) -> bool {
        self.update(game, shared);
        let position = self.position(game).clone();
        match command {
            _ if Variation::obey(&mut self.variation, command, shared) => {}
            Command::Hint | Command::ShowForcedWin
                if position.outcome().or(game.outcome()).is_some() =>
            {
                shared.refuse("The game is over.")
            }
            Command::Hint => match &mut self.advice.hint {
                Some(hint) => hint.go_on(shared),
                None => self.advice.ask(Question::Hint(position), None, shared),
            },
            Command::ShowForcedWin => self.advice.ask(Question::ForcedWin(position), None, shared),
            Command::Follow { ply, is_better } => self.follow(ply, is_better, game, shared),
            Command::Analyse(is_on) => {
                (self.is_analysing, self.advice) = (is_on, Advice::default())
            }
            Command::Cancel => self.advice.hint = None,
            Command::Review => {
                let job = Some(shared.platform.ask(Question::Review(game.last_position())));
                let (moves, slips) = (game.moves().to_vec(), Vec::new());
                self.reviewing = Some(Reviewing {
                    moves,
                    job,
                    review: Err(0.0),
                    slips,
                    are_wins_noted: false,
                });
            }
            _ => return false,
        }
        true
    }

    fn follow(&mut self, ply: usize, is_better: bool, game: &Game, shared: &mut Shared) {
        let Some(played) = self.review().and_then(|review| review.moves.get(ply)) else {
            return;
        };
        let (title, cell) = if is_better {
            ("The better move", played.best)
        } else {
            ("The punishment", played.played)
        };
        let mut position = game.position_after(ply);
        let alone = Variation::new(title, &position, vec![cell], 1);
        if is_better && played.missed_win.is_none() || alone.ends_the_game() {
            return self.variation = Some(alone);
        }
        _ = position.play(cell);
        self.advice.ask(
            Question::ForcedWin(position),
            Some((title, ply, cell)),
            shared,
        );
    }

    fn review(&self) -> Option<&Review> {
        self.reviewing.as_ref()?.review.as_ref().ok()
    }

    /// Once a review is in, the wins that were missed by a side that `is_own` are kept as puzzles.
    pub fn keep_missed_wins(
        &mut self,
        game: &Game,
        is_own: impl Fn(Player) -> bool,
        shared: &mut Shared,
    ) {
        let Some(Reviewing {
            review: Ok(review),
            are_wins_noted: is_done @ false,
            ..
        }) = &mut self.reviewing
        else {
            return;
        };
        *is_done = true;
        for (ply, played) in review.moves.iter().enumerate().skip(game.first_step()) {
            if let Some(moves) = played.puzzle.filter(|_| is_own(Player::at_ply(ply))) {
                let position = Record::new(game.position_after(ply)).to_string();
                training::note(Deed::MissedWin { position, moves }, shared);
            }
        }
    }

    pub fn update(&mut self, game: &Game, shared: &mut Shared) {
        if self.anchor.as_ref() != Some(game.position()) {
            (self.anchor, self.variation) = (Some(game.position().clone()), None);
        }
        if self.advice.about.as_ref() != Some(self.position(game)) {
            self.advice = Advice {
                about: Some(self.position(game).clone()),
                ..Advice::default()
            };
        }
        let advice = &mut self.advice;
        if self.is_analysing
            && advice.values.is_none()
            && self.variation.is_none()
            && game.outcome().is_none()
        {
            advice.values = Some(Vec::new());
            advice.analysis = Some(
                shared
                    .platform
                    .ask(Question::Values(game.position().clone())),
            );
        }
        while let Some(Answer::Values(values)) = shared.hear(&mut advice.analysis) {
            advice.values = Some(values);
        }
        if let Some(answer) = shared.hear(&mut advice.looking) {
            self.take_advice(answer, game, shared);
        }
        self.reviewing
            .take_if(|reviewing| reviewing.moves != game.moves() || game.result().is_none());
        while let Some(reviewing) = &mut self.reviewing
            && let Some(answer) = shared.hear(&mut reviewing.job)
        {
            match answer {
                Answer::Progress(share) => reviewing.review = Err(share),
                Answer::Review(review) => {
                    (reviewing.slips, reviewing.review) = (Slip::all(&review, game), Ok(review))
                }
                _ => self.reviewing = None,
            }
        }
    }

    fn take_advice(&mut self, answer: Answer, game: &Game, shared: &mut Shared) {
        let position = &self.position(game).clone();
        match (answer, self.advice.lead) {
            (Answer::Hint(hint), _) => {
                let explain = if hint.reason == Reason::Defends {
                    Explanation::of_defence
                } else {
                    Explanation::of
                };
                let (explanation, outlook) =
                    (explain(position, hint.cell), hint.reason.to_string());
                self.advice.hint = Some(Guidance::begin(
                    position,
                    hint.cell,
                    explanation,
                    &outlook,
                    shared,
                ));
            }
            (Answer::Line(rest), Some((title, ply, cell))) => {
                self.variation = Some(Variation::new(
                    title,
                    &game.position_after(ply),
                    [vec![cell], rest].concat(),
                    1,
                ));
            }
            (Answer::Line(moves), None) => {
                self.variation = Some(Variation::new("A forced win", position, moves, 1))
            }
            _ => shared.refuse("Nothing could be found from here."),
        }
    }

    pub fn values(&self) -> &[CellValue] {
        self.advice.values.as_deref().unwrap_or_default()
    }

    /// The quickest win, or the slowest loss, or else the best guess.
    pub fn best(&self) -> Option<&CellValue> {
        self.values()
            .iter()
            .max_by(|a, b| shade(a).total_cmp(&shade(b)))
    }

    pub fn slip_on_board(&self) -> Option<&Slip> {
        let moves = self.anchor.as_ref()?.moves().len();
        self.reviewing
            .as_ref()?
            .slips
            .iter()
            .find(|slip| slip.ply + 1 == moves)
    }

    pub fn mark(&self, marks: &mut Marks) {
        match &self.variation {
            Some(variation) => variation.mark(marks),
            None => self
                .slip_on_board()
                .into_iter()
                .for_each(|slip| slip.mark(marks)),
        }
        self.advice.hint.iter().for_each(|hint| hint.mark(marks));
        marks
            .values
            .extend(self.values().iter().map(|value| (value.cell, shade(value))));
    }

    pub fn note(&self, cell: Cell) -> Option<String> {
        self.values()
            .iter()
            .find(|value| value.cell == cell)
            .map(value_in_words)
    }
}

impl Advice {
    fn ask(
        &mut self,
        question: Question,
        lead: Option<(&'static str, usize, Cell)>,
        shared: &Shared,
    ) {
        (self.looking, self.lead) = (Some(shared.platform.ask(question)), lead);
    }
}

/// From -1 to 1, with proofs well apart from guesses.
fn shade(value: &CellValue) -> f32 {
    let soonness = value
        .plies
        .map_or(0.0, |plies| 1.0 / plies.div_ceil(2).max(1) as f32);
    match value.value {
        Value::Win => 0.7 + 0.3 * soonness,
        Value::Loss => -0.7 - 0.3 * soonness,
        Value::Draw | Value::Unknown => 0.5 * value.score,
    }
}

/// "wins in 3", for the side that plays the cell.
pub(super) fn value_in_words(value: &CellValue) -> String {
    let within = value
        .plies
        .map_or(String::new(), |plies| format!(" in {}", plies.div_ceil(2)));
    match value.value {
        Value::Win => format!("wins{within}"),
        Value::Loss => format!("loses{within}"),
        Value::Draw => "draws".to_owned(),
        Value::Unknown => format!("{:+.2}, a guess", value.score),
    }
}
