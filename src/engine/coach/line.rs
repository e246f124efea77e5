//! A proven win, played out to its end.

use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        play::{engine::Engine, purpose::Purpose, searcher::Searcher},
        search::{
            analysis::{Analysis, Value},
            length::{MOST_FREE_MOVES, shortest},
            limits::{Limits, NodeBudget},
        },
    },
    rules::{Cell, Position, Technique},
};

/// Both sides' moves to the end of the game, if either has a proven win. The loser resists as well
/// as it can.
///
/// A node limit applies to each move.
pub fn winning_line(engine: &mut Engine, position: &Position, limits: Limits) -> Option<Vec<Cell>> {
    let searcher = engine.searcher(position.board());
    let proof = searcher.assess(position, Purpose::Advise, &mut NodeBudget::new(limits));
    follow(searcher, position, proof, limits)
}

/// The line that begins with the proof's best move, and is no longer than its count. `None` if it
/// proves no win, or the winner's next move cannot be found.
pub(super) fn follow(
    searcher: &mut Searcher,
    position: &Position,
    mut proof: Analysis,
    limits: Limits,
) -> Option<Vec<Cell>> {
    if !matches!(proof.value, Value::Win | Value::Loss) {
        return None;
    }
    let mut game = position.clone();
    while game.outcome().is_none() {
        game.play(proof.best?).ok()?;
        let expected = Analysis {
            value: proof.value.reversed(),
            plies: proof.plies.map(|plies| plies - 1),
            ..proof
        };
        proof = next_move(searcher, &game, expected, limits)?;
    }
    Some(game.moves()[position.moves().len()..].to_vec())
}

/// `expected` has the position's value and count, but no move.
fn next_move(
    searcher: &mut Searcher,
    position: &Position,
    expected: Analysis,
    limits: Limits,
) -> Option<Analysis> {
    if let Some(end) = Analysis::of_finished(position) {
        return Some(end);
    }
    let budget = &mut NodeBudget::new(limits);
    if let Some(plies) = expected.plies
        && position.board().rules().allows(Technique::Solver)
    {
        // These searches are parts of the one that gave the count.
        let grid = &mut Grid::new(position);
        let solver = &mut searcher.solver(budget);
        if expected.plies_are_exact {
            return solver.solve(grid, plies).ok()?;
        }
        let mut counts = (0..=MOST_FREE_MOVES).map(|free| shortest(solver, grid, expected, free));
        return counts.find_map(Result::transpose)?.ok();
    }
    if expected.value == Value::Win {
        let found = searcher.assess(position, Purpose::Survey, budget);
        return (found.value == Value::Win).then_some(found);
    }
    let found = budget.capped(budgets::WINNING_LINE_DEFENCE, |budget| {
        searcher.assess(position, Purpose::Survey, budget)
    });
    Some(match found.value {
        Value::Loss => found,
        _ => Analysis::new(Value::Loss, found.best),
    })
}
