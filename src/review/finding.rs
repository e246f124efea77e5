//! The things that a review has to say, each about one position.

use super::phrases::Phrases;
use crate::{
    engine::{
        Value,
        coach::{Appraisal, Choice, PuzzleLength, Review, Slip, Verdict},
    },
    game::{Ending, Game, Names, Table},
    rules::{Cell, Outcome, Player},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// How many moves lead to the position.
    pub ply: usize,
    /// The move that was played there, if it was a slip.
    pub slip: Option<(Verdict, Appraisal)>,
    /// The engine's move.
    pub best: Appraisal,
    pub puzzle: Option<PuzzleLength>,
    pub decided_the_game: bool,
    pub sentence: String,
}

impl Finding {
    /// The move whose line the sentence is about.
    pub fn subject(&self) -> &Appraisal {
        self.punished().unwrap_or(&self.best)
    }

    /// Whether the move played is proven to lose, while the engine's is not.
    pub fn is_first_proven_loss(&self) -> bool {
        let played = self.slip.as_ref().map(|(_, played)| played.value);
        played == Some(Value::Loss) && self.best.value != Value::Loss
    }

    /// How many moves are on the board when it is shown. The move played is among them if the line
    /// that is drawn is its punishment.
    pub fn step(&self) -> usize {
        self.ply + usize::from(self.punished().is_some())
    }

    /// What it knows of a move, so that a second try at one says the same again.
    pub fn appraisal_of(&self, cell: Cell) -> Option<&Appraisal> {
        let played = self.slip.iter().map(|(_, played)| played);
        played.chain([&self.best]).find(|it| it.cell == cell)
    }

    /// Whether it is more than an opinion.
    pub fn is_proven(&self) -> bool {
        self.subject().value != Value::Unknown
    }

    fn punished(&self) -> Option<&Appraisal> {
        let (verdict, played) = self.slip.as_ref()?;
        (*verdict != Verdict::MissedWin && played.value == Value::Loss).then_some(played)
    }
}

/// How many moves a review leaves unjudged: a fair start, or the swap's first move, which is meant
/// to be even.
pub fn given_moves(game: &Game) -> usize {
    game.first_step().max(game.setup().has_swap().into())
}

/// In the order of play.
pub fn findings(review: &Review, table: &Table) -> Vec<Finding> {
    let of_slip = |slip: &Slip| Finding {
        ply: slip.ply,
        slip: Some((slip.verdict, slip.played.clone())),
        best: slip.better.clone(),
        puzzle: slip.puzzle,
        decided_the_game: slip.decided_the_game,
        sentence: in_words(table, slip.ply, |phrases| {
            about_slip(slip, review, &table.game, phrases)
        }),
    };
    let of_choice = |choice: &Choice, sentence: String| Finding {
        ply: choice.ply,
        slip: None,
        best: choice.best.clone(),
        puzzle: choice.puzzle,
        decided_the_game: false,
        sentence,
    };
    let mut findings: Vec<Finding> = review.slips.iter().map(of_slip).collect();
    if let Some(finish) = &review.finish {
        let words = |phrases: &Phrases| about_finish(finish, review, &table.game, phrases);
        findings.push(of_choice(finish, in_words(table, finish.ply, words)));
    }
    if let Some(next) = &review.next
        && let Some(sentence) = in_words(table, next.ply, |phrases| {
            about_ending(&next.best, &table.game, phrases)
        })
    {
        findings.push(of_choice(next, sentence));
    }
    findings.sort_by_key(|finding| finding.ply);
    findings
}

/// What to say of a review that has no findings.
pub fn without_findings(review: &Review) -> &'static str {
    if review.standings.len() == 1 {
        "There are no moves to review."
    } else if review.standings.iter().all(|&standing| standing == 0.0) {
        "Best play is a draw, and neither side let it go."
    } else {
        "The engine found no slip."
    }
}

fn in_words<T>(table: &Table, ply: usize, words: impl FnOnce(&Phrases) -> T) -> T {
    words(&Phrases {
        position: &table.game.position_after(ply),
        names: &Names::at(table, ply),
    })
}

fn about_slip(slip: &Slip, review: &Review, game: &Game, phrases: &Phrases) -> String {
    let Slip { played, better, .. } = slip;
    let mover = phrases.mover();
    let subject = format!(
        "{mover}'s move {}, {},",
        game.move_number(slip.ply),
        phrases.name(played.cell)
    );
    let [result, better_result] = [played, better].map(|appraisal| phrases.result(appraisal));
    let other = phrases.name(better.cell);
    match (slip.verdict, played.value, better.value) {
        (Verdict::Losing, ..) if slip.decided_the_game => format!(
            "{subject} was the losing move: it {result}. Better was {other}, which {better_result}."
        ),
        (Verdict::Losing, ..) => {
            format!("{subject} {result}. Better was {other}, which {better_result}.")
        }
        (Verdict::MissedWin, Value::Win | Value::Unknown, _) => {
            format!("{subject} missed {}.", phrases.win_by(better))
        }
        (Verdict::MissedWin, Value::Draw, _) => {
            format!(
                "{subject} missed {}, and only draws.",
                phrases.win_by(better)
            )
        }
        (Verdict::MissedWin, Value::Loss, _) => {
            format!(
                "{subject} missed {}, and loses against best play.",
                phrases.win_by(better)
            )
        }
        (Verdict::GaveWin, _, Value::Loss) if was_lost(slip, review, game) => format!(
            "{subject} {result}. The game was already lost against best play, but {other} fights on."
        ),
        (Verdict::GaveWin, ..) => {
            format!("{subject} {result}. Better was {other}, which stops that.")
        }
        (Verdict::Doubtful, Value::Loss, Value::Loss) => format!(
            "{subject} {result}. The game was already lost against best play, but {other} holds out \
             longer."
        ),
        (Verdict::Doubtful, Value::Loss, _) => {
            format!("{subject} {result}. The engine prefers {other}, which {better_result}.")
        }
        (Verdict::Doubtful, _, Value::Win) => format!(
            "{subject} passed over {}. The engine found no win after it.",
            phrases.win_by(better)
        ),
        (Verdict::Doubtful, ..) => format!(
            "{subject} looks doubtful to the engine, which prefers {other}. That is only its opinion."
        ),
    }
}

fn was_lost(slip: &Slip, review: &Review, game: &Game) -> bool {
    let lost = match game.position().mover_at(slip.ply) {
        Player::X => -1.0,
        Player::O => 1.0,
    };
    review.standings[slip.ply] == lost
}

fn about_finish(finish: &Choice, review: &Review, game: &Game, phrases: &Phrases) -> String {
    let since = match review.decided_at.unwrap_or(finish.ply) {
        0 | 1 => "from the first move".to_owned(),
        ply => format!("from move {} on", game.move_number(ply)),
    };
    format!(
        "{} had a forced win {since}, and never let it go. At move {} it was {}.",
        phrases.mover(),
        game.move_number(finish.ply),
        phrases.win_by(&finish.best)
    )
}

/// Of a game that stopped before the board ended it. `best` is the move that would have come next.
fn about_ending(best: &Appraisal, game: &Game, phrases: &Phrases) -> Option<String> {
    let mover = phrases.position.turn();
    let winner = match best.value {
        Value::Win => Some((mover, phrases.win_by(best))),
        Value::Loss => {
            let [win, defence] = [phrases.win(best.length, None), phrases.name(best.cell)];
            Some((mover.opponent(), format!("{win}, even after {defence}")))
        }
        Value::Draw | Value::Unknown => None,
    };
    let Some((Outcome::Win(declared), ending)) = game.result() else {
        let (side, win) = winner?;
        let name = phrases.names.of(side);
        return Some(match game.result() {
            Some(_) => format!("{name} agreed to a draw with {win}."),
            None => format!("In the last position, {name} has {win}."),
        });
    };
    let loser = phrases.names.of(declared.opponent());
    let gave_up = match ending {
        Ending::Time => "ran out of time",
        Ending::Absence => "left",
        _ => "resigned",
    };
    let next = format!("{}'s {}", phrases.mover(), phrases.name(best.cell));
    Some(match winner {
        Some((side, win)) if side != declared => format!("{loser} {gave_up} with {win}."),
        Some((side, win)) => {
            format!(
                "{loser} {gave_up} in a lost position: {} had {win}.",
                phrases.names.of(side)
            )
        }
        None if best.value == Value::Draw => {
            format!("{loser} {gave_up} in a position that best play draws, as after {next}.")
        }
        None => format!(
            "{loser} {gave_up}, but the engine finds no forced loss. It would go on with {next}."
        ),
    })
}
