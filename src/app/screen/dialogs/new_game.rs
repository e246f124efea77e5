//! The new-game sheet: named games with pictures, beside a form.

use egui::{Id, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::{
    fields::{board_fields, clock_fields, fairness_fields, player_fields},
    thumbnail::thumbnail,
};
use crate::{
    engine::ladder,
    game::Controller,
    modes::{
        Action, Cx, Dialog, Start,
        catalogue::{GAME_PRESETS, GamePreset},
        forms::GameForm,
    },
    rules::{Board, Cell, Player, Position},
    ui::widgets::{CARD_CORNER, body, caption, colour, halves, regular, remark, strong},
};

const CARD_HEIGHT: f32 = 58.0;

/// In a room, the game is proposed to the opponent.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, before: &GameForm, is_in_room: bool) {
    let mut form = before.clone();

    body(ui, 1.0, |ui| {
        halves(ui, 620.0, 18.0, |ui, half| {
            if half == 0 {
                ui.scope(|ui| presets(ui, cx, &mut form));
                return;
            }
            board_fields(ui, cx.palette, &mut form);
            fairness_fields(ui, cx.palette, &mut form);
            if !is_in_room {
                caption(ui, "Players");
                for side in Player::BOTH {
                    player_fields(ui, cx.palette, side, &mut form.players[side.index()]);
                }
                remark(ui, &introduction(&form));
            }
            clock_fields(ui, cx.palette, &mut form.time);
            if is_in_room {
                remark(
                    ui,
                    "You stay in the room. The new game starts when your opponent agrees to it.",
                );
            }
        });
    });
    if cx.footer(ui, if is_in_room { "Propose" } else { "Start" }) {
        cx.emit(if is_in_room {
            Action::Propose(form.setup())
        } else {
            Start::NewGame(form).into()
        });
    } else if form != *before {
        cx.emit(Dialog::NewGame(form));
    }
}

/// Always one line, so that nothing below it moves.
fn introduction(form: &GameForm) -> String {
    match form.players.each_ref().map(|player| player.controller) {
        [_, Controller::Computer(level)] | [Controller::Computer(level), _] => {
            format!(
                "{}. {}",
                ladder::name(level),
                ladder::manner(level, form.board)
            )
        }
        _ => "Give both names to keep a head-to-head record.".to_owned(),
    }
}

fn presets(ui: &mut Ui, cx: &Cx<'_>, form: &mut GameForm) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for group in GAME_PRESETS.chunk_by(|one, next| one.is_fair == next.is_fair) {
        caption(
            ui,
            if group[0].is_fair {
                "Fair games"
            } else {
                "Classic games"
            },
        );
        for preset in group {
            preset_card(ui, cx, preset, form);
        }
    }
}

fn preset_card(ui: &mut Ui, cx: &Cx<'_>, preset: &GamePreset, form: &mut GameForm) {
    let palette = cx.palette;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), CARD_HEIGHT), Sense::click());
    let is_chosen = form.board == preset.board();
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, preset.name));
    let length = format!("About {} moves", preset.moves);
    ui.ctx().accesskit_node_builder(response.id, |node| {
        node.set_description(format!("{} {length}.", preset.sentence))
    });
    let fill = if response.hovered() {
        palette.ground.mix(palette.raised, 0.4)
    } else {
        palette.ground
    };
    let outline = if is_chosen {
        (1.5, colour(palette.accent))
    } else {
        (1.0, colour(palette.outline))
    };
    let painter = ui.painter();
    painter.rect(rect, CARD_CORNER, colour(fill), outline, StrokeKind::Inside);

    let picture = Rect::from_min_size(rect.min + vec2(6.0, 2.0), vec2(76.0, CARD_HEIGHT - 4.0));
    thumbnail(
        ui,
        cx,
        Id::unique(("preset", preset.name)),
        &sample_position(preset.board()),
        preset.view,
        picture,
    );
    let left = picture.right() + 10.0;
    let sentence = painter.layout(
        preset.sentence.to_owned(),
        regular(12.0),
        colour(palette.muted),
        rect.right() - left - 8.0,
    );
    let top = rect.center().y - (sentence.size().y + 18.0) / 2.0;
    painter.text(
        egui::pos2(left, top),
        egui::Align2::LEFT_TOP,
        preset.name,
        strong(14.0),
        colour(palette.text),
    );
    let corner = egui::pos2(rect.right() - 10.0, top + 2.0);
    painter.text(
        corner,
        egui::Align2::RIGHT_TOP,
        length,
        regular(11.5),
        colour(palette.muted),
    );
    painter.galley(
        egui::pos2(left, top + 18.0),
        sentence,
        colour(palette.muted),
    );
    if response
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .clicked()
    {
        form.choose(preset);
    }
}

/// X has made the board's last line, and O has played elsewhere; other games are shown well under
/// way.
fn sample_position(board: Board) -> Position {
    let mut position = Position::new(board);
    let mut random = fastrand::Rng::with_seed(3);
    let line = board
        .lines()
        .last()
        .map_or(&[][..], |line| board.cells_of(line));
    let mut wanted = line.iter().copied().peekable();
    while let Some(player) = position.to_move().filter(|_| position.moves().len() < 24) {
        let elsewhere: Vec<_> = position
            .legal_moves()
            .filter(|cell| !line.contains(cell))
            .collect();
        let is_next = |cell: &Cell| player == Player::X && position.check(*cell).is_ok();
        let cell = wanted.next_if(is_next).or_else(|| random.choice(elsewhere));
        let Some(cell) = cell else { break };
        if position.play(cell).is_err() {
            break;
        }
    }
    position
}
