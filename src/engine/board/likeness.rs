//! Positions and moves that are the same but for a symmetry of the game.
//!
//! Whatever is stored about a position is filed under its own key, as it stands. A reader looks
//! under the key of each image, so filing costs nothing extra on a board with many symmetries.

use std::{
    hash::BuildHasher,
    sync::{Arc, Mutex, PoisonError},
};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{grid::scramble, symmetry::Symmetries};
use crate::rules::{Board, Cell, Flat, Player, Position};

/// A position as one of the game's symmetries shows it.
pub struct Image {
    pub key: u64,
    board: Board,
    symmetry: usize,
}

impl Image {
    pub(crate) fn of(&self, cell: Cell) -> Cell {
        Symmetries::of(self.board.shape()).image(self.symmetry, cell)
    }

    /// For each cell of the image, by its index, the cell of the position itself.
    pub fn originals(&self) -> Vec<Cell> {
        let shape = self.board.shape();
        let mut originals = vec![Cell::default(); shape.cell_count()];
        for cell in shape.cells() {
            originals[self.of(cell).index()] = cell;
        }
        originals
    }
}

/// Each different image once, the position itself first.
pub fn images(position: &Position) -> Vec<Image> {
    let mut seen = FxHashSet::default();
    let mut images = all_images(position);
    images.retain(|image| seen.insert(image.key));
    images
}

/// The legal moves, in groups that lead to the same position but for a symmetry. Each group is in
/// order of index.
pub fn move_classes(position: &Position) -> Vec<Vec<Cell>> {
    let mut unmoved = all_images(position);
    let own_key = unmoved[0].key;
    unmoved.retain(|image| image.key == own_key);

    let mut is_classed = vec![false; position.board().shape().cell_count()];
    let mut classes = Vec::new();
    for cell in position.legal_moves() {
        if is_classed[cell.index()] {
            continue;
        }
        let mut class: Vec<Cell> = unmoved.iter().map(|image| image.of(cell)).collect();
        class.sort_unstable();
        class.dedup();
        for alike in &class {
            is_classed[alike.index()] = true;
        }
        classes.push(class);
    }
    classes
}

/// It differs between boards, and is the same however the position was reached. It is not stable
/// between releases.
pub fn key_of(position: &Position) -> u64 {
    key(position, &pieces_of(position), position.sent_to(), |cell| {
        cell
    })
}

/// Each move of a game, after the key of the position that it was played in.
pub fn keyed_moves(game: &Position) -> Vec<(u64, Cell)> {
    let mut position = game.start();
    let mut pieces_key = key(&position, &pieces_of(&position), None, |cell| cell);
    let mut moves = Vec::with_capacity(game.moves().len());
    for &cell in game.moves() {
        moves.push((pieces_key ^ flat_key(position.sent_to()), cell));
        let mover = position.turn();
        pieces_key ^= piece_key(cell, mover) ^ turn_key(mover) ^ turn_key(mover.opponent());
        position.play(cell).expect("these moves have been played");
    }
    moves
}

/// One for each symmetry.
pub(crate) fn all_images(position: &Position) -> Vec<Image> {
    let board = position.board();
    let shape = board.shape();
    let symmetries = Symmetries::of(shape);
    let pieces = pieces_of(position);
    let in_flat = position
        .sent_to()
        .and_then(|flat| shape.cells_in(flat).next());
    let image = |&symmetry: &usize| {
        let image_of = |cell: Cell| symmetries.image(symmetry, cell);
        let flat = in_flat.map(|cell| shape.flat_of(image_of(cell)));
        Image {
            key: key(position, &pieces, flat, image_of),
            board,
            symmetry,
        }
    };
    symmetries_of_game(board).iter().map(image).collect()
}

/// The first leaves every cell where it is.
fn symmetries_of_game(board: Board) -> Arc<[usize]> {
    static FOUND: Mutex<Vec<(Board, Arc<[usize]>)>> = Mutex::new(Vec::new());
    let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, kept)) = found.iter().find(|(known, _)| *known == board) {
        return Arc::clone(kept);
    }
    let kept: Arc<[usize]> = Symmetries::of(board.shape())
        .keeping_placement(board)
        .into();
    found.push((board, Arc::clone(&kept)));
    kept
}

fn pieces_of(position: &Position) -> Vec<(Cell, Player)> {
    let cells = position.board().shape().cells();
    cells
        .filter_map(|cell| Some((cell, position.owner(cell)?)))
        .collect()
}

fn key(
    position: &Position,
    pieces: &[(Cell, Player)],
    flat: Option<Flat>,
    image_of: impl Fn(Cell) -> Cell,
) -> u64 {
    let board = position.board();
    let mut key = scramble(FxBuildHasher.hash_one((board.shape(), board.rules())));
    for &(cell, owner) in pieces {
        key ^= piece_key(image_of(cell), owner);
    }
    key ^ turn_key(position.turn()) ^ flat_key(flat)
}

fn piece_key(cell: Cell, owner: Player) -> u64 {
    scramble((1 << 16) + 2 * cell.index() as u64 + owner.index() as u64)
}

fn turn_key(mover: Player) -> u64 {
    scramble((2 << 16) + mover.index() as u64)
}

fn flat_key(flat: Option<Flat>) -> u64 {
    flat.map_or(0, |flat| scramble((3 << 16) + flat.0 as u64))
}
