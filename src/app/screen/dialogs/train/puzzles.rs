//! The ways to solve puzzles, and the results by theme.

use egui::Ui;

use super::offer::Offer;
use crate::{
    engine::puzzles::{self, Motif, Puzzle},
    modes::{
        Action, Cx,
        programme::Programme,
        wording::{board_title, daily_puzzles},
    },
    rules::Board,
    store::PuzzleBoard,
    ui::widgets::{Button, caption, choice_menu, halves, icons, remark},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let board = cx.services.settings.puzzle_board.board();
    let ratings = cx.services.training.ratings();
    let today = cx.services.training.today();

    let detail = format!(
        "Near your rating ({}). A hint or a wrong try counts as a miss.",
        ratings.puzzle_rating()
    );
    let button = cx.button(icons::PUZZLE, "Solve").primary();
    let rated = Programme::Rated(board, None);
    offer(ui, cx, "Rated puzzles", &detail, button, rated);

    let detail = daily_puzzles(ratings, today);
    let button = if ratings.dailies.contains(&today) {
        cx.button(icons::CHECK, "Done")
    } else {
        cx.button(icons::CALENDAR, "Solve")
    };
    let daily = Programme::Daily(today);
    offer(ui, cx, "Today's puzzle", &detail, button, daily);

    let detail = format!(
        "Harder each time, until your first mistake. Your best is {}.",
        ratings.best_streak
    );
    let button = cx.button("", "Start");
    offer(ui, cx, "Streak", &detail, button, Programme::NEW_STREAK);

    let missed = ratings.missed_wins.len();
    let detail = match missed {
        0 => "Review a game, and the wins that you missed in it come here.".to_owned(),
        count => format!("{count} to find, from the games that you reviewed."),
    };
    let button = cx.button("", "Solve").enabled(missed > 0);
    let own = Programme::Missed(0);
    offer(ui, cx, "Your missed wins", &detail, button, own);

    caption(ui, "Themes, and your clean solves in each");
    halves(ui, 500.0, 8.0, |ui, half| {
        let rows = Motif::ALL.len().div_ceil(2);
        for &motif in Motif::ALL.iter().skip(half * rows).take(rows) {
            theme(ui, cx, board, motif);
        }
    });
    ui.horizontal(|ui| board_menu(ui, cx));
}

fn offer(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    heading: &str,
    detail: &str,
    button: Button<'_>,
    programme: Programme,
) {
    let offer = Offer {
        heading,
        detail,
        button,
        name: &format!("Start {}", heading.to_lowercase()),
    };
    cx.emit_if(offer.clicked(ui, cx), Action::NextPuzzle(programme));
}

fn theme(ui: &mut Ui, cx: &mut Cx<'_>, board: Option<Board>, motif: Motif) {
    let score = match cx.services.training.ratings().by_motif.get(&motif) {
        Some(score) => format!("{} of {}", score.clean, score.tried),
        None => "not tried".to_owned(),
    };
    let has_puzzles = puzzles_on(board).any(|puzzle| puzzle.motif == motif);
    let row = cx.button("", motif.title()).bare().shortcut(&score);
    let row = row.width(ui.available_width() - 8.0).enabled(has_puzzles);
    if row.clicked(ui) {
        cx.emit(Action::NextPuzzle(Programme::Rated(board, Some(motif))));
    }
}

fn board_menu(ui: &mut Ui, cx: &mut Cx<'_>) {
    let choice = cx.services.settings.puzzle_board;
    let title = |it: PuzzleBoard| it.board().map_or("All boards".to_owned(), board_title);
    let choices = PuzzleBoard::CHOICES.map(|it| (it, title(it)));
    if let Some(chosen) = choice_menu(ui, cx.palette, "Puzzles on", 140.0, choice, choices) {
        cx.edit_settings(|settings| settings.puzzle_board = chosen);
    }
    let board = choice.board();
    let training = &cx.services.training;
    let solved = puzzles_on(board).filter(|puzzle| training.is_solved(&puzzle.id));
    let all = puzzles_on(board).count();
    remark(ui, &format!("{} of {all} solved", solved.count()));
}

fn puzzles_on(board: Option<Board>) -> impl Iterator<Item = &'static Puzzle> {
    let all = puzzles::all().iter();
    all.filter(move |puzzle| board.is_none_or(|board| board == puzzle.board()))
}
