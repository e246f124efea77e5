//! Moving between a game's lines, and joining what two copies of one game know.

use super::{Ending, Game, GameResult, MoveNotes, Time, line::Line};
use crate::{
    record::{NodeId, Tree},
    rules::Player,
};

impl Game {
    /// Every move that has been played.
    pub fn tree(&self) -> &Tree<MoveNotes> {
        &self.tree
    }

    /// The positions of the line in play, from the start.
    pub fn path(&self) -> Vec<NodeId> {
        self.tree.path(self.line.end)
    }

    /// The game's one result. A variation's ending is not it.
    pub fn first_result(&self) -> Option<GameResult> {
        self.played_line().result
    }

    /// Whether the line in play is not the game itself.
    pub fn is_variation(&self) -> bool {
        self.played.is_some()
    }

    /// Whether play can go straight on from what is on the board. An earlier step, or a branch of a
    /// game that is still going, is only being looked at.
    pub fn is_live(&self) -> bool {
        let is_side_trip = self.played.is_some_and(|played| played.result.is_none());
        self.is_at_end() && !is_side_trip
    }

    /// Shows any position of the tree, and puts a line through it in play. Nothing else changes.
    pub fn go_to(&mut self, node: NodeId, now: Time) {
        if !self.tree.nodes().any(|known| known == node) || !self.follows_opening(node) {
            return;
        }
        self.stop_clock(now);
        if !self.path().contains(&node) {
            if self.is_on_played_line(node) {
                self.return_to_game(now);
            } else {
                self.enter_branch(self.tree.end_of_line(node));
            }
        }
        self.seek(self.tree.depth(node));
    }

    /// Where the line that [`go_to`](Self::go_to) would put in play ends.
    pub fn end_of_branch(&self, node: NodeId) -> NodeId {
        if self.is_on_played_line(node) {
            self.played_line().end
        } else {
            self.tree.end_of_line(node)
        }
    }

    /// From a variation to the end of the game itself.
    pub fn return_to_game(&mut self, now: Time) {
        if let Some(played) = self.played.take() {
            self.stop_clock(now);
            self.leave_line();
            self.enter(played);
        }
    }

    /// The game itself, at its end, with its variations as branches.
    pub fn as_played(&self) -> Self {
        let mut game = self.clone();
        game.return_to_game(Time::ZERO);
        game.seek(game.last_step());
        game
    }

    /// How many moves came before the last one that this player could take back. An opening stays,
    /// as does the move after which a side was chosen.
    pub fn last_move_by(&self, player: Player) -> Option<usize> {
        let fixed_moves = match self.choice() {
            Some(_) => 1,
            None => self.first_step(),
        };
        let position = self.position();
        (fixed_moves..self.moves().len()).rfind(|&ply| position.mover_at(ply) == player)
    }

    /// Drops the steps after `step`. This is for a server, whose game is a single line: each
    /// player's own copy keeps what was taken back.
    pub fn take_back(&mut self, step: usize, now: Time) {
        self.stop_clock(now);
        self.seek(step);
        self.play_on(now);
        let clocks = self.clocks().unwrap_or_default();
        let position = self.position().clone();
        *self = Self::resume(self.setup.clone(), position, None, clocks).with_choice(self.choice());
    }

    /// Whether the two can be copies of one game.
    pub fn has_same_start(&self, other: &Self) -> bool {
        self.setup.board() == other.setup.board() && self.setup.diagram() == other.setup.diagram()
    }

    /// Adds the moves and comments of another copy as branches. A game with another start adds
    /// nothing.
    pub fn absorb(&mut self, other: &Self) {
        if !self.has_same_start(other) {
            return;
        }
        let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((ours, theirs)) = waiting.pop() {
            let notes = &mut self.tree[ours];
            let their_notes = &other.tree[theirs];
            for comment in &their_notes.comments {
                if !notes.comments.contains(comment) {
                    notes.comments.push(comment.clone());
                }
            }
            notes.mark = notes.mark.or(their_notes.mark);
            notes.clocks = notes.clocks.or(their_notes.clocks);
            notes.choice = notes.choice.or(other.choice_ending_at(theirs));
            for (cell, child) in other.tree.branches(theirs) {
                waiting.push((self.tree.add(ours, cell), child));
            }
        }
    }

    /// Absorbs another copy. If that one has finished, its result stands, and the line in play here
    /// is a variation of it.
    pub fn defer_to(&mut self, other: &Self) {
        self.absorb(other);
        let theirs = other.played_line();
        if !self.has_same_start(other) || theirs.result.is_none() {
            return;
        }
        let end = self
            .tree
            .add_line(NodeId::ROOT, &other.tree.moves_to(theirs.end));
        let is_in_play = end == self.line.end
            && theirs.result == self.line.result
            && theirs.choice == self.line.choice;
        self.played = (!is_in_play).then_some(Line { end, ..theirs });
    }

    pub(super) fn played_line(&self) -> Line {
        self.played.unwrap_or(self.line)
    }

    /// Whether a variation is in play, and the game itself went through `node`.
    pub(super) fn is_on_played_line(&self, node: NodeId) -> bool {
        self.played
            .is_some_and(|played| self.tree.path(played.end).contains(&node))
    }

    /// A file may hold an alternative to a move of a fair start, which cannot be put in play.
    pub(super) fn follows_opening(&self, node: NodeId) -> bool {
        let moves = self.tree.moves_to(node);
        moves.starts_with(self.setup.opening())
    }

    fn choice_ending_at(&self, node: NodeId) -> Option<Player> {
        let mut lines = [self.line, self.played_line()].into_iter();
        match lines.find(|line| line.end == node) {
            Some(line) => line.choice,
            None => self.tree[node].choice,
        }
    }

    fn enter_branch(&mut self, end: NodeId) {
        self.played = Some(self.played_line());
        self.leave_line();
        let has_same_first_move = self.tree.moves_to(end).first() == self.moves().first();
        let inherited = self.line.choice.filter(|_| has_same_first_move);
        self.enter(Line {
            end,
            result: None,
            choice: self.settled_choice(end, self.tree[end].choice.or(inherited)),
            left: self.time_at(end),
        });
        self.line.result = self.position().outcome().map(|it| (it, Ending::Board));
    }
}
