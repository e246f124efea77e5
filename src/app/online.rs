//! Hosting and joining rooms. The network runs on other threads, and is only ever polled from here.

use std::{net::Ipv4Addr, path::PathBuf};

use anyhow::Result;

use super::{App, play::stamped};
use crate::{
    net::{Client, DEFAULT_PORT, Event, Hosting, Invitation, Join, LocalServer, Reach, fresh_room_code},
    protocol::{self, Intent, Offer, OfferKind, Snapshot},
    record::Record,
    rules::Player,
    state::{Dialog, GameAction, Link, OnlineAction, OnlineForm, Room, Venue},
    store::{HostedRoom, Ticket},
    table::Table,
};

pub(super) struct Connection {
    client: Client,
    server: Option<LocalServer>,
    ticket: Ticket,
    /// The form that led here, to show again if no room is reached.
    form: Option<OnlineForm>,
}

impl App {
    pub(super) fn run_online(&mut self, action: OnlineAction) {
        match action {
            OnlineAction::OpenForm => {
                self.state.dialog =
                    Some(Dialog::Online(OnlineForm::new(&self.state.settings.name, self.state.table.setup())))
            }
            OnlineAction::Submit(form) => {
                self.configure(|settings| settings.name = form.name.trim().to_owned());
                let entered = if form.is_hosting { self.host(&form) } else { self.join_typed(&form) };
                self.state.dialog = entered
                    .err()
                    .map(|error| Dialog::Online(OnlineForm { error: format!("{error:#}"), ..form.clone() }));
                self.connection.iter_mut().for_each(|connection| connection.form = Some(form.clone()));
            }
            OnlineAction::Send(intent) => self.send(intent),
            OnlineAction::CopyInvitation => {
                self.state.room.iter().for_each(|room| self.ctx.copy_text(room.invitation.clone()));
                self.say("The invitation is on the clipboard.");
            }
            OnlineAction::Leave => {
                self.state.dialog = None;
                self.leave_room();
            }
        }
    }

    /// In a room, what would change the game is asked of the server instead. Returns false for what stays local.
    pub(super) fn ask_room(&mut self, action: &GameAction) -> bool {
        let Some(room) = &self.state.room else { return false };
        match action {
            GameAction::Seek(_) | GameAction::Redo => return false,
            GameAction::Undo if !room.is_playing() => return false,
            GameAction::Undo => self.send(Intent::Offer(OfferKind::Takeback)),
            GameAction::AskToRestart | GameAction::Restart | GameAction::Rematch => {
                self.send(Intent::Offer(OfferKind::Rematch))
            }
            GameAction::Resign => self.send(Intent::Resign),
            GameAction::Start(_) | GameAction::ContinueFromHere => return !self.make_room_for_local_play(),
        }
        self.state.dialog = None;
        true
    }

    /// Leaves a room in which nothing is at stake. Otherwise refuses, and returns false.
    pub(super) fn make_room_for_local_play(&mut self) -> bool {
        if self.state.room.as_ref().is_some_and(|room| room.is_playing() || room.is_host) {
            self.state.dialog = None;
            self.refuse("Leave the online room first.");
            return false;
        }
        self.leave_room();
        true
    }

    pub(super) fn send(&self, intent: Intent) {
        let snapshot = self.state.room.as_ref().and_then(|room| room.snapshot.as_ref());
        if let Some((connection, snapshot)) = self.connection.as_ref().zip(snapshot) {
            connection.client.send(snapshot.revision, intent);
        }
    }

    /// Takes the same seat again in a room that is remembered. With `create`, a room that does not exist is made.
    pub(super) fn join(&mut self, invitation: &Invitation, create: Option<protocol::Settings>) -> Result<()> {
        let ticket = Ticket::new(invitation.to_string(), None).after(self.load_ticket());
        self.enter(ticket, create)
    }

    pub(super) fn rejoin_last_room(&mut self) {
        if let Some(ticket) = self.load_ticket().filter(|ticket| ticket.is_in_room) {
            let entered = self.enter(ticket, None);
            self.report("The last online room could not be reopened", entered);
        }
    }

    pub(super) fn follow_room(&mut self) {
        while let Some(notice) = self.connection.as_ref().and_then(|connection| connection.server.as_ref()?.notice()) {
            self.notify(notice);
        }
        while let Some((connection, room)) = self.connection.as_mut().zip(self.state.room.as_mut()) {
            match connection.client.poll() {
                None => break,
                Some(Event::Connecting) => {}
                Some(Event::Reconnecting(why)) => room.link = Link::Reconnecting(why),
                Some(Event::Seated { token, .. }) => {
                    connection.ticket.token = Some(token);
                    let ticket = connection.ticket.clone();
                    self.save_ticket(&ticket);
                }
                Some(Event::Room { snapshot, received }) => {
                    connection.form = None;
                    (room.link, room.received) = (Link::Up, self.state.now.saturating_sub(received.elapsed()));
                    self.show_room(*snapshot);
                }
                Some(Event::Refused(why)) => self.refuse(why),
                Some(Event::Failed(error)) => {
                    match connection.form.take() {
                        Some(form) => self.state.dialog = Some(Dialog::Online(OnlineForm { error, ..form })),
                        None => self.notify(error),
                    }
                    self.leave_room();
                }
            }
        }
    }

    fn join_typed(&mut self, form: &OnlineForm) -> Result<()> {
        self.join(&Invitation::from_parts(&form.address, &form.code)?, None)
    }

    fn host(&mut self, form: &OnlineForm) -> Result<()> {
        let setup = form.game.setup(fastrand::u64(..));
        let settings = protocol::Settings::new(setup.board).with_clock(setup.time).with_opening(&setup.opening)?;
        let code = fresh_room_code();
        if form.venue == Venue::Server {
            return self.join(&Invitation::from_parts(&form.address, code.as_str())?, Some(settings));
        }
        // Entering puts the server's real address in place of this one.
        let local = Invitation::new((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(), code);
        let hosted = HostedRoom { port: DEFAULT_PORT, is_on_network: form.venue == Venue::LocalNetwork };
        let ticket = Ticket::new(local.to_string(), Some(hosted)).after(self.load_ticket());
        self.enter(ticket, Some(settings))
    }

    fn enter(&mut self, mut ticket: Ticket, create: Option<protocol::Settings>) -> Result<()> {
        self.leave_room();
        let mut target: Invitation = ticket.invitation.parse()?;
        let code = target.code().clone();
        let mut server: Option<LocalServer> = None;
        if let Some(hosted) = &mut ticket.hosting {
            let reach = if hosted.is_on_network { Reach::LocalNetwork } else { Reach::ThisMachine };
            let started =
                LocalServer::start(Hosting::new(reach).port(hosted.port).data(self.autosave.beside("rooms")))?;
            hosted.port = started.port();
            ticket.invitation = started.invitation(code.clone()).to_string();
            target = started.own_invitation(code.clone());
            server = Some(started);
        }
        ticket.is_in_room = true;
        let chosen = self.state.settings.name.as_str();
        let name = if chosen.is_empty() && server.is_some() { "Host" } else { chosen };
        let join = Join::new(target, name).token(ticket.token);
        let ctx = self.ctx.clone();
        let client = Client::connect(create.into_iter().fold(join, Join::create), move || ctx.request_repaint());
        self.return_to_game();
        self.state.room = Some(Room {
            invitation: ticket.invitation.clone(),
            code: code.to_string(),
            is_host: server.is_some(),
            link: Link::Connecting,
            snapshot: None,
            received: self.state.now,
        });
        self.connection = Some(Connection { client, server, ticket, form: None });
        Ok(())
    }

    /// A guest whose game is over is not taken back to the room at the next launch, when it may be gone.
    pub(super) fn leave_room_if_done(&mut self) {
        if self.state.room.as_ref().is_some_and(|room| !room.is_playing() && !room.is_host) {
            self.leave_room();
        }
    }

    /// The game stays on the board as a local one, without the server's clock.
    fn leave_room(&mut self) {
        let whole = self.state.table.whole();
        if self.state.room.take().is_some() && whole.tag("Room").is_some() && whole.outcome().is_none() {
            self.state.table = self.state.table.without_clocks();
            self.save_game();
        }
        if let Some(Connection { mut ticket, .. }) =
            self.connection.take().filter(|connection| connection.ticket.token.is_some())
        {
            ticket.is_in_room = false;
            self.save_ticket(&ticket);
        }
    }

    fn show_room(&mut self, snapshot: Snapshot) {
        let Some(room) = &mut self.state.room else { return };
        let (offer, you) = (snapshot.offer, snapshot.you);
        let earlier = room.snapshot.replace(snapshot);
        let Some(mut record) = room.record() else { return };
        let before = self.state.table.whole().clone();
        // Between visits to a room, its game may have been played on locally.
        let has_strayed = earlier.is_none() && !record.position().moves().starts_with(before.position().moves());
        let is_same_game = ["Room", "Round"].iter().all(|&tag| before.tag(tag) == record.tag(tag))
            && before.position().board() == record.position().board()
            && !has_strayed;
        if !is_same_game {
            self.replace_game(stamped(record));
        } else {
            for (tag, value) in before.tags().filter(|(tag, _)| matches!(*tag, "Date" | "Time")) {
                record.set_tag(tag, value);
            }
            if record == before {
                return self.announce_offer(earlier.and_then(|earlier| earlier.offer), offer, you);
            }
            self.follow(&before, record);
        }
        if !is_same_game || before.outcome().is_none() {
            self.keep_if_finished();
        }
    }

    fn follow(&mut self, before: &Record, record: Record) {
        let has_moved = record.position().moves().len() > before.position().moves().len();
        self.state.table = Table::new(record);
        self.game_changed();
        if has_moved {
            self.show_move();
        }
    }

    /// For a snapshot in which the game has not changed, so that an offer which has gone was not accepted.
    fn announce_offer(&mut self, before: Option<Offer>, now: Option<Offer>, you: Option<Player>) {
        match (before, now) {
            (_, Some(offer)) if before != now && Some(offer.by) != you => self.say(self.state.describe_offer(offer)),
            (Some(offer), None) if Some(offer.by) == you => self.refuse("Your offer was declined or withdrawn."),
            _ => {}
        }
    }

    fn ticket_path(&self) -> PathBuf {
        self.autosave.beside("room.json")
    }

    fn load_ticket(&mut self) -> Option<Ticket> {
        self.report("The last online room is lost", Ticket::load(&self.ticket_path())).flatten()
    }

    fn save_ticket(&mut self, ticket: &Ticket) {
        self.report("Your seat cannot be kept through a restart", ticket.save(&self.ticket_path()));
    }
}
