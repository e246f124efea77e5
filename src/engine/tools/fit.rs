//! Fits a network by self-play: each round plays games with the network so far, and then learns
//! from the latest.

use std::collections::VecDeque;

use fastrand::Rng;

use crate::{
    engine::{
        eval::{
            bitboard::{Bitboard, members},
            network::{HEADS, Hidden, LEAD_PER_LOGIT, Network, ONE, WIDTH, head_at},
            relay::Relay,
            score_four::ScoreFour,
        },
        search::{
            limits::{Limits, NodeBudget},
            pvs::Pvs,
            score::PROVEN,
            transpositions::TranspositionTable,
        },
    },
    rules::Board,
};

/// How much of a position's target comes from later in its game, and not from its own search.
const HINDSIGHT: f32 = 0.6;
const LONGEST_RANDOM_OPENING: usize = 8;
/// The search evaluates many positions that good play never reaches.
const CHANCE_OF_RANDOM_MOVE: f32 = 0.08;
const LEARNING_RATE: f32 = 0.06;

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub rounds: usize,
    /// In each round.
    pub games: usize,
    /// For each move of the last round. Earlier rounds have fewer.
    pub nodes: u64,
}

struct Sample {
    features: Box<[u16]>,
    plies: usize,
    /// The chance that the side to move wins.
    target: f32,
}

/// The text of a network's file, or `None` if the board uses none. `on_round` is given each round's
/// error on its games, before it learns from them.
#[doc(hidden)]
pub fn fit_network(
    board: Board,
    schedule: Schedule,
    on_round: impl FnMut(usize, f32),
) -> Option<String> {
    if board == ScoreFour::board() {
        Some(fit::<ScoreFour>(schedule, on_round).to_string())
    } else {
        (board == Relay::board()).then(|| fit::<Relay>(schedule, on_round).to_string())
    }
}

fn fit<B: Bitboard>(
    Schedule {
        rounds,
        games,
        nodes,
    }: Schedule,
    mut on_round: impl FnMut(usize, f32),
) -> Network {
    let mut random = Rng::with_seed(1);
    let mut model = Model::new(B::FEATURES, &mut random);
    let mut memory: VecDeque<Vec<Sample>> = VecDeque::new();
    for round in 1..=rounds {
        let (network, nodes) = (
            model.rounded(B::board()),
            nodes * round as u64 / rounds as u64,
        );
        let table = TranspositionTable::full_size(4 << 20);
        let fresh: Vec<Sample> = (0..games)
            .flat_map(|_| play::<B>(&network, &table, nodes, &mut random))
            .collect();
        let squared_error = |sample: &Sample| (model.forward(sample).1 - sample.target).powi(2);
        on_round(
            round,
            fresh.iter().map(squared_error).sum::<f32>() / fresh.len() as f32,
        );
        memory.push_back(fresh);
        // Older games were played by a weaker network.
        if memory.len() > round.div_ceil(2) {
            memory.pop_front();
        }
        let mut samples: Vec<&Sample> = memory.iter().flatten().collect();
        random.shuffle(&mut samples);
        model.squares.iter_mut().for_each(|square| *square *= 0.7);
        samples.into_iter().for_each(|sample| model.learn(sample));
    }
    model.rounded(B::board())
}

fn chance(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// One game's positions in which there was a choice.
fn play<B: Bitboard>(
    network: &Network,
    table: &TranspositionTable,
    nodes: u64,
    random: &mut Rng,
) -> Vec<Sample> {
    let (mut position, opening) = (B::empty(network), random.usize(..=LONGEST_RANDOM_OPENING));
    // Each with whether its move was the search's own.
    let mut steps: Vec<(B, f32, bool)> = Vec::new();
    while position.safe_moves() != 0 {
        let (mut budget, mut found) = (NodeBudget::new(Limits::new()), (0, None));
        for depth in 1..=(B::CELLS - position.plies()) as u16 {
            let (score, best) = Pvs::new(network, table, &mut budget, random.u64(..))
                .root(&position, depth, found.1);
            found = (score.unwrap_or(found.0), best);
            if budget.nodes() >= nodes || found.0.abs() > PROVEN {
                break;
            }
        }
        let is_random = position.plies() < opening || random.f32() < CHANCE_OF_RANDOM_MOVE;
        let moves: Vec<usize> = members(position.safe_moves()).collect();
        let cell = found
            .1
            .filter(|_| !is_random)
            .map_or(moves[random.usize(..moves.len())], |best| best.index());
        steps.push((
            position,
            chance(found.0 as f32 / LEAD_PER_LOGIT as f32),
            !is_random && found.0.abs() < PROVEN,
        ));
        position = position.after(cell, network);
    }
    let mut target = if position.plies() == B::CELLS {
        0.5
    } else {
        0.0
    };
    let mut samples = Vec::new();
    for (position, searched, looks_ahead) in steps.into_iter().rev() {
        target = if looks_ahead {
            searched + HINDSIGHT * (1.0 - target - searched)
        } else {
            searched
        };
        if position.safe_moves().count_ones() > 1 {
            let mut features = Vec::new();
            position.features(|feature| features.push(feature as u16));
            samples.push(Sample {
                features: features.into(),
                plies: position.plies(),
                target,
            });
        }
    }
    samples
}

/// A network in floating point, learning by AdaGrad with one rate for each row.
struct Model {
    rows: Vec<[f32; WIDTH]>,
    squares: Vec<f32>,
}

impl Model {
    fn new(features: usize, random: &mut Rng) -> Self {
        let mut rows = vec![[0.0; WIDTH]; HEADS + features];
        let head: [f32; WIDTH] = std::array::from_fn(|unit| if unit % 2 == 0 { 0.5 } else { -0.5 });
        rows[..HEADS]
            .iter_mut()
            .zip([head, head.map(|weight| -weight)].into_iter().cycle())
            .for_each(|(row, head)| *row = head);
        rows[HEADS..]
            .iter_mut()
            .flatten()
            .for_each(|weight| *weight = 0.005 + 0.05 * (random.f32() - 0.5));
        Self {
            squares: vec![0.0; rows.len()],
            rows,
        }
    }

    /// The hidden units before they are squared, and the chance of winning.
    fn forward(&self, sample: &Sample) -> ([f32; WIDTH], f32) {
        let mut sums = [0.0; WIDTH];
        for &feature in &sample.features {
            let row = &self.rows[HEADS + usize::from(feature)];
            sums = std::array::from_fn(|unit| sums[unit] + row[unit]);
        }
        let (units, head) = (
            sums.map(|sum: f32| sum.clamp(0.0, 1.0)),
            &self.rows[head_at(sample.plies)],
        );
        (
            units,
            chance(
                (0..WIDTH)
                    .map(|unit| units[unit].powi(2) * head[unit])
                    .sum(),
            ),
        )
    }

    fn learn(&mut self, sample: &Sample) {
        let ((units, predicted), head) = (self.forward(sample), head_at(sample.plies));
        let error = predicted - sample.target;
        let slope = |unit: usize| {
            if units[unit] < 1.0 {
                2.0 * units[unit] * self.rows[head][unit] * error
            } else {
                0.0
            }
        };
        let slopes = std::array::from_fn(slope);
        self.descend(
            sample
                .features
                .iter()
                .map(|&feature| HEADS + usize::from(feature)),
            slopes,
            LEARNING_RATE,
        );
        self.descend(
            [head],
            units.map(|unit| unit * unit * error),
            8.0 * LEARNING_RATE,
        );
    }

    fn descend(&mut self, rows: impl IntoIterator<Item = usize>, slopes: [f32; WIDTH], rate: f32) {
        let square: f32 = slopes.iter().map(|slope| slope * slope).sum();
        for row in rows {
            self.squares[row] += square;
            let step = rate / (self.squares[row] + 1.0).sqrt();
            self.rows[row] = std::array::from_fn(|unit| self.rows[row][unit] - step * slopes[unit]);
        }
    }

    /// The rows of features that never arose are zeros.
    fn rounded(&self, board: Board) -> Network {
        let round = |(row, &square): (&[f32; WIDTH], &f32)| {
            Hidden(row.map(|weight| {
                if square > 0.0 {
                    (weight * ONE as f32).round() as i16
                } else {
                    0
                }
            }))
        };
        Network {
            board,
            rows: self.rows.iter().zip(&self.squares).map(round).collect(),
        }
    }
}
