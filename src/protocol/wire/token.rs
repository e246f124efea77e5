//! The secret that a seat belongs to.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// 128 random bits. It has no `Display`, and `Debug` hides it, so that it cannot reach a log by
/// accident.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Token(u128);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a token is 32 hexadecimal digits")]
pub struct ParseTokenError;

/// From the operating system, and fit for a secret.
pub fn random_bits() -> u128 {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("every system that runs the game has a source of them");
    u128::from_le_bytes(bytes)
}

impl Token {
    pub const fn from_random(bits: u128) -> Self {
        Self(bits)
    }

    /// For a fresh one that is wanted only as a random number.
    pub(in crate::protocol) fn into_bits(self) -> u64 {
        self.0 as u64
    }

    /// The text to store, which [`str::parse`] reads back.
    pub fn reveal(self) -> String {
        format!("{:032x}", self.0)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

impl FromStr for Token {
    type Err = ParseTokenError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.len() != 32 || !text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(ParseTokenError);
        }
        let bits = u128::from_str_radix(text, 16).map_err(|_| ParseTokenError)?;
        Ok(Self(bits))
    }
}

impl TryFrom<String> for Token {
    type Error = ParseTokenError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Token> for String {
    fn from(token: Token) -> Self {
        token.reveal()
    }
}
