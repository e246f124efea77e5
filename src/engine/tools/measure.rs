//! Finds even openings, and the worth of each first move, by playing them.

use rustc_hash::FxHashSet;

use crate::{
    engine::{
        board::{grid::Grid, symmetry::Symmetries},
        budgets,
        eval::{bitboard::Bitboard, relay::Relay},
        play::{
            arena::{Tally, play_levels, random_opening},
            engine::Engine,
            level::Level,
            openings::{Advantage, Openings},
            swap::{FirstMove, FirstMoves},
        },
        proof::relay_strategy::prove_relay,
        search::{analysis::Value, limits::Limits},
    },
    rules::{Board, Cell, Player, Position},
};

const OPENING_MOVES: usize = 4;
const CASUAL_GAMES: u64 = 400;
const STRONG_GAMES: u64 = 100;
/// The lower levels are quick, and throw out most openings before level 5 is troubled.
const SCREENS: [Screen; 3] = [
    Screen {
        level: Level::AVERAGE,
        games: 60,
    },
    Screen {
        level: Level::ALL[3],
        games: 60,
    },
    Screen {
        level: Level::STRONGEST,
        games: 40,
    },
];
/// How far the wins of the whole set may stray from its losses, at any level.
const MOST_DRIFT: i64 = 12;
const MOST_CANDIDATES: u64 = 200_000;

/// Games of self-play over which an opening must stay even.
#[derive(Clone, Copy)]
struct Screen {
    level: Level,
    games: u64,
}

/// Measures the empty board, and looks for `count` even openings. Level 5 plays with `nodes` a
/// move.
pub fn measure_openings(
    board: Board,
    count: usize,
    nodes: u64,
    mut on_found: impl FnMut(usize),
) -> Openings {
    let from_empty = |level, games| self_play(&[Position::new(board)], level, games, nodes);
    let advantage = Advantage {
        board,
        casual: from_empty(Level::AVERAGE, CASUAL_GAMES),
        strong: from_empty(Level::STRONGEST, STRONG_GAMES),
    };

    let mut fair = Vec::new();
    let mut seen = FxHashSet::default();
    // X's wins less its losses over the openings so far, at each screen.
    let mut drifts = [0; SCREENS.len()];
    for seed in 0..MOST_CANDIDATES {
        if fair.len() == count {
            break;
        }
        let opening = random_opening(board, OPENING_MOVES, seed);
        if !is_lopsided(&opening) {
            continue;
        }
        let (pieces, _) = Symmetries::of(board.shape()).least_of(&Grid::new(&opening));
        if !seen.insert(pieces) {
            continue;
        }
        let screened = SCREENS.into_iter().zip(drifts);
        let results: Option<Vec<Tally>> = screened
            .map(|(it, drift)| screen(&opening, it, nodes, drift))
            .collect();
        if let Some(results) = results
            && !is_decided(&opening)
        {
            for (drift, tally) in drifts.iter_mut().zip(&results) {
                *drift += tally.lead();
            }
            fair.push((opening.moves().to_vec(), results[SCREENS.len() - 1]));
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
    FirstMoves {
        board,
        moves: first_move_classes(board).into_iter().map(measure).collect(),
    }
}

/// The legal first moves, in groups that the game's symmetries exchange.
pub fn first_move_classes(board: Board) -> Vec<Vec<Cell>> {
    let symmetries = Symmetries::of(board.shape());
    let kept = symmetries.keeping_placement(board);
    let are_alike = |one: Cell, other: Cell| {
        kept.iter()
            .any(|&symmetry| symmetries.image(symmetry, one) == other)
    };
    let mut classes: Vec<Vec<Cell>> = Vec::new();
    for cell in Position::new(board).legal_moves() {
        match classes.iter_mut().find(|class| are_alike(class[0], cell)) {
            Some(class) => class.push(cell),
            None => classes.push(vec![cell]),
        }
    }
    classes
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
    ((drift + tally.lead()).abs() <= MOST_DRIFT).then_some(tally)
}
