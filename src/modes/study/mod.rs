//! The study board: any position, with both sides to play, notes, and the engine at hand.

mod arrival;
mod critique;
mod keeper;
mod lines;
mod notebook;
mod openings;
mod outline;
mod panel;
mod play_out;
mod sharing;
mod sketch;

use std::sync::Arc;

use self::{
    arrival::Arrival, critique::Critique, keeper::Keeper, lines::Lines, notebook::Notebook,
    openings::Openings, play_out::playing_out, sharing::Sharing, sketch::Sketch,
};
use super::{
    Action, Activity, Command, Cx, Dialog, Presence, Services, Start,
    services::Topic,
    study_request::{Edit, SketchAction, StudyAction, Subject, Tab, Tool, Visit},
};
use crate::{
    game::{Study, Table},
    record::{
        Record, cell_name,
        note::{Drawing, Ink},
        parse_cell,
    },
    rules::{Cell, Outcome, Player, Position},
    store::{SavedActivity, SavedStudy},
    view::Marks,
};

const COPIED: &str = "The library's copy of this study has work in it that this one lacks. So this \
                      one goes on as a copy, and the library has both.";

pub struct StudyBoard {
    pub notebook: Notebook,
    pub lines: Lines,
    pub openings: Openings,
    pub sketch: Option<Sketch>,
    pub sharing: Option<Sharing>,
    pub critique: Option<Critique>,
    /// Until this is over, nothing is changed and the engine is not asked.
    arrival: Option<Arrival>,
    keeper: Keeper,
    /// "Ann v Bo"
    players: Option<String>,
    tab: Tab,
    tool: Tool,
    ink: Ink,
    /// The first end of a line that is being drawn.
    anchor: Option<Cell>,
    was_in_dialog: bool,
}

impl StudyBoard {
    pub(super) fn new(visit: Visit, services: &mut Services) -> Self {
        let (mut arrival, study) = Arrival::begin(visit.subject, services);
        arrival.better_move = visit.better_move;
        Self::open(study, &visit.shown, arrival, services)
    }

    pub(super) fn resume(saved: &SavedStudy, services: &mut Services) -> Option<Self> {
        let study = Study::of(&Table::open(
            &Record::from_saved(saved.text.as_bytes()).ok()?,
        ));
        let shape = study.start().board().shape();
        let names = saved.shown.iter();
        let shown: Vec<Cell> = names.map_while(|it| parse_cell(shape, it).ok()).collect();
        let arrival = Arrival::resume(&study, services);
        let mut board = Self::open(study, &shown, arrival, services);
        board.sketch = saved.sketch.as_ref().and_then(Sketch::resume);
        board.show_board(services);
        Some(board)
    }

    fn open(study: Study, shown: &[Cell], arrival: Arrival, services: &mut Services) -> Self {
        services.set_board(study.start().board().shape(), services.settings.view);
        services.library_moves.refresh();
        Self {
            keeper: Keeper::new(&study, false),
            players: panel::players_of(&study),
            notebook: Notebook::new(study, shown),
            lines: Lines::default(),
            openings: Openings::default(),
            sketch: None,
            sharing: None,
            critique: None,
            arrival: Some(arrival),
            tab: Tab::default(),
            tool: Tool::default(),
            ink: Ink::default(),
            anchor: None,
            was_in_dialog: false,
        }
    }

    #[must_use]
    pub fn perform(&mut self, action: StudyAction, services: &mut Services) -> Vec<Action> {
        if self.arrival.is_some() {
            return Vec::new();
        }
        match action {
            StudyAction::GoTo(node) => {
                self.notebook.go_to(node);
                self.anchor = None;
                services.board.just_played = None;
            }
            StudyAction::Edit(edit) => self.edit(&edit, services),
            StudyAction::Tool(tool) => (self.tool, self.anchor) = (tool, None),
            StudyAction::Ink(ink) => self.ink = ink,
            StudyAction::Ring(cell) => self.edit(&Edit::Draw([cell; 2], self.ink), services),
            StudyAction::Preview(place) => self.lines.preview(place, services.timer.now()),
            StudyAction::Tab(tab) => {
                // A tool that is out of sight would make the board seem to have stopped working.
                (self.tab, self.tool, self.anchor) = (tab, Tool::Play, None);
                self.lines.preview(None, services.timer.now());
            }
            StudyAction::SetUp => self.sketch = Some(Sketch::new(self.notebook.position())),
            StudyAction::Sketch(SketchAction::Finish) => return self.finish_sketch(services),
            StudyAction::Sketch(SketchAction::Abandon) => self.sketch = None,
            StudyAction::Sketch(action) => {
                if let Some(sketch) = &mut self.sketch {
                    sketch.perform(action);
                }
            }
            StudyAction::PlayOut(side, level) => {
                // The game will lead back to it.
                if !self.keeper.is_in_library {
                    self.save(services);
                }
                let table = playing_out(&self.notebook, (side, &services.settings.name), level);
                return vec![Start::Game(table).into()];
            }
            StudyAction::Share => {
                self.sharing = Some(Sharing::begin(self.notebook.position(), services));
            }
        }
        self.show_board(services);
        Vec::new()
    }

    fn edit(&mut self, edit: &Edit, services: &mut Services) {
        match self.notebook.edit(edit) {
            Ok(true) => self.save(services),
            Ok(false) => {}
            Err(why) => services.notices.refuse(why.to_string()),
        }
    }

    fn save(&mut self, services: &Services) {
        self.keeper.save(self.notebook.study(), services);
    }

    /// The editor may have a board of another shape than the study's.
    fn show_board(&self, services: &mut Services) {
        let shape = self.position().board().shape();
        if services.board.shape != shape {
            services.set_board(shape, services.settings.view);
        }
    }

    /// Another position is another study.
    fn finish_sketch(&mut self, services: &mut Services) -> Vec<Action> {
        let Some(sketch) = &self.sketch else {
            return Vec::new();
        };
        let Ok(position) = sketch.position() else {
            let why = sketch.problem().map(|(why, _)| why);
            services.notices.refuse(why.unwrap_or_default());
            return Vec::new();
        };
        self.sketch = None;
        let shown = self.notebook.position();
        if position.board() == shown.board() && position.diagram() == shown.diagram() {
            return Vec::new();
        }
        let subject = match position.setup() {
            Some(_) => Subject::SetUp(Study::new(&position)),
            None => Subject::Study(Study::new(&position)),
        };
        vec![Visit::new(subject, &[]).into()]
    }

    fn pick(&mut self, cell: Cell, services: &mut Services) {
        let from = match self.tool {
            Tool::Line => self.anchor.take(),
            Tool::Play | Tool::Ring => Some(cell),
        };
        match from {
            None => self.anchor = Some(cell),
            Some(from) if from == cell && self.tool == Tool::Line => {}
            Some(from) => self.edit(&Edit::Draw([from, cell], self.ink), services),
        }
    }

    fn handle_in_editor(&mut self, command: Command, services: &mut Services) {
        let Some(sketch) = &mut self.sketch else {
            return;
        };
        match command {
            Command::Pick(cell) => {
                if let Err(why) = sketch.pick(cell) {
                    services.notices.refuse(why);
                }
            }
            Command::Undo => sketch.undo(),
            Command::Redo => sketch.redo(),
            // Escape is also how a cursor is hidden, and must not cost any work.
            Command::Cancel if !sketch.can_undo() => self.sketch = None,
            _ => {}
        }
        self.show_board(services);
    }

    /// One thing at a time.
    fn cancel(&mut self, services: &Services) {
        if self.anchor.take().is_none() && self.sharing.take().is_none() {
            self.tool = Tool::Play;
        }
        self.lines.preview(None, services.timer.now());
    }

    /// Returns the way out, if the study may not be opened.
    fn arrive(&mut self, services: &mut Services) -> Option<Action> {
        let arrived = (self.arrival.as_mut()?).update(self.notebook.study(), services)?;
        let arrived = match arrived {
            Ok(arrived) => arrived,
            Err(why) => {
                services.notices.notify_about(Topic::Opening, why.into());
                return Some(Action::Leave);
            }
        };
        let arrival = self.arrival.take()?;
        self.keeper = Keeper::new(&arrived.study, arrived.stored.is_some());
        let shown = [&arrived.before, self.notebook.position().moves()].concat();
        self.notebook = Notebook::new(arrived.study, &shown);
        self.players = panel::players_of(self.notebook.study());
        let size = |study: &Study| study.tree().nodes().len();
        let has_grown = (arrived.stored).is_some_and(|it| size(&it) < size(self.notebook.study()));
        if has_grown {
            (services.notices).say("The moves of the game that this study lacked are now in it.");
        }
        if arrival.is_new_work || has_grown {
            self.save(services);
        }
        if let Some(mut better) = arrival.better_move {
            better.before.splice(..0, arrived.before);
            self.edit(&Edit::AddBetterMove(better), services);
        }
        None
    }
}

impl Activity for StudyBoard {
    fn position(&self) -> &Position {
        match &self.sketch {
            Some(sketch) => sketch.picture(),
            None => self.notebook.position(),
        }
    }

    fn headline(&self) -> (Option<Player>, String) {
        let position = self.position();
        let (mover, shape) = (position.turn(), position.board().shape());
        match (position.outcome(), position.sent_to()) {
            _ if self.sketch.is_some() => (None, "Setting up a position".to_owned()),
            (Some(Outcome::Win(winner)), _) => (Some(winner), format!("{winner} wins")),
            (Some(Outcome::Draw), _) => (None, "A draw".to_owned()),
            (None, Some(flat)) => {
                let flat = shape.name_of(flat);
                (Some(mover), format!("{mover} to move, in board {flat}"))
            }
            (None, None) => (Some(mover), format!("{mover} to move")),
        }
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        if self.arrival.is_some() {
            Err("The study is still being opened.")
        } else if self.picks_cells() {
            Err("A click chooses a cell now.")
        } else if self.position().outcome().is_some() {
            Err("This line is over. Go back to try another move.")
        } else {
            Ok(())
        }
    }

    fn handle(&mut self, command: Command, services: &mut Services) -> Vec<Action> {
        match command {
            _ if self.arrival.is_some() => {}
            _ if self.sketch.is_some() => self.handle_in_editor(command, services),
            Command::Play(cell) => self.edit(&Edit::AddLine(vec![cell]), services),
            Command::Walk(walk) => {
                let destination = self.notebook.destination(walk);
                return Vec::from_iter(destination.map(|node| StudyAction::GoTo(node).into()));
            }
            Command::Pick(cell) => self.pick(cell, services),
            Command::Undo if self.notebook.undo() => self.save(services),
            Command::Redo if self.notebook.redo() => self.save(services),
            Command::Undo => services.notices.refuse("There is no change to undo."),
            Command::Redo => services.notices.refuse("There is no change to redo."),
            Command::Cancel => self.cancel(services),
            Command::Analyse(is_on) => self.lines.is_off = !is_on,
            Command::Hint => (self.lines.is_off, self.tab) = (false, Tab::Lines),
            Command::Review => {
                self.critique = Some(Critique::begin(self.notebook.study(), services));
            }
            Command::CloseReview => self.critique = None,
            Command::Study => services.notices.say("This is the study board."),
            Command::CopyForFriend => {
                if let Some(sharing) = &self.sharing {
                    services.platform.copy(sharing.text(services));
                    (services.notices).say("It is on the clipboard. Send it by any chat or mail.");
                }
            }
            _ => {}
        }
        Vec::new()
    }

    fn update(&mut self, presence: Presence, services: &mut Services) -> Vec<Action> {
        let way_out = self.arrive(services);
        if self.arrival.is_some() {
            return Vec::from_iter(way_out);
        }
        let saved_id = self.keeper.update(services);
        if let Some(id) = saved_id.filter(|&id| id != self.notebook.study().id()) {
            self.notebook.set_id(id);
            let title = format!("{} (copy)", self.notebook.study().title());
            self.edit(&Edit::Title(title.trim_start().to_owned()), services);
            services.notices.notify(COPIED.to_owned());
        }

        // Games are imported and deleted in dialogs.
        if std::mem::replace(&mut self.was_in_dialog, presence.is_in_dialog)
            && !presence.is_in_dialog
        {
            services.library_moves.refresh();
            self.keeper.check(self.notebook.study(), services);
        }
        let has_news = services.library_moves.update(&mut services.notices);
        let position = self.notebook.position();
        (self.openings).update(position, services.library_moves.moves(), has_news);

        (self.critique).take_if(|critique| !critique.update(&mut services.notices));
        self.sharing.take_if(|it| it.position != *position);
        if let Some(sharing) = &mut self.sharing {
            sharing.update(services);
        }
        let wanted = Some(position).filter(|_| self.sketch.is_none());
        self.lines.update(wanted, services);
        Vec::new()
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
    }

    fn urgent(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::urgent(ui, cx, self);
    }

    fn has_second_panel(&self) -> bool {
        self.sketch.is_none()
    }

    fn second_panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::second(ui, cx, self);
    }

    fn mark(&self, marks: &mut Marks) {
        if self.picks_cells() {
            marks.probe = None;
        }
        if let Some(sketch) = &self.sketch {
            marks.threats = false;
            marks.ghost = marks.pointed.zip(sketch.brush);
            marks.fault = sketch.problem().and_then(|(_, cell)| cell);
            return;
        }
        let annotation = &self.notebook.study().tree()[self.notebook.node()];
        marks.drawings.clone_from(&annotation.note.drawings);
        if let Some(from) = self.anchor {
            let ends = [from, marks.pointed.unwrap_or(from)];
            let ink = self.ink;
            marks.drawings.push(Drawing { ends, ink });
        }
        marks.ghosts = self.lines.ghosts(self.position());
        marks.threats &= marks.ghosts.is_empty();
    }

    fn awaits_next(&self) -> bool {
        false
    }

    fn is_stepping(&self) -> bool {
        false
    }

    fn record(&self) -> Record {
        match self.sketch.as_ref().map(Sketch::position) {
            Some(Ok(position)) => Record::new(position),
            _ => self.notebook.study().record(),
        }
    }

    fn can_undo(&self) -> bool {
        (self.sketch.as_ref()).map_or(self.notebook.can_undo(), Sketch::can_undo)
    }

    fn can_redo(&self) -> bool {
        (self.sketch.as_ref()).map_or(self.notebook.can_redo(), Sketch::can_redo)
    }

    fn picks_cells(&self) -> bool {
        self.sketch.is_some() || self.tool != Tool::Play
    }

    fn walks_moves(&self) -> bool {
        self.sketch.is_none()
    }

    fn to_saved(&self) -> Option<SavedActivity> {
        if self.arrival.as_ref().is_some_and(|it| !it.is_cleared()) {
            return None;
        }
        let position = self.notebook.position();
        let name = |&cell: &Cell| cell_name(position.board().shape(), cell);
        Some(SavedActivity::Study(SavedStudy {
            text: Arc::clone(self.notebook.text()),
            shown: position.moves().iter().map(name).collect(),
            sketch: self.sketch.as_ref().map(Sketch::to_saved),
        }))
    }

    fn leaving_question(&self, leave: Action) -> Option<Dialog> {
        let cost = "The position that you are setting up is kept only once you choose Done.";
        let has_work = self.sketch.as_ref().is_some_and(Sketch::can_undo);
        has_work.then(|| Dialog::confirm("Leave the position?", cost, "Leave it", leave))
    }
}
