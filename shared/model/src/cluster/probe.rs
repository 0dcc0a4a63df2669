//! The connection test that runs before anything is saved. It only reads.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::broker::{BrokerReport, BrokerUrl, Role};
use crate::fault::{Fault, Result};
use crate::topology::{BrokerCondition, Sighting, UnregisteredBroker, unregistered_brokers};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ProbeTarget {
    pub url: BrokerUrl,
    pub origin: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProbeReport {
    /// One for each URL, in the order given.
    pub brokers: Vec<BrokerProbe>,
    /// Other members that those brokers know of. They have not been contacted.
    pub discovered: Vec<UnregisteredBroker>,
}

/// Exactly one of `broker` and `fault` is set.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BrokerProbe {
    pub url: BrokerUrl,
    pub broker: Option<ProbedBroker>,
    pub fault: Option<Fault>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProbedBroker {
    pub name: String,
    pub node_id: Option<String>,
    pub state: BrokerCondition,
    pub role: Role,
    pub version: Option<String>,
    /// The `Origin` header that the broker accepted.
    pub origin: String,
    /// An earlier URL in the list that reaches this same broker.
    pub same_as: Option<BrokerUrl>,
}

impl ProbeReport {
    pub fn new(results: &[(BrokerUrl, Result<BrokerReport>)]) -> Self {
        let sightings: Vec<_> = results
            .iter()
            .map(|(url, result)| Sighting { url, report: result.as_ref().ok(), answering: result.is_ok() })
            .collect();
        let describe = |index: usize, report: &BrokerReport| ProbedBroker {
            name: report.name.clone(),
            node_id: report.node_id.clone(),
            state: report.phase.into(),
            role: report.role,
            version: report.version.clone(),
            origin: report.origin.clone(),
            same_as: sightings[..index]
                .iter()
                .find(|earlier| earlier.report.is_some_and(|earlier| earlier.is_same_run(report)))
                .map(|earlier| earlier.url.clone()),
        };
        let brokers = results.iter().enumerate().map(|(index, (url, result))| BrokerProbe {
            url: url.clone(),
            broker: result.as_ref().ok().map(|report| describe(index, report)),
            fault: result.as_ref().err().cloned(),
        });
        Self { brokers: brokers.collect(), discovered: unregistered_brokers(&sightings) }
    }

    /// The first failure, naming its URL.
    pub fn first_fault(&self) -> Option<Fault> {
        self.brokers.iter().find_map(|probe| Some(probe.fault.clone()?.about(probe.url.authority())))
    }

    pub fn passed(&self) -> usize {
        self.brokers.iter().filter(|probe| probe.fault.is_none()).count()
    }
}
