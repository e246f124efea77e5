//! Follows one line of play, the main line or a variation, and checks each of its moves.

use super::{
    bracket::Bracket,
    labels::Labels,
    token::{Spelling, Token, TokenKind},
};
use crate::{
    record::{Mark, Notation, ReadError, error::Reason},
    rules::{Cell, IllegalMove, Player, Position},
};

/// What a line of play adds to the tree, in the order in which it is written.
pub(super) enum Step<'a> {
    Move(Cell, Option<Mark>),
    Comment(&'a str),
    /// A variation or a remark, with the labels that it starts from.
    Bracket(&'a Bracket<'a>, Labels),
    /// One cell in round brackets, among moves that have none: a variation or a remark again.
    BracketedCell(Token<'a>),
}

pub(super) struct LineReader<'a> {
    position: Position,
    labels: Labels,
    notation: Notation,
    steps: Vec<Step<'a>>,
    /// How the last move was written.
    spelling: Option<Spelling>,
    /// The error for a move number that is also a cell's name. It stands unless a move follows,
    /// since dropping that number could lose a move.
    doubtful_number: Option<ReadError>,
    /// The writer puts every second move in round brackets, so those are not variations.
    pub brackets_are_replies: bool,
}

impl<'a> LineReader<'a> {
    pub fn new(position: Position, labels: Labels, notation: Notation) -> Self {
        Self {
            position,
            labels,
            notation,
            steps: Vec::new(),
            spelling: None,
            doubtful_number: None,
            brackets_are_replies: false,
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn comment(&mut self, text: &'a str) {
        self.steps.push(Step::Comment(text));
    }

    pub fn bracket(&mut self, bracket: &'a Bracket<'a>) {
        let labels = self.labels.for_variation();
        self.steps.push(Step::Bracket(bracket, labels));
    }

    /// The next move stands in this side's column. A label of its own counts for more.
    pub fn column(&mut self, side: Player) {
        self.labels.side.get_or_insert(side);
    }

    /// Takes in a label or a move. Any other token is refused.
    pub fn token(
        &mut self,
        token: Token<'a>,
        line: usize,
        starts_line: bool,
    ) -> Result<(), ReadError> {
        for part in self.notation.recut(token) {
            let taken = self.take(part, line, starts_line);
            taken.map_err(|error| error.after(self.position.moves().len()))?;
        }
        Ok(())
    }

    fn take(&mut self, token: Token<'a>, line: usize, starts_line: bool) -> Result<(), ReadError> {
        let is_over = self.position.outcome().is_some();
        let refuse = |why: Reason| {
            let why = match why {
                Reason::FullColumn | Reason::Move(_) if is_over && starts_line => Reason::NextGame,
                Reason::FullColumn if is_over => IllegalMove::GameOver.into(),
                why => why,
            };
            ReadError::at(line, token.text, why)
        };
        match token.kind {
            TokenKind::Side(side) => {
                self.labels.side = Some(side);
                Ok(())
            }
            TokenKind::Number { has_ellipsis } => match self.as_move_number(token) {
                Some(number) => self.move_number(token, line, number, has_ellipsis),
                None => self.play(token, None).map_err(refuse),
            },
            TokenKind::Cell(spelling) => {
                if starts_line && let Some(number) = self.as_row_number(token) {
                    let checked = self.labels.check_number(number, &self.position);
                    checked.map_err(refuse)
                } else if self.is_aside(spelling) {
                    self.steps.push(Step::BracketedCell(token));
                    Ok(())
                } else {
                    self.play(token, Some(spelling)).map_err(refuse)
                }
            }
            _ if self.notation == Notation::Cells => Err(refuse(Reason::NotAMove)),
            _ => Err(refuse(Reason::NotAColumn(self.position.board().shape()))),
        }
    }

    pub fn finish(self) -> Result<Vec<Step<'a>>, ReadError> {
        match self.doubtful_number {
            Some(error) => Err(error),
            None => Ok(self.steps),
        }
    }

    fn is_too_short_for_a_cell(&self, token: Token<'_>) -> bool {
        token.text.len() < self.notation.fewest_digits(self.position.board().shape())
    }

    /// `11.` on a flat board is a move number if move 11 is due, and otherwise a cell.
    fn as_move_number(&self, token: Token<'_>) -> Option<usize> {
        let number = token.text.parse().ok()?;
        let is_due = Labels::could_number(number, &self.position) && self.doubtful_number.is_none();
        // Where any number may be a column, a full stop after it is all that tells them apart.
        let is_label = self.notation.first_number().is_some()
            && token.rest.contains(|c: char| c.is_ascii_digit());
        (is_due || is_label || self.is_too_short_for_a_cell(token)).then_some(number)
    }

    /// A spreadsheet's first column has numbers with no full stop.
    fn as_row_number(&self, token: Token<'_>) -> Option<usize> {
        let number = token.text.parse().ok()?;
        let is_likely = token.text.len() == 1 || Labels::could_number(number, &self.position);
        (is_likely && self.is_too_short_for_a_cell(token)).then_some(number)
    }

    /// Whether a cell differs from the last move only by its round brackets, and has no label.
    fn is_aside(&self, spelling: Spelling) -> bool {
        let without_brackets = Spelling {
            bracket: None,
            ..spelling
        };
        spelling.bracket == Some('(')
            && self.spelling == Some(without_brackets)
            && self.labels.side.is_none()
            && !self.brackets_are_replies
    }

    fn move_number(
        &mut self,
        token: Token<'_>,
        line: usize,
        number: usize,
        has_ellipsis: bool,
    ) -> Result<(), ReadError> {
        if self.notation.cell(token, &self.position).is_ok() {
            self.doubtful_number = Some(ReadError::at(line, token.text, Reason::NumberOrCell));
        }
        if has_ellipsis {
            self.labels.side.get_or_insert(Player::O);
        }
        let checked = self.labels.check_number(number, &self.position);
        checked.map_err(|why| ReadError::at(line, &format!("{}.", token.text), why))
    }

    fn play(&mut self, token: Token<'_>, spelling: Option<Spelling>) -> Result<(), Reason> {
        let cell = self.notation.cell(token, &self.position)?;
        self.labels.check_move(&self.position)?;
        self.position.play(cell)?;
        self.steps.push(Step::Move(cell, token.mark));
        self.spelling = spelling;
        self.doubtful_number = None;
        Ok(())
    }
}
