//! The library as it is listed. It is read a batch at a time, newest first, while its dialog is
//! open.

use anyhow::Result;

use crate::{
    game::{Game, Names, Origin, Table, one_line},
    modes::{
        Action, Services, Start,
        forms::LibraryFilter,
        study_request::Visit,
        wording::{UNREADABLE_LIBRARY, board_title, shown_name},
    },
    platform::Job,
    record::cell_name,
    rules::{Cell, Outcome, Player, Position},
    store::library::{self, Entry},
};

/// A browser reads between frames, so a batch must take well under one.
const BATCH: usize = 200;

#[derive(Default)]
pub struct LibraryList {
    rows: Vec<Row>,
    /// Oldest first.
    unread: Vec<Entry>,
    listing: Option<Job<Result<Vec<Entry>>>>,
    reading: Option<Job<Result<Vec<Row>>>>,
    opening: Option<Job<Result<(Table, Opening)>>>,
    deleting: Vec<Option<Job<Result<Entry>>>>,
}

#[derive(Clone, Copy)]
pub(super) enum Opening {
    Replay,
    Study,
}

pub struct Row {
    pub entry: Entry,
    /// A game that cannot be read is listed with the reason.
    pub summary: Result<Summary, String>,
}

pub struct Summary {
    pub title: String,
    pub detail: String,
    pub date: Option<String>,
    pub outcome: Option<Outcome>,
    pub winner: Option<String>,
    pub position: Position,
    pub is_study: bool,
    /// X's and O's, in lower case.
    names: [String; 2],
}

impl LibraryList {
    /// Those that have been read so far.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn is_whole(&self) -> bool {
        self.listing.is_none() && self.reading.is_none() && self.unread.is_empty()
    }

    pub fn matching(&self, filter: &LibraryFilter) -> Vec<&Row> {
        let name = filter.player.trim().to_lowercase();
        let is_unfiltered = name.is_empty() && filter.board.is_none() && filter.outcome.is_none();
        let fits = |row: &&Row| match &row.summary {
            Ok(summary) => summary.fits(filter, &name),
            Err(_) => is_unfiltered,
        };
        self.rows.iter().filter(fits).collect()
    }

    pub(super) fn reload(&mut self, services: &Services) {
        self.rows.clear();
        self.unread.clear();
        self.reading = None;
        let storage = &services.storage;
        self.listing = Some(storage.fetch(|storage, _| Ok(library::list(storage))));
    }

    pub(super) fn open(&mut self, entry: Entry, how: Opening, services: &Services) {
        let now = services.platform.local_time().timestamp();
        let storage = &services.storage;
        let job =
            storage.fetch(move |storage, _| Ok((library::check_out(storage, &entry, now)?, how)));
        self.opening = Some(job);
    }

    pub(super) fn delete(&mut self, entry: Entry, services: &Services) {
        let job = services.saved.delete_from_library(entry);
        self.deleting.push(Some(job));
    }

    /// Returns the opening of a game that was asked for.
    pub(super) fn update(&mut self, is_on_screen: bool, services: &mut Services) -> Option<Action> {
        let notices = &mut services.notices;
        if let Some(entries) = notices.answer(&mut self.listing, UNREADABLE_LIBRARY) {
            self.unread = entries;
            self.unread.reverse();
        }
        if let Some(rows) = notices.answer(&mut self.reading, UNREADABLE_LIBRARY) {
            self.rows.extend(rows);
        }
        for job in &mut self.deleting {
            if let Some(entry) = notices.answer(job, "The game could not be deleted") {
                self.rows.retain(|row| row.entry != entry);
            }
        }
        self.deleting.retain(Option::is_some);
        let opened = notices.answer(&mut self.opening, UNREADABLE_LIBRARY);

        if is_on_screen && self.reading.is_none() && !self.unread.is_empty() {
            self.read_batch(services);
        }
        Some(match opened? {
            (table, Opening::Study) => Visit::to_table(table).into(),
            (table, Opening::Replay) => Action::from(Start::View {
                table,
                is_from_library: true,
            }),
        })
    }

    fn read_batch(&mut self, services: &Services) {
        let batch = self
            .unread
            .split_off(self.unread.len().saturating_sub(BATCH));
        self.reading = Some(services.storage.fetch(move |storage, _| {
            let mut rows = Vec::new();
            for entry in batch.into_iter().rev() {
                let summary = match library::load(storage, &entry) {
                    Ok(table) => Ok(Summary::of(&table.as_played())),
                    Err(error) => Err(format!("{error:#}")),
                };
                rows.push(Row { entry, summary });
            }
            Ok(rows)
        }));
    }
}

/// What tells a study from the others when it has neither title nor players.
fn beginning(game: &Game) -> String {
    const MOVES: usize = 4;
    let start = game.position().start();
    let name = |&cell: &Cell| cell_name(start.board().shape(), cell);
    let mut words: Vec<String> = game.moves().iter().take(MOVES).map(name).collect();
    words.extend((game.moves().len() > MOVES).then(|| "…".to_owned()));
    match start.piece_count() {
        0 if words.is_empty() => "the empty board".to_owned(),
        0 => words.join(" "),
        1 => "a position of 1 piece".to_owned(),
        pieces => format!("a position of {pieces} pieces"),
    }
}

impl Summary {
    pub(super) fn of(table: &Table) -> Self {
        let game = &table.game;
        let names = Player::BOTH.map(|side| shown_name(table.final_player(side)));
        let mut details = vec![board_title(game.setup().board())];
        if table.info.origin == Origin::Copy {
            details.push("a copy".to_owned());
        }
        let mut title = format!("{}  v  {}", names[0], names[1]);
        if table.is_study() {
            title = match table.title() {
                Some(title) => format!("Study: {}", one_line(title)),
                None if table.names_players() => format!("Study: {title}"),
                None => format!("Study: {}", beginning(game)),
            };
        }
        details.push(match game.moves().len() {
            1 => "1 move".to_owned(),
            moves => format!("{moves} moves"),
        });
        if game.tree().nodes().len() > game.moves().len() + 1 {
            details.push("with variations".to_owned());
        }
        Self {
            title,
            is_study: table.is_study(),
            detail: details.join(" · "),
            date: table.date().map(one_line),
            outcome: game.outcome(),
            winner: match game.outcome() {
                Some(Outcome::Win(side)) => Some(Names::at_end(table).of(side).to_owned()),
                _ => None,
            },
            position: game.position().clone(),
            names: names.map(|name| name.to_lowercase()),
        }
    }

    /// `name` is the filter's player, in lower case.
    fn fits(&self, filter: &LibraryFilter, name: &str) -> bool {
        let fits_as = |side: Player| {
            let outcome = match self.outcome {
                Some(Outcome::Win(winner)) if side == Player::O && !name.is_empty() => {
                    Some(Outcome::Win(winner.opponent()))
                }
                outcome => outcome,
            };
            self.names[side.index()].contains(name) && filter.outcome.is_none_or(|it| it == outcome)
        };
        let fits_board = filter.board.is_none_or(|it| it == self.position.board());
        let fits_title =
            self.is_study && filter.outcome.is_none() && self.title.to_lowercase().contains(name);
        fits_board && (fits_title || Player::BOTH.into_iter().any(fits_as))
    }
}
