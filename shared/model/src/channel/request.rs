//! Adding and editing a channel. A stored secret goes only where it was entered for.

use serde::Deserialize;
use utoipa::ToSchema;

use super::ChannelKind::{self, Alertmanager, Email, PagerDuty, Slack, Teams, Webhook};
use super::{ChannelRecord, Destination, MailSecurity, MailSettings, address};
use crate::fault::{Fault, Result};
use crate::id::ChannelId;
use crate::secret::{Sealed, Secret};
use crate::text::{label, label_up_to, pem};

const PAGERDUTY_URL: &str = "https://events.pagerduty.com/v2/enqueue";
const ROUTING_KEY_CHARS: usize = 32;
const MAX_RECIPIENTS: usize = 50;

/// In an edit, what is left out stays as it is.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ChannelRequest {
    pub name: Option<String>,
    /// It cannot be changed.
    pub kind: Option<ChannelKind>,
    pub enabled: Option<bool>,
    /// Rules that name no channel use it.
    pub default: Option<bool>,
    /// For all but email. PagerDuty's is its US service unless one is given.
    pub url: Option<Secret>,
    /// PagerDuty's integration key.
    pub routing_key: Option<Secret>,
    /// Replaces a webhook's signing secret.
    pub new_signing_secret: Option<bool>,
    /// For email and Alertmanager. Empty removes the login.
    pub username: Option<String>,
    pub password: Option<Secret>,
    /// PEM, for a receiver with a private authority. Empty removes it.
    pub ca_certificate: Option<String>,
    /// The mail server.
    pub host: Option<String>,
    /// 587, 465 or 25 by default, to suit `security`.
    pub port: Option<u16>,
    pub security: Option<MailSecurity>,
    pub from: Option<String>,
    pub to: Option<Vec<String>>,
}

impl ChannelRequest {
    /// The channel as it will be. A webhook that comes back with no secret is to be given a new one.
    pub fn resolve(
        &self,
        id: ChannelId,
        old: Option<&ChannelRecord>,
        seal: impl Fn(&Secret) -> Result<Sealed>,
    ) -> Result<ChannelRecord> {
        let before = old.map(|old| &old.destination);
        let kind = before.map(|before| before.kind).or(self.kind).ok_or_else(|| missing("kind"))?;
        if self.kind.is_some_and(|given| given != kind) {
            return Err(Fault::invalid("A channel's `kind` cannot be changed.").advise("Add a new channel."));
        }
        self.check_fields(kind)?;
        let name = self.name.as_ref().or(old.map(|old| &old.name)).ok_or_else(|| missing("name"))?;
        let mail = (kind == Email).then(|| self.mail(before.and_then(|before| before.mail.as_ref())));
        let mail = mail.transpose()?;
        let typed_url = self.url.as_ref().map(Secret::expose);
        let typed_url = typed_url.or((kind == PagerDuty && old.is_none()).then_some(PAGERDUTY_URL));
        let (address, url) = match (&mail, typed_url, old) {
            (Some(mail), ..) => (format!("{}:{}", mail.host, mail.port), None),
            (None, Some(typed), _) => {
                let url = address::receiver_url(kind, typed)?;
                let shown = address::shown(kind, &url);
                let sealed = (shown != url.as_str()).then(|| seal(&url.to_string().into()));
                (shown, sealed.transpose()?)
            }
            (None, None, Some(old)) => (old.destination.address.clone(), old.url.clone()),
            (None, None, None) => return Err(missing("url")),
        };
        let username = match self.username.as_deref().map(str::trim) {
            Some("") => None,
            Some(typed) => Some(label_up_to(320, "username", typed)?),
            None => before.and_then(|before| before.username.clone()),
        };
        let ca_certificate = match &self.ca_certificate {
            Some(typed) => certificate(typed)?,
            None => before.and_then(|before| before.ca_certificate.clone()),
        };
        let destination = Destination { kind, address, username, ca_certificate, mail };
        Ok(ChannelRecord {
            id,
            name: label("name", name)?,
            is_enabled: self.enabled.or(old.map(|old| old.is_enabled)).unwrap_or(true),
            is_default: self.default.or(old.map(|old| old.is_default)).unwrap_or(false),
            secret: self.secret(&destination, old, seal)?,
            destination,
            url,
        })
    }

    fn check_fields(&self, kind: ChannelKind) -> Result<()> {
        let fields: [(&str, bool, &[ChannelKind]); 10] = [
            ("url", self.url.is_some(), &[Webhook, Slack, Teams, PagerDuty, Alertmanager]),
            ("routingKey", self.routing_key.is_some(), &[PagerDuty]),
            ("newSigningSecret", self.new_signing_secret.is_some(), &[Webhook]),
            ("username", self.username.is_some(), &[Email, Alertmanager]),
            ("password", self.password.is_some(), &[Email, Alertmanager]),
            ("host", self.host.is_some(), &[Email]),
            ("port", self.port.is_some(), &[Email]),
            ("security", self.security.is_some(), &[Email]),
            ("from", self.from.is_some(), &[Email]),
            ("to", self.to.is_some(), &[Email]),
        ];
        match fields.iter().find(|(_, is_given, kinds)| *is_given && !kinds.contains(&kind)) {
            Some((field, ..)) => {
                Err(Fault::invalid(format!("`{field}` does not apply to {} channels.", kind.title())))
            }
            None => Ok(()),
        }
    }

    fn mail(&self, old: Option<&MailSettings>) -> Result<MailSettings> {
        let host = self.host.as_ref().or(old.map(|old| &old.host)).ok_or_else(|| missing("host"))?;
        let from = self.from.as_ref().or(old.map(|old| &old.from)).ok_or_else(|| missing("from"))?;
        let to = self.to.as_ref().or(old.map(|old| &old.to)).ok_or_else(|| missing("to"))?;
        let security = self.security.or(old.map(|old| old.security)).unwrap_or_default();
        let port = self.port.or(old.map(|old| old.port)).unwrap_or(match security {
            MailSecurity::StartTls => 587,
            MailSecurity::Tls => 465,
            MailSecurity::None => 25,
        });
        if port == 0 {
            return Err(Fault::invalid("`port` must be from 1 to 65535."));
        }
        if !(1..=MAX_RECIPIENTS).contains(&to.len()) {
            return Err(Fault::invalid(format!("`to` must hold from 1 to {MAX_RECIPIENTS} addresses.")));
        }
        Ok(MailSettings {
            host: address::mail_host(host)?,
            port,
            security,
            from: address::mailbox("from", from)?,
            to: to.iter().map(|typed| address::mailbox("to", typed)).collect::<Result<_>>()?,
        })
    }

    fn secret(
        &self,
        destination: &Destination,
        old: Option<&ChannelRecord>,
        seal: impl Fn(&Secret) -> Result<Sealed>,
    ) -> Result<Option<Sealed>> {
        let stored = old.and_then(|old| old.secret.clone());
        let password = self.password.clone().filter(|password| !password.expose().is_empty());
        let (field, given) = match destination.kind {
            Slack | Teams => return Ok(None),
            // It signs, and is itself never sent.
            Webhook => return Ok(stored.filter(|_| self.new_signing_secret != Some(true))),
            PagerDuty => ("routingKey", self.routing_key.as_ref().map(routing_key).transpose()?),
            Email | Alertmanager if destination.username.is_some() => ("password", password),
            Email | Alertmanager => return password.map_or(Ok(None), |_| Err(missing("username"))),
        };
        match (given, old.filter(|_| stored.is_some())) {
            (Some(given), _) => seal(&given).map(Some),
            (None, None) => Err(missing(field)),
            (None, Some(old)) if way(&old.destination) == way(destination) => Ok(stored),
            (None, Some(_)) => Err(Fault::invalid(format!(
                "The stored `{field}` is not sent to a new address, or under new TLS settings."
            ))
            .advise("Enter it again.")),
        }
    }
}

/// All that decides who can read what is sent.
fn way(destination: &Destination) -> impl PartialEq {
    (&destination.address, &destination.ca_certificate, destination.mail.as_ref().map(|mail| mail.security))
}

fn routing_key(typed: &Secret) -> Result<Secret> {
    let key = typed.expose().trim();
    if key.len() != ROUTING_KEY_CHARS || !key.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(Fault::invalid(format!("`routingKey` is not {ROUTING_KEY_CHARS} letters and digits."))
            .advise("Use the integration key of an Events API v2 integration, not a REST API key."));
    }
    Ok(key.to_owned().into())
}

fn certificate(typed: &str) -> Result<Option<String>> {
    match pem(typed) {
        Some(text) if text.contains("PRIVATE KEY") || !text.contains("-----BEGIN CERTIFICATE-----") => {
            Err(Fault::invalid("`caCertificate` must hold PEM certificates, and no private key."))
        }
        text => Ok(text),
    }
}

fn missing(field: &str) -> Fault {
    Fault::invalid(format!("`{field}` is missing."))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn resolve(old: Option<&ChannelRecord>, request: Value) -> Result<ChannelRecord> {
        let request: ChannelRequest = serde_json::from_value(request).unwrap();
        request.resolve(ChannelId::random(), old, |secret| Ok(Sealed(secret.expose().into())))
    }

    #[test]
    fn a_stored_secret_does_not_follow_the_address() {
        let pager = json!({"name": "p", "kind": "pagerduty", "routingKey": "k".repeat(32)});
        let manager = json!({"name": "a", "kind": "alertmanager", "url": "https://a", "username": "u", "password": "p"});
        let mail = json!({"name": "m", "kind": "email", "host": "a", "from": "a@a", "to": ["b@a"],
                          "username": "u", "password": "p"});
        for (new, edit) in [
            (&pager, json!({"url": "https://b/v2/enqueue"})),
            (&manager, json!({"url": "http://a"})),
            (&manager, json!({"caCertificate": "-----BEGIN CERTIFICATE-----"})),
            (&mail, json!({"host": "b"})),
            (&mail, json!({"port": 2525})),
            (&mail, json!({"security": "none", "password": ""})),
        ] {
            let old = resolve(None, new.clone()).unwrap();
            assert!(resolve(Some(&old), edit).unwrap_err().detail.contains("is not sent to a new address"));
            assert_eq!(resolve(Some(&old), json!({"name": "renamed"})).unwrap().secret, old.secret);
        }
        let old = resolve(None, mail).unwrap();
        assert_eq!(resolve(Some(&old), json!({"host": "b", "username": ""})).unwrap().secret, None);
        assert_eq!(resolve(Some(&old), json!({"host": "A", "to": ["c@a"]})).unwrap().secret, old.secret);
    }

    #[test]
    fn the_secret_part_of_a_url_is_sealed_and_not_shown() {
        for (kind, url, shown) in [
            ("slack", "https://a/services/token", "https://a/…"),
            ("teams", "https://a:443/workflows/1?sig=token", "https://a/…"),
            ("webhook", "https://a/hook?key=token", "https://a/hook?…"),
            ("webhook", "https://a/hook", "https://a/hook"),
        ] {
            let channel = resolve(None, json!({"name": "n", "kind": kind, "url": url})).unwrap();
            assert_eq!((channel.destination.address.as_str(), channel.url.is_some()), (shown, shown != url));
        }
    }

    #[test]
    fn errors_name_the_field() {
        for (request, field) in [
            (json!({"name": "n"}), "`kind`"),
            (json!({"name": "n", "kind": "slack"}), "`url`"),
            (json!({"name": "n", "kind": "slack", "url": "https://a", "host": "a"}), "`host`"),
            (json!({"name": "n", "kind": "pagerduty", "routingKey": "short"}), "`routingKey`"),
            (json!({"name": "n", "kind": "alertmanager", "url": "https://a", "username": "u"}), "`password`"),
            (json!({"name": "n", "kind": "email", "host": "a:25", "from": "a@a", "to": ["a@a"]}), "`host`"),
            (json!({"name": "n", "kind": "email", "host": "a", "from": "a@a", "to": []}), "`to`"),
        ] {
            assert!(resolve(None, request).unwrap_err().detail.starts_with(field), "{field}");
        }
    }
}
