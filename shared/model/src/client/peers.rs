//! Tells the connections and queues that hold a cluster together from those of applications.

use std::collections::HashSet;

use super::Consumer;
use crate::event::OWN_QUEUE_PREFIX;

/// The remote addresses of a node's cluster peers.
#[derive(Debug)]
pub struct Peers(HashSet<String>);

impl Peers {
    /// A peer forwards messages on the connection on which it listens to this node's notifications.
    pub fn among(consumers: &[Consumer]) -> Self {
        let listeners = consumers.iter().filter(|consumer| is_peers_queue(&consumer.queue));
        Self(listeners.filter_map(|consumer| consumer.remote_address.clone()).collect())
    }

    pub fn has(&self, remote_address: &Option<String>) -> bool {
        remote_address.as_ref().is_some_and(|address| self.0.contains(address))
    }
}

pub fn is_plumbing(queue: &str) -> bool {
    is_peers_queue(queue) || queue.starts_with(OWN_QUEUE_PREFIX) || queue.starts_with("$.artemis.internal.")
}

fn is_peers_queue(queue: &str) -> bool {
    queue.starts_with("notif.") && queue.contains(".ActiveMQServerImpl")
}

/// Without its port, which differs for each connection.
pub fn host_of(remote_address: &str) -> &str {
    remote_address.rsplit_once(':').map_or(remote_address, |(host, _)| host)
}
