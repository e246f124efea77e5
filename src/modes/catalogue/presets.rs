//! The named games.

use crate::{
    engine::{openings::has_fair_starts, swap::FirstMoves},
    rules::{Board, Goal, Placement, Rules},
    view::View,
};

/// How the first move's advantage is evened out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fairness {
    Plain,
    FairStart,
    Swap,
}

impl Fairness {
    pub fn is_offered(self, board: Board) -> bool {
        match self {
            Self::Plain => true,
            Self::FairStart => has_fair_starts(board),
            Self::Swap => FirstMoves::built_in(board).is_some(),
        }
    }
}

pub struct GamePreset {
    pub name: &'static str,
    pub sentence: &'static str,
    /// Both sides' moves in a typical game between average players.
    pub moves: usize,
    /// Whether, from its start, neither side has an edge worth naming.
    pub is_fair: bool,
    width: usize,
    dimensions: usize,
    rules: Rules,
    pub fairness: Fairness,
    pub view: View,
    pub is_against_computer: bool,
}

pub(super) const TESSERACT: GamePreset = GamePreset {
    name: "Tesseract",
    sentence: "Three in a row in 4D: the place to start.",
    moves: 7,
    is_fair: false,
    width: 3,
    dimensions: 4,
    rules: Rules::new(Goal::Classic),
    fairness: Fairness::Plain,
    view: View::Whole,
    is_against_computer: false,
};

pub const RELAY: GamePreset = GamePreset {
    name: "Relay",
    sentence: "In 4D, each move decides where the next must go.",
    moves: 20,
    is_fair: true,
    rules: Rules::new(Goal::Classic).with_placement(Placement::Relay),
    fairness: Fairness::Swap,
    ..TESSERACT
};

pub(super) const SCORE_FOUR: GamePreset = GamePreset {
    name: "Score Four",
    sentence: "Four in a row in a cube, where the pieces fall.",
    moves: 40,
    is_fair: true,
    width: 4,
    dimensions: 3,
    rules: Rules::new(Goal::Classic).with_placement(Placement::Gravity),
    ..TESSERACT
};

pub(super) const QUBIC: GamePreset = GamePreset {
    name: "Qubic",
    sentence: "Four in a row in a cube. X's win is hard to find.",
    moves: 35,
    width: 4,
    dimensions: 3,
    ..TESSERACT
};

pub(super) const GRAND: GamePreset = GamePreset {
    name: "Grand",
    sentence: "Four in a row in 4D, with threats from everywhere.",
    moves: 25,
    width: 4,
    ..TESSERACT
};

/// The fair games come first.
pub const GAME_PRESETS: [GamePreset; 9] = [
    RELAY,
    SCORE_FOUR,
    GamePreset {
        name: "Cascade",
        sentence: "Score Four in 4D, with 64 columns and 520 lines.",
        moves: 25,
        dimensions: 4,
        fairness: Fairness::FairStart,
        ..SCORE_FOUR
    },
    GamePreset {
        name: "Contest",
        sentence: "Fill all 80 cells, and the most lines wins.",
        moves: 80,
        is_fair: true,
        rules: Rules::new(Goal::MostLines).with_no_centre(true),
        fairness: Fairness::FairStart,
        ..TESSERACT
    },
    TESSERACT,
    GamePreset {
        name: "Three boards",
        sentence: "Three stacked boards, with the centre banned.",
        dimensions: 3,
        rules: Rules::new(Goal::Classic).with_no_centre(true),
        view: View::Flat,
        is_against_computer: true,
        ..TESSERACT
    },
    QUBIC,
    GRAND,
    GamePreset {
        name: "Plain 3x3",
        sentence: "The game you know: a draw unless someone slips.",
        moves: 9,
        dimensions: 2,
        ..TESSERACT
    },
];

impl GamePreset {
    pub fn board(&self) -> Board {
        Board::of(self.width, self.dimensions, self.rules)
    }
}
