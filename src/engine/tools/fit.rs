//! Fits a network by self-play: each round plays games with the network so far, and then learns
//! from the latest.

use std::collections::VecDeque;

use fastrand::Rng;

use crate::{
    engine::{
        board::tactics::Tactics,
        eval::{
            bitboard::Bitboard,
            gravity::{Cascade, ScoreFour},
            network::{HEADS, Hidden, Network, ONE, WIDTH, head_at, winning_chance},
            relay::Relay,
        },
        search::{
            bitboard_forcing::ForcingSearch,
            limits::{Limits, NodeBudget},
            pvs::Pvs,
            score::PROVEN,
            transpositions::TranspositionTable,
        },
    },
    rules::{Board, Cell},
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
    piece_count: usize,
    /// The chance that the side to move wins.
    target: f32,
}

/// The text of the network that the engine uses on a board, if it uses one.
pub fn built_in_network(board: Board) -> Option<String> {
    let networks = [
        ScoreFour::built_in(),
        Cascade::built_in(),
        Relay::built_in(),
    ];
    let network = networks.into_iter().find(|it| it.board == board)?;
    Some(network.to_string())
}

/// The text of a new network's file, or `None` if the board uses none. `on_round` is given each
/// round's error on its games, before it learns from them.
#[doc(hidden)]
pub fn fit_network(
    board: Board,
    schedule: Schedule,
    on_round: impl FnMut(usize, f32),
) -> Option<String> {
    if board == ScoreFour::board() {
        Some(fit::<ScoreFour>(schedule, 1.0, on_round).to_string())
    } else if board == Cascade::board() {
        Some(fit::<Cascade>(schedule, 0.4, on_round).to_string())
    } else if board == Relay::board() {
        Some(fit::<Relay>(schedule, 1.0, on_round).to_string())
    } else {
        None
    }
}

/// The more features a position has, the smaller the `scale` of their weights must be.
fn fit<B: Bitboard>(
    Schedule {
        rounds,
        games,
        nodes,
    }: Schedule,
    scale: f32,
    mut on_round: impl FnMut(usize, f32),
) -> Network {
    let mut random = Rng::with_seed(1);
    let mut model = Model::new(B::FEATURES, scale, &mut random);
    let mut memory: VecDeque<Vec<Sample>> = VecDeque::new();
    for round in 1..=rounds {
        // 1. Play.
        let network = model.rounded(B::board());
        let nodes = nodes * round as u64 / rounds as u64;
        let table = TranspositionTable::full_size(4 << 20);
        let fresh: Vec<Sample> = (0..games)
            .flat_map(|_| play::<B>(&network, &table, nodes, &mut random))
            .collect();
        let squared_error = |sample: &Sample| (model.forward(sample).1 - sample.target).powi(2);
        on_round(
            round,
            fresh.iter().map(squared_error).sum::<f32>() / fresh.len() as f32,
        );

        // 2. Keep the later half of the rounds. Older games were played by a weaker network.
        memory.push_back(fresh);
        if memory.len() > round.div_ceil(2) {
            memory.pop_front();
        }

        // 3. Learn from them. The squares fade first, so that the steps do not shrink for ever.
        let mut samples: Vec<&Sample> = memory.iter().flatten().collect();
        random.shuffle(&mut samples);
        for square in &mut model.squares {
            *square *= 0.7;
        }
        for sample in samples {
            model.learn(sample);
        }
    }
    model.rounded(B::board())
}

fn chance(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// One position of a game of self-play.
struct Step<B> {
    position: B,
    /// The chance that the side to move wins, by its own search.
    searched: f32,
    /// Whether the rest of the game says anything about this position. It does not after a random
    /// move, or a proof.
    takes_hindsight: bool,
}

/// The score and the best move, deepened until the nodes are spent.
fn search<B: Bitboard>(
    position: &B,
    network: &Network,
    table: &TranspositionTable,
    nodes: u64,
    random: &mut Rng,
) -> (i32, Option<Cell>) {
    let mut budget = NodeBudget::new(Limits::new());
    let mut score = 0;
    let mut best = None;
    let forcing = &mut ForcingSearch::new();
    for depth in 1..=(B::Tactics::CELLS - position.tactics().piece_count()) as u16 {
        let mut pvs = Pvs::new(network, table, forcing, &mut budget, random.u64(..));
        let (result, cell) = pvs.root(position, depth, best);
        score = result.expect("the budget has no limit");
        best = cell;
        if budget.nodes() >= nodes || score.abs() > PROVEN {
            break;
        }
    }
    (score, best)
}

/// One game's positions in which there was a choice.
fn play<B: Bitboard>(
    network: &Network,
    table: &TranspositionTable,
    nodes: u64,
    random: &mut Rng,
) -> Vec<Sample> {
    let opening = random.usize(..=LONGEST_RANDOM_OPENING);
    let mut position = B::empty(network);
    let mut steps = Vec::new();
    while position.tactics().safe_moves() != 0 {
        let (score, best) = search(&position, network, table, nodes, random);
        let is_random =
            position.tactics().piece_count() < opening || random.f32() < CHANCE_OF_RANDOM_MOVE;
        let moves: Vec<usize> = position
            .tactics()
            .cells(position.tactics().safe_moves())
            .collect();
        let random_cell = moves[random.usize(..moves.len())];
        let cell = match best {
            Some(best) if !is_random => best.index(),
            _ => random_cell,
        };
        steps.push(Step {
            position,
            searched: winning_chance(score),
            takes_hindsight: !is_random && score.abs() < PROVEN,
        });
        position = position.after(cell, network);
    }

    // Work back from the end, where the side to move has drawn or lost.
    let mut target = if position.tactics().is_full() {
        0.5
    } else {
        0.0
    };
    let mut samples = Vec::new();
    for step in steps.into_iter().rev() {
        let Step {
            position,
            searched,
            takes_hindsight,
        } = step;
        target = if takes_hindsight {
            searched + HINDSIGHT * (1.0 - target - searched)
        } else {
            searched
        };
        if position.tactics().safe_moves().count_ones() > 1 {
            let mut features = Vec::new();
            position.features(|feature| features.push(feature as u16));
            samples.push(Sample {
                features: features.into(),
                piece_count: position.tactics().piece_count(),
                target,
            });
        }
    }
    samples
}

/// A network in floating point, learning by AdaGrad with one rate for each row.
struct Model {
    rows: Vec<[f32; WIDTH]>,
    /// For each row, the sum of its squared slopes so far.
    squares: Vec<f32>,
    /// Of the features' weights.
    scale: f32,
}

impl Model {
    fn new(features: usize, scale: f32, random: &mut Rng) -> Self {
        let mut rows = vec![[0.0; WIDTH]; HEADS + features];
        let head: [f32; WIDTH] = std::array::from_fn(|unit| if unit % 2 == 0 { 0.5 } else { -0.5 });
        // Half of the units start by favouring each side. The heads take turns between the sides.
        for pair in rows[..HEADS].chunks_mut(2) {
            pair[0] = head;
            pair[1] = head.map(|weight| -weight);
        }
        for weight in rows[HEADS..].iter_mut().flatten() {
            *weight = scale * (0.005 + 0.05 * (random.f32() - 0.5));
        }
        Self {
            squares: vec![0.0; rows.len()],
            rows,
            scale,
        }
    }

    /// The hidden units before they are squared, and the chance of winning.
    fn forward(&self, sample: &Sample) -> ([f32; WIDTH], f32) {
        let mut sums = [0.0; WIDTH];
        for &feature in &sample.features {
            let row = &self.rows[HEADS + usize::from(feature)];
            sums = std::array::from_fn(|unit| sums[unit] + row[unit]);
        }
        let units = sums.map(|sum: f32| sum.clamp(0.0, 1.0));
        let head = &self.rows[head_at(sample.piece_count)];
        let logit = (0..WIDTH)
            .map(|unit| units[unit].powi(2) * head[unit])
            .sum();
        (units, chance(logit))
    }

    fn learn(&mut self, sample: &Sample) {
        let (units, predicted) = self.forward(sample);
        let head = head_at(sample.piece_count);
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
            self.scale * LEARNING_RATE,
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
        let mut rows = vec![Hidden::default(); self.rows.len()];
        for (index, weights) in self.rows.iter().enumerate() {
            if self.squares[index] > 0.0 {
                rows[index] = Hidden(weights.map(|weight| (weight * ONE as f32).round() as i16));
            }
        }
        Network { board, rows }
    }
}
