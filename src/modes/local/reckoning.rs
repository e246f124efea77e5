//! Which games count: on the ladder, and between two people at one screen.

use egui::Ui;

use crate::{
    engine::{Level, ladder::Ladder},
    game::{Controller, Table},
    modes::{Cx, Shared, parts::one_line, train, training},
    rules::{Outcome, Player},
    store::journal::Deed,
    ui::widgets::{card, remark, title},
};

/// The person's side at the end, and the level that they face, on a board that has a ladder.
fn ladder_match(table: &Table) -> Option<(Player, Level)> {
    Ladder::built_in(table.game.setup().board())?;
    match Player::BOTH.map(|side| table.final_player(side).controller) {
        [Controller::Human, Controller::Computer(level)] => Some((Player::X, level)),
        [Controller::Computer(level), Controller::Human] => Some((Player::O, level)),
        _ => None,
    }
}

/// Two people who have both given their names.
fn pair(table: &Table) -> Option<[String; 2]> {
    let [x, o] = Player::BOTH.map(|side| {
        let player = table.final_player(side);
        let is_usual = Player::BOTH
            .iter()
            .any(|&side| player.name == Controller::Human.default_name(side));
        (player.controller == Controller::Human && !is_usual).then(|| one_line(&player.name))
    });
    Some([x?, o?]).filter(|[x, o]| x.to_lowercase() != o.to_lowercase())
}

/// Only a game that is played here from its start is rated.
pub(super) fn enrol(table: &mut Table) {
    if !table.game.has_begun() && table.is_rated().is_none() && ladder_match(table).is_some() {
        table.set_rated(true);
    }
}

/// For an undo or a hint. A result that is already in the records stays there.
pub(super) fn withdraw(table: &mut Table, shared: &mut Shared) {
    if table.is_rated() == Some(true) && table.game.result().is_none() {
        shared.say("This game is no longer rated.");
    }
    if ladder_match(table).is_some() {
        table.set_rated(false);
    }
}

/// Those that were played at this screen. In a game from a room, that is the one with the player's
/// name.
pub(super) fn own_sides(table: &Table, shared: &Shared) -> [bool; 2] {
    let is_here = |name: &str| table.tag("Room").is_none() || name == shared.settings.name;
    Player::BOTH
        .map(|side| table.final_player(side))
        .map(|it| it.controller == Controller::Human && is_here(&it.name))
}

/// For a game that has just ended.
pub(super) fn note_result(table: &Table, shared: &mut Shared) {
    let lead = |side: Player| match table.game.result() {
        Some((Outcome::Win(winner), _)) => 2 * i8::from(winner == side) - 1,
        _ => 0,
    };
    let (board, start) = (
        table.game.setup().board(),
        ["Date", "Time"].map(|tag| table.tag(tag).unwrap_or_default()),
    );
    let game = format!("{} {} {}", start[0], start[1], table.series().seats[0].name);
    let rated = ladder_match(table)
        .filter(|_| table.is_rated() == Some(true))
        .map(|(side, level)| {
            let (board, rules) = (board.shape().to_string(), board.rules().to_string());
            Deed::RatedGame {
                game: game.clone(),
                board,
                rules,
                level: level.number(),
                lead: lead(side),
            }
        });
    if let Some(deed) = rated.or(pair(table).map(|names| Deed::HotSeatGame {
        game,
        names,
        lead: lead(Player::X),
    })) {
        training::refresh(shared);
        training::note(deed, shared);
    }
}

/// What a game that has just ended has changed.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, table: &Table) {
    let (records, board) = (&cx.shared.training.records, table.game.setup().board());
    if let Some((index, _)) = pair(table).and_then(|names| records.find_pair(&names)) {
        remark(
            ui,
            &format!(
                "Head to head: {}",
                train::head_to_head(&records.pairs[index])
            ),
        );
    }
    let Some(climb) = ladder_match(table).and(records.climb(board)) else {
        return;
    };
    if table.is_rated() != Some(true) {
        return remark(
            ui,
            "Not rated. A rated game is played from its start, with no undo or hint.",
        );
    }
    card(ui, cx.palette, None, |ui| {
        title(
            ui,
            &format!(
                "Your rating: {} ({:+.0})",
                climb.rating, climb.rating.change
            ),
        );
        train::challenge_button(ui, cx, board, climb.next_opponent());
    });
}
