//! A tree of moves, which both a game and its file are made of.

use std::ops::{Index, IndexMut};

use crate::rules::Cell;

/// A position in a [`Tree`]: the start, or the one after a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Debug)]
struct Node<T> {
    /// The position before, and the move that led here. The root has neither.
    from: Option<(NodeId, Cell)>,
    depth: usize,
    children: Vec<NodeId>,
    data: T,
}

/// Moves and their alternatives, with a `T` at every position.
///
/// A node's first child continues the main line. Nodes are never removed, so a [`NodeId`] stays
/// good for the life of the tree. The tree knows no rules: whoever adds a move checks it.
#[derive(Clone, Debug)]
pub struct Tree<T> {
    /// Every node comes after its parent.
    nodes: Vec<Node<T>>,
}

impl<T: Default> Default for Tree<T> {
    fn default() -> Self {
        let root = Node {
            from: None,
            depth: 0,
            children: Vec::new(),
            data: T::default(),
        };
        Self { nodes: vec![root] }
    }
}

impl<T: Default> Tree<T> {
    /// The node that `cell` leads to from `parent`. A new one becomes the last alternative.
    pub fn add(&mut self, parent: NodeId, cell: Cell) -> NodeId {
        if let Some(known) = self.child(parent, cell) {
            return known;
        }
        let node = NodeId(self.nodes.len());
        self.nodes.push(Node {
            from: Some((parent, cell)),
            depth: self.depth(parent) + 1,
            children: Vec::new(),
            data: T::default(),
        });
        self.nodes[parent.0].children.push(node);
        node
    }

    /// Adds each move after the one before, and returns the last node.
    pub fn add_line(&mut self, from: NodeId, moves: &[Cell]) -> NodeId {
        let mut node = from;
        for &cell in moves {
            node = self.add(node, cell);
        }
        node
    }
}

impl<T: Clone + Default> Tree<T> {
    /// A copy that lacks `node` and all that follows it. Its nodes have new ids.
    pub fn without(&self, node: NodeId) -> Self {
        let mut kept = Self::default();
        let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((original, copy)) = waiting.pop() {
            kept[copy] = self[original].clone();
            for (cell, child) in self.branches(original).filter(|&(_, child)| child != node) {
                waiting.push((child, kept.add(copy, cell)));
            }
        }
        kept
    }
}

impl<T> Tree<T> {
    /// Every node, each after its parent.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + use<T> {
        (0..self.nodes.len()).map(NodeId)
    }

    /// The position one move earlier.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.0].from.map(|(parent, _)| parent)
    }

    /// The move that led to `node`.
    pub fn cell(&self, node: NodeId) -> Option<Cell> {
        self.nodes[node.0].from.map(|(_, cell)| cell)
    }

    /// How many moves lead to `node`.
    pub fn depth(&self, node: NodeId) -> usize {
        self.nodes[node.0].depth
    }

    /// The positions one move later, the main one first.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// Each move from `node`, with the position that it leads to, the main one first.
    pub fn branches(&self, node: NodeId) -> impl Iterator<Item = (Cell, NodeId)> {
        let children = self.children(node).iter();
        children.filter_map(|&child| Some((self.cell(child)?, child)))
    }

    /// The node that `cell` leads to from `parent`, if that move is in the tree.
    pub fn child(&self, parent: NodeId, cell: Cell) -> Option<NodeId> {
        let mut children = self.children(parent).iter().copied();
        children.find(|&child| self.cell(child) == Some(cell))
    }

    /// The node that `moves` lead to from the start, if they are all in the tree.
    pub fn find(&self, moves: &[Cell]) -> Option<NodeId> {
        let mut node = NodeId::ROOT;
        for &cell in moves {
            node = self.child(node, cell)?;
        }
        Some(node)
    }

    /// The nodes from the root to `node`, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> =
            std::iter::successors(Some(node), |&later| self.parent(later)).collect();
        path.reverse();
        path
    }

    /// The moves from the start to `node`.
    pub fn moves_to(&self, node: NodeId) -> Vec<Cell> {
        let path = self.path(node);
        path.into_iter().filter_map(|at| self.cell(at)).collect()
    }

    /// Where the main continuation of `node` ends.
    pub fn end_of_line(&self, mut node: NodeId) -> NodeId {
        while let Some(&next) = self.children(node).first() {
            node = next;
        }
        node
    }

    /// The end of every line, the main line's first.
    pub fn leaves(&self) -> Vec<NodeId> {
        let mut leaves = Vec::new();
        let mut waiting = vec![NodeId::ROOT];
        while let Some(node) = waiting.pop() {
            match self.children(node) {
                [] => leaves.push(node),
                children => waiting.extend(children.iter().rev()),
            }
        }
        leaves
    }

    /// Makes the main line pass through `node`. The other alternatives keep their order.
    pub fn promote(&mut self, mut node: NodeId) {
        while let Some(parent) = self.parent(node) {
            let siblings = &mut self.nodes[parent.0].children;
            siblings.retain(|&sibling| sibling != node);
            siblings.insert(0, node);
            node = parent;
        }
    }

    /// Moves `node` one place up among its alternatives.
    pub fn raise(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else {
            return;
        };
        let siblings = &mut self.nodes[parent.0].children;
        if let Some(place) = siblings.iter().position(|&sibling| sibling == node) {
            siblings.swap(place, place.saturating_sub(1));
        }
    }

    /// The same moves, under the same ids, with other data.
    pub fn map<U>(&self, mut convert: impl FnMut(NodeId, &T) -> U) -> Tree<U> {
        let nodes = self.nodes.iter().enumerate().map(|(index, node)| Node {
            from: node.from,
            depth: node.depth,
            children: node.children.clone(),
            data: convert(NodeId(index), &node.data),
        });
        Tree {
            nodes: nodes.collect(),
        }
    }
}

/// Trees are equal when they hold the same lines and data in the same order of preference,
/// whatever order the moves were added in.
impl<T: PartialEq> PartialEq for Tree<T> {
    fn eq(&self, other: &Self) -> bool {
        let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((ours, theirs)) = waiting.pop() {
            let our_children = self.children(ours);
            let their_children = other.children(theirs);
            if self.cell(ours) != other.cell(theirs)
                || self[ours] != other[theirs]
                || our_children.len() != their_children.len()
            {
                return false;
            }
            waiting.extend(std::iter::zip(our_children, their_children).map(|(&a, &b)| (a, b)));
        }
        true
    }
}

impl<T: Eq> Eq for Tree<T> {}

impl<T> Index<NodeId> for Tree<T> {
    type Output = T;

    fn index(&self, node: NodeId) -> &T {
        &self.nodes[node.0].data
    }
}

impl<T> IndexMut<NodeId> for Tree<T> {
    fn index_mut(&mut self, node: NodeId) -> &mut T {
        &mut self.nodes[node.0].data
    }
}
