//! The tutorial's steps.

use crate::view::View;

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
    pub dimensions: usize,
    pub moves: &'static str,
    /// The view for the task, then the one that shows what was done.
    pub views: [View; 2],
}

pub const STEPS: [Step; 6] = [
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
