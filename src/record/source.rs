//! A text from outside, which holds any number of games on boards that it may not name.

use std::cell::OnceCell;

use super::{
    NodeId, Notation, ReadError, Reading, Record,
    error::Reason,
    format::{MAX_MOVES, MAX_TEXT_BYTES},
    heading::{self, Source},
    import::{self, GameText, Section, Surroundings},
    readings,
    tag::find_tag,
};
use crate::rules::{Board, Shape};

/// Each board that is tried costs another pass, so a longer text gets no suggestion.
const MOST_LINES_FOR_SUGGESTION: usize = 2000;

pub(super) struct Games<'a> {
    sections: &'a [Section],
    /// The text as it is cut up for each shape that a game without a `Board` tag might have.
    by_shape: Vec<(Shape, OnceCell<Vec<GameText<'a>>>)>,
    line_count: usize,
    /// The board on screen.
    pub shown: Option<Board>,
    pub notation: Option<Notation>,
}

impl<'a> Games<'a> {
    pub fn new(sections: &'a [Section]) -> Self {
        Self {
            sections,
            by_shape: Shape::all().map(|shape| (shape, OnceCell::new())).collect(),
            line_count: sections.iter().map(Section::line_count).sum(),
            shown: None,
            notation: None,
        }
    }

    /// At least one, though it may be empty.
    pub fn count(&self) -> usize {
        self.cut_for(Shape::default()).len()
    }

    /// `index` is less than the count.
    pub fn read(&self, index: usize) -> Result<Record, ReadError> {
        let record = self.read_on_best_board(index).and_then(check_size);
        match self.count() {
            1 => record,
            _ => record.map_err(|error| error.in_game(index + 1)),
        }
    }

    fn cut_for(&self, shape: Shape) -> &[GameText<'a>] {
        let found = self.by_shape.iter().find(|(known, _)| *known == shape);
        found.map_or(&[], |(_, games)| {
            games.get_or_init(|| import::split(self.sections, shape, Surroundings::Skipped))
        })
    }

    /// `None` if the games would end in other places on such a board.
    fn read_on(&self, index: usize, usual: Board) -> Option<Result<Record, ReadError>> {
        let games = self.cut_for(usual.shape());
        (games.len() == self.count())
            .then(|| read_game(&games[index], usual, Source::Outside, self.notation))
    }

    fn read_on_best_board(&self, index: usize) -> Result<Record, ReadError> {
        let game = &self.cut_for(Shape::default())[index];
        let by_default = read_game(game, Board::default(), Source::Outside, self.notation);
        if find_tag(&game.tags, "Board").is_some() {
            return by_default;
        }
        // A slip in a game of the default shape is no reason to give it other rules, but only
        // gravity has columns.
        let shown = self.shown.filter(|board| {
            board.shape() != Shape::default() || board.rules().placement().pieces_fall()
        });
        let on_shown = shown.and_then(|board| self.read_on(index, board));
        match (by_default, on_shown) {
            (Ok(record), Some(other)) => with_column_readings(record, other.err()),
            (Ok(record), None) | (Err(_), Some(Ok(record))) => Ok(record),
            (Err(_), Some(Err(error))) if !error.readings().is_empty() => Err(error),
            (Err(error), Some(Err(other))) => Err(self.suggest(index, other.or_further(error))),
            (Err(error), None) => Err(self.suggest(index, error)),
        }
    }

    fn suggest(&self, index: usize, error: ReadError) -> ReadError {
        if self.line_count > MOST_LINES_FOR_SUGGESTION || !error.readings().is_empty() {
            return error;
        }
        let mut shapes: Vec<Shape> = Shape::all().filter(|&it| it != Shape::default()).collect();
        shapes.sort_by_key(|shape| shape.cell_count());
        let fits = |board: &Board| {
            let read = self.read_on(index, *board);
            read.is_some_and(|it| it.err().is_none_or(|why| !why.readings().is_empty()))
        };
        let boards = shapes.into_iter().map(Board::classic).chain(score_four());
        match boards.into_iter().find(fits) {
            Some(board) => error.suggesting(board),
            None => error,
        }
    }
}

/// The one game that other programs record by columns.
fn score_four() -> Option<Board> {
    Board::new(Shape::new(4, 3)?, "gravity".parse().ok()?).ok()
}

/// Lone digits may be cells of the default board, or columns of the one on screen.
fn with_column_readings(record: Record, other: Option<ReadError>) -> Result<Record, ReadError> {
    let notation = Notation::Cells;
    let mut readings = vec![Reading { notation, record }];
    let others = other.iter().flat_map(ReadError::readings);
    readings.extend(others.filter(|it| it.notation != notation).cloned());
    readings::only(readings)
}

pub(super) fn read_game(
    game: &GameText<'_>,
    usual: Board,
    source: Source,
    chosen: Option<Notation>,
) -> Result<Record, ReadError> {
    if let Some(error) = &game.unscanned {
        return Err(error.clone());
    }
    let heading = heading::read(&game.tags, usual, source)?;
    readings::settle(game, heading.start.board(), chosen, |notation| {
        let mut record = import::play(game, heading.start.clone(), heading.result, notation)?;
        if record.tree().children(NodeId::ROOT).is_empty() {
            game.check_without_moves()?;
        }
        for tag in &game.tags {
            // The tags that this turns down are those that the heading has read.
            record.set_tag(&tag.name, &tag.value);
        }
        Ok(record)
    })
}

fn check_size(record: Record) -> Result<Record, ReadError> {
    if record.tree().nodes().len() > MAX_MOVES + 1 || record.text_bytes() > MAX_TEXT_BYTES {
        return Err(ReadError::whole_file(Reason::GameTooLarge));
    }
    Ok(record)
}
