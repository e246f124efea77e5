//! A study's tree as the rows of a list, in the order that a book prints it: a move, its note, its
//! alternatives, and then what followed.

use crate::{game::Study, record::NodeId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Row {
    /// How many branches it is inside.
    pub depth: usize,
    pub content: Content,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    /// X's and O's moves with one number. `opens_branch` if the first is an alternative.
    Moves {
        moves: [Option<NodeId>; 2],
        opens_branch: bool,
    },
    Note(NodeId),
    /// The game ended there, off the board.
    Ending(NodeId),
}

impl Row {
    pub fn holds(self, node: NodeId) -> bool {
        matches!(self.content, Content::Moves { moves, .. } if moves.contains(&Some(node)))
    }
}

pub(super) fn outline(study: &Study) -> Vec<Row> {
    let mut outliner = Outliner {
        study,
        rows: Vec::new(),
    };
    outliner.add_remarks(NodeId::ROOT, 0);
    outliner.add_line_after(NodeId::ROOT, 0);
    outliner.rows
}

struct Outliner<'a> {
    study: &'a Study,
    rows: Vec<Row>,
}

impl Outliner<'_> {
    /// It calls itself for each branch, and no tree is deeper than its board has cells.
    fn add_line_after(&mut self, mut node: NodeId, depth: usize) {
        while let Some((&next, alternatives)) = self.study.tree().children(node).split_first() {
            self.add_move(next, depth, false);
            for &alternative in alternatives {
                self.add_move(alternative, depth + 1, true);
                self.add_line_after(alternative, depth + 1);
            }
            node = next;
        }
    }

    fn add_move(&mut self, node: NodeId, depth: usize, opens_branch: bool) {
        let tree = self.study.tree();
        let mover = self.study.start().mover_at(tree.depth(node) - 1);
        match self.rows.last_mut().filter(|row| row.depth == depth) {
            Some(Row {
                content: Content::Moves { moves, .. },
                ..
            }) if *moves == [tree.parent(node), None] => moves[1] = Some(node),
            _ => {
                let mut moves = [None; 2];
                moves[mover.index()] = Some(node);
                let content = Content::Moves {
                    moves,
                    opens_branch,
                };
                self.rows.push(Row { depth, content });
            }
        }
        self.add_remarks(node, depth);
    }

    fn add_remarks(&mut self, node: NodeId, depth: usize) {
        let annotation = &self.study.tree()[node];
        let note = (!annotation.note.text.trim().is_empty()).then_some(Content::Note(node));
        let ending = annotation.ending.as_ref().map(|_| Content::Ending(node));
        let contents = note.into_iter().chain(ending);
        self.rows
            .extend(contents.map(|content| Row { depth, content }));
    }
}
