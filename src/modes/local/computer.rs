//! The computer's turns.

use std::time::Duration;

use crate::{
    engine::{
        move_time,
        swap::{better_side, even_first_move},
    },
    game::{Controller, Table, Time},
    modes::Shared,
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
    /// Its move or its choice of side, once that is ready. Without a table, or while earlier moves
    /// are being looked at, it stops thinking.
    pub(super) fn choose(
        &mut self,
        table: Option<&Table>,
        shared: &mut Shared,
    ) -> Option<Decision> {
        let turn = table.and_then(|table| {
            Some((
                table,
                table.game.to_move().filter(|_| table.game.is_at_end())?,
            ))
        });
        let Some((game, side, Controller::Computer(level))) =
            turn.map(|(it, side)| (&it.game, side, it.controller(side)))
        else {
            *self = Self::default();
            return None;
        };
        let board = game.setup().board();
        let known = || match *game.moves() {
            [] if game.setup().has_swap() => {
                even_first_move(board, level, fastrand::u64(..)).map(Decision::Move)
            }
            [first] if game.awaits_choice() => {
                Some(Decision::Side(better_side(board, first, level)))
            }
            _ => None,
        };
        let Some(&(_, due)) = self
            .asked
            .as_ref()
            .filter(|(position, _)| position == game.position())
        else {
            let time = game.setup().clock().zip(game.time_left(shared.now)).map_or(
                THINKING_TIME,
                |(control, left)| {
                    let empty_cells = board.playable_count() - game.moves().len();
                    move_time(left[side.index()], control.increment(), empty_cells)
                        .min(2 * THINKING_TIME)
                },
            );
            let job = known().is_none().then(|| {
                shared
                    .platform
                    .ask(Question::Move(game.position().clone(), level, time))
            });
            shared.wake_at(shared.now);
            let asked = Some((
                game.position().clone(),
                shared.now + SHORTEST_PAUSE.min(time),
            ));
            *self = Self {
                asked,
                job,
                has_failed: false,
            };
            return None;
        };
        if shared.now < due {
            shared.wake_at(due);
            return None;
        }
        if let Some(decision) = known() {
            *self = Self::default();
            return Some(decision);
        }
        let Answer::Move(cell) = shared.hear(&mut self.job)? else {
            self.has_failed = true;
            return None;
        };
        Some(Decision::Move(cell))
    }
}
