//! The card of a game's review.

use egui::{Label, RichText, Ui};
use egui_plot::{HLine, Line, MarkerShape, Plot, PlotUi, Points, VLine};

use crate::{
    engine::coach::{MoveReview, Review},
    game::{Game, Table},
    modes::{
        Command, Cx,
        coach::{Coach, Slip},
        wording::final_names,
    },
    rules::Player,
    ui::{
        names::Names,
        widgets::{card, colour, progress_bar, remark, share_of_row},
    },
    view::Palette,
};

/// With `may_retry`, the game can be played on from a slip.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, coach: &Coach, table: &Table, may_retry: bool) {
    let game = &table.game;
    let Some(reviewing) = &coach.reviewing else {
        return;
    };
    let Some(review) = &reviewing.review else {
        remark(ui, "Reviewing…");
        progress_bar(ui, cx.palette, "Review", reviewing.progress);
        return;
    };
    if coach.variation.is_some() {
        return;
    }
    card(ui, cx.palette, None, |ui| {
        let names = final_names(table);
        let [x, o] = &names.0;
        let heading = if coach.advice.is_looking() {
            "Looking…".to_owned()
        } else {
            format!("Lead: {x} above, {o} below")
        };
        // One line, so that the buttons stay where they are.
        ui.add(Label::new(RichText::new(heading).size(11.5).weak()).truncate());
        plot(ui, cx, review, game);
        if reviewing.slips.is_empty() {
            without_slips(ui, review, &names);
        } else {
            slips(ui, cx, &reviewing.slips, game, may_retry);
        }
    });
}

/// X's advantage is above the middle and O's below. A click goes to that move.
fn plot(ui: &mut Ui, cx: &mut Cx<'_>, review: &Review, game: &Game) {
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
        draw_standings(plot, cx.palette, review, game.position().moves().len());
        plot.pointer_coordinate()
    });
    let response = shown.response.accessible_name("Plot of who stood better");
    if response.clicked()
        && let Some(pointer) = shown.inner
    {
        cx.emit(Command::Seek(pointer.x.round().max(0.0) as usize));
    }
}

fn draw_standings(plot: &mut PlotUi<'_>, palette: &Palette, review: &Review, shown: usize) {
    let point = |ply: usize| [ply as f64, f64::from(review.standings[ply])];
    for (player, least, most) in [(Player::X, 0.0, 1.0), (Player::O, -1.0, 0.0)] {
        let points = (0..review.standings.len()).map(point);
        let half: Vec<[f64; 2]> = points.map(|[x, y]| [x, y.clamp(least, most)]).collect();
        let line = Line::new(player.to_string(), half).color(colour(palette.player(player)));
        plot.line(line.width(1.5).fill(0.0).fill_alpha(0.25));
    }
    let level = HLine::new("level", 0.0).color(colour(palette.outline));
    plot.hline(level.width(2.0));
    plot.vline(VLine::new("shown", shown as f64).color(colour(palette.muted)));

    let marked = |is_marked: fn(&MoveReview) -> bool| -> Vec<[f64; 2]> {
        let plies = (0..review.moves.len()).filter(|&ply| is_marked(&review.moves[ply]));
        plies.map(|ply| point(ply + 1)).collect()
    };
    let missed = Points::new("missed", marked(|played| played.missed_win.is_some()));
    plot.points(missed.radius(4.0).color(colour(palette.good)));
    let losing = Points::new("losing", marked(|played| played.is_losing_move));
    let losing = losing.shape(MarkerShape::Diamond).radius(5.5);
    plot.points(losing.color(colour(palette.bad)));
}

fn without_slips(ui: &mut Ui, review: &Review, names: &Names) {
    for (side, won) in [(Player::X, 1.0), (Player::O, -1.0)] {
        if review.standings.iter().skip(1).all(|&it| it == won) {
            let name = names.of(side);
            let text = format!("{name} had a forced win from the first move, and never let it go.");
            return remark(ui, &text);
        }
    }
    remark(ui, "No missed win or losing move was found.");
}

/// The slip that is on screen, or else the one that mattered most.
fn slips(ui: &mut Ui, cx: &mut Cx<'_>, slips: &[Slip], game: &Game, may_retry: bool) {
    let moves = game.position().moves().len();
    let on_screen = slips.iter().position(|slip| slip.ply + 1 == moves);
    let losing = slips.iter().position(|slip| slip.played.is_losing_move);
    let index = on_screen.or(losing).unwrap_or(slips.len() - 1);
    let Slip { ply, played, .. } = slips[index];
    let width = share_of_row(ui, 2);

    ui.horizontal(|ui| {
        let (label, target) = match on_screen {
            Some(_) if slips.len() > 1 => ("Next slip", slips[(index + 1) % slips.len()].ply),
            _ => ("Show it", ply),
        };
        let show = cx.button("", label).width(width);
        cx.emit_if(show.clicked(ui), Command::Seek(target + 1));

        let again = cx.button("", "Try again").width(width).enabled(may_retry);
        let tip = "Try again from here: play on from just before this move";
        if again.show(ui).on_hover_text(tip).clicked() {
            cx.emit(Command::Seek(ply));
            cx.emit(Command::PlayOn);
        }
    });
    ui.horizontal(|ui| {
        for (label, is_better, exists) in [
            ("Better move", true, played.best != played.played),
            ("Punishment", false, played.is_losing_move),
        ] {
            let button = cx.button("", label).width(width).enabled(exists);
            if button.clicked(ui) {
                cx.emit(Command::Seek(ply + 1));
                cx.emit(Command::Follow { ply, is_better });
            }
        }
    });
    // Below the buttons, since its length varies.
    ui.label(&slips[index].sentence);
}
