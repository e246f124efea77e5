//! What a search is wanted for, and so how much the solver is asked to do.

use crate::engine::{
    budgets,
    search::analysis::{Analysis, Value},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Only the move matters.
    Play,
    /// One of many positions whose values are wanted.
    Survey,
    /// A player is waiting to be told the value, and its length.
    Advise,
    /// The value is wanted, with its exact length if that is within reach.
    Analyse,
}

pub(super) struct Thoroughness {
    /// Searched exhaustively before anything is pruned, within `first_nodes`.
    pub(super) plies: usize,
    pub(super) first_nodes: u64,
    /// For the length of a result that is already proven.
    pub(super) length_nodes: u64,
}

impl Purpose {
    pub(super) fn thoroughness(self) -> Thoroughness {
        let (plies, first_nodes) = match self {
            Self::Analyse => (8, budgets::SOLVER_FIRST_IN_ANALYSIS),
            _ => (5, budgets::SOLVER_FIRST),
        };
        let length_nodes = match self {
            Self::Play => budgets::LENGTH_IN_PLAY,
            Self::Survey => budgets::LENGTH_IN_SURVEY,
            Self::Advise => budgets::LENGTH_IN_ADVICE,
            Self::Analyse => budgets::LENGTH_IN_ANALYSIS,
        };
        Thoroughness {
            plies,
            first_nodes,
            length_nodes,
        }
    }

    /// In play, the longest defence is seldom the one that an opponent is likeliest to get wrong.
    pub(super) fn wants_length_of(self, proof: &Analysis) -> bool {
        self != Self::Play || proof.value != Value::Loss
    }
}
