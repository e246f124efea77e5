//! Moves that are only being shown, over the position that they start from.

use crate::{
    game::Names,
    modes::{action::Command, services::Notices},
    rules::{Cell, Line, Player, Position},
    ui::explanation::Explanation,
    view::{Arrows, Marks},
};

/// The reply and the move after it, which is the point of a quiet move.
const MOVES_AHEAD: usize = 2;

pub struct Variation {
    pub title: &'static str,
    pub position: Position,
    moves: Vec<ShownMove>,
    /// How many of them are on the board.
    step: usize,
    ends_the_game: bool,
}

struct ShownMove {
    cell: Cell,
    caption: String,
    /// Those that the caption speaks of.
    lines: Vec<(Player, Line)>,
}

impl Variation {
    /// With the first `shown` moves on the board.
    pub fn new(
        title: &'static str,
        start: &Position,
        cells: Vec<Cell>,
        shown: usize,
        names: &Names,
    ) -> Self {
        let mut position = start.clone();
        let mut moves = Vec::new();
        for (index, &cell) in cells.iter().enumerate() {
            let explanation = Explanation::in_line(&position, cell, cells.get(index + 1).copied());
            let caption = explanation.named_sentence(&position, cell, names);
            if position.play(cell).is_err() {
                break;
            }
            let lines = explanation.lines;
            moves.push(ShownMove {
                cell,
                caption,
                lines,
            });
        }
        let mut variation = Self {
            title,
            step: moves.len(),
            moves,
            ends_the_game: position.outcome().is_some(),
            position,
        };
        while variation.step > shown {
            variation.step_back();
        }
        variation
    }

    /// Returns whether the command was for the variation in `slot`.
    pub fn handle(slot: &mut Option<Self>, command: Command, notices: &mut Notices) -> bool {
        let Some(variation) = slot else { return false };
        match command {
            Command::Next | Command::Redo => variation.step_on(),
            Command::Undo => variation.step_back(),
            Command::Cancel => *slot = None,
            _ => return false,
        }
        if let Some(caption) = slot.as_ref().and_then(Self::caption) {
            notices.announce(caption);
        }
        true
    }

    pub fn headline(&self) -> (Option<Player>, String) {
        (self.position.to_move(), self.title.to_owned())
    }

    pub fn step(&self) -> usize {
        self.step
    }

    pub fn last_step(&self) -> usize {
        self.moves.len()
    }

    /// Of the last move shown.
    pub fn caption(&self) -> Option<&str> {
        Some(&self.last_shown()?.caption)
    }

    pub fn ends_the_game(&self) -> bool {
        self.ends_the_game
    }

    pub fn mark(&self, marks: &mut Marks) {
        marks.reasons = match self.last_shown() {
            Some(shown) if self.position.outcome().is_none() => shown.lines.clone(),
            _ => Vec::new(),
        };
        let ahead = self.moves[self.step..].iter().take(MOVES_AHEAD);
        let ahead: Vec<Cell> = ahead.map(|shown| shown.cell).collect();
        marks.arrows = match self.step {
            0 => Arrows::new(&self.position, &ahead),
            _ => Arrows::after(&self.position, &ahead),
        };
    }

    fn last_shown(&self) -> Option<&ShownMove> {
        self.moves[..self.step].last()
    }

    fn step_on(&mut self) {
        if let Some(next) = self.moves.get(self.step)
            && self.position.play(next.cell).is_ok()
        {
            self.step += 1;
        }
    }

    fn step_back(&mut self) {
        if self.step > 0 {
            self.position.undo();
            self.step -= 1;
        }
    }
}
