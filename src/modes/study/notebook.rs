//! A study, the place in it that is on screen, and the changes that can be undone.

use std::sync::Arc;

use super::outline::{Row, outline};
use crate::{
    game::{GameId, Study, TooLarge},
    modes::{
        Walk,
        study_request::{BetterMove, Edit},
    },
    record::{NodeId, note::Drawing},
    rules::{Cell, Position},
};

const MOST_UNDOS: usize = 200;
/// Each undo is a whole copy, so a very large study has fewer.
const MOST_UNDO_BYTES: usize = 8 << 20;

/// In characters.
const LONGEST_NOTE: usize = 20_000;

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("A note holds at most 20,000 characters, so that was not added.")]
    NoteTooLong,
    #[error(transparent)]
    Study(#[from] TooLarge),
}

pub struct Notebook {
    page: Page,
    position: Position,
    rows: Vec<Row>,
    undone: Vec<Page>,
    earlier: Vec<Page>,
    /// What is being typed into. All of that typing is undone at once.
    typing: Option<Field>,
}

#[derive(Clone)]
struct Page {
    study: Study,
    text: Arc<String>,
    node: NodeId,
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Note(NodeId),
    Title,
}

impl Notebook {
    /// At the end of `shown`, which is added if it is new.
    pub(super) fn new(mut study: Study, shown: &[Cell]) -> Self {
        let node = study.add_line(NodeId::ROOT, shown);
        Self {
            position: study.position_at(node),
            rows: outline(&study),
            page: Page {
                text: Arc::new(study.to_text().0),
                study,
                node,
            },
            undone: Vec::new(),
            earlier: Vec::new(),
            typing: None,
        }
    }

    pub fn study(&self) -> &Study {
        &self.page.study
    }

    pub fn node(&self) -> NodeId {
        self.page.node
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn text(&self) -> &Arc<String> {
        &self.page.text
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn set_id(&mut self, id: GameId) {
        let others = self.earlier.iter_mut().chain(&mut self.undone);
        for page in others.chain([&mut self.page]) {
            page.study.set_id(id);
            page.text = Arc::new(page.study.to_text().0);
        }
    }

    pub(super) fn go_to(&mut self, node: NodeId) {
        if self.study().tree().nodes().any(|known| known == node) {
            self.page.node = node;
            self.position = self.study().position_at(node);
            self.typing = None;
        }
    }

    /// `None` if there is nowhere to go that way.
    pub(super) fn destination(&self, walk: Walk) -> Option<NodeId> {
        let (tree, node) = (self.study().tree(), self.node());
        let beside = |offset: isize| {
            let mut path = tree.path(node).into_iter().rev();
            path.find_map(|node| {
                let siblings = tree.children(tree.parent(node)?);
                let place = siblings.iter().position(|&sibling| sibling == node)?;
                let next = place.checked_add_signed(offset);
                (siblings.len() > 1).then(|| siblings.get(next?).copied())
            })?
        };
        let found = match walk {
            Walk::First => Some(NodeId::ROOT),
            Walk::Back => tree.parent(node),
            Walk::Forward => tree.children(node).first().copied(),
            Walk::Last => Some(tree.end_of_line(node)),
            Walk::Above => beside(-1),
            Walk::Below => beside(1),
        };
        found.filter(|&found| found != node)
    }

    /// Returns whether the study has changed. One that would be too large does not.
    pub(super) fn edit(&mut self, edit: &Edit) -> Result<bool, Refusal> {
        let is_long = matches!(edit, Edit::Write(_, it) if it.chars().count() > LONGEST_NOTE);
        let mut study = self.study().clone();
        let node = apply(&mut study, self.node(), edit);
        let (text, fits) = study.to_text();
        if text == *self.page.text {
            self.go_to(node);
            return Ok(false);
        }
        if text.len() > self.page.text.len() {
            fits?;
            if is_long {
                return Err(Refusal::NoteTooLong);
            }
        }
        let text = Arc::new(text);
        let field = match *edit {
            Edit::Write(node, _) => Some(Field::Note(node)),
            Edit::Title(_) => Some(Field::Title),
            _ => None,
        };
        let goes_on = field.is_some() && field == self.typing;
        let before = self.turn_to(Page { study, text, node });
        if !goes_on {
            self.remember(before);
        }
        self.undone.clear();
        self.typing = field;
        Ok(true)
    }

    /// These two return whether there was anything to do.
    pub(super) fn undo(&mut self) -> bool {
        let Some(page) = self.earlier.pop() else {
            return false;
        };
        let later = self.turn_to(page);
        self.undone.push(later);
        true
    }

    pub(super) fn redo(&mut self) -> bool {
        let Some(page) = self.undone.pop() else {
            return false;
        };
        let before = self.turn_to(page);
        self.earlier.push(before);
        true
    }

    fn turn_to(&mut self, page: Page) -> Page {
        let before = std::mem::replace(&mut self.page, page);
        self.rows = outline(self.study());
        self.go_to(self.node());
        before
    }

    fn remember(&mut self, page: Page) {
        let most = (MOST_UNDO_BYTES / page.text.len()).clamp(1, MOST_UNDOS);
        self.earlier.push(page);
        self.earlier
            .drain(..self.earlier.len().saturating_sub(most));
    }
}

/// Returns the position to show afterwards.
fn apply(study: &mut Study, node: NodeId, edit: &Edit) -> NodeId {
    match edit {
        Edit::AddLine(moves) => return add_branch(study, node, moves),
        Edit::AddBetterMove(better) => return add_better_move(study, better),
        Edit::Delete => return delete(study, node),
        Edit::Promote => study.promote(node),
        Edit::MakeMainLine => study.make_main_line(node),
        Edit::Write(written, text) if study.tree().nodes().any(|known| known == *written) => {
            study.annotate(*written).note.text.clone_from(text);
        }
        Edit::Write(..) => {}
        Edit::Mark(mark) => study.annotate(node).mark = mark.filter(|_| node != NodeId::ROOT),
        &Edit::Draw(ends, ink) => study.annotate(node).note.toggle(Drawing { ends, ink }),
        Edit::RubOut => study.annotate(node).note.drawings.clear(),
        Edit::Title(title) => study.set_title(title),
    }
    node
}

/// Returns its first move.
fn add_branch(study: &mut Study, from: NodeId, moves: &[Cell]) -> NodeId {
    study.add_line(from, moves);
    study.add_line(from, &moves[..moves.len().min(1)])
}

/// What the player has marked or written stays.
fn add_better_move(study: &mut Study, better: &BetterMove) -> NodeId {
    let fork = study.add_line(NodeId::ROOT, &better.before);
    let played = better.slip.map(|(cell, _)| study.add_line(fork, &[cell]));
    let first = add_branch(study, fork, &better.line);
    let annotation = study.annotate(played.unwrap_or(first));
    annotation.mark = annotation.mark.or(better.slip.map(|(_, mark)| mark));
    let text = &mut annotation.note.text;
    if !text.contains(&better.sentence) {
        text.extend((!text.is_empty()).then_some('\n'));
        text.push_str(&better.sentence);
    }
    first
}

fn delete(study: &mut Study, node: NodeId) -> NodeId {
    let Some(parent) = study.tree().parent(node) else {
        return node;
    };
    let moves = study.tree().moves_to(parent);
    study.delete(node);
    study.add_line(NodeId::ROOT, &moves)
}
