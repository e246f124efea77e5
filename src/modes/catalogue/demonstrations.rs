//! The two lessons that are given in Explore. Each step asks for a prediction, and then shows.

use crate::{
    modes::exhibit::{Exhibit, Topic},
    rules::{Board, Shape},
};

pub struct Demonstration {
    /// It is stored.
    pub key: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub steps: &'static [Prediction],
}

pub struct Prediction {
    pub question: &'static str,
    pub choices: &'static [&'static str],
    /// Its place among the choices.
    pub answer: usize,
    pub explanation: &'static str,
    /// What shows the answer.
    pub exhibit: fn() -> Exhibit,
}

impl Demonstration {
    /// Among the puzzles that have been solved.
    pub fn id(&self) -> String {
        format!("demonstration-{}", self.key)
    }
}

pub static DEMONSTRATIONS: [Demonstration; 2] = [
    Demonstration {
        key: "why-272",
        title: "Why 272?",
        summary: "Count the lines of a 4D board without finding them one by one.",
        steps: &[
            Prediction {
                question: "Start with ordinary tic-tac-toe. How many winning lines does it have?",
                choices: &["6", "8", "9", "12"],
                answer: 1,
                explanation: "8: three rows, three columns and two diagonals. Those are easy to \
                              find. In more dimensions we will need a better way.",
                exhibit: || all_lines(2),
            },
            Prediction {
                question: "Now stack three boards into a cube. How many lines pass through its centre?",
                choices: &["6", "9", "13", "26"],
                answer: 2,
                explanation: "13. Each of the other 26 cells is in line with the centre and the \
                              cell opposite, so they pair off.",
                exhibit: || on_board(3, Topic::Through),
            },
            Prediction {
                question: "Three cubes in a row make the 4D board, with 81 cells. How many lines \
                           pass through its centre?",
                choices: &["16", "27", "40", "80"],
                answer: 2,
                explanation: "40. The other 80 cells pair off in just the same way.",
                exhibit: || on_board(4, Topic::Through),
            },
            Prediction {
                question: "The centre is on 40 lines. How many is a corner on?",
                choices: &["4", "8", "15", "40"],
                answer: 2,
                explanation: "15, and no cell but the centre is on more. That is what makes \
                              the centre so strong.",
                exhibit: || on_board(4, Topic::Counts),
            },
            Prediction {
                question: "Put a ring of 16 cells round the flat board. Carry each of its 8 lines \
                           one cell further at both ends. How many of the 16 are missed?",
                choices: &["None", "4", "8"],
                answer: 0,
                explanation: "None. Each points inwards along just one line, and each line has two \
                              ends. So there are (25 − 9) ÷ 2 = 8.",
                exhibit: || shell(2),
            },
            Prediction {
                question: "The cube's shell is a 5×5×5 with the 3×3×3 taken out, which leaves 98 \
                           cells. So how many lines does the cube have?",
                choices: &["27", "49", "98", "196"],
                answer: 1,
                explanation: "49. Again each line meets two cells of the shell, and each of those \
                              is met once: (125 − 27) ÷ 2.",
                exhibit: || shell(3),
            },
            Prediction {
                question: "In 4D, 5×5×5×5 is 625, and the board takes 81 of those. How many lines?",
                choices: &["136", "272", "544", "625"],
                answer: 1,
                explanation: "272, which is (625 − 81) ÷ 2. You have counted them all without \
                              having to see them all.",
                exhibit: || shell(4),
            },
            Prediction {
                question: "A check. 108 lines run along one axis, 108 along two and 48 along three. \
                           How many run along all four?",
                choices: &["1", "4", "8", "16"],
                answer: 2,
                explanation: "8, which join the 16 corners in opposite pairs. And 108 + 108 + 48 + 8 \
                              is 272.",
                exhibit: || Exhibit {
                    kind: Some(4),
                    ..all_lines(4)
                },
            },
        ],
    },
    Demonstration {
        key: "passing-through",
        title: "A tesseract passes through",
        summary: "What we would see if a 4D cube crossed our space.",
        steps: &[
            Prediction {
                question: "Flat creatures live in a sheet of paper. A cube sinks through it, face \
                           first. What do they see?",
                choices: &[
                    "A square that grows",
                    "A square that stays the same",
                    "A cube",
                ],
                answer: 1,
                explanation: "A square appears from nowhere, stays as it is, and vanishes. They \
                              only ever see the part that is in their world.",
                exhibit: || section(3, 1, 0.8),
            },
            Prediction {
                question: "Now the cube comes corner first. What do they see just after it touches?",
                choices: &["A circle", "A triangle", "A square"],
                answer: 1,
                explanation: "A triangle, which grows. Three faces meet at a corner, and each gives \
                              it one side.",
                exhibit: || section(3, 3, -1.0 / 3.0),
            },
            Prediction {
                question: "The cube keeps sinking. What do they see when it is halfway through?",
                choices: &["A triangle", "A square", "A hexagon"],
                answer: 2,
                explanation: "A regular hexagon. The other three faces have come in and cut off the \
                              triangle's corners.",
                exhibit: || section(3, 3, 0.0),
            },
            Prediction {
                question: "Now we are the flat ones. A tesseract is bounded by eight cubes. It \
                           passes through our space with one of them first. What do we see?",
                choices: &[
                    "A cube that grows",
                    "A cube that stays the same",
                    "Two cubes",
                ],
                answer: 1,
                explanation: "A cube appears, stays as it is, and vanishes. It seems to grow in the \
                              outline only because that is drawn in perspective.",
                exhibit: || section(4, 1, 0.8),
            },
            Prediction {
                question: "The tesseract comes corner first. Four of its cubes meet at a corner. \
                           What do we see just after it touches?",
                choices: &["A ball", "A tetrahedron", "A cube"],
                answer: 1,
                explanation: "A tetrahedron, which grows. Each of the four cubes gives it one face.",
                exhibit: || section(4, 4, -0.5),
            },
            Prediction {
                question: "Then the other four cubes come in. What do we see halfway through?",
                choices: &["A tetrahedron", "A cube", "An octahedron"],
                answer: 2,
                explanation: "An octahedron, with one face from each of the eight cubes. On the way, \
                              the tetrahedron lost its corners, as the triangle did.",
                exhibit: || section(4, 4, 0.0),
            },
            Prediction {
                question: "Our board is that tesseract, in 81 cells. How many of them have their \
                           centres in the halfway cut?",
                choices: &["1", "9", "19", "27"],
                answer: 2,
                explanation: "19, the most strongly coloured. Corner first, the cells come in \
                              layers of 1, 4, 10, 16, 19, 16, 10, 4 and 1.",
                exhibit: || Exhibit {
                    shows_cells: true,
                    shows_outline: false,
                    ..section(4, 4, 0.0)
                },
            },
        ],
    },
];

fn on_board(dimensions: usize, topic: Topic) -> Exhibit {
    let shape = Shape::new(3, dimensions).expect("there is such a board");
    Exhibit::new(Board::classic(shape)).about(topic)
}

fn all_lines(dimensions: usize) -> Exhibit {
    Exhibit {
        step: None,
        ..on_board(dimensions, Topic::Directions)
    }
}

fn shell(dimensions: usize) -> Exhibit {
    let exhibit = on_board(dimensions, Topic::Shell);
    Exhibit {
        carried: exhibit.lines_to_carry(),
        ..exhibit
    }
}

fn section(dimensions: usize, slanted_axes: usize, depth: f32) -> Exhibit {
    Exhibit {
        slanted_axes: Some(slanted_axes),
        depth,
        shows_cells: false,
        shows_outline: true,
        ..on_board(dimensions, Topic::Section)
    }
}
