//! The strategy lessons: each step is an idea, and the plainest puzzle that turns on it.

use super::presets::{GRAND, GamePreset, QUBIC, RELAY, SCORE_FOUR, TESSERACT};
use crate::engine::puzzles::{self, Kind, Motif, Puzzle};

pub struct Topic {
    /// What a saved lesson calls it.
    pub key: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub steps: [Teaching; 3],
}

impl Topic {
    /// The steps come in order, so the later ones tell. The first has not always had one puzzle.
    pub fn is_done(&self, is_solved: impl Fn(&str) -> bool) -> bool {
        let mut later = self.steps[1..].iter().map(Teaching::puzzle);
        later.all(|puzzle| puzzle.is_some_and(|it| is_solved(&it.id)))
    }
}

pub struct Teaching {
    pub text: &'static str,
    preset: &'static GamePreset,
    kind: Kind,
    moves: usize,
    /// How many plainer puzzles it passes over.
    skipped: usize,
}

impl Teaching {
    /// For a step whose plainest puzzle is from the same game as another step's.
    const fn next_plainest(self) -> Self {
        Self { skipped: 1, ..self }
    }

    pub fn puzzle(&self) -> Option<&'static Puzzle> {
        let board = self.preset.board();
        let fits = |puzzle: &&Puzzle| {
            puzzle.board() == board
                && puzzle.problem.kind == self.kind
                && puzzle.problem.moves == self.moves
        };
        let difficulty = |puzzle: &&Puzzle| {
            (
                puzzle.motif == Motif::QuietMove,
                puzzle.problem.position.piece_count(),
            )
        };
        let mut choices: Vec<&Puzzle> = puzzles::all().iter().filter(fits).collect();
        choices.sort_by_key(difficulty);
        choices.get(self.skipped).copied()
    }
}

const fn step(
    preset: &'static GamePreset,
    kind: Kind,
    moves: usize,
    text: &'static str,
) -> Teaching {
    Teaching {
        text,
        preset,
        kind,
        moves,
        skipped: 0,
    }
}

pub static TOPICS: [Topic; 4] = [
    Topic {
        key: "double-threats",
        title: "Double threats",
        summary: "Two threats at once, of which only one can be blocked.",
        steps: [
            step(
                &QUBIC,
                Kind::Win,
                2,
                "A threat is a line that lacks one piece. One can be blocked, but two cannot. Find the empty tile where two of your lines cross, each with two pieces on it.",
            ),
            step(
                &TESSERACT,
                Kind::Win,
                2,
                "On this board three make a line, so two are already a threat. Find a tile that lines up with two of your pieces.",
            ),
            step(
                &SCORE_FOUR,
                Kind::Win,
                2,
                "Under gravity a threat forces only if its tile can be played next. Make two of those, or one with another right above it.",
            ),
        ],
    },
    Topic {
        key: "runs",
        title: "Runs of threats",
        summary: "Keep your opponent blocking until a double threat appears.",
        steps: [
            step(
                &QUBIC,
                Kind::Win,
                3,
                "A threat costs nothing: your opponent must block, and you move again. Make one whose piece prepares a double threat.",
            ).next_plainest(),
            step(
                &QUBIC,
                Kind::Win,
                4,
                "Each threat leaves a new piece for the next to build on. Plan backwards from the double threat, and see that no block makes a threat of its own.",
            ),
            step(
                &GRAND,
                Kind::Win,
                3,
                "Most runs stay in one flat slice of the board. Look for the slice where you have four pieces and your opponent has hardly any.",
            ),
        ],
    },
    Topic {
        key: "stopping-runs",
        title: "Stopping a run",
        summary: "See it coming, and take the tile that it needs.",
        steps: [
            step(
                &QUBIC,
                Kind::Defend,
                2,
                "Before a quiet move, ask what your opponent would do if you passed. Here a double threat is coming. Take the tile that spoils it and every other.",
            ),
            step(
                &QUBIC,
                Kind::Defend,
                3,
                "Once a run begins, you only get to block. Follow each run in your head, and take the tile that all of them need.",
            ),
            step(
                &SCORE_FOUR,
                Kind::Defend,
                2,
                "Under gravity your own piece can be the step that your opponent needs. Check the tile above each move.",
            ),
        ],
    },
    Topic {
        key: "relay",
        title: "Safe tiles in Relay",
        summary: "Mind where you send your opponent, and leave them no safe move.",
        steps: [
            step(
                &RELAY,
                Kind::Defend,
                1,
                "A tile is safe unless it sends your opponent to a board where they can finish a line. Find the boards that they are waiting for, and keep off the tiles that lead there.",
            ),
            step(
                &RELAY,
                Kind::Win,
                2,
                "Each line that you nearly finish makes one tile unsafe in every board. Send your opponent to a board with no safe tile left.",
            ),
            step(
                &RELAY,
                Kind::Win,
                3,
                "With one safe tile left, your opponent's move is yours to choose. Use it to get to the board that you need.",
            ),
        ],
    },
];
