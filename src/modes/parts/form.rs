//! The form that starts a game, and the named games that fill it in.

use crate::{
    engine::openings::fair_start,
    game::{Contestant, Controller, Game, Series, Setup, Table, TimeControl},
    rules::{Board, Goal, Player, Rules, Shape},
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
pub struct GameForm {
    pub board: Board,
    /// An empty name stands for the usual one.
    pub players: [Contestant; 2],
    pub time: Option<TimeControl>,
    pub fair_start: bool,
    /// `None` keeps the view that is showing.
    pub view: Option<View>,
    /// O is the computer only because a preset said so, and another preset undoes that.
    pub has_preset_opponent: bool,
}

impl GameForm {
    pub fn like(table: &Table) -> Self {
        let player = |Contestant { name, controller }: Contestant| {
            let is_usual = Player::BOTH.iter().any(|&side| name == controller.default_name(side));
            Contestant { name: if is_usual { String::new() } else { name }, controller }
        };
        let setup = table.game.setup();
        Self {
            board: setup.board(),
            players: table.series().seats.clone().map(player),
            time: setup.clock(),
            fair_start: !setup.opening().is_empty(),
            view: None,
            has_preset_opponent: false,
        }
    }

    pub fn choose(&mut self, preset: &GamePreset) {
        self.board = preset.board();
        self.view = Some(preset.view);
        self.fair_start = preset.rules.goal() == Goal::MostLines;
        if std::mem::take(&mut self.has_preset_opponent) {
            self.players[1].controller = Controller::Human;
        }
        if preset.is_against_computer {
            self.players[0].controller = Controller::Human;
            self.has_preset_opponent = self.players[1].controller == Controller::Human;
            if self.has_preset_opponent {
                self.players[1].controller = Controller::Computer(Controller::USUAL_LEVEL);
            }
        }
    }

    /// The centre stays in play on a board that has none.
    pub fn set_board(&mut self, shape: Shape, rules: Rules) {
        self.board = Board::new(shape, rules.with_no_centre(rules.no_centre() && shape.centre().is_some()))
            .unwrap_or(self.board);
    }

    /// The opening of a fair start is drawn by lot.
    pub fn setup(&self) -> Setup {
        let plain = Setup::new(self.board).with_clock(self.time);
        let opening = fair_start(self.board, fastrand::u64(..)).filter(|_| self.fair_start);
        opening.and_then(|moves| plain.clone().with_opening(moves).ok()).unwrap_or(plain)
    }

    pub fn table(&self) -> Table {
        let contestant = |side: Player| {
            let Contestant { name, controller } = &self.players[side.index()];
            Contestant::new(if *controller == Controller::Human { name.trim() } else { "" }, *controller, side)
        };
        stamped(Table::new(Game::new(self.setup()), Series::new(Player::BOTH.map(contestant))))
    }
}

/// Adds the local date and time, which also tell apart two games with the same moves.
pub fn stamped(mut table: Table) -> Table {
    let now = jiff::ZonedDateTime::now();
    table.set_tag("Date", &now.date().to_string());
    table.set_tag("Time", &now.strftime("%H:%M:%S").to_string());
    table
}
