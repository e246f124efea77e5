//! The tutorial.

use crate::{
    record::Record,
    rules::{Board, Cell, Player, Position, Shape},
    view::{View, insight::threats},
};

/// How far the board must be turned through w, in radians.
const TURN_WANTED: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    CompleteLine,
    TurnThroughW,
    DoubleThreat,
}

pub struct Step {
    pub title: &'static str,
    pub prompt: &'static str,
    pub praise: &'static str,
    pub task: Task,
    dimensions: usize,
    moves: &'static str,
    /// The view for the task, then the one that shows what was done.
    pub views: [View; 2],
}

const STEPS: [Step; 6] = [
    Step {
        title: "A flat board",
        prompt: "You are X. Click the cell that makes three in a row.",
        praise: "Along any line, each coordinate rises, falls or stays the same. That is the whole rule, in any number \
                 of dimensions.",
        task: Task::CompleteLine,
        dimensions: 2,
        moves: "11 21 22 12",
        views: [View::Flat, View::Flat],
    },
    Step {
        title: "Three layers",
        prompt: "These boards are the floors of a cube. X takes one step right on each floor. Finish the line on the \
                 third.",
        praise: "Stack the floors, and your line is straight: it climbs along z.",
        task: Task::CompleteLine,
        dimensions: 3,
        moves: "121 331 222 112",
        views: [View::Flat, View::Cubes],
    },
    Step {
        title: "Across w",
        prompt: "Now three cubes, stacked along a fourth axis: w, which has its own colours. X holds the same corner \
                 of two cubes. Take it in the third.",
        praise: "Fold the cubes together and that line is straight too. This is the whole 4D board.",
        task: Task::CompleteLine,
        dimensions: 4,
        moves: "3131 1211 3132 2313",
        views: [View::Cubes, View::Whole],
    },
    Step {
        title: "Turn through 4D",
        prompt: "A drag turns the board in 3D. Now hold Shift and drag, or hold the xw buttons, and watch the cubes \
                 slide through one another.",
        praise: "Nothing bent: that was a rigid turn, and you saw its shadow. The Home key, or Reset view, brings the board back.",
        task: Task::TurnThroughW,
        dimensions: 4,
        moves: "3131 1211 3132 2313",
        views: [View::Whole, View::Whole],
    },
    Step {
        title: "A 4D diagonal",
        prompt: "X holds the corner 1111 and the centre 2222. All four coordinates rise together. Where does that \
                 line end? Point at a piece to see its lines.",
        praise: "Corner to corner through all four dimensions. There are eight such diagonals.",
        task: Task::CompleteLine,
        dimensions: 4,
        moves: "1111 3121 2222 1332",
        views: [View::Whole, View::Whole],
    },
    Step {
        title: "A double threat",
        prompt: "One threat gets blocked. Two at once cannot be. Find a cell that lines up with both of your pieces: \
                 pointing at it shows two lines in your colour.",
        praise: "The diamonds mark the cells where you would win, and O can block only one. One last tip: \
                 the centre lies on 40 lines.",
        task: Task::DoubleThreat,
        dimensions: 4,
        moves: "1111 2321 3213 1232",
        views: [View::Whole, View::Whole],
    },
];

#[derive(Clone, Debug)]
pub struct Lesson {
    pub index: usize,
    pub position: Position,
    pub is_done: bool,
    turned: f32,
}

impl Lesson {
    pub const COUNT: usize = STEPS.len();

    pub fn new(index: usize) -> Option<Self> {
        let step = STEPS.get(index)?;
        let record = Record::from_moves(Board::classic(Shape::new(3, step.dimensions)?), step.moves).ok()?;
        Some(Self { index, position: record.position().clone(), is_done: false, turned: 0.0 })
    }

    pub fn step(&self) -> &'static Step {
        &STEPS[self.index]
    }

    pub fn accepts_moves(&self) -> Result<(), &'static str> {
        match self.step().task {
            _ if self.is_done => Err("This step is done. Choose Next."),
            Task::TurnThroughW => Err("No move is needed here. Turn the board instead."),
            _ => Ok(()),
        }
    }

    pub fn answers(&self) -> impl Iterator<Item = Cell> {
        self.position.legal_moves().filter(|&cell| self.solved_by(cell).is_some())
    }

    /// A wrong move is not kept.
    pub fn try_move(&mut self, cell: Cell) -> Result<(), &'static str> {
        self.position = self.solved_by(cell).ok_or(match self.step().task {
            Task::DoubleThreat => "That does not make two threats. Try again, or ask for a hint.",
            _ => "That is not on the line. Try again, or ask for a hint.",
        })?;
        self.is_done = true;
        Ok(())
    }

    pub fn turn_through_w(&mut self, radians: f32) {
        self.turned += radians.abs();
        self.is_done |= self.step().task == Task::TurnThroughW && self.turned >= TURN_WANTED;
    }

    pub fn turn_progress(&self) -> f32 {
        (self.turned / TURN_WANTED).min(1.0)
    }

    fn solved_by(&self, cell: Cell) -> Option<Position> {
        let mut after = self.position.clone();
        after.play(cell).ok()?;
        let is_solved = match self.step().task {
            Task::CompleteLine => after.score(Player::X) > 0,
            Task::TurnThroughW => false,
            Task::DoubleThreat => {
                let threats = threats(&after);
                threats.iter().all(|threat| threat.player == Player::X)
                    && threats.iter().any(|other| other.cell != threats[0].cell)
            }
        };
        is_solved.then_some(after)
    }
}
