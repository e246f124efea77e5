//! The keyboard. Movement goes by a key's place, so that it works on any layout; commands go by its
//! letter. Where a layout puts the two on one key, Alt chooses the command.

use egui::{Event, Key, Modifiers, Ui};
use glam::Vec2;

use super::board;
use crate::{
    modes::{
        Action, CameraAction, Command, Cx, Dialog, FileAction, Services, Walk,
        forms::{GameForm, LibraryFilter, OnlineForm},
        study_request::{Edit, StudyAction},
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

pub(super) fn read(ui: &Ui, cx: &mut Cx<'_>, dialog: Option<&Dialog>) {
    let is_menu_open = egui::Popup::is_any_open(ui.ctx());
    ui.data_mut(|data| data.insert_temp(board::menu_was_open(), is_menu_open));
    let is_covered = dialog.is_some() || is_menu_open || ui.ctx().text_edit_focused();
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
            } if matches!(dialog, Some(Dialog::Help)) => Some(Action::CloseDialog),
            _ if is_covered => None,
            Event::Copy => Some(FileAction::Copy.into()),
            Event::Paste(text) => Some(FileAction::Paste(text).into()),
            Event::Text(text) if text.len() == 1 => {
                text.parse().ok().map(|digit| Action::Type(Some(digit)))
            }
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } if modifiers.command && !modifiers.alt => shortcut(cx.services, key, modifiers),
            Event::Key {
                key,
                physical_key,
                pressed: true,
                repeat,
                modifiers,
            } => {
                let place = physical_key.unwrap_or(key);
                plain_key(ui, cx, [key, place], modifiers, repeat)
            }
            _ => None,
        };
        cx.actions.extend(action);
    }
}

/// `key` is what is printed on it, and `place` where it is on the keyboard.
fn plain_key(
    ui: &Ui,
    cx: &Cx<'_>,
    [key, mut place]: [Key; 2],
    modifiers: Modifiers,
    is_repeat: bool,
) -> Option<Action> {
    if is_control_key(key) {
        let focused = ui.memory(|memory| memory.focused());
        if focused.is_some_and(|id| id != board_id()) {
            return None;
        }
        // Otherwise an arrow would also move the focus to a neighbouring control.
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        place = key;
    }
    if cx.mode.walks_moves()
        && modifiers.is_none()
        && let Some(action) = in_tree(key)
    {
        return Some(action);
    }
    if (!modifiers.alt || is_control_key(key))
        && let Some(action) = movement(place, modifiers)
    {
        return Some(action);
    }
    command(cx, key, modifiers).filter(|action| !is_repeat || repeats(action))
}

/// With Alt, the arrows still move the cursor.
fn in_tree(key: Key) -> Option<Action> {
    let walk = match key {
        Key::ArrowLeft => Walk::Back,
        Key::ArrowRight => Walk::Forward,
        Key::ArrowUp => Walk::Above,
        Key::ArrowDown => Walk::Below,
        Key::PageUp => Walk::First,
        Key::PageDown => Walk::Last,
        Key::Delete => return Some(StudyAction::Edit(Edit::Delete).into()),
        _ => return None,
    };
    Some(Command::Walk(walk).into())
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
    // The near side of the board goes the way of the key, which in some planes is a turn backwards.
    let is_up_forwards = matches!(plane, Plane::Zx | Plane::Zw);
    let radians = if upwards == is_up_forwards {
        TURN_STEP
    } else {
        -TURN_STEP
    };
    Some(match axis.filter(|_| !modifiers.shift) {
        Some(axis) => Action::MoveCursor { axis, upwards },
        None => CameraAction::Turn(Axes::Screen, plane, radians).into(),
    })
}

fn command(cx: &Cx<'_>, key: Key, modifiers: Modifiers) -> Option<Action> {
    let services = cx.services;
    if let Some(&(plane, _)) = QUARTER_TURNS.iter().find(|&&(_, letter)| letter == key) {
        return Some(CameraAction::QuarterTurn(plane, !modifiers.shift).into());
    }
    Some(match key {
        Key::Backspace => Action::Type(None),
        Key::O => CameraAction::ToggleOpenness.into(),
        Key::M => Action::Configure(Settings {
            show_moves: !services.settings.show_moves,
            ..services.settings.clone()
        }),
        Key::V => Action::Configure(Settings {
            show_view_controls: !services.settings.show_view_controls,
            ..services.settings.clone()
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
        Key::R if modifiers.shift => Command::Rematch.into(),
        Key::R | Key::F2 => Command::Restart.into(),
        Key::N => Dialog::NewGame(GameForm::like(services.saved.table())).into(),
        Key::T => Action::TogglePanels,
        Key::P => Dialog::Train(cx.mode.train_tab()).into(),
        Key::H => Command::Hint.into(),
        Key::B => Command::Study.into(),
        Key::C => Dialog::Online(OnlineForm::new("", services)).into(),
        Key::F1 | Key::Questionmark => Dialog::Help.into(),
        Key::Escape => Command::Cancel.into(),
        _ => return None,
    })
}

fn repeats(action: &Action) -> bool {
    matches!(action, Action::Camera(CameraAction::Zoom(..)))
}

fn shortcut(services: &Services, key: Key, modifiers: Modifiers) -> Option<Action> {
    Some(match key {
        Key::Z if modifiers.shift => Command::Redo.into(),
        Key::Z => Command::Undo.into(),
        Key::Y => Command::Redo.into(),
        Key::N => Dialog::NewGame(GameForm::like(services.saved.table())).into(),
        Key::O => FileAction::Transfer(FileKind::OpenGame, Destination::Ask).into(),
        Key::S => FileAction::Transfer(FileKind::SaveGame, Destination::Ask).into(),
        Key::L => Dialog::Library(LibraryFilter::default()).into(),
        Key::P => Command::Pause.into(),
        Key::Comma => Dialog::Settings.into(),
        Key::Q => Action::Quit,
        _ => return None,
    })
}
