//! Checks shared by the commands that change how a cluster is reached.

use brokerdeck_model::broker::{BrokerUrl, parse_origin};
use brokerdeck_model::cluster::{
    Connection, CoreAddress, CoreInput, CoreSettings, CoreTransport, MAX_BROKERS, ProbeReport, TlsInput,
};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::secret::{Sealed, Secret};
use brokerdeck_model::text::{label, pem};
use brokerdeck_runtime::keys::SecretKey;

use crate::service::{OpContext, Services};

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
        let Connection { ca_certificate, client_certificate, client_key, .. } = &mut connection;
        StoredTls { field: "tls", ca_certificate, client_certificate, client_key }
            .edit(self.tls, cluster, key)?;
        Ok(connection)
    }
}

pub(super) fn edit_core(
    mut core: CoreSettings,
    input: Option<CoreInput>,
    cluster: ClusterId,
    key: &SecretKey,
) -> Result<CoreSettings> {
    let CoreInput { address, mut transport, username, password, tls } = input.unwrap_or_default();
    if let Some(typed) = address {
        let (address, wants_tls) = CoreAddress::parse(&typed)?;
        core.address = address;
        if wants_tls && transport.is_none_or(|transport| transport == CoreTransport::Auto) {
            transport = Some(CoreTransport::Tls);
        }
    }
    core.transport = transport.unwrap_or(core.transport);
    if let Some(typed) = username {
        core.username = if typed.trim().is_empty() { String::new() } else { label("core.username", &typed)? };
    }
    if core.username.is_empty() {
        if password.is_some_and(|password| !password.expose().is_empty()) {
            return Err(Fault::invalid("`core.password` needs `core.username`."));
        }
        core.password = Sealed::default();
    } else if password.is_some() || core.password == Sealed::default() {
        core.password = key.seal(cluster, &password.unwrap_or_default())?;
    }
    let CoreSettings { ca_certificate, client_certificate, client_key, .. } = &mut core;
    StoredTls { field: "core.tls", ca_certificate, client_certificate, client_key }
        .edit(tls, cluster, key)?;
    Ok(core)
}

struct StoredTls<'a> {
    /// Its name in a request.
    field: &'static str,
    ca_certificate: &'a mut Option<String>,
    client_certificate: &'a mut Option<String>,
    client_key: &'a mut Option<Sealed>,
}

impl StoredTls<'_> {
    fn edit(self, input: Option<TlsInput>, cluster: ClusterId, key: &SecretKey) -> Result<()> {
        let (field, input) = (self.field, input.unwrap_or_default());
        if let Some(typed) = input.ca_certificate {
            *self.ca_certificate = public_pem(field, "caCertificate", &typed)?;
        }
        if let Some(typed) = input.client_certificate {
            *self.client_certificate = public_pem(field, "clientCertificate", &typed)?;
            self.client_key.take_if(|_| self.client_certificate.is_none());
        }
        if let Some(typed) = input.client_key {
            *self.client_key = pem(typed.expose()).map(|pem| key.seal(cluster, &pem.into())).transpose()?;
        }
        if self.client_certificate.is_some() != self.client_key.is_some() {
            return Err(Fault::invalid(format!(
                "`{field}.clientCertificate` and `{field}.clientKey` must be given together."
            )));
        }
        Ok(())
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
fn public_pem(field: &str, part: &str, typed: &str) -> Result<Option<String>> {
    if typed.contains("PRIVATE KEY") {
        return Err(Fault::invalid(format!("`{field}.{part}` contains a private key."))
            .advise(format!("Give only certificates there. A client's key belongs in `{field}.clientKey`, which is stored encrypted.")));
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

    pub(super) async fn check_url_is_free(&self, context: &OpContext, url: &BrokerUrl) -> Result<()> {
        match self.store.cluster_using(url).await? {
            Some((id, name)) => {
                let place = if context.may_read(id) { format!(", in {name}") } else { String::new() };
                Err(Fault::new(ErrorCode::Conflict, format!("{url} is already registered{place}.")))
            }
            None => Ok(()),
        }
    }
}
