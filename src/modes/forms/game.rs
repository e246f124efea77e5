//! The form that starts a game.

use std::mem;

use crate::{
    engine::openings::fair_start,
    game::{Contestant, Controller, Game, GameInfo, Series, Setup, Table, TimeControl},
    modes::catalogue::{Fairness, GamePreset, RELAY},
    rules::{Board, BoardError, Player, Rules, Shape},
    view::View,
};

#[derive(Clone, Debug, PartialEq)]
pub struct GameForm {
    pub board: Board,
    pub players: [Contestant; 2],
    pub time: Option<TimeControl>,
    /// One that the board does not offer waits here for a board that does.
    pub wanted_fairness: Fairness,
    /// Why the last rule that was asked for was refused.
    pub refusal: Option<BoardError>,
    /// `None` keeps the view that is showing.
    pub view: Option<View>,
    /// O is the computer only because a preset said so, and another preset undoes that.
    pub has_preset_opponent: bool,
}

impl GameForm {
    pub fn like(table: &Table) -> Self {
        let setup = table.game.setup();
        Self {
            board: setup.board(),
            players: table.info.players.seats.clone(),
            time: setup.clock(),
            wanted_fairness: match setup.opening() {
                [] if setup.has_swap() => Fairness::Swap,
                [] => Fairness::Plain,
                _ => Fairness::FairStart,
            },
            refusal: None,
            view: None,
            has_preset_opponent: false,
        }
    }

    pub fn choose(&mut self, preset: &GamePreset) {
        self.board = preset.board();
        self.view = Some(preset.view);
        self.wanted_fairness = preset.fairness;
        self.refusal = None;

        let [x, o] = &mut self.players;
        if mem::take(&mut self.has_preset_opponent) {
            o.controller = Controller::Human;
        }
        if preset.is_against_computer {
            x.controller = Controller::Human;
            if o.is_human() {
                o.controller = Controller::Computer(Controller::USUAL_LEVEL);
                self.has_preset_opponent = true;
            }
        }
    }

    /// A new shape drops the rules that do not fit it, and a new rule that does not fit is refused.
    pub fn set_board(&mut self, shape: Shape, rules: Rules) {
        let old = self.board;
        if shape != old.shape() {
            self.board = Board::nearest(shape, rules);
            self.refusal = None;
        } else if rules != old.rules() {
            let wanted = Board::new(shape, rules);
            self.board = wanted.unwrap_or(old);
            self.refusal = wanted.err();
        }
        if self.board != old && self.board == RELAY.board() {
            self.wanted_fairness = RELAY.fairness;
        }
    }

    pub fn fairness(&self) -> Fairness {
        if self.wanted_fairness.is_offered(self.board) {
            self.wanted_fairness
        } else {
            Fairness::Plain
        }
    }

    /// The opening of a fair start is drawn by lot.
    pub fn setup(&self) -> Setup {
        let plain = Setup::new(self.board).with_clock(self.time);
        match self.fairness() {
            Fairness::Plain => plain,
            Fairness::Swap => plain.with_swap(true),
            Fairness::FairStart => {
                let opening = fair_start(self.board, fastrand::u64(..)).unwrap_or_default();
                plain.clone().with_opening(opening).unwrap_or(plain)
            }
        }
    }

    pub fn table(&self) -> Table {
        let contestant = |side: Player| {
            let player = &self.players[side.index()];
            let name = if player.is_human() {
                player.name.trim()
            } else {
                ""
            };
            Contestant::new(name, player.controller, side)
        };
        let players = Series::new(Player::BOTH.map(contestant));
        Table::new(Game::new(self.setup()), GameInfo::new(players))
    }
}
