//! The state in words, for the panels and for screen readers.

use super::GAME_PRESETS;
use crate::{
    engine::ladder,
    game::{Contestant, Controller, Ending, Table},
    modes::{Mode, Shared},
    record::cell_name,
    rules::{Board, Cell, Outcome, Player},
    ui::{picture::Caption, rule_words},
    view::insight::{destination, gains, handed_over, threats},
};

const LONGEST_SHOWN_NAME: usize = 60;

/// A name from a file or the network, made fit for a label.
pub fn one_line(text: &str) -> String {
    text.chars()
        .take(LONGEST_SHOWN_NAME)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect()
}

/// "Qubic", or "5×5×5, misère" for a board without a name.
pub fn board_title(board: Board) -> String {
    if let Some(preset) = GAME_PRESETS.iter().find(|preset| preset.board() == board) {
        return preset.name.to_owned();
    }
    let shape = board.shape().to_string().replace('x', "×");
    shape + &rule_words::title_ending(board.rules())
}

pub fn player_name(table: &Table, side: Player) -> String {
    let [name, other] = [side, side.opponent()].map(|side| shown_name(table.player(side)));
    if name == other {
        format!("{name} ({side})")
    } else {
        name
    }
}

/// A file calls the computer by its level, and the screen by its name too.
pub fn shown_name(Contestant { name, controller }: &Contestant) -> String {
    match *controller {
        Controller::Computer(level) if *name == controller.default_name(Player::X) => {
            format!("{} (level {level})", ladder::name(level))
        }
        _ => one_line(name),
    }
}

/// Of whoever ended the game on this side, whichever step is being looked at.
fn final_name(table: &Table, side: Player) -> String {
    player_name(table, table.game.starting_side(table.game.final_side(side)))
}

pub fn headline(table: &Table) -> (Option<Player>, String) {
    let game = &table.game;
    match game.to_move() {
        Some(_) if game.is_replay() && game.step() == 0 => (None, "Replay: the start".to_owned()),
        Some(next) if game.is_replay() => (
            None,
            format!(
                "Replay: {}'s move {}",
                next.opponent(),
                game.step().div_ceil(2)
            ),
        ),
        Some(mover) if game.awaits_choice() => (
            None,
            format!("{} to choose a side", player_name(table, mover)),
        ),
        Some(mover) => {
            let name = |flat| format!(", in board {}", game.setup().board().shape().name_of(flat));
            let place = game.position().sent_to().map(name).unwrap_or_default();
            (
                Some(mover),
                format!("{} to move{place}", player_name(table, mover)),
            )
        }
        None => verdict(table),
    }
}

pub(super) fn verdict(table: &Table) -> (Option<Player>, String) {
    match table.game.result() {
        Some((Outcome::Win(winner), _)) => {
            (Some(winner), format!("{} wins", final_name(table, winner)))
        }
        _ => (None, "A draw".to_owned()),
    }
}

/// For a picture of the whole game, or of its present step.
pub fn caption(table: &Table, is_whole: bool) -> Caption {
    let result = table
        .game
        .result()
        .filter(|_| is_whole || table.game.is_at_end())
        .map(|_| {
            let (winner, verdict) = verdict(table);
            (
                winner,
                ending(table).map_or(verdict.clone(), |why| format!("{verdict}. {why}")),
            )
        });
    let player = |side| {
        if is_whole {
            table.final_player(side)
        } else {
            table.player(side)
        }
    };
    Caption {
        names: Player::BOTH.map(|side| shown_name(player(side))),
        result,
    }
}

/// Why the game ended, where the winning line does not say it all.
pub(super) fn ending(table: &Table) -> Option<String> {
    let ((outcome, ending), position) = (table.game.result()?, table.game.last_position());
    let loser = match outcome {
        _ if ending == Ending::Board => {
            return rule_words::ending(&position, |side| final_name(table, side));
        }
        Outcome::Win(winner) => final_name(table, winner.opponent()),
        Outcome::Draw => return Some("The players agreed to it.".to_owned()),
    };
    match ending {
        Ending::Time => Some(format!("{loser} ran out of time.")),
        Ending::Absence => Some(format!("{loser} left the game.")),
        _ => Some(format!("{loser} resigned.")),
    }
}

impl Mode {
    pub fn cell_name(&self, cell: Cell) -> String {
        cell_name(self.position().board().shape(), cell)
    }

    /// What follows a cell's name on its tag.
    pub fn cell_note(&self, cell: Cell, shared: &Shared) -> Option<String> {
        let position = self.position();
        let scores = || {
            let is_scored =
                position.board().rules().goal().counts_lines() && position.check(cell).is_ok();
            let sides = Player::BOTH
                .into_iter()
                .zip(gains(position, cell))
                .filter(|&(_, gain)| is_scored && gain > 0);
            let words: Vec<String> = sides
                .map(|(side, gain)| format!("+{gain} for {side}"))
                .collect();
            (self.marks(shared).threats && !words.is_empty()).then(|| words.join(", "))
        };
        let consequence = || {
            let them = position.check(cell).ok()?.opponent();
            let handed = self
                .marks(shared)
                .threats
                .then(|| handed_over(position, &threats(position), cell))
                .flatten();
            let sends =
                |flat| format!("sends {them} to {}", position.board().shape().name_of(flat));
            let wins =
                handed.map(|threat| format!("lets {them} win at {}", self.cell_name(threat.cell)));
            wins.or_else(|| destination(position, cell).map(sends))
        };
        let note = self.note(cell).or_else(scores).or_else(consequence);
        let again = (shared.board.pending == Some(cell) && self.mover(cell).is_ok())
            .then_some("again to place");
        note.into_iter()
            .chain(again.map(str::to_owned))
            .reduce(|note, again| format!("{note}; {again}"))
    }

    /// "2222, X" or "2221, empty, completes a line for O".
    pub fn describe_cell(&self, cell: Cell, shared: &Shared) -> String {
        let position = self.position();
        let vacancy = if position.board().banned() == Some(cell) {
            "banned"
        } else {
            "empty"
        };
        let mut words = vec![
            self.cell_name(cell),
            position
                .owner(cell)
                .map_or(vacancy.into(), |it| it.to_string()),
        ];
        let threats = if self.marks(shared).threats {
            threats(position)
        } else {
            Vec::new()
        };
        let sides = Player::BOTH
            .into_iter()
            .filter(|&side| threats.iter().any(|t| (t.cell, t.player) == (cell, side)));
        words.extend(
            sides
                .map(|side| format!("completes a line for {side}"))
                .chain(self.cell_note(cell, shared)),
        );
        words.join(", ")
    }

    /// The last move, and what follows from it.
    pub fn describe_turn(&self) -> String {
        let played = |(ply, &cell): (usize, &Cell)| {
            format!("{} played {}.", Player::at_ply(ply), self.cell_name(cell))
        };
        let last = self
            .position()
            .moves()
            .iter()
            .enumerate()
            .next_back()
            .map(played);
        let ending = self
            .table()
            .filter(|table| table.game.is_at_end())
            .and_then(ending);
        Vec::from_iter(
            last.into_iter()
                .chain([self.headline().1 + "."])
                .chain(ending),
        )
        .join(" ")
    }
}
