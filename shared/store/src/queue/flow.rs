//! The queues that the flow is drawn from.

use brokerdeck_model::id::{BrokerId, ClusterId};
use brokerdeck_model::queue::{QueueKey, StoredQueue};
use brokerdeck_model::text::storable;

use super::{COLUMNS, JOIN_CELLS, group, key};
use crate::connect::Reader;
use crate::error::Result;

impl Reader {
    /// The named ones and those on `addresses` first, then those on wildcards, then any with traffic.
    pub async fn queue_list_in_flow(
        &self,
        cluster: ClusterId,
        addresses: &[&str],
        names: &[&str],
        limit: usize,
    ) -> Result<Vec<StoredQueue>> {
        let sql = format!(
            r"SELECT {COLUMNS} FROM (
                  SELECT * FROM (
                      SELECT *, address IN (SELECT unnest($2::text[])) OR name IN (SELECT unnest($3::text[]))
                                OR address ~ '(^|\.)[#*](\.|$)' AS is_wanted
                      FROM queue WHERE cluster_id = $1
                  ) marked WHERE is_wanted OR in_rate > 0 OR out_rate > 0
                  ORDER BY is_wanted DESC, greatest(in_rate, out_rate) DESC NULLS LAST, id LIMIT $4
              ) queue {JOIN_CELLS} ORDER BY queue.id"
        );
        let [addresses, names] =
            [addresses, names].map(|texts| Vec::from_iter(texts.iter().copied().map(storable)));
        let rows =
            self.connection().await?.query(&sql, &[&cluster.0, &addresses, &names, &(limit as i64)]).await?;
        Ok(group(&rows, |_, _| Ok(()))?.into_iter().map(|((), queue)| queue).collect())
    }

    /// Those that have dead-lettered or expired most on this broker.
    pub async fn queue_list_with_exits(&self, broker: BrokerId, limit: usize) -> Result<Vec<QueueKey>> {
        let sql = "SELECT queue.id, name, address, multicast
                   FROM queue_source JOIN queue_snapshot ON source_id = queue_source.id JOIN queue ON queue.id = queue_id
                   WHERE broker_id = $1 AND (messages_killed > 0 OR messages_expired > 0)
                   ORDER BY messages_killed + messages_expired DESC LIMIT $2";
        self.connection().await?.query(sql, &[&broker.0, &(limit as i64)]).await?.iter().map(key).collect()
    }
}
