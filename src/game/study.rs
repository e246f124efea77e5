//! A tree of moves and notes that may be changed at will.
//!
//! A game only ever grows, and keeps its result. So the study of one is a thing of its own, with
//! its own id, and the game stays as it was played.

use super::{
    GameId, Table,
    file::{self, SWAP_COMMAND, TERMINATION, TITLE},
};
use crate::{
    record::{
        MAX_MOVES, MAX_TEXT_BYTES, Mark, NodeId, Record, Tree, note::Note, parse_result,
        result_text,
    },
    rules::{Cell, Outcome, Position},
};

/// Keeps an ending off the board with its move, while that is not in the main line.
const RESULT_COMMAND: &str = "result ";

/// All that a study holds at one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    pub note: Note,
    pub mark: Option<Mark>,
    /// The game ended here off the board: with what result, and the file's words for how.
    pub ending: Option<(Outcome, String)>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("A study holds at most 350,000 moves and 3 MiB of notes, so that its file can be opened.")]
pub struct TooLarge;

/// The study that a game belongs to, where that does not follow from the game's id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StudyLink {
    pub study: GameId,
    /// The study's moves to where the game starts.
    pub before: Vec<Cell>,
}

impl StudyLink {
    /// An unfinished game that has no id will get one if it is played on. This keeps its study, and
    /// returns whether there was need.
    pub fn keep_for(table: &mut Table) -> bool {
        let will_get_id = table.info.id.is_none() && table.game.first_result().is_none();
        let is_needed = will_get_id && table.study_link().is_none();
        if is_needed {
            let (study, before) = (Study::of(table).id, Vec::new());
            table.link_to_study(&Self { study, before });
        }
        is_needed
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    id: GameId,
    start: Position,
    /// Every move is legal.
    tree: Tree<Annotation>,
    tags: Vec<(String, String)>,
}

impl Study {
    /// With the position's moves as its main line.
    pub fn new(position: &Position) -> Self {
        Self::read(&Record::new(position.clone()), GameId::random())
    }

    /// The study of a game, which always has the same id. A table that is a study is that study.
    pub fn of(table: &Table) -> Self {
        let id = if table.is_study() {
            table.key()
        } else {
            GameId::of_text(&format!("study of {}", table.key()))
        };
        Self::read(&table.as_played().record(), id)
    }

    fn read(record: &Record, id: GameId) -> Self {
        let shape = record.position().board().shape();
        let mut tree = record.tree().map(|node, comments| {
            let mut note = Note::read(shape, comments);
            note.commands.retain(|it| !it.starts_with(SWAP_COMMAND));
            let is_ending = |command: &mut String| read_ending(command).is_some();
            let ending = note.commands.extract_if(.., is_ending).last();
            Annotation {
                note,
                mark: record.mark(node),
                ending: ending.as_deref().and_then(read_ending),
            }
        });
        if let (None, Some(outcome)) = (record.position().outcome(), record.outcome()) {
            let how = record.tag(TERMINATION).unwrap_or_default();
            tree[record.end()].ending = Some((outcome, how.to_owned()));
        }

        let mut heading = Record::new(record.position().start());
        for (name, value) in record.tags() {
            heading.set_tag(name, value);
        }
        heading.remove_tag(TERMINATION);
        file::make_study(&mut heading, id);
        let tags = heading.tags().map(|(name, it)| (name.into(), it.into()));
        Self {
            id,
            start: heading.position().clone(),
            tree,
            tags: tags.collect(),
        }
    }

    pub fn record(&self) -> Record {
        let shape = self.start.board().shape();
        let end = self.end();
        let comments = self.tree.map(|node, annotation| {
            let mut note = annotation.note.clone();
            if let Some((outcome, how)) = annotation.ending.as_ref().filter(|_| node != end) {
                let how = how.replace(']', ")");
                let result = result_text(Some(*outcome));
                let command = format!("{RESULT_COMMAND}{result} {how}");
                note.commands.push(command.trim_end().to_owned());
            }
            note.to_comments(shape)
        });
        let record = Record::from_tree(&self.start, comments, end);
        let mut record = record.expect("a study's moves are legal");
        for node in self.tree.nodes() {
            record.set_mark(node, self.tree[node].mark);
        }
        for (name, value) in &self.tags {
            record.set_tag(name, value);
        }
        file::make_study(&mut record, self.id);
        if let Some((outcome, how)) = &self.tree[end].ending {
            record.declare(*outcome);
            if !how.is_empty() {
                record.set_tag(TERMINATION, how);
            }
        }
        record
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn set_id(&mut self, id: GameId) {
        self.id = id;
    }

    pub fn tree(&self) -> &Tree<Annotation> {
        &self.tree
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn position_at(&self, node: NodeId) -> Position {
        let mut position = self.start.clone();
        for cell in self.tree.moves_to(node) {
            position.play(cell).expect("a study's moves are legal");
        }
        position
    }

    /// Where the main line ends: at a resignation or the like, even if moves are tried after it.
    pub fn end(&self) -> NodeId {
        let last = self.tree.end_of_line(NodeId::ROOT);
        let mut path = self.tree.path(last).into_iter();
        path.find(|&node| self.tree[node].ending.is_some())
            .unwrap_or(last)
    }

    /// The last move on the way to `node` that is not its position's first choice. There is none in
    /// the main line.
    pub fn branch_of(&self, node: NodeId) -> Option<NodeId> {
        let is_alternative = |&node: &NodeId| {
            let parent = self.tree.parent(node);
            parent.is_some_and(|parent| self.tree.children(parent)[0] != node)
        };
        self.tree.path(node).into_iter().rfind(is_alternative)
    }

    pub fn title(&self) -> &str {
        let mut tags = self.tags.iter();
        let title = tags.find(|(name, _)| name.eq_ignore_ascii_case(TITLE));
        title.map_or("", |(_, value)| value)
    }

    pub fn set_title(&mut self, title: &str) {
        (self.tags).retain(|(name, _)| !name.eq_ignore_ascii_case(TITLE));
        if !title.is_empty() {
            self.tags.insert(0, (TITLE.to_owned(), title.to_owned()));
        }
    }

    /// Adds the moves from `node`, as far as they are legal. Returns where they end.
    pub fn add_line(&mut self, mut node: NodeId, moves: &[Cell]) -> NodeId {
        let mut position = self.position_at(node);
        for &cell in moves {
            if position.play(cell).is_err() {
                break;
            }
            node = self.tree.add(node, cell);
        }
        node
    }

    pub fn annotate(&mut self, node: NodeId) -> &mut Annotation {
        &mut self.tree[node]
    }

    /// Moves the branch that `node` is in one place up.
    pub fn promote(&mut self, node: NodeId) {
        if let Some(branch) = self.branch_of(node) {
            self.tree.raise(branch);
        }
    }

    pub fn make_main_line(&mut self, node: NodeId) {
        self.tree.promote(node);
    }

    /// Deletes a move and all that follows it. Every node gets a new id.
    pub fn delete(&mut self, node: NodeId) {
        self.tree = self.tree.without(node);
    }

    /// Whether it has every move, note and mark of the other, and its title.
    pub fn includes(&self, other: &Self) -> bool {
        if self.start != other.start || !self.title().contains(other.title()) {
            return false;
        }
        let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((ours, theirs)) = waiting.pop() {
            if !self.tree[ours].includes(&other.tree[theirs]) {
                return false;
            }
            for (cell, child) in other.tree.branches(theirs) {
                match self.tree.child(ours, cell) {
                    Some(own) => waiting.push((own, child)),
                    None => return false,
                }
            }
        }
        true
    }

    /// Its file, and whether that is within the limits for opening one.
    pub fn to_text(&self) -> (String, Result<(), TooLarge>) {
        let record = self.record();
        let fits =
            self.tree.nodes().len() <= MAX_MOVES + 1 && record.text_bytes() <= MAX_TEXT_BYTES;
        (record.to_string(), fits.then_some(()).ok_or(TooLarge))
    }
}

impl Annotation {
    fn includes(&self, other: &Self) -> bool {
        let mut drawings = other.note.drawings.iter();
        self.note.text.contains(&other.note.text)
            && (other.mark.is_none() || other.mark == self.mark)
            && drawings.all(|drawing| self.note.drawings.contains(drawing))
    }
}

fn read_ending(command: &str) -> Option<(Outcome, String)> {
    let words = command.strip_prefix(RESULT_COMMAND)?;
    let (result, how) = words.split_once(' ').unwrap_or((words, ""));
    Some((parse_result(result)??, how.to_owned()))
}
