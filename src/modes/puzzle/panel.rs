//! A puzzle's cards.

use egui::Ui;

use super::{Attempt, Credit, Origin, Programme, Standing};
use crate::{
    modes::{
        Action, Command, Cx, FileAction,
        lesson::{Lesson, RELAY_COURSE},
        parts::{Guidance, board_title, result::explain_lines},
        train::{TrainTab, days_in_words},
    },
    ui::{
        rule_words,
        widgets::{caption, card, colour, icons, piece, remark, share_of_row, tinted, title},
    },
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, attempt: &Attempt) {
    // A phone shows only the top of the panel, so what is happening now goes first.
    attempt
        .refutation
        .iter()
        .for_each(|refutation| refutation.panel(ui, cx));
    let (problem, palette) = (&attempt.exercise.problem, cx.palette);
    let board = problem.position.board();
    card(
        ui,
        palette,
        Some(colour(palette.player(problem.solver()))),
        |ui| {
            ui.horizontal(|ui| {
                piece(ui, palette, problem.solver(), 20.0);
                title(ui, &heading(attempt));
            });
            if cx.is_phone {
                buttons(ui, cx, attempt);
                progress(ui, cx, attempt);
            }
            if let Programme::Strategy(topic, step) = attempt.programme {
                ui.label(topic.steps[step].text);
                caption(
                    ui,
                    &format!(
                        "{} · step {} of {}",
                        board_title(board),
                        step + 1,
                        topic.steps.len()
                    ),
                );
            } else {
                caption(ui, &board_title(board));
            }
            ui.label(problem.task());
            if board.rules().placement().restricts_moves() {
                remark(
                    ui,
                    rule_words::placement(board.rules().placement()).explanation,
                );
            }
            if !cx.is_phone {
                buttons(ui, cx, attempt);
                progress(ui, cx, attempt);
            }
        },
    );
    card(ui, palette, None, |ui| {
        standings(ui, cx, attempt);
        if board.rules().placement().sends_to_flat() {
            let learn = cx
                .button(icons::TUTORIAL, "How Relay works")
                .width(ui.available_width());
            cx.emit_if(learn.clicked(ui), Lesson::start(&RELAY_COURSE, 0));
        }
        let tab = if matches!(attempt.programme, Programme::Strategy(..)) {
            TrainTab::Lessons
        } else {
            TrainTab::default()
        };
        ui.horizontal(|ui| {
            let width = share_of_row(ui, 2);
            cx.emit_if(
                cx.button("", "More training")
                    .width(width)
                    .shortcut("P")
                    .clicked(ui),
                FileAction::OpenTraining(tab),
            );
            cx.emit_if(
                cx.button("", "Leave").width(width).clicked(ui),
                Action::Leave,
            );
        });
    });
}

fn heading(attempt: &Attempt) -> String {
    match attempt.programme {
        Programme::Rated(_, motif) => motif
            .map_or("Rated puzzle", |motif| motif.title())
            .to_owned(),
        Programme::Daily(_) => "Today's puzzle".to_owned(),
        Programme::Streak(length, _) => format!("Streak: puzzle {}", length + 1),
        Programme::Missed(_) => "A win you missed".to_owned(),
        Programme::Strategy(topic, _) => topic.title.to_owned(),
    }
}

fn buttons(ui: &mut Ui, cx: &mut Cx<'_>, attempt: &Attempt) {
    let (width, is_solved) = (share_of_row(ui, 2), attempt.standing == Standing::Solved);
    let next = match attempt.programme {
        Programme::Streak(..) if !attempt.is_streak_alive() => Some("New streak"),
        Programme::Strategy(topic, step) if is_solved && step + 1 == topic.steps.len() => {
            Some("Finish")
        }
        _ if is_solved => Some("Next"),
        Programme::Rated(..) | Programme::Missed(_) if attempt.played().is_empty() => Some("Skip"),
        _ => None,
    };
    ui.horizontal(|ui| {
        let restart = cx
            .button("", "Start over")
            .width(width)
            .shortcut("R")
            .enabled(!attempt.played().is_empty());
        if is_solved {
            cx.emit_if(restart.clicked(ui), Command::Restart);
            let next = cx
                .button("", next.unwrap_or_default())
                .primary()
                .width(width)
                .shortcut("Enter");
            return cx.emit_if(next.clicked(ui), Command::Next);
        }
        let has_more = !attempt.hint.as_ref().is_some_and(Guidance::is_whole);
        let hint = cx
            .button(icons::HINT, Guidance::label(attempt.hint.as_ref()))
            .width(width)
            .shortcut("H");
        cx.emit_if(
            hint.enabled(has_more && !attempt.is_streak_alive())
                .clicked(ui),
            Command::Hint,
        );
        match next {
            // The first command puts away a refutation, which would take the second for itself.
            Some(next) if cx.button("", next).width(width).clicked(ui) => cx
                .actions
                .extend([Command::Cancel, Command::Next].map(Action::from)),
            Some(_) => {}
            None => cx.emit_if(restart.clicked(ui), Command::Restart),
        }
    });
}

fn progress(ui: &mut Ui, cx: &mut Cx<'_>, attempt: &Attempt) {
    let (palette, problem) = (cx.palette, &attempt.exercise.problem);
    let left = problem.moves.saturating_sub(attempt.played().len() / 2);
    match attempt.standing {
        Standing::Fresh => {}
        Standing::Checking(_) => remark(ui, "Checking…"),
        Standing::OnTrack => tinted(ui, format!("Right so far: {left} to go."), palette.good),
        Standing::Refuted { loses: false } => tinted(
            ui,
            format!("Not that one: it does not win in {left}."),
            palette.bad,
        ),
        Standing::Refuted { loses: true } => tinted(ui, "Not that one: it loses.", palette.bad),
        Standing::Solved if matches!(attempt.programme, Programme::Strategy(..)) => {
            tinted(ui, format!("{} Well done", icons::CHECK), palette.good)
        }
        Standing::Solved if attempt.credit.is_some_and(|credit| credit.is_clean) => {
            tinted(ui, format!("{} Solved cleanly", icons::CHECK), palette.good)
        }
        Standing::Solved => tinted(
            ui,
            format!("{} Solved, after a hint or a wrong try", icons::CHECK),
            palette.good,
        ),
    }
    attempt
        .reason
        .iter()
        .for_each(|(sentence, _)| _ = ui.label(sentence));
    attempt.hint.iter().for_each(|hint| hint.show(ui, cx));
    explain_lines(ui, cx, &attempt.position);
}

fn standings(ui: &mut Ui, cx: &Cx<'_>, attempt: &Attempt) {
    let (records, rating) = (
        &cx.shared.training.records,
        cx.shared.training.records.puzzle_rating(),
    );
    let line = match (attempt.programme, attempt.credit) {
        (
            Programme::Streak(length, _),
            Some(Credit {
                is_clean: false, ..
            }),
        ) => {
            format!(
                "The streak ends at {length}. Your best is {}.",
                records.best_streak
            )
        }
        (Programme::Streak(..), _) => format!(
            "One wrong move ends it. Your best is {}.",
            records.best_streak
        ),
        (Programme::Missed(_), _) => format!("Left to find cleanly: {}", records.missed_wins.len()),
        (Programme::Strategy(..), _) => "Lessons are not rated, so take a hint freely.".to_owned(),
        (_, Some(Credit { is_rated: true, .. })) => {
            format!("Your puzzle rating: {rating} ({:+.0})", rating.change)
        }
        _ => format!("Your puzzle rating: {rating}"),
    };
    ui.label(line);
    if attempt.standing == Standing::Solved {
        if matches!(attempt.programme, Programme::Daily(_)) {
            ui.label(days_in_words(records));
        }
        if let Origin::BuiltIn(puzzle) = attempt.exercise.origin {
            remark(
                ui,
                &format!(
                    "{} · estimated difficulty {}",
                    puzzle.motif.title(),
                    puzzle.difficulty
                ),
            );
        }
    }
}
