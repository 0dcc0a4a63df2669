//! Checks shared by the commands that change how a cluster is reached.

use brokerdeck_model::broker::{BrokerUrl, parse_origin};
use brokerdeck_model::cluster::{Connection, MAX_BROKERS, ProbeReport, TlsInput};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::{label, pem};
use brokerdeck_runtime::keys::SecretKey;

use crate::service::Services;

/// A field that is `None` is kept.
pub(super) struct ConnectionEdit {
    pub username: Option<String>,
    pub password: Option<Secret>,
    pub origin: Option<String>,
    pub tls: Option<TlsInput>,
}

impl ConnectionEdit {
    pub fn apply_to(
        self,
        mut connection: Connection,
        cluster: ClusterId,
        key: &SecretKey,
    ) -> Result<Connection> {
        if let Some(username) = self.username {
            connection.username = parse_username(&username)?;
        }
        if let Some(password) = self.password {
            connection.password = key.seal(cluster, &password)?;
        }
        if let Some(origin) = self.origin {
            connection.origin = parse_origin(&origin)?;
        }
        let tls = self.tls.unwrap_or_default();
        if let Some(typed) = tls.ca_certificate {
            connection.ca_certificate = public_pem("tls.caCertificate", &typed)?;
        }
        if let Some(typed) = tls.client_certificate {
            connection.client_certificate = public_pem("tls.clientCertificate", &typed)?;
            connection.client_key = connection.client_key.filter(|_| connection.client_certificate.is_some());
        }
        if let Some(typed) = tls.client_key {
            connection.client_key =
                pem(typed.expose()).map(|pem| key.seal(cluster, &pem.into())).transpose()?;
        }
        if connection.client_certificate.is_some() != connection.client_key.is_some() {
            return Err(Fault::invalid(
                "`tls.clientCertificate` and `tls.clientKey` must be given together.",
            ));
        }
        Ok(connection)
    }
}

fn parse_username(typed: &str) -> Result<String> {
    if typed.contains(':') {
        return Err(Fault::invalid(
            "`username` contains a colon, which HTTP Basic authentication cannot carry.",
        ));
    }
    if typed.trim().is_empty() { Ok(String::new()) } else { label("username", typed) }
}

/// Certificates are stored in the clear and shown, so a key that was pasted with one must not pass.
fn public_pem(field: &str, typed: &str) -> Result<Option<String>> {
    if typed.contains("PRIVATE KEY") {
        return Err(Fault::invalid(format!("`{field}` contains a private key."))
            .advise("Give only certificates there. A client's key belongs in `tls.clientKey`, which is stored encrypted."));
    }
    Ok(pem(typed))
}

pub(super) fn check_broker_count(count: usize) -> Result<()> {
    if count > MAX_BROKERS {
        return Err(Fault::invalid(format!("A cluster may have at most {MAX_BROKERS} brokers.")));
    }
    Ok(())
}

/// Why a change must not be saved after this test.
pub(super) fn objection(probe: &ProbeReport, allow_unreachable: bool) -> Option<Fault> {
    probe.first_fault().filter(|_| !allow_unreachable)
}

impl Services {
    pub(super) async fn check_name_is_free(&self, name: &str, own: ClusterId) -> Result<()> {
        match self.store.cluster_id_named(name).await? {
            Some(other) if other != own => {
                Err(Fault::new(ErrorCode::Conflict, format!("A cluster named {name} already exists.")))
            }
            _ => Ok(()),
        }
    }

    pub(super) async fn check_url_is_free(&self, url: &BrokerUrl) -> Result<()> {
        match self.store.cluster_name_using(url).await? {
            Some(cluster) => {
                Err(Fault::new(ErrorCode::Conflict, format!("{url} is already registered, in {cluster}.")))
            }
            None => Ok(()),
        }
    }
}
