//! The state in words, for the panels and for screen readers.

use super::{Activity, GAME_PRESETS, Link, State, value_in_words};
use crate::{
    engine::coach::Hint,
    protocol::{Offer, OfferKind},
    record::cell_name,
    rules::{Board, Cell, Goal, Outcome, Player},
    table::Forfeit,
    view::insight::threats,
};

const LONGEST_SHOWN_NAME: usize = 60;

/// A name from a file or the network, made fit for a label.
pub fn one_line(text: &str) -> String {
    text.chars().take(LONGEST_SHOWN_NAME).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// "Qubic", or "5×5×5, misère" for a board without a name.
pub fn board_title(board: Board) -> String {
    if let Some(preset) = GAME_PRESETS.iter().find(|preset| preset.board() == board) {
        return preset.name.to_owned();
    }
    let goal = match board.rules().goal() {
        Goal::Classic => "",
        Goal::MostLines => ", most lines",
        Goal::Misere => ", misère",
    };
    let centre = if board.rules().no_centre() { ", no centre" } else { "" };
    format!("{}{goal}{centre}", board.shape().to_string().replace('x', "×"))
}

impl State {
    pub fn cell_name(&self, cell: Cell) -> String {
        cell_name(self.position().board().shape(), cell)
    }

    pub fn player_name(&self, player: Player) -> String {
        let names = &self.table.setup().names;
        let name = one_line(&names[player.index()]);
        if names[0] == names[1] { format!("{name} ({player})") } else { name }
    }

    pub fn describe_hint(&self, hint: Hint) -> String {
        format!("{} {}.", self.cell_name(hint.cell), hint.reason)
    }

    pub fn describe_offer(&self, offer: Offer) -> String {
        let is_ours = self.room.as_ref().is_some_and(|room| room.side() == Some(offer.by));
        match (offer.kind, is_ours) {
            (OfferKind::Takeback, true) => "You asked to take your move back.".to_owned(),
            (OfferKind::Rematch, true) => "You offered a rematch.".to_owned(),
            (OfferKind::Takeback, false) => format!("{} asks to take a move back.", self.player_name(offer.by)),
            (OfferKind::Rematch, false) => format!("{} offers a rematch.", self.player_name(offer.by)),
        }
    }

    pub fn player_status(&self, player: Player) -> &'static str {
        if let Some(room) = self.room.as_ref().and_then(|room| room.snapshot.as_ref()) {
            let (seat, is_you) = (room.seat(player), room.you == Some(player));
            match room.to_move() {
                _ if seat.name.is_none() => return "The seat is free",
                _ if self.room.as_ref().is_some_and(|room| room.link != Link::Up) => return "Out of touch",
                _ if !seat.connected => return "Disconnected",
                Some(mover) if mover == player => return if is_you { "Your move" } else { "Connected, to move" },
                Some(_) => return if is_you { "You" } else { "Connected" },
                None if is_you && self.table.outcome() == Some(Outcome::Win(player)) => return "You won",
                None if is_you && self.table.outcome() == Some(Outcome::Win(player.opponent())) => return "You lost",
                None => {}
            }
        }
        match self.table.outcome() {
            Some(Outcome::Draw) => "Drew",
            Some(Outcome::Win(winner)) if winner == player => "Won",
            Some(_) => "Lost",
            None if self.table.to_move() != Some(player) => "Waiting",
            None if self.is_computer_paused() => "Paused",
            None if self.table.computer_to_move().is_some() => "Thinking…",
            None => "Your move",
        }
    }

    /// What follows a cell's name on its tag.
    pub fn cell_note(&self, cell: Cell) -> String {
        match self.stage.pending {
            Some(pending) if pending == cell => "  again to place".to_owned(),
            _ if self.position().board().banned() == Some(cell) => "  banned".to_owned(),
            _ if self.variation.is_some() => String::new(),
            _ => self
                .coach
                .values
                .iter()
                .find(|value| value.cell == cell)
                .map_or(String::new(), |value| format!("  {}", value_in_words(value))),
        }
    }

    /// "2222, X" or "2221, empty, completes a line for O".
    pub fn describe_cell(&self, cell: Cell) -> String {
        let position = self.position();
        let mut words = match position.owner(cell) {
            Some(owner) => owner.to_string(),
            None if position.board().banned() == Some(cell) => "banned".to_owned(),
            None => "empty".to_owned(),
        };
        let threats = if self.shows_threats() { threats(position) } else { Vec::new() };
        for player in
            Player::BOTH.into_iter().filter(|&side| threats.iter().any(|t| (t.cell, t.player) == (cell, side)))
        {
            words += &format!(", completes a line for {player}");
        }
        format!("{}, {words}{}", self.cell_name(cell), self.cell_note(cell))
    }

    /// Whose turn it is or who won, and the side that this is about.
    pub fn headline(&self) -> (Option<Player>, String) {
        if let Some(variation) = &self.variation {
            return (variation.position.to_move(), variation.title.clone());
        }
        match &self.activity {
            Activity::Lesson(lesson) => (Some(Player::X), format!("Tutorial: {}", lesson.step().title)),
            Activity::Puzzle(attempt) => {
                (Some(attempt.puzzle.solver()), attempt.puzzle.task().trim_end_matches('.').to_owned())
            }
            Activity::Game => match (self.table.outcome(), self.table.to_move()) {
                (Some(Outcome::Win(winner)), _) => (Some(winner), format!("{} wins", self.player_name(winner))),
                (_, Some(mover)) => (Some(mover), format!("{} to move", self.player_name(mover))),
                _ => (None, "A draw".to_owned()),
            },
        }
    }

    /// Why the game ended, where the winning line does not say it all.
    pub fn ending(&self) -> Option<String> {
        let position = self.table.position();
        let goal = position.board().rules().goal();
        let [x, o] = Player::BOTH.map(|player| position.score(player));
        let loser = match self.table.outcome()? {
            Outcome::Win(winner) => self.player_name(winner.opponent()),
            Outcome::Draw if position.outcome().is_none() => return Some("The players agreed to it.".to_owned()),
            Outcome::Draw if goal == Goal::MostLines => return Some(format!("{x} lines each.")),
            Outcome::Draw => return Some("The board is full, with no line.".to_owned()),
        };
        match self.table.forfeit() {
            Some(Forfeit::Time) => Some(format!("{loser} ran out of time.")),
            Some(Forfeit::Absence) => Some(format!("{loser} left the game.")),
            _ if position.outcome().is_none() => Some(format!("{loser} resigned.")),
            _ if goal == Goal::MostLines => Some(format!("By {} lines to {}.", x.max(o), x.min(o))),
            _ if goal == Goal::Misere => Some(format!("{loser} completed a line, which loses.")),
            _ => None,
        }
    }

    /// The last move, and what follows from it.
    pub fn describe_turn(&self) -> String {
        let moves = self.position().moves();
        let last =
            moves.last().map(|&cell| format!("{} played {}. ", Player::at_ply(moves.len() - 1), self.cell_name(cell)));
        let ending = self.ending().filter(|_| self.is_in_game()).map(|ending| format!(" {ending}"));
        format!("{}{}.{}", last.unwrap_or_default(), self.headline().1, ending.unwrap_or_default())
    }
}
