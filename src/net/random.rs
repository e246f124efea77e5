//! Secrets from the operating system.

use crate::protocol::{RoomCode, Token};

/// A code that is hard to guess and easy to read aloud.
pub fn fresh_room_code() -> RoomCode {
    RoomCode::from_random(u64::from_le_bytes(random_bytes()))
}

pub(super) fn fresh_token() -> Token {
    Token::from_random(u128::from_le_bytes(random_bytes()))
}

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the standard library's hash maps need the same source");
    bytes
}
