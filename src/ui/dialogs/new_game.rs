//! The new-game sheet: named games with pictures, beside a form.

use std::sync::Arc;

use egui::{Id, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use glam::Vec2;

use super::{body, footer};
use crate::{
    clock::TimeControl,
    level_shim::Level,
    render::{BoardDrawing, Effects},
    rules::{Board, Goal, Player, Position, Rules, Shape},
    state::{Dialog, GAME_PRESETS, GameAction, GameForm, GamePreset, PlayerForm},
    table::Seat,
    ui::{
        Cx, paint_board,
        style::{CARD_CORNER, colour, regular, strong},
        widgets::{caption, piece, segmented, switch, text_field},
    },
    view::{Camera, Framing, Marks, Optics, Palette, Preset, Projection, Scene},
};

const CARD_HEIGHT: f32 = 76.0;
const LONGEST_NAME: usize = 32;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, before: &GameForm) {
    let mut form = before.clone();
    body(ui, 44.0, |ui| {
        ui.spacing_mut().item_spacing.x = 18.0;
        ui.columns_const(|[left, right]| {
            left.vertical(|ui| GAME_PRESETS.iter().for_each(|preset| preset_card(ui, cx, preset, &mut form)));
            right.vertical(|ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                board_fields(ui, cx.palette, &mut form);
                caption(ui, "Players");
                Player::BOTH
                    .into_iter()
                    .for_each(|side| player_fields(ui, cx.palette, side, &mut form.players[side.index()]));
                clock_fields(ui, cx.palette, &mut form.time);
            });
        });
    });
    if footer(ui, cx, "Start") {
        cx.emit(GameAction::Start(form));
    } else if form != *before {
        cx.emit(Dialog::NewGame(form));
    }
}

fn preset_card(ui: &mut Ui, cx: &Cx<'_>, preset: &GamePreset, form: &mut GameForm) {
    let palette = cx.palette;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CARD_HEIGHT), Sense::click());
    let is_chosen = form.board == preset.board();
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, preset.name));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(preset.sentence));
    let fill = if response.hovered() { palette.ground.mix(palette.raised, 0.4) } else { palette.ground };
    let outline = if is_chosen { (1.5, colour(palette.accent)) } else { (1.0, colour(palette.outline)) };
    let painter = ui.painter();
    painter.rect(rect, CARD_CORNER, colour(fill), outline, StrokeKind::Inside);

    let picture = Rect::from_min_size(rect.min + vec2(8.0, 4.0), vec2(84.0, CARD_HEIGHT - 8.0));
    // The renderer cannot draw a board whose rectangle has scrolled off the window.
    if ui.is_rect_visible(picture) {
        paint_preset(ui, cx, preset, picture);
    }
    let left = picture.right() + 10.0;
    let sentence =
        painter.layout(preset.sentence.to_owned(), regular(12.0), colour(palette.muted), rect.right() - left - 8.0);
    let top = rect.center().y - (sentence.size().y + 19.0) / 2.0;
    painter.text(egui::pos2(left, top), egui::Align2::LEFT_TOP, preset.name, strong(14.0), colour(palette.text));
    painter.galley(egui::pos2(left, top + 19.0), sentence, colour(palette.muted));
    if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        form.choose(preset);
    }
}

fn paint_preset(ui: &Ui, cx: &Cx<'_>, preset: &GamePreset, rect: Rect) {
    let (board, theme) = (preset.board(), cx.state.settings.theme);
    let id = Id::unique(("preset", preset.name, theme.label()));
    let scene = || Arc::new(Scene::new(&sample_position(board), &Marks { theme, ..Marks::default() }));
    let scene: Arc<Scene> = ui.data_mut(|data| data.get_temp_mut_or_insert_with(id, scene).clone());
    let piece_size = if board.shape().dimensions() == 4 { 1.7 } else { 1.15 };
    let framing =
        Camera::new(board.shape(), preset.view, Preset::Default).framing(Optics { piece_size, ..Optics::default() });
    let projection = Projection::new(&Framing { label_height: 0.0, ..framing }, Vec2::new(rect.width(), rect.height()));
    let effects = Effects::default();
    paint_board(
        ui.painter(),
        BoardDrawing { id, rect, scene, projection, palette: cx.palette, effects, backdrop: false },
    );
}

/// X has made the board's last line, and O has played elsewhere; a scoring game is shown well under way.
fn sample_position(board: Board) -> Position {
    let mut position = Position::new(board);
    let mut random = fastrand::Rng::with_seed(3);
    let line = board.lines().last().map_or(&[][..], |line| board.cells_of(line));
    let mut wanted = line.iter().copied();
    while let Some(player) = position.to_move().filter(|_| position.moves().len() < 24) {
        let elsewhere: Vec<_> = position.legal_moves().filter(|cell| !line.contains(cell)).collect();
        let cell = (player == Player::X).then(|| wanted.next()).flatten().or_else(|| random.choice(elsewhere));
        if cell.is_none_or(|cell| position.play(cell).is_err()) {
            break;
        }
    }
    position
}

pub(super) fn board_fields(ui: &mut Ui, palette: &Palette, form: &mut GameForm) {
    let (shape, rules) = (form.board.shape(), form.board.rules());
    caption(ui, "Board");
    let (mut width, mut dimensions) = (shape.width(), shape.dimensions());
    ui.columns_const(|[left, right]| {
        width =
            segmented(left, palette, "Width", Some(width), (3..=5).map(|n| (n, format!("{n} wide")))).unwrap_or(width);
        dimensions = segmented(right, palette, "Dimensions", Some(dimensions), (2..=4).map(|d| (d, format!("{d}D"))))
            .unwrap_or(dimensions);
    });
    let goals =
        [(Goal::Classic, "First line wins"), (Goal::MostLines, "Most lines"), (Goal::Misere, "First line loses")];
    let goal = segmented(ui, palette, "Goal", Some(rules.goal()), goals).unwrap_or(rules.goal());
    let mut no_centre = rules.no_centre();
    ui.add_enabled_ui(shape.centre().is_some(), |ui| switch(ui, palette, "Ban the centre", &mut no_centre));
    form.set_board(Shape::new(width, dimensions).unwrap_or(shape), Rules::new(goal).with_no_centre(no_centre));
}

fn player_fields(ui: &mut Ui, palette: &Palette, side: Player, player: &mut PlayerForm) {
    ui.horizontal(|ui| {
        piece(ui, palette, side, 22.0);
        ui.columns_const(|[left, right]| {
            let is_computer = player.seat != Seat::Human;
            let kinds = [(false, "Person"), (true, "Computer")];
            if segmented(left, palette, &side.to_string(), Some(is_computer), kinds) == Some(!is_computer) {
                player.seat = if is_computer { Seat::Human } else { Seat::Computer(Seat::USUAL_LEVEL) };
            }
            match &mut player.seat {
                Seat::Human => {
                    text_field(
                        right,
                        &format!("{side}'s name"),
                        &mut player.name,
                        &Seat::Human.default_name(side),
                        LONGEST_NAME,
                    );
                }
                Seat::Computer(level) => {
                    let levels = Level::ALL.map(|level| (level, level.to_string()));
                    *level =
                        segmented(right, palette, &format!("{side}'s level"), Some(*level), levels).unwrap_or(*level);
                }
            }
        });
    });
}

pub(super) fn clock_fields(ui: &mut Ui, palette: &Palette, time: &mut Option<TimeControl>) {
    caption(ui, "Clock");
    let (initial, increment) =
        time.map_or((0, 2), |time| (time.initial().as_secs() as u32, time.increment().as_secs() as u32));
    let minutes = [0, 1, 3, 5, 10, 30].map(|n| (60 * n, if n == 0 { "None".to_owned() } else { format!("{n} min") }));
    let initial = segmented(ui, palette, "Clock", Some(initial), minutes).unwrap_or(initial);
    let increments = [0, 2, 5, 10, 30].map(|n| (n, format!("+{n} s")));
    let chosen = ui.add_enabled_ui(time.is_some(), |ui| {
        segmented(ui, palette, "Added each move", time.map(|_| increment), increments)
    });
    *time = TimeControl::new(initial, chosen.inner.unwrap_or(increment)).ok();
}
