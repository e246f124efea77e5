//! 3x3x3x3 with relay. A cell's bit is its index, so a flat board is nine bits, and a cell's place
//! among them is the number of the board that it sends to.

use std::sync::LazyLock;

use super::{
    bitboard::{Bitboard, MoveSet, members},
    network::Network,
};
use crate::{
    engine::board::grid::scramble,
    rules::{Board, Goal, Placement, Rules},
};

const CELLS: usize = 81;
const FLATS: usize = 9;
const FLAT: u16 = (1 << FLATS) - 1;
const ANYWHERE: u8 = FLATS as u8;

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
    let (board, mut thirds) = (
        Relay::board(),
        Thirds {
            partners: [0; CELLS],
            third: [[0; CELLS]; CELLS],
        },
    );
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
    full: u16,
    sent_to: u8,
    plies: u8,
}

impl Relay {
    /// The cells of a flat board from which the opponent cannot reply with a win.
    #[inline(always)]
    fn safe_in(&self, flat: usize, us: usize) -> u16 {
        let (hot, empty, home) = (self.hot[1 - us], self.empty[flat], 1 << flat);
        let threats = self.threats[1 - us][flat];
        // A move that sends to its own board may fill that board, or the only threat in it.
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
        // A move that sends to a full board is safe only if it leaves no threat anywhere.
        let blocks_all = if hot == 0 {
            FLAT
        } else if hot == home && threats.is_power_of_two() {
            threats
        } else {
            0
        };
        empty
            & (!hot & !self.full & !home
                | self.full & blocks_all
                | if is_home_safe { home } else { 0 })
    }

    #[inline(always)]
    fn legal_part(&self, in_flat: impl Fn(usize) -> u16) -> MoveSet {
        let placed = |flat: usize| MoveSet::from(in_flat(flat)) << (FLATS * flat);
        if self.sent_to == ANYWHERE {
            (0..FLATS).map(placed).sum()
        } else {
            placed(self.sent_to.into())
        }
    }
}

impl Bitboard for Relay {
    const CELLS: usize = CELLS;
    const FEATURES: usize = FLAT_FEATURES + 2 * FLATS * STATES_OF_FLAT;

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
            Network::read(
                include_str!("../../../assets/networks/3x3x3x3-relay.txt"),
                Relay::FEATURES,
            )
            .expect("the built-in network is well formed")
        });
        &NETWORK
    }

    fn empty(_: &Network) -> Self {
        let (pieces, empty, threats) = ([0; 2], [FLAT; FLATS], [[0; FLATS]; 2]);
        Self {
            pieces,
            empty,
            threats,
            hot: [0; 2],
            full: 0,
            sent_to: ANYWHERE,
            plies: 0,
        }
    }

    #[inline(always)]
    fn after(&self, cell: usize, _: &Network) -> Self {
        let (mut next, thirds, us) = (*self, &*THIRDS, self.plies() % 2);
        let (flat, place) = (cell / FLATS, cell % FLATS);
        next.pieces[us] |= 1 << cell;
        next.empty[flat] &= !(1 << place);
        next.full |= u16::from(next.empty[flat] == 0) << flat;
        for side in 0..2 {
            next.threats[side][flat] &= !(1 << place);
            next.hot[side] &= !(u16::from(next.threats[side][flat] == 0) << flat);
        }
        for partner in members(self.pieces[us] & thirds.partners[cell]) {
            let third = usize::from(thirds.third[cell][partner]);
            let threat = next.empty[third / FLATS] & 1 << (third % FLATS);
            next.threats[us][third / FLATS] |= threat;
            next.hot[us] |= u16::from(threat != 0) << (third / FLATS);
        }
        next.sent_to = if next.empty[place] == 0 {
            ANYWHERE
        } else {
            place as u8
        };
        next.plies += 1;
        next
    }

    #[inline(always)]
    fn plies(&self) -> usize {
        self.plies.into()
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let [x, o] = self.pieces;
        let rest = (x >> 64 | o >> 64 << 20) as u64 | u64::from(self.sent_to) << 40;
        scramble(scramble(scramble(x as u64) ^ o as u64) ^ rest)
    }

    #[inline(always)]
    fn wins(&self) -> MoveSet {
        self.legal_part(|flat| self.threats[self.plies() % 2][flat])
    }

    #[inline(always)]
    fn safe_moves(&self) -> MoveSet {
        self.legal_part(|flat| self.safe_in(flat, self.plies() % 2))
    }

    #[inline(always)]
    fn features(&self, mut each: impl FnMut(usize)) {
        let (us, sent_to) = (self.plies() % 2, usize::from(self.sent_to));
        for side in 0..2 {
            members(self.pieces[side]).for_each(|cell| each(side * CELLS + cell));
            let mut threats = 0;
            for flat in 0..FLATS {
                let safe = (self.empty[flat] & !self.hot[1 - side]).count_ones() as usize;
                let state = 2 * safe + usize::from(self.hot[side] >> flat & 1);
                each(FLAT_FEATURES + (side * FLATS + flat) * STATES_OF_FLAT + state);
                threats |= MoveSet::from(self.threats[side][flat]) << (FLATS * flat);
            }
            members(threats).for_each(|cell| each(THREAT_FEATURES + side * CELLS + cell));
        }
        let choices = (self.safe_moves().count_ones() as usize).min(FLATS);
        each(SENT_FEATURES + (us * (FLATS + 1) + sent_to) * (FLATS + 1) + choices);
    }
}
