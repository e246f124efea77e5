//! The forms that start a game, and the named games that fill them in.

use crate::{
    clock::TimeControl,
    engine::openings::fair_start,
    rules::{Board, Goal, Player, Rules, Shape},
    table::{Seat, Setup},
    view::View,
};

pub struct GamePreset {
    pub name: &'static str,
    pub sentence: &'static str,
    width: usize,
    dimensions: usize,
    rules: Rules,
    pub view: View,
    is_against_computer: bool,
}

const CLASSIC: GamePreset = GamePreset {
    name: "Tesseract",
    sentence: "Three in a row in 4D: the place to start, though X has a winning trick.",
    width: 3,
    dimensions: 4,
    rules: Rules::new(Goal::Classic),
    view: View::Whole,
    is_against_computer: false,
};

pub const GAME_PRESETS: [GamePreset; 6] = [
    CLASSIC,
    GamePreset {
        name: "Contest",
        sentence: "Fill all 80 cells around the banned centre, and the most lines wins: a long game.",
        rules: Rules::new(Goal::MostLines).with_no_centre(true),
        ..CLASSIC
    },
    GamePreset {
        name: "Three boards",
        sentence: "Three stacked boards with no centre and 36 lines: short, and X can always win.",
        dimensions: 3,
        rules: Rules::new(Goal::Classic).with_no_centre(true),
        view: View::Flat,
        is_against_computer: true,
        ..CLASSIC
    },
    GamePreset {
        name: "Qubic",
        sentence: "Four in a row in a cube: X can force a win, but hardly anyone can see how.",
        width: 4,
        dimensions: 3,
        ..CLASSIC
    },
    GamePreset {
        name: "Grand",
        sentence: "Four in a row on 256 cells and 520 lines, where threats come from everywhere.",
        width: 4,
        ..CLASSIC
    },
    GamePreset {
        name: "Plain 3x3",
        sentence: "The game you already know: a draw unless someone slips.",
        dimensions: 2,
        ..CLASSIC
    },
];

impl GamePreset {
    pub fn board(&self) -> Board {
        let shape = Shape::new(self.width, self.dimensions).unwrap_or_default();
        Board::new(shape, self.rules).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerForm {
    /// Empty for the usual one.
    pub name: String,
    pub seat: Seat,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameForm {
    pub board: Board,
    pub players: [PlayerForm; 2],
    pub time: Option<TimeControl>,
    pub fair_start: bool,
    /// `None` keeps the view that is showing.
    pub view: Option<View>,
    /// O is the computer only because a preset said so, and another preset undoes that.
    has_preset_opponent: bool,
}

impl GameForm {
    pub fn like(setup: &Setup) -> Self {
        let player = |player: Player| {
            let (seat, name) = (setup.seats[player.index()], &setup.names[player.index()]);
            let is_usual = seat != Seat::Human || Player::BOTH.iter().any(|&side| *name == seat.default_name(side));
            PlayerForm { name: if is_usual { String::new() } else { name.clone() }, seat }
        };
        Self {
            board: setup.board,
            players: Player::BOTH.map(player),
            time: setup.time,
            fair_start: !setup.opening.is_empty(),
            view: None,
            has_preset_opponent: false,
        }
    }

    pub fn choose(&mut self, preset: &GamePreset) {
        self.board = preset.board();
        self.view = Some(preset.view);
        self.fair_start = preset.rules.goal() == Goal::MostLines;
        if std::mem::take(&mut self.has_preset_opponent) {
            self.players[1].seat = Seat::Human;
        }
        if preset.is_against_computer {
            self.players[0].seat = Seat::Human;
            self.has_preset_opponent = self.players[1].seat == Seat::Human;
            if self.has_preset_opponent {
                self.players[1].seat = Seat::Computer(Seat::USUAL_LEVEL);
            }
        }
    }

    /// The centre stays in play on a board that has none.
    pub fn set_board(&mut self, shape: Shape, rules: Rules) {
        self.board = Board::new(shape, rules.with_no_centre(rules.no_centre() && shape.centre().is_some()))
            .unwrap_or(self.board);
    }

    /// `lot` picks the opening of a fair start.
    pub fn setup(&self, lot: u64) -> Setup {
        let name = |player: Player| match &self.players[player.index()] {
            PlayerForm { name, seat: Seat::Human } if !name.trim().is_empty() => name.trim().to_owned(),
            PlayerForm { seat, .. } => seat.default_name(player),
        };
        let seats = [self.players[0].seat, self.players[1].seat];
        let opening = fair_start(self.board, lot).filter(|_| self.fair_start).unwrap_or_default().to_vec();
        Setup { seats, opening, names: Player::BOTH.map(name), time: self.time, ..Setup::new(self.board) }
    }
}

/// Where a new room lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    LocalNetwork,
    ThisMachine,
    /// Someone's `hypertac serve`, at the form's address.
    Server,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OnlineForm {
    pub is_hosting: bool,
    pub name: String,
    pub address: String,
    pub code: String,
    pub venue: Venue,
    pub game: GameForm,
    /// Why the last try failed.
    pub error: String,
}

impl OnlineForm {
    pub fn new(name: &str, setup: &Setup) -> Self {
        Self {
            is_hosting: true,
            name: name.to_owned(),
            address: String::new(),
            code: String::new(),
            venue: Venue::LocalNetwork,
            game: GameForm::like(setup),
            error: String::new(),
        }
    }
}
