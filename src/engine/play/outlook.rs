//! How games between average players end on every board, so that a custom game that is no contest
//! can be told apart before it is played.

use std::{fmt, sync::LazyLock};

use super::{
    arena::{Tally, play_levels},
    level::Level,
};
use crate::{
    engine::data::{
        asset::{Asset, asset},
        format::{self, DataError},
    },
    rules::{Board, Goal, Placement, Player, Position, Rules, Shape},
};

const KIND: &str = "outlooks";
const FILE: Asset = asset!("outlooks.txt");
/// The share of games that must end one way for the game to be no contest.
const FOREGONE: f64 = 0.9;

/// X's results in self-play at level 3. Displayed as a plain sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook(pub Tally);

impl Outlook {
    pub fn built_in(board: Board) -> Option<Self> {
        let known = Outlooks::built_in().0.iter().find(|(it, _)| *it == board);
        known.map(|&(_, outlook)| outlook)
    }
}

impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(tally) = *self;
        let games = tally.games();
        let is_usual = |count: u32| f64::from(count) >= FOREGONE * f64::from(games);
        if is_usual(tally.draws) {
            let draws = tally.draws;
            return write!(
                f,
                "A dead draw: between average players, {draws} of {games} games were drawn."
            );
        }
        for (side, wins) in [("first", tally.wins), ("second", tally.losses)] {
            if is_usual(wins) {
                return write!(
                    f,
                    "A foregone win: between average players, the {side} player won {wins} of {games} games."
                );
            }
        }
        let score = (100.0 * tally.score()).round();
        write!(
            f,
            "Between average players, the first player scores about {score}%."
        )
    }
}

/// One for each board. Displayed as its file.
pub struct Outlooks(Vec<(Board, Outlook)>);

impl Outlooks {
    pub fn built_in() -> &'static Self {
        static READ: LazyLock<Outlooks> = LazyLock::new(|| FILE.read(read));
        &READ
    }

    pub fn measure(games: u64) -> Self {
        let measure = |board: Board| {
            let mut tally = Tally::default();
            for seed in 0..games {
                let start = &mut Position::new(board);
                tally.record(play_levels(start, [Level::AVERAGE; 2], 0, seed), Player::X);
            }
            (board, Outlook(tally))
        };
        Self(every_board().into_iter().map(measure).collect())
    }
}

impl fmt::Display for Outlooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format::write_table_header(
            f,
            KIND,
            "The board, the rules, and X's wins, draws and losses at level 3",
        )?;
        for (board, Outlook(tally)) in &self.0 {
            writeln!(f, "{} {} {}", board.shape(), board.rules(), tally.fields())?;
        }
        Ok(())
    }
}

fn every_board() -> Vec<Board> {
    let mut boards = Vec::new();
    for shape in Shape::all() {
        for &goal in Goal::ALL {
            for &placement in Placement::ALL {
                let rules = Rules::new(goal).with_placement(placement);
                let both = [rules, rules.with_no_centre(true)];
                boards.extend(both.into_iter().flat_map(|rules| Board::new(shape, rules)));
            }
        }
    }
    boards
}

fn read(text: &str) -> Result<Outlooks, DataError> {
    let mut outlooks = Vec::new();
    for row in format::read_table(text, KIND)? {
        let [shape, rules, results @ ..] = row.fields::<5>()?;
        let board =
            Board::new(row.parse(shape)?, row.parse(rules)?).map_err(|error| row.error(error))?;
        outlooks.push((board, Outlook(Tally::read(&row, results)?)));
    }
    Ok(Outlooks(outlooks))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_has_an_outlook() {
        let known: Vec<Board> = Outlooks::built_in()
            .0
            .iter()
            .map(|&(board, _)| board)
            .collect();
        assert_eq!(known, every_board());
        assert_eq!(Outlooks::built_in().to_string(), FILE.text);
    }

    #[test]
    fn a_game_that_is_no_contest_is_called_so() {
        for (shape, rules, start) in [
            ("4x4", "classic", "A dead draw"),
            ("5x5", "classic", "A dead draw"),
            ("5x5x5", "classic", "A dead draw"),
            ("3x3x3", "gravity", "A foregone win"),
            ("3x3x3x3", "gravity", "A foregone win"),
            ("4x4x4", "gravity", "Between average players"),
        ] {
            let board = Board::new(shape.parse().unwrap(), rules.parse().unwrap()).unwrap();
            let sentence = Outlook::built_in(board).unwrap().to_string();
            assert!(sentence.starts_with(start), "{shape} {rules}: {sentence}");
        }
    }
}
