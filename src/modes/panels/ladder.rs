//! Challenging a level of the computer.

use egui::Ui;

use crate::{
    engine::{Level, ladder},
    game::{Contestant, Controller},
    modes::{Cx, Services, Start, catalogue::GAME_PRESETS, forms::GameForm},
    rules::{Board, Player},
    ui::widgets::icons,
};

pub fn challenge_button(ui: &mut Ui, cx: &mut Cx<'_>, board: Board, level: Level) {
    let label = format!("Up next: {} (level {level})", ladder::name(level));
    if cx.wide_button(ui, icons::PLAY, &label).clicked(ui) {
        cx.emit(challenge(board, level, cx.services));
    }
}

/// The levels' ratings were measured with the sides taking turns to start, so the player takes
/// turns too.
pub fn challenge(board: Board, level: Level, services: &Services) -> Start {
    let mut form = GameForm::like(services.saved.table());
    form.time = None;
    form.running_match = None;
    if let Some(preset) = GAME_PRESETS.iter().find(|it| it.board() == board) {
        form.choose(preset);
    }
    // One name on either side, by which the library can find these games.
    let name = match services.settings.name.trim() {
        "" => "Player",
        name => name,
    };
    form.players = [
        Contestant::new(name, Controller::Human, Player::X),
        Contestant::new("", Controller::Computer(level), Player::O),
    ];
    let standing = services.training.ratings().on_ladder(board);
    let played = standing.map_or(0, |standing| standing.results[level.index()].games());
    if played % 2 == 1 {
        form.players.reverse();
    }
    Start::NewGame(form)
}
