//! What outlives every mode. Each part has one job, and keeps its own state to itself.

mod dealer;
mod games;
mod library_moves;
mod lookouts;
mod notices;
mod saved_game;
mod seats;
mod storage;
mod timer;
mod training;

use std::rc::Rc;

pub use dealer::Dealer;
pub use games::Games;
pub use library_moves::LibraryMoves;
pub use lookouts::Lookouts;
pub use notices::{Flash, Notice, Notices, Topic};
pub use saved_game::SavedGame;
pub use seats::Seats;
pub use storage::{StorageQueue, Subject};
pub use timer::Timer;
pub use training::Training;

use super::wording::match_score;
use crate::{
    game::{Table, Time},
    platform::{Answer, Cue, Job, Platform, PlatformKind},
    rules::Shape,
    store::{Settings, Ticket, going::Going},
    view::{BoardView, View},
};

pub struct Services {
    pub platform: Rc<dyn Platform>,
    pub platform_kind: PlatformKind,
    /// Whether the screen has a phone's layout.
    pub is_phone: bool,
    pub timer: Timer,
    pub notices: Notices,
    pub storage: StorageQueue,
    pub saved: SavedGame,
    pub seats: Seats,
    pub games: Games,
    pub library_moves: LibraryMoves,
    pub training: Training,
    pub dealer: Dealer,
    pub board: BoardView,
    pub settings: Settings,
}

impl Services {
    pub fn new(
        ctx: &egui::Context,
        platform: Rc<dyn Platform>,
        settings: Settings,
        game: Table,
        ticket: Option<Ticket>,
        going: Vec<Going>,
    ) -> Self {
        let storage = StorageQueue::new(ctx, Rc::clone(&platform));
        Self {
            platform_kind: platform.kind(),
            is_phone: false,
            timer: Timer::default(),
            notices: Notices::default(),
            board: BoardView::new(game.game.setup().board().shape(), settings.view),
            saved: SavedGame::new(game, storage.clone(), Rc::clone(&platform)),
            seats: Seats::new(ticket, storage.clone()),
            games: Games::new(going, storage.clone(), Rc::clone(&platform)),
            library_moves: LibraryMoves::new(storage.clone()),
            training: Training::new(storage.clone(), Rc::clone(&platform)),
            dealer: Dealer::new(storage.clone()),
            storage,
            platform,
            settings,
        }
    }

    /// Lets time pass, and takes in what storage has to say.
    pub fn advance(&mut self, now: Time) {
        self.timer.set(now);
        self.notices.advance(now);
        self.storage.update(&mut self.notices, now);
        self.training.update(&mut self.notices);
        self.dealer.update(&mut self.notices);
        self.games.update(&mut self.notices);
    }

    /// When something will next be due without anybody doing anything.
    pub fn next_deadline(&self) -> Option<Time> {
        let flash_end = self.notices.flash().map(|flash| flash.until);
        let deadlines = [self.timer.wake_time(), flash_end, self.storage.retry_time()];
        deadlines.into_iter().flatten().min()
    }

    /// On the same shape of board as before, the camera carries on.
    pub fn set_board(&mut self, shape: Shape, view: View) {
        if self.board.shape != shape {
            self.board = BoardView::new(shape, view);
        }
        self.board.clear_marks();
        self.board.shows_cursor = false;
        self.board.camera.set_view(view);
    }

    /// Puts the saved game's board on screen.
    pub fn show_saved_board(&mut self) {
        let shape = self.saved.table().game.setup().board().shape();
        self.set_board(shape, self.settings.view);
    }

    /// Saves another game in place of the last, which goes to the library.
    pub fn replace_game(&mut self, table: &Table) {
        self.mention_end_of_match(table);
        if table.info.status.is_owner() {
            self.dealer.note(table.game.setup());
        }
        self.saved.replace(table, self.timer.now());
        self.show_saved_board();
        self.board.cursor = Default::default();
    }

    /// Every way to another game comes past here, so none drops a match's score without a word.
    fn mention_end_of_match(&mut self, next: &Table) {
        let last = self.saved.table();
        if let Some(score) = last.match_score()
            && last.info.status.is_owner()
            && next.info.players.earlier.games() != score.games()
        {
            let score = match_score(&last.info.players.seats, score);
            self.notices.say(format!("{score}. The match ends here."));
        }
    }

    /// Whether the controls and the words are those for a finger.
    pub fn has_fingers(&self) -> bool {
        self.is_phone || self.platform_kind.has_fingers()
    }

    /// Where a link that is handed to a friend can lead.
    pub fn page_address(&self) -> Option<&str> {
        let own = match &self.platform_kind {
            PlatformKind::Page { address, .. } => address.as_deref(),
            PlatformKind::Desktop { .. } => None,
        };
        let chosen = Some(self.settings.page_address.as_str()).filter(|it| !it.is_empty());
        chosen.or(own)
    }

    pub fn sound(&self, cue: Cue) {
        if self.settings.sound {
            self.platform.play(cue);
        }
    }
}

/// The engine's next answer. A search that fails is reported, and is then [`Answer::Done`].
pub fn poll_engine(job: &mut Option<Job<Answer>>, notices: &mut Notices) -> Option<Answer> {
    let answer = Job::poll(job, Answer::is_last)?;
    let answer = notices.report("The engine gave no answer", answer);
    Some(answer.unwrap_or(Answer::Done))
}
