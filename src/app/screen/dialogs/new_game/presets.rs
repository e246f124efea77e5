//! The named games, as cards with pictures.

use egui::{Align2, CursorIcon, Id, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use crate::{
    app::screen::dialogs::{fields::how_even, thumbnail::thumbnail},
    modes::{
        Cx,
        catalogue::{GAME_PRESETS, GamePreset},
        forms::GameForm,
    },
    rules::{Board, Cell, Player, Position},
    ui::widgets::{CARD_CORNER, caption, colour, regular, remark, share_of_row, strong},
    view::View,
};

/// All that [`show`] takes where there is room.
pub(super) const ROOMY_HEIGHT: f32 = 388.0;
const MARGIN: f32 = 10.0;
const NAME_HEIGHT: f32 = 22.0;
const SENTENCE_HEIGHT: f32 = 36.0;

#[derive(Clone, Copy)]
struct Look {
    columns: usize,
    picture_height: f32,
    has_sentence: bool,
}

pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, form: &mut GameForm, is_roomy: bool) {
    if !is_roomy {
        return compact(ui, cx, form);
    }
    for group in GAME_PRESETS.chunk_by(|one, next| one.is_fair == next.is_fair) {
        let (heading, picture_height) = if group[0].is_fair {
            ("Fair games", 108.0)
        } else {
            ("Classic games", 72.0)
        };
        caption(ui, heading);
        let look = Look {
            columns: group.len(),
            picture_height,
            has_sentence: true,
        };
        grid(ui, cx, group, look, form);
    }
    let length =
        chosen(form).map(|preset| format!("{} lasts about {} moves.", preset.name, preset.moves));
    let facts: Vec<String> = [length, how_even(form.board, form.fairness())]
        .into_iter()
        .flatten()
        .collect();
    // Always two rows high, so that choosing a game moves nothing below it.
    ui.scope(|ui| {
        ui.set_min_height(34.0);
        ui.label(egui::RichText::new(facts.join(" ")).size(12.5).weak());
    });
}

/// Only the chosen game is described.
fn compact(ui: &mut Ui, cx: &Cx<'_>, form: &mut GameForm) {
    let look = Look {
        columns: if ui.available_width() < 480.0 { 3 } else { 5 },
        picture_height: 40.0,
        has_sentence: false,
    };
    grid(ui, cx, &GAME_PRESETS, look, form);
    // Two lines, whichever is chosen, so that nothing below moves.
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 30.0));
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect));
    if let Some(preset) = chosen(form) {
        let fairness = if preset.is_fair { " A fair game." } else { "" };
        remark(
            ui,
            &format!("{} {}{fairness}", preset.sentence, length(preset)),
        );
    }
}

/// A large picture of any board.
pub(super) fn preview(ui: &mut Ui, cx: &Cx<'_>, board: Board) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 300.0), Sense::hover());
    ui.painter()
        .rect_filled(rect, CARD_CORNER, colour(cx.palette.ground));
    let id = Id::unique("custom board");
    thumbnail(
        ui,
        cx,
        id,
        &sample_position(board),
        View::Whole,
        rect.shrink(MARGIN),
    );
}

fn chosen(form: &GameForm) -> Option<&'static GamePreset> {
    GAME_PRESETS.iter().find(|it| it.board() == form.board)
}

fn length(preset: &GamePreset) -> String {
    format!("About {} moves.", preset.moves)
}

fn grid(ui: &mut Ui, cx: &Cx<'_>, presets: &[GamePreset], look: Look, form: &mut GameForm) {
    let width = share_of_row(ui, look.columns);
    for row in presets.chunks(look.columns) {
        ui.horizontal(|ui| {
            for preset in row {
                if card(ui, cx, preset, width, look, form.board == preset.board()) {
                    form.choose(preset);
                }
            }
        });
    }
}

/// Returns whether it was clicked.
fn card(
    ui: &mut Ui,
    cx: &Cx<'_>,
    preset: &GamePreset,
    width: f32,
    look: Look,
    is_chosen: bool,
) -> bool {
    let palette = cx.palette;
    let words_height = NAME_HEIGHT
        + if look.has_sentence {
            SENTENCE_HEIGHT
        } else {
            0.0
        };
    let size = vec2(width, look.picture_height + words_height);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, preset.name));
    ui.ctx().accesskit_node_builder(response.id, |node| {
        node.set_description(format!("{} {}", preset.sentence, length(preset)))
    });

    let fill = if response.hovered() {
        palette.ground.mix(palette.raised, 0.4)
    } else {
        palette.ground
    };
    let outline = if is_chosen {
        (2.0, colour(palette.accent))
    } else {
        (1.0, colour(palette.outline))
    };
    let painter = ui.painter();
    painter.rect(rect, CARD_CORNER, colour(fill), outline, StrokeKind::Inside);

    let foot = rect.top() + look.picture_height;
    let picture = Rect::from_min_max(rect.min + vec2(6.0, 4.0), pos2(rect.right() - 6.0, foot));
    let id = Id::unique(("preset", preset.name));
    thumbnail(
        ui,
        cx,
        id,
        &sample_position(preset.board()),
        preset.view,
        picture,
    );

    let ink = colour(palette.text);
    if look.has_sentence {
        let corner = pos2(rect.left() + MARGIN, foot + 2.0);
        painter.text(corner, Align2::LEFT_TOP, preset.name, strong(14.0), ink);
        let muted = colour(palette.muted);
        let sentence = preset.sentence.to_owned();
        let sentence = painter.layout(sentence, regular(11.5), muted, width - 1.6 * MARGIN);
        painter.galley(corner + vec2(0.0, NAME_HEIGHT - 3.0), sentence, muted);
    } else {
        let top = pos2(rect.center().x, foot + 1.0);
        painter.text(top, Align2::CENTER_TOP, preset.name, strong(12.5), ink);
    }
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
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
