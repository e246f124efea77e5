//! The five opponents on one board, and the player's place among them.

use egui::Ui;

use super::offer::Offer;
use crate::{
    engine::{Level, ladder},
    modes::{
        Cx, Dialog, catalogue::GAME_PRESETS, forms::TrainTab, panels::ladder::challenge,
        wording::head_to_head,
    },
    rules::Board,
    store::ratings::LadderStanding,
    ui::widgets::{caption, choice_menu, icons, remark, title},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, board: Board) {
    let ratings = cx.services.training.ratings();
    let Some(standing) = ratings.on_ladder(board) else {
        return;
    };
    ui.horizontal(|ui| {
        let presets = GAME_PRESETS.iter();
        let boards = presets.map(|preset| (preset.board(), preset.name.to_owned()));
        if let Some(chosen) = choice_menu(ui, cx.palette, "Ladder of", 140.0, board, boards) {
            cx.emit(Dialog::Train(TrainTab::Ladder(chosen)));
        }
        title(ui, &format!("Your rating: {}", standing.rating));
    });
    for level in Level::ALL {
        opponent(ui, cx, board, level, &standing);
    }
    remark(
        ui,
        "You take turns to start. A game with an undo or a hint is not rated. A rating has a ? \
         until it settles.",
    );
    if !standing.ladder.tells_levels_apart() {
        remark(
            ui,
            "This game is too short to tell the better levels apart. Relay and Score Four make a \
             longer climb.",
        );
    }
    if !ratings.pairs.is_empty() {
        caption(ui, "Head to head at this screen");
    }
    for pair in &ratings.pairs {
        ui.label(head_to_head(pair));
    }
}

fn opponent(ui: &mut Ui, cx: &mut Cx<'_>, board: Board, level: Level, standing: &LadderStanding) {
    let name = ladder::name(level);
    let results = standing.results[level.index()];
    let mut detail = ladder::manner(level, board).to_string();
    if results.games() > 0 {
        detail += &format!(
            " You won {}, drew {} and lost {}.",
            results.wins, results.draws, results.losses
        );
    }
    let offer = Offer {
        heading: &format!("{level}. {name} · {:.0}", standing.ladder.rating(level)),
        detail: &detail,
        button: if level == standing.next_opponent() {
            cx.button(icons::PLAY, "Up next").primary()
        } else {
            cx.button("", "Play")
        },
        name: &format!("Play {name}"),
    };
    if offer.clicked(ui, cx) {
        cx.emit(challenge(board, level, cx.services));
    }
}
