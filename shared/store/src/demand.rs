//! The leases that keep samplers running, and the lock under which a sweep runs.

use std::collections::HashSet;
use std::time::Duration;

use brokerdeck_model::id::ClusterId;
use brokerdeck_model::sampling::Sampler;
use tokio_postgres::Client;

use crate::claim::{Claim, Fenced};
use crate::connect::{Params, Reader, Store};
use crate::error::Result;

pub type Demands = HashSet<(ClusterId, Sampler)>;

/// How long ago each thing happened.
#[derive(Debug, Clone, Copy)]
pub struct DemandAges {
    /// The start of the unbroken run of leases.
    pub since: Duration,
    pub last_sweep: Duration,
    pub lease_left: Duration,
}

fn table(sampler: Sampler) -> &'static str {
    match sampler {
        Sampler::Flow => "flow_demand",
        Sampler::Clients => "client_demand",
    }
}

fn seconds(value: f64) -> Duration {
    Duration::try_from_secs_f64(value).unwrap_or_default()
}

pub(crate) async fn current(client: &Client) -> Result<Demands> {
    let selects = Sampler::ALL.iter().enumerate().map(|(index, sampler)| {
        format!("SELECT cluster_id, {index} FROM {} WHERE expires_at > now()", table(*sampler))
    });
    let rows = client.query(&Vec::from_iter(selects).join(" UNION ALL "), &[]).await?;
    rows.iter()
        .map(|row| Ok((ClusterId(row.try_get(0)?), Sampler::ALL[row.try_get::<_, i32>(1)? as usize])))
        .collect()
}

impl Reader {
    pub async fn demand_ages(&self, cluster: ClusterId, sampler: Sampler) -> Result<Option<DemandAges>> {
        let sql = format!(
            "SELECT extract(epoch FROM now() - since)::float8, extract(epoch FROM now() - finished_at)::float8,
                    extract(epoch FROM expires_at - now())::float8
             FROM {} WHERE cluster_id = $1",
            table(sampler)
        );
        let Some(row) = self.connection().await?.query_opt(&sql, &[&cluster.0]).await? else {
            return Ok(None);
        };
        let age = |column: usize| row.try_get(column).map(seconds);
        Ok(Some(DemandAges { since: age(0)?, last_sweep: age(1)?, lease_left: age(2)? }))
    }
}

impl Store {
    pub async fn demand_renew(&self, cluster: ClusterId, sampler: Sampler, lease: Duration) -> Result<()> {
        let sql = format!(
            "INSERT INTO {} AS demand (cluster_id, since, expires_at)
             SELECT id, now(), now() + make_interval(secs => $2) FROM cluster WHERE id = $1
             ON CONFLICT (cluster_id) DO UPDATE SET expires_at = excluded.expires_at,
                 since = CASE WHEN demand.expires_at < now() THEN now() ELSE demand.since END",
            table(sampler)
        );
        self.connection().await?.execute(&sql, &[&cluster.0, &lease.as_secs_f64()]).await.map(drop)
    }
}

impl Fenced {
    /// Takes the lock for at most `hold`, or says how long to wait. A lock of the same epoch was left by
    /// this owner's jobs before they restarted, so it does not count.
    pub async fn sampler_lock(
        &self,
        claim: Claim,
        sampler: Sampler,
        interval: Duration,
        hold: Duration,
    ) -> Result<std::result::Result<(), Duration>> {
        let table = table(sampler);
        let sql = format!(
            "SELECT extract(epoch FROM greatest(
                 started_at + make_interval(secs => $2), CASE WHEN locked_epoch <> $3 THEN locked_until END
             ) - now())::float8
             FROM {table} WHERE cluster_id = $1 AND expires_at > now() FOR UPDATE"
        );
        let params: Params = &[&self.cluster.0, &interval.as_secs_f64(), &claim.epoch];
        let Some(row) = self.transaction.query_opt(&sql, params).await? else { return Ok(Err(interval)) };
        let wait = seconds(row.try_get(0)?);
        if !wait.is_zero() {
            return Ok(Err(wait));
        }
        let sql = format!(
            "UPDATE {table} SET started_at = now(), locked_until = now() + make_interval(secs => $2), locked_epoch = $3
             WHERE cluster_id = $1"
        );
        self.transaction.execute(&sql, &[&self.cluster.0, &hold.as_secs_f64(), &claim.epoch]).await?;
        Ok(Ok(()))
    }

    /// Also forgets the nodes that the cluster no longer has.
    pub async fn sampler_unlock(&self, sampler: Sampler, nodes: &[&str]) -> Result<()> {
        let samples = if sampler == Sampler::Flow { "flow_node_sample" } else { "client_node" };
        let sql = format!(
            "WITH gone AS (DELETE FROM {samples} WHERE cluster_id = $1 AND node <> ALL($2))
             UPDATE {} SET finished_at = now(), locked_until = now() WHERE cluster_id = $1",
            table(sampler)
        );
        self.transaction.execute(&sql, &[&self.cluster.0, &nodes]).await.map(drop)
    }
}
