//! A cluster's brokers, and what its owner has seen of them.

use brokerdeck_model::broker::BrokerState;
use brokerdeck_model::cluster::{BrokerEntry, CoreStatus};
use brokerdeck_model::event::Subscription;
use brokerdeck_model::fault::{ErrorCode, Fault};
use brokerdeck_model::id::{BrokerId, ClusterId};
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::claim::Fenced;
use crate::error::Result;

/// The `BrokerRecord`s of the outer query's `cluster`, in the order that they were added.
pub(crate) const BROKERS_JSON: &str = "
    SELECT coalesce(json_agg(json_build_object(
        'id', id, 'url', url, 'origin', origin, 'state', state, 'listing_fault', listing_fault,
        'core', broker.core, 'core_status', core_status, 'subscription', subscription, 'absent_since', absent_since
    ) ORDER BY position), '[]')
    FROM broker JOIN broker_state ON broker_id = broker.id WHERE cluster_id = cluster.id";

impl Change {
    pub async fn broker_create(&self, cluster: ClusterId, broker: &BrokerEntry) -> Result<()> {
        let sql = "WITH created AS (INSERT INTO broker (id, cluster_id, url) VALUES ($1, $2, $3))
                   INSERT INTO broker_state (broker_id) VALUES ($1)";
        self.transaction.execute(sql, &[&broker.id.0, &cluster.0, &broker.url.to_string()]).await?;
        self.broker_update(broker).await
    }

    pub async fn broker_update(&self, BrokerEntry { id, url, origin, core }: &BrokerEntry) -> Result<()> {
        let sql = "UPDATE broker SET url = $2, origin = $3, core = $4 WHERE id = $1";
        self.transaction.execute(sql, &[&id.0, &url.to_string(), origin, &Json(core)]).await.map(drop)
    }

    pub async fn broker_delete(&self, id: BrokerId) -> Result<()> {
        self.transaction.execute("DELETE FROM broker WHERE id = $1", &[&id.0]).await.map(drop)
    }

    /// Makes the owner try a broker again, over Jolokia and Core, even if its credentials were refused.
    pub async fn broker_forget_refusals(&self, id: BrokerId) -> Result<()> {
        let sql = "UPDATE broker_state SET state = state - 'fault', listing_fault = NULL
                   WHERE broker_id = $1 AND state -> 'fault' -> 'code' = $2";
        self.transaction.execute(sql, &[&id.0, &Json(ErrorCode::BrokerCredentialsRefused)]).await?;
        self.broker_forget_core_status(id).await
    }

    /// Makes the owner try Core again, even if it was refused.
    pub async fn broker_forget_core_status(&self, id: BrokerId) -> Result<()> {
        let sql = "UPDATE broker_state SET core_status = NULL, subscription = NULL WHERE broker_id = $1";
        self.transaction.execute(sql, &[&id.0]).await.map(drop)
    }

    /// Hides a node's queues at once; the owner deletes them when it reloads.
    pub async fn node_dismiss(&self, cluster: ClusterId, node_id: &str) -> Result<()> {
        let sql = "UPDATE queue_source SET dismissed = true WHERE cluster_id = $1 AND node_id = $2";
        self.transaction.execute(sql, &[&cluster.0, &node_id]).await.map(drop)
    }
}

impl Fenced {
    pub async fn broker_state_put(&self, id: BrokerId, state: &BrokerState) -> Result<()> {
        let sql = "UPDATE broker_state SET state = $2 WHERE broker_id = $1";
        self.transaction.execute(sql, &[&id.0, &Json(state)]).await.map(drop)
    }

    pub async fn broker_core_status_put(&self, id: BrokerId, status: &CoreStatus) -> Result<()> {
        let sql = "UPDATE broker_state SET core_status = $2 WHERE broker_id = $1";
        self.transaction.execute(sql, &[&id.0, &Json(status)]).await.map(drop)
    }

    pub async fn broker_subscription_put(
        &self,
        id: BrokerId,
        subscription: Option<&Subscription>,
    ) -> Result<()> {
        let sql = "UPDATE broker_state SET subscription = $2 WHERE broker_id = $1";
        self.transaction.execute(sql, &[&id.0, &subscription.map(Json)]).await.map(drop)
    }

    pub async fn broker_listing_fault_put(&self, id: BrokerId, fault: Option<&Fault>) -> Result<()> {
        let sql = "UPDATE broker_state SET listing_fault = $2 WHERE broker_id = $1 AND listing_fault IS DISTINCT FROM $2";
        self.transaction.execute(sql, &[&id.0, &fault.map(Json)]).await.map(drop)
    }
}
