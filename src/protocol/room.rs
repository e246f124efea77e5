//! The rules of a room: who holds the seats, and what they may do.

use std::time::Duration;

use super::{Intent, Offer, OfferKind, PeerId, Token, intent::Refusal};
use crate::{
    game::{Ending, Game, Series, Setup, Time},
    rules::{Board, Cell, IllegalMove, Player, Shape},
};

#[derive(Clone, Debug)]
pub(super) struct Holder {
    pub name: String,
    /// The web game has none, and holds its seat only while it is connected.
    pub token: Option<Token>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Presence {
    /// Nobody has sat here since the room was made, or since the server started.
    #[default]
    Awaited,
    Here(PeerId),
    GoneSince(Time),
}

#[derive(Debug, Default)]
pub(super) struct Seat {
    pub holder: Option<Holder>,
    pub presence: Presence,
}

impl Seat {
    pub fn token(&self) -> Option<Token> {
        self.holder.as_ref()?.token
    }

    pub fn peer(&self) -> Option<PeerId> {
        match self.presence {
            Presence::Here(peer) => Some(peer),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(super) struct Room {
    pub game: Game,
    pub series: Series<Seat>,
    pub offer: Option<Offer>,
    /// Rises with each move, takeback, forfeit and new game.
    pub revision: u64,
    /// The revision at which this game began.
    pub first_revision: u64,
}

impl Room {
    pub fn new(setup: Setup) -> Self {
        let series = Series::new(Default::default());
        Self { game: Game::new(setup), series, offer: None, revision: 0, first_revision: 0 }
    }

    pub fn shape(&self) -> Shape {
        self.game.setup().board().shape()
    }

    pub fn seat(&self, player: Player) -> &Seat {
        self.series.seat(player, &self.game)
    }

    fn find_seat(&self, wanted: impl Fn(&Seat) -> bool) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| wanted(self.seat(player)))
    }

    pub fn side_of(&self, peer: PeerId) -> Option<Player> {
        self.find_seat(|seat| seat.peer() == Some(peer))
    }

    /// The seat that this token holds, or else a free one.
    pub fn seat_for(&self, token: Option<Token>) -> Option<Player> {
        let own = token.and_then(|token| self.find_seat(|seat| seat.token() == Some(token)));
        own.or_else(|| self.find_seat(|seat| seat.holder.is_none()))
    }

    /// Returns the connection that had the seat until now.
    pub fn sit(&mut self, player: Player, holder: Holder, peer: PeerId, now: Time) -> Option<PeerId> {
        let replaced = self.seat(player).peer();
        *self.series.seat_mut(player, &self.game) = Seat { holder: Some(holder), presence: Presence::Here(peer) };
        // Absence counts only while somebody waits, or the first back after an outage could claim at once.
        let other = self.series.seat_mut(player.opponent(), &self.game);
        let is_missed = other.holder.is_some() || other.presence != Presence::Awaited;
        if replaced.is_none() && other.peer().is_none() && is_missed {
            other.presence = Presence::GoneSince(now);
        }
        self.run_clock(now);
        replaced
    }

    pub fn leave(&mut self, peer: PeerId, now: Time) {
        let Some(player) = self.side_of(peer) else { return };
        let seat = self.series.seat_mut(player, &self.game);
        seat.presence = Presence::GoneSince(now);
        if seat.holder.take_if(|holder| holder.token.is_none()).is_some() {
            self.offer = None;
        }
    }

    /// How long until this player's opponent may claim the game.
    pub fn forfeits_in(&self, player: Player, absence: Duration, now: Time) -> Option<Duration> {
        match self.seat(player).presence {
            Presence::GoneSince(since) if self.game.result().is_none() => Some((since + absence).saturating_sub(now)),
            _ => None,
        }
    }

    pub fn drop_flag(&mut self, now: Time) {
        if self.game.drop_flag(now) {
            self.advance(now);
        }
    }

    /// A refused intent changes nothing.
    pub fn apply(
        &mut self,
        player: Player,
        intent: Intent,
        revision: u64,
        absence: Duration,
        now: Time,
    ) -> Result<(), Refusal> {
        // A resignation should not fail because it crossed a move, but must never reach the next game.
        let oldest = match intent {
            Intent::Move(_) | Intent::Choose(_) => self.revision,
            Intent::Offer(OfferKind::Takeback) | Intent::Accept(OfferKind::Takeback) => self.revision,
            _ => self.first_revision,
        };
        if !(oldest..=self.revision).contains(&revision) {
            return Err(Refusal::Stale);
        }
        let is_offered = |kind: OfferKind| self.offer == Some(Offer { kind, by: player.opponent() });
        match intent {
            Intent::Accept(OfferKind::Rematch) | Intent::Offer(OfferKind::Rematch)
                if is_offered(OfferKind::Rematch) =>
            {
                self.series.rematch(&self.game);
                self.restart(self.game.setup().clone(), now);
            }
            Intent::Offer(OfferKind::Rematch) => self.make_offer(OfferKind::Rematch, player)?,
            Intent::Decline(kind) => drop(self.offer.take_if(|offer| offer.kind == kind).ok_or(Refusal::NoOffer)?),
            Intent::Accept(OfferKind::Takeback) if is_offered(OfferKind::Takeback) => {
                self.take_back(player.opponent(), now)?;
            }
            Intent::Accept(_) => return Err(Refusal::NoOffer),
            _ if self.game.result().is_some() => return Err(IllegalMove::GameOver.into()),
            Intent::Move(cell) => self.play(player, cell, now)?,
            Intent::Choose(_) if !self.game.awaits_choice() => return Err(Refusal::NoChoice),
            Intent::Choose(_) if player != Player::O => return Err(Refusal::OutOfTurn),
            Intent::Choose(side) => {
                self.game.choose(Some(side), now);
                self.advance(now);
            }
            Intent::Offer(OfferKind::Takeback) => {
                self.last_move_by(player)?;
                self.make_offer(OfferKind::Takeback, player)?;
            }
            Intent::Resign => self.forfeit(player, Ending::Resignation, now),
            Intent::Claim => match self.forfeits_in(player.opponent(), absence, now) {
                Some(Duration::ZERO) => self.forfeit(player.opponent(), Ending::Absence, now),
                _ => return Err(Refusal::TooSoon),
            },
        }
        Ok(())
    }

    /// The web game's new game, which asks nobody and keeps the seats.
    pub fn reset(&mut self, shape: Option<Shape>, now: Time) {
        let setup = self.game.setup();
        let reshaped = |shape: Shape| Setup::new(Board::classic(shape)).with_clock(setup.clock());
        let setup = shape.filter(|&shape| shape != self.shape()).map_or_else(|| setup.clone(), reshaped);
        self.series.close(&self.game);
        self.restart(setup, now);
    }

    fn play(&mut self, player: Player, cell: Cell, now: Time) -> Result<(), Refusal> {
        self.game.to_move().filter(|&mover| mover == player).ok_or(Refusal::OutOfTurn)?;
        self.game.play(cell, now)?;
        self.advance(now);
        Ok(())
    }

    fn make_offer(&mut self, kind: OfferKind, by: Player) -> Result<(), Refusal> {
        let opponent = self.seat(by.opponent()).holder.as_ref().ok_or(Refusal::NoOpponent)?;
        if kind == OfferKind::Takeback && opponent.token.is_none() {
            return Err(Refusal::NoTakebacks);
        }
        self.offer = Some(Offer { kind, by });
        Ok(())
    }

    /// How many moves came before this player's last. An opening stays, as does a move that a side was chosen by.
    fn last_move_by(&self, player: Player) -> Result<usize, Refusal> {
        let mut plies = self.game.first_step().max(self.game.choice().is_some().into())..self.game.moves().len();
        plies.rfind(|&ply| Player::at_ply(ply) == player).ok_or(Refusal::NothingToTakeBack)
    }

    fn take_back(&mut self, player: Player, now: Time) -> Result<(), Refusal> {
        self.game.seek(self.last_move_by(player)?);
        self.game.play_on(now);
        self.advance(now);
        Ok(())
    }

    fn forfeit(&mut self, loser: Player, ending: Ending, now: Time) {
        self.game.forfeit(loser, ending, now);
        self.advance(now);
    }

    fn restart(&mut self, setup: Setup, now: Time) {
        self.game = Game::new(setup);
        self.advance(now);
        self.first_revision = self.revision;
    }

    /// Follows every change to the game.
    fn advance(&mut self, now: Time) {
        self.revision += 1;
        self.offer = None;
        self.run_clock(now);
    }

    /// A clock waits for both players.
    fn run_clock(&mut self, now: Time) {
        if self.series.seats.iter().all(|seat| seat.presence != Presence::Awaited) {
            self.game.start_clock(now);
        }
    }
}
