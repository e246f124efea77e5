//! A game as a file holds it.

use std::collections::BTreeMap;

use super::{Mark, NodeId, Tree, format::is_derived_tag, tag::is_name_char};
use crate::rules::{Cell, IllegalMove, Outcome, Position};

/// A game with its tags, variations, comments and result. Read with [`str::parse`] or
/// [`Record::from_bytes`], and written with [`ToString::to_string`].
#[derive(Clone, Debug)]
pub struct Record {
    /// Every move is legal, and the way to `end` takes the first child at each step.
    tree: Tree<Vec<String>>,
    marks: BTreeMap<NodeId, Mark>,
    end: NodeId,
    /// The position at `end`.
    position: Position,
    tags: Vec<(String, String)>,
    declared: Option<Outcome>,
}

impl Record {
    /// A record of this position's start and moves, with no tags.
    pub fn new(position: Position) -> Self {
        let mut tree = Tree::default();
        let end = tree.add_line(NodeId::ROOT, position.moves());
        Self {
            tree,
            marks: BTreeMap::new(),
            end,
            position,
            tags: Vec::new(),
            declared: None,
        }
    }

    /// A record of every move in `tree`, with no tags. The moves are played from where `start`
    /// began, and the main line is the one that leads to `end`. Node ids stay as they are.
    ///
    /// Comments are put in the form that a file can hold: white space becomes single spaces
    /// between words, and `}` becomes `)`.
    ///
    /// Panics if `end` is not a node of `tree`.
    pub fn from_tree(
        start: &Position,
        mut tree: Tree<Vec<String>>,
        end: NodeId,
    ) -> Result<Self, IllegalMove> {
        let mut position = start.start();
        check_moves(position.clone(), &tree)?;
        for cell in tree.moves_to(end) {
            position.play(cell)?;
        }
        tree.promote(end);
        for node in tree.nodes() {
            for comment in &mut tree[node] {
                *comment = writable_comment(comment);
            }
        }
        Ok(Self {
            tree,
            marks: BTreeMap::new(),
            end,
            position,
            tags: Vec::new(),
            declared: None,
        })
    }

    /// The main line and its variations, with the comments that follow each move.
    pub fn tree(&self) -> &Tree<Vec<String>> {
        &self.tree
    }

    /// The mark on the move that leads to a node.
    pub fn mark(&self, node: NodeId) -> Option<Mark> {
        self.marks.get(&node).copied()
    }

    /// Sets that mark, or with `None` removes it. The root has no move, and takes none.
    pub fn set_mark(&mut self, node: NodeId, mark: Option<Mark>) {
        match mark.filter(|_| node != NodeId::ROOT) {
            Some(mark) => self.marks.insert(node, mark),
            None => self.marks.remove(&node),
        };
    }

    /// Where the main line ends. The tree may go on from there, if moves were taken back.
    pub fn end(&self) -> NodeId {
        self.end
    }

    /// The position after the last move of the main line.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The result on the board, or else a declared one.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome().or(self.declared)
    }

    /// Ends an unfinished game off the board, as a resignation does. A finished game keeps its
    /// result.
    pub fn declare(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.declared = Some(outcome);
        }
    }

    /// Adds a move to the main line.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.declared.is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.position.play(cell)?;
        self.end = self.tree.add(self.end, cell);
        self.tree.promote(self.end);
        Ok(())
    }

    /// Keeps the first `moves` moves with their comments and variations, drops all that follows
    /// them, and withdraws a declared result. Nodes get new ids.
    pub fn truncate(&mut self, moves: usize) {
        while self.position.moves().len() > moves {
            self.position.undo();
        }
        let last = self.node_after(moves).unwrap_or(self.end);
        let mut kept = Tree::default();
        let marks = std::mem::take(&mut self.marks);
        let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((original, copy)) = waiting.pop() {
            kept[copy] = std::mem::take(&mut self.tree[original]);
            self.set_mark(copy, marks.get(&original).copied());
            if original == last {
                self.end = copy;
                continue;
            }
            for (cell, child) in self.tree.branches(original) {
                waiting.push((child, kept.add(copy, cell)));
            }
        }
        self.tree = kept;
        self.declared = None;
    }

    /// A tag's value, by its name in any letter case. `Format`, `Board`, `Rules`, `Result` and the
    /// four `Setup` tags are not kept as tags, since the position says what they do.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, value)| value)
    }

    /// Every tag's name and value, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Sets a tag to any text. Returns false, and changes nothing, for one that is
    /// [not kept as a tag](Self::tag), and for a name that is not a letter followed by letters,
    /// digits, `_` and `-`.
    pub fn set_tag(&mut self, name: &str, value: &str) -> bool {
        let is_valid = name.starts_with(char::is_alphabetic) && name.chars().all(is_name_char);
        if !is_valid || is_derived_tag(name) {
            return false;
        }
        let mut tags = self.tags.iter_mut();
        match tags.find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_owned(),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
        true
    }

    /// Removes a tag, if it is there.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags
            .retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// The comments that follow the first `moves` moves of the main line.
    pub fn comments_after(&self, moves: usize) -> impl Iterator<Item = &str> {
        let comments: &[String] = match self.node_after(moves) {
            Some(node) => &self.tree[node],
            None => &[],
        };
        comments.iter().map(String::as_str)
    }

    /// Of its tags, and of its comments with their braces.
    pub(crate) fn text_bytes(&self) -> usize {
        let comments = self.tree.nodes().flat_map(|node| &self.tree[node]);
        let comments = comments.map(|comment| comment.len() + 2);
        let tags = self.tags().map(|(name, value)| name.len() + value.len());
        comments.chain(tags).sum()
    }

    fn node_after(&self, moves: usize) -> Option<NodeId> {
        self.tree.path(self.end).get(moves).copied()
    }

    /// Keeps the tag's place, so that renaming it back gives the same file.
    pub(crate) fn rename_tag(&mut self, old: &str, new: &str) {
        if self.tag(old).is_some() {
            self.remove_tag(new);
        }
        for (name, _) in &mut self.tags {
            if name.eq_ignore_ascii_case(old) {
                *name = new.to_owned();
            }
        }
    }
}

/// Node ids depend on the order in which moves were added, so `end` is compared by its position.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        let marks = |record: &Self| record.tree.map(|node, _| record.mark(node));
        self.position == other.position
            && self.tree == other.tree
            && self.tags == other.tags
            && self.declared == other.declared
            && marks(self) == marks(other)
    }
}

impl Eq for Record {}

/// Plays every move of the tree once, from `position`.
fn check_moves<T>(mut position: Position, tree: &Tree<T>) -> Result<(), IllegalMove> {
    let mut waiting: Vec<(Cell, NodeId)> = tree.branches(NodeId::ROOT).collect();
    while let Some((cell, node)) = waiting.pop() {
        while position.moves().len() >= tree.depth(node) {
            position.undo();
        }
        position.play(cell)?;
        waiting.extend(tree.branches(node));
    }
    Ok(())
}

/// A comment has no escapes, and may be wrapped over lines by an editor or a mail program.
fn writable_comment(text: &str) -> String {
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || c == '\0')
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ").replace('}', ")")
}
