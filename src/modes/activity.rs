//! What the app needs of a mode, and what a mode's panel is handed.

use egui::{Align, Layout, Ui};

use super::{
    action::{Action, Command, Dialog},
    forms::TrainTab,
    services::Services,
    wording::board_title,
};
use crate::{
    game::{GameId, Table},
    record::Record,
    rules::{Cell, Player, Position},
    store::{SavedActivity, Settings},
    ui::{
        figures::Figure,
        widgets::{Button, board_id, button_height, halves},
    },
    view::{Marks, Palette},
};

pub trait Activity {
    /// What is on the board.
    fn position(&self) -> &Position;

    /// What is being played, for the top bar.
    fn title(&self) -> String {
        board_title(self.position().board())
    }

    /// Where Train opens.
    fn train_tab(&self) -> TrainTab {
        TrainTab::default()
    }

    /// Whose turn it is or who won, and the side that this is about.
    fn headline(&self) -> (Option<Player>, String);

    /// Why no move can be made now, apart from the rules.
    fn accepts_moves(&self) -> Result<(), &'static str>;

    /// A command that means nothing in this mode is ignored.
    #[must_use]
    fn handle(&mut self, command: Command, services: &mut Services) -> Vec<Action>;

    /// Lets time pass and takes in answers. It runs before and after every frame's actions, drawn
    /// or not.
    #[must_use]
    fn update(&mut self, presence: Presence, services: &mut Services) -> Vec<Action>;

    /// On a phone, it leaves out what is in [`urgent`](Self::urgent).
    fn panel(&self, ui: &mut Ui, cx: &mut Cx<'_>);

    /// What needs the player now. A phone keeps it in view, whatever is open or scrolled.
    fn urgent(&self, ui: &mut Ui, cx: &mut Cx<'_>);

    /// Adds to the marks that the player's settings ask for, or takes from them.
    fn mark(&self, marks: &mut Marks);

    /// Whether Space and Enter mean [`Command::Next`], and not a move.
    fn awaits_next(&self) -> bool;

    /// Whether [`Command::Next`] only steps through something that is being shown, and so may be
    /// repeated at any speed.
    fn is_stepping(&self) -> bool;

    /// A few words to follow a cell's name.
    fn note(&self, _: Cell) -> Option<String> {
        None
    }

    /// The game that can be saved, copied and stepped through.
    fn table(&self) -> Option<&Table> {
        None
    }

    /// What is saved, copied and exported.
    fn record(&self) -> Record {
        match self.table() {
            Some(table) => table.record(),
            None => Record::new(self.position().clone()),
        }
    }

    fn can_undo(&self) -> bool {
        self.table().and_then(Table::undo_step).is_some()
    }

    fn can_redo(&self) -> bool {
        self.table().and_then(Table::redo_step).is_some()
    }

    /// Whether a click means [`Command::Pick`], of the very cell that is clicked.
    fn picks_cells(&self) -> bool {
        false
    }

    /// Whether the arrow keys and the wheel mean [`Command::Walk`], and do not move over the board.
    fn walks_moves(&self) -> bool {
        false
    }

    /// What stands beside the board, or in its place.
    fn figure(&self, _: &Services) -> Option<Figure> {
        None
    }

    /// It may take a strip from the top of the board's place.
    fn above_board(&self, _: &mut Ui, _: &mut Cx<'_>) {}

    /// Whether a board that is let go stays as it is, because its angle is what is being looked at.
    fn keeps_angle(&self) -> bool {
        false
    }

    /// Whether a phone should give its panel more of the screen.
    fn has_long_panel(&self) -> bool {
        self.has_second_panel()
    }

    /// Whether it has enough to show for a panel on each side of the board.
    fn has_second_panel(&self) -> bool {
        false
    }

    /// Where there is no room for it, the first panel has its contents too.
    fn second_panel(&self, _: &mut Ui, _: &mut Cx<'_>) {}

    /// For a mode with a table: what is in the drawer under the panel.
    fn drawer(&self, _: &mut Ui, _: &mut Cx<'_>) {}

    /// For any mode but that of the saved game: what it takes to come back here after a relaunch.
    fn to_saved(&self) -> Option<SavedActivity> {
        None
    }

    /// While this holds, [`stand_in`](Self::stand_in) fills the board's place.
    fn hides_board(&self) -> bool {
        false
    }

    fn stand_in(&self, _: &mut Ui, _: &mut Cx<'_>) {}

    /// Which of the player's games with somebody elsewhere this is.
    fn going(&self) -> Option<GameId> {
        None
    }

    /// The question to ask first, if it costs something to leave by this action.
    fn leaving_question(&self, _: Action) -> Option<Dialog> {
        None
    }

    /// The last call before the mode is dropped.
    fn leave(&mut self, _: &mut Services, _is_quitting: bool) {}
}

/// What the player is doing, as far as the app can tell.
#[derive(Clone, Copy, Default)]
pub struct Presence {
    /// One of the app's or the system's.
    pub is_in_dialog: bool,
    /// The window is minimised, or the tab is in the background.
    pub is_hidden: bool,
    pub is_pointer_down: bool,
}

/// What every part of the interface is handed. It can read the state and emit actions, and change
/// nothing.
pub struct Cx<'a> {
    pub mode: &'a (dyn Activity + 'static),
    pub services: &'a Services,
    pub palette: &'static Palette,
    pub is_phone: bool,
    pub shows_panels: bool,
    pub shows_second_panel: bool,
    pub has_dialog: bool,
    /// The side whose score is pointed at in this frame.
    pub counted: Option<Player>,
    pub actions: Vec<Action>,
}

impl Cx<'_> {
    pub fn emit(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    pub fn emit_if(&mut self, condition: bool, action: impl Into<Action>) {
        if condition {
            self.emit(action);
        }
    }

    pub fn button<'b>(&self, icon: &'b str, label: &'b str) -> Button<'b> {
        Button::new(self.palette, icon, label)
    }

    /// A button as wide as the room that is left.
    pub fn wide_button<'b>(&self, ui: &Ui, icon: &'b str, label: &'b str) -> Button<'b> {
        self.button(icon, label).width(ui.available_width())
    }

    /// One of a [`pair`](Self::pair). A phone has no room for its icon.
    pub fn paired_button<'b>(&self, ui: &Ui, icon: &'b str, label: &'b str) -> Button<'b> {
        let icon = if self.is_phone { "" } else { icon };
        self.wide_button(ui, icon, label)
    }

    /// Lets widgets edit a copy of the settings, and emits it if they change it.
    pub fn edit_settings(&mut self, edit: impl FnOnce(&mut Settings)) {
        let mut settings = self.services.settings.clone();
        edit(&mut settings);
        if settings != self.services.settings {
            self.emit(Action::Configure(settings));
        }
    }

    /// Two things one above the other, or on a phone side by side.
    pub fn pair(&mut self, ui: &mut Ui, mut half: impl FnMut(&mut Ui, &mut Self, usize)) {
        let least_width = if self.is_phone { 0.0 } else { f32::INFINITY };
        halves(ui, least_width, 6.0, |ui, index| half(ui, self, index));
    }

    /// A dialog's Cancel, and the button that does the thing. Enter presses that unless another
    /// button has the keyboard.
    pub fn footer(&mut self, ui: &mut Ui, label: &str) -> bool {
        ui.add_space(8.0);
        let had_text_focus = ui.ctx().text_edit_focused();
        let row = egui::vec2(ui.available_width(), button_height(ui));
        let buttons = ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            let is_clicked = self.button("", label).primary().clicked(ui);
            self.emit_if(self.button("", "Cancel").clicked(ui), Action::CloseDialog);
            is_clicked
        });
        let focused = ui.memory(|memory| memory.focused());
        let is_free = had_text_focus || focused.is_none_or(|id| id == board_id());
        buttons.inner || (is_free && ui.input(|input| input.key_pressed(egui::Key::Enter)))
    }
}
