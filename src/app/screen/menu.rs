//! The menu.

use egui::Ui;

use crate::{
    modes::{
        Action, Command, Cx, Dialog, FileAction, Start,
        catalogue::{RELAY_COURSE, TUTORIAL},
        forms::{GameForm, LibraryFilter, OnlineForm, WorksheetForm},
    },
    platform::{Destination, FileKind, PlatformKind},
    store::Settings,
    ui::widgets::{icons, with_command},
};

const WIDTH: f32 = 236.0;

/// An icon, a label, keys and what it does.
type MenuRow = (&'static str, &'static str, String, Action);

pub(super) fn button(ui: &mut Ui, cx: &mut Cx<'_>) {
    let button = cx.button(icons::MENU, "Menu").icon_only().show(ui);
    egui::Popup::menu(&button).show(|ui| {
        let height = ui.ctx().content_rect().bottom() - button.rect.bottom() - 24.0;
        let mut area = egui::ScrollArea::vertical();
        if button.clicked() {
            area = area.vertical_scroll_offset(0.0);
        }
        area.max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| rows(ui, cx));
    });
}

fn rows(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, group) in groups(cx).into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for (icon, label, keys, action) in group {
            if cx
                .button(icon, label)
                .bare()
                .width(WIDTH)
                .shortcut(if cx.is_phone { "" } else { &keys })
                .clicked(ui)
            {
                cx.emit(action);
                ui.close();
            }
        }
    }
}

fn groups(cx: &Cx<'_>) -> Vec<Vec<MenuRow>> {
    let services = cx.services;

    let choose = |kind: FileKind| Action::from(FileAction::Transfer(kind, Destination::Ask));
    let view_controls = Action::Configure(Settings {
        show_view_controls: true,
        ..services.settings.clone()
    });
    // What a desktop has in its bars.
    let for_phone: Vec<MenuRow> = vec![
        (
            icons::NEW,
            "New game…",
            String::new(),
            Dialog::NewGame(GameForm::like(services.saved.table())).into(),
        ),
        (
            icons::PUZZLE,
            "Train",
            String::new(),
            Dialog::Train(cx.mode.train_tab()).into(),
        ),
        (
            icons::ONLINE,
            "Online",
            String::new(),
            Dialog::Online(OnlineForm::new("", services)).into(),
        ),
        (icons::EYE, "View controls", String::new(), view_controls),
        (
            icons::HELP,
            "Controls and rules",
            String::new(),
            Dialog::Help.into(),
        ),
    ];
    let files = vec![
        (
            icons::TRAY,
            "Your games…",
            String::new(),
            Dialog::YourGames.into(),
        ),
        (
            icons::OPEN,
            "Open…",
            with_command("O"),
            choose(FileKind::OpenGame),
        ),
        (
            icons::SAVE,
            "Save as…",
            with_command("S"),
            choose(FileKind::SaveGame),
        ),
        (
            icons::LIBRARY,
            "Library",
            with_command("L"),
            Dialog::Library(LibraryFilter::default()).into(),
        ),
        (
            icons::STUDY,
            "Study board",
            "B".to_owned(),
            Command::Study.into(),
        ),
        (
            icons::COPY,
            "Copy game as text",
            with_command("C"),
            FileAction::Copy.into(),
        ),
        (
            icons::PASTE,
            "Paste game",
            with_command("V"),
            FileAction::AskToPaste.into(),
        ),
    ];
    let exports = vec![
        (
            icons::DOWNLOAD,
            "Back up everything…",
            String::new(),
            choose(FileKind::SaveBackup),
        ),
        (
            icons::UPLOAD,
            "Import a backup…",
            String::new(),
            choose(FileKind::OpenBackup),
        ),
        (
            icons::PICTURE,
            "Export a picture…",
            String::new(),
            FileAction::ChoosePicture.into(),
        ),
        (
            icons::PRINT,
            "Print a worksheet…",
            String::new(),
            Dialog::Worksheet(WorksheetForm::new(cx.mode.position().board())).into(),
        ),
    ];
    let panels = if cx.shows_panels {
        "Hide the panels"
    } else {
        "Show the panels"
    };
    let mut app = vec![
        (
            icons::TUTORIAL,
            "Tutorial",
            String::new(),
            Start::Lesson(&TUTORIAL, 0).into(),
        ),
        (
            icons::TUTORIAL,
            "How to play Relay",
            String::new(),
            Start::Lesson(&RELAY_COURSE, 0).into(),
        ),
        (
            icons::SETTINGS,
            "Settings",
            with_command(","),
            Dialog::Settings.into(),
        ),
        (icons::PANELS, panels, "T".to_owned(), Action::TogglePanels),
        (
            icons::FULL_SCREEN,
            "Full screen",
            "F11".to_owned(),
            Action::ToggleFullScreen,
        ),
    ];
    if matches!(services.platform_kind, PlatformKind::Desktop { .. }) {
        app.push((icons::LEAVE, "Quit", with_command("Q"), Action::Quit));
    }
    if cx.is_phone {
        vec![for_phone, app, files, exports]
    } else {
        vec![files, exports, app]
    }
}
