//! 3x3x3x3 with relay. A cell's bit is its index, so a flat board is nine bits, and a cell's place
//! among them is the number of the board that it sends to.

use std::sync::LazyLock;

use super::{bitboard::Bitboard, network::Network};
use crate::{
    engine::{
        board::{
            grid::scramble,
            tactics::{MoveSet, Tactics, members},
        },
        data::asset::asset,
    },
    rules::{Board, Flat, Goal, Placement, Rules},
};

const CELLS: usize = 81;
const FLATS: usize = 9;
/// Every cell of one flat board, or every flat board.
const FLAT: u16 = (1 << FLATS) - 1;
const ANYWHERE: u8 = FLATS as u8;

// Where each kind of feature starts. The pieces come first.
const THREAT_FEATURES: usize = 2 * CELLS;
const SENT_FEATURES: usize = THREAT_FEATURES + 2 * CELLS;
const FLAT_FEATURES: usize = SENT_FEATURES + 2 * (FLATS + 1) * (FLATS + 1);
/// Whether the side has a threat there, and how many safe cells.
const STATES_OF_FLAT: usize = 2 * (FLATS + 1);

struct Thirds {
    /// For each cell, those that share a line with it.
    partners: [MoveSet; CELLS],
    /// The cell that completes the line through two others.
    third: [[u8; CELLS]; CELLS],
}

static THIRDS: LazyLock<Thirds> = LazyLock::new(|| {
    let board = Relay::board();
    let mut thirds = Thirds {
        partners: [0; CELLS],
        third: [[0; CELLS]; CELLS],
    };
    for cells in board.lines().map(|line| board.cells_of(line)) {
        for order in [
            [0, 1, 2],
            [1, 0, 2],
            [0, 2, 1],
            [2, 0, 1],
            [1, 2, 0],
            [2, 1, 0],
        ] {
            let [first, second, third] = order.map(|step| cells[step].index());
            thirds.partners[first] |= 1 << second;
            thirds.third[first][second] = third as u8;
        }
    }
    thirds
});

#[derive(Clone, Copy)]
pub(crate) struct Relay {
    pieces: [MoveSet; 2],
    /// By flat board.
    empty: [u16; FLATS],
    /// By side and flat board: the empty cells that would complete a line.
    threats: [[u16; FLATS]; 2],
    /// By side, the boards in which it has a threat.
    hot: [u16; 2],
    /// The boards with no empty cell.
    full: u16,
    sent_to: u8,
    piece_count: u8,
}

impl Relay {
    /// The cells of a flat board from which the opponent cannot reply with a win.
    #[inline(always)]
    fn safe_in(&self, flat: usize, us: usize) -> u16 {
        let hot = self.hot[1 - us];
        let threats = self.threats[1 - us][flat];
        let empty = self.empty[flat];
        // The cell that sends back to its own board.
        let home = 1 << flat;

        // 1. A move that sends to another board with room is safe if no threat is there.
        let to_cold_board = !hot & !self.full & !home;

        // 2. A move that sends to a full board is safe only if it leaves no threat anywhere.
        let blocks_all = if hot == 0 {
            FLAT
        } else if hot == home && threats.is_power_of_two() {
            threats
        } else {
            0
        };
        let to_full_board = self.full & blocks_all;

        // 3. A move that sends to its own board may fill that board, or the only threat in it.
        let hot_after_home = if threats & !home == 0 {
            hot & !home
        } else {
            hot
        };
        let is_home_safe = if empty == home {
            hot_after_home == 0
        } else {
            hot_after_home & home == 0
        };
        let to_own_board = if is_home_safe { home } else { 0 };

        empty & (to_cold_board | to_full_board | to_own_board)
    }

    /// Gathers the cells that `in_flat` picks from each board that may be played in.
    #[inline(always)]
    fn legal_part(&self, in_flat: impl Fn(usize) -> u16) -> MoveSet {
        let placed = |flat: usize| MoveSet::from(in_flat(flat)) << (FLATS * flat);
        if self.sent_to == ANYWHERE {
            (0..FLATS).map(placed).sum()
        } else {
            placed(self.sent_to.into())
        }
    }

    #[inline(always)]
    fn with(&self, us: usize, cell: usize) -> Self {
        let thirds = &*THIRDS;
        let flat = cell / FLATS;
        let place = cell % FLATS;
        let mut next = *self;

        // 1. Fill the cell. A threat on it is gone, whoever had it.
        next.pieces[us] |= 1 << cell;
        next.piece_count += 1;
        next.empty[flat] &= !(1 << place);
        next.full |= bit_if(next.empty[flat] == 0, flat);
        for side in 0..2 {
            next.threats[side][flat] &= !(1 << place);
            next.hot[side] &= !bit_if(next.threats[side][flat] == 0, flat);
        }

        // 2. With each of our pieces on a line through it, it threatens the third cell if that is
        //    empty.
        for partner in members(self.pieces[us] & thirds.partners[cell]) {
            let third = usize::from(thirds.third[cell][partner]);
            let threat = next.empty[third / FLATS] & (1 << (third % FLATS));
            next.threats[us][third / FLATS] |= threat;
            next.hot[us] |= bit_if(threat != 0, third / FLATS);
        }

        // 3. Send the opponent on.
        next.sent_to = if next.empty[place] == 0 {
            ANYWHERE
        } else {
            place as u8
        };
        next
    }
}

impl Tactics for Relay {
    const CELLS: usize = CELLS;

    #[inline(always)]
    fn piece_count(&self) -> usize {
        self.piece_count.into()
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let [first, second] = self.pieces;
        // The 17 cells of each side that do not fit in 64 bits, and the board sent to.
        let high_cells = (first >> 64) | ((second >> 64) << 20);
        let rest = high_cells as u64 | (u64::from(self.sent_to) << 40);
        scramble(scramble(scramble(first as u64) ^ second as u64) ^ rest)
    }

    #[inline(always)]
    fn wins(&self) -> MoveSet {
        self.legal_part(|flat| self.threats[self.side_to_move()][flat])
    }

    #[inline(always)]
    fn safe_moves(&self) -> MoveSet {
        self.legal_part(|flat| self.safe_in(flat, self.side_to_move()))
    }

    #[inline(always)]
    fn played(&self, cell: usize) -> Self {
        self.with(self.side_to_move(), cell)
    }
}

impl Bitboard for Relay {
    type Tactics = Self;

    const FEATURES: usize = FLAT_FEATURES + 2 * FLATS * STATES_OF_FLAT;
    const GLANCE_DEPTH: u16 = 3;

    fn board() -> Board {
        static BOARD: LazyLock<Board> = LazyLock::new(|| {
            Board::of(
                3,
                4,
                Rules::new(Goal::Classic).with_placement(Placement::Relay),
            )
        });
        *BOARD
    }

    fn built_in() -> &'static Network {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            asset!("networks/3x3x3x3-relay.txt").read(|text| Network::read(text, Relay::FEATURES))
        });
        &NETWORK
    }

    fn empty(_: &Network) -> Self {
        Self {
            pieces: [0; 2],
            empty: [FLAT; FLATS],
            threats: [[0; FLATS]; 2],
            hot: [0; 2],
            full: 0,
            sent_to: ANYWHERE,
            piece_count: 0,
        }
    }

    #[inline(always)]
    fn with_piece(&self, side: usize, cell: usize, _: &Network) -> Self {
        self.with(side, cell)
    }

    fn sent_to(self, flat: Option<Flat>) -> Self {
        Self {
            sent_to: flat.map_or(ANYWHERE, |flat| flat.0 as u8),
            ..self
        }
    }

    #[inline(always)]
    fn tactics(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn features(&self, mut each: impl FnMut(usize)) {
        for side in 0..2 {
            for cell in members(self.pieces[side]) {
                each(side * CELLS + cell);
            }
            let mut threats = 0;
            for flat in 0..FLATS {
                let safe = (self.empty[flat] & !self.hot[1 - side]).count_ones() as usize;
                let state = 2 * safe + usize::from((self.hot[side] >> flat) & 1);
                each(FLAT_FEATURES + (side * FLATS + flat) * STATES_OF_FLAT + state);
                threats |= MoveSet::from(self.threats[side][flat]) << (FLATS * flat);
            }
            for cell in members(threats) {
                each(THREAT_FEATURES + side * CELLS + cell);
            }
        }
        let choices = (self.safe_moves().count_ones() as usize).min(FLATS);
        let sent = self.side_to_move() * (FLATS + 1) + usize::from(self.sent_to);
        each(SENT_FEATURES + sent * (FLATS + 1) + choices);
    }
}

/// One bit or none, without a branch, which the processor would often mispredict here.
#[inline(always)]
fn bit_if(condition: bool, bit: usize) -> u16 {
    u16::from(condition) << bit
}
