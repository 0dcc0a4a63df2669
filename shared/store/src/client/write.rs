//! Replaces a node's clients, writing only those that came, went or changed.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use brokerdeck_model::broker::is_same_start;
use brokerdeck_model::client::ClientProfile;
use brokerdeck_model::id::BrokerId;
use brokerdeck_model::sampling::NodeSample;
use chrono::{DateTime, Utc};
use serde_json::json;
use tokio_postgres::types::Json;

use crate::claim::Fenced;
use crate::connect::Params;
use crate::error::Result;

const ROWS_PER_STATEMENT: usize = 2000;

/// The broker that answered, and when it started.
#[derive(Debug, Clone)]
pub struct ClientRun {
    pub broker: BrokerId,
    pub started_at: DateTime<Utc>,
    pub endpoint: Option<String>,
}

/// Made before the transaction, which must not sit idle meanwhile.
#[derive(Debug)]
pub struct ClientSet {
    /// Each with its digest. A release that hashes differently just writes every row once.
    profiles: Vec<(ClientProfile, i64)>,
    total: usize,
}

impl ClientSet {
    pub fn new(profiles: Vec<ClientProfile>, total: usize) -> Self {
        let with_digest = |profile: ClientProfile| {
            let mut hasher = DefaultHasher::new();
            profile.hash(&mut hasher);
            (profile, hasher.finish().cast_signed())
        };
        Self { profiles: profiles.into_iter().map(with_digest).collect(), total }
    }
}

impl Fenced {
    pub async fn client_swap(&self, sample: &NodeSample, run: &ClientRun, clients: &ClientSet) -> Result<()> {
        let (node, is_new_run) = self.client_node_put(sample, run, clients).await?;
        let sql = "SELECT connection_id, digest FROM client_profile WHERE node_id = $1";
        let mut stored = HashMap::<String, i64>::new();
        for row in self.transaction.query(sql, &[&node]).await? {
            stored.insert(row.try_get(0)?, row.try_get(1)?);
        }
        let changed = Vec::from_iter(clients.profiles.iter().filter(|(profile, digest)| {
            is_new_run || stored.remove(&profile.connection_id) != Some(*digest)
        }));

        let sql = "WITH gone AS (DELETE FROM client_profile WHERE node_id = $1 AND connection_id = ANY($2))
                   DELETE FROM client_connection WHERE node_id = $1 AND connection_id = ANY($2)";
        self.transaction.execute(sql, &[&node, &Vec::from_iter(stored.keys())]).await?;
        for rows in changed.chunks(ROWS_PER_STATEMENT) {
            self.client_upsert(node, sample.sampled_at, rows).await?;
        }
        Ok(())
    }

    /// For a node that did not answer. Its clients stay, as last seen.
    pub async fn client_node_fault_put(&self, sample: &NodeSample) -> Result<()> {
        let sql = "WITH known AS (
                       UPDATE client_node SET sample = sample || ($3::jsonb - 'sampledAt' - 'truncated')
                       WHERE cluster_id = $1 AND node = $2 RETURNING id
                   )
                   INSERT INTO client_node (cluster_id, node, sample) SELECT $1, $2, $3 WHERE NOT EXISTS (SELECT FROM known)";
        self.transaction.execute(sql, &[&self.cluster.0, &sample.node, &Json(sample)]).await.map(drop)
    }

    /// Gives the node's number, and whether its epoch has risen.
    async fn client_node_put(
        &self,
        sample: &NodeSample,
        run: &ClientRun,
        clients: &ClientSet,
    ) -> Result<(i32, bool)> {
        let sql = "SELECT id, broker_id, started_at FROM client_node WHERE cluster_id = $1 AND node = $2";
        let known = self.transaction.query_opt(sql, &[&self.cluster.0, &sample.node]).await?;
        let is_new_run = match &known {
            Some(row) => {
                row.try_get::<_, Option<_>>(1)?.map(BrokerId) != Some(run.broker)
                    || !is_same_start(row.try_get(2)?, run.started_at)
            }
            None => true,
        };
        // Not an upsert, which would use up a number in every sweep.
        let sql = match known {
            Some(_) => {
                "UPDATE client_node SET (epoch, rows_held, rows_total, started_at, broker_id, endpoint, sample)
                     = (epoch + $3, $4, $5, $6, $7, $8, $9)
                 WHERE cluster_id = $1 AND node = $2 RETURNING id"
            }
            None => {
                "INSERT INTO client_node (cluster_id, node, epoch, rows_held, rows_total, started_at, broker_id, endpoint, sample)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id"
            }
        };
        let (rise, held, total) =
            (i64::from(is_new_run), clients.profiles.len() as i64, clients.total as i64);
        let params: Params = &[
            &self.cluster.0,
            &sample.node,
            &rise,
            &held,
            &total,
            &run.started_at,
            &run.broker.0,
            &run.endpoint,
            &Json(sample),
        ];
        Ok((self.transaction.query_one(sql, params).await?.try_get(0)?, is_new_run))
    }

    async fn client_upsert(
        &self,
        node: i32,
        now: Option<DateTime<Utc>>,
        rows: &[&(ClientProfile, i64)],
    ) -> Result<()> {
        let sql = "
            WITH given AS (
                SELECT profile ->> 'connectionId' AS id, * FROM jsonb_to_recordset($4)
                AS given (key text, at timestamptz, tags text[], digest bigint, sent bigint, profile jsonb)
            ), described AS (
                INSERT INTO client_profile AS old SELECT digest, sent, NULL, $2, id, profile FROM given
                ON CONFLICT (node_id, connection_id) DO UPDATE
                SET digest = excluded.digest, sent_count = excluded.sent_count, profile = excluded.profile,
                    sent_at = CASE WHEN excluded.sent_count > old.sent_count THEN $3 ELSE old.sent_at END
            )
            INSERT INTO client_connection AS old
            SELECT $1, at, $2, id, key, client_tags($1, tags), client_tag($1, tags, 'protocol'), client_tag($1, tags, 'user')
            FROM given
            ON CONFLICT (node_id, connection_id) DO UPDATE
            SET connected_at = excluded.connected_at, client_key = excluded.client_key, tags = excluded.tags,
                protocol_tag = excluded.protocol_tag, user_tag = excluded.user_tag
            WHERE (old.connected_at, old.client_key, old.tags)
                IS DISTINCT FROM (excluded.connected_at, excluded.client_key, excluded.tags)";
        let rows = Vec::from_iter(rows.iter().map(|(profile, digest)| {
            json!({
                "key": profile.key(), "at": profile.connected_at, "tags": profile.tags(node),
                "digest": digest, "sent": profile.sent_count(), "profile": profile,
            })
        }));
        self.transaction.execute(sql, &[&self.cluster.0, &node, &now, &Json(rows)]).await.map(drop)
    }
}
