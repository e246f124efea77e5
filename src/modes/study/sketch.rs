//! A position that is being set up. It may be one that cannot be, and then says why.

use crate::{
    modes::study_request::SketchAction,
    record::cell_name,
    rules::{Board, Cell, Diagram, DiagramError, Outcome, Player, Position},
    store::SavedSketch,
};

pub struct Sketch {
    /// Whose pieces a click places. With `None` it only removes them.
    pub brush: Option<Player>,
    picture: Position,
    earlier: Vec<Position>,
    undone: Vec<Position>,
}

impl Sketch {
    pub(super) fn new(position: &Position) -> Self {
        Self::of(position.board(), &position.diagram())
    }

    fn of(board: Board, diagram: &Diagram) -> Self {
        Self {
            brush: Some(Player::X),
            picture: Position::sketch(board, diagram),
            earlier: Vec::new(),
            undone: Vec::new(),
        }
    }

    pub(super) fn resume(saved: &SavedSketch) -> Option<Self> {
        let [shape, rules] = &saved.board;
        let board = Board::new(shape.parse().ok()?, rules.parse().ok()?).ok()?;
        match Position::from_diagram(board, &saved.diagram) {
            Ok(_) | Err(DiagramError::Floating(..) | DiagramError::BothHaveLines) => {
                Some(Self::of(board, &saved.diagram))
            }
            Err(_) => None,
        }
    }

    pub(super) fn to_saved(&self) -> SavedSketch {
        let board = self.picture.board();
        SavedSketch {
            board: [board.shape().to_string(), board.rules().to_string()],
            diagram: self.picture.diagram(),
        }
    }

    /// To be looked at, and not played on.
    pub fn picture(&self) -> &Position {
        &self.picture
    }

    pub fn position(&self) -> Result<Position, DiagramError> {
        Position::from_diagram(self.picture.board(), &self.picture.diagram())
    }

    /// Why it cannot be and what to do about that, with the cell at fault.
    pub fn problem(&self) -> Option<(String, Option<Cell>)> {
        Some(match self.position().err()? {
            DiagramError::Floating(shape, cell) => {
                let name = cell_name(shape, cell);
                let text = format!(
                    "The piece on {name} floats: pieces fall in this game. Fill the cell below it, \
                     or remove it."
                );
                (text, Some(cell))
            }
            DiagramError::BothHaveLines => {
                let text = "Both sides have a line, but the first line ends the game. Remove a \
                            piece from one of them.";
                (text.to_owned(), None)
            }
            other => (format!("This cannot be: {other}."), None),
        })
    }

    /// What a player should know of a position that can be.
    pub fn remark(&self) -> Option<String> {
        let position = self.position().ok()?;
        let [x, o] = Player::BOTH.map(|side| position.pieces(side).count());
        let due = o + usize::from(position.turn() == Player::O);
        match position.outcome() {
            Some(Outcome::Win(winner)) => Some(format!("{winner} has won already.")),
            Some(Outcome::Draw) => Some("The game is drawn already.".to_owned()),
            None if x != due => Some(format!(
                "X has {x} and O has {o}, with {} to move. No game gets here, but it can be studied.",
                position.turn()
            )),
            None => None,
        }
    }

    /// A click on a piece like the brush's removes it.
    pub(super) fn pick(&mut self, cell: Cell) -> Result<(), &'static str> {
        let board = self.picture.board();
        if board.banned() == Some(cell) {
            return Err("The centre is banned in this game.");
        }
        let mut diagram = self.picture.diagram();
        diagram.x.retain(|&taken| taken != cell);
        diagram.o.retain(|&taken| taken != cell);
        match self.brush {
            brush if brush == self.picture.owner(cell) => {}
            Some(Player::X) => diagram.x.push(cell),
            Some(Player::O) => diagram.o.push(cell),
            None => {}
        }
        self.change(board, &diagram);
        Ok(())
    }

    pub(super) fn perform(&mut self, action: SketchAction) {
        let mut board = self.picture.board();
        let mut diagram = self.picture.diagram();
        match action {
            SketchAction::Brush(brush) => self.brush = brush,
            SketchAction::Turn(side) => diagram.to_move = side,
            SketchAction::Flat(flat) => diagram.flat = flat,
            SketchAction::Clear => diagram = Diagram::default(),
            SketchAction::Board(other) if other.shape() != board.shape() => {
                (board, diagram) = (other, Diagram::default());
            }
            SketchAction::Board(other) => {
                board = other;
                diagram.x.retain(|&cell| board.banned() != Some(cell));
                diagram.o.retain(|&cell| board.banned() != Some(cell));
                diagram.flat = (diagram.flat).filter(|_| board.rules().placement().sends_to_flat());
            }
            SketchAction::Finish | SketchAction::Abandon => {}
        }
        self.change(board, &diagram);
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn undo(&mut self) {
        if let Some(picture) = self.earlier.pop() {
            (self.undone).push(std::mem::replace(&mut self.picture, picture));
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(picture) = self.undone.pop() {
            (self.earlier).push(std::mem::replace(&mut self.picture, picture));
        }
    }

    fn change(&mut self, board: Board, diagram: &Diagram) {
        let picture = Position::sketch(board, diagram);
        if picture != self.picture {
            (self.earlier).push(std::mem::replace(&mut self.picture, picture));
            self.undone.clear();
        }
    }
}
