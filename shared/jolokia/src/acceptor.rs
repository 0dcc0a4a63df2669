//! Where a broker takes Core connections, and where it sends its notifications.

use std::collections::HashMap;

use brokerdeck_model::fault::Result;
use serde::Deserialize;
use serde_json::Value;

use crate::client::BrokerClient;

use crate::reply::Attributes;
use crate::request::Request;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CoreAcceptor {
    pub port: u16,
    pub tls: bool,
}

#[derive(Deserialize)]
struct Acceptor {
    #[serde(default)]
    name: String,
    #[serde(default)]
    params: HashMap<String, Value>,
}

impl BrokerClient {
    /// The likeliest to be meant for clients comes first.
    pub async fn core_acceptors(&self) -> Result<Vec<CoreAcceptor>> {
        let [entry] =
            self.inspect([Request::read(self.broker().await?, &["AcceptorsAsJSON", "Name"])]).await?;
        let json = entry.value::<Attributes>()?.require("AcceptorsAsJSON", Attributes::setting)?;
        Ok(for_core(serde_json::from_str(&json).map_err(crate::faults::malformed)?))
    }

    pub async fn notification_address(&self) -> Result<String> {
        let [entry] = self
            .inspect([Request::read(self.broker().await?, &["ManagementNotificationAddress", "Name"])])
            .await?;
        entry.value::<Attributes>()?.require("ManagementNotificationAddress", Attributes::setting)
    }
}

fn for_core(mut acceptors: Vec<Acceptor>) -> Vec<CoreAcceptor> {
    acceptors.sort_by_key(|acceptor| (acceptor.name != "artemis", acceptor.param("port")));
    let usable = acceptors.iter().filter_map(|acceptor| {
        let protocols = acceptor.param("protocols").unwrap_or("core".into());
        Some(CoreAcceptor {
            port: acceptor
                .param("port")?
                .parse()
                .ok()
                .filter(|_| protocols.split(',').any(|name| name.trim() == "core"))?,
            tls: acceptor.param("sslEnabled").is_some_and(|flag| flag == "true"),
        })
    });
    usable.collect()
}

impl Acceptor {
    fn param(&self, name: &str) -> Option<String> {
        let value = self.params.get(name)?;
        Some(value.as_str().map_or_else(|| value.to_string(), str::to_lowercase))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_network_acceptors_that_speak_core_count() {
        let acceptors = json!([
            {"name": "in-vm", "params": {"serverId": "0"}},
            {"name": "amqp", "params": {"port": "5672", "protocols": "AMQP"}},
            {"name": "any", "params": {"port": 5500, "sslEnabled": true}},
            {"name": "artemis", "params": {"port": "61616", "protocols": "AMQP, CORE"}},
        ]);
        assert_eq!(
            for_core(serde_json::from_value(acceptors).unwrap()),
            [CoreAcceptor { port: 61616, tls: false }, CoreAcceptor { port: 5500, tls: true }]
        );
    }
}
