//! Getting into a room: the ticket, this window's own server if it has one, and the connection.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Result;

use super::Online;
use crate::{
    modes::{
        Action, RoomRequest, Services,
        coach::Coach,
        forms::{OnlineForm, RoomPlan},
        services::Notices,
    },
    platform::Job,
    protocol::{Hello, Invitation, Session, Token, random_bits},
    store::{SeatSearch, Ticket},
};

/// The wait, before connecting, to hear whether another window has or had a seat in the room.
pub(super) struct Arrival {
    plan: RoomPlan,
    job: Option<Job<Result<SeatSearch>>>,
}

impl Online {
    pub(crate) fn join(request: RoomRequest, services: &mut Services) -> Result<Self> {
        let plan = RoomPlan {
            invitation: request.invitation,
            hosting: request.hosting,
            hello: Hello {
                create: request.create,
                ..Hello::default()
            },
        };
        Self::enter(plan, services)
    }

    pub(crate) fn submit(form: OnlineForm, services: &mut Services) -> Result<Self> {
        services.settings.name = form.name.trim().to_owned();
        let mut online = Self::enter(form.plan(services)?, services)?;
        online.form = Some(form);
        Ok(online)
    }

    fn enter(plan: RoomPlan, services: &mut Services) -> Result<Self> {
        let mut online = Self::prepare(plan.clone(), services)?;
        if online.host.is_none() {
            let now = services.platform.local_time().timestamp();
            let job = Some(
                services
                    .seats
                    .search(online.invitation.code().as_str(), now),
            );
            online.arrival = Some(Arrival { plan, job });
        }
        Ok(online)
    }

    /// Starts afresh with whatever seat the other windows have left.
    pub(super) fn arrive(&mut self, services: &mut Services) -> Option<Action> {
        let answer = Job::poll(&mut self.arrival.as_mut()?.job, |_| true)?;
        let Arrival { mut plan, .. } = self.arrival.take()?;
        let has_seat_elsewhere = services.seats.take_in(answer, &mut services.notices);
        // One invitation can be written in several ways.
        if let Some(last) = services.seats.ticket()
            && last
                .invitation
                .parse()
                .is_ok_and(|it: Invitation| it == self.invitation)
        {
            plan.invitation.clone_from(&last.invitation);
        }
        let online = Self::prepare(plan, services);
        let Some(online) = services
            .notices
            .report("The room could not be entered", online)
        else {
            return Some(Action::Leave);
        };
        *self = Self {
            form: self.form.take(),
            has_seat_elsewhere,
            ..online
        };
        None
    }

    fn prepare(plan: RoomPlan, services: &mut Services) -> Result<Self> {
        let mut invitation: Invitation = plan.invitation.parse()?;
        let code = invitation.code().clone();
        let last_ticket = services.seats.ticket().cloned();
        let mut ticket = Ticket::new(plan.invitation, plan.hosting).after(last_ticket);
        ticket.is_in_room = true;
        ticket.is_unreachable = false;

        let mut target = invitation.clone();
        let mut host = None;
        if let Some(room) = ticket.hosting {
            let address = host.insert(services.platform.host(room)?).address();
            invitation = move_room(&mut ticket, &invitation, address, &mut services.notices);
            // This goes on working if the network changes.
            target = Invitation::new((Ipv4Addr::LOCALHOST, address.port()).into(), code.clone());
        }

        let name = services.settings.name.clone();
        let is_hosting = host.is_some() || plan.hello.side.is_some();
        let hello = Hello {
            name: if name.is_empty() && is_hosting {
                "Host".to_owned()
            } else {
                name.clone()
            },
            token: ticket.token,
            ..plan.hello
        };
        let socket = services.platform.socket(&target);
        let fresh_token = Token::from_random(random_bits());
        let session = Session::new(target, hello, fresh_token).recalling(ticket.seats_in(&code));
        services.show_saved_board();
        Ok(Self {
            session,
            socket,
            host,
            ticket,
            invitation,
            name,
            arrival: None,
            has_seat_elsewhere: false,
            recalling: None,
            form: None,
            trouble: None,
            snapshot: None,
            table: services.saved.table().clone(),
            coach: Coach::default(),
        })
    }
}

/// Notes where this window's server is listening, and returns the invitation to it.
fn move_room(
    ticket: &mut Ticket,
    former: &Invitation,
    address: SocketAddr,
    notices: &mut Notices,
) -> Invitation {
    let invitation = Invitation::new(address, former.code().clone());
    ticket.invitation = invitation.to_string();
    let Some(room) = &mut ticket.hosting else {
        return invitation;
    };
    if ticket.token.is_some() && invitation != *former {
        let cause = if room.port == address.port() {
            "This computer's address is new"
        } else {
            "Its port was busy"
        };
        let link = invitation.link();
        notices.notify(format!(
            "The room's link has changed. {cause}. Send your guests {link}"
        ));
    }
    room.port = address.port();
    invitation
}
