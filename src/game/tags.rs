//! How a game file's tags hold what its moves cannot. `docs/files.md` lists them.

use std::time::Duration;

use super::{Clocks, Contestant, Controller, Ending, Game, Score, Series, Setup, TimeLeft};
use crate::{
    record::{Record, cell_name, result_text},
    rules::{Outcome, Player},
};

const CONTROLLERS: [&str; 2] = ["XPlayer", "OPlayer"];
const CLOCKS: [&str; 2] = ["XClock", "OClock"];
const CLOCK_HISTORY: &str = "ClockHistory";
const TIME_CONTROL: &str = "TimeControl";
const OPENING: &str = "OpeningMoves";
const SWAP: &str = "Swap";
const CHOICES: [(Option<Player>, &str); 3] = [
    (None, "open"),
    (Some(Player::X), "chose X"),
    (Some(Player::O), "chose O"),
];
pub(super) const RATED: &str = "Rated";
const SCORE: &str = "MatchScore";
const TERMINATION: &str = "Termination";
const FULL_GAME: &str = "FullGame";
const FULL_TERMINATION: &str = "FullTermination";
const TERMINATIONS: [(Ending, &str); 4] = [
    (Ending::Resignation, "resignation"),
    (Ending::Time, "time forfeit"),
    (Ending::Absence, "abandoned"),
    (Ending::Agreement, "agreement"),
];

fn set(record: &mut Record, name: &str, value: Option<impl ToString>) {
    match value {
        Some(value) => _ = record.set_tag(name, &value.to_string()),
        None => record.remove_tag(name),
    }
}

pub(super) fn write_heading(record: &mut Record, setup: &Setup, series: &Series<Contestant>) {
    Player::BOTH
        .into_iter()
        .for_each(|side| write_contestant(record, side, &series.seats[side.index()]));
    set(record, TIME_CONTROL, setup.clock());
    set(
        record,
        OPENING,
        Some(setup.opening().len()).filter(|&moves| moves > 0),
    );
    write_score(record, series.earlier);
}

fn write_score(
    record: &mut Record,
    score @ Score {
        wins: [x, o],
        draws,
    }: Score,
) {
    set(
        record,
        SCORE,
        (score != Score::default()).then(|| format!("{x}-{o}-{draws}")),
    );
}

fn read_score(record: &Record) -> Option<Score> {
    let counts: Vec<u32> = record
        .tag(SCORE)?
        .split('-')
        .map(|count| count.trim().parse().ok())
        .collect::<Option<_>>()?;
    <[u32; 3]>::try_from(counts)
        .ok()
        .map(|[x, o, draws]| Score {
            wins: [x, o],
            draws,
        })
}

pub(super) fn write_choice(record: &mut Record, game: &Game) {
    if let Some((_, words)) = CHOICES
        .iter()
        .find(|(choice, _)| game.setup().has_swap() && *choice == game.choice())
    {
        record.set_tag(SWAP, words);
    }
}

/// A file names the players by the sides that they ended on, which the swap may have exchanged.
pub(super) fn exchange_sides(record: &mut Record, game: &Game) {
    if game.final_side(Player::X) != Player::X {
        for names in [["X", "O"], CONTROLLERS] {
            let [x, o] = names.map(|name| record.tag(name).map(str::to_owned));
            names
                .into_iter()
                .zip([o, x])
                .for_each(|(name, value)| set(record, name, value));
        }
        if let Some(Score {
            wins: [x, o],
            draws,
        }) = read_score(record)
        {
            write_score(
                record,
                Score {
                    wins: [o, x],
                    draws,
                },
            );
        }
    }
}

pub(super) fn write_contestant(record: &mut Record, side: Player, contestant: &Contestant) {
    record.set_tag(&side.to_string(), &contestant.name);
    set(
        record,
        CONTROLLERS[side.index()],
        Some(contestant.controller).filter(|&who| who != Controller::Human),
    );
}

pub(super) fn read_series(record: &Record) -> Series<Contestant> {
    let contestant = |side: Player| {
        let controller = record
            .tag(CONTROLLERS[side.index()])
            .and_then(|who| who.parse().ok())
            .unwrap_or_default();
        Contestant::new(
            record.tag(&side.to_string()).unwrap_or_default(),
            controller,
            side,
        )
    };
    Series {
        earlier: read_score(record).unwrap_or_default(),
        ..Series::new(Player::BOTH.map(contestant))
    }
}

/// With `is_undone`, the two clock tags are those of an earlier step.
pub(super) fn read_game(record: &Record, is_undone: bool) -> Game {
    let (position, control) = (
        record.position(),
        record
            .tag(TIME_CONTROL)
            .and_then(|control| control.parse().ok()),
    );
    let swap = CHOICES.iter().find(|(_, words)| {
        record
            .tag(SWAP)
            .is_some_and(|tag| tag.eq_ignore_ascii_case(words))
    });
    let plain = Setup::new(position.board())
        .with_clock(control)
        .with_swap(swap.is_some());
    let opening = record
        .tag(OPENING)
        .and_then(|count| position.moves().get(..count.parse().ok()?));
    let setup = opening
        .and_then(|moves| plain.clone().with_opening(moves).ok())
        .unwrap_or(plain);

    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let pair = |text: &str| {
        text.split_once('/')
            .and_then(|(x, o)| Some([seconds(x)?, seconds(o)?]))
    };
    let history = record
        .tag(CLOCK_HISTORY)
        .and_then(|pairs| pairs.split_whitespace().map(pair).collect());
    let mut history: Vec<TimeLeft> = history.unwrap_or_default();
    let initial = control.map(|control| control.initial()).unwrap_or_default();
    let tagged = CLOCKS.map(|tag| record.tag(tag).and_then(seconds).unwrap_or(initial));
    let at_the_very_end = history.pop();
    let left = at_the_very_end.filter(|_| is_undone).unwrap_or(tagged);
    let game = Game::resume(
        setup,
        position.clone(),
        read_result(record),
        Clocks { history, left },
    );
    game.with_choice(swap.and_then(|&(choice, _)| choice))
}

pub(super) fn read_result(record: &Record) -> Option<(Outcome, Ending)> {
    let is_named = |name: &str| {
        record
            .tag(TERMINATION)
            .is_some_and(|tag| tag.eq_ignore_ascii_case(name))
    };
    let declared = TERMINATIONS
        .iter()
        .find(|(_, name)| is_named(name))
        .map_or(Ending::Resignation, |&(why, _)| why);
    Some((
        record.outcome()?,
        if record.position().outcome().is_some() {
            Ending::Board
        } else {
            declared
        },
    ))
}

pub(super) fn write_termination(record: &mut Record, result: Option<(Outcome, Ending)>) {
    let named = TERMINATIONS
        .iter()
        .find(|&&(why, _)| result.is_some_and(|(_, ending)| ending == why));
    set(record, TERMINATION, named.map(|(_, name)| name));
}

pub(super) fn write_clocks(record: &mut Record, Clocks { history, left }: &Clocks) {
    write_time_left(record, *left);
    let pair = |[x, o]: &TimeLeft| format!("{:.1}/{:.1}", x.as_secs_f64(), o.as_secs_f64());
    let pairs: Vec<String> = history.iter().chain([left]).map(pair).collect();
    set(
        record,
        CLOCK_HISTORY,
        pairs
            .iter()
            .any(|pair| *pair != pairs[0])
            .then(|| pairs.join(" ")),
    );
}

fn write_time_left(record: &mut Record, left: TimeLeft) {
    CLOCKS
        .iter()
        .zip(left)
        .for_each(|(tag, left)| _ = record.set_tag(tag, &format!("{:.1}", left.as_secs_f64())));
}

pub(super) fn remove_clocks(record: &mut Record) {
    CLOCKS
        .into_iter()
        .chain([TIME_CONTROL, CLOCK_HISTORY])
        .for_each(|tag| record.remove_tag(tag));
}

/// Cuts a whole game's record back to the game's present step, and keeps the rest in tags.
///
/// The tag holds every move and not only the undone ones, so that it cannot be misread once a
/// program that knows nothing of it has changed the game.
pub(super) fn undo_to(record: &mut Record, game: &Game) {
    let mut words: Vec<String> = Vec::new();
    for (ply, &cell) in game.moves().iter().enumerate() {
        words.push(cell_name(game.setup().board().shape(), cell));
        words.extend(
            record
                .comments_after(ply + 1)
                .filter(|_| ply >= game.step())
                .map(|text| format!("{{{text}}}")),
        );
    }
    words.extend(
        record
            .outcome()
            .map(|outcome| result_text(Some(outcome)).to_owned()),
    );
    record.set_tag(FULL_GAME, &words.join(" "));
    if record.outcome().is_some() {
        record.rename_tag(TERMINATION, FULL_TERMINATION);
    }
    record.truncate(game.step());
    game.clocks()
        .into_iter()
        .for_each(|clocks| write_time_left(record, clocks.history[game.step()]));
}

/// The whole game's record, if this one was cut back by [`undo_to`].
pub(super) fn read_full_game(shown: &Record) -> Option<Record> {
    let full = Record::from_moves(shown.position().board(), shown.tag(FULL_GAME)?).ok()?;
    let undone = full
        .position()
        .moves()
        .strip_prefix(shown.position().moves())
        .filter(|_| shown.outcome().is_none())?;
    let mut record = shown.clone();
    for &cell in undone {
        record.play(cell).ok()?;
        full.comments_after(record.position().moves().len())
            .for_each(|text| record.add_comment(text));
    }
    full.outcome()
        .into_iter()
        .for_each(|outcome| record.declare(outcome));
    record.remove_tag(FULL_GAME);
    record.rename_tag(FULL_TERMINATION, TERMINATION);
    Some(record)
}
