//! An opening book: the best few moves of the positions that good play leads to, from searches
//! deeper than a game has time for.

use std::{fmt, sync::LazyLock};

use rustc_hash::FxHashMap;

use crate::{
    engine::{
        board::likeness::{images, key_of},
        data::{
            asset::{Asset, asset},
            format::{self, Cells, DataError},
        },
    },
    rules::{Board, Cell, Position},
};

const KIND: &str = "book";

static FILE: Asset = asset!("books/4x4x4-gravity.txt");

/// One position of a book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// From the empty board.
    pub moves: Vec<Cell>,
    /// Best first, each with its score in hundredths for the side that plays it.
    pub replies: Vec<(Cell, i8)>,
}

/// Displayed as its file.
pub struct Book {
    board: Board,
    pub pages: Vec<Page>,
    /// Each page's place, by its position's key.
    places: FxHashMap<u64, usize>,
}

impl Book {
    pub fn built_in(board: Board) -> Option<&'static Self> {
        static READ: LazyLock<Book> = LazyLock::new(|| FILE.read(read));
        (FILE.board(KIND) == board).then(|| &*READ)
    }

    pub(crate) fn new(board: Board) -> Self {
        Self {
            board,
            pages: Vec::new(),
            places: FxHashMap::default(),
        }
    }

    /// The position must have begun on the empty board.
    pub(crate) fn add(&mut self, position: &Position, replies: Vec<(Cell, i8)>) {
        self.places.insert(key_of(position), self.pages.len());
        let moves = position.moves().to_vec();
        self.pages.push(Page { moves, replies });
    }

    /// A page's replies, turned to fit this position. There are none outside the book.
    pub fn replies(&self, position: &Position) -> Vec<(Cell, i8)> {
        for image in images(position) {
            if let Some(&place) = self.places.get(&image.key) {
                let originals = image.originals();
                let replies = self.pages[place].replies.iter();
                return replies
                    .map(|&(cell, score)| (originals[cell.index()], score))
                    .collect();
            }
        }
        Vec::new()
    }
}

fn read(text: &str) -> Result<Book, DataError> {
    let (board, rows) = format::read(text, KIND)?;
    let cells = Cells::new(board);
    let mut book = Book::new(board);
    for row in rows {
        let [moves, replies, scores] = row.fields()?;
        let position = Position::from_moves(board, &cells.list(&row, moves)?);
        let position = position.map_err(|error| row.error(error))?;
        let replies = cells.list(&row, replies)?;
        let scores: Result<Vec<i8>, _> = scores.split(',').map(|it| row.parse(it)).collect();
        let scores = scores?;
        if scores.len() != replies.len() {
            return Err(row.error("each reply needs one score"));
        }
        for &cell in &replies {
            position.check(cell).map_err(|error| row.error(error))?;
        }
        book.add(&position, replies.into_iter().zip(scores).collect());
    }
    Ok(book)
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = "The moves so far, the best replies, and their scores in hundredths";
        format::write_header(f, KIND, self.board, columns)?;
        let shape = self.board.shape();
        let mut pages: Vec<&Page> = self.pages.iter().collect();
        pages.sort_by_key(|page| &page.moves);
        for page in pages {
            let replies = page.replies.iter();
            let (cells, scores): (Vec<Cell>, Vec<String>) = replies
                .map(|(cell, score)| (cell, score.to_string()))
                .unzip();
            let [moves, cells] = [&page.moves, &cells].map(|it| format::list(shape, it));
            writeln!(f, "{moves} {cells} {}", scores.join(","))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_impossible_row_is_refused() {
        for (row, cause) in [
            ("- 111,121 5", "line 2: each reply needs one score"),
            ("111 111 5", "line 2: that cell is already occupied"),
        ] {
            let text = format!("hypertac book 1 4x4x4 gravity\n{row}");
            let error = read(&text).err().unwrap().to_string();
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
