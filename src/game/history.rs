//! One game: its moves, its clocks, how it ended, and the place in it that is being looked at.

use serde::{Deserialize, Serialize};

use super::{Clocks, Setup, Time, TimeLeft};
use crate::rules::{Cell, IllegalMove, Outcome, Player, Position};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// By the rules: a line, or a full board.
    Board,
    /// Or any other result that was declared.
    Resignation,
    /// The loser's clock ran out.
    Time,
    /// The winner claimed the game while the loser was away.
    Absence,
    /// A draw.
    Agreement,
}

/// History is counted in steps: one for each move, and one more for an ending off the board. Going
/// back forgets nothing until something else is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    moves: Vec<Cell>,
    /// Under the swap, the side that the second player chose.
    choice: Option<Player>,
    result: Option<(Outcome, Ending)>,
    step: usize,
    position: Position,
    clocks: Option<Clocks>,
    running_since: Option<Time>,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        let start = Position::from_moves(setup.board(), setup.opening())
            .expect("a setup's opening is playable");
        let left = setup.clock().map(|control| [control.initial(); 2]);
        Self::resume(
            setup,
            start,
            None,
            Clocks {
                left: left.unwrap_or_default(),
                history: Vec::new(),
            },
        )
    }

    /// At its last step, with the clock stopped. A history that does not fit is taken to have stood
    /// still.
    pub fn resume(
        setup: Setup,
        position: Position,
        declared: Option<(Outcome, Ending)>,
        mut clocks: Clocks,
    ) -> Self {
        let declared = declared.filter(|&(_, ending)| ending != Ending::Board);
        let result = position
            .outcome()
            .map(|outcome| (outcome, Ending::Board))
            .or(declared);
        let step =
            position.moves().len() + usize::from(result.is_some() && position.outcome().is_none());
        if clocks.history.len() != step + 1 {
            clocks.history = vec![clocks.left; step + 1];
        }
        let (moves, clocks) = (position.moves().to_vec(), setup.clock().map(|_| clocks));
        Self {
            setup,
            moves,
            choice: None,
            result,
            step,
            position,
            clocks,
            running_since: None,
        }
        .with_choice(None)
    }

    /// For a game that is being resumed. Where play has gone on without a choice, the sides were
    /// kept.
    pub fn with_choice(self, choice: Option<Player>) -> Self {
        let choice = choice.or((self.moves.len() > 1).then_some(Player::O));
        Self {
            choice: choice.filter(|_| self.setup.has_swap() && !self.moves.is_empty()),
            ..self
        }
    }

    /// Whichever step is being looked at.
    pub fn choice(&self) -> Option<Player> {
        self.choice
    }

    /// Whether the second player may choose a side at this step, or choose again.
    pub fn is_at_choice(&self) -> bool {
        self.setup.has_swap() && self.step == 1 && self.outcome().is_none()
    }

    pub fn awaits_choice(&self) -> bool {
        self.is_at_choice() && self.choice.is_none()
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
        if self.choice == Some(Player::X) {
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
        if let Some(Clocks { history, left }) = &mut self.clocks {
            if self.choice.is_some() {
                *left = history[0];
            }
            // The time spent on choosing stays with the chooser.
            if choice == Some(Player::X) {
                left.reverse();
            }
            history[1] = *left;
        }
        self.choice = choice;
        true
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Every move, those after the present step included.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// How the whole game ended, whichever step is being looked at.
    pub fn result(&self) -> Option<(Outcome, Ending)> {
        self.result
    }

    /// At the present step, as are `outcome` and `to_move`.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.result
            .filter(|_| self.is_at_end())
            .map(|(outcome, _)| outcome)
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
        self.moves.len()
            + usize::from(
                self.result
                    .is_some_and(|(_, ending)| ending != Ending::Board),
            )
    }

    pub fn is_at_end(&self) -> bool {
        self.step == self.last_step()
    }

    pub fn has_begun(&self) -> bool {
        self.last_step() > self.first_step()
    }

    /// Whether a finished game is being stepped through.
    pub fn is_replay(&self) -> bool {
        self.result.is_some() && !self.is_at_end()
    }

    pub fn seek(&mut self, step: usize) {
        self.step = step.clamp(self.first_step(), self.last_step());
        self.position = self.position_after(self.step.min(self.moves.len()));
    }

    pub fn last_position(&self) -> Position {
        self.position_after(self.moves.len())
    }

    /// Forgets every later step, and stops the clocks as they stood on reaching this one.
    pub fn play_on(&mut self, now: Time) {
        self.stop_clock(now);
        if !self.is_at_end() {
            self.moves.truncate(self.step);
            (self.result, self.choice) = (None, self.choice.filter(|_| self.step > 0));
            if let Some(clocks) = &mut self.clocks {
                clocks.history.truncate(self.step + 1);
                clocks.left = clocks.history[self.step];
            }
        }
    }

    /// Plays on from the present step, and leaves the clock stopped. A refused move changes
    /// nothing.
    ///
    /// To move instead of choosing a side is to choose O.
    pub fn play(&mut self, cell: Cell, now: Time) -> Result<(), IllegalMove> {
        self.to_move().ok_or(IllegalMove::GameOver)?;
        let mover = self.position.check(cell)?;
        self.play_on(now);
        if let Some(control) = self.setup.clock().filter(|_| self.has_begun())
            && let Some(Clocks { left, .. }) = &mut self.clocks
        {
            left[mover.index()] = left[mover.index()].saturating_add(control.increment());
        }
        if self.awaits_choice() {
            self.choice = Some(Player::O);
        }
        self.position.play(cell)?;
        self.moves.push(cell);
        self.add_step(
            self.position
                .outcome()
                .map(|outcome| (outcome, Ending::Board)),
        );
        Ok(())
    }

    pub fn forfeit(&mut self, loser: Player, ending: Ending, now: Time) {
        self.declare(Outcome::Win(loser.opponent()), ending, now);
    }

    /// Ends the game off the board, unless it is over.
    pub fn declare(&mut self, outcome: Outcome, ending: Ending, now: Time) {
        if self.outcome().is_none() {
            self.play_on(now);
            self.add_step(Some((outcome, ending)));
        }
    }

    pub fn clocks(&self) -> Option<&Clocks> {
        self.clocks.as_ref()
    }

    /// What the clocks show: a running one's time, or else the time at the present step.
    pub fn time_left(&self, now: Time) -> Option<TimeLeft> {
        let clocks = self.clocks.as_ref()?;
        let mut left = clocks.left;
        match self.running().zip(self.running_since) {
            Some((side, since)) => {
                left[side.index()] = left[side.index()].saturating_sub(now.saturating_sub(since))
            }
            None if self.is_at_end() => {}
            None => left = clocks.history[self.step],
        }
        Some(left)
    }

    /// Whose clock is running.
    pub fn running(&self) -> Option<Player> {
        self.running_since.map(|_| Player::at_ply(self.moves.len()))
    }

    /// A clock waits for the first move, and does not start at an earlier step.
    pub fn start_clock(&mut self, now: Time) {
        if self.clocks.is_some() && self.has_begun() && self.is_at_end() && self.result.is_none() {
            self.running_since.get_or_insert(now);
        }
    }

    pub fn stop_clock(&mut self, now: Time) {
        if let Some(left) = self.running().and(self.time_left(now))
            && let Some(clocks) = &mut self.clocks
        {
            (clocks.left, self.running_since) = (left, None);
        }
    }

    /// When the running clock will reach zero.
    pub fn flag_time(&self) -> Option<Time> {
        Some(
            self.running_since?
                .saturating_add(self.clocks.as_ref()?.left[self.running()?.index()]),
        )
    }

    /// Ends the game if the running clock has reached zero, and returns whether it did.
    pub fn drop_flag(&mut self, now: Time) -> bool {
        let loser = self
            .running()
            .filter(|_| self.flag_time().is_some_and(|time| time <= now));
        loser
            .map(|loser| self.forfeit(loser, Ending::Time, now))
            .is_some()
    }

    pub(crate) fn position_after(&self, moves: usize) -> Position {
        Position::from_moves(self.setup.board(), &self.moves[..moves])
            .expect("these moves have been played")
    }

    fn add_step(&mut self, result: Option<(Outcome, Ending)>) {
        (self.step, self.result) = (self.step + 1, result);
        self.clocks
            .iter_mut()
            .for_each(|clocks| clocks.history.push(clocks.left));
    }
}
