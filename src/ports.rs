//! Addresses to listen on, as people type them.

use std::net::{SocketAddr, TcpListener};

use anyhow::{Context, bail};

pub fn listen(flag: &str, typed: &str) -> anyhow::Result<TcpListener> {
    let address = typed.trim().trim_start_matches("http://").trim_end_matches('/');
    // A port alone stays on loopback, like the default.
    let port_alone = address.trim_start_matches(':').parse::<u16>();
    let listener =
        port_alone.map_or_else(|_| TcpListener::bind(address), |port| TcpListener::bind(("127.0.0.1", port)));
    let listener = listener.with_context(|| format!("cannot listen on {typed} ({flag})"))?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

pub fn dns_server(typed: &str) -> Result<SocketAddr, &'static str> {
    let typed = typed.trim();
    let with_usual_port = |_| typed.trim_matches(['[', ']']).parse().map(|ip| SocketAddr::new(ip, 53));
    typed.parse().or_else(with_usual_port).map_err(|_| "give an IP address, with a port if it is not 53")
}

/// The `host:port` that API nodes are told to dial.
pub fn advertised(typed: Option<&str>, bound: SocketAddr) -> anyhow::Result<String> {
    let Some(typed) = typed.map(str::trim).filter(|typed| !typed.is_empty()) else {
        if bound.ip().is_unspecified() {
            bail!("--worker-listen is {bound}, which other hosts cannot dial: set --worker-advertise too");
        }
        return Ok(bound.to_string());
    };
    let authority = typed.split_once("://").map_or(typed, |(_, rest)| rest).trim_end_matches('/');
    Ok(match authority.parse() {
        Ok(ip) => SocketAddr::new(ip, bound.port()).to_string(),
        Err(_) if authority.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok()) => {
            authority.to_owned()
        }
        Err(_) => format!("{authority}:{}", bound.port()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_advertises_an_address_that_can_be_dialled() {
        let everywhere = "0.0.0.0:7000".parse().unwrap();
        assert!(advertised(None, everywhere).unwrap_err().to_string().contains("--worker-advertise"));
        for (typed, expected) in [
            ("10.0.0.5", "10.0.0.5:7000"),
            ("fd00::5", "[fd00::5]:7000"),
            ("worker-0", "worker-0:7000"),
            ("https://worker-0:443/", "worker-0:443"),
        ] {
            assert_eq!(advertised(Some(typed), everywhere).unwrap(), expected);
        }
    }
}
