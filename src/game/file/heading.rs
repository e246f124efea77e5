//! The tags that a game came with.

use jiff::civil::DateTime;

use crate::{
    game::{Contestant, GameId, GameResult, Series, StudyLink},
    record::{Record, cell_name, parse_cell},
    rules::{Cell, Player, Shape},
};

const DATE: &str = "Date";
const TIME: &str = "Time";
pub const TITLE: &str = "Event";
pub const STUDY: &str = "StudyId";

#[derive(Clone, Debug, Default)]
pub struct Heading {
    /// In the file's order.
    pub(super) tags: Vec<(String, String)>,
    pub(super) termination: Option<Termination>,
}

/// How the file says that a line ended, in its own words or in none. It is kept while it is true.
#[derive(Clone, Debug)]
pub(super) struct Termination {
    pub moves: Vec<Cell>,
    pub result: Option<GameResult>,
    pub words: Option<String>,
}

impl Heading {
    /// A new game's file names both players, even if they gave no names.
    pub fn new(players: &Series<Contestant>) -> Self {
        let mut heading = Self::default();
        for side in Player::BOTH {
            heading.set(&side.to_string(), players.seats[side.index()].full_name());
        }
        heading
    }

    pub fn set_start(&mut self, time: DateTime) {
        self.set(DATE, time.date().to_string());
        self.set(TIME, time.strftime("%H:%M:%S").to_string());
    }

    pub fn keep_start_of(&mut self, other: &Self) {
        for name in [DATE, TIME] {
            if let Some(value) = other.get(name) {
                self.set(name, value.to_owned());
            }
        }
    }

    pub fn date(&self) -> Option<&str> {
        self.get(DATE)
    }

    pub fn title(&self) -> Option<&str> {
        self.get(TITLE)
    }

    pub fn study_link(&self, shape: Shape) -> Option<StudyLink> {
        let mut words = self.get(STUDY)?.split_whitespace();
        let study = GameId::from_hex(words.next()?)?;
        let before: Option<Vec<Cell>> = words.map(|it| parse_cell(shape, it).ok()).collect();
        before.map(|before| StudyLink { study, before })
    }

    pub fn set_study_link(&mut self, shape: Shape, link: &StudyLink) {
        let mut words = vec![link.study.to_string()];
        words.extend(link.before.iter().map(|&cell| cell_name(shape, cell)));
        self.set(STUDY, words.join(" "));
    }

    pub fn names_players(&self) -> bool {
        let mut sides = Player::BOTH.into_iter();
        sides.any(|side| self.get(&side.to_string()).is_some())
    }

    fn get(&self, name: &str) -> Option<&str> {
        let mut tags = self.tags.iter();
        let (_, value) = tags.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    fn set(&mut self, name: &str, value: String) {
        let mut tags = self.tags.iter_mut();
        match tags.find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value,
            None => self.tags.push((name.to_owned(), value)),
        }
    }
}

/// Sets a tag, or with `None` removes it.
pub(super) fn set_tag(record: &mut Record, name: &str, value: Option<impl ToString>) {
    match value {
        Some(value) => _ = record.set_tag(name, &value.to_string()),
        None => record.remove_tag(name),
    }
}

/// The value that `names` gives for `text`, in any letter case.
pub(super) fn named<T: Copy>(names: &[(T, &str)], text: Option<&str>) -> Option<T> {
    let text = text?.trim();
    let (value, _) = names
        .iter()
        .find(|(_, name)| name.eq_ignore_ascii_case(text))?;
    Some(*value)
}

pub(super) fn name_of<T: PartialEq>(
    names: &[(T, &'static str)],
    value: &T,
) -> Option<&'static str> {
    let (_, name) = names.iter().find(|(known, _)| known == value)?;
    Some(name)
}
