//! Whatever changed the board, it is animated, sounded and announced in the same way.

use crate::{
    modes::{Mode, Shared},
    platform::Cue,
    rules::{Cell, Position},
    view::insight::{deciding_lines, threats},
};

#[derive(Default)]
pub(super) struct Herald {
    /// The position and headline that the player was last told of.
    told: Option<(Position, String)>,
    last_announcement: String,
}

impl Herald {
    /// What comes next is another board, and not a move on this one.
    pub(super) fn forget(&mut self) {
        self.told = None;
    }

    /// A mode that has just said something of its own is not talked over.
    pub(super) fn tell(&mut self, mode: &Mode, shared: &mut Shared) {
        let (position, headline) = (mode.position(), mode.headline().1);
        if self
            .told
            .as_ref()
            .is_none_or(|told| (&told.0, &told.1) != (position, &headline))
        {
            if shared.announcement == self.last_announcement {
                (shared.announcement, shared.flash, shared.board.pending) =
                    (mode.describe_turn(), None, None);
            }
            let before = self.told.replace((position.clone(), headline));
            let added =
                before.and_then(|(before, _)| position.moves().strip_prefix(before.moves()));
            if let Some(&([last] | [_, last])) = added {
                show_move(last, mode, shared);
            }
        }
        self.last_announcement.clone_from(&shared.announcement);
    }
}

fn show_move(cell: Cell, mode: &Mode, shared: &mut Shared) {
    let (position, board) = (mode.position(), mode.position().board());
    // A threat's sound is an aid like any other, so it obeys the same switch.
    let warns = mode.marks(shared).threats && board.rules().goal().first_line_wins();
    shared.sound(match position.to_move() {
        None => Cue::Win,
        Some(_)
            if warns
                && threats(position)
                    .iter()
                    .any(|it| board.cells_of(it.line).contains(&cell)) =>
        {
            Cue::Threat
        }
        Some(next) => Cue::Move(next.opponent()),
    });
    shared.board.start_move_animation();
    let is_game = mode
        .table()
        .is_some_and(|table| table.game.position() == position);
    if let Some(&(_, line)) = deciding_lines(position)
        .first()
        .filter(|_| is_game && !shared.settings.reduced_motion)
    {
        shared.board.celebrate(board.cells_of(line));
    }
}
