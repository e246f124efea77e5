//! The checker for Relay, which has no runs to lean on. It imports only the rules, and walks the
//! whole tree: the move that it is told for the winner, and every legal move for the loser, until
//! the rules say that the game is over.

use super::check::{Counts, Flaw};
use crate::rules::{Cell, Outcome, Player, Position};

/// Leaves the position as it was, unless there is a flaw. `advise` is asked only on the winner's
/// turns.
pub(crate) fn check_tree(
    position: &mut Position,
    winner: Player,
    advise: &mut impl FnMut(&Position) -> Option<Cell>,
    counts: &mut Counts,
) -> Result<(), Flaw> {
    let flaw = |reason, position: &Position| Flaw {
        reason,
        moves: position.moves().to_vec(),
    };
    if let Some(outcome) = position.outcome() {
        if outcome != Outcome::Win(winner) {
            return Err(flaw("the supposed winner does not win", position));
        }
        counts.longest_game = counts.longest_game.max(position.moves().len());
        return Ok(());
    }
    let mut moves: Vec<Cell> = Vec::new();
    if position.turn() == winner {
        let Some(cell) = advise(position) else {
            return Err(flaw(
                "there is no entry, and no quick win was found",
                position,
            ));
        };
        moves.push(cell);
    } else {
        moves.extend(position.legal_moves());
        counts.defences += moves.len() as u64;
    }
    for cell in moves {
        position
            .play(cell)
            .map_err(|_| flaw("the next move is illegal", position))?;
        check_tree(position, winner, advise, counts)?;
        position.undo();
    }
    Ok(())
}
