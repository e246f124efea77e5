//! Checks a game's review against an analysis with many times the nodes.

use std::{cmp::Ordering, ops::AddAssign};

use hypertac::{
    engine::{
        Analysis, Engine, Level, Limits, Value,
        arena::play_levels,
        coach::{Appraisal, Length, Review, Slip, Verdict},
    },
    record::Record,
    rules::{Board, Cell, Outcome, Position},
};

/// How many times the review's nodes a position the analysis has.
const FACTOR: u64 = 30;

pub const PRESETS: [(&str, &str); 9] = [
    ("3x3", "classic"),
    ("3x3x3", "no-centre"),
    ("3x3x3x3", "classic"),
    ("3x3x3x3", "relay"),
    ("3x3x3x3", "most-lines,no-centre"),
    ("4x4x4", "classic"),
    ("4x4x4", "gravity"),
    ("4x4x4x4", "classic"),
    ("4x4x4x4", "gravity"),
];

#[derive(Default)]
pub struct Audit {
    /// Verdicts other than `doubtful`.
    pub proven: usize,
    pub doubtful: usize,
    /// Each doubtful move that the analysis prefers to the review's better one.
    pub overturned: Vec<String>,
    /// Each claim that is false, or that the review's own findings do not bear out.
    pub faults: Vec<String>,
}

impl AddAssign for Audit {
    fn add_assign(&mut self, other: Self) {
        self.proven += other.proven;
        self.doubtful += other.doubtful;
        self.overturned.extend(other.overturned);
        self.faults.extend(other.faults);
    }
}

/// Between two of the levels 1 to 4, which the seed chooses.
pub fn game(board: Board, seed: u64) -> Position {
    let levels = [seed % 4, (seed / 4 + seed + 1) % 4].map(|index| Level::ALL[index as usize]);
    let mut game = Position::new(board);
    play_levels(&mut game, levels, 0, seed);
    game
}

/// `nodes` is what the review had for each position.
pub fn audit(game: &Position, review: &Review, nodes: u64) -> Audit {
    let mut auditor = Auditor {
        game,
        engine: Engine::new().threads(1).seed(1),
        nodes: FACTOR * nodes,
        audit: Audit::default(),
    };
    for slip in review.slips.iter().rev() {
        auditor.check_slip(slip);
    }
    for choice in review.finish.iter().chain(&review.next) {
        auditor.check_appraisal(choice.ply, &choice.best);
    }
    if let Some(Outcome::Win(winner)) = game.outcome() {
        let has_slipped = review
            .slips
            .iter()
            .any(|slip| game.mover_at(slip.ply) != winner);
        let has_lesson = has_slipped || review.finish.is_some();
        auditor.require(has_lesson, game.moves().len(), "the loser learns nothing");
    }
    auditor.audit
}

struct Auditor<'a> {
    game: &'a Position,
    engine: Engine,
    nodes: u64,
    audit: Audit,
}

impl Auditor<'_> {
    fn check_slip(&mut self, slip: &Slip) {
        let Slip {
            ply,
            played,
            better,
            ..
        } = slip;
        let [after_played, after_better] =
            [played, better].map(|it| self.check_appraisal(*ply, it));
        let is_borne_out = match slip.verdict {
            Verdict::Losing => {
                played.value == Value::Loss && matches!(better.value, Value::Win | Value::Draw)
            }
            Verdict::MissedWin => {
                let wins_on_the_spot = self.position(*ply, &[better.cell]).outcome().is_some();
                better.value == Value::Win
                    && (wins_on_the_spot || matches!(played.value, Value::Draw | Value::Loss))
            }
            Verdict::GaveWin => {
                let allowed = quick_win(&after_played);
                allowed.is_some() && quick_win(&after_better).is_none_or(|it| Some(it) > allowed)
            }
            Verdict::Doubtful => worth(played.value) <= worth(better.value),
        };
        self.require(
            is_borne_out,
            *ply,
            &format!("{:?} is not borne out", slip.verdict),
        );
        self.require(
            played.cell != better.cell,
            *ply,
            "the better move is the one played",
        );
        if slip.verdict == Verdict::Doubtful {
            self.audit.doubtful += 1;
            if compare(&after_played, &after_better) == Ordering::Less {
                let [played, better] = [after_played, after_better].map(|it| -it.score);
                let scores = format!("{played:.2} against {better:.2}");
                self.audit.overturned.push(self.describe(*ply, &scores));
            }
        } else {
            self.audit.proven += 1;
        }
    }

    /// Returns the analysis of the position after the move.
    fn check_appraisal(&mut self, ply: usize, appraisal: &Appraisal) -> Analysis {
        let next = self.position(ply, &[appraisal.cell]);
        let reply = self.engine.analyse(&next, Limits::new().nodes(self.nodes));
        let is_proven = appraisal.value != Value::Unknown && reply.value != Value::Unknown;
        let agrees = !is_proven || worth(appraisal.value) == -worth(reply.value);
        self.require(agrees, ply, "a proven value is contradicted");

        let own_move = usize::from(appraisal.value == Value::Win);
        if let (Some(claimed), Some(found)) = (appraisal.length, Length::of(&reply)) {
            let agrees = match claimed.moves.cmp(&(found.moves + own_move)) {
                Ordering::Less => !found.is_exact,
                Ordering::Equal => true,
                Ordering::Greater => !claimed.is_exact,
            };
            self.require(agrees, ply, "a length is contradicted");
        }

        if appraisal.length.is_some() || !appraisal.sequel.is_empty() {
            let mover = self.game.mover_at(ply);
            let winner = if appraisal.value == Value::Win {
                mover
            } else {
                mover.opponent()
            };
            let end = self.position(ply, &appraisal.line());
            self.require(
                end.outcome() == Some(Outcome::Win(winner)),
                ply,
                "a line does not win",
            );
            let moves = (appraisal.line().len() + own_move) / 2;
            let fits = |length: Length| {
                moves == length.moves || (moves < length.moves && !length.is_exact)
            };
            self.require(
                appraisal.length.is_none_or(fits),
                ply,
                "a line is not as long as it is said to be",
            );
        }
        reply
    }

    fn position(&self, ply: usize, line: &[Cell]) -> Position {
        let moves = [&self.game.moves()[..ply], line].concat();
        Position::from_moves(self.game.board(), &moves).expect("a review's moves are legal")
    }

    fn require(&mut self, holds: bool, ply: usize, fault: &str) {
        if !holds {
            self.audit.faults.push(self.describe(ply, fault));
        }
    }

    fn describe(&self, ply: usize, what: &str) -> String {
        let record = Record::new(self.game.clone()).to_string();
        format!("ply {}: {what}: {}", ply + 1, record.replace('\n', " "))
    }
}

fn worth(value: Value) -> i32 {
    match value {
        Value::Win => 1,
        Value::Draw | Value::Unknown => 0,
        Value::Loss => -1,
    }
}

/// The moves in a win of two at most.
fn quick_win(analysis: &Analysis) -> Option<usize> {
    let length = Length::of(analysis).filter(|_| analysis.value == Value::Win)?;
    (length.moves <= 2).then_some(length.moves)
}

/// Which is better for the side to move. Between two wins or two losses, an exact length decides.
fn compare(one: &Analysis, other: &Analysis) -> Ordering {
    let by_length = match one.value {
        _ if !one.plies_are_exact || !other.plies_are_exact => Ordering::Equal,
        Value::Win => other.plies.cmp(&one.plies),
        Value::Loss => one.plies.cmp(&other.plies),
        Value::Draw | Value::Unknown => Ordering::Equal,
    };
    let by_score = one.score.partial_cmp(&other.score);
    by_score.expect("a score is a number").then(by_length)
}
