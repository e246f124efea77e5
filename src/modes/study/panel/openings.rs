//! The moves that are known in the position on screen.

use egui::{Ui, vec2};

use super::move_row::{MoveRow, guess_in_words, paint_shares};
use crate::{
    engine::{Value, coach::Measure},
    modes::{
        Cx,
        study::{StudyBoard, openings::Opening},
        study_request::{Edit, StudyAction},
    },
    rules::Player,
    store::played_moves::MOST_PLIES,
    ui::widgets::remark,
};

/// The rest have been played less than any of these.
const MOST_ROWS: usize = 40;
const BAR_WIDTH: f32 = 52.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let mover = board.notebook.position().turn();
    let moves = &board.openings.moves;
    if !cx.is_phone {
        ui.label("Known moves");
    }
    let value = board.openings.value();
    match value {
        Value::Win => remark(ui, &format!("{mover} is proven to win from here.")),
        Value::Loss => remark(ui, &format!("Every move of {mover}'s is proven to lose.")),
        _ if moves.is_empty() && cx.services.library_moves.is_whole() => {
            let words = if board.notebook.position().moves().len() < MOST_PLIES {
                "No move is known here, from a proof, the book or a finished game of yours.".into()
            } else {
                format!(
                    "No move is known here. Your games count for their first {MOST_PLIES} moves."
                )
            };
            remark(ui, &words);
        }
        _ => {}
    }
    for opening in moves.iter().take(MOST_ROWS) {
        row(ui, cx, mover, opening);
    }
    if moves.len() > MOST_ROWS {
        remark(ui, &format!("And {} more.", moves.len() - MOST_ROWS));
    }
    if !cx.services.library_moves.is_whole() {
        remark(ui, "Reading your library…");
    }
}

fn row(ui: &mut Ui, cx: &mut Cx<'_>, mover: Player, opening: &Opening) {
    let (known, results) = (&opening.known, opening.results);
    let measure = known.measure.map(|measure| match measure {
        Measure::Book(score) => (guess_in_words(mover, score), "The book's guess"),
        Measure::SelfPlay(share) => {
            let words = format!("{mover} scores {:.0}%", 100.0 * share);
            ((Some(mover), words), "Level 5 against itself")
        }
    });
    let proven = |winner: Player| {
        let source = match &measure {
            Some(((_, words), _)) => format!("Proven. At level 5, {words}"),
            None => "Proven".to_owned(),
        };
        ((Some(winner), format!("{winner} wins")), source)
    };
    let (verdict, source) = match (known.value, measure.clone()) {
        (Value::Win, _) => proven(mover),
        (Value::Loss, _) => proven(mover.opponent()),
        (_, Some((verdict, source))) => (verdict, source.to_owned()),
        (_, None) => ((None, String::new()), String::new()),
    };
    let score = 100.0 * results.score();
    let detail = match results.games() {
        0 => source.clone(),
        1 => format!("1 game, {mover} {score:.0}%"),
        games => format!("{games} games, {mover} {score:.0}%"),
    };
    let row = MoveRow {
        kind: "Known",
        cell: known.cells[0],
        alike: known.cells.len() - 1,
        verdict,
        detail: &detail,
        is_lit: false,
    };
    let (mut response, rest) = row.show(ui, cx, ui.available_width());
    if results.games() > 0 {
        let mut counts = [results.wins, results.draws, results.losses];
        if mover == Player::O {
            counts.reverse();
        }
        let bar = rest.with_min_x((rest.right() - BAR_WIDTH).max(rest.left() + 6.0));
        let bar = bar.shrink2(vec2(0.0, bar.height() / 2.0 - 3.0));
        let shares = counts.map(|count| count as f32 / results.games() as f32);
        paint_shares(ui, cx, bar, shares);
        let [x, draws, o] = counts;
        let mut tip = format!("In your library, X won {x}, O won {o}, and {draws} were drawn.");
        if !source.is_empty() {
            tip += &format!("\n{}. {source}.", row.verdict.1);
        }
        response = response.on_hover_text(tip);
    }
    let edit = Edit::AddLine(vec![row.cell]);
    cx.emit_if(response.clicked(), StudyAction::Edit(edit));
}
