//! Writes an opening book, main lines first.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{
    engine::{
        coach::best_lines,
        play::{book::Book, engine::Engine},
        search::limits::Limits,
    },
    rules::{Board, Cell, Position},
};

const REPLIES: usize = 3;
/// What one more ply costs a line, in the hundredths that a worse move costs it.
const PLY_COST: i32 = 4;
/// The main lines cost so little that they would otherwise take every page.
const MOST_PLIES: usize = 10;
/// A guess never reaches this, so it is a proof, and needs no more pages.
const PROOF: i8 = 100;

/// Searches so many positions, for so many nodes each. The next is always the one that the least
/// has been given away to reach.
pub fn write_book(board: Board, pages: usize, nodes: u64, mut on_page: impl FnMut(usize)) -> Book {
    let mut book = Book::new(board);
    let mut waiting: BinaryHeap<Reverse<(i32, Vec<Cell>)>> = BinaryHeap::new();
    waiting.push(Reverse((0, Vec::new())));
    while book.pages.len() < pages
        && let Some(Reverse((cost, moves))) = waiting.pop()
    {
        let position = Position::from_moves(board, &moves).expect("the search's moves are legal");
        if position.outcome().is_some() || !book.replies(&position).is_empty() {
            continue;
        }
        let replies = search(&position, nodes);
        let (_, best) = replies[0];
        for &(cell, score) in &replies {
            if score.abs() < PROOF && moves.len() + 1 < MOST_PLIES {
                let cost = cost + PLY_COST + i32::from(best) - i32::from(score);
                waiting.push(Reverse((cost, [&moves[..], &[cell]].concat())));
            }
        }
        book.add(&position, replies);
        on_page(book.pages.len());
    }
    back_up(&mut book, board);
    book
}

fn search(position: &Position, nodes: u64) -> Vec<(Cell, i8)> {
    let engine = &mut Engine::new().threads(1);
    let found = best_lines(
        engine,
        position,
        REPLIES,
        Limits::new().nodes(nodes),
        |_| {},
    );
    let worths = found.lines.iter().map(|line| line.worth);
    worths
        .map(|worth| (worth.cell, (100.0 * worth.score).round() as i8))
        .collect()
}

/// A reply that leads to another page is worth what that page's best is, the deepest first.
fn back_up(book: &mut Book, board: Board) {
    let mut places: Vec<usize> = (0..book.pages.len()).collect();
    places.sort_by_key(|&place| Reverse(book.pages[place].moves.len()));
    for place in places {
        let mut page = book.pages[place].clone();
        for (cell, score) in &mut page.replies {
            let next = Position::from_moves(board, &[&page.moves[..], &[*cell]].concat());
            if let Some(&(_, answer)) = book.replies(&next.expect("it is legal")).first() {
                // The answers that the page leaves out were only guessed to be worse.
                *score = (-answer).min(PROOF - 1);
            }
        }
        page.replies.sort_by_key(|&(_, score)| Reverse(score));
        book.pages[place] = page;
    }
}
