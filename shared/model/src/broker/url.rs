//! Broker URLs as people type and paste them.

use std::fmt;

use serde::{Deserialize, Serialize};
use url::{Host, Url};
use utoipa::ToSchema;

use super::address_policy;
use crate::fault::{ErrorCode, Fault, Result};
use crate::text::excerpt;

const CONSOLE_PORT: u16 = 8161;
const CONSOLE_PATH: &str = "/console/jolokia";
const AGENT_PATH: &str = "/jolokia";
const MAX_URL_BYTES: usize = 1000;
const MESSAGING_SCHEMES: [&str; 12] =
    ["tcp", "ssl", "nio", "amqp", "amqps", "mqtt", "mqtts", "stomp", "ws", "wss", "failover", "udp"];

/// The address of a broker's Jolokia endpoint, in one canonical spelling.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[schema(value_type = String)]
pub struct BrokerUrl(Url);

impl BrokerUrl {
    /// Reads fields that may each hold several URLs, dropping repeats.
    pub fn parse_list(fields: &[String]) -> Result<Vec<Self>> {
        // Checked first, because the other errors quote what was typed, and a password may hold a separator.
        if fields.iter().flat_map(|field| field.split_whitespace()).any(has_login) {
            return Err(Fault::new(ErrorCode::InvalidUrl, "A URL contains a user name or password.")
                .advise("Give credentials in their own fields, where they are stored encrypted."));
        }
        let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}' | '\u{200b}');
        let mut urls = Vec::new();
        for typed in fields.iter().flat_map(|field| field.split(is_separator)) {
            let typed = typed.trim_matches(['"', '\'', '`', '<', '>']);
            // A lone dash is the bullet of a pasted list.
            if !matches!(typed, "" | "-") {
                let url = Self::parse_word(typed)?;
                if !urls.contains(&url) {
                    urls.push(url);
                }
            }
        }
        if urls.is_empty() {
            return Err(invalid("No broker URL was given."));
        }
        Ok(urls)
    }

    pub fn parse(typed: &str) -> Result<Self> {
        let urls = Self::parse_list(&[typed.to_owned()])?;
        let [url] = urls.try_into().map_err(|_| invalid("Several URLs were given where one belongs."))?;
        Ok(url)
    }

    fn parse_word(typed: &str) -> Result<Self> {
        let shown = excerpt(typed.split('?').next().unwrap_or(typed), 100);
        if typed.len() > MAX_URL_BYTES {
            return Err(invalid(format!("`{shown}` is longer than {MAX_URL_BYTES} bytes.")));
        }
        if is_messaging_url(typed) {
            return Err(invalid(format!("`{shown}` is a messaging URL, not the broker's management URL.")));
        }

        let has_scheme = typed.contains("://");
        let absolute = if has_scheme { typed.to_owned() } else { format!("http://{typed}") };
        let mut url =
            Url::parse(&absolute).map_err(|why| invalid(format!("`{shown}` is not a URL: {why}.")))?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(invalid(format!("`{shown}` is not an http or https URL.")));
        }
        match url.host() {
            Some(Host::Ipv4(address)) => address_policy::check(address.into())?,
            Some(Host::Ipv6(address)) => address_policy::check(address.into())?,
            _ => {}
        }
        if !has_scheme && !names_port(typed) {
            url.set_port(Some(CONSOLE_PORT)).ok();
        }
        url.set_path(&jolokia_path(url.path()));
        url.set_query(None);
        url.set_fragment(None);
        Ok(Self(url))
    }

    /// Where a standalone Jolokia agent would answer, if this is the console's default path.
    pub fn agent_alternative(&self) -> Option<Self> {
        (self.0.path() == CONSOLE_PATH).then(|| {
            let mut url = self.0.clone();
            url.set_path(AGENT_PATH);
            Self(url)
        })
    }

    /// The same scheme and path on another host and port.
    pub fn relocated(&self, host: &str, port: u16) -> Option<Self> {
        Self::parse(&format!("{}://{host}:{port}{}", self.0.scheme(), self.0.path())).ok()
    }

    pub fn as_url(&self) -> &Url {
        &self.0
    }

    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default()
    }

    pub fn port(&self) -> u16 {
        self.0.port_or_known_default().unwrap_or(CONSOLE_PORT)
    }

    pub fn authority(&self) -> String {
        format!("{}:{}", self.host(), self.port())
    }
}

impl fmt::Display for BrokerUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The value of an `Origin` header, or `None` for a blank field.
pub fn parse_origin(typed: &str) -> Result<Option<String>> {
    let typed = typed.trim();
    if typed.is_empty() {
        return Ok(None);
    }
    let absolute = if typed.contains("://") { typed.to_owned() } else { format!("http://{typed}") };
    match Url::parse(&absolute).map(|url| url.origin()) {
        Ok(origin) if origin.is_tuple() && typed.len() <= MAX_URL_BYTES => {
            Ok(Some(origin.ascii_serialization()))
        }
        _ => Err(Fault::invalid("`origin` is not a scheme and host, such as http://localhost.")),
    }
}

fn invalid(detail: impl Into<String>) -> Fault {
    Fault::new(ErrorCode::InvalidUrl, detail)
        .advise("Give the address of the broker's web console, such as http://broker:8161.")
}

/// An `@` in the value of an option is none.
fn has_login(word: &str) -> bool {
    let is_in_option = |before: &str| {
        let last_url = before.rsplit("://").next().unwrap_or(before);
        last_url.split_once('?').is_some_and(|(_, options)| options.contains('='))
    };
    word.match_indices('@').any(|(at, _)| !is_in_option(&word[..at]))
}

fn is_messaging_url(typed: &str) -> bool {
    let lower = typed.trim_start_matches('(').to_ascii_lowercase();
    lower.split_once(':').is_some_and(|(scheme, rest)| {
        let scheme = scheme.split('+').next().unwrap_or(scheme);
        MESSAGING_SCHEMES.contains(&scheme) && !rest.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// Read from the text, because the parsed URL forgets an explicit port 80.
fn names_port(schemeless: &str) -> bool {
    let authority = schemeless.split(['/', '?', '#']).next().unwrap_or_default();
    authority.rsplit(']').next().is_some_and(|tail| tail.contains(':'))
}

/// Any page of the console names the same endpoint. What comes before it is a proxy's prefix.
fn jolokia_path(typed: &str) -> String {
    let mut prefix = String::new();
    for segment in typed.split('/').filter(|segment| !segment.is_empty()) {
        match segment.to_ascii_lowercase().as_str() {
            "console" | "index.html" => break,
            "jolokia" => return prefix + AGENT_PATH,
            _ => prefix = format!("{prefix}/{segment}"),
        }
    }
    prefix + CONSOLE_PATH
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixtures::seeded;

    fn parsed(typed: &str) -> String {
        BrokerUrl::parse(typed).unwrap().to_string()
    }

    #[test]
    fn every_spelling_reaches_the_same_endpoint() {
        for typed in [
            "host",
            "host:8161",
            "http://host:8161/",
            "  HTTP://HOST:8161/Console ",
            "http://host:8161/index.html",
            "http://host:8161/console/jolokia/",
            "http://host:8161/console/jolokia/version",
            "http://host:8161/console/artemis/queues?nid=root#top",
            "\u{feff}\"host:8161//console\",\r\n",
            "- <http://host:8161>",
        ] {
            assert_eq!(parsed(typed), "http://host:8161/console/jolokia", "{typed:?}");
        }
    }

    #[test]
    fn explicit_ports_and_paths_are_kept() {
        assert_eq!(parsed("host:80"), "http://host/console/jolokia");
        assert_eq!(parsed("https://host"), "https://host/console/jolokia");
        assert_eq!(parsed("host:8778/Jolokia/"), "http://host:8778/jolokia");
        assert_eq!(parsed("https://gate/Mq-1/console/auth/login"), "https://gate/Mq-1/console/jolokia");
        assert_eq!(parsed("[::1]"), "http://[::1]:8161/console/jolokia");
        assert_eq!(parsed("amqp:8161"), "http://amqp:8161/console/jolokia");
    }

    #[test]
    fn a_pasted_list_is_split_and_repeats_dropped() {
        let urls = BrokerUrl::parse_list(&["a:1, b:2;http://A:1/console\nc:3".into(), "b:2".into()]).unwrap();
        assert_eq!(urls.iter().map(BrokerUrl::authority).collect::<Vec<_>>(), ["a:1", "b:2", "c:3"]);
    }

    #[test]
    fn mistakes_are_named() {
        for (typed, expected) in [
            ("tcp://host:61616", "messaging URL"),
            ("(tcp://a:61616,tcp://b:61616)?ha=true", "messaging URL"),
            ("failover:(tcp://a:61616)", "messaging URL"),
            ("AMQP+SSL://host", "messaging URL"),
            ("ftp://host", "not an http"),
            ("host:99999", "invalid port"),
            (" , ", "No broker URL"),
            ("a b", "Several URLs"),
            ("169.254.0.1", "link-local"),
            ("http://0xa9fe0001", "link-local"),
            ("[fe80::1]:8161", "link-local"),
        ] {
            let detail = BrokerUrl::parse(typed).unwrap_err().detail;
            assert!(detail.contains(expected), "{typed}: {detail}");
        }
    }

    #[test]
    fn a_password_in_a_url_is_never_quoted() {
        for typed in [
            "http://admin:hunter2@host",
            "http://a:hunter2,x@host",
            "http://a:hunter2?x@host",
            "tcp://a:hunter2@host",
            "tcp://host?password=hunter2",
        ] {
            assert!(!BrokerUrl::parse(typed).unwrap_err().to_string().contains("hunter2"), "{typed}");
        }
    }

    #[test]
    fn origins_lose_their_path() {
        assert_eq!(parse_origin(" Localhost:8161/console "), Ok(Some("http://localhost:8161".into())));
        assert_eq!(parse_origin(" "), Ok(None));
        assert!(parse_origin("tcp://host").is_err());
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn a_parsed_url_parses_to_itself(typed in "(https?://)?[a-cA-C.]{1,6}(:[0-9]{1,5})?(/(console|jolokia|\\PC{0,4})){0,3}") {
            if let Ok(url) = BrokerUrl::parse(&typed) {
                prop_assert_eq!(BrokerUrl::parse(&url.to_string()), Ok(url));
            }
        }
    }
}
