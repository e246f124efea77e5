//! Whose connection this is, and whether they have too many.

use std::{
    cell::RefCell,
    collections::{HashMap, hash_map::Entry},
    net::{IpAddr, Ipv6Addr, SocketAddr},
    rc::Rc,
};

pub(super) struct Gate {
    proxies: Vec<IpAddr>,
    limit: usize,
    open: RefCell<HashMap<IpAddr, usize>>,
}

/// Counts against an address until it is dropped.
pub(super) struct Pass {
    gate: Rc<Gate>,
    pub address: IpAddr,
}

impl Gate {
    pub fn new(proxies: Vec<IpAddr>, limit: usize) -> Self {
        Self {
            proxies: proxies.iter().map(IpAddr::to_canonical).collect(),
            limit,
            open: RefCell::default(),
        }
    }

    pub fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.contains(&address.to_canonical())
    }

    /// Each proxy appends the address it saw. Whatever stands before the last untrusted one, the
    /// client wrote.
    pub fn client_behind(&self, proxy: IpAddr, forwarded_for: &str) -> IpAddr {
        for hop in forwarded_for.rsplit(',') {
            match parse_hop(hop.trim()) {
                Some(address) if self.is_proxy(address) => {}
                Some(address) => return address,
                None => break,
            }
        }
        proxy
    }

    /// `None` if the address has too many connections.
    pub fn admit(self: &Rc<Self>, address: IpAddr) -> Option<Pass> {
        let address = match address.to_canonical() {
            // One household has a whole /64 to choose from.
            IpAddr::V6(address) => {
                Ipv6Addr::from_bits(address.to_bits() & (u128::MAX << 64)).into()
            }
            address => address,
        };
        let mut open = self.open.borrow_mut();
        let count = open.entry(address).or_default();
        if *count >= self.limit {
            return None;
        }
        *count += 1;
        Some(Pass {
            gate: Rc::clone(self),
            address,
        })
    }
}

/// An address, with or without a port.
fn parse_hop(hop: &str) -> Option<IpAddr> {
    match hop.parse::<SocketAddr>() {
        Ok(with_port) => Some(with_port.ip()),
        Err(_) => hop.parse().ok(),
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        if let Entry::Occupied(mut count) = self.gate.open.borrow_mut().entry(self.address) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}
