//! Checks the addresses that users type. No error repeats a URL, since it may be a secret.

use std::net::Ipv6Addr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use url::{Host, Url};

use super::ChannelKind;
use crate::broker::address_policy;
use crate::fault::{ErrorCode, Fault, Result};
use crate::text::{excerpt, label_up_to};

const MAX_URL_BYTES: usize = 2000;
const MAX_MAILBOX_CHARS: usize = 254;
/// A shorter piece of a URL is a word such as `hooks`, and not a token.
const MIN_TOKEN_BYTES: usize = 10;

pub(super) fn receiver_url(kind: ChannelKind, typed: &str) -> Result<Url> {
    let mut url = web_url("`url`", typed)?;
    url.host().map_or(Ok(()), |host| check_host(&host))?;
    if kind == ChannelKind::Alertmanager {
        let base = url.path().trim_end_matches('/');
        let base = ["/alerts", "/api/v2", "/api/v1"]
            .iter()
            .fold(base, |base, tail| base.strip_suffix(tail).unwrap_or(base));
        url.set_path(&format!("{base}/api/v2/alerts"));
    }
    Ok(url)
}

/// What may be shown of it. Slack and Teams put their secret in the path, and any query may hold a token.
pub(super) fn shown(kind: ChannelKind, url: &Url) -> String {
    let origin = url.origin().ascii_serialization();
    match kind {
        ChannelKind::Slack | ChannelKind::Teams => format!("{origin}/…"),
        _ if url.query().is_some() => format!("{origin}{}?…", url.path()),
        _ => url.to_string(),
    }
}

/// With no slash at its end. `None` if it is blank.
pub fn public_url(typed: &str) -> Result<Option<String>> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    let mut url = web_url("--public-url", typed)?;
    url.set_query(None);
    Ok(Some(url.as_str().trim_end_matches('/').to_owned()))
}

fn web_url(field: &str, typed: &str) -> Result<Url> {
    let bad = |why: &str| Fault::new(ErrorCode::InvalidUrl, format!("{field} {why}."));
    let url = Url::parse(typed.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = url.ok_or_else(|| bad("is not a URL that begins with https:// or http://"))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(bad("holds a user name or password"));
    }
    if typed.contains('…') {
        return Err(bad("holds `…`, which stands for its secret part").advise("Enter the whole URL."));
    }
    if url.as_str().len() > MAX_URL_BYTES {
        return Err(bad(&format!("is longer than {MAX_URL_BYTES} characters")));
    }
    url.set_fragment(None);
    Ok(url)
}

pub(super) fn mail_host(typed: &str) -> Result<String> {
    let typed = typed.trim();
    let host = typed.parse::<Ipv6Addr>().map(Host::Ipv6).or_else(|_| Host::parse(typed)).map_err(|_| {
        Fault::invalid("`host` is not a host name or an IP address.")
            .advise("Give the port in `port`, and no scheme.")
    })?;
    check_host(&host)?;
    Ok(host.to_string())
}

/// A name is checked when it is resolved.
fn check_host<S>(host: &Host<S>) -> Result<()> {
    let checked = match host {
        Host::Ipv4(address) => address_policy::check((*address).into()),
        Host::Ipv6(address) => address_policy::check((*address).into()),
        Host::Domain(_) => Ok(()),
    };
    checked.map_err(|fault| fault.advise("Use the receiver's routable address."))
}

/// Takes `Name <address>` too, as mail programs copy it, and keeps the address.
pub(super) fn mailbox(field: &str, typed: &str) -> Result<String> {
    let text = label_up_to(MAX_MAILBOX_CHARS, field, typed)?;
    let bracketed = text.strip_suffix('>').and_then(|text| text.split_once('<'));
    let address = bracketed.map_or(text.as_str(), |(_, address)| address);
    let is_made_of = |part: &str, signs: &str| {
        part.split('.').all(|word| {
            !word.is_empty() && word.chars().all(|sign| sign.is_alphanumeric() || signs.contains(sign))
        })
    };
    match address.split_once('@') {
        Some((local, domain)) if is_made_of(local, "!#$%&'*+-/=?^_`{|}~") && is_made_of(domain, "-") => {
            Ok(address.to_owned())
        }
        _ => Err(Fault::invalid(format!("`{field}`: {} is not one email address.", excerpt(&text, 100)))),
    }
}

/// A receiver's words, less whatever of the channel's secrets it echoed.
pub fn without_secrets(
    text: &str,
    url: Option<&str>,
    username: Option<&str>,
    secret: Option<&str>,
) -> String {
    let login = username.zip(secret).map(|(username, secret)| {
        [format!("{username}:{secret}"), format!("\0{username}\0{secret}"), secret.to_owned()]
            .map(|plain| STANDARD.encode(plain))
    });
    let rest = url.and_then(|url| url.splitn(4, '/').nth(3));
    let tokens = rest.into_iter().flat_map(|rest| rest.split(['/', '?', '&', '=']));
    let hidden = (login.iter().flatten().map(String::as_str))
        .chain(secret)
        .chain(rest)
        .chain(tokens.filter(|token| token.len() >= MIN_TOKEN_BYTES));
    hidden.filter(|part| !part.is_empty()).fold(text.to_owned(), |text, part| text.replace(part, "[secret]"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn link_local_is_refused_however_it_is_written_and_private_is_not() {
        for host in ["169.254.0.7", "0xa9fe0007", "2851995655", "[fe80::1]", "[::ffff:169.254.0.7]"] {
            let url = receiver_url(ChannelKind::Webhook, &format!("http://{host}/hook"));
            assert_eq!(url.unwrap_err().code, ErrorCode::AddressRefused, "{host}");
            assert_eq!(mail_host(host).unwrap_err().code, ErrorCode::AddressRefused, "{host}");
        }
        assert_eq!(mail_host("fe80::1").unwrap_err().code, ErrorCode::AddressRefused);
        assert!(receiver_url(ChannelKind::Webhook, " http://10.0.0.7:8080/hook\n").is_ok());
        assert_eq!(mail_host(" Mail.Internal ").unwrap(), "mail.internal");
    }

    #[test]
    fn a_bad_url_is_not_repeated() {
        for typed in
            ["hooks.example/hunter2", "ftp://a/hunter2", "https://me:hunter2@a/", "https://hunter2/…"]
        {
            let fault = receiver_url(ChannelKind::Slack, typed).unwrap_err();
            assert!(fault.code == ErrorCode::InvalidUrl && !fault.to_string().contains("hunter2"));
        }
    }

    #[test]
    fn alertmanager_is_found_from_any_of_its_usual_addresses() {
        for tail in ["", "/", "/#/alerts", "/api/v2", "/api/v2/alerts/", "/api/v1/alerts"] {
            let url = receiver_url(ChannelKind::Alertmanager, &format!("http://am:9093/sub{tail}")).unwrap();
            assert_eq!(url.as_str(), "http://am:9093/sub/api/v2/alerts");
        }
    }

    #[test]
    fn a_mailbox_is_one_address_and_nothing_more() {
        assert_eq!(mailbox("to", " On Call <on.call+mq@example.com> ").unwrap(), "on.call+mq@example.com");
        for bad in ["a", "a@", "a@b, c@d", "a@b\r\nBcc: c@d", "a b@c", "a..b@c", "A <a@b>, C <c@d>"] {
            assert!(mailbox("to", bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn echoed_secrets_are_hidden() {
        let url = Some("https://hooks.example/services/T1/abcdefghijkl?sig=mnopqrstuvwx");
        let echo = "Cannot POST /services/T1/abcdefghijkl; mnopqrstuvwx; hunter2; Basic bWU6aHVudGVyMg==";
        assert_eq!(
            without_secrets(echo, url, Some("me"), Some("hunter2")),
            "Cannot POST /services/T1/[secret]; [secret]; [secret]; Basic [secret]"
        );
    }
}
