//! What the command line or the page's address asks for, and where that leads.

use crate::{
    game::{Controller, Setup, Status, Table},
    modes::{RoomRequest, Services, Start, forms::GameForm},
    platform::Platform,
    protocol::Invitation,
    record::Record,
    rules::Player,
    store::{Resumed, Settings, Ticket},
    view::View,
};

/// The default one carries on from where the last run stopped.
#[derive(Default)]
pub struct Launch {
    /// A game to look at.
    pub game: Option<Record>,
    /// A game to begin.
    pub setup: Option<Setup>,
    pub view: Option<View>,
    /// Naming one is a choice to play on.
    pub controllers: [Option<Controller>; 2],
    /// With what to make the room with, if it does not exist.
    pub join: Option<(Invitation, Option<Setup>)>,
    /// Text that holds a message from a game by message, or a position from a friend.
    pub message: Option<String>,
    /// Whether a first launch may begin with the closed tesseract.
    pub may_introduce: bool,
}

impl Launch {
    /// Whether nothing was left by an earlier run, and nothing is asked for.
    pub(super) fn is_first(&self, resumed: &Resumed, settings: &Settings) -> bool {
        let is_invited = self.join.is_some() || self.message.is_some();
        let is_plain = self.game.is_none() && self.setup.is_none() && !is_invited;
        let is_new =
            resumed.game.is_none() && resumed.activity.is_none() && settings.offer_tutorial;
        self.may_introduce && is_plain && is_new && !settings.reduced_motion
    }

    /// The game that takes the place of the saved one.
    pub(super) fn game(&self, services: &Services) -> Option<Start> {
        if let Some(setup) = &self.setup {
            return Some(Start::Game(Table::between_people(setup.clone())));
        }
        if let Some(record) = &self.game {
            let table = Table::open(record);
            if self.needs_another_game(&table) {
                return Some(Start::Game(table.copy()));
            }
            return Some(Start::View {
                table,
                is_from_library: false,
            });
        }
        let saved = services.saved.table();
        self.needs_another_game(saved).then(|| {
            let form = GameForm {
                running_match: None,
                ..GameForm::like(saved)
            };
            Start::Game(form.table(&services.dealer))
        })
    }

    /// The room, lesson or puzzle that goes in front of the game.
    pub(super) fn first_stop(&self, resumed: &Resumed) -> Option<Start> {
        if let Some((invitation, setup)) = &self.join {
            return Some(Start::Room(RoomRequest {
                create: setup.clone(),
                ..RoomRequest::to(invitation)
            }));
        }
        if self.game.is_some() || self.setup.is_some() || self.controllers != [None; 2] {
            return None;
        }
        match &resumed.ticket {
            Some(ticket) if ticket.is_in_room && self.may_return(ticket, resumed) => {
                Some(Start::Room(RoomRequest {
                    hosting: ticket.hosting,
                    ..RoomRequest::to(&ticket.invitation)
                }))
            }
            _ => resumed.activity.clone().map(Start::Resume),
        }
    }

    /// A network is let in again only for a game that has yet to end.
    fn may_return(&self, ticket: &Ticket, resumed: &Resumed) -> bool {
        let is_on_network = ticket.hosting.is_some_and(|room| room.is_on_network);
        let is_unfinished = resumed.game.as_ref().is_some_and(Table::belongs_to_room);
        self.message.is_none() && (is_unfinished || !is_on_network)
    }

    /// Nobody else can be seated in a game that is over or is being played elsewhere, nor in a study.
    fn needs_another_game(&self, table: &Table) -> bool {
        let mut seats = Player::BOTH.into_iter().zip(self.controllers);
        let changes_players =
            seats.any(|(side, wanted)| wanted.is_some_and(|it| it != table.controller(side)));
        let is_over = table.game.first_result().is_some();
        let is_elsewhere = table.belongs_to_room() || table.info.status == Status::Elsewhere;
        let is_no_game = is_elsewhere || table.is_study();
        (is_over && changes_players) || (is_no_game && self.controllers != [None; 2])
    }
}

/// The last run's game, or else an empty board.
pub(super) fn saved_game(game: Option<Table>, platform: &dyn Platform) -> Table {
    let Some(mut table) = game else {
        return Table::default().begun_at(platform.local_time().datetime());
    };
    // Games have not always been saved with an id. A room's game gets its own from the room.
    let info = &table.info;
    if info.id.is_none() && info.status == Status::Playing && info.room_code().is_none() {
        table.take_over();
    }
    table
}
