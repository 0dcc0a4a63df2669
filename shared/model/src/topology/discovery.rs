//! Finds cluster members that are not registered, and guesses where their consoles are.
//!
//! Brokers advertise only messaging addresses, so a guess is shown to the operator and never dialled.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::broker::{BrokerReport, BrokerUrl, Member, Phase};

/// A registered or tested URL, with the last answer that it gave.
pub struct Sighting<'a> {
    pub url: &'a BrokerUrl,
    pub report: Option<&'a BrokerReport>,
    pub answering: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UnregisteredBroker {
    pub node_id: String,
    /// Whether it serves its node; otherwise it is the backup.
    pub live: bool,
    /// The `host:port` that it advertises to clients.
    pub messaging_address: String,
    /// A guess for the operator to confirm or correct.
    pub suggested_url: Option<BrokerUrl>,
}

pub fn unregistered_brokers(sightings: &[Sighting]) -> Vec<UnregisteredBroker> {
    let mut found = Vec::<UnregisteredBroker>::new();
    for witness in sightings.iter().filter(|sighting| sighting.answering) {
        let Some(report) = witness.report else { continue };
        for member in &report.members {
            for (live, address) in missing_sides(member, sightings) {
                let suggested_url = suggest_url(witness.url, report, address);
                let is_waiting_for_it = (sightings.iter())
                    .any(|sighting| !sighting.answering && Some(sighting.url) == suggested_url.as_ref());
                if !is_waiting_for_it && !found.iter().any(|known| known.messaging_address == address) {
                    let (node_id, messaging_address) = (member.node_id.clone(), address.to_owned());
                    found.push(UnregisteredBroker { node_id, live, messaging_address, suggested_url });
                }
            }
        }
    }
    found.sort_by(|a, b| a.messaging_address.cmp(&b.messaging_address));
    found
}

/// The member's addresses that no sighting accounts for, each with whether it is the live one.
fn missing_sides<'a>(member: &'a Member, sightings: &[Sighting]) -> Vec<(bool, &'a str)> {
    let known: Vec<(bool, &BrokerReport)> = (sightings.iter())
        .filter_map(|sighting| Some((sighting.answering, sighting.report?)))
        .filter(|(_, report)| report.node_id.as_ref() == Some(&member.node_id))
        .collect();
    let has_both_sides = known.iter().any(|(_, report)| !report.is_same_run(known[0].1));
    // A broker that is silent or changing sides could be either address.
    let is_unclear = known.iter().any(|(answering, report)| !answering || report.phase == Phase::Activating);
    if has_both_sides || is_unclear {
        return Vec::new();
    }
    [(true, &member.live), (false, &member.backup)]
        .into_iter()
        .filter(|(live, _)| !known.iter().any(|(_, report)| (report.phase == Phase::Active) == *live))
        .filter_map(|(live, address)| Some((live, address.as_deref()?)))
        .collect()
}

/// Brokers on different hosts tend to use the same ports. On one host, all ports are shifted alike.
fn suggest_url(witness_url: &BrokerUrl, witness: &BrokerReport, address: &str) -> Option<BrokerUrl> {
    let (host, port) = split_address(address)?;
    let own_member = witness.members.iter().find(|member| witness.node_id.as_ref() == Some(&member.node_id));
    let own_address = own_member
        .and_then(|own| if witness.phase == Phase::Active { &own.live } else { &own.backup }.as_deref());
    match own_address.and_then(split_address) {
        Some((own_host, own_port)) => {
            let shifted = i32::from(witness_url.port()) + i32::from(port) - i32::from(own_port);
            let host = if host == own_host { witness_url.host() } else { &host };
            witness_url.relocated(host, u16::try_from(shifted).ok()?)
        }
        None => witness_url.relocated(&host, witness_url.port()),
    }
}

/// Splits `host:port`, putting a bare IPv6 host in brackets.
fn split_address(address: &str) -> Option<(String, u16)> {
    let (host, port) = address.rsplit_once(':')?;
    let is_bare_ipv6 = host.contains(':') && !host.starts_with('[');
    Some((if is_bare_ipv6 { format!("[{host}]") } else { host.to_owned() }, port.parse().ok()?))
}
