//! From clicks, taps and keys to moves.

use std::time::Duration;

use crate::{
    game::Time,
    modes::{Action, Activity, Command, Services},
    rules::Cell,
    view::Attention,
};

/// An Enter this soon after a typed move belongs to it.
const ENTER_TIME: Duration = Duration::from_secs(2);

type Mode = dyn Activity;

#[derive(Default)]
pub(super) struct Placing {
    /// When a move was last made by typing its name.
    typed_at: Option<Time>,
}

impl Placing {
    pub(super) fn move_cursor(
        &mut self,
        axis: usize,
        upwards: bool,
        mode: &Mode,
        services: &mut Services,
    ) {
        if axis >= services.board.shape.dimensions() || mode.hides_board() {
            return;
        }
        self.typed_at = None;
        services.board.move_cursor(axis, upwards);
        let description = mode.describe_cell(services.board.cursor, services);
        services.notices.announce(description);
    }

    /// `None` rubs out the last digit.
    pub(super) fn type_digit(
        &mut self,
        digit: Option<usize>,
        mode: &mut Mode,
        services: &mut Services,
    ) -> Vec<Action> {
        if mode.hides_board() {
            return Vec::new();
        }
        let shape = services.board.shape;
        let typed = &mut services.board.typed;
        let Some(digit) = digit else {
            typed.pop();
            return Vec::new();
        };
        typed.push(digit.wrapping_sub(1));
        let Some(cell) = shape.cell_at(typed) else {
            typed.clear();
            let width = shape.width();
            let why = format!("Each digit of a cell's name is from 1 to {width}.");
            services.notices.refuse(why);
            return Vec::new();
        };
        if typed.len() < shape.dimensions() {
            services.notices.clear_flash();
            return Vec::new();
        }
        services.board.put_cursor(cell);
        let actions = place(cell, mode, services);
        let awaits_enter = services.board.pending.is_some();
        self.typed_at = (!awaits_enter).then_some(services.timer.now());
        actions
    }

    /// For Space and Enter.
    pub(super) fn confirm(&mut self, mode: &mut Mode, services: &mut Services) -> Vec<Action> {
        if let Some(typed_at) = self.typed_at.take()
            && services.timer.now() < typed_at + ENTER_TIME
        {
            return Vec::new();
        }
        if mode.awaits_next() {
            return mode.handle(Command::Next, services);
        }
        if let Some(cell) = typed_column(mode, services) {
            services.board.put_cursor(cell);
            return place(cell, mode, services);
        }
        if !services.board.typed.is_empty() {
            let digits = services.board.shape.dimensions();
            let why = format!("A cell's name has {digits} digits.");
            services.notices.refuse(why);
            return Vec::new();
        }
        // The player cannot have chosen a cell with a cursor that was not showing.
        if !services.board.shows_cursor {
            services.board.put_cursor(services.board.cursor);
            let description = mode.describe_cell(services.board.cursor, services);
            services.notices.announce(description);
            return Vec::new();
        }
        place(services.board.cursor, mode, services)
    }
}

/// Under gravity, the coordinates without z are enough.
fn typed_column(mode: &Mode, services: &Services) -> Option<Cell> {
    let board = mode.position().board();
    let mut coords = services.board.typed.clone();
    let is_column = coords.len() + 1 == board.shape().dimensions();
    if !is_column || !board.rules().placement().pieces_fall() {
        return None;
    }
    coords.insert(2, 0);
    board.shape().cell_at(&coords)
}

pub(super) fn hover(cell: Option<Cell>, services: &mut Services) {
    let attention = cell.map_or(Attention::Nowhere, Attention::Pointer);
    services.board.attend(attention);
}

pub(super) fn click(cell: Cell, mode: &mut Mode, services: &mut Services) -> Vec<Action> {
    services.board.shows_cursor = false;
    place(cell, mode, services)
}

pub(super) fn tap(cell: Option<Cell>, mode: &mut Mode, services: &mut Services) -> Vec<Action> {
    if let Some(cell) = cell
        && services.board.pending == Some(mode.aim(cell))
    {
        return place(cell, mode, services);
    }
    let actions = mode.handle(Command::Point, services);
    services.board.pending = cell.map(|cell| mode.aim(cell));
    services.board.attend(Attention::Nowhere);
    services.notices.clear_flash();
    if let Some(cell) = services.board.pending {
        let description = mode.describe_cell(cell, services);
        services.notices.announce(description);
    }
    actions
}

/// Every move by a person at this screen comes through here.
fn place(pointed: Cell, mode: &mut Mode, services: &mut Services) -> Vec<Action> {
    let mut actions = mode.handle(Command::Point, services);
    let cell = mode.aim(pointed);
    let board = &mut services.board;
    let is_attended = board.attended() == Some(pointed);
    let was_pending = board.pending.take() == Some(cell);
    board.typed.clear();

    if mode.picks_cells() {
        actions.extend(mode.handle(Command::Pick(cell), services));
    } else if let Err(why) = mode.mover(cell) {
        services.notices.refuse(why);
    } else if services.settings.confirm_before_placing && !was_pending {
        board.pending = Some(cell);
        let request = format!("Choose {} again to place it.", mode.cell_name(cell));
        services.notices.announce(request);
    } else {
        board.just_played = is_attended.then_some(cell);
        services.notices.clear_flash();
        actions.extend(mode.handle(Command::Play(cell), services));
    }
    actions
}
