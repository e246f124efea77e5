//! A game as a window holds it: the moves, the facts about them, and whatever else its file says.

use jiff::civil::DateTime;

use super::{
    Contestant, Controller, Game, GameId, GameInfo, Origin, PlayerAids, Rated, Score, Series,
    Setup, Status, StudyLink, Time,
    file::{self, Heading},
};
use crate::{record::Record, rules::Player};

#[derive(Clone, Debug)]
pub struct Table {
    pub game: Game,
    pub info: GameInfo,
    heading: Heading,
}

impl Table {
    pub fn new(game: Game, info: GameInfo) -> Self {
        let heading = Heading::new(&info.players);
        Self {
            game,
            info,
            heading,
        }
    }

    pub fn between_people(setup: Setup) -> Self {
        let people = Player::BOTH.map(|side| Contestant::new("", Controller::Human, side));
        Self::new(Game::new(setup), GameInfo::new(Series::new(people)))
    }

    /// A game from a file, the clipboard or the library. Whatever the file says, it is only looked
    /// at until [`take_over`](Self::take_over).
    pub fn open(record: &Record) -> Self {
        let mut table = Self::restore(record);
        table.info.status = Status::Viewing;
        table
    }

    /// Reads what [`snapshot`](Self::snapshot) wrote. A tag that cannot be understood is kept, and
    /// has no effect.
    pub fn restore(record: &Record) -> Self {
        let (game, info, heading) = file::read(record);
        Self {
            game,
            info,
            heading,
        }
    }

    /// The game as it is on screen, with all that it takes to carry on from there. A running clock
    /// is written as it was when it started.
    pub fn snapshot(&self) -> Record {
        let mut record = file::write(&self.game, &self.info, &self.heading);
        file::write_status(&mut record, self.info.status);
        record
    }

    /// The line in play, to its end, with every other line as a variation.
    pub fn record(&self) -> Record {
        let mut game = self.game.clone();
        game.seek(game.last_step());
        file::write(&game, &self.info, &self.heading)
    }

    /// The same table, at the end of the game itself and not of a variation.
    pub fn as_played(&self) -> Self {
        Self {
            game: self.game.as_played(),
            info: self.info.clone(),
            heading: self.heading.clone(),
        }
    }

    /// The id, or for a game that has none, one that follows from its text.
    pub fn key(&self) -> GameId {
        let of_text = || {
            let mut record = self.as_played().record();
            record.remove_tag(file::STUDY);
            GameId::of_text(&record.to_string())
        };
        self.info.id.unwrap_or_else(of_text)
    }

    /// Whether `other` is a copy of this game with no move, comment or result that this one lacks.
    pub fn includes(&self, other: &Self) -> bool {
        if other.info.id.is_none()
            || other.key() != self.key()
            || !self.game.has_same_start(&other.game)
        {
            return false;
        }
        let mut joined = self.game.clone();
        joined.absorb(&other.game);
        let notes = |game: &Game| game.tree().map(|_, it| (it.comments.clone(), it.mark));
        let result = other.game.first_result();
        notes(&joined) == notes(&self.game)
            && (result.is_none() || result == self.game.first_result())
    }

    /// Makes this screen the owner of a game that it was looking at.
    pub fn take_over(&mut self) {
        if self.info.id.is_none() {
            // One unfinished file can be the start of any number of games.
            let is_finished = self.game.first_result().is_some();
            let id = if is_finished {
                self.key()
            } else {
                GameId::random()
            };
            self.info.id = Some(id);
            if self.info.origin == Origin::Screen && self.info.status == Status::Viewing {
                self.info.origin = Origin::File;
            }
        }
        self.info.status = Status::Playing;
    }

    /// The same, for a game that may not go on under its id. A file is then like one that had none,
    /// and anything else becomes a copy.
    pub fn take_over_as_new(&mut self) {
        if self.info.status == Status::Elsewhere || self.info.room_code().is_some() {
            *self = self.copy();
        } else {
            self.info.id = None;
            self.take_over();
            self.info.id = Some(GameId::random());
        }
    }

    /// Whether only a room's server can say how this game goes on.
    pub fn belongs_to_room(&self) -> bool {
        self.info.room_code().is_some() && self.game.first_result().is_none()
    }

    /// Another game that goes on from the position on screen, with the same players and no clock.
    pub fn copy(&self) -> Self {
        let mut record = self.snapshot();
        file::remove_identity_and_clocks(&mut record);
        let mut copy = Self::restore(&record);
        copy.game.play_on(Time::ZERO);
        copy.info = GameInfo {
            origin: Origin::Copy,
            rated: Rated::No,
            ..GameInfo::new(Series::new(self.info.players.seats.clone()))
        };
        copy
    }

    /// The same opening with sides swapped, and this game counted.
    pub fn rematch(&self) -> Self {
        let mut players = self.info.players.clone();
        players.rematch(&self.game);
        Self::new(Game::new(self.game.setup().clone()), GameInfo::new(players))
    }

    /// By seat, with this game counted once it is over. One game alone is not a match.
    pub fn match_score(&self) -> Option<Score> {
        let players = &self.info.players;
        (players.earlier != Score::default()).then(|| players.score(&self.game))
    }

    /// What is marked now, at a screen that is set to mark `screen`: the aids of the person to
    /// move, or of the one who waits for the computer. A finished game keeps nothing from anyone.
    pub fn aids(&self, screen: PlayerAids) -> PlayerAids {
        let mover = self.game.position().turn();
        let players = [mover, mover.opponent()].map(|side| self.player(side));
        let person = players.into_iter().find(|player| player.is_human());
        match (person, Contestant::aids_of_any(&self.info.players.seats)) {
            (Some(person), Some(any)) if self.game.result().is_none() => {
                person.aids.at_screen(screen, any)
            }
            _ => screen,
        }
    }

    /// Notes when the game began, in local time.
    pub fn begun_at(mut self, time: DateTime) -> Self {
        self.heading.set_start(time);
        self
    }

    /// Takes another copy's word for when the game began.
    pub fn keep_start_of(&mut self, other: &Self) {
        self.heading.keep_start_of(&other.heading);
    }

    /// As the file has it.
    pub fn date(&self) -> Option<&str> {
        self.heading.date()
    }

    /// What the file calls the game or its occasion.
    pub fn title(&self) -> Option<&str> {
        self.heading.title()
    }

    pub fn study_link(&self) -> Option<StudyLink> {
        self.heading.study_link(self.game.setup().board().shape())
    }

    pub fn link_to_study(&mut self, link: &StudyLink) {
        let shape = self.game.setup().board().shape();
        self.heading.set_study_link(shape, link);
    }

    pub fn is_study(&self) -> bool {
        self.info.origin == Origin::Study
    }

    /// Whether the file has a name for either player, if only one that stands in.
    pub fn names_players(&self) -> bool {
        self.heading.names_players()
    }

    /// Whoever holds a side at the present step.
    pub fn player(&self, side: Player) -> &Contestant {
        self.info.players.seat(side, &self.game)
    }

    /// Whoever holds a side at the last step.
    pub fn final_player(&self, side: Player) -> &Contestant {
        &self.info.players.seats[self.game.final_side(side).index()]
    }

    pub fn controller(&self, side: Player) -> Controller {
        self.player(side).controller
    }

    /// Puts someone else in a seat. A game that has begun is then not rated.
    pub fn hand_over(&mut self, side: Player, controller: Controller) {
        if controller == self.controller(side) {
            return;
        }
        let seat = self.game.starting_side(side);
        self.info.players.seats[seat.index()] = Contestant::new("", controller, seat);
        if self.info.rated == Rated::Yes {
            self.info.rated = Rated::No;
        }
    }

    /// Where an undo goes: back to a person's turn, if a person is playing.
    pub fn undo_step(&self) -> Option<usize> {
        (self.game.first_step()..self.game.step()).rfind(|&step| self.is_resting_place(step))
    }

    pub fn redo_step(&self) -> Option<usize> {
        let last = self.game.last_step();
        (self.game.step() + 1..=last).find(|&step| step == last || self.is_resting_place(step))
    }

    fn is_resting_place(&self, step: usize) -> bool {
        let is_human = |seat: Player| self.info.players.seats[seat.index()].is_human();
        let mover = self.game.position().mover_at(step);
        let seat = if step == 0 {
            mover
        } else {
            self.game.final_side(mover)
        };
        let is_persons_choice = step == 1 && self.game.setup().has_swap() && is_human(Player::O);
        is_human(seat) || is_persons_choice || !Player::BOTH.into_iter().any(is_human)
    }
}

impl Default for Table {
    fn default() -> Self {
        Self::between_people(Setup::default())
    }
}
