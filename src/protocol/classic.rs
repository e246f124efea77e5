//! The protocol of the original web game, Rio6/4D-TicTacToe, as an adapter over the same rooms.

use std::time::Duration;

use serde_json::Value;

use super::{Farewell, Intent, OfferKind, intent::Refusal, room::Room};
use crate::{
    game::Time,
    rules::{IllegalMove, Player, Position, Shape},
};

const WIDTH: usize = 3;
/// The web game numbers its boards from 0, for the flat one.
const FEWEST_DIMENSIONS: usize = 2;

/// Tells the maker of a room to choose its board. The client answers by resetting the game.
pub(super) const FIRST: &str = r#"["first"]"#;

pub(super) fn can_show(shape: Shape) -> Result<(), Farewell> {
    if shape.width() == WIDTH {
        Ok(())
    } else {
        Err(Farewell::BoardNotShown)
    }
}

pub(super) fn apply(room: &mut Room, player: Player, text: &str, now: Time) -> Result<(), Refusal> {
    let malformed = || Refusal::Malformed(String::new());
    let items: Vec<Value> = serde_json::from_str(text).map_err(|_| malformed())?;
    let argument = items.get(1).filter(|value| !value.is_null());
    let number = argument.map(|value| {
        value
            .as_u64()
            .and_then(|n| u16::try_from(n).ok())
            .ok_or_else(malformed)
    });
    let intent = match (
        items.first().and_then(Value::as_str),
        number.transpose()?.map(usize::from),
    ) {
        (Some("put_piece"), Some(index)) => {
            Intent::Move(room.shape().cell(index).ok_or(IllegalMove::OffBoard)?)
        }
        (Some("reset"), dimension) => {
            let shape = dimension
                .map(|n| Shape::new(WIDTH, n + FEWEST_DIMENSIONS).ok_or_else(malformed))
                .transpose()?;
            if room.seat(player.opponent()).token().is_none() {
                room.reset(shape, now);
                return Ok(());
            }
            Intent::Offer(OfferKind::Rematch)
        }
        _ => return Err(malformed()),
    };
    // The web game knows nothing of revisions, and cannot claim a game.
    room.apply(player, intent, room.revision, Duration::MAX, now)
}

pub(super) fn side(side: Option<Player>) -> &'static str {
    side.map_or(r#"["side",null]"#, |player| {
        [r#"["side",0]"#, r#"["side",1]"#][player.index()]
    })
}

/// JSON inside a JSON string. It is written directly, since this is most of the work of a move.
pub(super) fn board(position: &Position) -> String {
    let digit = |number: usize| ["0", "1", "2"][number];
    let shape = position.board().shape();
    let shown = position
        .moves()
        .iter()
        .max()
        .map_or(0, |last| last.index() + 1);
    let mut text = String::with_capacity(64 + 5 * shown);
    text.extend([
        r#"["board","{\"dimension\":"#,
        digit(shape.dimensions() - FEWEST_DIMENSIONS),
        r#",\"pieces\":["#,
    ]);
    for cell in shape.cells().take(shown) {
        match position.owner(cell) {
            Some(Player::X) => text.push_str("0,"),
            Some(Player::O) => text.push_str("1,"),
            None => text.push_str("null,"),
        }
    }
    text.truncate(text.trim_end_matches(',').len());
    text.extend([
        r#"],\"cur_piece\":"#,
        digit(Player::at_ply(position.moves().len()).index()),
        r#"}"]"#,
    ]);
    text
}
