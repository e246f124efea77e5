//! Hints, analysis and forced wins, all for one position.

use super::{Guidance, Variation};
use crate::{
    engine::{
        Value,
        coach::{CellValue, Hint, Reason},
    },
    game::{Names, Table},
    modes::services::{Notices, poll_engine},
    platform::{Answer, Job, Platform, Question},
    rules::Position,
    ui::explanation::Explanation,
    view::Marks,
};

#[derive(Default)]
pub struct Advice {
    about: Option<Position>,
    pub hint: Option<Guidance>,
    /// `None` until analysis has begun.
    values: Option<Vec<CellValue>>,
    analysis: Option<Job<Answer>>,
    /// For a hint or a forced win.
    looking: Option<Job<Answer>>,
}

impl Advice {
    pub(super) fn about(position: &Position) -> Self {
        Self {
            about: Some(position.clone()),
            ..Self::default()
        }
    }

    pub(super) fn is_about(&self, position: &Position) -> bool {
        self.about.as_ref() == Some(position)
    }

    pub fn is_looking(&self) -> bool {
        self.looking.is_some()
    }

    pub fn values(&self) -> &[CellValue] {
        self.values.as_deref().unwrap_or_default()
    }

    /// The quickest win, or the slowest loss, or else the best guess.
    pub fn best(&self) -> Option<&CellValue> {
        let values = self.values().iter();
        values.max_by(|a, b| shade(a).total_cmp(&shade(b)))
    }

    pub(super) fn ask(&mut self, question: Question, platform: &dyn Platform) {
        self.looking = Some(platform.ask(question));
    }

    /// Begins to value every cell, unless it has already.
    pub(super) fn analyse(&mut self, platform: &dyn Platform) {
        if self.values.is_none()
            && let Some(position) = &self.about
        {
            self.values = Some(Vec::new());
            self.analysis = Some(platform.ask(Question::Values(position.clone())));
        }
    }

    /// Takes in the engine's answers. Returns a forced win that has just been found.
    pub(super) fn update(&mut self, table: &Table, notices: &mut Notices) -> Option<Variation> {
        while let Some(Answer::Values(values)) = poll_engine(&mut self.analysis, notices) {
            self.values = Some(values);
        }
        let answer = poll_engine(&mut self.looking, notices)?;
        let position = self.about.as_ref()?;
        let names = Names::at(table, position.moves().len());
        match answer {
            Answer::Hint(hint) => self.hint = Some(guidance(position, hint, &names, notices)),
            Answer::Line(moves) => {
                return Some(Variation::new("A forced win", position, moves, 1, &names));
            }
            _ => notices.refuse("Nothing could be found from here."),
        }
        None
    }

    pub(super) fn mark(&self, marks: &mut Marks) {
        if let Some(hint) = &self.hint {
            hint.mark(marks);
        }
        for value in self.values() {
            marks.values.push((value.cell, shade(value)));
        }
    }
}

fn guidance(position: &Position, hint: Hint, names: &Names, notices: &mut Notices) -> Guidance {
    let explanation = if hint.reason == Reason::Defends {
        Explanation::of_defence(position, hint.cell)
    } else {
        Explanation::of(position, hint.cell)
    };
    let outlook = hint.reason.to_string();
    Guidance::begin(position, hint.cell, explanation, &outlook, names, notices)
}

/// From -1 to 1, with proofs well apart from guesses.
fn shade(value: &CellValue) -> f32 {
    let soonness = match value.plies {
        Some(plies) => 1.0 / plies.div_ceil(2).max(1) as f32,
        None => 0.0,
    };
    match value.value {
        Value::Win => 0.7 + 0.3 * soonness,
        Value::Loss => -0.7 - 0.3 * soonness,
        Value::Draw | Value::Unknown => 0.5 * value.score,
    }
}
