//! The origins of messages that Brokerdeck has moved, by the queue that each left and its id there.

use brokerdeck_model::id::ClusterId;
use brokerdeck_model::message::{Origin, OriginNotes};
use brokerdeck_model::text::fingerprint;

use crate::audit::Change;
use crate::claim::Fenced;
use crate::connect::{Connection, Params, Reader};
use crate::error::Result;

impl Reader {
    /// Takes a queue and an id on it. Gives the origins that are noted, each with its index.
    pub async fn origin_list(
        &self,
        cluster: ClusterId,
        node: &str,
        formerly: &[(&str, i64)],
    ) -> Result<Vec<(usize, Origin)>> {
        let sql = "SELECT index - 1, origin_address, origin_queue
                   FROM unnest($2::bigint[], $3::bigint[]) WITH ORDINALITY AS asked (place, message_id, index)
                   JOIN message_origin USING (place, message_id) WHERE cluster_id = $1";
        let (places, ids): (Vec<_>, Vec<_>) =
            formerly.iter().map(|(queue, id)| (place(node, queue), *id)).unzip();
        let rows = self.connection().await?.query(sql, &[&cluster.0, &places, &ids]).await?;
        let origin = |row: &tokio_postgres::Row| {
            Ok((
                row.try_get::<_, i64>(0)? as usize,
                Origin { address: row.try_get(1)?, queue: row.try_get(2)? },
            ))
        };
        rows.iter().map(origin).collect()
    }
}

impl Change {
    pub async fn origin_put(&self, cluster: ClusterId, notes: &OriginNotes) -> Result<()> {
        put(&self.transaction, cluster, notes).await
    }
}

impl Fenced {
    pub async fn origin_put(&self, notes: &OriginNotes) -> Result<()> {
        put(&self.transaction, self.cluster, notes).await
    }
}

async fn put(connection: &Connection, cluster: ClusterId, notes: &OriginNotes) -> Result<()> {
    let sql = "INSERT INTO message_origin (cluster_id, place, origin_address, origin_queue, message_id)
               SELECT DISTINCT $1::uuid, $2::bigint, $3, $4, unnest($5::bigint[])
               ON CONFLICT (cluster_id, place, message_id) DO UPDATE SET (noted_at, origin_address, origin_queue) = (now(), $3, $4)";
    for (origin, ids) in &notes.origins {
        let params: Params =
            &[&cluster.0, &place(&notes.node, &notes.queue), &origin.address, &origin.queue, ids];
        connection.execute(sql, params).await?;
    }
    Ok(())
}

fn place(node: &str, queue: &str) -> i64 {
    fingerprint(&format!("{node} {queue}")).cast_signed()
}
