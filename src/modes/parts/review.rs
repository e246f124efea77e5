//! The review of a finished game.

use egui::Ui;
use egui_plot::{HLine, Line, MarkerShape, Plot, Points, VLine};

use super::Coach;
use crate::{
    engine::coach::{MoveReview, Review},
    game::Game,
    modes::{Command, Cx},
    rules::Player,
    widgets::{caption, card, colour, progress_bar, remark, share_of_row},
};

/// With `may_retry`, the game can be played on from a slip.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, coach: &Coach, game: &Game, may_retry: bool) {
    match coach.reviewing.as_ref().map(|reviewing| &reviewing.review) {
        None => {}
        Some(Err(share)) => {
            remark(ui, "Reviewing…");
            progress_bar(ui, cx.palette, "Review", *share);
        }
        Some(Ok(review)) => card(ui, cx.palette, None, |ui| {
            caption(ui, "Who led: X above, O below");
            plot(ui, cx, review, game);
            moments(ui, cx, review, game, may_retry);
        }),
    }
}

/// X's advantage is above the middle and O's below. A click goes to that move.
fn plot(ui: &mut Ui, cx: &mut Cx<'_>, review: &Review, game: &Game) {
    let palette = cx.palette;
    let point = |ply: usize| [ply as f64, f64::from(review.standings[ply])];
    let marked = |is_marked: fn(&MoveReview) -> bool| -> Vec<[f64; 2]> {
        review.moves.iter().enumerate().filter(|(_, played)| is_marked(played)).map(|(ply, _)| point(ply + 1)).collect()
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
            let half: Vec<[f64; 2]> =
                (0..review.standings.len()).map(point).map(|[x, y]| [x, y.clamp(least, most)]).collect();
            plot.line(
                Line::new(player.to_string(), half)
                    .color(colour(palette.player(player)))
                    .width(1.5)
                    .fill(0.0)
                    .fill_alpha(0.25),
            );
        }
        plot.hline(HLine::new("level", 0.0).color(colour(palette.outline)).width(2.0));
        plot.vline(VLine::new("shown", game.position().moves().len() as f64).color(colour(palette.muted)));
        plot.points(
            Points::new("missed", marked(|played| played.missed_win.is_some())).radius(4.0).color(colour(palette.good)),
        );
        let losing = Points::new("losing", marked(|played| played.is_losing_move)).shape(MarkerShape::Diamond);
        plot.points(losing.radius(5.5).color(colour(palette.bad)));
        plot.pointer_coordinate().map(|at| at.x.round().max(0.0) as usize)
    });
    let is_clicked = shown.response.accessible_name("Plot of who stood better").clicked();
    cx.actions.extend(shown.inner.filter(|_| is_clicked).map(|step| Command::Seek(step).into()));
}

/// The losing move or missed win that is on screen, or else the one that mattered most.
fn moments(ui: &mut Ui, cx: &mut Cx<'_>, review: &Review, game: &Game, may_retry: bool) {
    let is_notable = |ply: &usize| review.moves[*ply].is_losing_move || review.moves[*ply].missed_win.is_some();
    let notable: Vec<usize> = (game.first_step()..review.moves.len()).filter(is_notable).collect();
    let on_screen = notable.iter().position(|&ply| ply + 1 == game.step());
    let losing = notable.iter().position(|&ply| review.moves[ply].is_losing_move);
    let Some(index) = on_screen.or(losing).or(notable.len().checked_sub(1)) else {
        let leader = Player::BOTH
            .into_iter()
            .zip([1.0, -1.0])
            .find(|(_, won)| review.standings.iter().skip(1).all(|standing| standing == won));
        return match leader {
            Some((winner, _)) => {
                remark(ui, &format!("{winner} had a forced win from the first move, and never let it go."))
            }
            None => remark(ui, "No missed win or losing move was found."),
        };
    };
    let (ply, played) = (notable[index], review.moves[notable[index]]);
    let (name, best) = (cx.mode.cell_name(played.played), cx.mode.cell_name(played.best));
    let fault = match played.missed_win {
        Some(moves) if played.is_losing_move => format!("lost the game, when {best} won in {moves}"),
        Some(moves) => format!("missed a win in {moves} with {best}"),
        None => format!("was the losing move; the engine preferred {best}"),
    };
    ui.horizontal(|ui| {
        let width = share_of_row(ui, 2);
        let (label, target) = match on_screen {
            Some(_) if notable.len() > 1 => ("Next slip", notable[(index + 1) % notable.len()]),
            _ => ("Show it", ply),
        };
        cx.emit_if(cx.button("", label).width(width).clicked(ui), Command::Seek(target + 1));
        let again = cx.button("", "Try again").width(width).enabled(may_retry).show(ui);
        if again.on_hover_text("Try again from here: play on from just before this move").clicked() {
            cx.actions.extend([Command::Seek(ply).into(), Command::PlayOn.into()]);
        }
    });
    // Below the buttons, since its length varies.
    ui.label(format!("{}'s move {}, {name}, {fault}.", Player::at_ply(ply), ply / 2 + 1));
}
