//! The client API's filters. Each exact one becomes a tag, so that one index serves any mix of them.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::{ClientNode, ClientProfile, ClientRole};
use crate::fault::{Fault, Result};
use crate::page::{cursor, foreign_cursor, parse_cursor};
use crate::text::{excerpt, given, storable};

/// Clients are ordered by this much of their id, since an index entry is limited and an MQTT id hardly is.
pub const MAX_KEY_CHARS: usize = 200;
const CURSOR_VERSION: u8 = 1;
const DEFAULT_PAGE: u32 = 100;
const MAX_PAGE: u32 = 1000;

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ClientQuery {
    /// It consumes from this queue.
    pub queue: Option<String>,
    /// It sends to this address, or consumes from a queue on it.
    pub address: Option<String>,
    pub client_id_prefix: Option<String>,
    #[param(inline)]
    pub role: Option<ClientRole>,
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub connected_after: Option<DateTime<Utc>>,
    /// Such as `CORE`, `AMQP`, `MQTT`, `OPENWIRE` or `STOMP`, in any case.
    pub protocol: Option<String>,
    pub user: Option<String>,
    /// A node's id or name.
    pub node: Option<String>,
    /// Always refused: Artemis does not report it.
    pub language: Option<String>,
    /// 100 by default. More than 1,000 gives 1,000.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ClientLookup {
    /// Give this, `connectionId`, or both.
    pub client_id: Option<String>,
    pub connection_id: Option<String>,
    /// A node's id or name.
    pub node: Option<String>,
}

/// A client's key, its node's number and its connection id.
pub type ClientPlace = (String, i32, String);

#[derive(Debug, Default, Serialize)]
pub struct ClientSearch {
    pub tags: Vec<String>,
    pub prefix: String,
    pub connected_after: Option<DateTime<Utc>>,
    #[serde(skip)]
    pub after: Option<ClientPlace>,
    #[serde(skip)]
    pub limit: usize,
}

impl ClientProfile {
    pub fn key(&self) -> String {
        self.client_id.as_deref().unwrap_or_default().chars().take(MAX_KEY_CHARS).collect()
    }

    pub fn tags(&self, node: i32) -> Vec<String> {
        let mut tags = vec![tag("node", node), tag("connection", &self.connection_id)];
        tags.extend(self.client_id.iter().map(|id| tag("client", id)));
        tags.extend(self.protocol.iter().map(|protocol| tag("protocol", protocol.to_uppercase())));
        tags.extend(self.user.iter().map(|user| tag("user", user)));
        tags.extend(self.roles().into_iter().map(role_tag));
        tags.extend(self.queues().into_iter().map(|queue| tag("queue", queue)));
        tags.extend(self.addresses().into_iter().map(|address| tag("address", address)));
        tags
    }
}

impl ClientQuery {
    /// What can be refused before anything is sampled.
    pub fn check(&self) -> Result<()> {
        if given(&self.language).is_some() {
            return Err(Fault::invalid(
                "Artemis does not report a client's language, so it cannot be filtered by.",
            )
            .advise("Filter by protocol instead."));
        }
        if given(&self.client_id_prefix).is_some_and(|prefix| prefix.chars().count() > MAX_KEY_CHARS) {
            return Err(Fault::invalid(format!(
                "The client id prefix is longer than {MAX_KEY_CHARS} characters."
            )));
        }
        Ok(())
    }

    pub fn search(&self, nodes: &[ClientNode]) -> Result<ClientSearch> {
        let protocol = self.protocol.as_ref().map(|protocol| protocol.trim().to_uppercase());
        let exact = [
            ("queue", &self.queue),
            ("address", &self.address),
            ("protocol", &protocol),
            ("user", &self.user),
        ];
        let search = ClientSearch {
            tags: tags(&exact, &self.node, nodes)?.into_iter().chain(self.role.map(role_tag)).collect(),
            prefix: storable(given(&self.client_id_prefix).unwrap_or_default()),
            connected_after: self.connected_after,
            after: None,
            limit: self.limit.filter(|limit| *limit > 0).unwrap_or(DEFAULT_PAGE).min(MAX_PAGE) as usize,
        };
        match parse_cursor::<(u8, serde_json::Value, ClientPlace)>(self.cursor.as_deref()) {
            Ok(None) => Ok(search),
            Ok(Some((CURSOR_VERSION, filter, (key, node, id)))) if filter == serde_json::json!(search) => {
                Ok(ClientSearch { after: Some((storable(&key), node, storable(&id))), ..search })
            }
            _ => Err(foreign_cursor().advise("Pass it back unchanged, with the same filter.")),
        }
    }
}

impl ClientLookup {
    pub fn check(&self) -> Result<()> {
        let is_named = given(&self.client_id).or(given(&self.connection_id)).is_some();
        is_named.then_some(()).ok_or_else(|| Fault::invalid("Give a client id, a connection id, or both."))
    }

    pub fn search(&self, nodes: &[ClientNode]) -> Result<ClientSearch> {
        let tags =
            tags(&[("client", &self.client_id), ("connection", &self.connection_id)], &self.node, nodes)?;
        let key =
            ClientProfile { client_id: self.client_id.as_deref().map(storable), ..ClientProfile::default() }
                .key();
        Ok(ClientSearch { tags, prefix: key, limit: DEFAULT_PAGE as usize, ..ClientSearch::default() })
    }
}

impl ClientSearch {
    /// It holds the filter, so that it cannot continue another list.
    pub fn cursor(&self, place: &ClientPlace) -> Option<String> {
        cursor(&(CURSOR_VERSION, self, place))
    }
}

fn tags(
    exact: &[(&str, &Option<String>)],
    node: &Option<String>,
    nodes: &[ClientNode],
) -> Result<Vec<String>> {
    let mut tags =
        Vec::from_iter(exact.iter().filter_map(|(kind, value)| Some(tag(kind, storable(given(value)?)))));
    if let Some(wanted) = given(node).map(str::trim) {
        let node = nodes.iter().find(|node| node.sample.node == wanted || node.sample.node_name == wanted);
        tags.push(tag(
            "node",
            node.ok_or_else(|| Fault::missing(&format!("node {}", excerpt(wanted, 100))))?.number,
        ));
    }
    Ok(tags)
}

fn tag(kind: &str, value: impl std::fmt::Display) -> String {
    format!("{kind}:{value}")
}

fn role_tag(role: ClientRole) -> String {
    tag("role", if role == ClientRole::Producer { "producer" } else { "consumer" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_continues_only_the_filter_that_made_it() {
        let over = |protocol: &str, cursor| {
            ClientQuery {
                protocol: Some(protocol.into()),
                cursor,
                limit: Some(5000),
                ..ClientQuery::default()
            }
            .search(&[])
        };
        let (first, place) = (over("amqp", None).unwrap(), ("shop".to_owned(), 7, "c0ffee".to_owned()));
        assert_eq!((first.limit, &first.tags[..]), (1000, &["protocol:AMQP".to_owned()][..]));
        assert_eq!(over(" AMQP", first.cursor(&place)).unwrap().after, Some(place.clone()));
        assert!(over("mqtt", first.cursor(&place)).unwrap_err().to_string().contains("the same filter"));
    }
}
