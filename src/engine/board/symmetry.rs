//! The maps of a board onto itself that take lines to lines.

use std::sync::OnceLock;

use super::grid::{Grid, MAX_WIDTH};
use crate::rules::{Board, Cell, Diagram, Player, Shape, Technique};

/// X's cells in rising order, then O's.
pub(crate) type Pieces = Vec<Cell>;

/// One symmetry: what each coordinate on each axis adds to the index of a cell's image.
type Terms = [[usize; MAX_WIDTH]; 4];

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
        let mut symmetries: Vec<Terms> = Vec::new();
        for layers in layer_orders(shape.width()) {
            for axes in permutations(shape.dimensions()) {
                for reversed in 0..1 << shape.dimensions() {
                    symmetries.push(terms(&layers, &axes, reversed));
                }
            }
        }
        let mut images = Vec::with_capacity(shape.cell_count() * symmetries.len());
        for cell in shape.cells() {
            let [x, y, z, w] = shape.coords(cell);
            for terms in &symmetries {
                images.push(Cell::from_index(
                    terms[0][x] + terms[1][y] + terms[2][z] + terms[3][w],
                ));
            }
        }
        Self {
            count: symmetries.len(),
            images,
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn image(&self, symmetry: usize, cell: Cell) -> Cell {
        self.images[cell.index() * self.count + symmetry]
    }

    /// The symmetries of the game itself: those that take every legal game to another.
    pub(crate) fn keeping_placement(&self, board: Board) -> Vec<usize> {
        let placement = board.rules().placement();
        let is_kept = |&symmetry: &usize| {
            placement.keeps_symmetry(board.shape(), &|cell| self.image(symmetry, cell))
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
        assert!(grid.board().rules().allows(Technique::AllSymmetries));
        let [x, o] = Player::BOTH.map(|player| grid.cells_owned(player).collect::<Vec<_>>());
        self.least(&x, &o)
    }

    pub(crate) fn least(&self, x: &[Cell], o: &[Cell]) -> (Pieces, usize) {
        // Only the symmetries that give the least first cell are worth sorting for.
        let mut firsts = vec![Cell::from_index(u16::MAX.into()); self.count];
        for cell in x {
            let images = &self.images[cell.index() * self.count..][..self.count];
            for (first, &image) in firsts.iter_mut().zip(images) {
                *first = image.min(*first);
            }
        }
        let least_first = firsts.iter().min();
        let mut least: Option<(Pieces, usize)> = None;
        let mut pieces = Pieces::new();
        for symmetry in (0..self.count).filter(|&symmetry| Some(&firsts[symmetry]) == least_first) {
            pieces.clear();
            pieces.extend(x.iter().map(|&cell| self.image(symmetry, cell)));
            pieces.sort_unstable();
            if let Some((least, _)) = &least
                && least[..x.len()] < pieces[..]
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

/// The position with these pieces, of which the first `x_count` are X's.
pub(crate) fn grid_of(board: Board, pieces: &[Cell], x_count: usize, to_move: Player) -> Grid {
    let (x, o) = pieces.split_at(x_count);
    let diagram = Diagram {
        x: x.to_vec(),
        o: o.to_vec(),
        to_move,
        flat: None,
    };
    Grid::from_diagram(board, &diagram)
}

/// The orders of the layers that keep opposite layers opposite. Those that are another one
/// backwards are left out, since reversing the axes gives them.
fn layer_orders(width: usize) -> Vec<Vec<usize>> {
    let last = width - 1;
    let mut orders = permutations(width);
    orders.retain(|order| order[0] < order[last]);
    orders.retain(|order| (0..width).all(|layer| order[layer] + order[last - layer] == last));
    orders
}

/// `reversed` has one bit for each axis.
fn terms(layers: &[usize], axes: &[usize], reversed: usize) -> Terms {
    let width = layers.len();
    let mut terms = Terms::default();
    for (axis, &new_axis) in axes.iter().enumerate() {
        let is_reversed = reversed & (1 << axis) != 0;
        for (coord, &layer) in layers.iter().enumerate() {
            let layer = if is_reversed {
                width - 1 - layer
            } else {
                layer
            };
            terms[axis][coord] = layer * width.pow(new_axis as u32);
        }
    }
    terms
}

fn permutations(length: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![Vec::new()];
    for item in 0..length {
        let mut longer_orders = Vec::new();
        for order in &orders {
            for place in (0..=item).rev() {
                let mut longer = order.clone();
                longer.insert(place, item);
                longer_orders.push(longer);
            }
        }
        orders = longer_orders;
    }
    orders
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
            for symmetry in (0..count).step_by(7) {
                for line in &lines {
                    let mut image: Vec<Cell> = map(symmetry, line);
                    image.sort_unstable();
                    assert!(lines.contains(&image[..]), "{shape}");
                }
            }
        }
    }
}
