//! The latest flow sample of each node.

use brokerdeck_model::flow::FlowSample;
use brokerdeck_model::id::ClusterId;
use tokio_postgres::types::Json;

use crate::claim::Fenced;
use crate::connect::{Params, Reader};
use crate::error::Result;

impl Reader {
    pub async fn flow_list(&self, cluster: ClusterId) -> Result<Vec<FlowSample>> {
        let sql = "SELECT sample, routes, (
                       SELECT coalesce(json_agg(edge), '[]') FROM flow_client_edge edge
                       WHERE edge.cluster_id = $1 AND edge.node = flow_node_sample.node
                   )
                   FROM flow_node_sample WHERE cluster_id = $1";
        let mut samples = Vec::new();
        for row in self.connection().await?.query(sql, &[&cluster.0]).await? {
            let (Json(node), Json(routes), Json(clients)) =
                (row.try_get(0)?, row.try_get(1)?, row.try_get(2)?);
            samples.push(FlowSample { node, routes, clients });
        }
        Ok(samples)
    }
}

impl Fenced {
    pub async fn flow_swap(&self, FlowSample { node, clients, routes }: &FlowSample) -> Result<()> {
        let sql = "WITH old AS (DELETE FROM flow_client_edge WHERE cluster_id = $1 AND node = $2),
                   new AS (
                       INSERT INTO flow_client_edge
                       SELECT $1, member_count, in_flight_count, is_orphaned, $2, kind, client, address, queue, rate
                       FROM jsonb_populate_recordset(NULL::flow_client_edge, $5)
                   )
                   INSERT INTO flow_node_sample VALUES ($1, $2, $3, $4)
                   ON CONFLICT (cluster_id, node) DO UPDATE SET sample = $3, routes = $4";
        let params: Params = &[&self.cluster.0, &node.node, &Json(node), &Json(routes), &Json(clients)];
        self.transaction.execute(sql, params).await.map(drop)
    }
}
