//! A seat in a room, or a place among its spectators. The server owns the game, and the table
//! follows its snapshots.

mod entry;
mod follow;
mod hosted;
mod panel;
mod prompts;
mod room_card;

pub use room_card::{NO_PAGE, room_dialog};

use self::{entry::Arrival, hosted::Hosted};
use super::{
    Action, Activity, Command, Cx, Dialog, Presence, Services, coach::Coach, forms::OnlineForm,
    services::Topic,
};
use crate::{
    game::{Aids, GameId, Setup, Table, Time},
    platform::Job,
    protocol::{Intent, Invitation, Occupant, Offer, OfferKind, Session, Snapshot, Socket, Update},
    record::cell_name,
    rules::{Cell, Player, Position},
    store::{
        HeldSeat, Ticket,
        going::{Place, RoomVisit},
    },
    view::Marks,
};

pub struct Online {
    session: Session,
    socket: Box<dyn Socket>,
    host: Option<Hosted>,
    ticket: Ticket,
    /// As others would reach it.
    invitation: Invitation,
    /// The player's name, as the room last heard it.
    name: String,
    arrival: Option<Arrival>,
    /// The seat that another window on this screen has in the room.
    seat_elsewhere: Option<HeldSeat>,
    /// A move or a choice of side that the server has yet to answer, with the revision that it is
    /// for.
    pending: Option<(u64, Intent)>,
    /// The offer that this player has last turned down or withdrawn.
    declined: Option<Offer>,
    /// The library's copy of the game, which may have moves that were taken back.
    recalling: Option<Job<Option<Table>>>,
    /// The form that led here, to show again if no room is reached.
    form: Option<OnlineForm>,
    /// Why the connection is down.
    trouble: Option<String>,
    snapshot: Option<Snapshot>,
    /// Until the first snapshot, this is the saved game.
    table: Table,
    coach: Coach,
}

impl Online {
    pub fn ticket(&self) -> &Ticket {
        &self.ticket
    }

    pub fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    /// `None` for a spectator.
    pub fn side(&self) -> Option<Player> {
        self.snapshot.as_ref()?.you
    }

    fn opponent(&self) -> Option<&Occupant> {
        Some(self.snapshot.as_ref()?.occupant(self.side()?.opponent()))
    }

    pub fn propose(&mut self, setup: Setup) {
        if let Some(room) = &self.snapshot {
            self.session.propose(room.revision, setup);
        }
    }

    /// Spectators have them all, as the players do once the game is over. A player who watches
    /// from a second window is still a player.
    fn aids(&self) -> Aids {
        let is_unfinished = self.table.game.first_result().is_none();
        if self.is_playing() || (self.seat_elsewhere.is_some() && is_unfinished) {
            self.table.game.setup().aids()
        } else {
            Aids::Engine
        }
    }

    /// Until the server has spoken, the player is taken to be in the middle of a game.
    fn is_playing(&self) -> bool {
        match &self.snapshot {
            Some(room) => room.you.is_some() && room.game.result().is_none(),
            None => true,
        }
    }

    /// Whether a game has begun, has yet to end, and is this player's.
    fn is_mid_game(&self) -> bool {
        self.side().is_some() && self.is_playing() && self.table.game.has_begun()
    }

    fn send(&mut self, intent: Intent, now: Time) {
        let Some(room) = &self.snapshot else { return };
        match intent {
            Intent::Accept(OfferKind::Change) if let Some(setup) = room.proposal.clone() => {
                return self.propose(setup);
            }
            Intent::Move(_) | Intent::Choose(_) if self.pending.is_some() => return,
            Intent::Move(_) | Intent::Choose(_) => {
                self.pending = Some((room.revision, intent));
                self.table.game.stop_clock(now);
            }
            Intent::Decline(_) => self.declined = room.offer,
            _ => {}
        }
        self.session.send(room.revision, intent);
    }

    /// Two offers of a rematch are an agreement, so even an offer can end a game.
    fn offer_rematch(&mut self, services: &mut Services) -> Option<Action> {
        let offer = Intent::Offer(OfferKind::Rematch);
        if self.is_mid_game() {
            return Some(prompts::drop_game_question("Offer it", offer).into());
        }
        self.send(offer, services.timer.now());
        None
    }

    /// For the commands that only change what is looked at.
    fn browse(&mut self, command: Command, services: &mut Services) {
        let now = services.timer.now();
        let table = &mut self.table;
        match command {
            Command::Undo => table.game.seek(table.undo_step().unwrap_or_default()),
            Command::Redo => table.game.seek(table.redo_step().unwrap_or(usize::MAX)),
            Command::Seek(step) => table.game.seek(step),
            Command::Branch(node) => table.game.go_to(node, now),
            Command::BackToGame => table.game.return_to_game(now),
            _ => return,
        }
        self.resume_clock();
        services.saved.save(&self.table, now);
    }

    fn take_update(&mut self, update: Update, services: &mut Services) -> Vec<Action> {
        match update {
            // The first reason is the server's own, and the rest only say that it is still away.
            Update::Reconnecting(why) => _ = self.trouble.get_or_insert(why.to_string()),
            Update::Seated(token) => {
                self.ticket.token = Some(token);
                services.seats.save(&self.ticket);
            }
            Update::Room(room) => self.follow(*room, services),
            Update::Refused(why) => {
                self.pending = None;
                self.resume_clock();
                services.notices.refuse(why.to_string());
            }
            Update::Failed(trouble) => {
                self.ticket.is_unreachable = true;
                let Some(form) = self.form.take() else {
                    services
                        .notices
                        .notify_about(Topic::Room, trouble.to_string());
                    return vec![Action::Leave];
                };
                let form = form.with_error(trouble.to_string());
                return vec![Action::Leave, Dialog::Online(form).into()];
            }
        }
        Vec::new()
    }

    fn update_coach(&mut self, services: &mut Services) {
        if self.aids() != Aids::Engine {
            self.coach = Coach::default();
        }
        self.coach.update(&self.table, services);
        let own = self.side();
        if let Some(reviewing) = &mut self.coach.reviewing {
            let is_own = |side| own == Some(side);
            reviewing.keep_missed_wins(&self.table, is_own, &mut services.training);
        }
    }
}

impl Activity for Online {
    fn position(&self) -> &Position {
        self.coach.position(&self.table.game)
    }

    fn headline(&self) -> (Option<Player>, String) {
        match self.pending {
            Some((_, Intent::Move(cell))) if !self.coach.is_showing() => {
                let name = cell_name(self.position().board().shape(), cell);
                (self.side(), format!("Sending {name}…"))
            }
            _ => self.coach.headline(&self.table),
        }
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        match self.snapshot.as_ref().filter(|_| self.trouble.is_none()) {
            _ if self.coach.is_showing() => self.coach.accepts_moves(),
            _ if self.pending.is_some() => Err("Your last move is still on its way."),
            None => Err("Not connected yet. Your move can wait."),
            Some(room) if room.you.is_none() => Err("You are watching this game."),
            Some(room) if room.game.result().is_some() => Err("The game is over."),
            Some(room) if room.game.to_move() != room.you => Err("It is your opponent's turn."),
            Some(_) if self.table.game.is_variation() => {
                Err("This is a variation. Go back to the game to play.")
            }
            Some(_) if !self.table.game.is_at_end() => {
                Err("This is an earlier position. Go to the last move to play.")
            }
            Some(_) => Ok(()),
        }
    }

    fn handle(&mut self, command: Command, services: &mut Services) -> Vec<Action> {
        let has_engine = self.aids() == Aids::Engine;
        if has_engine && let Some(visit) = self.coach.visit(command, &self.table) {
            return vec![visit.allowed_by_room().into()];
        }
        if has_engine && self.coach.handle(command, &self.table, services) {
            return Vec::new();
        }
        let now = services.timer.now();
        let notices = &mut services.notices;
        match command {
            Command::Hint | Command::Study => {
                notices.refuse("Engine aids are off until this game ends.")
            }
            Command::Pause => notices.refuse("An online game cannot be paused."),
            Command::Play(cell) => self.send(Intent::Move(cell), now),
            Command::Choose(side) => self.send(Intent::Choose(side), now),
            Command::Undo if self.is_playing() => {
                self.send(Intent::Offer(OfferKind::Takeback), now);
            }
            Command::Restart | Command::Rematch => {
                return Vec::from_iter(self.offer_rematch(services));
            }
            Command::Resign => self.send(Intent::Resign, now),
            Command::Send(intent) => self.send(intent, now),
            Command::Sit(seat) => self.session.ask_for_seat(seat, &mut *self.socket),
            Command::OpenTo(network) => return Vec::from_iter(self.open_to(network, services)),
            Command::CopyForFriend => {
                services.platform.copy(self.invitation.link());
                notices.say("The invitation is on the clipboard.");
            }
            _ => self.browse(command, services),
        }
        Vec::new()
    }

    fn update(&mut self, presence: Presence, services: &mut Services) -> Vec<Action> {
        let failure = self.arrive(services);
        if failure.is_some() || self.arrival.is_some() {
            return Vec::from_iter(failure);
        }
        if let Some(failure) = self.tend_host(presence, services) {
            return vec![failure];
        }
        // The name is typed in a dialog, and is sent when it is whole.
        if !presence.is_in_dialog && services.settings.name != self.name {
            self.name.clone_from(&services.settings.name);
            self.session.rename(&self.name);
        }
        let mut actions = Vec::new();
        for update in self.session.run(&mut *self.socket, services.timer.now()) {
            actions.extend(self.take_update(update, services));
        }
        self.recall_branches(services);
        self.note_visit(services);
        self.update_coach(services);

        if let Some(deadline) = self.session.next_deadline() {
            services.timer.wake_at(deadline);
        }
        services.timer.count_down_to(self.table.game.flag_time());
        if let Some(opponent) = self.opponent() {
            services.timer.count_down_to(opponent.forfeits_at);
            services.timer.count_down_to(opponent.kept_until);
        }
        actions
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
    }

    fn urgent(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::urgent(ui, cx, self);
    }

    fn mark(&self, marks: &mut Marks) {
        self.coach.mark(marks);
        if let Some((_, Intent::Move(cell))) = self.pending
            && let Ok(side) = self.position().check(cell)
        {
            marks.ghost = Some((cell, side));
            marks.pointed = Some(cell);
            marks.probe = None;
        }
        if self.aids() == Aids::None {
            marks.threats = false;
            marks.probe = None;
        }
    }

    fn awaits_next(&self) -> bool {
        self.coach.variation.is_some()
    }

    fn is_stepping(&self) -> bool {
        self.coach.variation.is_some()
    }

    fn note(&self, cell: Cell) -> Option<String> {
        self.coach.note(cell)
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.table)
    }

    fn drawer(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::drawer(ui, cx, self);
    }

    fn going(&self) -> Option<GameId> {
        Some(self.visit()?.key())
    }

    fn leaving_question(&self, leave: Action) -> Option<Dialog> {
        let room = self.snapshot.as_ref()?;
        if self.host.is_some() && !room.has_free_seat() && self.is_playing() {
            let cost = "Your guests will be told. Your games can reopen the room, to carry on.";
            return Some(Dialog::confirm(
                "Stop hosting?",
                cost,
                "Close the room",
                leave,
            ));
        }
        if self.host.is_some() || room.has_free_seat() || !self.is_mid_game() {
            return None;
        }
        let cost = match room.game.setup().clock() {
            Some(_) => "The game goes on, and so does your clock. Your games has the way back.",
            None => {
                "The game goes on. If you stay away on your turn, your opponent may claim it. Your \
                 games has the way back."
            }
        };
        Some(Dialog::confirm("Leave the room?", cost, "Leave", leave))
    }

    /// Quitting keeps a seat that still matters, and the next launch goes straight back to it.
    fn leave(&mut self, services: &mut Services, is_quitting: bool) {
        // A network is not let in again at the next launch for a game that is over.
        let is_private_host = self.ticket.hosting.is_some_and(|it| !it.is_on_network);
        if !is_quitting || !(self.is_playing() || is_private_host) {
            self.ticket.is_in_room = false;
            // A room that was never reached leaves no trace.
            let is_saved_games =
                self.table.info.room_code() == Some(self.invitation.code().as_str());
            if self.ticket.token.is_some() || is_saved_games {
                services.seats.save(&self.ticket);
            }
        }
        if self.ticket.is_unreachable
            && let Some(visit) = self.visit()
        {
            let is_unreachable = true;
            let visit = RoomVisit {
                is_unreachable,
                ..visit
            };
            services.games.note(Place::Room(visit));
        }
        if let Some(host) = self.host.take() {
            services.platform.store(Box::new(move |_, _| {
                if !is_quitting {
                    host.server.close();
                }
            }));
        }
    }
}
