//! Who a request really came from. Anyone can send `X-Forwarded-For`, so only trusted proxies are believed.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use ipnet::IpNet;

#[derive(Debug, Clone, Default)]
pub struct TrustedProxies(Vec<IpNet>);

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is neither an IP address nor a range such as 10.0.0.0/8")]
pub struct NotARange(String);

impl FromStr for TrustedProxies {
    type Err = NotARange;

    fn from_str(list: &str) -> Result<Self, NotARange> {
        let range = |word: &str| {
            let single = || word.parse::<IpAddr>().map(IpNet::from);
            word.parse().or_else(|_| single()).map_err(|_| NotARange(word.to_owned()))
        };
        let words = list.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
        words.map(range).collect::<Result<_, _>>().map(Self)
    }
}

impl TrustedProxies {
    /// Each proxy appends the address that called it, so the list is read from its end, for as long
    /// as the one who wrote the entry is trusted.
    pub fn client(&self, peer: IpAddr, forwarded_for: &str) -> IpAddr {
        let mut client = peer.to_canonical();
        for hop in forwarded_for.rsplit(',') {
            match parse_hop(hop.trim()) {
                Some(earlier) if self.0.iter().any(|range| range.contains(&client)) => client = earlier,
                _ => break,
            }
        }
        client
    }
}

/// Some proxies add the port.
fn parse_hop(hop: &str) -> Option<IpAddr> {
    let address = hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip()));
    address.ok().map(|address: IpAddr| address.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_trusted_proxies_wrote_is_believed() {
        let proxies: TrustedProxies = " 10.0.0.0/8, ::1 ".parse().unwrap();
        for (peer, header, expected) in [
            ("192.0.2.9", "192.0.2.1", "192.0.2.9"),
            ("10.0.0.1", "192.0.2.1", "192.0.2.1"),
            ("::ffff:10.0.0.1", "192.0.2.66, 192.0.2.1:4711, 10.2.2.2", "192.0.2.1"),
            ("::1", "[2001:db8::1]:443", "2001:db8::1"),
            ("10.0.0.1", "192.0.2.66, unknown", "10.0.0.1"),
            ("10.0.0.1", "", "10.0.0.1"),
        ] {
            assert_eq!(
                proxies.client(peer.parse().unwrap(), header).to_string(),
                expected,
                "{peer} {header}"
            );
        }
    }

    #[test]
    fn a_mistake_in_the_list_is_named() {
        assert!("10.0.0.0/8,nginx".parse::<TrustedProxies>().unwrap_err().to_string().contains("`nginx`"));
    }
}
