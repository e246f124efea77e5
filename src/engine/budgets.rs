//! Every fixed number of nodes that the engine gives a search, and why.
//!
//! A node is one position visited. The caller's [`Limits`](super::Limits) apply on top of these.
//! Changing a budget changes the moves that a seed gives, so the measured files in `assets/` must
//! then be made again.

// Inside the searches.

/// Between two looks at the stop signal: a millisecond or two on the largest board.
pub(crate) const BETWEEN_STOP_CHECKS: u64 = 128;

/// Searched on one thread first, since a smaller search is over before another thread could help.
pub(crate) const BEFORE_THREADS: u64 = 4_000;

/// For a run of threats at alpha-beta's horizon. It is small because every leaf pays it, and it
/// doubles with each of the four plies above.
pub(crate) const LEAF_RUN: u64 = 250;

/// The same on a bitboard, where a node is so quick that a deeper search is the better buy.
pub(crate) const LEAF_FORCING_WIN: u64 = 30;

/// For the opponent's run after each move at the root. It is the next doubling of [`LEAF_RUN`],
/// since a run missed here loses the game.
pub(crate) const ROOT_RUN: u64 = 8_000;

// Level 5 and analysis.

/// Searched for a move even if its time has run out before the search begins. It is divided by the
/// board's cells, which makes it a millisecond or two.
pub(crate) const ASSURED_WORK: u64 = 160_000;

/// For the first look for a run, which finds nearly every run that exists. It is also enough to
/// pick a defence in a position that is already known to be lost.
pub(crate) const QUICK_LOOK: u64 = 20_000;

/// For the rest of a run that the winner of a built-in strategy has begun. One very likely exists,
/// so it is worth a long look.
pub(crate) const RUN_IN_PROGRESS: u64 = 100 * QUICK_LOOK;

/// For the solver before alpha-beta starts. It only has to catch very short wins, and every move
/// pays for it.
pub(crate) const SOLVER_FIRST: u64 = 2_500;

/// The same when one position is analysed, where an exact length is worth waiting for.
pub(crate) const SOLVER_FIRST_IN_ANALYSIS: u64 = 250_000;

/// For a faster win once one is proven. In play any win will do, so the move should not wait.
pub(crate) const LENGTH_IN_PLAY: u64 = 4_000;

/// The same for each cell's value and each position of a review, of which there may be hundreds.
pub(crate) const LENGTH_IN_SURVEY: u64 = 10_000;

/// The same for a hint, and for each win that a review names.
pub(crate) const LENGTH_IN_ADVICE: u64 = 150_000;

/// The same when one position is analysed, and the length is part of the answer.
pub(crate) const LENGTH_IN_ANALYSIS: u64 = 1_500_000;

/// For the best chance in a position that is proven lost. More changes the move too seldom to be
/// worth the wait.
pub(crate) const RESISTANCE: u64 = 5_000_000;

/// For each win that the opponent is expected to see at a glance.
pub(crate) const GLANCE_WIN: u64 = 600;

/// For checking that the hardest move has not been refuted. A refutation would be in the table
/// already, so few nodes are needed.
pub(crate) const RECHECK_HARDEST_MOVE: u64 = 2_000;

// Levels 1 to 4.

/// For each of level 4's looks for a run. Nearly every run that exists is found within it.
pub(crate) const LEVEL_4_RUN: u64 = 20_000;

/// For each look for a win where there are no runs. It is divided by the board's cells, since a
/// node costs more on a larger board: 20,000 nodes on 3x3x3x3.
pub(crate) const LOWER_LEVEL_WIN_WORK: u64 = 1_620_000;

// The coach.

/// For telling whether a hinted move stops a run. It only chooses the hint's wording.
pub(crate) const HINT_RUN: u64 = 5_000;

/// For each of the loser's moves in a winning line. Only the winner's moves need a proof.
pub(crate) const WINNING_LINE_DEFENCE: u64 = 50_000;

/// For each cell in the first round of cell values, so that every cell has a figure almost at once.
pub(crate) const CELL_VALUE_FIRST_ROUND: u64 = 256;

/// A cell that is proven is searched again for its length, until a round has more than this.
pub(crate) const CELL_VALUE_COUNT: u64 = 4 * LENGTH_IN_SURVEY;

/// For the short cuts in a position whose best lines are wanted. It holds up the first lines, so it
/// is no more than a strategy's runs need.
pub(crate) const LINES_POSITION: u64 = 2 * QUICK_LOOK;

/// The same for each move, of which there may be dozens.
pub(crate) const LINES_MOVE: u64 = 2_000;

/// For each move of a proven line that is played out. The line stops at a harder one.
pub(crate) const LINES_SEQUEL: u64 = 2 * QUICK_LOOK;

/// For each move of a line that is only a guess, past what the search recalls.
pub(crate) const LINES_GLANCE: u64 = 1_000;

/// For a review's first look at a whole game. Divided by the game's positions and the board's cells,
/// it takes a second or two.
pub(crate) const REVIEW_WORK: u64 = 150_000_000;

/// The most for the first look at one position, so that a short game is reviewed sooner.
pub(crate) const REVIEW_POSITION: u64 = 100_000;

/// How many times as many nodes a position has when a verdict rests on it.
pub(crate) const REVIEW_SECOND_LOOK: u64 = 3;

/// The same where the game was decided.
pub(crate) const REVIEW_TURNING_POINT: u64 = 12;

/// The least for each move of a review's winning line, so that a counted win is always played out.
pub(crate) const REVIEW_LINE: u64 = 4 * LENGTH_IN_ADVICE;

/// For proving a missed win as a puzzle. A harder proof would hold up the review.
pub(crate) const REVIEW_PUZZLE: u64 = 600_000;

// Puzzles.

/// For a quiet win in a long puzzle. The task asks only for threats, so the verdict need not wait
/// for more.
pub(crate) const PUZZLE_QUIET_WIN: u64 = 30_000;

/// For a hint after a quiet move was accepted. It must find that win again, so it has far more.
pub(crate) const PUZZLE_HINT: u64 = 100 * PUZZLE_QUIET_WIN;

/// For finding the task in a position that a player shares. It is fixed, so that the friend's
/// engine finds the same.
pub(crate) const SHARED_PUZZLE: u64 = PUZZLE_POSITION;

/// For settling a new puzzle. One that needs more would keep its solver waiting.
pub(crate) const PUZZLE_POSITION: u64 = 1_500_000;

/// For making sure that a new puzzle's only defence does not lose in some slower way.
pub(crate) const PUZZLE_DEFENCE: u64 = 50_000;

// Making and checking strategies and openings.

/// For a run that a new strategy relies on. It is as small as [`QUICK_LOOK`], so that play can find
/// the run in time.
pub(crate) const STRATEGY_RUN: u64 = 20_000;

/// For trying to save one entry of a strategy, in the first pass. Pass N spends N times as much.
pub(crate) const STRATEGY_PER_ENTRY: u64 = 10_000;

/// For the checker's first try at a run. Most defences lose to a very short one, which is cheaper
/// to find than an entry.
pub(crate) const REPLAY_FIRST_RUN: u64 = 50;

/// A run that takes more than this to find is written into the strategy, so that play always finds
/// it in time.
pub(crate) const REPLAY_SLOW_RUN: u64 = 25_000;

/// For the checker's last try at a run. It is generous, since failing here rejects the proof.
pub(crate) const REPLAY_LAST_RUN: u64 = 5_000_000;

/// A win in Relay that takes more than this to find becomes an entry, so that play never has to
/// search for long.
pub(crate) const RELAY_SLOW_WIN: u64 = 1_500;

/// For the same wins when the strategy is checked. It is far more, since what the table holds
/// changes how long a search takes.
pub(crate) const RELAY_REPLAY_WIN: u64 = 100 * RELAY_SLOW_WIN;

/// An opening whose result this many nodes can prove is not even, however its games went.
pub(crate) const FAIR_START_PROOF: u64 = 500_000;

/// For each move of the games that measure the first move's worth, on a board with a network.
pub(crate) const ADVANTAGE_WITH_NETWORK: u64 = 100_000;
