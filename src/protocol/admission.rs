//! Letting a peer into its room, as a player or a spectator.

use super::{
    Dialect, Farewell, Lobby, MAX_NAME_CHARS, Outgoing, PeerId,
    audience::can_follow,
    classic,
    features::Features,
    name::clean_name,
    room::Room,
    rooms::Tenure,
    seat::Holder,
    wire::{Hello, Side},
};
use crate::game::{Game, Series, Time};

impl Lobby {
    /// Makes the room if need be.
    pub(super) fn admit(&mut self, id: PeerId, hello: Hello, now: Time) -> Result<(), Farewell> {
        let Some(peer) = self.peers.get_mut(&id) else {
            return Ok(());
        };
        if hello.name.chars().count() > MAX_NAME_CHARS {
            return Err(Farewell::NameTooLong);
        }
        let (code, dialect) = (peer.code.clone(), peer.dialect);
        let (features, likeness, tenure) = match dialect {
            Dialect::Hypertac => (Features::named(&hello.features), None, Tenure::Unused),
            Dialect::Classic(likeness) => {
                (Features::of_web_game(), Some(likeness), Tenure::Fleeting)
            }
        };
        let new_setup = hello.create.filter(|_| self.rooms.get_mut(&code).is_none());
        let is_first = dialect != Dialect::Hypertac && new_setup.is_some();
        if let Some(setup) = new_setup {
            can_follow(dialect, features, &setup)?;
            self.rooms.make_space(peer.address, &self.quotas)?;
            let room = Room::new(
                (self.fresh_token)().into_bits(),
                Game::new(setup),
                Series::new(Default::default()),
            );
            self.rooms.create(&code, room, tenure, peer.address, now);
        }
        let venue = self
            .rooms
            .get_mut(&code)
            .ok_or_else(|| Farewell::NoSuchRoom(code.clone()))?;
        can_follow(dialect, features, venue.room.game.setup())?;
        let side = venue
            .room
            .seat_for(hello.token, hello.side.map(|Side(side)| side), likeness)
            .filter(|_| !hello.watch);
        if side.is_none() && venue.audience.len() >= self.quotas.connections_per_room {
            return Err(Farewell::RoomFull);
        }

        let name = clean_name(&hello.name);
        log::debug!(
            "{name:?} entered room {code} from {}, on side {side:?}",
            peer.address
        );
        (peer.hello_due, peer.features) = (None, features);
        venue.audience.add(
            id,
            dialect,
            features,
            is_first.then_some(venue.room.revision),
        );
        self.outbox
            .extend(is_first.then(|| (id, Outgoing::Text(classic::FIRST.into()))));
        let Some(side) = side else {
            self.rooms
                .count_heads(&code, Some(id), &self.quotas, now, &mut self.outbox);
            return Ok(());
        };
        let token = (dialect == Dialect::Hypertac)
            .then(|| hello.token.unwrap_or_else(&mut self.fresh_token));
        let seat = venue.room.seat_mut(side);
        seat.likeness = likeness;
        if token.is_some() {
            seat.is_host |= venue.tenure == Tenure::Unused;
            venue.tenure = Tenure::Saved;
        }
        if let Some(old) = venue.room.sit(
            side,
            Holder {
                name,
                token,
                features,
            },
            id,
            now,
        ) {
            venue.audience.remove(old);
            if let Some(peer) = self.peers.remove(&old) {
                peer.say_farewell(old, &Farewell::Replaced, &mut self.outbox);
            }
        }
        self.rooms
            .publish(&code, &self.quotas, now, &mut self.outbox);
        Ok(())
    }
}
