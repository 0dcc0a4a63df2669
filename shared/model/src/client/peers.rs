//! Tells the connections and queues that hold a cluster together from those of applications.

use std::collections::HashSet;

use super::Consumer;
use crate::capture::TAP_PREFIX;
use crate::event::OWN_QUEUE_PREFIX;
use crate::trash::TRASH_PREFIX;

/// The remote addresses of a node's cluster peers.
#[derive(Debug)]
pub struct Peers(HashSet<String>);

impl Peers {
    /// A peer forwards messages on the connection on which it listens to this node's notifications.
    pub fn among(consumers: &[Consumer]) -> Self {
        let listeners = consumers.iter().filter(|consumer| peer_name(&consumer.queue).is_some());
        Self(listeners.filter_map(|consumer| consumer.remote_address.clone()).collect())
    }

    pub fn has(&self, remote_address: &Option<String>) -> bool {
        remote_address.as_ref().is_some_and(|address| self.0.contains(address))
    }
}

pub fn is_plumbing(queue: &str) -> bool {
    peer_name(queue).is_some()
        || [OWN_QUEUE_PREFIX, TAP_PREFIX, TRASH_PREFIX, "$.artemis.internal.", "$sys.mqtt.sessions"]
            .iter()
            .any(|prefix| queue.starts_with(prefix))
}

/// If this is the queue on which a peer listens to notifications.
pub(super) fn peer_name(queue: &str) -> Option<&str> {
    let (_, server) = queue.strip_prefix("notif.")?.split_once(".ActiveMQServerImpl")?;
    Some(server.split_once('=').map_or("another node", |(_, name)| name))
}

/// Without its port, which differs for each connection.
pub fn host_of(remote_address: &str) -> &str {
    remote_address.rsplit_once(':').map_or(remote_address, |(host, _)| host)
}
