//! The ways to solve puzzles, and the results by theme.

use egui::Ui;

use super::{TrainTab, offer};
use crate::{
    engine::puzzles::{self, Motif},
    modes::{
        Cx, Dialog,
        parts::board_title,
        puzzle::{Attempt, Programme},
        records::Records,
    },
    rules::Board,
    store::journal::today,
    ui::widgets::{caption, choice_menu, halves, icons, remark},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, board: Option<Board>) {
    let records = &cx.shared.training.records;
    let (is_daily_done, missed) = (
        records.dailies.contains(&today()),
        records.missed_wins.len(),
    );
    let rated = format!(
        "Near your rating ({}). A hint or a wrong try counts as a miss.",
        records.puzzle_rating()
    );
    let streak = format!(
        "Harder each time, until your first mistake. Your best is {}.",
        records.best_streak
    );
    let own = match missed {
        0 => "Review a game, and the wins that you missed in it come here.".to_owned(),
        count => format!("{count} to find, from the games that you reviewed."),
    };
    let daily = if is_daily_done {
        cx.button(icons::CHECK, "Done")
    } else {
        cx.button(icons::CALENDAR, "Solve")
    };
    let offers = [
        (
            "Rated puzzles",
            rated,
            cx.button(icons::PUZZLE, "Solve").primary(),
            Programme::Rated(board, None),
        ),
        (
            "Today's puzzle",
            days_in_words(records),
            daily,
            Programme::Daily(today()),
        ),
        (
            "Streak",
            streak,
            cx.button("", "Start"),
            Programme::NEW_STREAK,
        ),
        (
            "Your missed wins",
            own,
            cx.button("", "Solve").enabled(missed > 0),
            Programme::Missed(0),
        ),
    ];
    for (heading, detail, button, programme) in offers {
        if offer(
            ui,
            cx,
            [heading, &detail],
            button,
            &format!("Start {}", heading.to_lowercase()),
        ) {
            cx.emit(Attempt::start(programme, cx.shared));
        }
    }
    themes(ui, cx, board);
}

pub fn days_in_words(records: &Records) -> String {
    match (
        records.dailies.contains(&today()),
        records.days_in_a_row(today()),
    ) {
        (_, 0) => "A new one each day, chosen for your rating.".to_owned(),
        (true, 1) => "Done for today. There is another tomorrow.".to_owned(),
        (true, days) => format!("Done for today: {days} days in a row."),
        (false, days) => format!("Solve it to make {} days in a row.", days + 1),
    }
}

fn themes(ui: &mut Ui, cx: &mut Cx<'_>, board: Option<Board>) {
    let training = &cx.shared.training;
    let boards = puzzles::all()
        .chunk_by(|one, next| one.board() == next.board())
        .map(|group| group[0].board());
    let choices = [(None, "All boards".to_owned())]
        .into_iter()
        .chain(boards.map(|it| (Some(it), board_title(it))));
    let on_board = || {
        puzzles::all()
            .iter()
            .filter(|puzzle| board.is_none_or(|board| board == puzzle.board()))
    };
    caption(ui, "Themes, and your clean solves in each");
    halves(ui, 500.0, 8.0, |ui, half| {
        for &motif in Motif::ALL.iter().skip(4 * half).take(4) {
            let score = training
                .records
                .by_motif
                .get(&motif)
                .map(|[clean, tried]| format!("{clean} of {tried}"));
            let row = cx
                .button("", motif.title())
                .bare()
                .width(ui.available_width() - 8.0);
            let row = row
                .shortcut(score.as_deref().unwrap_or("not tried"))
                .enabled(on_board().any(|it| it.motif == motif));
            if row.clicked(ui) {
                cx.emit(Attempt::start(
                    Programme::Rated(board, Some(motif)),
                    cx.shared,
                ));
            }
        }
    });
    ui.horizontal(|ui| {
        let chosen = choice_menu(ui, cx.palette, "Puzzles on", 140.0, board, choices);
        cx.actions
            .extend(chosen.map(|board| Dialog::Train(TrainTab::Puzzles(board)).into()));
        let solved = on_board()
            .filter(|puzzle| training.solved.contains(&puzzle.id))
            .count();
        remark(ui, &format!("{solved} of {} solved", on_board().count()));
    });
}
