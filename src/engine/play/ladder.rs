//! The levels as opponents: who they are, and what their results against each other make their
//! ratings.

use std::{fmt, sync::LazyLock};

use super::{
    arena::{Tally, play_levels},
    level::Level,
    openings::fair_start,
    swap::{better_side, even_first_move},
};
use crate::{
    engine::data::{
        asset::{Asset, asset},
        format::{self, DataError},
    },
    rules::{Board, Cell, Player, Position, Technique},
};

const KIND: &str = "ladder";
/// Level 1's rating on every board, which fixes the scale.
const LEVEL_1_RATING: f64 = 600.0;

static FILES: [Asset; 9] = [
    asset!("ladders/3x3.txt"),
    asset!("ladders/3x3x3-no-centre.txt"),
    asset!("ladders/3x3x3x3.txt"),
    asset!("ladders/3x3x3x3-most-lines-no-centre.txt"),
    asset!("ladders/3x3x3x3-relay.txt"),
    asset!("ladders/4x4x4.txt"),
    asset!("ladders/4x4x4-gravity.txt"),
    asset!("ladders/4x4x4x4.txt"),
    asset!("ladders/4x4x4x4-gravity.txt"),
];

pub fn name(level: Level) -> &'static str {
    ["Dabbler", "Scout", "Hunter", "Tactician", "Oracle"][level.index()]
}

/// How a level plays on this board, in a sentence.
pub fn manner(level: Level, board: Board) -> &'static str {
    let manners = if board.rules().allows(Technique::Runs) {
        [
            "Blocks a line, and plans nothing.",
            "Sees double threats, but misses diagonals.",
            "Notices nearly every line, and wins in three.",
            "Plays any run of threats, and allows none.",
            "Searches deeply, and knows the proofs.",
        ]
    } else if board.rules().goal().first_line_wins() {
        [
            "Takes a win and blocks yours, but never plans.",
            "Sees a win in two, and walks into yours.",
            "Sees a win in three, and yours in two.",
            "Looks four moves ahead for both sides.",
            "Searches deeply, and rarely errs.",
        ]
    } else {
        [
            "Notices few lines, and plans nothing.",
            "Counts straight lines, but misses diagonals.",
            "Counts nearly every line.",
            "Weighs your reply, and its own next move.",
            "Searches deeply, and is exact near the end.",
        ]
    };
    manners[level.index()]
}

/// Levels 2 to 5's results, each against the level below. Displayed as its file.
pub struct Ladder {
    board: Board,
    steps: Vec<Tally>,
}

impl Ladder {
    /// Every preset has one.
    pub fn built_in(board: Board) -> Option<&'static Self> {
        static READ: LazyLock<Vec<Ladder>> =
            LazyLock::new(|| FILES.iter().map(|file| file.read(read)).collect());
        READ.iter().find(|ladder| ladder.board == board)
    }

    /// Each step is what Elo's formula makes of its score. A level that scored under half stands
    /// with the one below.
    pub fn rating(&self, level: Level) -> f64 {
        let mut rating = LEVEL_1_RATING;
        for mut step in self.steps.iter().copied().take(level.index()) {
            // One more draw, so that a clean sweep is not infinite.
            step.draws += 1;
            let score = step.score().max(0.5);
            rating += 400.0 * (score / (1.0 - score)).log10();
        }
        rating
    }

    /// Not so on a board where the better levels always draw, or always win when they start.
    pub fn tells_levels_apart(&self) -> bool {
        self.steps.iter().all(|step| step.lead() > 0)
    }

    /// Each pair takes turns to start: by the swap in Relay, and from a fair start under
    /// most-lines.
    pub fn measure(board: Board, games: u64, nodes: u64) -> Self {
        let mut steps = Vec::new();
        for &[lower, upper] in Level::ALL.array_windows() {
            steps.push(measure_step(board, lower, upper, games, nodes));
        }
        Self { board, steps }
    }
}

/// The upper level's results.
fn measure_step(board: Board, lower: Level, upper: Level, games: u64, nodes: u64) -> Tally {
    let seated = |upper_side: Player| match upper_side {
        Player::X => [upper, lower],
        Player::O => [lower, upper],
    };
    let mut tally = Tally::default();
    for (seed, mut upper_side) in (0..games).zip(Player::BOTH.into_iter().cycle()) {
        let [opener, chooser] = seated(upper_side);
        let mut opening: Vec<Cell> = Vec::new();
        if board.rules().placement().sends_to_flat()
            && let Some(first) = even_first_move(board, opener, seed)
        {
            opening.push(first);
            if better_side(board, first, chooser) == Player::X {
                upper_side = upper_side.opponent();
            }
        } else if board.rules().goal().counts_lines()
            && let Some(start) = fair_start(board, seed / 2)
        {
            opening.extend(start);
        }
        let mut game = Position::from_moves(board, &opening).expect("a start is legal");
        let outcome = play_levels(&mut game, seated(upper_side), nodes, seed);
        tally.record(outcome, upper_side);
    }
    tally
}

fn read(text: &str) -> Result<Ladder, DataError> {
    let (board, mut rows) = format::read(text, KIND)?;
    let mut steps = Vec::new();
    for level in &Level::ALL[1..] {
        let Some(row) = rows.next() else {
            return Err(DataError::missing(
                text,
                &format!("a row for level {level}"),
            ));
        };
        steps.push(Tally::read(&row, row.fields()?)?);
    }
    if let Some(row) = rows.next() {
        return Err(row.error("there are more rows than levels"));
    }
    Ok(Ladder { board, steps })
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = "Wins, draws and losses of levels 2 to 5, each against the one below";
        format::write_header(f, KIND, self.board, columns)?;
        for step in &self.steps {
            writeln!(f, "{}", step.fields())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ladder_has_one_row_for_each_step() {
        let with_rows =
            |count| format!("hypertac ladder 1 3x3 classic\n{}", "1 2 3\n".repeat(count));
        let error = |count| read(&with_rows(count)).err().map(|error| error.to_string());
        assert_eq!(error(3).unwrap(), "line 5: expected a row for level 5");
        assert_eq!(error(4), None);
        assert_eq!(error(5).unwrap(), "line 6: there are more rows than levels");
    }
}
