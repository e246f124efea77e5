//! The review of a finished game.

use egui::Ui;
use egui_plot::{HLine, Line, MarkerShape, Plot, Points, VLine};

use super::{Coach, Explanation};
use crate::{
    engine::coach::{MoveReview, Review},
    game::Game,
    modes::{Command, Cx},
    record::cell_name,
    rules::{self, Cell, Player},
    ui::widgets::{caption, card, colour, progress_bar, remark, share_of_row},
    view::Marks,
};

/// A missed win, or the losing move.
pub struct Slip {
    pub ply: usize,
    played: MoveReview,
    sentence: String,
    lines: Vec<(Player, rules::Line)>,
}

impl Slip {
    pub(super) fn all(review: &Review, game: &Game) -> Vec<Self> {
        let moves = review.moves.iter().enumerate().skip(game.first_step());
        let slips =
            moves.filter(|(_, played)| played.is_losing_move || played.missed_win.is_some());
        slips
            .map(|(ply, &played)| Self::new(ply, played, game))
            .collect()
    }

    fn new(ply: usize, played: MoveReview, game: &Game) -> Self {
        let (mover, name) = (Player::at_ply(ply), |cell: Cell| {
            cell_name(game.setup().board().shape(), cell)
        });
        let (before, after, best) = (
            game.position_after(ply),
            game.position_after(ply + 1),
            name(played.best),
        );
        let (fault, Explanation { words, lines, .. }) = match (played.missed_win, played.reply) {
            (Some(moves), _) => {
                let verb = if played.is_losing_move {
                    "lost the game, and missed"
                } else {
                    "missed"
                };
                (
                    format!("{verb} a win in {moves}: {best}"),
                    Explanation::of(&before, played.best),
                )
            }
            (None, Some(reply)) => {
                let within = played.loses_in.filter(|&moves| moves > 1);
                let outlook = within.map_or(String::new(), |moves| {
                    format!(", allowing a win in {moves}")
                });
                let fault = format!(
                    "was the losing move{outlook}: now {}'s {}",
                    mover.opponent(),
                    name(reply)
                );
                (fault, Explanation::of(&after, reply))
            }
            (None, None) => (
                "was the losing move: it".to_owned(),
                Explanation::of(&before, played.played),
            ),
        };
        let mut sentence = format!(
            "{mover}'s move {}, {}, {fault} {words}.",
            ply / 2 + 1,
            name(played.played)
        );
        if played.missed_win.is_none() && played.best != played.played {
            sentence += &format!(" Better was {best}.");
        }
        Self {
            ply,
            played,
            sentence,
            lines,
        }
    }

    pub(super) fn mark(&self, marks: &mut Marks) {
        marks.fault = Some(self.played.played);
        marks
            .beacons
            .extend(Some(self.played.best).filter(|&best| best != self.played.played));
        marks.reasons.clone_from(&self.lines);
    }
}

/// With `may_retry`, the game can be played on from a slip.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, coach: &Coach, game: &Game, may_retry: bool) {
    match coach
        .reviewing
        .as_ref()
        .map(|reviewing| (&reviewing.review, &reviewing.slips))
    {
        Some((Err(share), _)) => {
            remark(ui, "Reviewing…");
            progress_bar(ui, cx.palette, "Review", *share);
        }
        Some((Ok(review), slips)) if coach.variation.is_none() => {
            card(ui, cx.palette, None, |ui| {
                caption(
                    ui,
                    if coach.advice.looking.is_some() {
                        "Looking…"
                    } else {
                        "Who led: X above, O below"
                    },
                );
                plot(ui, cx, review, game);
                if slips.is_empty() {
                    without_slips(ui, review)
                } else {
                    moments(ui, cx, slips, game, may_retry)
                }
            })
        }
        _ => {}
    }
}

/// X's advantage is above the middle and O's below. A click goes to that move.
fn plot(ui: &mut Ui, cx: &mut Cx<'_>, review: &Review, game: &Game) {
    let palette = cx.palette;
    let point = |ply: usize| [ply as f64, f64::from(review.standings[ply])];
    let marked = |is_marked: fn(&MoveReview) -> bool| -> Vec<[f64; 2]> {
        review
            .moves
            .iter()
            .enumerate()
            .filter(|(_, played)| is_marked(played))
            .map(|(ply, _)| point(ply + 1))
            .collect()
    };
    let plot = Plot::new("review")
        .height(64.0)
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
        for (player, least, most) in [(Player::X, 0.0, 1.0), (Player::O, -1.0, 0.0)] {
            let half: Vec<[f64; 2]> = (0..review.standings.len())
                .map(point)
                .map(|[x, y]| [x, y.clamp(least, most)])
                .collect();
            plot.line(
                Line::new(player.to_string(), half)
                    .color(colour(palette.player(player)))
                    .width(1.5)
                    .fill(0.0)
                    .fill_alpha(0.25),
            );
        }
        plot.hline(
            HLine::new("level", 0.0)
                .color(colour(palette.outline))
                .width(2.0),
        );
        plot.vline(
            VLine::new("shown", game.position().moves().len() as f64).color(colour(palette.muted)),
        );
        plot.points(
            Points::new("missed", marked(|played| played.missed_win.is_some()))
                .radius(4.0)
                .color(colour(palette.good)),
        );
        let losing = Points::new("losing", marked(|played| played.is_losing_move))
            .shape(MarkerShape::Diamond);
        plot.points(losing.radius(5.5).color(colour(palette.bad)));
        plot.pointer_coordinate()
            .map(|at| at.x.round().max(0.0) as usize)
    });
    let is_clicked = shown
        .response
        .accessible_name("Plot of who stood better")
        .clicked();
    cx.actions.extend(
        shown
            .inner
            .filter(|_| is_clicked)
            .map(|step| Command::Seek(step).into()),
    );
}

fn without_slips(ui: &mut Ui, review: &Review) {
    let has_led = |(_, won): &(Player, f32)| {
        review
            .standings
            .iter()
            .skip(1)
            .all(|standing| standing == won)
    };
    match Player::BOTH.into_iter().zip([1.0, -1.0]).find(has_led) {
        Some((winner, _)) => remark(
            ui,
            &format!("{winner} had a forced win from the first move, and never let it go."),
        ),
        None => remark(ui, "No missed win or losing move was found."),
    }
}

/// The slip that is on screen, or else the one that mattered most.
fn moments(ui: &mut Ui, cx: &mut Cx<'_>, slips: &[Slip], game: &Game, may_retry: bool) {
    let on_screen = slips
        .iter()
        .position(|slip| slip.ply + 1 == game.position().moves().len());
    let index = on_screen
        .or(slips.iter().position(|slip| slip.played.is_losing_move))
        .unwrap_or(slips.len() - 1);
    let (
        Slip {
            ply,
            played,
            sentence,
            ..
        },
        width,
    ) = (&slips[index], share_of_row(ui, 2));
    let ply = *ply;
    ui.horizontal(|ui| {
        let (label, target) = match on_screen {
            Some(_) if slips.len() > 1 => ("Next slip", slips[(index + 1) % slips.len()].ply),
            _ => ("Show it", ply),
        };
        cx.emit_if(
            cx.button("", label).width(width).clicked(ui),
            Command::Seek(target + 1),
        );
        let again = cx
            .button("", "Try again")
            .width(width)
            .enabled(may_retry)
            .show(ui);
        if again
            .on_hover_text("Try again from here: play on from just before this move")
            .clicked()
        {
            cx.actions
                .extend([Command::Seek(ply).into(), Command::PlayOn.into()]);
        }
    });
    ui.horizontal(|ui| {
        let lines = [
            ("Better move", true, played.best != played.played),
            ("Punishment", false, played.is_losing_move),
        ];
        for (label, is_better, exists) in lines {
            if cx
                .button("", label)
                .width(width)
                .enabled(exists)
                .clicked(ui)
            {
                cx.actions.extend([
                    Command::Seek(ply + 1).into(),
                    Command::Follow { ply, is_better }.into(),
                ]);
            }
        }
    });
    // Below the buttons, since its length varies.
    ui.label(sentence);
}
