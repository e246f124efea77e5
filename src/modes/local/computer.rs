//! The computer's turns.

use std::time::Duration;

use crate::{
    engine::{
        Level, move_time,
        swap::{better_side, even_first_move},
    },
    game::{Controller, Game, Table, Time},
    modes::{Services, services::poll_engine},
    platform::{Answer, Job, Question},
    rules::{Cell, Player, Position},
};

const THINKING_TIME: Duration = Duration::from_millis(1500);
/// An instant reply would land before the player had seen their own move.
const SHORTEST_PAUSE: Duration = Duration::from_millis(450);

pub(super) enum Decision {
    Move(Cell),
    Side(Player),
}

#[derive(Default)]
pub(super) struct Computer {
    /// The position asked about, and when the answer may be played.
    asked: Option<(Position, Time)>,
    job: Option<Job<Answer>>,
    /// It then waits to be told to try again.
    pub(super) has_failed: bool,
}

impl Computer {
    pub(super) fn stop(&mut self) {
        *self = Self::default();
    }

    /// Its move or its choice of side, once that is ready. It stops thinking while other moves are
    /// being looked at.
    pub(super) fn choose(&mut self, table: &Table, services: &mut Services) -> Option<Decision> {
        let game = &table.game;
        let mover = game.to_move().filter(|_| game.is_live());
        let Some(Controller::Computer(level)) = mover.map(|side| table.controller(side)) else {
            self.stop();
            return None;
        };
        let due = match &self.asked {
            Some((position, due)) if position == game.position() => *due,
            _ => {
                self.ask(game, level, services);
                return None;
            }
        };
        if services.timer.now() < due {
            services.timer.wake_at(due);
            return None;
        }
        if let Some(decision) = swap_decision(game, level) {
            self.stop();
            return Some(decision);
        }
        match poll_engine(&mut self.job, &mut services.notices)? {
            Answer::Move(cell) => Some(Decision::Move(cell)),
            _ => {
                self.has_failed = true;
                None
            }
        }
    }

    fn ask(&mut self, game: &Game, level: Level, services: &mut Services) {
        let now = services.timer.now();
        let time = thinking_time(game, now);
        let position = game.position().clone();
        self.stop();
        self.asked = Some((position.clone(), now + SHORTEST_PAUSE.min(time)));
        if swap_decision(game, level).is_none() {
            self.job = Some(services.platform.ask(Question::Move(position, level, time)));
        }
        services.timer.wake_at_once();
    }
}

/// Under the swap, the first move and the choice of side come from a table, and need no search.
fn swap_decision(game: &Game, level: Level) -> Option<Decision> {
    let board = game.setup().board();
    match *game.moves() {
        [] if game.setup().has_swap() => {
            even_first_move(board, level, fastrand::u64(..)).map(Decision::Move)
        }
        [first] if game.awaits_choice() => Some(Decision::Side(better_side(board, first, level))),
        _ => None,
    }
}

fn thinking_time(game: &Game, now: Time) -> Duration {
    let (Some(control), Some(clocks)) = (game.setup().clock(), game.time_left(now)) else {
        return THINKING_TIME;
    };
    let position = game.position();
    let left = clocks[position.turn().index()];
    let empty_cells = position.board().playable_count() - position.piece_count();
    move_time(left, control.increment(), empty_cells).min(2 * THINKING_TIME)
}
