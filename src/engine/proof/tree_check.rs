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
    let moves: Vec<Cell> =
        match position.to_move() {
            None if position.outcome() == Some(Outcome::Win(winner)) => {
                counts.longest_game = counts.longest_game.max(position.moves().len());
                return Ok(());
            }
            None => return Err(flaw("the supposed winner does not win", position)),
            Some(mover) if mover == winner => {
                vec![advise(position).ok_or_else(|| {
                    flaw("there is no entry, and no quick win was found", position)
                })?]
            }
            Some(_) => position
                .legal_moves()
                .inspect(|_| counts.defences += 1)
                .collect(),
        };
    for cell in moves {
        position
            .play(cell)
            .map_err(|_| flaw("the next move is illegal", position))?;
        check_tree(position, winner, advise, counts)?;
        position.undo();
    }
    Ok(())
}
