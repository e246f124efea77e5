//! A press acts only on what the player could have seen.
//!
//! Every action of the interface comes through here. What matters is dropped if it follows from the
//! second half of a double press, from a key that is held down, or from something that has only
//! just come under the pointer. So no control needs a guard of its own.

mod sight;
mod stakes;

use egui::{Context, Event, Key, PointerButton, Pos2};

use self::{
    sight::{Sight, Spot, is_recent},
    stakes::Stakes,
};
use crate::{
    game::Time,
    modes::{Action, Activity, Dialog, Services},
};

#[derive(Default)]
pub(super) struct Presses {
    sight: Sight,
    /// The press that may turn out to be a first half, and when it acted.
    last: Option<(Source, Time)>,
    down: Option<Spot>,
    /// A finger leaves this behind when it lifts.
    pointer: Option<Pos2>,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Pointer(Pos2),
    Key(Key),
}

/// The reasons to think that a press was not meant.
#[derive(Clone, Copy, Default)]
struct Doubts {
    is_second_half: bool,
    is_held: bool,
    is_control_new: bool,
    is_position_new: bool,
}

impl Doubts {
    fn forbid(self, stakes: Stakes) -> bool {
        match stakes {
            Stakes::Nothing => false,
            Stakes::Digit => self.is_held,
            Stakes::Repeatable => self.is_control_new,
            Stakes::Final => self.is_second_half || self.is_held || self.is_control_new,
            Stakes::Move => self.is_position_new || self.forbid(Stakes::Final),
        }
    }
}

impl Presses {
    /// Takes the actions of the frame that has just been laid out, and returns those that stand.
    pub(super) fn admit(
        &mut self,
        ctx: &Context,
        mut actions: Vec<Action>,
        (mode, dialog): (&(dyn Activity + 'static), Option<&Dialog>),
        services: &Services,
    ) -> Vec<Action> {
        let now = services.timer.now();
        let held_since = self.down.map_or(now, |down| down.time);
        // From before this frame's events, since a pointer that has only now arrived was not here.
        self.sight
            .look(ctx, (mode, dialog), self.pointer, [now, held_since]);
        let mut doubts = Doubts::default();
        for (index, press) in self.read(ctx, now).into_iter().enumerate() {
            if index > 0 && press.is_second_half {
                keep_first_final(&mut actions, mode);
            } else {
                doubts = press;
            }
        }

        if actions.iter().any(|it| doubts.forbid(stakes::of(it, mode))) {
            // What one press asks for goes together: a dialog must not close on a dropped answer.
            actions.retain(|action| matches!(action, Action::Hover(_)));
        } else if actions.iter().any(|it| is_first_tap(it, mode, services)) {
            self.last = None;
        }
        actions
    }

    fn read(&mut self, ctx: &Context, now: Time) -> Vec<Doubts> {
        let events = ctx.input(|input| input.events.clone());
        let is_finger = events.iter().any(|it| matches!(it, Event::Touch { .. }));
        let mut presses = Vec::new();
        for event in events {
            match event {
                Event::PointerMoved(pos) => self.pointer = Some(pos),
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    ..
                } => {
                    self.pointer = Some(pos);
                    if pressed {
                        let time = now;
                        self.down = Some(Spot {
                            pos,
                            time,
                            is_finger,
                        });
                    } else if let Some(spot) = self.down.take()
                        && ctx.input(|input| input.pointer.primary_clicked())
                    {
                        presses.push(self.click(spot, now));
                    }
                }
                Event::Key {
                    key,
                    pressed: true,
                    repeat,
                    ..
                } => presses.push(self.key(ctx, key, repeat, now)),
                _ => {}
            }
        }
        presses
    }

    fn click(&mut self, spot: Spot, now: Time) -> Doubts {
        let is_second_half = match self.last.replace((Source::Pointer(spot.pos), now)) {
            Some((Source::Pointer(pos), time)) => spot.is_near(pos) && is_recent(time, spot.time),
            _ => false,
        };
        Doubts {
            is_second_half,
            is_held: false,
            is_control_new: self.sight.has_new_control_at(spot),
            is_position_new: self.sight.has_new_position_at(spot),
        }
    }

    fn key(&mut self, ctx: &Context, key: Key, is_held: bool, now: Time) -> Doubts {
        // These two do the same things, so either can double the other.
        let is_confirming = matches!(key, Key::Space | Key::Enter);
        let source = Source::Key(if is_confirming { Key::Enter } else { key });
        let last = self.last.replace((source, now));
        if !is_confirming {
            self.sight.note_steering();
        }
        let focused = ctx.memory(|memory| memory.focused());
        let focused = focused.and_then(|id| ctx.read_response(id));
        Doubts {
            is_second_half: last.is_some_and(|(it, time)| it == source && is_recent(time, now)),
            is_held,
            is_control_new: is_confirming
                && focused.is_some_and(|it| self.sight.is_new_button(it.rect, now)),
            is_position_new: self.sight.has_new_position_at_cursor(now),
        }
    }
}

/// A browser can bring both halves of a double press in one slow frame.
fn keep_first_final(actions: &mut Vec<Action>, mode: &dyn Activity) {
    let mut has_one = false;
    actions.retain(|action| {
        let is_final = matches!(stakes::of(action, mode), Stakes::Final | Stakes::Move);
        !is_final || !std::mem::replace(&mut has_one, true)
    });
}

/// A finger plays a tile by tapping it twice, and the two taps count as one press. That is not so
/// for a player who has asked to confirm each move.
fn is_first_tap(action: &Action, mode: &(dyn Activity + 'static), services: &Services) -> bool {
    let Action::Tap(cell) = action else {
        return false;
    };
    let is_placing = cell.is_some_and(|cell| services.board.pending == Some(mode.aim(cell)));
    !is_placing && !services.settings.confirm_before_placing
}
