//! What the board marks for one player.

use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerAids {
    /// The lines through the cell that is pointed at.
    pub lines: bool,
    /// The cells that win, score or hand over a win.
    pub threats: bool,
}

impl PlayerAids {
    pub const ALL: Self = Self {
        lines: true,
        threats: true,
    };
    pub const NONE: Self = Self {
        lines: false,
        threats: false,
    };

    /// Each aid that at least one of them has.
    pub fn of_any(players: impl IntoIterator<Item = Self>) -> Self {
        players.into_iter().fold(Self::NONE, |any, aids| Self {
            lines: any.lines || aids.lines,
            threats: any.threats || aids.threats,
        })
    }

    /// What this player gets at a screen whose switches are set as in `screen`. A switch that is on
    /// always marks something, so an aid that none of the players has then goes to them all.
    pub fn at_screen(self, screen: Self, of_any_player: Self) -> Self {
        Self {
            lines: screen.lines && (self.lines || !of_any_player.lines),
            threats: screen.threats && (self.threats || !of_any_player.threats),
        }
    }
}

impl fmt::Display for PlayerAids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.lines, self.threats) {
            (true, true) => "lines,threats",
            (true, false) => "lines",
            (false, true) => "threats",
            (false, false) => "none",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a player's aids are none, lines, threats, or lines,threats")]
pub struct ParseAidsError;

impl FromStr for PlayerAids {
    type Err = ParseAidsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut aids = Self::NONE;
        for word in text.to_lowercase().split(',') {
            match word.trim() {
                "lines" => aids.lines = true,
                "threats" => aids.threats = true,
                "none" => {}
                _ => return Err(ParseAidsError),
            }
        }
        Ok(aids)
    }
}
