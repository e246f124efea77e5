//! The maps of a board onto itself that take lines to lines.

use std::sync::OnceLock;

use super::{bits::CellSet, grid::Grid, technique::Technique};
use crate::rules::{Board, Cell, Player, Shape};

/// X's cells in rising order, then O's.
pub(crate) type Pieces = Vec<Cell>;

pub(crate) struct Symmetries {
    count: usize,
    /// Each cell's image under every symmetry in turn.
    images: Vec<Cell>,
}

impl Symmetries {
    pub(crate) fn of(shape: Shape) -> &'static Self {
        static TABLES: [[OnceLock<Symmetries>; 3]; 3] =
            [const { [const { OnceLock::new() }; 3] }; 3];
        TABLES[shape.width() - 3][shape.dimensions() - 2].get_or_init(|| Self::build(shape))
    }

    /// A symmetry reorders the axes, reverses some, and reorders the layers of all alike so that
    /// opposite layers stay opposite.
    fn build(shape: Shape) -> Self {
        let (width, dimensions, last) = (shape.width(), shape.dimensions(), shape.width() - 1);
        let mut layer_orders = permutations(width);
        layer_orders.retain(|order| {
            order[0] < order[last] && (0..width).all(|i| order[i] + order[last - i] == last)
        });
        // For each symmetry, what each coordinate on each axis adds to the image's index.
        let mut terms: Vec<[[usize; 5]; 4]> = Vec::new();
        for layers in &layer_orders {
            for axes in permutations(dimensions) {
                for reversed in 0..1usize << dimensions {
                    let mut term = [[0; 5]; 4];
                    for (axis, coord) in
                        (0..dimensions).flat_map(|axis| (0..width).map(move |coord| (axis, coord)))
                    {
                        let layer = if reversed >> axis & 1 == 1 {
                            last - layers[coord]
                        } else {
                            layers[coord]
                        };
                        term[axis][coord] = layer * width.pow(axes[axis] as u32);
                    }
                    terms.push(term);
                }
            }
        }
        let images_of = |cell| {
            let [x, y, z, w] = shape.coords(cell);
            terms.iter().map(move |term| {
                Cell::from_index(term[0][x] + term[1][y] + term[2][z] + term[3][w])
            })
        };
        Self {
            count: terms.len(),
            images: shape.cells().flat_map(images_of).collect(),
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn image(&self, symmetry: usize, cell: Cell) -> Cell {
        self.images[cell.index() * self.count + symmetry]
    }

    /// The symmetries of the game itself: those that take every legal pair of first moves to
    /// another.
    pub(crate) fn keeping_placement(&self, board: Board) -> Vec<usize> {
        let grid = Grid::from_moves(board, []);
        let is_kept = |&symmetry: &usize| {
            let image = |cells: CellSet| {
                cells
                    .cells()
                    .map(|cell| self.image(symmetry, cell).index())
                    .collect()
            };
            let keeps_replies = |cell| {
                grid.legal_after(self.image(symmetry, cell)) == image(grid.legal_after(cell))
            };
            Technique::AllSymmetries.holds_for(board.rules())
                || grid.legal() == image(grid.legal()) && grid.legal().cells().all(keeps_replies)
        };
        (0..self.count).filter(is_kept).collect()
    }

    /// The symmetries that leave a position as it is.
    pub(crate) fn fixing(&self, grid: &Grid) -> Vec<usize> {
        let mut symmetries: Vec<usize> = (0..self.count).collect();
        for player in Player::BOTH {
            for cell in grid.cells_owned(player) {
                symmetries.retain(|&symmetry| grid.owns(player, self.image(symmetry, cell)));
            }
        }
        symmetries
    }

    /// The least image of a position, and a symmetry that gives it.
    pub(crate) fn least_of(&self, grid: &Grid) -> (Pieces, usize) {
        Technique::AllSymmetries.require(grid.board().rules());
        let [x, o] = Player::BOTH.map(|player| grid.cells_owned(player).collect::<Vec<_>>());
        self.least(&x, &o)
    }

    pub(crate) fn least(&self, x: &[Cell], o: &[Cell]) -> (Pieces, usize) {
        // Only the symmetries that give the least first cell are worth sorting for.
        let mut firsts = vec![Cell::from_index(u16::MAX.into()); self.count];
        for cell in x {
            let images = &self.images[cell.index() * self.count..][..self.count];
            firsts
                .iter_mut()
                .zip(images)
                .for_each(|(first, &image)| *first = image.min(*first));
        }
        let least_first = firsts.iter().min();
        let mut least: Option<(Pieces, usize)> = None;
        let mut pieces = Pieces::new();
        for symmetry in (0..self.count).filter(|&symmetry| Some(&firsts[symmetry]) == least_first) {
            pieces.clear();
            pieces.extend(x.iter().map(|&cell| self.image(symmetry, cell)));
            pieces.sort_unstable();
            if least
                .as_ref()
                .is_some_and(|(least, _)| least[..x.len()] < pieces[..])
            {
                continue;
            }
            pieces.extend(o.iter().map(|&cell| self.image(symmetry, cell)));
            pieces[x.len()..].sort_unstable();
            if least.as_ref().is_none_or(|(least, _)| pieces < *least) {
                least = Some((pieces.clone(), symmetry));
            }
        }
        least.unwrap_or_default()
    }
}

/// The moves that lead to these pieces, X's and O's by turns.
pub(crate) fn interleave(pieces: &[Cell]) -> impl Iterator<Item = Cell> {
    (0..pieces.len()).map(|ply| pieces[ply / 2 + ply % 2 * pieces.len().div_ceil(2)])
}

fn permutations(length: usize) -> Vec<Vec<usize>> {
    let insert = |orders: Vec<Vec<usize>>, item: usize| {
        let at_each_place = |order: &Vec<usize>| -> Vec<Vec<usize>> {
            (0..=item)
                .rev()
                .map(|place| [&order[..place], &[item], &order[place..]].concat())
                .collect()
        };
        orders.iter().flat_map(at_each_place).collect()
    };
    (0..length).fold(vec![Vec::new()], insert)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_symmetry_is_there_once_and_keeps_lines_whole() {
        for (shape, count) in [
            ("3^2", 8),
            ("3^3", 48),
            ("3^4", 384),
            ("4^3", 192),
            ("4^4", 1536),
            ("5^3", 192),
        ] {
            let board = Board::classic(shape.parse().unwrap());
            let symmetries = Symmetries::of(board.shape());
            let map = |symmetry, cells: &[Cell]| {
                cells
                    .iter()
                    .map(|&cell| symmetries.image(symmetry, cell))
                    .collect()
            };
            let cells: Vec<Cell> = board.shape().cells().collect();
            let distinct: HashSet<Vec<Cell>> = (0..symmetries.count)
                .map(|symmetry| map(symmetry, &cells))
                .collect();
            assert_eq!(
                (symmetries.count, distinct.len()),
                (count, count),
                "{shape}"
            );

            let lines: HashSet<&[Cell]> = board.lines().map(|line| board.cells_of(line)).collect();
            for (symmetry, line) in (0..count)
                .step_by(7)
                .flat_map(|s| lines.iter().map(move |line| (s, line)))
            {
                let mut image: Vec<Cell> = map(symmetry, line);
                image.sort_unstable();
                assert!(lines.contains(&image[..]), "{shape}");
            }
        }
    }
}
