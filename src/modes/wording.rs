//! Games and records in words, for the panels and for screen readers.

use super::catalogue::GAME_PRESETS;
use crate::{
    engine::ladder,
    game::{Contestant, Controller, Ending, Names, Score, Table, one_line, short_name},
    rules::{Board, Outcome, Player},
    store::ratings::{HeadToHead, Ratings},
    ui::{picture::Caption, rule_words},
};

pub const UNREADABLE_LIBRARY: &str = "The library could not be read";

/// "Qubic", or "5×5×5, misère" for a board without a name.
pub fn board_title(board: Board) -> String {
    if let Some(preset) = GAME_PRESETS.iter().find(|preset| preset.board() == board) {
        return preset.name.to_owned();
    }
    let shape = board.shape().to_string().replace('x', "×");
    shape + &rule_words::title_ending(board.rules())
}

pub fn player_name(table: &Table, side: Player) -> String {
    let name = shown_name(table.player(side));
    if name == shown_name(table.player(side.opponent())) {
        format!("{name} ({side})")
    } else {
        name
    }
}

/// "Ann leads Bo by 2–1, with 1 drawn"
pub fn match_score(seats: &[Contestant; 2], score: Score) -> String {
    let leader = usize::from(score.wins[1] > score.wins[0]);
    let [first, second] = [leader, 1 - leader].map(|seat| short_name(&seats[seat]));
    let [most, least] = [leader, 1 - leader].map(|seat| score.wins[seat]);
    let standing = if most == least {
        format!("{first} and {second} are level at {most}–{least}")
    } else {
        format!("{first} leads {second} by {most}–{least}")
    };
    match score.draws {
        0 => standing,
        draws => format!("{standing}, with {draws} drawn"),
    }
}

/// A file calls the computer by its level, and the screen by its name too.
pub fn shown_name(player: &Contestant) -> String {
    match player.controller {
        Controller::Computer(level) if player.name.is_empty() => {
            format!("{} (level {level})", ladder::name(level))
        }
        _ => one_line(&player.full_name()),
    }
}

/// Of whoever ended the game on this side, whichever step is being looked at.
fn final_name(table: &Table, side: Player) -> String {
    player_name(table, table.game.starting_side(table.game.final_side(side)))
}

pub fn headline(table: &Table) -> (Option<Player>, String) {
    let game = &table.game;
    let Some(mover) = game.to_move() else {
        return verdict(table);
    };
    let name = player_name(table, mover);
    if game.is_replay() && game.step() == 0 {
        (None, "Replay: the start".to_owned())
    } else if game.is_replay() {
        let number = game.move_number(game.step() - 1);
        let names = Names::at(table, game.step() - 1);
        let last = names.of(mover.opponent());
        (None, format!("Replay: {last}'s move {number}"))
    } else if game.awaits_choice() {
        (None, format!("{name} to choose a side"))
    } else if let Some(flat) = game.position().sent_to() {
        let flat = game.setup().board().shape().name_of(flat);
        (Some(mover), format!("{name} to move, in board {flat}"))
    } else {
        (Some(mover), format!("{name} to move"))
    }
}

/// Of the line in play.
pub fn verdict(table: &Table) -> (Option<Player>, String) {
    let (winner, verdict) = match table.game.result() {
        Some((Outcome::Win(winner), _)) => {
            (Some(winner), format!("{} wins", final_name(table, winner)))
        }
        _ => (None, "A draw".to_owned()),
    };
    if table.game.is_variation() {
        (winner, format!("{verdict} in this variation"))
    } else {
        (winner, verdict)
    }
}

/// For a picture of the whole line, or of its present step.
pub fn caption(table: &Table, is_whole: bool) -> Caption {
    let mut result = None;
    if table.game.result().is_some() && (is_whole || table.game.is_at_end()) {
        let (winner, verdict) = verdict(table);
        result = Some(match ending(table) {
            Some(why) => (winner, format!("{verdict}. {why}")),
            None => (winner, verdict),
        });
    }
    let name = |side: Player| {
        if is_whole {
            shown_name(table.final_player(side))
        } else {
            shown_name(table.player(side))
        }
    };
    let names = Player::BOTH.map(name);
    Caption { names, result }
}

/// Why the line in play ended, where the winning line does not say it all.
pub fn ending(table: &Table) -> Option<String> {
    let (outcome, ending) = table.game.result()?;
    if ending == Ending::Board {
        return rule_words::ending(&table.game.last_position(), |side| final_name(table, side));
    }
    let Outcome::Win(winner) = outcome else {
        return Some("The players agreed to it.".to_owned());
    };
    let loser = final_name(table, winner.opponent());
    Some(match ending {
        Ending::Time => format!("{loser} ran out of time."),
        Ending::Absence => format!("{loser} left the game."),
        _ => format!("{loser} resigned."),
    })
}

/// "Ann 3, Bo 1, 2 drawn"
pub fn head_to_head(pair: &HeadToHead) -> String {
    let [first, second] = &pair.names;
    let results = pair.results;
    let score = format!("{first} {}, {second} {}", results.wins, results.losses);
    match results.draws {
        0 => score,
        draws => format!("{score}, {draws} drawn"),
    }
}

pub fn daily_puzzles(ratings: &Ratings, today: i64) -> String {
    let is_done = ratings.dailies.contains(&today);
    match ratings.days_in_a_row(today) {
        0 => "A new one each day, chosen for your rating.".to_owned(),
        1 if is_done => "Done for today. There is another tomorrow.".to_owned(),
        days if is_done => format!("Done for today: {days} days in a row."),
        days => format!("Solve it to make {} days in a row.", days + 1),
    }
}
