//! Which addresses a worker may dial.
//!
//! Brokers live on private networks, so those are allowed. Link-local ranges are not: cloud
//! metadata services answer there.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use crate::fault::{ErrorCode, Fault, Result};

/// Amazon's metadata service also answers on this unique-local address.
const IPV6_METADATA: Ipv6Addr = Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x254);

pub fn check(address: IpAddr) -> Result<()> {
    let refused = match address.to_canonical() {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local() || address == IPV6_METADATA,
    };
    if refused {
        let detail = format!("{address} is a link-local address, which Brokerdeck never dials.");
        return Err(
            Fault::new(ErrorCode::AddressRefused, detail).advise("Use the broker's routable address.")
        );
    }
    Ok(())
}

/// What a name resolved to, less the refused addresses. A host often has a link-local IPv6 address
/// beside its real one, so it is refused only if it has no other.
pub fn dialable(mut addresses: Vec<SocketAddr>) -> Result<Vec<SocketAddr>> {
    let refusal = addresses.iter().find_map(|address| check(address.ip()).err());
    addresses.retain(|address| check(address.ip()).is_ok());
    match refusal {
        Some(refusal) if addresses.is_empty() => Err(refusal),
        _ => Ok(addresses),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_never_resolves_to_a_link_local_address() {
        let [link_local, private] = ["[fe80::1]:0", "10.0.0.7:0"].map(|address| address.parse().unwrap());
        assert_eq!(dialable(vec![link_local, private]), Ok(vec![private]));
        assert_eq!(dialable(vec![link_local]).unwrap_err().code, ErrorCode::AddressRefused);
    }

    #[test]
    fn link_local_is_refused_and_private_is_not() {
        for refused in ["169.254.0.1", "169.254.255.9", "fe80::1", "::ffff:169.254.0.1", "fd00:ec2::254"] {
            assert_eq!(check(refused.parse().unwrap()).unwrap_err().code, ErrorCode::AddressRefused);
        }
        for allowed in ["10.0.0.1", "192.168.1.1", "127.0.0.1", "::1", "fd00::1", "169.253.0.1"] {
            assert_eq!(check(allowed.parse().unwrap()), Ok(()));
        }
    }
}
