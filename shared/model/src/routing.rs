//! Addresses and diverts, and the requests that create and delete them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::capture::TAP_PREFIX;
use crate::change::{BrokerChange, ChangeRequest};
use crate::fault::{ErrorCode, Fault, Result};
use crate::live::{Cell, Column, LiveRow};
use crate::message::Selector;
use crate::queue::RoutingType;
use crate::text::{named, new_name};
use crate::topology::Site;
use crate::trash::{TRASH_PREFIX, is_trash};

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Address {
    pub node: String,
    pub node_name: String,
    pub name: String,
    pub routing_types: Vec<RoutingType>,
    /// On this node.
    pub queue_count: i64,
    /// The broker's own.
    pub internal: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Divert {
    pub node: String,
    pub node_name: String,
    pub name: String,
    pub address: String,
    pub forwarding_address: String,
    /// It takes messages away from `address`, instead of copying them.
    pub exclusive: bool,
    pub filter: Option<String>,
    pub routing_type: Option<DivertRouting>,
    /// It belongs to message capture, and cannot be deleted.
    pub reserved: bool,
}

/// The routing type of a diverted message: none, its own, or the one named.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum DivertRouting {
    #[default]
    #[serde(alias = "strip")]
    Strip,
    #[serde(alias = "pass")]
    Pass,
    #[serde(alias = "anycast")]
    Anycast,
    #[serde(alias = "multicast")]
    Multicast,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewAddress {
    pub name: String,
    /// `ANYCAST` alone by default.
    pub routing_types: Option<Vec<RoutingType>>,
    /// A node's id or name. Left out, every node.
    pub node: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewDivert {
    pub name: String,
    pub address: String,
    pub forwarding_address: String,
    /// Takes messages away from `address`, instead of copying them.
    #[serde(default)]
    pub exclusive: bool,
    /// A message selector. Left out, every message.
    pub filter: Option<String>,
    #[serde(default)]
    pub routing_type: DivertRouting,
    /// A node's id or name. Left out, every node.
    pub node: Option<String>,
}

/// An address or divert to delete.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Named {
    pub name: String,
    /// A node's id or name. Left out, every node.
    pub node: Option<String>,
}

pub fn is_reserved(name: &str) -> bool {
    name.starts_with(TAP_PREFIX) || is_trash(name)
}

/// A client may name `address::queue` where an address is expected.
pub fn address_part(name: &str) -> &str {
    name.split_once("::").map_or(name, |(address, _)| address)
}

/// With the stock wildcards: among words that dots separate, `*` is any one and `#` is any number.
pub fn is_matched_by(address: &str, pattern: &str) -> bool {
    let words = Vec::from_iter(address.split('.'));
    // Whether the pattern so far can take up exactly this many words.
    let mut takes = Vec::from_iter((0..=words.len()).map(|length| length == 0));
    for part in pattern.split('.') {
        let fits = |length: usize| match part {
            "#" => takes[..=length].contains(&true),
            _ => length > 0 && takes[length - 1] && (part == "*" || part == words[length - 1]),
        };
        takes = (0..=words.len()).map(fits).collect();
    }
    takes[words.len()]
}

/// Whether the diverts lead from the new one's target back to its source.
pub fn closes_loop(diverts: &[Divert], new: &NewDivert) -> bool {
    let (mut reached, mut next) = (vec![new.forwarding_address.as_str()], 0);
    while let Some(from) = reached.get(next).copied() {
        next += 1;
        for target in diverts.iter().filter(|divert| divert.address == from).flat_map(Divert::targets) {
            if !reached.contains(&target) {
                reached.push(target);
            }
        }
    }
    reached.contains(&new.address.as_str())
}

/// For a queue or an address.
pub(crate) fn outside_trash(name: String) -> Result<String> {
    if is_trash(&name) {
        return Err(Fault::new(
            ErrorCode::ReservedName,
            format!("Names under {TRASH_PREFIX} are reserved for the trash."),
        ));
    }
    Ok(name)
}

fn unreserved(name: String) -> Result<String> {
    let name = outside_trash(name)?;
    if is_reserved(&name) {
        let detail = format!("Diverts under {TAP_PREFIX} are reserved for message capture.");
        return Err(Fault::new(ErrorCode::ReservedName, detail));
    }
    Ok(name)
}

impl Divert {
    /// A divert can forward to several addresses, separated by commas.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.forwarding_address.split(',').map(|target| address_part(target.trim()))
    }
}

impl NewAddress {
    pub fn check(self) -> Result<ChangeRequest> {
        let mut routing_types = self.routing_types.unwrap_or_else(|| vec![RoutingType::Anycast]);
        routing_types.sort();
        routing_types.dedup();
        if routing_types.is_empty() {
            return Err(Fault::invalid("`routingTypes` is empty.").advise("Give ANYCAST, MULTICAST or both."));
        }
        ChangeRequest::new(
            self.node,
            BrokerChange::CreateAddress {
                name: outside_trash(new_name("name", &self.name)?)?,
                routing_types,
            },
        )
    }
}

impl NewDivert {
    pub fn check(self) -> Result<ChangeRequest> {
        let divert = Self {
            name: unreserved(new_name("name", &self.name)?)?,
            address: unreserved(named("address", self.address)?)?,
            forwarding_address: unreserved(named("forwardingAddress", self.forwarding_address)?)?,
            filter: Selector::parse(self.filter.as_deref().unwrap_or_default())?
                .map(|filter| filter.to_string()),
            node: None,
            ..self
        };
        if divert.address == divert.forwarding_address {
            return Err(Fault::invalid(
                "`forwardingAddress` is `address`, so messages would go round for ever.",
            ));
        }
        ChangeRequest::new(self.node, BrokerChange::CreateDivert(divert))
    }
}

impl Named {
    pub fn check_address(self) -> Result<ChangeRequest> {
        ChangeRequest::new(self.node, BrokerChange::DeleteAddress { name: named("name", self.name)? })
    }

    pub fn check_divert(self) -> Result<ChangeRequest> {
        ChangeRequest::new(
            self.node,
            BrokerChange::DeleteDivert { name: unreserved(named("name", self.name)?)? },
        )
    }
}

impl LiveRow for Address {
    const COLUMNS: &[Column<Self>] =
        &[("name", |row| Cell::text(&row.name)), ("queueCount", |row| Cell::Number(row.queue_count))];

    fn place(&self) -> (&str, &str) {
        (&self.name, &self.node)
    }

    fn at(self, site: &Site) -> Self {
        Self { node: site.node.clone(), node_name: site.node_name.clone(), ..self }
    }
}

impl LiveRow for Divert {
    const COLUMNS: &[Column<Self>] = &[
        ("name", |row| Cell::text(&row.name)),
        ("address", |row| Cell::text(&row.address)),
        ("forwardingAddress", |row| Cell::text(&row.forwarding_address)),
    ];

    fn place(&self) -> (&str, &str) {
        (&self.name, &self.node)
    }

    fn at(self, site: &Site) -> Self {
        Self { node: site.node.clone(), node_name: site.node_name.clone(), ..self }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::fixtures::divert;

    #[test]
    fn wildcards_stand_for_whole_words() {
        for (pattern, expected) in [
            ("news.#", true),
            ("#.eu.#", true),
            ("news.*.*", true),
            ("news.*", false),
            ("news.e*.tech", false),
        ] {
            assert_eq!(is_matched_by("news.eu.tech", pattern), expected, "{pattern}");
        }
    }

    #[test]
    fn a_loop_is_found_through_each_of_a_diverts_targets() {
        let new = json!({"name": "new", "address": "a", "forwardingAddress": "b"});
        let new: NewDivert = serde_json::from_value(new).unwrap();
        for (from_b, from_c, is_loop) in
            [("c", "a", true), ("x, a", "x", true), ("x,c", "y, a::q", true), ("x, c", "b, y", false)]
        {
            let diverts = [("b", from_b), ("c", from_c)].map(|(address, targets)| divert(address, targets));
            assert_eq!(closes_loop(&diverts, &new), is_loop, "{from_b} and {from_c}");
        }
    }
}
