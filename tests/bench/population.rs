//! Stored clients, written with SQL because no broker on one machine holds a million connections.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;
use brokerdeck_tests::postgres::Database;
use serde_json::Value;
use tokio::time::{MissedTickBehavior, interval};

/// In each second.
const RECONNECTING: i32 = 1000;
const ACTIVE: i32 = 2000;
const LOAD_BATCH: usize = 50_000;
/// Scatters consecutive numbers over the whole population.
const STRIDE: i64 = 7919;

/// Makes a cluster called `fleet`, of ten nodes.
pub async fn store(database: &Database, count: i32) -> Result<()> {
    let cluster = "
        INSERT INTO cluster (id, name, username, sealed_password) VALUES (gen_random_uuid(), 'fleet', '', '');
        INSERT INTO cluster_state (cluster_id, last_queue_id) SELECT id, 0 FROM cluster;
        INSERT INTO client_node (cluster_id, node, epoch, sample)
        SELECT id, name, 1, jsonb_build_object('node', name, 'nodeName', name, 'sampledAt', now(), 'stale', false, 'truncated', '[]'::jsonb)
        FROM (SELECT id, 'node-' || generate_series(0, 9) AS name FROM cluster) nodes";
    database.sql.batch_execute(cluster).await?;
    database.sql.batch_execute(include_str!("population.sql")).await?;
    for numbers in Vec::from_iter(0..count).chunks(LOAD_BATCH) {
        database.sql.execute("SELECT bench_store($1, 0)", &[&numbers]).await?;
    }
    Ok(database.sql.batch_execute("VACUUM ANALYZE").await?)
}

/// The stored profiles of some clients, each with its `node`.
pub async fn examples(database: &Database, count: i64) -> Result<Vec<Value>> {
    let sql = "SELECT profile || jsonb_build_object('node', node) FROM client_profile JOIN client_node ON id = node_id
               ORDER BY hashtext(connection_id) LIMIT $1";
    Ok(database.sql.query(sql, &[&count]).await?.iter().map(|row| row.get(0)).collect())
}

/// Counts the rows that it has written in `written`.
pub async fn churn(database: &Database, count: i32, written: &AtomicUsize) -> Result<Infallible> {
    let mut numbers = (0..).map(|step: i64| (step * STRIDE % i64::from(count)) as i32);
    let mut ticks = interval(Duration::from_secs(1));
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut seconds_left = count / (RECONNECTING + ACTIVE);
    loop {
        ticks.tick().await;
        anyhow::ensure!(seconds_left > 0, "every client has been churned; use more clients or fewer rounds");
        seconds_left -= 1;
        let [reconnecting, active] =
            [RECONNECTING, ACTIVE].map(|some| Vec::from_iter(numbers.by_ref().take(some as usize)));
        database.sql.execute("SELECT bench_churn($1, $2)", &[&reconnecting, &active]).await?;
        written.fetch_add(reconnecting.len() + active.len(), Ordering::Relaxed);
    }
}
