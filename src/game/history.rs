//! One game: every move that was played in it, the line that is in play, and the place in that
//! line which is being looked at.

use super::{Clocks, Ending, GameResult, MoveNotes, Setup, Time, TimeLeft, line::Line};
use crate::{
    record::{NodeId, Tree},
    rules::{Cell, IllegalMove, Outcome, Player, Position},
};

/// The line in play is counted in steps: one for each move, and one more for an ending off the
/// board. Playing on from an earlier step starts a branch, and the old moves stay in the tree.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) setup: Setup,
    pub(super) tree: Tree<MoveNotes>,
    pub(super) line: Line,
    /// The game itself, while the line in play is only a variation of it. A game has one result:
    /// once a line has finished, every other line is a variation for good.
    pub(super) played: Option<Line>,
    /// The moves of `line`, and the position at `step`.
    moves: Vec<Cell>,
    position: Position,
    step: usize,
    /// Whose clock is running, and since when.
    running: Option<(Player, Time)>,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        let mut position = setup.start();
        for &cell in setup.opening() {
            position.play(cell).expect("a setup's opening is playable");
        }
        let clocks = Clocks {
            history: Vec::new(),
            left: setup.initial_time(),
        };
        Self::resume(setup, position, None, clocks)
    }

    /// At its last step, with the clock stopped. A history that does not fit is taken to have stood
    /// still.
    pub fn resume(
        setup: Setup,
        position: Position,
        declared: Option<GameResult>,
        clocks: Clocks,
    ) -> Self {
        let mut tree = Tree::default();
        let end = tree.add_line(NodeId::ROOT, position.moves());
        let result = match position.outcome() {
            Some(outcome) => Some((outcome, Ending::Board)),
            None => declared.filter(|&(_, ending)| ending != Ending::Board),
        };
        let line = Line {
            end,
            result,
            choice: None,
            left: clocks.left,
        };
        let mut game = Self::from_tree(setup, tree, line);
        game.set_clock_history(&clocks.history);
        game.with_choice(None)
    }

    /// At the end of `line`. Every move in the tree must be legal.
    pub(super) fn from_tree(setup: Setup, tree: Tree<MoveNotes>, line: Line) -> Self {
        let mut game = Self {
            position: setup.start(),
            setup,
            tree,
            line,
            played: None,
            moves: Vec::new(),
            step: 0,
            running: None,
        };
        game.enter(line);
        game
    }

    /// For a game that is being resumed.
    pub fn with_choice(mut self, choice: Option<Player>) -> Self {
        self.line.choice = self.settled_choice(self.line.end, choice);
        self
    }

    /// Where play has gone on to `end` without a choice, the sides were kept.
    pub(super) fn settled_choice(&self, end: NodeId, choice: Option<Player>) -> Option<Player> {
        match self.tree.depth(end) {
            _ if !self.setup.has_swap() => None,
            0 => None,
            1 => choice,
            _ => choice.or(Some(Player::O)),
        }
    }

    /// Puts a line in play, and goes to its end. The clock must have been stopped.
    pub(super) fn enter(&mut self, line: Line) {
        self.line = line;
        self.moves = self.tree.moves_to(line.end);
        self.seek(self.last_step());
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Every move of the line in play, those after the present step included.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// How the line in play ends, whichever step is being looked at.
    pub fn result(&self) -> Option<GameResult> {
        self.line.result
    }

    /// At the present step, as are `outcome` and `to_move`.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let (outcome, _) = self.line.result?;
        self.is_at_end().then_some(outcome)
    }

    pub fn to_move(&self) -> Option<Player> {
        self.position.to_move().filter(|_| self.outcome().is_none())
    }

    pub fn step(&self) -> usize {
        self.step
    }

    /// The opening's moves cannot be taken back.
    pub fn first_step(&self) -> usize {
        self.setup.opening().len()
    }

    pub fn last_step(&self) -> usize {
        self.moves.len() + usize::from(self.line.ends_off_board())
    }

    pub fn is_at_end(&self) -> bool {
        self.step == self.last_step()
    }

    pub fn has_begun(&self) -> bool {
        self.last_step() > self.first_step()
    }

    /// Whether the set-up is a finished position, so that there was nothing to play.
    pub fn is_over_from_start(&self) -> bool {
        self.moves.is_empty() && self.position.outcome().is_some()
    }

    /// Whether a finished line is being stepped through.
    pub fn is_replay(&self) -> bool {
        self.line.result.is_some() && !self.is_at_end()
    }

    pub fn seek(&mut self, step: usize) {
        self.step = step.min(self.last_step()).max(self.first_step());
        self.position = self.position_after(self.step.min(self.moves.len()));
    }

    /// As in the move list, whose rows each begin with X's move.
    pub fn move_number(&self, ply: usize) -> usize {
        let skipped = self.position.mover_at(0).index();
        (ply + skipped) / 2 + 1
    }

    pub fn last_position(&self) -> Position {
        self.position_after(self.moves.len())
    }

    /// After the first `moves` moves of the line in play.
    pub fn position_after(&self, moves: usize) -> Position {
        let mut position = self.setup.start();
        for &cell in &self.moves[..moves] {
            position.play(cell).expect("these moves have been played");
        }
        position
    }

    /// The position at the present step, in the tree.
    pub fn node(&self) -> NodeId {
        self.tree.path(self.line.end)[self.step.min(self.moves.len())]
    }

    /// Ends the line in play at the present step, and stops the clocks as they stood on reaching
    /// it. The later moves become a branch.
    pub fn play_on(&mut self, now: Time) {
        self.stop_clock(now);
        if self.outcome().is_some() {
            return;
        }
        self.played = match self.played {
            Some(played) => played.result.is_some().then_some(played),
            None => self.line.result.is_some().then_some(self.line),
        };
        if self.is_at_end() {
            return;
        }
        self.leave_line();
        let end = self.node();
        self.line = Line {
            end,
            result: None,
            choice: self.line.choice.filter(|_| self.step > 0),
            left: self.time_at(end),
        };
        self.moves.truncate(self.step);
    }

    /// Leaves with the line's last move what the tree would not otherwise tell of it.
    pub(super) fn leave_line(&mut self) {
        self.tree[self.line.end].choice = self.line.choice;
    }

    /// Plays on from the present step, and leaves the clock stopped. A refused move changes
    /// nothing.
    ///
    /// To move instead of choosing a side is to choose O.
    pub fn play(&mut self, cell: Cell, now: Time) -> Result<(), IllegalMove> {
        self.to_move().ok_or(IllegalMove::GameOver)?;
        let mover = self.position.check(cell)?;
        self.play_on(now);
        if let Some(control) = self.setup.clock()
            && self.has_begun()
        {
            let left = &mut self.line.left[mover.index()];
            *left = left.saturating_add(control.increment());
        }
        if self.awaits_choice() {
            self.line.choice = Some(Player::O);
        }
        self.position.play(cell)?;
        self.moves.push(cell);
        self.step += 1;
        self.line.end = self.tree.add(self.line.end, cell);
        self.line.result = self.position.outcome().map(|it| (it, Ending::Board));
        self.tree.promote(self.line.end);
        self.note_time();
        self.rejoin_played();
        Ok(())
    }

    pub fn forfeit(&mut self, loser: Player, ending: Ending, now: Time) {
        self.declare(Outcome::Win(loser.opponent()), ending, now);
    }

    /// Ends the line in play off the board, unless it is over.
    pub fn declare(&mut self, outcome: Outcome, ending: Ending, now: Time) {
        if self.outcome().is_none() {
            self.play_on(now);
            self.line.result = Some((outcome, ending));
            self.step += 1;
            self.rejoin_played();
        }
    }

    /// A variation that ends just as the game did is the game.
    fn rejoin_played(&mut self) {
        let ending = |line: Line| (line.end, line.result, line.choice);
        if let Some(played) = self.played
            && ending(played) == ending(self.line)
        {
            self.line = played;
            self.played = None;
        }
    }
}

/// The swap.
impl Game {
    /// The side that the second player chose, whichever step is being looked at.
    pub fn choice(&self) -> Option<Player> {
        self.line.choice
    }

    /// Whether the second player may choose a side at this step, or choose again.
    pub fn is_at_choice(&self) -> bool {
        self.setup.has_swap() && self.step == 1 && self.outcome().is_none()
    }

    pub fn awaits_choice(&self) -> bool {
        self.is_at_choice() && self.line.choice.is_none()
    }

    /// The side that began the game in the hands that hold `side` at this step. It is its own
    /// inverse.
    pub fn starting_side(&self, side: Player) -> Player {
        if self.step > 0 {
            self.final_side(side)
        } else {
            side
        }
    }

    /// The side that whoever began as `side` holds at the last step. It is its own inverse too.
    pub fn final_side(&self, side: Player) -> Player {
        if self.line.choice == Some(Player::X) {
            side.opponent()
        } else {
            side
        }
    }

    /// Makes the second player's choice, or with `None` takes it back, and plays on from there with
    /// the clock stopped. Returns whether this is the step for it.
    pub fn choose(&mut self, choice: Option<Player>, now: Time) -> bool {
        if !self.is_at_choice() {
            return false;
        }
        self.play_on(now);
        if self.line.choice.is_some() {
            self.line.left = self.time_at(NodeId::ROOT);
        }
        // The time spent on choosing stays with the chooser.
        if choice == Some(Player::X) {
            self.line.left.reverse();
        }
        self.line.choice = choice;
        self.note_time();
        true
    }
}

/// The clocks.
impl Game {
    /// Along the line in play.
    pub fn clocks(&self) -> Option<Clocks> {
        self.setup.clock()?;
        let path = self.tree.path(self.line.end);
        let mut history: Vec<TimeLeft> = path.into_iter().map(|it| self.time_at(it)).collect();
        if self.line.ends_off_board() {
            history.push(self.line.left);
        }
        let left = self.line.left;
        Some(Clocks { history, left })
    }

    pub(super) fn set_clock_history(&mut self, history: &[TimeLeft]) {
        if self.setup.clock().is_none() {
            return;
        }
        let fits = history.len() == self.last_step() + 1;
        for (step, node) in self.tree.path(self.line.end).into_iter().enumerate() {
            let time = if fits { history[step] } else { self.line.left };
            self.tree[node].clocks = Some(time);
        }
    }

    /// A move that came with no time of its own is taken to have used none.
    pub(super) fn time_at(&self, node: NodeId) -> TimeLeft {
        let mut earlier = std::iter::successors(Some(node), |&it| self.tree.parent(it));
        let known = earlier.find_map(|it| self.tree[it].clocks);
        known.unwrap_or(self.setup.initial_time())
    }

    /// A variation that runs along the game's own moves leaves their times alone.
    fn note_time(&mut self) {
        if self.setup.clock().is_some() && !self.is_on_played_line(self.line.end) {
            self.tree[self.line.end].clocks = Some(self.line.left);
        }
    }

    /// What the clocks show: a running one's time, or else the time at the present step.
    pub fn time_left(&self, now: Time) -> Option<TimeLeft> {
        self.setup.clock()?;
        let mut left = self.line.left;
        match self.running {
            Some((side, since)) => {
                let spent = now.saturating_sub(since);
                left[side.index()] = left[side.index()].saturating_sub(spent);
            }
            None if self.is_at_end() => {}
            None => left = self.time_at(self.node()),
        }
        Some(left)
    }

    /// Whose clock is running.
    pub fn running(&self) -> Option<Player> {
        self.running.map(|(side, _)| side)
    }

    /// A clock waits for the first move, and does not start at an earlier step or in a branch that
    /// is only being looked at.
    pub fn start_clock(&mut self, now: Time) {
        if self.setup.clock().is_some()
            && self.has_begun()
            && self.is_live()
            && let Some(side) = self.to_move()
        {
            self.running.get_or_insert((side, now));
        }
    }

    pub fn stop_clock(&mut self, now: Time) {
        if self.running.is_some()
            && let Some(left) = self.time_left(now)
        {
            self.line.left = left;
            self.running = None;
        }
    }

    /// When the running clock will reach zero.
    pub fn flag_time(&self) -> Option<Time> {
        let (side, since) = self.running?;
        Some(since.saturating_add(self.line.left[side.index()]))
    }

    /// Ends the game if the running clock has reached zero, and returns whether it did.
    pub fn drop_flag(&mut self, now: Time) -> bool {
        let has_fallen = self.flag_time().is_some_and(|time| time <= now);
        if has_fallen && let Some(loser) = self.running() {
            self.seek(self.last_step());
            self.forfeit(loser, Ending::Time, now);
        }
        has_fallen
    }
}

/// Node ids depend on the order in which moves were added, so lines are compared by their moves.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        let facts = |game: &Self, line: Line| {
            let left = game.setup.clock().map(|_| line.left);
            (game.tree.moves_to(line.end), line.result, line.choice, left)
        };
        self.setup == other.setup
            && self.tree == other.tree
            && facts(self, self.line) == facts(other, other.line)
            && self.played.map(|it| facts(self, it)) == other.played.map(|it| facts(other, it))
            && self.step == other.step
            && self.running == other.running
    }
}

impl Eq for Game {}
