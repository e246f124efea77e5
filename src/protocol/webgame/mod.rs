//! The messages of the original web game, Rio6/4D-TicTacToe. The server speaks them to any
//! connection that asks for no subprotocol.

use serde_json::Value;

use crate::rules::{Player, Position, Shape};

const WIDTH: usize = 3;
/// The web game numbers its boards from 0, for the flat one.
const FEWEST_DIMENSIONS: usize = 2;

/// Tells the maker of a room to choose its board. The client answers by resetting the game.
pub const FIRST: &str = r#"["first"]"#;

pub enum Request {
    /// With the cell's index.
    PutPiece(usize),
    /// With the board to play on, if it is to change.
    Reset(Option<Shape>),
}

impl Request {
    pub fn parse(text: &str) -> Option<Self> {
        let items: Vec<Value> = serde_json::from_str(text).ok()?;
        let argument = match items.get(1) {
            None | Some(Value::Null) => None,
            Some(value) => Some(u16::try_from(value.as_u64()?).ok()?),
        };
        match (items.first()?.as_str()?, argument) {
            ("put_piece", Some(index)) => Some(Self::PutPiece(index.into())),
            ("reset", None) => Some(Self::Reset(None)),
            ("reset", Some(number)) => {
                let shape = Shape::new(WIDTH, FEWEST_DIMENSIONS + usize::from(number))?;
                Some(Self::Reset(Some(shape)))
            }
            _ => None,
        }
    }
}

pub fn can_show(shape: Shape) -> bool {
    shape.width() == WIDTH
}

pub fn side_message(side: Option<Player>) -> &'static str {
    match side {
        Some(Player::X) => r#"["side",0]"#,
        Some(Player::O) => r#"["side",1]"#,
        None => r#"["side",null]"#,
    }
}

/// JSON inside a JSON string. It is written directly, since this is most of the work of a move.
pub fn board_message(position: &Position) -> String {
    const DIGITS: [&str; 3] = ["0", "1", "2"];
    let shape = position.board().shape();
    // The list stops at the last piece.
    let listed = match position.moves().iter().max() {
        Some(last) => last.index() + 1,
        None => 0,
    };
    let mut text = String::with_capacity(64 + 5 * listed);
    text.push_str(r#"["board","{\"dimension\":"#);
    text.push_str(DIGITS[shape.dimensions() - FEWEST_DIMENSIONS]);
    text.push_str(r#",\"pieces\":["#);
    for cell in shape.cells().take(listed) {
        match position.owner(cell) {
            Some(Player::X) => text.push_str("0,"),
            Some(Player::O) => text.push_str("1,"),
            None => text.push_str("null,"),
        }
    }
    if text.ends_with(',') {
        text.pop();
    }
    text.push_str(r#"],\"cur_piece\":"#);
    text.push_str(DIGITS[position.turn().index()]);
    text.push_str(r#"}"]"#);
    text
}
