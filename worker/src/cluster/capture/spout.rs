//! Turns a ring's copies into what is stored.

use brokerdeck_core_client::{Message, Value};
use brokerdeck_model::capture::{CaptureDefinition, CaptureRecord, Envelope, NodeReport, Receipt, Specimen};
use brokerdeck_model::id::CaptureId;
use brokerdeck_model::message::header_time;
use chrono::{DateTime, TimeDelta, Utc};

/// Where one ring's copies go.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Spout {
    pub capture: CaptureId,
    pub definition: CaptureDefinition,
    pub address: String,
    pub node: String,
    node_name: String,
    /// A divert outlasts its capture while no worker runs, and what it copies then was not asked for.
    until: Option<DateTime<Utc>>,
    clock_skew: TimeDelta,
}

impl Spout {
    pub fn new(capture: &CaptureRecord, report: &NodeReport, address: &str) -> Self {
        Self {
            capture: capture.id,
            definition: capture.definition.clone(),
            address: address.to_owned(),
            node: report.node.clone(),
            node_name: report.node_name.clone(),
            until: capture.ends_at,
            clock_skew: report.clock_skew(),
        }
    }

    pub fn specimen(&self, copy: &Message, idle_at: Option<DateTime<Utc>>) -> Option<Specimen> {
        let ring_age = TimeDelta::seconds(self.definition.ring_seconds.into());
        let receipt = Receipt { received_at: Utc::now(), idle_at, clock_skew: self.clock_skew, ring_age };
        let ingress = ["_AMQ_INGRESS_TIMESTAMP", "JMS_AMQP_MA_x-opt-ingress-time"].iter().find_map(|name| {
            match copy.properties.get(*name)? {
                Value::Long(millis) => header_time(*millis),
                _ => None,
            }
        });
        let arrival = receipt.arrival(header_time(copy.timestamp), header_time(copy.expiration), ingress);
        let mut envelope = Envelope {
            user_id: copy.user_id.map(|id| format!("ID:{id}")),
            sent_at: header_time(copy.timestamp),
            durable: copy.durable,
            priority: copy.priority,
            ..Envelope::new(&self.node_name, &copy.properties, &arrival)
        };
        let body = envelope.take_body(&copy.content(), self.definition.max_body_bytes as usize);
        let (node, address) = (self.node.clone(), self.address.clone());
        let specimen = Specimen {
            id: 0,
            node,
            copy_id: copy.id,
            copy_expiry: copy.expiration,
            address,
            arrived_at: arrival.at,
            envelope,
            body,
        };
        self.until.is_none_or(|until| arrival.at <= until).then_some(specimen)
    }
}
