//! Finds even openings, and the worth of each first move, by playing them.

use rustc_hash::FxHashSet;

use crate::{
    engine::{
        board::{
            grid::Grid,
            likeness::{images, move_classes},
        },
        budgets,
        eval::{bitboard::Bitboard, relay::Relay},
        play::{
            arena::{Tally, play_levels, random_opening},
            engine::Engine,
            level::Level,
            openings::{Advantage, Openings, fair_starts},
            swap::{FirstMove, FirstMoves},
        },
        proof::relay_strategy::prove_relay,
        search::{analysis::Value, bitboard::bitboard_of, limits::Limits},
    },
    rules::{Board, Cell, Player, Position},
};

const OPENING_MOVES: usize = 4;
const CASUAL_GAMES: u64 = 400;
const STRONG_GAMES: u64 = 100;
const QUICK_GAMES: u64 = 12;
const CASUAL_SCREEN: Screen = Screen {
    level: Level::AVERAGE,
    games: 60,
};
/// How far the wins of the whole set may stray from its losses, at either level.
const MOST_DRIFT: i64 = 12;
/// A small set may stray by only one in this many of its games.
const GAMES_PER_DRIFT: i64 = 30;
/// On the scale of an analysis's score.
const MOST_LEAD: f32 = 0.2;
const MOST_CANDIDATES: u64 = 200_000;

/// Games of self-play over which an opening must stay even.
#[derive(Clone, Copy)]
struct Screen {
    level: Level,
    games: u64,
}

/// Measures the empty board, and looks for `count` even openings, the built-in ones first.
/// Level 5 plays `games` from each, with `nodes` a move.
pub fn measure_openings(
    board: Board,
    count: usize,
    games: u64,
    nodes: u64,
    mut on_found: impl FnMut(usize),
) -> Openings {
    // A network's first few plies favour one side or the other, whatever the truth.
    let empty = [Position::new(board)];
    let least_nodes = bitboard_of(&empty[0]).map_or(0, |_| budgets::ADVANTAGE_WITH_NETWORK);
    let from_empty = |level, games| self_play(&empty, level, games, nodes.max(least_nodes));
    let advantage = Advantage {
        board,
        casual: from_empty(Level::AVERAGE, CASUAL_GAMES),
        strong: from_empty(Level::STRONGEST, STRONG_GAMES),
    };

    let strong_screen = Screen {
        level: Level::STRONGEST,
        games,
    };
    let mut fair = Vec::new();
    let mut seen = FxHashSet::default();
    // X's wins less its losses over the openings so far, at each screen.
    let mut casual_drift = 0;
    let mut strong_drift = 0;
    let built_in = fair_starts(board).flat_map(|moves| Position::from_moves(board, moves));
    let random = (0..MOST_CANDIDATES).map(|seed| random_opening(board, OPENING_MOVES, seed));
    let built_in_count = fair_starts(board).len();
    for (index, opening) in built_in.chain(random).enumerate() {
        if fair.len() == count {
            break;
        }
        if !is_lopsided(&opening) || (index >= built_in_count && !looks_even(&opening)) {
            continue;
        }
        if seen.insert(least_image(&opening))
            && let Some(strong) = screen(&opening, strong_screen, nodes, count, strong_drift)
            && let Some(casual) = screen(&opening, CASUAL_SCREEN, nodes, count, casual_drift)
            && !is_decided(&opening)
        {
            casual_drift += casual.lead();
            strong_drift += strong.lead();
            fair.push((opening.moves().to_vec(), strong));
            on_found(fair.len());
        }
    }
    Openings { advantage, fair }
}

/// Plays `games` from each first move at each level, but a tenth as many at level 5, which has
/// `nodes` a move.
pub fn measure_first_moves(board: Board, games: u64, nodes: u64) -> FirstMoves {
    let measure = |cells: Vec<Cell>| {
        // The levels do not play a move's mirror images alike, so each takes its turn.
        let starts: Vec<Position> = cells
            .iter()
            .map(|&cell| Position::from_moves(board, &[cell]).expect("a first move is legal"))
            .collect();
        let score = |level: Level| {
            let games = if level == Level::STRONGEST {
                games / 10
            } else {
                games
            };
            (100.0 * self_play(&starts, level, games, nodes).score()).round() as u32
        };
        let proof = (board == Relay::board())
            .then(|| prove_relay(&starts[0]).expect("the solver is sound"));
        FirstMove {
            cells,
            winner: proof.map(|(winner, _)| winner),
            scores: Level::ALL.map(score),
        }
    };
    let classes = move_classes(&Position::new(board));
    FirstMoves {
        board,
        moves: classes.into_iter().map(measure).collect(),
    }
}

/// The same for any two positions that the game's symmetries exchange.
fn least_image(position: &Position) -> Option<u64> {
    images(position).iter().map(|image| image.key).min()
}

/// Spares level 5 most of its games, by a network's guess or else by a few quick games.
fn looks_even(opening: &Position) -> bool {
    if bitboard_of(opening).is_none() {
        let tally = self_play(std::slice::from_ref(opening), Level::ALL[3], QUICK_GAMES, 0);
        return tally.lead().unsigned_abs() <= QUICK_GAMES / 2;
    }
    let is_even = |nodes: u64| {
        let guess = Engine::new()
            .threads(1)
            .decide(opening, Limits::new().nodes(nodes));
        guess.score.abs() <= MOST_LEAD
    };
    let looks = [budgets::QUICK_LOOK, budgets::FAIR_START_PROOF];
    looks.into_iter().all(is_even)
}

fn is_decided(opening: &Position) -> bool {
    let limits = Limits::new().nodes(budgets::FAIR_START_PROOF);
    Engine::new().threads(1).analyse(opening, limits).value != Value::Unknown
}

/// X's results.
fn self_play(starts: &[Position], level: Level, games: u64, nodes: u64) -> Tally {
    let mut tally = Tally::default();
    for (seed, start) in (0..games).zip(starts.iter().cycle()) {
        tally.record(
            play_levels(&mut start.clone(), [level; 2], nodes, seed),
            Player::X,
        );
    }
    tally
}

/// No piece has another opposite it, so O cannot fall back on the mirror.
fn is_lopsided(opening: &Position) -> bool {
    let grid = Grid::new(opening);
    opening
        .moves()
        .iter()
        .all(|&cell| opening.owner(grid.opposite(cell)).is_none())
}

/// X's results, unless one side pulls ahead, here or over the whole set.
fn screen(
    opening: &Position,
    Screen { level, games }: Screen,
    nodes: u64,
    count: usize,
    drift: i64,
) -> Option<Tally> {
    let mut tally = Tally::default();
    for seed in 0..games {
        tally.record(
            play_levels(&mut opening.clone(), [level; 2], nodes, seed),
            Player::X,
        );
        if tally.lead().unsigned_abs() > 4 + seed / 5 {
            return None;
        }
    }
    let most_drift = MOST_DRIFT.min(count as i64 * games as i64 / GAMES_PER_DRIFT);
    ((drift + tally.lead()).abs() <= most_drift).then_some(tally)
}
