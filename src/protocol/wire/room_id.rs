//! What tells a room from every other, even one with the same code.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

const DIGITS: usize = 16;

/// 64 random bits, written as hexadecimal digits. A room keeps them for life, through restarts and
/// at whatever address its server listens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RoomId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room's identity is {DIGITS} hexadecimal digits")]
pub struct ParseRoomIdError;

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0DIGITS$x}", self.0)
    }
}

impl FromStr for RoomId {
    type Err = ParseRoomIdError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.len() != DIGITS || !text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(ParseRoomIdError);
        }
        let bits = u64::from_str_radix(text, 16).map_err(|_| ParseRoomIdError)?;
        Ok(Self(bits))
    }
}

impl TryFrom<String> for RoomId {
    type Error = ParseRoomIdError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<RoomId> for String {
    fn from(id: RoomId) -> Self {
        id.to_string()
    }
}
