//! Request-reply tracing, with real JMS requesters and responders.

mod shared_queue;
mod skewed_clocks;
mod temporary_queues;

use anyhow::Result;
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::json::Json;
use serde_json::{Value, json};

use crate::capture::name_role;
use crate::deck::await_listening;

struct Trace {
    cluster: Cluster,
    path: String,
}

impl Trace {
    /// Waits until its taps are drained.
    async fn start(cluster: &Cluster, request: Value) -> Result<Self> {
        name_role(&cluster.api, "amq").await?;
        cluster.api.set("tracing.grace-seconds", 1).await?;
        await_listening(cluster).await?;
        let id = cluster.api.post(&cluster.path("/expectations"), request).await?["id"].text()?.to_owned();
        let path = format!("/expectations/{id}");
        cluster.await_fit(&path, json!({"capture": {"state": "running"}})).await?;
        Ok(Self { cluster: Cluster { api: cluster.api.clone(), id: cluster.id.clone() }, path })
    }

    /// Waits for exactly these counts, with 0 for those that are left out. Gives the totals.
    async fn counts(&self, mut counts: Value) -> Result<Value> {
        for state in [
            "awaitingReply",
            "completed",
            "late",
            "timedOut",
            "orphaned",
            "responderDropped",
            "orphanedReply",
            "unknown",
        ] {
            counts[state] = counts[state].as_i64().unwrap_or(0).into();
        }
        Ok(self
            .cluster
            .await_fit(&format!("{}/summary?points=2", self.path), json!({"total": {"counts": counts}}))
            .await?["total"]
            .take())
    }

    /// The newest flow in a state, with its timeline.
    async fn latest(&self, state: &str) -> Result<Value> {
        let id =
            self.cluster.get(&format!("{}/flows?state={state}&limit=1", self.path)).await?["items"][0]["id"]
                .take();
        self.cluster.get(&format!("{}/flows/{id}", self.path)).await
    }
}
