//! The tags for a game's identity and its players.

use super::{
    clocks,
    heading::{STUDY, name_of, named, set_tag},
    lines::{OPENING, SWAP},
};
use crate::{
    game::{
        Contestant, Controller, Game, GameId, GameInfo, Origin, PlayerAids, Rated, Score, Series,
        Status,
    },
    record::Record,
    rules::Player,
};

const ID: &str = "Id";
const ORIGIN: &str = "Origin";
const ROOM: &str = "Room";
const ROUND: &str = "Round";
const RATED: &str = "Rated";
const STATE: &str = "State";
const SCORE: &str = "MatchScore";
const CONTROLLERS: [&str; 2] = ["XPlayer", "OPlayer"];
const AIDS: [&str; 2] = ["XAids", "OAids"];

const RATED_NAMES: [(Rated, &str); 2] = [(Rated::Yes, "yes"), (Rated::No, "no")];
const STATE_NAMES: [(Status, &str); 2] = [(Status::Paused, "paused"), (Status::Viewing, "viewing")];

/// Takes the status out of the tags, since it is about one screen and should go no further.
pub(super) fn read_info(record: &mut Record, game: &Game) -> GameInfo {
    let status = named(&STATE_NAMES, record.tag(STATE));
    if status.is_some() {
        record.remove_tag(STATE);
    }
    let players = Series {
        earlier: read_score(record).unwrap_or_default(),
        ..Series::new(Player::BOTH.map(|side| read_contestant(record, side)))
    };
    GameInfo {
        id: read_id(record),
        origin: read_origin(record),
        players: players.reordered_for(game),
        rated: read_rated(record),
        status: status.unwrap_or(Status::Playing),
    }
}

pub(super) fn write_info(record: &mut Record, info: &GameInfo, game: &Game) {
    // A file names the players by the sides that they ended on, which the swap may have exchanged.
    let players = info.players.clone().reordered_for(game);
    for side in Player::BOTH {
        write_contestant(record, side, &players.seats[side.index()]);
    }
    if read_score(record).unwrap_or_default() != players.earlier {
        write_score(record, players.earlier);
    }
    if read_rated(record) != info.rated {
        set_tag(record, RATED, name_of(&RATED_NAMES, &info.rated));
    }
    if read_origin(record) != info.origin {
        write_origin(record, &info.origin);
    }
    if read_id(record) != info.id {
        set_tag(record, ID, info.id);
    }
}

pub fn write_status(record: &mut Record, status: Status) {
    if let Some(name) = name_of(&STATE_NAMES, &status) {
        record.set_tag(STATE, name);
    }
}

pub fn remove_identity_and_clocks(record: &mut Record) {
    for name in [ID, ROOM, ROUND] {
        record.remove_tag(name);
    }
    clocks::remove(record);
}

/// Leaves the tags that say who played and when, and drops those that only a game in play needs.
pub fn make_study(record: &mut Record, id: GameId) {
    remove_identity_and_clocks(record);
    for name in [RATED, SCORE, AIDS[0], AIDS[1], OPENING, SWAP, STUDY] {
        record.remove_tag(name);
    }
    write_origin(record, &Origin::Study);
    record.set_tag(ID, &id.to_string());
}

/// Another program's id may be any text.
fn read_id(record: &Record) -> Option<GameId> {
    let text = record.tag(ID)?.trim();
    if matches!(text, "" | "?") {
        return None;
    }
    Some(GameId::from_hex(text).unwrap_or_else(|| GameId::of_text(text)))
}

fn read_rated(record: &Record) -> Rated {
    match record.tag(RATED) {
        None => Rated::Undecided,
        text => named(&RATED_NAMES, text).unwrap_or(Rated::No),
    }
}

fn read_origin(record: &Record) -> Origin {
    let round = record.tag(ROUND).and_then(|it| it.trim().parse().ok());
    if let (Some(code), Some(round)) = (record.tag(ROOM), round) {
        let code = code.to_owned();
        return Origin::Room { code, round };
    }
    match record.tag(ORIGIN) {
        Some("file") => Origin::File,
        Some("copy") => Origin::Copy,
        Some("study") => Origin::Study,
        _ => Origin::Screen,
    }
}

fn write_origin(record: &mut Record, origin: &Origin) {
    match origin {
        Origin::Screen => record.remove_tag(ORIGIN),
        // Another program's tag of this name is worth more than ours, on which nothing rests.
        Origin::File if record.tag(ORIGIN).is_some() => {}
        Origin::File => _ = record.set_tag(ORIGIN, "file"),
        Origin::Copy => _ = record.set_tag(ORIGIN, "copy"),
        Origin::Study => _ = record.set_tag(ORIGIN, "study"),
        Origin::Room { code, round } => {
            record.set_tag(ROOM, code);
            record.set_tag(ROUND, &round.to_string());
        }
    }
}

fn read_contestant(record: &Record, side: Player) -> Contestant {
    let aids = record.tag(AIDS[side.index()]);
    Contestant {
        aids: aids
            .and_then(|it| it.parse().ok())
            .unwrap_or(PlayerAids::ALL),
        ..read_identity(record, side)
    }
}

/// A name that only stands in for one, like "Player 2", is read as no name.
fn read_identity(record: &Record, side: Player) -> Contestant {
    let controller = record.tag(CONTROLLERS[side.index()]);
    let controller = controller
        .and_then(|it| it.parse().ok())
        .unwrap_or_default();
    let name = record.tag(&side.to_string()).unwrap_or_default();
    for first_side in [side, side.opponent()] {
        let nameless = Contestant::new("", controller, first_side);
        if nameless.full_name() == name {
            return nameless;
        }
    }
    Contestant::new(name, controller, side)
}

fn write_contestant(record: &mut Record, side: Player, contestant: &Contestant) {
    let written = read_contestant(record, side);
    if written.controller != contestant.controller {
        let computer = Some(contestant.controller).filter(|&it| it != Controller::Human);
        set_tag(record, CONTROLLERS[side.index()], computer);
    }
    if written.controller != contestant.controller || written.full_name() != contestant.full_name()
    {
        record.set_tag(&side.to_string(), &contestant.full_name());
    }
    if written.aids != contestant.aids {
        let fewer = Some(contestant.aids).filter(|&aids| aids != PlayerAids::ALL);
        set_tag(record, AIDS[side.index()], fewer);
    }
}

fn read_score(record: &Record) -> Option<Score> {
    let counts: Vec<&str> = record.tag(SCORE)?.split('-').map(str::trim).collect();
    let [x, o, draws] = counts[..] else {
        return None;
    };
    Some(Score {
        wins: [x.parse().ok()?, o.parse().ok()?],
        draws: draws.parse().ok()?,
    })
}

fn write_score(record: &mut Record, score: Score) {
    let [x, o] = score.wins;
    let text = format!("{x}-{o}-{}", score.draws);
    set_tag(record, SCORE, (score != Score::default()).then_some(text));
}
