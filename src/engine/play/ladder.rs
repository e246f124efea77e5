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
    engine::data::format::{self, DataError, Row},
    rules::{Board, Goal, Placement, Player, Position},
};

const KIND: &str = "ladder";
/// Level 1's rating on every board, which fixes the scale.
const FOOT: f64 = 600.0;

static FILES: [&str; 9] = [
    include_str!("../../../assets/ladders/3x3.txt"),
    include_str!("../../../assets/ladders/3x3x3-no-centre.txt"),
    include_str!("../../../assets/ladders/3x3x3x3.txt"),
    include_str!("../../../assets/ladders/3x3x3x3-most-lines-no-centre.txt"),
    include_str!("../../../assets/ladders/3x3x3x3-relay.txt"),
    include_str!("../../../assets/ladders/4x4x4.txt"),
    include_str!("../../../assets/ladders/4x4x4-gravity.txt"),
    include_str!("../../../assets/ladders/4x4x4x4.txt"),
    include_str!("../../../assets/ladders/4x4x4x4-gravity.txt"),
];

pub fn name(level: Level) -> &'static str {
    ["Dabbler", "Scout", "Hunter", "Tactician", "Oracle"][level.index()]
}

/// How a level plays on this board, in a sentence.
pub fn manner(level: Level, board: Board) -> &'static str {
    let manners = match (board.rules().goal(), board.rules().placement()) {
        (Goal::Classic, Placement::Free) => [
            "Blocks a line, and plans nothing.",
            "Sees double threats, but misses diagonals.",
            "Notices nearly every line, and wins in three.",
            "Plays any run of threats, and allows none.",
            "Searches deeply, and knows the proofs.",
        ],
        (Goal::Classic, _) => [
            "Takes a win and blocks yours, but never plans.",
            "Sees a win in two, and walks into yours.",
            "Sees a win in three, and yours in two.",
            "Looks four moves ahead for both sides.",
            "Searches deeply, and rarely errs.",
        ],
        _ => [
            "Notices few lines, and plans nothing.",
            "Counts straight lines, but misses diagonals.",
            "Counts nearly every line.",
            "Weighs your reply, and its own next move.",
            "Searches deeply, and is exact near the end.",
        ],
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
            LazyLock::new(|| FILES.iter().flat_map(|text| read(text)).collect());
        READ.iter().find(|ladder| ladder.board == board)
    }

    /// Each step is what Elo's formula makes of its score. A level that scored under half stands
    /// with the one below.
    pub fn rating(&self, level: Level) -> f64 {
        let gap = |tally: &Tally| {
            // One more draw, so that a clean sweep is not infinite.
            let score = Tally {
                draws: tally.draws + 1,
                ..*tally
            }
            .score()
            .max(0.5);
            400.0 * (score / (1.0 - score)).log10()
        };
        FOOT + self.steps.iter().take(level.index()).map(gap).sum::<f64>()
    }

    /// Not so on a board where the better levels always draw, or always win when they start.
    pub fn tells_levels_apart(&self) -> bool {
        self.steps.iter().all(|step| step.lead() > 0)
    }

    /// Each pair takes turns to start: by the swap in Relay, and from a fair start under
    /// most-lines.
    pub fn measure(board: Board, games: u64, nodes: u64) -> Self {
        let step = |pair: &[Level]| {
            let mut tally = Tally::default();
            for seed in 0..games {
                let mut upper = Player::at_ply(seed as usize);
                let seated =
                    |upper: Player| Player::BOTH.map(|side| pair[usize::from(side == upper)]);
                let [opener, chooser] = seated(upper);
                let first = even_first_move(board, opener, seed)
                    .filter(|_| board.rules().placement() == Placement::Relay);
                if first.is_some_and(|first| better_side(board, first, chooser) == Player::X) {
                    upper = upper.opponent();
                }
                let fair =
                    fair_start(board, seed / 2).filter(|_| board.rules().goal() == Goal::MostLines);
                let mut game = Position::from_moves(board, fair.unwrap_or(first.as_slice()))
                    .expect("a start is legal");
                tally.record(play_levels(&mut game, seated(upper), nodes, seed), upper);
            }
            tally
        };
        Self {
            board,
            steps: Level::ALL.windows(2).map(step).collect(),
        }
    }
}

fn read(text: &str) -> Result<Ladder, DataError> {
    let (board, rows) = format::read(text, KIND)?;
    let read_row = |row: Row| {
        let [wins, draws, losses] = row.fields()?.map(|count| row.parse(count));
        Ok(Tally {
            wins: wins?,
            draws: draws?,
            losses: losses?,
        })
    };
    Ok(Ladder {
        board,
        steps: rows.map(read_row).collect::<Result<_, DataError>>()?,
    })
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format::write_header(
            f,
            KIND,
            self.board,
            "Wins, draws and losses of levels 2 to 5, each against the one below",
        )?;
        self.steps.iter().try_for_each(
            |Tally {
                 wins,
                 draws,
                 losses,
             }| writeln!(f, "{wins} {draws} {losses}"),
        )
    }
}
