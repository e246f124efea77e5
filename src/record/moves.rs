//! Plays the lines of a game's text, and keeps as comments what is only said about it.

use super::{
    ReadError, Record,
    labels::Labels,
    notation::{parse_cell, result_text},
    prose::is_word,
    scan::{Piece, TextLine},
    token::{Lexeme, Meaning, lexemes},
};
use crate::rules::{Outcome, Player, Shape};

pub(super) struct Reader {
    pub record: Record,
    /// A stated result, and its line.
    pub claimed: Option<(usize, Outcome)>,
    /// The line on which the moves were closed by a result.
    pub ended_at: Option<usize>,
    /// A move number that is also a cell's name, so that dropping it unused could lose a move.
    doubtful_number: Option<(usize, String)>,
    labels: Labels,
    aside: Option<Aside>,
    /// How the last move was written.
    spelling: Option<Meaning>,
    /// A heading has named a column for each side.
    has_columns: bool,
    /// Every second cell is in round brackets, so those are O's moves.
    brackets_are_replies: bool,
    /// Somewhere only a space stands between two moves, so a semicolon may not be doing that.
    has_spaced_moves: bool,
}

/// A variation, or with a depth of 0 a remark that ends with its line.
struct Aside {
    line: usize,
    text: String,
    depth: usize,
}

pub(super) fn not_a_move(line: usize, word: &str) -> ReadError {
    ReadError::at(
        line,
        word,
        "this is not a move; write a cell like 2222, and put remarks in {braces}",
    )
}

impl Reader {
    /// The whole text is looked over first, for how its writer uses brackets and semicolons.
    pub fn new(record: Record, lines: &[TextLine]) -> Self {
        let dimensions = record.position().board().shape().dimensions();
        let (mut in_brackets, mut has_second_row, mut has_spaced_moves) =
            (Vec::<bool>::new(), false, false);
        for line in lines {
            let mut follows_move = false;
            for lexeme in line.lexemes(dimensions) {
                let is_move = lexeme.is_cell() && lexeme.text.len() >= dimensions;
                in_brackets.extend(is_move.then(|| lexeme.text.starts_with('(')));
                has_second_row |=
                    matches!(lexeme.meaning, Meaning::Numbered { .. }) && lexeme.text == "2";
                has_spaced_moves |= std::mem::replace(&mut follows_move, is_move) && is_move;
            }
        }
        let alternates = in_brackets
            .iter()
            .enumerate()
            .all(|(index, &is_in)| is_in == (index % 2 == 1));
        Self {
            record,
            claimed: None,
            ended_at: None,
            doubtful_number: None,
            labels: Labels::default(),
            aside: None,
            spelling: None,
            has_columns: false,
            brackets_are_replies: alternates && (in_brackets.len() >= 4 || has_second_row),
            has_spaced_moves,
        }
    }

    pub fn shape(&self) -> Shape {
        self.record.position().board().shape()
    }

    pub fn plies(&self) -> usize {
        self.record.position().moves().len()
    }

    pub fn is_in_variation(&self) -> bool {
        self.aside.is_some()
    }

    /// Whether the line heads a table with X's moves and then O's.
    pub fn take_heading(&mut self, line: &[Lexeme<'_>]) -> bool {
        let words = line
            .iter()
            .filter(|lexeme| !lexeme.is_punctuation())
            .map(|lexeme| lexeme.meaning);
        let is_heading = words
            .rev()
            .take(2)
            .eq([Player::O, Player::X].map(Meaning::Side))
            && self.plies() == 0
            && !line.iter().any(Lexeme::is_cell);
        // Tabs that only line the columns up leave gaps in every row.
        self.has_columns |= is_heading
            && !line
                .iter()
                .skip(1)
                .any(|lexeme| lexeme.meaning == Meaning::Gap);
        is_heading
    }

    pub fn keep_comments(&mut self, line: &TextLine) {
        for piece in &line.pieces {
            if let Piece::Comment(comment) = piece {
                self.record.add_comment(comment);
            }
        }
    }

    pub fn play_line(&mut self, line: &TextLine) -> Result<(), ReadError> {
        let start = self.plies();
        for (index, piece) in line.pieces.iter().enumerate() {
            match (piece, &mut self.aside) {
                (Piece::Comment(comment), Some(aside)) => aside.text.extend([" ", comment, " "]),
                (Piece::Comment(comment), None) => self.record.add_comment(comment),
                (Piece::Text(text), _) => self.play_text(text, line.number, index == 0, start)?,
            }
        }
        if let Some(remark) = self.aside.take_if(|aside| aside.depth == 0) {
            self.keep(&remark.text);
        }
        Ok(())
    }

    /// `start` is how many moves came before this line.
    fn play_text(
        &mut self,
        whole: &str,
        line: usize,
        mut is_first: bool,
        start: usize,
    ) -> Result<(), ReadError> {
        let mut words = lexemes(self.read_aside(whole), self.shape().dimensions());
        let (mut follows_gap, mut semicolons) = (false, 0);
        while let Some(lexeme) = words.next() {
            let before = &whole[..whole.len() - lexeme.rest.len()];
            semicolons += usize::from(lexeme.meaning == Meaning::Semicolon);
            let depth = match lexeme.meaning {
                Meaning::Variation => 1,
                Meaning::Semicolon
                    if self.starts_remark(before, lexeme.rest, semicolons == 1, line)? =>
                {
                    0
                }
                Meaning::Semicolon | Meaning::Gap => {
                    follows_gap |= lexeme.meaning == Meaning::Gap || before == ";";
                    continue;
                }
                _ => {
                    if self.has_columns
                        && self.plies() == start
                        && lexeme.is_cell()
                        && lexeme.text.len() >= self.shape().dimensions()
                    {
                        let is_second = follows_gap || (is_first && whole.starts_with(','));
                        self.labels
                            .side
                            .get_or_insert(Player::BOTH[usize::from(is_second)]);
                    }
                    self.take(lexeme, line, std::mem::take(&mut is_first))?;
                    continue;
                }
            };
            self.aside = Some(Aside {
                line,
                text: String::new(),
                depth,
            });
            words = lexemes(self.read_aside(lexeme.rest), self.shape().dimensions());
        }
        Ok(())
    }

    /// Returns what follows the open aside, if there is one.
    fn read_aside<'a>(&mut self, text: &'a str) -> &'a str {
        let Some(aside) = &mut self.aside else {
            return text;
        };
        let is_variation = aside.depth > 0;
        let closes = |c: char| {
            aside.depth = aside.depth + usize::from(c == '(') - usize::from(c == ')');
            aside.depth == 0
        };
        let split = is_variation.then(|| text.split_once(closes)).flatten();
        aside
            .text
            .extend([" ", split.map_or(text, |(inside, _)| inside)]);
        if let Some(variation) = self.aside.take_if(|_| split.is_some()) {
            self.keep(&format!("({})", variation.text.trim()));
        }
        split.map_or("", |(_, after)| after)
    }

    fn keep(&mut self, text: &str) {
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        self.record
            .add_comment(&words.replace('{', "(").replace('}', ")"));
    }

    /// A semicolon stands between moves, unless words follow it.
    fn starts_remark(
        &self,
        through: &str,
        rest: &str,
        is_first: bool,
        line: usize,
    ) -> Result<bool, ReadError> {
        let (next, is_last) = rest
            .split_once(';')
            .map_or((rest, true), |(next, _)| (next, false));
        let (is_alone, stands_off) = (
            is_first && is_last,
            through == ";" || through.ends_with(" ;"),
        );
        if is_word(next) {
            return Ok(stands_off || (is_alone && next.starts_with(' ')));
        }
        let starts_with_cell = || {
            lexemes(next, self.shape().dimensions())
                .next()
                .is_some_and(|next| next.is_cell())
        };
        if is_alone
            && self.has_spaced_moves
            && (stands_off || next.contains(['?', '!']))
            && starts_with_cell()
        {
            let reason = "what follows this semicolon could be a move or a remark; remove it, or use {braces}";
            return Err(ReadError::at(line, &format!(";{next}"), reason));
        }
        Ok(false)
    }

    fn take(&mut self, lexeme: Lexeme<'_>, line: usize, is_first: bool) -> Result<(), ReadError> {
        let (shape, ply, Lexeme { meaning, text, .. }) = (self.shape(), self.plies(), lexeme);
        let is_short = text.len() < shape.dimensions();
        let number = text
            .parse::<usize>()
            .ok()
            .filter(|&number| Labels::could_be(number, ply) || is_short);
        match (meaning, number) {
            (Meaning::Result(result), _) => self.close(line, text, result),
            (Meaning::Side(side), _) => {
                self.labels.side = Some(side);
                Ok(())
            }
            (Meaning::Numbered { has_ellipsis }, Some(number))
                if is_short || self.doubtful_number.is_none() =>
            {
                self.doubtful_number = self.doubtful_number.take().or(parse_cell(shape, text)
                    .ok()
                    .map(|_| (line, text.to_owned())));
                self.labels.side = self.labels.side.or(has_ellipsis.then_some(Player::O));
                self.labels
                    .number(number, ply)
                    .map_err(|why| ReadError::at(line, &format!("{text}."), why))
            }
            // A spreadsheet's first column.
            (Meaning::Cell { .. }, Some(number))
                if is_first && is_short && (text.len() == 1 || Labels::could_be(number, ply)) =>
            {
                self.labels
                    .number(number, ply)
                    .map_err(|why| ReadError::at(line, text, why))
            }
            (
                Meaning::Cell {
                    bracket: Some('('),
                    is_divided,
                },
                _,
            ) if self.spelling
                == Some(Meaning::Cell {
                    bracket: None,
                    is_divided,
                })
                && self.labels.side.is_none()
                && !self.brackets_are_replies =>
            {
                self.keep(text);
                Ok(())
            }
            (Meaning::Numbered { .. } | Meaning::Cell { .. }, _) => self.play(line, lexeme),
            _ => Err(not_a_move(line, text)),
        }
    }

    fn play(&mut self, line: usize, lexeme: Lexeme<'_>) -> Result<(), ReadError> {
        let refuse = |why: &dyn std::fmt::Display| ReadError::at(line, lexeme.text, why);
        if let Some(end) = self.ended_at {
            return Err(refuse(&format!(
                "this move comes after the result on line {end}"
            )));
        }
        let cell = parse_cell(self.shape(), &lexeme.cell_name()).map_err(|why| refuse(&why))?;
        self.labels.play(self.plies()).map_err(|why| refuse(&why))?;
        (self.doubtful_number, self.spelling) = (None, Some(lexeme.meaning));
        self.record.play(cell).map_err(|why| refuse(&why))
    }

    fn close(&mut self, line: usize, text: &str, result: Option<Outcome>) -> Result<(), ReadError> {
        // A star may also be a list's bullet, so moves may follow it.
        let Some(outcome) = result else { return Ok(()) };
        self.ended_at = Some(line);
        match self.claimed.replace((line, outcome)) {
            Some((first, other)) if other != outcome => Err(ReadError::at(
                line,
                text,
                format!(
                    "line {first} gives the result as {}",
                    result_text(Some(other))
                ),
            )),
            _ => Ok(()),
        }
    }

    pub fn finish(mut self) -> Result<Record, ReadError> {
        if let Some(Aside { line, text, .. }) = self.aside {
            return Err(ReadError::at(
                line,
                &format!("({}", text.trim()),
                "this bracket has no closing )",
            ));
        }
        if let Some((line, digits)) = self.doubtful_number {
            let reason =
                "this could be a move number or a cell; remove it, or remove the mark after it";
            return Err(ReadError::at(line, &digits, reason));
        }
        if let Some((line, claimed)) = self.claimed {
            self.record.declare(claimed);
            if self.record.outcome() != Some(claimed) {
                let reason = format!(
                    "the moves give the result {}",
                    result_text(self.record.outcome())
                );
                return Err(ReadError::at(line, result_text(Some(claimed)), reason));
            }
        }
        Ok(self.record)
    }
}
