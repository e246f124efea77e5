//! The five opponents on one board, and the player's place among them.

use egui::Ui;

use super::{TrainTab, offer};
use crate::{
    engine::{Level, arena::Tally, ladder},
    game::{Contestant, Controller},
    modes::{
        Action, Cx, Dialog, Shared,
        local::Local,
        parts::{GAME_PRESETS, GameForm},
    },
    rules::Board,
    ui::widgets::{caption, choice_menu, icons, remark, title},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, board: Board) {
    let records = &cx.shared.training.records;
    let Some(climb) = records.climb(board) else {
        return;
    };
    ui.horizontal(|ui| {
        let presets = GAME_PRESETS
            .iter()
            .map(|preset| (preset.board(), preset.name.to_owned()));
        let chosen = choice_menu(ui, cx.palette, "Ladder of", 140.0, board, presets);
        cx.actions
            .extend(chosen.map(|board| Dialog::Train(TrainTab::Ladder(board)).into()));
        title(ui, &format!("Your rating: {}", climb.rating));
    });
    for level in Level::ALL {
        let Tally {
            wins,
            draws,
            losses,
        } = climb.results[level.index()];
        let heading = format!(
            "{level}. {} · {:.0}",
            ladder::name(level),
            climb.ladder.rating(level)
        );
        let record = match wins + draws + losses {
            0 => String::new(),
            _ => format!(" You won {wins}, drew {draws} and lost {losses}."),
        };
        let button = if level == climb.next_opponent() {
            cx.button(icons::PLAY, "Up next").primary()
        } else {
            cx.button("", "Play")
        };
        let detail = format!("{}{record}", ladder::manner(level, board));
        if offer(
            ui,
            cx,
            [&heading, &detail],
            button,
            &format!("Play {}", ladder::name(level)),
        ) {
            cx.emit(challenge(board, level, cx.shared));
        }
    }
    remark(
        ui,
        "You take turns to start. A game with an undo or a hint is not rated. A rating has a ? until it settles.",
    );
    if !climb.ladder.tells_levels_apart() {
        remark(
            ui,
            "This game is too short to tell the better levels apart. Relay and Score Four make a longer climb.",
        );
    }
    if !records.pairs.is_empty() {
        caption(ui, "Head to head at this screen");
        records
            .pairs
            .iter()
            .for_each(|pair| _ = ui.label(head_to_head(pair)));
    }
}

/// "Ann 3, Bo 1, 2 drawn"
pub fn head_to_head(([first, second], tally): &([String; 2], Tally)) -> String {
    let drawn = if tally.draws > 0 {
        format!(", {} drawn", tally.draws)
    } else {
        String::new()
    };
    format!("{first} {}, {second} {}{drawn}", tally.wins, tally.losses)
}

pub fn challenge_button(ui: &mut Ui, cx: &mut Cx<'_>, board: Board, level: Level) {
    let label = format!("Up next: {} (level {level})", ladder::name(level));
    if cx
        .button(icons::PLAY, &label)
        .width(ui.available_width())
        .clicked(ui)
    {
        cx.emit(challenge(board, level, cx.shared));
    }
}

/// The levels' ratings were measured with the sides taking turns to start, so the player takes
/// turns too.
fn challenge(board: Board, level: Level, shared: &Shared) -> Action {
    let mut form = GameForm {
        time: None,
        ..GameForm::like(shared.saved())
    };
    // One name on either side, by which the library can find these games.
    let name = Some(shared.settings.name.trim())
        .filter(|name| !name.is_empty())
        .unwrap_or("Player");
    let person = Contestant {
        name: name.to_owned(),
        controller: Controller::Human,
    };
    GAME_PRESETS
        .iter()
        .filter(|preset| preset.board() == board)
        .for_each(|preset| form.choose(preset));
    form.players = [
        person,
        Contestant {
            name: String::new(),
            controller: Controller::Computer(level),
        },
    ];
    let played = shared
        .training
        .records
        .climb(board)
        .map_or(0, |climb| climb.results[level.index()].games());
    form.players.rotate_left(played as usize % 2);
    Local::start(form)
}
