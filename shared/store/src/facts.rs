//! Everything that topology, health and coverage are derived from, in one statement.

use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::id::ClusterId;
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::broker::BROKERS_JSON;
use crate::connect::{Connection, Reader};
use crate::error::Result;
use crate::setting::SETTINGS_JSON;

/// The `Source`s of the outer query's `cluster`. A caller may add conditions.
pub(crate) const SOURCES_JSON: &str = "
    SELECT coalesce(json_agg(json_build_object(
        'id', id, 'broker_id', broker_id, 'broker_name', broker_name, 'node_id', node_id,
        'read_at', read_at, 'swept_at', swept_at,
        'totals', json_build_object('queueCount', queue_count, 'messageCount', message_count, 'consumerCount', consumer_count)
    ) ORDER BY id), '[]')
    FROM queue_source WHERE cluster_id = cluster.id";

impl Reader {
    pub async fn facts_list(&self) -> Result<Vec<ClusterFacts>> {
        list(&self.connection().await?).await
    }

    pub async fn facts_find(&self, id: ClusterId) -> Result<Option<ClusterFacts>> {
        find(&self.connection().await?, id).await
    }
}

pub(crate) async fn find(connection: &Connection, id: ClusterId) -> Result<Option<ClusterFacts>> {
    let row = connection.query_opt(&select("WHERE cluster.id = $1"), &[&id.0]).await?;
    row.as_ref().map(facts).transpose()
}

pub(crate) async fn list(connection: &Connection) -> Result<Vec<ClusterFacts>> {
    connection.query(&select(""), &[]).await?.iter().map(facts).collect()
}

fn select(condition: &str) -> String {
    format!(
        "SELECT id, name, created_at, queue_count, ({BROKERS_JSON}), ({SOURCES_JSON} AND NOT dismissed), ({SETTINGS_JSON}), environment, declared
         FROM cluster JOIN cluster_state ON cluster_state.cluster_id = cluster.id {condition}"
    )
}

fn facts(row: &Row) -> Result<ClusterFacts> {
    Ok(ClusterFacts {
        id: ClusterId(row.try_get(0)?),
        name: row.try_get(1)?,
        environment: row.try_get(7)?,
        declared: row.try_get::<_, Option<Json<_>>>(8)?.map(|declared| declared.0),
        created_at: row.try_get(2)?,
        queue_count: row.try_get(3)?,
        brokers: row.try_get::<_, Json<_>>(4)?.0,
        sources: row.try_get::<_, Json<_>>(5)?.0,
        settings: row.try_get::<_, Json<_>>(6)?.0,
    })
}
