//! What is chosen before a picture is exported or a worksheet is made.

use crate::{
    engine::Level,
    modes::wording::board_title,
    platform::FileKind,
    rules::Board,
    ui::picture::{Contents, Paper, Worksheet},
    view::Theme,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExportForm {
    /// PNG, SVG or GIF.
    pub kind: FileKind,
    /// With none, the screen's.
    pub theme: Option<Theme>,
    /// And the result.
    pub has_names: bool,
    pub has_labels: bool,
    /// Threats, hints and the engine's values, any of which may give an answer away.
    pub has_marks: bool,
}

impl Default for ExportForm {
    fn default() -> Self {
        Self {
            kind: FileKind::Png,
            theme: None,
            has_names: false,
            has_labels: true,
            has_marks: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct WorksheetForm {
    pub board: Board,
    pub has_puzzles: bool,
    pub level: Level,
    pub seed: u64,
    pub paper: Paper,
    /// If it is empty, the game's name stands in.
    pub title: String,
}

impl WorksheetForm {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            has_puzzles: false,
            level: Level::ALL[0],
            seed: 0,
            paper: Paper::default(),
            title: String::new(),
        }
    }

    pub fn usual_title(&self) -> String {
        let game = board_title(self.board);
        if self.has_puzzles {
            format!("{game} puzzles, level {}", self.level)
        } else {
            game
        }
    }

    pub fn worksheet(&self) -> Worksheet {
        let (level, seed) = (self.level, self.seed);
        Worksheet {
            board: self.board,
            contents: if self.has_puzzles {
                Contents::Puzzles { level, seed }
            } else {
                Contents::Boards
            },
            paper: self.paper,
            title: match self.title.trim() {
                "" => self.usual_title(),
                title => title.to_owned(),
            },
        }
    }
}
