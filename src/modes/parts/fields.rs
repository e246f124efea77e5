//! The fields that describe a game, local or online.

use egui::{RichText, Ui};

use super::{GameForm, Start};
use crate::{
    engine::{
        Level,
        openings::{advantage, fair_start_results},
        swap::FirstMoves,
    },
    game::{Contestant, Controller, TimeControl},
    rules::{Goal, Placement, Player, Rules, Shape},
    ui::{
        rule_words,
        widgets::{caption, colour, halves, piece, remark, segmented, switch, text_field},
    },
    view::Palette,
};

const LONGEST_NAME: usize = 32;
const TWO_ABREAST: f32 = 380.0;
/// Wide enough that a switch is not taken to belong to its neighbour's label.
const GAP: f32 = 28.0;

pub fn board_fields(ui: &mut Ui, palette: &Palette, form: &mut GameForm) {
    let (shape, rules) = (form.board.shape(), form.board.rules());
    caption(ui, "Board");
    let (mut width, mut dimensions) = (shape.width(), shape.dimensions());
    ui.columns_const(|[left, right]| {
        width = segmented(
            left,
            palette,
            "Width",
            Some(width),
            (3..=5).map(|n| (n, format!("{n} wide"))),
        )
        .unwrap_or(width);
        dimensions = segmented(
            right,
            palette,
            "Dimensions",
            Some(dimensions),
            (2..=4).map(|d| (d, format!("{d}D"))),
        )
        .unwrap_or(dimensions);
    });
    let goals = Goal::ALL.iter().map(|&it| (it, rule_words::goal(it).label));
    let goal = segmented(ui, palette, "Goal", Some(rules.goal()), goals).unwrap_or(rules.goal());
    let placements = Placement::ALL
        .iter()
        .map(|&it| (it, rule_words::placement(it).label));
    let (mut placement, mut no_centre) = (rules.placement(), rules.no_centre());
    halves(ui, TWO_ABREAST, GAP, |ui, half| {
        if half == 0 {
            placement = segmented(ui, palette, "Moves", Some(placement), placements.clone())
                .unwrap_or(placement);
        } else {
            ui.add_space(3.0);
            ui.add_enabled_ui(shape.centre().is_some(), |ui| {
                switch(ui, palette, "Ban the centre", &mut no_centre)
            });
        }
    });
    let rules = Rules::new(goal)
        .with_placement(placement)
        .with_no_centre(no_centre);
    form.set_board(Shape::new(width, dimensions).unwrap_or(shape), rules);
    with_room_for(ui, |ui| match form.refusal {
        Some(why) => {
            _ = ui.label(
                RichText::new(format!("Not possible: {why}."))
                    .size(12.0)
                    .color(colour(palette.bad)),
            )
        }
        None => remark(
            ui,
            rule_words::placement(form.board.rules().placement()).explanation,
        ),
    });
}

/// As tall as the longest of its texts, so that choosing another board moves nothing.
fn with_room_for(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let lines = if ui.available_width() < TWO_ABREAST {
        3.0
    } else {
        2.0
    };
    let (_, rect) = ui.allocate_space(egui::vec2(ui.available_width(), 16.0 * lines));
    contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)));
}

pub fn player_fields(ui: &mut Ui, palette: &Palette, side: Player, player: &mut Contestant) {
    ui.horizontal(|ui| {
        piece(ui, palette, side, 22.0);
        ui.columns_const(|[left, right]| {
            let is_computer = player.controller != Controller::Human;
            let kinds = [(false, "Person"), (true, "Computer")];
            if segmented(left, palette, &side.to_string(), Some(is_computer), kinds)
                == Some(!is_computer)
            {
                player.controller = if is_computer {
                    Controller::Human
                } else {
                    Controller::Computer(Controller::USUAL_LEVEL)
                };
            }
            match &mut player.controller {
                Controller::Human => {
                    let usual = Controller::Human.default_name(side);
                    text_field(
                        right,
                        &format!("{side}'s name"),
                        &mut player.name,
                        &usual,
                        LONGEST_NAME,
                    );
                }
                Controller::Computer(level) => {
                    let levels = Level::ALL.map(|level| (level, level.to_string()));
                    *level = segmented(
                        right,
                        palette,
                        &format!("{side}'s level"),
                        Some(*level),
                        levels,
                    )
                    .unwrap_or(*level);
                }
            }
        });
    });
}

pub fn clock_fields(ui: &mut Ui, palette: &Palette, time: &mut Option<TimeControl>) {
    caption(ui, "Clock");
    let (initial, increment) = time.map_or((0, 2), |time| {
        (
            time.initial().as_secs() as u32,
            time.increment().as_secs() as u32,
        )
    });
    let minutes = [0, 1, 3, 5, 10, 30].map(|n| {
        (
            60 * n,
            if n == 0 {
                "None".to_owned()
            } else {
                format!("{n} min")
            },
        )
    });
    let initial = segmented(ui, palette, "Clock", Some(initial), minutes).unwrap_or(initial);
    let increments = [0, 2, 5, 10, 30].map(|n| (n, format!("+{n} s")));
    let chosen = ui.add_enabled_ui(time.is_some(), |ui| {
        segmented(
            ui,
            palette,
            "Added each move",
            time.map(|_| increment),
            increments,
        )
    });
    *time = TimeControl::new(initial, chosen.inner.unwrap_or(increment)).ok();
}

pub fn fairness_fields(ui: &mut Ui, palette: &Palette, form: &mut GameForm) {
    caption(ui, "Fairness");
    halves(ui, 0.0, GAP, |ui, half| {
        let (start, label) = [(Start::Fair, "Fair start"), (Start::Swap, "Swap")][half];
        let mut is_on = form.start() == start;
        if ui
            .add_enabled_ui(start.is_offered(form.board), |ui| {
                switch(ui, palette, label, &mut is_on)
            })
            .inner
        {
            form.wanted_start = if is_on { start } else { Start::Plain };
        }
    });
    with_room_for(ui, |ui| remark(ui, &fairness(form)));
}

/// How even the chosen start is.
fn fairness(form: &GameForm) -> String {
    let measured = match form.start() {
        Start::Plain => advantage(form.board).map(|advantage| advantage.to_string()).or_else(|| {
            let score = FirstMoves::built_in(form.board)?.winners_score()?;
            Some(format!(
                "The first player can always win. From the best first move, even an average one scores {score}%."
            ))
        }),
        Start::Fair => fair_start_results(form.board).map(|tally| {
            let score = (100.0 * tally.score()).round();
            format!("Four moves are played for you. From them, X scores about {score}% between strong players.")
        }),
        Start::Swap => FirstMoves::built_in(form.board).map(|known| {
            format!(
                "One player makes the first move, and the other chooses a side. Between average players, a careful \
                 opener scores about {}%.",
                known.openers_score()
            )
        }),
    };
    measured.unwrap_or_else(|| {
        "The worth of the first move has not been measured on this board.".to_owned()
    })
}
