//! A game by message. The latest letter is the game, and the saved game is left alone.

mod panel;
mod reception;

use std::time::Duration;

use anyhow::{Result, ensure};
pub use reception::receive;

use super::{
    Action, Activity, Command, Cx, Presence, Services, Start, coach::Coach, forms::OnlineForm,
    panels::swap, services::Subject,
};
use crate::{
    game::{Aids, GameId, Series, Status, Table, Time},
    protocol::{Letter, Side, Turn, page_in},
    rules::{Cell, Player, Position},
    store::{
        SavedActivity,
        going::{Correspondence, Place, Progress},
    },
    view::Marks,
};

/// Long enough to take in the board before the opponent's piece lands on it.
const BEFORE_NEWS: Duration = Duration::from_millis(600);

pub struct ByMessage {
    post: Correspondence,
    table: Table,
    /// Until then, the table lacks the turn that has just come.
    reveal_time: Option<Time>,
    coach: Coach,
}

impl ByMessage {
    pub(super) fn new(post: Correspondence, is_news: bool, services: &mut Services) -> Self {
        let shape = post.letter.game().setup().board().shape();
        services.set_board(shape, services.settings.view);
        let mut mode = Self {
            table: post.letter.table(),
            post: post.clone(),
            reveal_time: None,
            coach: Coach::default(),
        };
        mode.change(post, services);
        if is_news && !mode.post.letter.turns().is_empty() {
            mode.table = mode.post.letter.without_last_turn().table();
            mode.reveal_time = Some(services.timer.now() + BEFORE_NEWS);
        }
        mode
    }

    pub(super) fn submit(form: &OnlineForm, services: &mut Services) -> Result<Self> {
        let address = form.page_address.trim();
        ensure!(
            address.is_empty() || page_in(&format!("{address}#htacm")) == Some(address),
            "The page's address must begin with https:// or http://, and have no spaces."
        );
        address.clone_into(&mut services.settings.page_address);
        form.name.trim().clone_into(&mut services.settings.name);
        let setup = form.setup(services);
        services.dealer.note(&setup);
        let post = Correspondence {
            letter: Letter::new(GameId::random(), setup, Series::new(Default::default())),
            seat: form.drawn_side(),
            is_sent: false,
            page: None,
        };
        Ok(Self::new(post, false, services))
    }

    /// What the player sends: a link, if a page's address is known.
    pub fn text(&self, services: &Services) -> String {
        match services.page_address().or(self.post.page.as_deref()) {
            Some(page) => format!("{page}#{}", self.post.letter),
            None => self.post.letter.to_string(),
        }
    }

    /// The one that the player holds now, which the swap may have changed.
    fn side(&self) -> Player {
        self.post.letter.game().final_side(self.post.seat())
    }

    fn has_turn(&self) -> bool {
        self.post.progress() == Progress::YourTurn && self.reveal_time.is_none()
    }

    /// Whether the latest letter is the player's own.
    fn is_writer(&self) -> bool {
        self.post.letter.reader() != self.post.seat()
    }

    fn may_take_back(&self) -> bool {
        let letter = &self.post.letter;
        self.post.progress() == Progress::Unsent && !letter.turns().is_empty() && !letter.is_over()
    }

    fn has_chosen_o(&self) -> bool {
        let game = &self.table.game;
        self.post.letter.game().awaits_choice() && game.is_at_end() && !game.awaits_choice()
    }

    fn aids(&self) -> Aids {
        match self.table.game.first_result() {
            Some(_) => Aids::Engine,
            None => self.table.game.setup().aids(),
        }
    }

    /// Every change to the game comes through here.
    fn change(&mut self, mut post: Correspondence, services: &mut Services) {
        if !services.settings.name.is_empty() {
            post.letter.rename(post.seat(), &services.settings.name);
        }
        self.table = post.letter.table();
        self.reveal_time = None;
        services.games.note(Place::Message(Box::new(post.clone())));
        self.post = post;
        if self.post.letter.is_over() {
            self.file(services);
        }
    }

    fn file(&self, services: &Services) {
        let now = services.platform.local_time();
        let mut table = self.table.clone().begun_at(now.datetime());
        // So that opening an old message neither changes the entry, nor brings it back.
        table.info.status = Status::Viewing;
        let (subject, now) = (Subject::LibraryEntry(table.key()), now.timestamp());
        services.storage.write(subject, move |storage, autosave| {
            autosave.file(storage, &table, now)
        });
    }

    fn take_turn(&mut self, turn: Turn, services: &mut Services) {
        let mut post = self.post.clone();
        if self.has_turn() && post.letter.play(turn).is_ok() {
            post.is_sent = false;
            self.change(post, services);
        }
    }

    fn choose(&mut self, side: Player, services: &mut Services) {
        if !self.has_turn() || !self.table.game.awaits_choice() {
            return;
        }
        match side {
            Player::X => self.take_turn(Turn::TakeX, services),
            // The move that follows says so to the opponent.
            Player::O => _ = self.table.game.choose(Some(side), Time::ZERO),
        }
        services.notices.say(swap::outcome(&self.table));
    }

    fn take_back(&mut self, services: &mut Services) {
        let post = Correspondence {
            letter: self.post.letter.without_last_turn(),
            ..self.post.clone()
        };
        self.change(post, services);
    }

    fn copy(&mut self, services: &mut Services) {
        if self.is_writer() {
            let post = Correspondence {
                is_sent: true,
                ..self.post.clone()
            };
            self.change(post, services);
            services.platform.copy(self.text(services));
            let text = "The message is on the clipboard. Paste it into any chat or mail.";
            services.notices.say(text);
        }
    }

    /// It may have been begun already, by either player.
    fn rematch(&self, services: &Services) -> Start {
        let letter = self.post.letter.rematch();
        let begun = services.games.by_message(letter.id()).cloned();
        let post = begun.unwrap_or_else(|| Correspondence {
            letter,
            seat: Side(self.post.seat().opponent()),
            is_sent: false,
            page: self.post.page.clone(),
        });
        Start::Message {
            post: Box::new(post),
            is_news: false,
        }
    }

    fn browse(&mut self, command: Command) {
        let table = &mut self.table;
        match command {
            Command::Undo => table.game.seek(table.undo_step().unwrap_or_default()),
            Command::Redo => table.game.seek(table.redo_step().unwrap_or(usize::MAX)),
            Command::Seek(step) => table.game.seek(step),
            _ => {}
        }
    }
}

impl Activity for ByMessage {
    fn position(&self) -> &Position {
        self.coach.position(&self.table.game)
    }

    fn headline(&self) -> (Option<Player>, String) {
        self.coach.headline(&self.table)
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        match self.post.progress() {
            _ if self.coach.is_showing() => self.coach.accepts_moves(),
            _ if self.post.letter.is_over() => Err("The game is over."),
            Progress::Unsent => Err("It is your opponent's turn. Send them your message."),
            _ if !self.has_turn() => Err("It is your opponent's turn. Paste their reply."),
            _ if !self.table.game.is_at_end() => {
                Err("This is an earlier position. Go to the last move to play.")
            }
            _ => Ok(()),
        }
    }

    fn handle(&mut self, command: Command, services: &mut Services) -> Vec<Action> {
        let has_engine = self.aids() == Aids::Engine;
        if has_engine && let Some(visit) = self.coach.visit(command, &self.table) {
            return vec![visit.into()];
        }
        if has_engine && self.coach.handle(command, &self.table, services) {
            return Vec::new();
        }
        let notices = &mut services.notices;
        match command {
            Command::Hint | Command::Study => {
                notices.refuse("Engine aids are off until this game ends.")
            }
            Command::Play(cell) => self.take_turn(Turn::Move(cell), services),
            Command::Choose(side) => self.choose(side, services),
            Command::Resign => self.take_turn(Turn::Resign, services),
            Command::Undo if self.may_take_back() => self.take_back(services),
            // The choice of O is not in a message yet.
            Command::Undo if self.has_chosen_o() => self.table = self.post.letter.table(),
            Command::Undo if !self.post.letter.is_over() && self.table.game.is_at_end() => {
                notices.refuse("Only a move that you have not sent can be taken back.");
            }
            Command::CopyForFriend => self.copy(services),
            Command::Restart | Command::Rematch if !self.post.letter.is_over() => {
                notices.refuse("A rematch follows a finished game.");
            }
            Command::Restart | Command::Rematch if self.post.progress() == Progress::Unsent => {
                notices.refuse("Send your last message first.");
            }
            Command::Restart | Command::Rematch => return vec![self.rematch(services).into()],
            _ => self.browse(command),
        }
        Vec::new()
    }

    fn update(&mut self, presence: Presence, services: &mut Services) -> Vec<Action> {
        let Some(kept) = services.games.by_message(self.post.letter.id()) else {
            return vec![Action::Leave];
        };
        // Another window may have played on, or the player may have given a name.
        if *kept != self.post {
            self.post = kept.clone();
            self.table = self.post.letter.table();
        }
        let is_renamed = self
            .post
            .letter
            .is_new_name(self.post.seat(), &services.settings.name);
        if is_renamed && !presence.is_in_dialog && !presence.is_hidden {
            self.change(self.post.clone(), services);
        }
        match self.reveal_time {
            Some(time) if time > services.timer.now() => services.timer.wake_at(time),
            Some(_) => self.change(self.post.clone(), services),
            None => {}
        }

        if self.aids() != Aids::Engine {
            self.coach = Coach::default();
        }
        self.coach.update(&self.table, services);
        let own = self.side();
        if let Some(reviewing) = &mut self.coach.reviewing {
            reviewing.keep_missed_wins(&self.table, |side| side == own, &mut services.training);
        }
        Vec::new()
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
    }

    fn urgent(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::urgent(ui, cx, self);
    }

    fn mark(&self, marks: &mut Marks) {
        self.coach.mark(marks);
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

    fn to_saved(&self) -> Option<SavedActivity> {
        let game = self.post.letter.id();
        Some(SavedActivity::Message { game })
    }

    fn going(&self) -> Option<GameId> {
        Some(self.post.letter.id())
    }
}
