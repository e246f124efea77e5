//! A game against the computer that starts from a study's position, and leads back to it.

use super::notebook::Notebook;
use crate::{
    engine::Level,
    game::{Contestant, Controller, Game, GameInfo, Series, Setup, StudyLink, Table},
    rules::{Player, Position},
};

pub(super) fn playing_out(
    notebook: &Notebook,
    (own_side, own_name): (Player, &str),
    level: Level,
) -> Table {
    let position = notebook.position();
    let start = Position::from_diagram(position.board(), &position.diagram());
    let setup = Setup::from_start(&start.expect("a position's diagram is a position"));
    let seats = Player::BOTH.map(|side| {
        if side == own_side {
            Contestant::new(own_name, Controller::Human, side)
        } else {
            Contestant::new("", Controller::Computer(level), side)
        }
    });
    let mut table = Table::new(Game::new(setup), GameInfo::new(Series::new(seats)));
    table.link_to_study(&StudyLink {
        study: notebook.study().id(),
        before: position.moves().to_vec(),
    });
    table
}
