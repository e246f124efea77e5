//! The fields that describe a game, local or online.

use egui::{RichText, Ui};

use crate::{
    engine::{
        openings::{advantage, fair_start_results},
        outlook::Outlook,
        swap::FirstMoves,
    },
    game::TimeControl,
    modes::{catalogue::Fairness, forms::GameForm},
    rules::{Board, Goal, Placement, Rules, Shape},
    ui::{
        rule_words,
        widgets::{caption, colour, halves, remark, segmented, switch},
    },
    view::Palette,
};

const TWO_ABREAST: f32 = 380.0;
/// Wide enough that a switch is not taken to belong to its neighbour's label.
const GAP: f32 = 28.0;
/// In seconds.
const USUAL_INCREMENT: u32 = 2;

pub(super) fn board_fields(ui: &mut Ui, palette: &Palette, form: &mut GameForm) {
    caption(ui, "Board");
    let shape = shape_fields(ui, palette, form.board.shape());
    let rules = rule_fields(ui, palette, form.board);
    form.set_board(shape, rules);
    with_fixed_height(ui, |ui| match form.refusal {
        Some(why) => {
            let text = RichText::new(format!("Not possible: {why}."));
            ui.label(text.size(12.0).color(colour(palette.bad)));
        }
        None => {
            let placement = form.board.rules().placement();
            remark(ui, rule_words::placement(placement).explanation);
        }
    });
}

pub(super) fn clock_fields(ui: &mut Ui, palette: &Palette, time: &mut Option<TimeControl>) {
    caption(ui, "Clock");
    let mut initial = time.map_or(0, |time| time.initial().as_secs() as u32);
    let starts = [0, 1, 3, 5, 10, 30].map(|minutes| match minutes {
        0 => (0, "None".to_owned()),
        _ => (60 * minutes, format!("{minutes} min")),
    });
    let mut increment = time.map(|time| time.increment().as_secs() as u32);
    let increments = [0, 2, 5, 10, 30].map(|seconds| (seconds, format!("+{seconds} s")));
    halves(ui, 2.0 * TWO_ABREAST, 12.0, |ui, half| {
        if half == 0 {
            return choose(ui, palette, "Clock", &mut initial, starts.clone());
        }
        let chosen = ui.add_enabled_ui(time.is_some(), |ui| {
            segmented(
                ui,
                palette,
                "Added each move",
                increment,
                increments.clone(),
            )
        });
        increment = chosen.inner.or(increment);
    });
    let increment = increment.unwrap_or(USUAL_INCREMENT);
    *time = TimeControl::new(initial, increment).ok();
}

pub(super) fn fairness_fields(ui: &mut Ui, palette: &Palette, form: &mut GameForm) {
    caption(ui, "Fairness");
    let switches = [
        (Fairness::FairStart, "Fair start"),
        (Fairness::Swap, "Swap"),
    ];
    halves(ui, 0.0, GAP, |ui, half| {
        let (fairness, label) = switches[half];
        ui.add_enabled_ui(fairness.is_offered(form.board), |ui| {
            let mut is_on = form.fairness() == fairness;
            if switch(ui, palette, label, &mut is_on) {
                form.wanted_fairness = if is_on { fairness } else { Fairness::Plain };
            }
        });
    });
    let measured = how_even(form.board, form.fairness());
    with_fixed_height(ui, |ui| remark(ui, &measured.unwrap_or_default()));
}

fn shape_fields(ui: &mut Ui, palette: &Palette, shape: Shape) -> Shape {
    let mut width = shape.width();
    let mut dimensions = shape.dimensions();
    ui.columns_const(|[left, right]| {
        let widths = (3..=5).map(|width| (width, format!("{width} wide")));
        choose(left, palette, "Width", &mut width, widths);
        let counts = (2..=4).map(|count| (count, format!("{count}D")));
        choose(right, palette, "Dimensions", &mut dimensions, counts);
    });
    Shape::new(width, dimensions).unwrap_or(shape)
}

fn rule_fields(ui: &mut Ui, palette: &Palette, board: Board) -> Rules {
    let mut goal = board.rules().goal();
    let mut placement = board.rules().placement();
    let mut no_centre = board.rules().no_centre();
    let goals = Goal::ALL.iter().map(|&it| (it, rule_words::goal(it).label));
    choose(ui, palette, "Goal", &mut goal, goals);
    halves(ui, TWO_ABREAST, GAP, |ui, half| {
        if half == 0 {
            let all = Placement::ALL.iter();
            let placements = all.map(|&it| (it, rule_words::placement(it).label));
            choose(ui, palette, "Moves", &mut placement, placements);
        } else {
            ui.add_space(3.0);
            ui.add_enabled_ui(board.shape().centre().is_some(), |ui| {
                switch(ui, palette, "Ban the centre", &mut no_centre)
            });
        }
    });
    Rules::new(goal)
        .with_placement(placement)
        .with_no_centre(no_centre)
}

/// A row of choices that edits `value`.
pub(super) fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    palette: &Palette,
    name: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) {
    if let Some(chosen) = segmented(ui, palette, name, Some(*value), choices) {
        *value = chosen;
    }
}

/// As tall as the longest of its texts, so that choosing another board moves nothing.
fn with_fixed_height(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let width = ui.available_width();
    let lines = if width < TWO_ABREAST { 3.0 } else { 2.0 };
    let (_, rect) = ui.allocate_space(egui::vec2(width, 16.0 * lines));
    contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)));
}

/// `None` if the board does not offer this way to begin.
pub(super) fn how_even(board: Board, fairness: Fairness) -> Option<String> {
    Some(match fairness {
        Fairness::Plain => {
            let winners_score = FirstMoves::built_in(board).and_then(FirstMoves::winners_score);
            match (advantage(board), winners_score) {
                (Some(advantage), _) => advantage.to_string(),
                (None, Some(score)) => format!(
                    "The first player can always win. From the best first move, even an average \
                     one scores {score}%."
                ),
                (None, None) => Outlook::built_in(board)?.to_string(),
            }
        }
        Fairness::FairStart => format!(
            "Four moves are played for you. From them, X scores about {}% between strong players.",
            (100.0 * fair_start_results(board)?.score()).round()
        ),
        Fairness::Swap => format!(
            "One player makes the first move, and the other chooses a side. Between average \
             players, a careful opener scores about {}%.",
            FirstMoves::built_in(board)?.openers_score()
        ),
    })
}
