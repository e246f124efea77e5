//! The card of a game's review.

use egui::{Label, Layout, RichText, Ui};
use egui_plot::{HLine, Line, MarkerShape, Plot, PlotUi, Points, VLine};

use crate::{
    engine::{Value, coach::Verdict},
    game::{Game, Names, Table},
    modes::{
        Command, Cx,
        coach::{Coach, Reviewing},
    },
    record::Record,
    review::{Finding, about_puzzle, without_findings},
    rules::Player,
    ui::widgets::{
        card, colour, icons, progress_bar, remark, scroll_here_on_appearing, share_of_row, tinted,
    },
    view::{Colour, Palette},
};

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, coach: &Coach, table: &Table) {
    let Some(reviewing) = &coach.reviewing else {
        return;
    };
    if coach.is_showing() {
        return;
    }
    if cx.is_phone {
        scroll_here_on_appearing(ui, "review");
    }
    card(ui, cx.palette, None, |ui| {
        let Some(review) = &reviewing.review else {
            heading(ui, cx, "Reviewing…");
            return progress_bar(ui, cx.palette, "Review", reviewing.progress);
        };
        let [x, o] = &Names::at_end(table).0;
        let legend = format!("{x} above, {o} below");
        let standings = |ui: &mut Ui, cx: &mut Cx<'_>| {
            let shown = table.game.position().moves().len();
            if let Some(step) = plot(ui, cx, &review.standings, &reviewing.findings, shown) {
                cx.emit(Command::Seek(step));
            }
        };
        // A phone shows only the top of the card.
        heading(ui, cx, if cx.is_phone { "Review" } else { &legend });
        if !cx.is_phone {
            standings(ui, cx);
        }
        if reviewing.findings.is_empty() {
            remark(ui, without_findings(review));
        } else {
            finding(ui, cx, reviewing, &table.game);
        }
        if cx.is_phone {
            remark(ui, &legend);
            standings(ui, cx);
        }
    });
}

/// One line, so that the buttons stay where they are.
fn heading(ui: &mut Ui, cx: &mut Cx<'_>, text: &str) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(egui::Align::Center), |ui| {
            let close = cx.button(icons::CLOSE, "Close the review").icon_only();
            cx.emit_if(close.shortcut("Esc").clicked(ui), Command::CloseReview);
            ui.with_layout(Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(RichText::new(text).size(11.5).weak()).truncate());
            });
        });
    });
}

/// X's advantage is above the middle and O's below. Returns the step that was clicked.
pub fn plot<'a>(
    ui: &mut Ui,
    cx: &Cx<'_>,
    standings: &[f32],
    findings: impl IntoIterator<Item = &'a Finding>,
    step_shown: usize,
) -> Option<usize> {
    let plot = Plot::new("review")
        .height(56.0)
        .show_axes(false)
        .show_grid(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .include_y(-1.1)
        .include_y(1.1);
    let shown = plot.show(ui, |plot| {
        draw_standings(plot, cx.palette, standings, step_shown);
        for finding in findings {
            let step = finding.ply + usize::from(finding.slip.is_some());
            let (_, ink) = kind(finding, cx.palette);
            let point = Points::new("", [step as f64, f64::from(standings[step])]);
            let point = if finding.decided_the_game {
                point.shape(MarkerShape::Diamond).radius(5.5)
            } else {
                point.radius(3.5)
            };
            plot.points(point.color(colour(ink)));
        }
        plot.pointer_coordinate()
    });
    let response = shown.response.accessible_name("Plot of who stood better");
    let pointer = shown.inner.filter(|_| response.clicked())?;
    Some(pointer.x.round().max(0.0) as usize)
}

fn draw_standings(plot: &mut PlotUi<'_>, palette: &Palette, standings: &[f32], shown: usize) {
    for (player, least, most) in [(Player::X, 0.0, 1.0), (Player::O, -1.0, 0.0)] {
        let point = |(ply, &y): (usize, &f32)| [ply as f64, f64::from(y).clamp(least, most)];
        let half: Vec<[f64; 2]> = standings.iter().enumerate().map(point).collect();
        let line = Line::new(player.to_string(), half).color(colour(palette.player(player)));
        plot.line(line.width(1.5).fill(0.0).fill_alpha(0.25));
    }
    let level = HLine::new("level", 0.0).color(colour(palette.outline));
    plot.hline(level.width(2.0));
    plot.vline(VLine::new("shown", shown as f64).color(colour(palette.muted)));
}

pub fn kind(finding: &Finding, palette: &Palette) -> (&'static str, Colour) {
    match finding.slip {
        Some((Verdict::Losing, _)) => ("A losing move", palette.bad),
        Some((Verdict::GaveWin, _)) => ("A win given away", palette.bad),
        Some((Verdict::MissedWin, _)) => ("A missed win", palette.good),
        Some((Verdict::Doubtful, _)) if finding.is_first_proven_loss() => {
            ("Lost from here", palette.bad)
        }
        Some((Verdict::Doubtful, _)) => ("A doubtful move", palette.accent),
        None => ("How it ended", palette.muted),
    }
}

/// The finding that is on the board, or else the one that mattered most.
fn finding(ui: &mut Ui, cx: &mut Cx<'_>, reviewing: &Reviewing, game: &Game) {
    let on_board = reviewing.shown_at(game.position().moves().len());
    let index = on_board.unwrap_or_else(|| reviewing.foremost());
    // The words vary in length and would move the buttons, but a phone has room for only one.
    if cx.is_phone {
        words(ui, cx, reviewing, index, game);
        buttons(ui, cx, reviewing, index, on_board);
    } else {
        buttons(ui, cx, reviewing, index, on_board);
        words(ui, cx, reviewing, index, game);
    }
}

fn buttons(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    reviewing: &Reviewing,
    index: usize,
    on_board: Option<usize>,
) {
    let count = reviewing.findings.len();
    let finding = &reviewing.findings[index];
    let width = share_of_row(ui, 2);
    let go_to = |cx: &mut Cx<'_>, index: usize| {
        cx.emit(Command::Seek(reviewing.findings[index].step()));
        cx.emit(Command::ShowFinding(index));
    };

    ui.horizontal(|ui| {
        let (label, target) = match on_board {
            Some(_) if count > 1 => ("Next slip", (index + 1) % count),
            _ => ("Show it", index),
        };
        if cx.button("", label).width(width).clicked(ui) {
            go_to(cx, target);
        }
        let again = cx.button("", "Try again").width(width);
        let tip = "Choose a move here, and hear what the engine makes of it";
        if again.show(ui).on_hover_text(tip).clicked() {
            cx.emit(Command::Seek(finding.ply));
            cx.emit(Command::TryAgain(index));
        }
    });
    ui.horizontal(|ui| {
        let best = if finding.slip.is_some() {
            "Better move"
        } else {
            "Best line"
        };
        let is_punished = (finding.slip.iter())
            .any(|(_, played)| played.value == Value::Loss && !played.sequel.is_empty());
        for (label, is_best, exists) in [(best, true, true), ("Punishment", false, is_punished)] {
            let button = cx.button("", label).width(width).enabled(exists);
            if button.clicked(ui) {
                go_to(cx, index);
                cx.emit(Command::Follow { index, is_best });
            }
        }
    });
    let study = cx.wide_button(ui, icons::STUDY, "Add it to a study");
    let is_clicked = study.meaning(("study", index)).clicked(ui);
    cx.emit_if(is_clicked, Command::StudyFinding(index));
}

fn words(ui: &mut Ui, cx: &Cx<'_>, reviewing: &Reviewing, index: usize, game: &Game) {
    let count = reviewing.findings.len();
    let finding = &reviewing.findings[index];
    let (name, ink) = kind(finding, cx.palette);
    tinted(ui, format!("{name} ({} of {count})", index + 1), ink);
    ui.label(&finding.sentence);
    if let Some(puzzle) = finding.puzzle {
        let position = game.position_after(finding.ply);
        let is_own = reviewing.keeps_puzzles_of(position.turn());
        let text = Record::new(position).to_string();
        let waiting = &cx.services.training.ratings().missed_wins;
        match puzzle {
            Ok(_) if is_own && waiting.iter().any(|it| it.position == text) => {
                remark(ui, "It comes back as a puzzle, under Train.");
            }
            Ok(_) if is_own => remark(ui, "You have solved it as a puzzle since."),
            Ok(_) => remark(ui, "Only your own missed wins come back as puzzles."),
            Err(_) => remark(ui, &about_puzzle(puzzle)),
        }
    }
}
