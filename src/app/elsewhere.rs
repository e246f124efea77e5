//! The player's games with somebody elsewhere, apart from the one on the board: messages that come,
//! rooms that are watched, and calling the player back when it is their turn.

use super::shared_positions::SharedPosition;
use crate::{
    game::GameId,
    modes::{Action, Mode, Services, message, online::Online, services::Lookouts},
    protocol::{find_position, has_letter},
    store::going::Progress,
};

#[derive(Default)]
pub(super) struct Elsewhere {
    /// It waits until what other windows have done has been read.
    message: Option<String>,
    position: Option<SharedPosition>,
    lookouts: Lookouts,
    /// The rooms in which it was the player's turn at the last update.
    waiting: Option<Vec<GameId>>,
    is_calling: bool,
}

impl Elsewhere {
    pub(super) fn receive(&mut self, text: String, services: &mut Services) {
        if let Some(found) = find_position(&text).filter(|_| !has_letter(&text)) {
            self.position = SharedPosition::receive(found, services);
            return;
        }
        self.message = Some(text);
        services.games.refresh();
    }

    pub(super) fn refresh(&mut self, services: &mut Services) {
        services.games.refresh();
        self.lookouts.try_again_now();
    }

    pub(super) fn update(
        &mut self,
        mode: &Mode,
        is_in_sight: bool,
        services: &mut Services,
    ) -> Option<Action> {
        self.lookouts.update(
            mode.online().map(Online::invitation),
            (&mut services.games, &services.seats),
            &*services.platform,
            &mut services.timer,
        );
        self.call_player(is_in_sight, services);
        if let Some(opening) = SharedPosition::update(&mut self.position, services) {
            return Some(opening);
        }
        let text = self.message.take_if(|_| !services.games.is_reading())?;
        message::receive(&text, mode.going(), services)
    }

    fn call_player(&mut self, is_in_sight: bool, services: &Services) {
        let rooms = services.games.rooms();
        let own_turns = rooms.filter(|visit| visit.progress == Progress::YourTurn);
        let waiting: Vec<GameId> = own_turns.map(|visit| visit.key()).collect();
        let is_news = |known: &Vec<GameId>| waiting.iter().any(|key| !known.contains(key));
        let has_news = self.waiting.as_ref().is_some_and(is_news);
        let is_calling = !is_in_sight && !waiting.is_empty() && (self.is_calling || has_news);
        if is_calling != self.is_calling {
            services.platform.call_player(is_calling);
        }
        self.is_calling = is_calling;
        self.waiting = Some(waiting);
    }
}
