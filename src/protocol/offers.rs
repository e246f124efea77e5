//! What takes the consent of both players.

use super::{Offer, OfferKind, features::Feature, intent::Refusal, room::Room};
use crate::{
    game::{Ending, Setup, Time},
    rules::{IllegalMove, Outcome, Player},
};

impl Room {
    /// The settings that are on offer.
    pub fn proposed(&self) -> Option<&Setup> {
        self.proposal.as_deref().filter(|_| {
            self.offer
                .is_some_and(|offer| offer.kind == OfferKind::Change)
        })
    }

    /// Two offers of a rematch, or of a draw, are an agreement.
    pub fn make_offer(&mut self, by: Player, kind: OfferKind, now: Time) -> Result<(), Refusal> {
        match kind {
            OfferKind::Change => {
                return Err(Refusal::Malformed(
                    "a change is offered by propose".to_owned(),
                ));
            }
            OfferKind::Rematch | OfferKind::Draw if self.is_offered_to(by, kind) => {
                return self.accept(by, kind, now);
            }
            OfferKind::Takeback | OfferKind::Draw if self.game.result().is_some() => {
                return Err(IllegalMove::GameOver.into());
            }
            OfferKind::Takeback => _ = self.last_move_by(by)?,
            OfferKind::Rematch | OfferKind::Draw => {}
        }
        let opponent = self
            .seat(by.opponent())
            .holder
            .as_ref()
            .ok_or(Refusal::NoOpponent)?;
        match kind {
            OfferKind::Takeback if opponent.token.is_none() => return Err(Refusal::NoTakebacks),
            OfferKind::Draw if !opponent.features.has(Feature::Draw) => {
                return Err(Refusal::Unsupported);
            }
            _ => self.offer = Some(Offer { kind, by }),
        }
        Ok(())
    }

    pub fn accept(&mut self, player: Player, kind: OfferKind, now: Time) -> Result<(), Refusal> {
        match kind {
            _ if !self.is_offered_to(player, kind) => return Err(Refusal::NoOffer),
            // The settings could have been exchanged for others while this was on its way.
            OfferKind::Change => {
                return Err(Refusal::Malformed(
                    "a change is accepted by propose".to_owned(),
                ));
            }
            OfferKind::Rematch => self.rematch(self.game.setup().clone(), now),
            OfferKind::Takeback => {
                self.game.seek(self.last_move_by(player.opponent())?);
                self.game.play_on(now);
                self.advance(now);
            }
            OfferKind::Draw => {
                self.game.declare(Outcome::Draw, Ending::Agreement, now);
                self.advance(now);
            }
        }
        Ok(())
    }

    /// Two like proposals are an agreement, and a player who is alone needs none. The aids stay as
    /// the host set them.
    pub fn propose(&mut self, by: Player, setup: Setup, now: Time) -> Result<(), Refusal> {
        let setup = setup.with_aids(self.game.setup().aids());
        match &self.seat(by.opponent()).holder {
            None => {
                self.series.close(&self.game);
                self.restart(setup, now);
            }
            Some(_)
                if self.is_offered_to(by, OfferKind::Change) && self.proposed() == Some(&setup) =>
            {
                self.rematch(setup, now)
            }
            Some(opponent)
                if opponent.features.has(Feature::Change)
                    && opponent.features.cover(&setup).is_ok() =>
            {
                (self.offer, self.proposal) = (
                    Some(Offer {
                        kind: OfferKind::Change,
                        by,
                    }),
                    Some(Box::new(setup)),
                );
            }
            Some(_) => return Err(Refusal::Unsupported),
        }
        Ok(())
    }

    fn is_offered_to(&self, player: Player, kind: OfferKind) -> bool {
        self.offer
            == Some(Offer {
                kind,
                by: player.opponent(),
            })
    }

    fn rematch(&mut self, setup: Setup, now: Time) {
        self.series.rematch(&self.game);
        self.restart(setup, now);
    }
}
