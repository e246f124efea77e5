//! A letter as one word, and finding it again in whatever comes back.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Letter, Turn};
use crate::{
    game::{Aids, GameId, Score, Series, Setup},
    protocol::word::{self, Flaw},
    rules::Board,
};

const MARK: &str = "htacm";
/// A thread of mail may quote many.
const MOST_LETTERS: usize = 200;
const LONGEST_ADDRESS: usize = 200;

const RESIGN: u16 = 0;
const TAKE_X: u16 = 1;
const FIRST_CELL: u16 = 2;

/// It is displayed as whole sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("There is no Hypertac message in that text.")]
    Missing,
    #[error("That message is cut short or damaged. Copy all of it, or ask for it again.")]
    Damaged,
    #[error("That message is from a newer Hypertac. Update this one to read it.")]
    Newer,
    #[error("That message has a move that the rules do not allow.")]
    Illegal,
}

impl From<Flaw> for Unreadable {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::Damaged => Self::Damaged,
            Flaw::Newer => Self::Newer,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Written {
    id: u64,
    shape: String,
    rules: String,
    opening: Vec<u16>,
    has_swap: bool,
    aids: Aids,
    names: [String; 2],
    wins: [u32; 2],
    draws: u32,
    turns: Vec<u16>,
}

impl Written {
    fn of(letter: &Letter) -> Self {
        let setup = letter.game.setup();
        let number = |&turn: &Turn| match turn {
            Turn::Resign => RESIGN,
            Turn::TakeX => TAKE_X,
            Turn::Move(cell) => FIRST_CELL + cell.index() as u16,
        };
        Self {
            id: letter.id.bits(),
            shape: setup.board().shape().to_string(),
            rules: setup.board().rules().to_string(),
            opening: setup.opening().iter().map(|it| it.index() as u16).collect(),
            has_swap: setup.has_swap(),
            aids: setup.aids(),
            names: letter.players.seats.clone(),
            wins: letter.players.earlier.wins,
            draws: letter.players.earlier.draws,
            turns: letter.turns.iter().map(number).collect(),
        }
    }

    fn into_letter(self) -> Result<Letter, Unreadable> {
        let (Ok(shape), Ok(rules)) = (self.shape.parse(), self.rules.parse()) else {
            return Err(Unreadable::Newer);
        };
        let board = Board::new(shape, rules).map_err(|_| Unreadable::Newer)?;
        let cell = |index: u16| board.shape().cell(index.into()).ok_or(Unreadable::Illegal);
        let opening: Result<Vec<_>, _> = self.opening.into_iter().map(cell).collect();
        let setup = Setup::new(board).with_swap(self.has_swap);
        let setup = setup.with_aids(self.aids).with_opening(&opening?);
        let players = Series {
            earlier: Score {
                wins: self.wins,
                draws: self.draws,
            },
            ..Series::new(self.names)
        };
        let setup = setup.map_err(|_| Unreadable::Illegal)?;
        let mut letter = Letter::new(GameId::from_bits(self.id), setup, players);
        for number in self.turns {
            let turn = match number {
                RESIGN => Turn::Resign,
                TAKE_X => Turn::TakeX,
                _ => Turn::Move(cell(number - FIRST_CELL)?),
            };
            letter.play(turn).map_err(|_| Unreadable::Illegal)?;
        }
        Ok(letter)
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&word::write(MARK, &Written::of(self)))
    }
}

impl From<Letter> for String {
    fn from(letter: Letter) -> Self {
        letter.to_string()
    }
}

impl TryFrom<String> for Letter {
    type Error = Unreadable;

    fn try_from(text: String) -> Result<Self, Unreadable> {
        Ok(find_letters(&text)?.remove(0))
    }
}

/// The letters in the text, in order, and at least one. The first must be whole, since the rest may
/// only be older ones that it quotes.
pub fn find_letters(text: &str) -> Result<Vec<Letter>, Unreadable> {
    let text = word::letters_and_digits(text);
    let mut letters = Vec::new();
    let mut rest = text.as_str();
    while letters.len() < MOST_LETTERS
        && let Some(read) = word::next(MARK, &mut rest)
    {
        match read
            .map_err(Unreadable::from)
            .and_then(Written::into_letter)
        {
            Ok(letter) => letters.push(letter),
            Err(why) if letters.is_empty() => return Err(why),
            Err(_) => break,
        }
    }
    if letters.is_empty() {
        return Err(Unreadable::Missing);
    }
    Ok(letters)
}

/// Whether the text is meant as a message, whole or not.
pub fn has_letter(text: &str) -> bool {
    !matches!(find_letters(text), Err(Unreadable::Missing))
}

/// The address of the page that a letter came as a link to.
pub fn page_in(text: &str) -> Option<&str> {
    let (before, _) = text.split_once(&format!("#{MARK}"))?;
    let address = &before[before.rfind("https://").max(before.rfind("http://"))?..];
    let is_plain = address.chars().all(|c| c.is_ascii_graphic());
    (is_plain && address.len() <= LONGEST_ADDRESS).then_some(address)
}
