//! The keyboard. Movement goes by a key's place, so that it works on any layout; commands go by its
//! letter. Where a layout puts the two on one key, Alt chooses the command.

use egui::{Event, Key, Modifiers, Ui};
use glam::Vec2;

use super::board;
use crate::{
    modes::{
        Action, CameraAction, Command, Cx, Dialog, FileAction, Shared, online::OnlineForm,
        parts::GameForm,
    },
    platform::{Destination, FileKind},
    store::Settings,
    ui::widgets::board_id,
    view::{Axes, Plane, Preset},
};

const TURN_STEP: f32 = 0.06;
pub(super) const ZOOM_STEP: f32 = 1.15;
/// X, Y and Z each exchange their own axis with w.
pub(super) const QUARTER_TURNS: [(Plane, Key); 6] = [
    (Plane::Xy, Key::J),
    (Plane::Zx, Key::K),
    (Plane::Yz, Key::L),
    (Plane::Xw, Key::X),
    (Plane::Yw, Key::Y),
    (Plane::Zw, Key::Z),
];

pub(super) fn read(ui: &Ui, cx: &mut Cx<'_>) {
    let (shared, ctx) = (cx.shared, ui.ctx());
    let is_menu_open = egui::Popup::is_any_open(ctx);
    ui.data_mut(|data| data.insert_temp(board::menu_was_open(), is_menu_open));
    let board_has_keys = ui.memory(|memory| memory.focused().is_none_or(|id| id == board_id()));
    for event in ui.input(|input| input.events.clone()) {
        let action = match event {
            Event::Key {
                key: Key::F11,
                pressed: true,
                repeat: false,
                ..
            } => Some(Action::ToggleFullScreen),
            Event::Key {
                key: Key::F1,
                pressed: true,
                ..
            } if matches!(shared.dialog, Some(Dialog::Help)) => Some(Action::CloseDialog),
            _ if shared.dialog.is_some() || is_menu_open || ctx.text_edit_focused() => None,
            Event::Copy => Some(FileAction::Copy.into()),
            Event::Text(text) => text
                .parse()
                .ok()
                .filter(|_| text.len() == 1)
                .map(|digit| Action::Type(Some(digit))),
            Event::Paste(text) => Some(FileAction::Paste(text).into()),
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } if modifiers.command && !modifiers.alt => shortcut(shared, key, modifiers),
            Event::Key {
                key,
                physical_key,
                pressed: true,
                repeat,
                modifiers,
            } => {
                let is_for_control = !board_has_keys && is_control_key(key);
                if is_control_key(key) && board_has_keys {
                    // Otherwise an arrow would also move the focus to a neighbouring control.
                    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                }
                let movement = movement(
                    physical_key.filter(|_| !is_control_key(key)).unwrap_or(key),
                    modifiers,
                );
                let command =
                    || command(shared, key, modifiers).filter(|action| !repeat || repeats(action));
                movement
                    .filter(|_| !modifiers.alt)
                    .or_else(command)
                    .filter(|_| !is_for_control)
            }
            _ => None,
        };
        cx.actions.extend(action);
    }
}

/// Keys that a focused control needs for itself.
fn is_control_key(key: Key) -> bool {
    matches!(
        key,
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown | Key::Space | Key::Enter
    )
}

fn movement(key: Key, modifiers: Modifiers) -> Option<Action> {
    let (axis, plane, upwards) = match key {
        Key::ArrowLeft | Key::ArrowRight => (Some(0), Plane::Zx, key == Key::ArrowRight),
        Key::ArrowDown | Key::ArrowUp => (Some(1), Plane::Yz, key == Key::ArrowUp),
        Key::S | Key::W => (Some(2), Plane::Yw, key == Key::W),
        Key::A | Key::D => (Some(3), Plane::Xw, key == Key::D),
        Key::Q | Key::E if modifiers.shift => (None, Plane::Zw, key == Key::E),
        _ => return None,
    };
    let radians = if upwards == matches!(plane, Plane::Zx | Plane::Zw) {
        TURN_STEP
    } else {
        -TURN_STEP
    };
    Some(match axis.filter(|_| !modifiers.shift) {
        Some(axis) => Action::MoveCursor { axis, upwards },
        None => CameraAction::Turn(Axes::Screen, plane, radians).into(),
    })
}

fn command(shared: &Shared, key: Key, modifiers: Modifiers) -> Option<Action> {
    if let Some(&(plane, _)) = QUARTER_TURNS.iter().find(|&&(_, letter)| letter == key) {
        return Some(CameraAction::QuarterTurn(plane, !modifiers.shift).into());
    }
    Some(match key {
        Key::Backspace => Action::Type(None),
        Key::O => CameraAction::ToggleOpenness.into(),
        Key::M => Action::Configure(Settings {
            show_moves: !shared.settings.show_moves,
            ..shared.settings.clone()
        }),
        Key::V => Action::Configure(Settings {
            show_view_controls: !shared.settings.show_view_controls,
            ..shared.settings.clone()
        }),
        Key::Space | Key::Enter => Action::PlaceAtCursor,
        Key::OpenBracket | Key::CloseBracket => CameraAction::Step {
            flatter: key == Key::CloseBracket,
        }
        .into(),
        Key::Home => CameraAction::GoTo(Preset::Default).into(),
        Key::U => CameraAction::Untangle.into(),
        Key::Plus | Key::Equals => CameraAction::Zoom(ZOOM_STEP, Vec2::ZERO).into(),
        Key::Minus => CameraAction::Zoom(ZOOM_STEP.recip(), Vec2::ZERO).into(),
        Key::R | Key::F2 => Command::Restart.into(),
        Key::N => Dialog::NewGame(GameForm::like(shared.saved())).into(),
        Key::T => Action::TogglePanels,
        Key::P => FileAction::OpenTraining(Default::default()).into(),
        Key::H => Command::Hint.into(),
        Key::C => Dialog::Online(OnlineForm::new("", shared)).into(),
        Key::F1 | Key::Questionmark => Dialog::Help.into(),
        Key::Escape => Command::Cancel.into(),
        _ => return None,
    })
}

fn repeats(action: &Action) -> bool {
    matches!(action, Action::Camera(CameraAction::Zoom(..)))
}

fn shortcut(shared: &Shared, key: Key, modifiers: Modifiers) -> Option<Action> {
    Some(match key {
        Key::Z if modifiers.shift => Command::Redo.into(),
        Key::Z => Command::Undo.into(),
        Key::Y => Command::Redo.into(),
        Key::N => Dialog::NewGame(GameForm::like(shared.saved())).into(),
        Key::O => FileAction::Transfer(FileKind::OpenGame, Destination::Ask).into(),
        Key::S => FileAction::Transfer(FileKind::SaveGame, Destination::Ask).into(),
        Key::L => FileAction::OpenLibrary.into(),
        Key::P => Command::Pause.into(),
        Key::Comma => Dialog::Settings.into(),
        Key::Q => Action::Quit,
        _ => return None,
    })
}
