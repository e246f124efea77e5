//! The form that starts a game.

use super::{GamePreset, RELAY};
use crate::{
    engine::{
        openings::{fair_start, has_fair_starts},
        swap::FirstMoves,
    },
    game::{Contestant, Controller, Game, Series, Setup, Table, TimeControl},
    rules::{Board, BoardError, Player, Rules, Shape},
    view::View,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Plain,
    Fair,
    Swap,
}

impl Start {
    pub fn is_offered(self, board: Board) -> bool {
        match self {
            Self::Plain => true,
            Self::Fair => has_fair_starts(board),
            Self::Swap => FirstMoves::built_in(board).is_some(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameForm {
    pub board: Board,
    /// An empty name stands for the usual one.
    pub players: [Contestant; 2],
    pub time: Option<TimeControl>,
    /// A start that the board does not offer waits here for one that does.
    pub wanted_start: Start,
    /// Why the last rule that was asked for was refused.
    pub refusal: Option<BoardError>,
    /// `None` keeps the view that is showing.
    pub view: Option<View>,
    /// O is the computer only because a preset said so, and another preset undoes that.
    pub has_preset_opponent: bool,
}

impl GameForm {
    pub fn like(table: &Table) -> Self {
        let player = |Contestant { name, controller }: Contestant| {
            let is_usual = Player::BOTH
                .iter()
                .any(|&side| name == controller.default_name(side));
            Contestant {
                name: if is_usual { String::new() } else { name },
                controller,
            }
        };
        let setup = table.game.setup();
        Self {
            board: setup.board(),
            players: table.series().seats.clone().map(player),
            time: setup.clock(),
            wanted_start: match setup.opening() {
                [] if setup.has_swap() => Start::Swap,
                [] => Start::Plain,
                _ => Start::Fair,
            },
            refusal: None,
            view: None,
            has_preset_opponent: false,
        }
    }

    pub fn choose(&mut self, preset: &GamePreset) {
        self.board = preset.board();
        self.view = Some(preset.view);
        (self.wanted_start, self.refusal) = (preset.start, None);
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

    /// A new shape drops the rules that do not fit it, and a new rule that does not fit is refused.
    pub fn set_board(&mut self, shape: Shape, rules: Rules) {
        let old = self.board;
        if (shape, rules) != (old.shape(), old.rules()) {
            let wanted = if shape == old.shape() {
                Board::new(shape, rules)
            } else {
                Ok(Board::nearest(shape, rules))
            };
            (self.board, self.refusal) = (wanted.unwrap_or(old), wanted.err());
        }
        if self.board != old && self.board == RELAY.board() {
            self.wanted_start = RELAY.start;
        }
    }

    pub fn start(&self) -> Start {
        if self.wanted_start.is_offered(self.board) {
            self.wanted_start
        } else {
            Start::Plain
        }
    }

    /// The opening of a fair start is drawn by lot.
    pub fn setup(&self) -> Setup {
        let plain = Setup::new(self.board)
            .with_clock(self.time)
            .with_swap(self.start() == Start::Swap);
        let opening =
            fair_start(self.board, fastrand::u64(..)).filter(|_| self.start() == Start::Fair);
        opening
            .and_then(|moves| plain.clone().with_opening(moves).ok())
            .unwrap_or(plain)
    }

    pub fn table(&self) -> Table {
        let contestant = |side: Player| {
            let Contestant { name, controller } = &self.players[side.index()];
            Contestant::new(
                if *controller == Controller::Human {
                    name.trim()
                } else {
                    ""
                },
                *controller,
                side,
            )
        };
        stamped(Table::new(
            Game::new(self.setup()),
            Series::new(Player::BOTH.map(contestant)),
        ))
    }
}

/// Adds the local date and time, which also tell apart two games with the same moves.
pub fn stamped(mut table: Table) -> Table {
    let now = jiff::ZonedDateTime::now();
    table.set_tag("Date", &now.date().to_string());
    table.set_tag("Time", &now.strftime("%H:%M:%S").to_string());
    table
}
