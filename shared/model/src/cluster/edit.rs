//! Checks what was typed, in a request or a clusters file, and turns it into what is stored.

use super::{Connection, CoreAddress, CoreInput, CoreSettings, CoreTransport, MAX_BROKERS, TlsInput};
use crate::broker::parse_origin;
use crate::fault::{Fault, Result};
use crate::secret::{Sealed, Secret};
use crate::text::{label, pem};

/// Encrypts a secret for one cluster.
pub type Seal<'a> = &'a (dyn Fn(&Secret) -> Result<Sealed> + Sync);

/// A field that is `None` is kept.
#[derive(Debug, Clone, Default)]
pub struct ConnectionEdit {
    pub username: Option<String>,
    pub password: Option<Secret>,
    pub origin: Option<String>,
    pub tls: Option<TlsInput>,
}

impl ConnectionEdit {
    pub fn apply_to(self, mut connection: Connection, seal: Seal) -> Result<Connection> {
        if let Some(username) = self.username {
            connection.username = parse_username(&username)?;
        }
        if let Some(password) = self.password {
            connection.password = seal(&password)?;
        }
        if let Some(origin) = self.origin {
            connection.origin = parse_origin(&origin)?;
        }
        let Connection { ca_certificate, client_certificate, client_key, server_name, .. } = &mut connection;
        StoredTls { field: "tls", ca_certificate, client_certificate, client_key, server_name }
            .edit(self.tls, seal)?;
        Ok(connection)
    }
}

pub fn edit_core(mut core: CoreSettings, input: Option<CoreInput>, seal: Seal) -> Result<CoreSettings> {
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
        core.password = seal(&password.unwrap_or_default())?;
    }
    let CoreSettings { ca_certificate, client_certificate, client_key, server_name, .. } = &mut core;
    StoredTls { field: "core.tls", ca_certificate, client_certificate, client_key, server_name }
        .edit(tls, seal)?;
    Ok(core)
}

struct StoredTls<'a> {
    /// Its name in a request.
    field: &'static str,
    ca_certificate: &'a mut Option<String>,
    client_certificate: &'a mut Option<String>,
    client_key: &'a mut Option<Sealed>,
    server_name: &'a mut Option<String>,
}

impl StoredTls<'_> {
    fn edit(self, input: Option<TlsInput>, seal: Seal) -> Result<()> {
        let (field, input) = (self.field, input.unwrap_or_default());
        if let Some(typed) = input.ca_certificate {
            *self.ca_certificate = public_pem(field, "caCertificate", &typed)?;
        }
        if let Some(typed) = input.client_certificate {
            *self.client_certificate = public_pem(field, "clientCertificate", &typed)?;
            self.client_key.take_if(|_| self.client_certificate.is_none());
        }
        if let Some(typed) = input.client_key {
            *self.client_key = pem(typed.expose()).map(|pem| seal(&pem.into())).transpose()?;
        }
        if let Some(typed) = input.server_name {
            *self.server_name = parse_server_name(field, typed.trim())?;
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

fn parse_server_name(field: &str, typed: &str) -> Result<Option<String>> {
    match url::Host::parse(typed) {
        _ if typed.is_empty() => Ok(None),
        Ok(host) if !typed.contains('*') => Ok(Some(host.to_string().trim_matches(['[', ']']).to_owned())),
        _ => Err(Fault::invalid(format!("`{field}.serverName` is not a host name."))),
    }
}

/// Certificates are stored in the clear and shown, so a key that was pasted with one must not pass.
fn public_pem(field: &str, part: &str, typed: &str) -> Result<Option<String>> {
    if typed.contains("PRIVATE KEY") {
        return Err(Fault::invalid(format!("`{field}.{part}` contains a private key."))
            .advise(format!("Give only certificates there. A client's key belongs in `{field}.clientKey`, which is stored encrypted.")));
    }
    Ok(pem(typed))
}

pub fn check_broker_count(count: usize) -> Result<()> {
    if count > MAX_BROKERS {
        return Err(Fault::invalid(format!("A cluster may have at most {MAX_BROKERS} brokers.")));
    }
    Ok(())
}
