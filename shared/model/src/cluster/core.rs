//! How a broker is reached over the Core protocol.
//!
//! A broker's own settings come first, then its cluster's, then what its Jolokia connection uses.
//! `CoreSettings` and `CoreStatus` are stored as JSON, so a field added later must have a default.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Connection, TlsInput, TlsSummary};
use crate::fault::{ErrorCode, Fault, Result};
use crate::secret::{Sealed, Secret};
use crate::text::excerpt;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum CoreTransport {
    /// As the cluster says, or else as the broker's acceptor does.
    #[default]
    Auto,
    Plain,
    Tls,
    /// Brokerdeck never connects over Core.
    Off,
}

/// A field that is left out is kept, and an empty one returns to its default.
#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CoreInput {
    /// `host:port`, a host, a port or a `tcp://` URL. By default, the Jolokia host and the acceptor's port.
    pub address: Option<String>,
    pub transport: Option<CoreTransport>,
    /// By default, Core uses the Jolokia user and password.
    pub username: Option<String>,
    pub password: Option<Secret>,
    /// By default, Core uses the Jolokia certificates.
    pub tls: Option<TlsInput>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct CoreSettings {
    pub address: CoreAddress,
    pub transport: CoreTransport,
    pub username: String,
    pub password: Sealed,
    pub ca_certificate: Option<String>,
    pub client_certificate: Option<String>,
    pub client_key: Option<Sealed>,
    pub server_name: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CoreAddress {
    pub host: Option<String>,
    pub port: Option<u16>,
}

/// What is set here. Secrets are never returned.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CoreSummary {
    pub address: Option<String>,
    pub transport: CoreTransport,
    pub username: Option<String>,
    pub tls: TlsSummary,
}

/// The latest attempt to connect.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CoreStatus {
    /// The `host:port` that was tried. Null if none could be worked out.
    pub address: Option<String>,
    pub tls: bool,
    /// Null if it worked.
    pub fault: Option<Fault>,
    pub checked_at: DateTime<Utc>,
}

impl CoreAddress {
    /// Also gives whether a URL asked for TLS.
    pub fn parse(typed: &str) -> Result<(Self, bool)> {
        let typed = typed.trim();
        let lower = typed.to_ascii_lowercase();
        let (authority, options) = lower.split_once('?').unwrap_or((&lower, ""));
        let authority = authority.strip_prefix("tcp://").unwrap_or(authority).trim_end_matches('/');
        let wants_tls = options.split(['&', ';']).any(|option| option == "sslenabled=true");
        // The text is not quoted if it might hold a password.
        let shown = if typed.contains(['@', '?']) { "it".into() } else { excerpt(typed, 100) };
        let invalid = || {
            Fault::new(
                ErrorCode::InvalidUrl,
                format!("`core.address` is not a messaging address: cannot read {shown}."),
            )
            .advise("Give one host:port, such as broker-1:61616.")
        };
        let (host, port) = match authority.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')) {
            Some((host, port)) => (host, port),
            None if authority.bytes().all(|sign| sign.is_ascii_digit()) => ("", authority),
            None => (authority, ""),
        };
        let host = (!host.is_empty())
            .then(|| url::Host::parse(host).ok().filter(|_| !host.contains([',', '('])).ok_or_else(invalid))
            .transpose()?;
        match host {
            Some(url::Host::Ipv4(address)) => crate::broker::address_policy::check(address.into())?,
            Some(url::Host::Ipv6(address)) => crate::broker::address_policy::check(address.into())?,
            _ => {}
        }
        let port = (!port.is_empty()).then(|| port.parse().ok().filter(|port| *port > 0).ok_or_else(invalid));
        Ok((Self { host: host.map(|host| host.to_string()), port: port.transpose()? }, wants_tls))
    }
}

impl CoreSettings {
    /// Fills what is not set here from `defaults`.
    #[must_use]
    pub fn or(self, defaults: Self) -> Self {
        let login = if self.username.is_empty() { &defaults } else { &self };
        let identity = if self.client_certificate.is_none() { &defaults } else { &self };
        Self {
            username: login.username.clone(),
            password: login.password.clone(),
            client_certificate: identity.client_certificate.clone(),
            client_key: identity.client_key.clone(),
            address: CoreAddress {
                host: self.address.host.or(defaults.address.host),
                port: self.address.port.or(defaults.address.port),
            },
            transport: if self.transport == CoreTransport::Auto {
                defaults.transport
            } else {
                self.transport
            },
            ca_certificate: self.ca_certificate.or(defaults.ca_certificate),
            server_name: self.server_name.or(defaults.server_name),
        }
    }
}

impl From<Connection> for CoreSettings {
    fn from(
        Connection {
            username, password, ca_certificate, client_certificate, client_key, server_name, ..
        }: Connection,
    ) -> Self {
        Self {
            username,
            password,
            ca_certificate,
            client_certificate,
            client_key,
            server_name,
            ..Self::default()
        }
    }
}

impl From<CoreSettings> for CoreSummary {
    fn from(settings: CoreSettings) -> Self {
        let port = settings.address.port.map(|port| format!(":{port}"));
        let address = settings.address.host.into_iter().chain(port).collect::<String>();
        Self {
            address: Some(address).filter(|address| !address.is_empty()),
            transport: settings.transport,
            username: Some(settings.username).filter(|username| !username.is_empty()),
            tls: TlsSummary {
                ca_certificate: settings.ca_certificate,
                client_certificate: settings.client_certificate,
                server_name: settings.server_name,
            },
        }
    }
}

impl CoreStatus {
    /// The refusal that has stopped all attempts, if any.
    pub fn refusal(&self) -> Option<&Fault> {
        self.fault.as_ref().filter(|fault| fault.code == ErrorCode::BrokerCredentialsRefused)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_people_type_it() {
        for (typed, host, port, tls) in [
            (" Broker-1:61616 ", Some("broker-1"), Some(61616), false),
            ("tcp://broker:61617?ha=true;sslEnabled=true", Some("broker"), Some(61617), true),
            ("TCP://[::1]:61616/", Some("[::1]"), Some(61616), false),
            ("[::1]", Some("[::1]"), None, false),
            ("broker", Some("broker"), None, false),
            (":61616", None, Some(61616), false),
            ("61616", None, Some(61616), false),
            ("", None, None, false),
        ] {
            let host = host.map(str::to_owned);
            assert_eq!(CoreAddress::parse(typed), Ok((CoreAddress { host, port }, tls)), "{typed}");
        }
    }

    #[test]
    fn a_bad_address_is_refused_without_echoing_a_password() {
        for typed in
            ["broker:0", "broker:99999", "http://broker:8161", "a:1,b:2", "a,b", "tcp://u:secret@broker:1"]
        {
            let fault = CoreAddress::parse(typed).unwrap_err();
            assert!(fault.code == ErrorCode::InvalidUrl && !fault.detail.contains("secret"), "{typed}");
        }
        assert_eq!(CoreAddress::parse("169.254.0.1:61616").unwrap_err().code, ErrorCode::AddressRefused);
    }

    #[test]
    fn a_user_is_never_paired_with_another_users_password() {
        let login = |username: &str, password| CoreSettings {
            username: username.into(),
            password: Sealed(vec![password]),
            ..CoreSettings::default()
        };
        assert_eq!(login("", 1).or(login("cluster", 2)), login("cluster", 2));
        assert_eq!(login("own", 1).or(login("cluster", 2)), login("own", 1));
    }
}
