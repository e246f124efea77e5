//! A seat in a room, or a place among its spectators. The server decides, and the table follows its
//! snapshots.

pub mod form;
mod panel;
mod room_card;

use std::net::Ipv4Addr;

use anyhow::Result;

pub use self::form::OnlineForm;
use super::{
    Action, Activity, Command, Cx, Dialog, Mode, Shared,
    local::Local,
    parts::{Coach, stamped, swap},
};
use crate::{
    game::{Aids, Contestant, Controller, Series, Setup, Table},
    platform::Cue,
    platform::{Errand, Host},
    protocol::{
        Hello, Intent, Invitation, OfferKind, Session, Snapshot, Socket, Token, Update, random_bits,
    },
    rules::{Cell, Player, Position},
    store::{HostedRoom, Ticket},
    view::Marks,
};

pub struct Online {
    session: Session,
    socket: Box<dyn Socket>,
    host: Option<Box<dyn Host>>,
    pub ticket: Ticket,
    /// As others would reach it.
    invitation: Invitation,
    /// The player's name, as the room last heard it.
    name: String,
    /// The form that led here, to show again if no room is reached.
    form: Option<OnlineForm>,
    /// Why the connection is down.
    trouble: Option<String>,
    snapshot: Option<Snapshot>,
    table: Table,
    coach: Coach,
}

impl Online {
    /// Takes the same seat again in a room that is remembered. With `create`, a room that does not
    /// exist is made.
    pub fn join(invitation: String, hosting: Option<HostedRoom>, create: Option<Setup>) -> Action {
        Action::enter(move |shared| {
            let hello = Hello {
                create: create.clone(),
                ..Hello::default()
            };
            let entered = Self::enter(&invitation, hosting, hello, None, shared);
            shared
                .report("The room could not be entered", entered)
                .unwrap_or_else(|| Local::resume(shared))
        })
    }

    fn enter(
        invitation: &str,
        hosting: Option<HostedRoom>,
        hello: Hello,
        form: Option<OnlineForm>,
        shared: &mut Shared,
    ) -> Result<Mode> {
        let mut ticket = Ticket::new(invitation.to_owned(), hosting).after(shared.ticket.clone());
        let mut invitation: Invitation = invitation.parse()?;
        let (code, mut target) = (invitation.code().clone(), invitation.clone());
        let host = ticket
            .hosting
            .map(|room| shared.platform.host(room))
            .transpose()?;
        if let Some((address, room)) = host
            .as_ref()
            .map(|host| host.address())
            .zip(ticket.hosting.as_mut())
        {
            let former = std::mem::replace(&mut invitation, Invitation::new(address, code.clone()));
            if ticket.token.is_some() && former != invitation {
                let cause = if room.port == address.port() {
                    "This computer's address is new"
                } else {
                    "Its port was busy"
                };
                shared.notify(format!(
                    "The room's link has changed. {cause}. Send your guests {}",
                    invitation.link()
                ));
            }
            (room.port, ticket.invitation) = (address.port(), invitation.to_string());
            // This goes on working if the network changes.
            target = Invitation::new((Ipv4Addr::LOCALHOST, address.port()).into(), code.clone());
        }
        ticket.is_in_room = true;
        let name = shared.settings.name.clone();
        let shown = if name.is_empty() && (host.is_some() || hello.side.is_some()) {
            "Host"
        } else {
            &name
        };
        let hello = Hello {
            name: shown.to_owned(),
            token: ticket.token,
            ..hello
        };
        let socket = shared.platform.socket(&target);
        let session = Session::new(target, hello, Token::from_random(random_bits()))
            .recalling(ticket.seats_in(&code));
        let (table, (trouble, snapshot, coach)) = (shared.saved().clone(), Default::default());
        shared.set_board(table.game.setup().board().shape(), shared.settings.view);
        let online = Self {
            session,
            socket,
            host,
            ticket,
            invitation,
            name,
            form,
            trouble,
            snapshot,
            table,
            coach,
        };
        Ok(Mode::Online(Box::new(online)))
    }

    pub fn side(&self) -> Option<Player> {
        self.snapshot.as_ref()?.you
    }

    /// Spectators have them all, as the players do once the game is over.
    fn aids(&self) -> Aids {
        if self.is_playing() {
            self.table.game.setup().aids()
        } else {
            Aids::Engine
        }
    }

    /// Until the server has spoken, the player is taken to be in the middle of a game.
    fn is_playing(&self) -> bool {
        self.snapshot
            .as_ref()
            .is_none_or(|room| room.you.is_some() && room.game.result().is_none())
    }

    fn send(&mut self, intent: Intent) {
        let Some(room) = &self.snapshot else { return };
        match (intent, room.proposal.clone()) {
            (Intent::Accept(OfferKind::Change), Some(settings)) => {
                self.session.propose(room.revision, settings)
            }
            _ => self.session.send(room.revision, intent),
        }
    }

    fn show(&mut self, room: Snapshot, shared: &mut Shared) {
        let Series {
            seats,
            earlier,
            round,
        } = &room.series;
        let contestant = |side: Player| {
            Contestant::new(
                seats[side.index()].name.as_deref().unwrap_or_default(),
                Controller::Human,
                side,
            )
        };
        let series = Series {
            seats: Player::BOTH.map(contestant),
            earlier: *earlier,
            round: *round,
        };
        let mut table = Table::new(room.game.clone(), series);
        table.set_tag("Room", self.invitation.code().as_str());
        table.set_tag("Round", &round.to_string());
        let (old, new) = (&self.table.game, &room.game);
        // Between visits to a room, its game may have been played on locally.
        let is_same_game = ["Room", "Round"]
            .iter()
            .all(|tag| self.table.tag(tag) == table.tag(tag))
            && old.setup().board() == new.setup().board()
            && (self.snapshot.is_none() || old.setup() == new.setup())
            && (self.snapshot.is_some() || new.moves().starts_with(old.moves()));
        if is_same_game {
            for (tag, value) in ["Date", "Time"]
                .into_iter()
                .filter_map(|tag| Some((tag, self.table.tag(tag)?)))
            {
                table.set_tag(tag, value);
            }
            if (old.moves(), old.result()) == (new.moves(), new.result()) {
                table.game.seek(old.step());
                self.announce_offer(&room, shared);
                if old.choice() != new.choice() {
                    shared.say(swap::outcome(&table));
                }
            } else if new.result().is_some() && new.position().outcome().is_none() {
                shared.sound(Cue::Win);
            }
            shared.save(&table);
        } else {
            table = stamped(table);
            shared.replace_game(&table);
            shared.keep_if_finished();
        }
        if room.you.is_some()
            && let Some(token) = self.ticket.token
            && self
                .ticket
                .remember(self.invitation.code(), (room.identity.to_string(), token))
        {
            self.save_ticket(shared);
        }
        (self.table, self.snapshot, self.form, self.trouble) = (table, Some(room), None, None);
    }

    /// For a snapshot in which the game has not changed, so that an offer which has gone was not
    /// accepted.
    fn announce_offer(&self, room: &Snapshot, shared: &mut Shared) {
        match (
            self.snapshot.as_ref().and_then(|earlier| earlier.offer),
            room.offer,
        ) {
            (before, Some(offer)) if before != room.offer && Some(offer.by) != room.you => {
                shared.say(panel::describe_offer(&self.table, room, offer))
            }
            (Some(offer), None) if Some(offer.by) == room.you => {
                shared.refuse("Your offer was declined or withdrawn.")
            }
            _ => {}
        }
    }

    fn save_ticket(&self, shared: &mut Shared) {
        shared.ticket = Some(self.ticket.clone());
        let (ticket, failure) = (
            self.ticket.clone(),
            "Your seat cannot be kept through a restart",
        );
        shared.store(failure, move |storage, autosave| {
            ticket.save(storage, &autosave.name("room.json"))
        });
    }
}

impl Activity for Online {
    fn position(&self) -> &Position {
        self.coach.position(&self.table.game)
    }

    fn headline(&self) -> (Option<Player>, String) {
        self.coach.headline(&self.table)
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        match self.snapshot.as_ref().filter(|_| self.trouble.is_none()) {
            None => Err("Not connected yet. Your move can wait."),
            Some(room) if room.you.is_none() => Err("You are watching this game."),
            Some(room) if room.game.result().is_some() => Err("The game is over."),
            Some(room) if room.game.to_move() != room.you => Err("It is your opponent's turn."),
            Some(_) if !self.table.game.is_at_end() => {
                Err("This is an earlier position. Go to the last move to play.")
            }
            Some(_) => self.coach.accepts_moves(),
        }
    }

    fn obey(&mut self, command: Command, shared: &mut Shared) {
        match command {
            Command::Hint if self.aids() != Aids::Engine => {
                shared.refuse("Engine aids are off until this game ends.")
            }
            _ if self.aids() == Aids::Engine
                && self.coach.obey(command, &self.table.game, shared) => {}
            Command::Play(cell) => self.send(Intent::Move(cell)),
            Command::Choose(side) => self.send(Intent::Choose(side)),
            Command::Undo if self.is_playing() => self.send(Intent::Offer(OfferKind::Takeback)),
            Command::Restart | Command::Rematch => self.send(Intent::Offer(OfferKind::Rematch)),
            Command::Resign => self.send(Intent::Resign),
            Command::Send(intent) => self.send(intent),
            Command::Propose => {
                if let (Some(Dialog::NewGame(form)), Some(room)) =
                    (shared.dialog.take(), &self.snapshot)
                {
                    self.session.propose(room.revision, form.setup());
                }
            }
            Command::Undo => self
                .table
                .game
                .seek(self.table.undo_step().unwrap_or_default()),
            Command::Redo => self
                .table
                .game
                .seek(self.table.redo_step().unwrap_or(usize::MAX)),
            Command::Seek(step) => self.table.game.seek(step),
            Command::Pause => shared.refuse("An online game cannot be paused."),
            Command::CopyInvitation => {
                shared.platform.copy(self.invitation.link());
                shared.say("The invitation is on the clipboard.");
            }
            _ => {}
        }
        if self.table.game.step() != shared.saved().game.step() {
            shared.save(&self.table);
        }
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
    }

    fn update(&mut self, shared: &mut Shared) {
        while let Some(notice) = self.host.as_ref().and_then(|host| host.notice()) {
            shared.notify(notice);
        }
        if shared.dialog.is_none() && shared.settings.name != self.name {
            self.name.clone_from(&shared.settings.name);
            self.session.rename(&self.name);
        }
        for update in self.session.run(&mut *self.socket, shared.now) {
            match update {
                // The first reason is the server's own, and the rest only say that it is still
                // away.
                Update::Reconnecting(why) => _ = self.trouble.get_or_insert(why.to_string()),
                Update::Seated(token) => {
                    self.ticket.token = Some(token);
                    self.save_ticket(shared);
                }
                Update::Room(room) => self.show(*room, shared),
                Update::Refused(why) => shared.refuse(why.to_string()),
                Update::Failed(trouble) => {
                    let error = trouble.to_string();
                    shared.follow_ups.push(Action::Leave);
                    match self.form.take() {
                        Some(form) => shared
                            .follow_ups
                            .push(Dialog::Online(form.with_error(error)).into()),
                        None => shared.notify(error),
                    }
                }
            }
        }
        if self.aids() != Aids::Engine {
            self.coach = Coach::default();
        }
        self.coach.update(&self.table.game, shared);
        let own = self.side();
        self.coach
            .keep_missed_wins(&self.table.game, |side| own == Some(side), shared);
        self.session
            .next_deadline()
            .into_iter()
            .for_each(|time| shared.wake_at(time));
        shared.count_down_to(self.table.game.flag_time());
        shared.count_down_to(panel::claim_time(self));
    }

    fn mark(&self, marks: &mut Marks) {
        self.coach.mark(marks);
        if self.aids() == Aids::None {
            (marks.threats, marks.probe) = (false, None);
        }
    }

    fn note(&self, cell: Cell) -> Option<String> {
        self.coach.note(cell)
    }

    fn awaits_next(&self) -> bool {
        self.coach.variation.is_some()
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.table)
    }

    fn drawer(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::drawer(ui, cx, self);
    }

    fn may_leave(&self) -> Result<(), &'static str> {
        if self.is_playing() || self.host.is_some() {
            Err("Leave the online room first.")
        } else {
            Ok(())
        }
    }

    /// The game stays as a local one, without the server's clock. Quitting keeps a seat that still
    /// matters.
    fn leave(&mut self, shared: &mut Shared, is_quitting: bool) {
        if !is_quitting || self.may_leave().is_ok() {
            if self.table.tag("Room").is_some() && self.table.game.result().is_none() {
                shared.save(&self.table.without_clocks());
            }
            self.ticket.is_in_room = false;
            if self.ticket.token.is_some() {
                self.save_ticket(shared);
            }
        }
        let host = self.host.take();
        let stop = move || {
            host.filter(|_| !is_quitting)
                .into_iter()
                .for_each(Host::close)
        };
        shared.platform.store(Errand {
            is_autosave: false,
            run: Box::new(move |_, _| stop()),
        });
    }
}
