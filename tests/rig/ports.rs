//! Loopback ports for servers that cannot be given port 0, or must come back on the same port.
//!
//! They come from below the kernel's ephemeral range, so no outgoing connection takes one while
//! its server is down. Holding the UDP port of the same number keeps other rigs away from it.

use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::ops::Range;

use anyhow::{Context, Result};

const CANDIDATES: Range<u16> = 15_000..20_000;

/// Brokers that share a host are usually set apart by one offset on all their ports. A fixed distance
/// between a broker's ports makes the rig's clusters look the same.
const DISTANCE: u16 = 5_000;

pub struct Port {
    pub number: u16,
    _reservation: UdpSocket,
}

impl Port {
    pub fn reserve() -> Result<Self> {
        first_free(Self::claim)
    }

    fn claim(number: u16) -> Option<Self> {
        let reservation = UdpSocket::bind((Ipv4Addr::LOCALHOST, number)).ok()?;
        TcpListener::bind((Ipv4Addr::LOCALHOST, number)).ok()?;
        Some(Self { number, _reservation: reservation })
    }
}

pub struct BrokerPorts {
    pub messaging: Port,
    pub console: Port,
    /// For a second way to the console: a proxy, or a TLS binding.
    pub spare: Port,
}

impl BrokerPorts {
    pub fn reserve() -> Result<Self> {
        first_free(|number| {
            Some(Self {
                messaging: Port::claim(number)?,
                console: Port::claim(number + DISTANCE)?,
                spare: Port::claim(number + 2 * DISTANCE)?,
            })
        })
    }
}

/// Starts at a random place, so that a port just given up is rarely the next one handed out.
fn first_free<T>(claim: impl FnMut(u16) -> Option<T>) -> Result<T> {
    let start = usize::from(uuid::Uuid::new_v4().as_fields().1);
    CANDIDATES.cycle().skip(start).take(CANDIDATES.len()).find_map(claim).context("no free loopback port")
}
