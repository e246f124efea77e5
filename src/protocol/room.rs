//! The rules of a room: who holds the seats, and what they may do.

use std::time::Duration;

use super::{
    Intent, Offer, OfferKind, PeerId, Token,
    intent::Refusal,
    seat::{Holder, Presence, Seat},
};
use crate::{
    game::{Ending, Game, Score, Series, Setup, Time},
    rules::{Board, Cell, IllegalMove, Player, Shape},
};

#[derive(Debug)]
pub(super) struct Room {
    /// Tells this room from any other with its code, wherever its server is listening.
    pub identity: u64,
    pub game: Game,
    pub series: Series<Seat>,
    pub offer: Option<Offer>,
    /// The settings of the last offer to change them.
    pub proposal: Option<Box<Setup>>,
    /// Rises with each move, takeback, forfeit and new game.
    pub revision: u64,
    /// The revision at which this game began.
    pub first_revision: u64,
    /// When the revision last rose.
    pub advanced_at: Time,
}

impl Room {
    pub fn new(identity: u64, game: Game, series: Series<Seat>) -> Self {
        let (offer, proposal) = (None, None);
        Self {
            identity,
            game,
            series,
            offer,
            proposal,
            revision: 0,
            first_revision: 0,
            advanced_at: Time::ZERO,
        }
    }

    pub fn shape(&self) -> Shape {
        self.game.setup().board().shape()
    }

    pub fn seat(&self, player: Player) -> &Seat {
        self.series.seat(player, &self.game)
    }

    pub fn seat_mut(&mut self, player: Player) -> &mut Seat {
        self.series.seat_mut(player, &self.game)
    }

    fn find_seat(&self, wanted: impl Fn(&Seat) -> bool) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| wanted(self.seat(player)))
    }

    pub fn side_of(&self, peer: PeerId) -> Option<Player> {
        self.find_seat(|seat| seat.peer() == Some(peer))
    }

    /// The seat that this token holds, or else a free one: by choice the one `wanted`, or else one
    /// left by its like.
    pub fn seat_for(
        &self,
        token: Option<Token>,
        wanted: Option<Player>,
        likeness: Option<u64>,
    ) -> Option<Player> {
        let own = token.and_then(|token| self.find_seat(|seat| seat.token() == Some(token)));
        let free = Player::BOTH
            .into_iter()
            .filter(|&side| self.seat(side).holder.is_none());
        own.or(free.min_by_key(|&side| (Some(side) != wanted, self.seat(side).likeness != likeness)))
    }

    /// Returns the connection that had the seat until now.
    pub fn sit(
        &mut self,
        player: Player,
        holder: Holder,
        peer: PeerId,
        now: Time,
    ) -> Option<PeerId> {
        let seat = self.seat_mut(player);
        let replaced = seat.peer();
        (seat.holder, seat.presence) = (Some(holder), Presence::Here(peer));
        // Absence counts only while somebody waits, or the first back after an outage could claim
        // at once.
        let other = self.seat_mut(player.opponent());
        let is_missed = other.holder.is_some() || other.presence != Presence::Awaited;
        if replaced.is_none() && other.peer().is_none() && is_missed {
            other.presence = Presence::GoneSince(now);
        }
        self.run_clock(now);
        replaced
    }

    /// Returns whether the peer had a seat.
    pub fn leave(&mut self, peer: PeerId, now: Time) -> bool {
        let Some(player) = self.side_of(peer) else {
            return false;
        };
        let seat = self.seat_mut(player);
        seat.presence = Presence::GoneSince(now);
        if seat
            .holder
            .take_if(|holder| holder.token.is_none())
            .is_some()
        {
            self.offer = None;
        }
        true
    }

    /// How long until this player's opponent may claim the game. Only time away on their own turn
    /// counts.
    pub fn forfeits_in(&self, player: Player, absence: Duration, now: Time) -> Option<Duration> {
        let Presence::GoneSince(since) = self.seat(player).presence else {
            return None;
        };
        (self.game.to_move() == Some(player))
            .then(|| (since.max(self.advanced_at) + absence).saturating_sub(now))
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
        // A resignation should not fail because it crossed a move, but must never reach the next
        // game.
        let oldest = match intent {
            Intent::Move(_) | Intent::Choose(_) => self.revision,
            Intent::Offer(OfferKind::Takeback) | Intent::Accept(OfferKind::Takeback) => {
                self.revision
            }
            _ => self.first_revision,
        };
        self.check_revision(oldest, revision)?;
        match intent {
            Intent::Offer(kind) => self.make_offer(player, kind, now)?,
            Intent::Accept(kind) => self.accept(player, kind, now)?,
            Intent::Decline(kind) => drop(
                self.offer
                    .take_if(|offer| offer.kind == kind)
                    .ok_or(Refusal::NoOffer)?,
            ),
            Intent::Unseat => self.unseat(player.opponent(), absence, now)?,
            _ if self.game.result().is_some() => return Err(IllegalMove::GameOver.into()),
            Intent::Move(cell) => self.play(player, cell, now)?,
            Intent::Choose(_) if !self.game.awaits_choice() => return Err(Refusal::NoChoice),
            Intent::Choose(_) if player != Player::O => return Err(Refusal::OutOfTurn),
            Intent::Choose(side) => {
                self.game.choose(Some(side), now);
                self.advance(now);
            }
            Intent::Resign => self.forfeit(player, Ending::Resignation, now),
            Intent::Claim => match self.forfeits_in(player.opponent(), absence, now) {
                Some(Duration::ZERO) => self.forfeit(player.opponent(), Ending::Absence, now),
                Some(_) => return Err(Refusal::TooSoon),
                None => return Err(Refusal::NotAwaited),
            },
        }
        Ok(())
    }

    pub fn check_revision(&self, oldest: u64, revision: u64) -> Result<(), Refusal> {
        if (oldest..=self.revision).contains(&revision) {
            Ok(())
        } else {
            Err(Refusal::Stale)
        }
    }

    /// The web game's new game, which asks nobody and keeps the seats.
    pub fn reset(&mut self, shape: Option<Shape>, now: Time) {
        let setup = self.game.setup();
        let reshaped = |shape: Shape| {
            Setup::new(Board::classic(shape))
                .with_clock(setup.clock())
                .with_aids(setup.aids())
        };
        let setup = shape
            .filter(|&shape| shape != self.shape())
            .map_or_else(|| setup.clone(), reshaped);
        self.series.close(&self.game);
        self.restart(setup, now);
    }

    fn play(&mut self, player: Player, cell: Cell, now: Time) -> Result<(), Refusal> {
        self.game
            .to_move()
            .filter(|&mover| mover == player)
            .ok_or(Refusal::OutOfTurn)?;
        self.game.play(cell, now)?;
        self.advance(now);
        Ok(())
    }

    /// A guest who is in the middle of a game has as long to come back as before a claim.
    fn unseat(&mut self, guest: Player, absence: Duration, now: Time) -> Result<(), Refusal> {
        let is_playing = self.game.result().is_none() && self.last_move_by(guest).is_ok();
        match self.seat(guest) {
            _ if !self.seat(guest.opponent()).is_host => return Err(Refusal::NotHost),
            Seat { holder: None, .. } => return Err(Refusal::NoOpponent),
            Seat {
                presence: Presence::Here(_),
                ..
            } => return Err(Refusal::TooSoon),
            &Seat {
                presence: Presence::GoneSince(since),
                ..
            } if is_playing && now < since + absence => {
                return Err(Refusal::TooSoon);
            }
            _ => *self.seat_mut(guest) = Seat::default(),
        }
        self.reset(None, now);
        self.series.earlier = Score::default();
        Ok(())
    }

    /// How many moves came before this player's last. An opening stays, as does a move that a side
    /// was chosen by.
    pub fn last_move_by(&self, player: Player) -> Result<usize, Refusal> {
        let mut plies =
            self.game
                .first_step()
                .max(self.game.choice().is_some().into())..self.game.moves().len();
        plies
            .rfind(|&ply| Player::at_ply(ply) == player)
            .ok_or(Refusal::NothingToTakeBack)
    }

    fn forfeit(&mut self, loser: Player, ending: Ending, now: Time) {
        self.game.forfeit(loser, ending, now);
        self.advance(now);
    }

    pub fn restart(&mut self, setup: Setup, now: Time) {
        self.game = Game::new(setup);
        self.advance(now);
        self.first_revision = self.revision;
    }

    /// Follows every change to the game.
    pub fn advance(&mut self, now: Time) {
        (self.revision, self.advanced_at, self.offer) = (self.revision + 1, now, None);
        self.run_clock(now);
    }

    /// A clock waits for both players.
    fn run_clock(&mut self, now: Time) {
        if self
            .series
            .seats
            .iter()
            .all(|seat| seat.presence != Presence::Awaited)
        {
            self.game.start_clock(now);
        }
    }
}
