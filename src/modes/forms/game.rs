//! The form that starts a game.

use std::mem;

use crate::{
    game::{
        Contestant, Controller, Game, GameInfo, PlayerAids, Score, Series, Setup, Table,
        TimeControl,
    },
    modes::{
        catalogue::{Fairness, GAME_PRESETS, GamePreset, RELAY},
        services::Dealer,
    },
    rules::{Board, BoardError, Rules, Shape},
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
    /// The board and its rules are showing, in place of the presets.
    pub is_custom: bool,
    /// The match that the new game may go on with.
    pub running_match: Option<Box<RunningMatch>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RunningMatch {
    pub seats: [Contestant; 2],
    pub score: Score,
    pub is_kept: bool,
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
            is_custom: GAME_PRESETS.iter().all(|it| it.board() != setup.board()),
            running_match: table.match_score().map(|score| {
                Box::new(RunningMatch {
                    seats: table.info.players.seats.clone(),
                    score,
                    is_kept: table.info.status.is_owner(),
                })
            }),
        }
    }

    /// Shows each person with the aids that they get at this screen, as its switches stand.
    pub fn follow_screen(&mut self, screen: PlayerAids) {
        let any = Contestant::aids_of_any(&self.players).unwrap_or(PlayerAids::ALL);
        for player in &mut self.players {
            player.aids = if player.is_human() {
                player.aids.at_screen(screen, any)
            } else {
                screen
            };
        }
    }

    pub fn exchange_players(&mut self) {
        self.players.reverse();
        self.has_preset_opponent = false;
    }

    /// The running match's score by the form's seats, if its two players are still in them.
    pub fn score_to_keep(&self) -> Option<Score> {
        let RunningMatch { seats, score, .. } = self.running_match.as_deref()?;
        let [x, o] = self.contestants();
        let mut score = *score;
        if is_same_player(&x, &seats[1]) && is_same_player(&o, &seats[0]) {
            score.wins.reverse();
            return Some(score);
        }
        (is_same_player(&x, &seats[0]) && is_same_player(&o, &seats[1])).then_some(score)
    }

    pub fn choose(&mut self, preset: &GamePreset) {
        self.board = preset.board();
        self.view = Some(preset.view);
        self.wanted_fairness = preset.fairness;
        self.refusal = None;
        self.is_custom = false;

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

    pub fn setup(&self, dealer: &Dealer) -> Setup {
        let plain = Setup::new(self.board).with_clock(self.time);
        match self.fairness() {
            Fairness::Plain => plain,
            Fairness::Swap => plain.with_swap(true),
            Fairness::FairStart => {
                let opening = dealer.next(self.board).unwrap_or_default();
                plain.clone().with_opening(opening).unwrap_or(plain)
            }
        }
    }

    pub fn table(&self, dealer: &Dealer) -> Table {
        let is_kept = self.running_match.as_ref().is_some_and(|it| it.is_kept);
        let players = Series {
            earlier: self.score_to_keep().filter(|_| is_kept).unwrap_or_default(),
            ..Series::new(self.contestants())
        };
        Table::new(Game::new(self.setup(dealer)), GameInfo::new(players))
    }

    /// The form remembers a person's name and aids while the computer has their seat.
    fn contestants(&self) -> [Contestant; 2] {
        self.players.clone().map(|mut player| {
            player.name = player.name.trim().to_owned();
            if !player.is_human() {
                player.name.clear();
                player.aids = PlayerAids::ALL;
            }
            player
        })
    }
}

/// Someone who had no name may give one, and is still the same person.
fn is_same_player(now: &Contestant, before: &Contestant) -> bool {
    let has_same_name = if before.name.is_empty() {
        now.number == before.number
    } else {
        now.name.to_lowercase() == before.name.trim().to_lowercase()
    };
    now.controller == before.controller && has_same_name
}
