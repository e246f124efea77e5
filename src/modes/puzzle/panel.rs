//! A puzzle's cards.

use egui::{Align, Layout, Ui};

use super::{Attempt, Progress};
use crate::{
    modes::{
        Action, Command, Cx, Dialog, Start,
        catalogue::RELAY_COURSE,
        coach::Guidance,
        panels::{
            aids,
            result::{explain_lines, study_button},
        },
        programme::{Programme, Source},
        wording::{board_title, daily_puzzles},
    },
    store::ratings::Ratings,
    ui::{
        rule_words,
        widgets::{
            button_height, caption, card, colour, icons, is_for_fingers, piece, remark,
            share_of_row, tinted, title,
        },
    },
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, attempt: &Attempt) {
    let palette = cx.palette;
    if !cx.is_phone {
        if let Some(refutation) = &attempt.refutation {
            aids::variation(ui, cx, refutation);
        }
        titled_card(ui, cx, attempt, |ui, cx| {
            task(ui, attempt);
            rule(ui, attempt);
            ui.horizontal(|ui| buttons(ui, cx, attempt));
            progress(ui, cx, attempt);
            explain_lines(ui, cx, &attempt.position);
        });
    }
    card(ui, palette, None, |ui| {
        if cx.is_phone {
            rule(ui, attempt);
            explain_lines(ui, cx, cx.mode.position());
        }
        if !cx.is_phone || !has_changed_standing(attempt) {
            ui.label(standing(attempt, cx.services.training.ratings()));
        }
        afterthoughts(ui, cx, attempt);
        ways_out(ui, cx, attempt);
    });
}

pub(super) fn urgent(ui: &mut Ui, cx: &mut Cx<'_>, attempt: &Attempt) {
    titled_card(ui, cx, attempt, |ui, cx| {
        match &attempt.refutation {
            Some(refutation) => aids::variation_controls(ui, cx, refutation),
            None => {
                let row = egui::vec2(ui.available_width(), button_height(ui));
                ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                    let leave = cx.button(icons::CLOSE, "Leave").icon_only();
                    cx.emit_if(leave.clicked(ui), Action::Leave);
                    let rest = Layout::left_to_right(Align::Center);
                    ui.with_layout(rest, |ui| buttons(ui, cx, attempt));
                });
            }
        }
        if has_changed_standing(attempt) {
            ui.label(standing(attempt, cx.services.training.ratings()));
        }
        progress(ui, cx, attempt);
        if attempt.progress != Progress::Solved && attempt.refutation.is_none() {
            task(ui, attempt);
        }
    });
}

fn titled_card(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    attempt: &Attempt,
    contents: impl FnOnce(&mut Ui, &mut Cx<'_>),
) {
    let palette = cx.palette;
    let solver = attempt.exercise.problem.solver();
    card(ui, palette, Some(colour(palette.player(solver))), |ui| {
        let row = egui::vec2(ui.available_width(), 20.0);
        ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
            piece(ui, palette, solver, 20.0);
            title(ui, &heading(attempt.programme));
        });
        contents(ui, cx);
    });
}

/// Whether this puzzle has moved the rating, or ended a streak.
fn has_changed_standing(attempt: &Attempt) -> bool {
    match attempt.programme {
        Programme::Streak { .. } => !attempt.is_streak_alive(),
        _ => attempt.credit.is_some_and(|credit| credit.is_rated),
    }
}

fn heading(programme: Programme) -> String {
    match programme {
        Programme::Rated(_, Some(motif)) => motif.title().to_owned(),
        Programme::Rated(_, None) => "Rated puzzle".to_owned(),
        Programme::Daily(_) => "Today's puzzle".to_owned(),
        Programme::Streak { length, .. } => format!("Streak: puzzle {}", u64::from(length) + 1),
        Programme::Missed(_) => "A win you missed".to_owned(),
        Programme::Strategy(topic, _) => topic.title.to_owned(),
        Programme::Shared => "A puzzle from a friend".to_owned(),
    }
}

fn task(ui: &mut Ui, attempt: &Attempt) {
    // A hint says more than the lesson's idea, and needs its room.
    if let Programme::Strategy(topic, step) = attempt.programme
        && (attempt.hint.is_none() || !is_for_fingers(ui))
    {
        ui.label(topic.steps[step].text);
    }
    ui.label(attempt.exercise.problem.task());
}

/// Which game this is, and how its moves are made.
fn rule(ui: &mut Ui, attempt: &Attempt) {
    let board = attempt.exercise.problem.position.board();
    let name = board_title(board);
    if let Programme::Strategy(topic, step) = attempt.programme {
        let steps = topic.steps.len();
        caption(ui, &format!("{name} · step {} of {steps}", step + 1));
    } else {
        caption(ui, &name);
    }
    let placement = board.rules().placement();
    if placement.restricts_moves() {
        remark(ui, rule_words::placement(placement).explanation);
    }
}

/// For the button that goes on to another puzzle, if there is one.
fn next_label(attempt: &Attempt) -> Option<&'static str> {
    let is_solved = attempt.progress == Progress::Solved;
    match attempt.programme {
        Programme::Streak { .. } if !attempt.is_streak_alive() => Some("New streak"),
        Programme::Strategy(topic, step) if is_solved && step + 1 == topic.steps.len() => {
            Some("Finish")
        }
        Programme::Shared if is_solved => Some("More puzzles"),
        _ if is_solved => Some("Next"),
        Programme::Rated(..) | Programme::Missed(_) if attempt.played().is_empty() => Some("Skip"),
        _ => None,
    }
}

fn buttons(ui: &mut Ui, cx: &mut Cx<'_>, attempt: &Attempt) {
    let width = share_of_row(ui, 2);
    let restart = cx.button("", "Start over").width(width).shortcut("R");
    let restart = restart.enabled(!attempt.played().is_empty());
    let next = next_label(attempt).map(|label| cx.button("", label).width(width));

    if attempt.progress == Progress::Solved {
        cx.emit_if(restart.clicked(ui), Command::Restart);
        if let Some(next) = next {
            cx.emit_if(next.primary().shortcut("Enter").clicked(ui), Command::Next);
        }
        return;
    }
    let has_more = !attempt.hint.as_ref().is_some_and(Guidance::is_whole);
    let hint = cx.button(icons::HINT, Guidance::label(attempt.hint.as_ref()));
    let hint = hint
        .meaning("hint")
        .enabled(has_more && !attempt.is_streak_alive());
    cx.emit_if(hint.width(width).shortcut("H").clicked(ui), Command::Hint);
    let Some(next) = next else {
        return cx.emit_if(restart.clicked(ui), Command::Restart);
    };
    let is_clicked = next.enabled(!attempt.is_checking()).clicked(ui);
    cx.emit_if(is_clicked, attempt.next());
}

fn progress(ui: &mut Ui, cx: &mut Cx<'_>, attempt: &Attempt) {
    let palette = cx.palette;
    let moves = attempt.exercise.problem.moves;
    let left = moves.saturating_sub(attempt.played().len() / 2);
    match attempt.progress {
        Progress::Fresh => {}
        Progress::Checking(_) => remark(ui, "Checking…"),
        Progress::OnTrack => tinted(ui, format!("Right so far: {left} to go."), palette.good),
        Progress::Refuted { loses: true } => tinted(ui, "Not that one: it loses.", palette.bad),
        Progress::Refuted { loses: false } => {
            let text = format!("Not that one: it does not win in {left}.");
            tinted(ui, text, palette.bad);
        }
        Progress::Solved => {
            let praise = match (attempt.programme, attempt.credit) {
                (Programme::Strategy(..), _) => "Well done",
                (_, Some(credit)) if credit.is_clean => "Solved cleanly",
                _ => "Solved, after a hint or a wrong try",
            };
            tinted(ui, format!("{} {praise}", icons::CHECK), palette.good);
        }
    }
    if let Some(reason) = &attempt.reason {
        ui.label(&reason.sentence);
    }
    if let Some(hint) = &attempt.hint {
        aids::hint(ui, cx, hint);
    }
}

fn afterthoughts(ui: &mut Ui, cx: &Cx<'_>, attempt: &Attempt) {
    let training = &cx.services.training;
    if attempt.progress != Progress::Solved {
        return;
    }
    if let Programme::Daily(_) = attempt.programme {
        ui.label(daily_puzzles(training.ratings(), training.today()));
    }
    if let Source::BuiltIn(puzzle) = attempt.exercise.source {
        let theme = puzzle.motif.title();
        let text = format!("{theme} · estimated difficulty {}", puzzle.difficulty);
        remark(ui, &text);
    }
}

fn standing(attempt: &Attempt, ratings: &Ratings) -> String {
    let best = ratings.best_streak;
    match attempt.programme {
        Programme::Streak { .. } if attempt.is_streak_alive() => {
            format!("One wrong move ends it. Your best is {best}.")
        }
        Programme::Streak { length, .. } => {
            format!("The streak ends at {length}. Your best is {best}.")
        }
        Programme::Missed(_) => format!("Left to find cleanly: {}", ratings.missed_wins.len()),
        Programme::Strategy(..) => "Lessons are not rated, so take a hint freely.".to_owned(),
        Programme::Shared => "This puzzle is not rated.".to_owned(),
        Programme::Rated(..) | Programme::Daily(_) => {
            let rating = ratings.puzzle_rating();
            match rating_change(attempt, ratings) {
                Some(change) => format!("Your puzzle rating: {rating} ({change:+.0})"),
                None => format!("Your puzzle rating: {rating}"),
            }
        }
    }
}

fn rating_change(attempt: &Attempt, ratings: &Ratings) -> Option<f64> {
    match attempt.exercise.source {
        Source::BuiltIn(puzzle) if attempt.credit?.is_rated => {
            Some(ratings.tried.get(&puzzle.id)?.rating_change)
        }
        _ => None,
    }
}

fn ways_out(ui: &mut Ui, cx: &mut Cx<'_>, attempt: &Attempt) {
    let placement = attempt.position.board().rules().placement();
    if placement.sends_to_flat() {
        let learn = cx.wide_button(ui, icons::TUTORIAL, "How Relay works");
        cx.emit_if(learn.clicked(ui), Start::Lesson(&RELAY_COURSE, 0));
    }
    if attempt.progress == Progress::Solved {
        study_button(ui, cx, "Study this position");
    }
    ui.horizontal(|ui| {
        // A phone has it among what is urgent.
        let needs_leave = !cx.is_phone || attempt.refutation.is_some();
        let width = share_of_row(ui, 1 + usize::from(needs_leave));
        let more = cx.button("", "More training").width(width).shortcut("P");
        cx.emit_if(more.clicked(ui), Dialog::Train(attempt.programme.tab()));
        let leave = cx.button("", "Leave").width(width);
        cx.emit_if(needs_leave && leave.clicked(ui), Action::Leave);
    });
}
