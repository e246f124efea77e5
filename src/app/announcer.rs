//! Whatever changed the board, it is animated, sounded and announced in the same way.

use crate::{
    modes::{Activity, Services},
    platform::Cue,
    rules::{Cell, Position},
    view::insight::{deciding_lines, threats},
};

#[derive(Default)]
pub(super) struct Announcer {
    /// What the player was last told of.
    position: Option<Position>,
    headline: String,
    announcement: String,
}

impl Announcer {
    /// What comes next is another board, and not a move on this one.
    pub(super) fn forget(&mut self) {
        self.position = None;
    }

    /// What is said next stands, even if it was said just now.
    pub(super) fn make_way(&mut self) {
        self.announcement.clear();
    }

    pub(super) fn tell(&mut self, mode: &(dyn Activity + 'static), services: &mut Services) {
        let position = mode.position();
        let (_, headline) = mode.headline();
        if self.position.as_ref() != Some(position) || self.headline != headline {
            // A mode that has just said something of its own is not talked over.
            if services.notices.announcement() == self.announcement {
                services.notices.announce(mode.describe_turn());
                services.notices.clear_flash();
                services.board.pending = None;
            }
            self.headline = headline;
            // A puzzle's reply comes together with the move before it.
            if let Some(before) = self.position.replace(position.clone())
                && let Some(&([last] | [_, last])) = position.moves().strip_prefix(before.moves())
            {
                show_move(last, mode, services);
            }
        }
        services
            .notices
            .announcement()
            .clone_into(&mut self.announcement);
    }
}

fn show_move(cell: Cell, mode: &(dyn Activity + 'static), services: &mut Services) {
    let position = mode.position();
    let board = position.board();
    // A threat's sound is an aid like any other, so it obeys the same switch.
    let warns = mode.marks(services).threats && board.rules().goal().first_line_wins();
    let makes_threat = || {
        let mut threats = threats(position).into_iter();
        threats.any(|threat| board.cells_of(threat.line).contains(&cell))
    };
    services.sound(match position.to_move() {
        None => Cue::Win,
        Some(_) if warns && makes_threat() => Cue::Threat,
        Some(next) => Cue::Move(next.opponent()),
    });
    services.board.start_move_animation();

    let is_game = mode
        .table()
        .is_some_and(|it| it.game.position() == position);
    if is_game
        && !services.settings.reduced_motion
        && let Some(&(_, line)) = deciding_lines(position).first()
    {
        services.board.celebrate(board.cells_of(line));
    }
}
