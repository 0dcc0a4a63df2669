//! Alerts and their history, the rules that raise them, and the silences that mute them.

mod owner;
mod rules;

use brokerdeck_model::alert::{
    Acknowledgement, Alert, AlertHistoryQuery, AlertOverflow, GroupState, Tracked,
};
use brokerdeck_model::id::{AlertId, AlertRuleId, ClusterId};
use brokerdeck_model::text::{given, storable};
use chrono::{DateTime, Utc};
use tokio_postgres::Row;
use tokio_postgres::types::Json;

pub use self::owner::AlertInputs;
use crate::audit::Change;
use crate::connect::{Params, Reader};
use crate::error::Result;

impl Reader {
    pub async fn alert_list_open(&self, clusters: &[ClusterId]) -> Result<Vec<Alert>> {
        let sql = "SELECT * FROM alert WHERE resolved_at IS NULL AND cluster_id = ANY($1)";
        let ids = Vec::from_iter(clusters.iter().map(|id| id.0));
        alerts(self.connection().await?.query(sql, &[&ids]).await?)
    }

    pub async fn alert_overflows(&self) -> Result<Vec<AlertOverflow>> {
        let sql = "SELECT cluster_id, rule_id, state FROM alert_group WHERE state -> 'omitted' <> '0'";
        let overflow = |row: &Row| {
            let omitted_count = row.try_get::<_, Json<GroupState>>(2)?.0.omitted;
            let (cluster_id, rule_id) = (ClusterId(row.try_get(0)?), AlertRuleId(row.try_get(1)?));
            Ok(AlertOverflow { cluster_id, rule_id, omitted_count })
        };
        self.connection().await?.query(sql, &[]).await?.iter().map(overflow).collect()
    }

    /// The last to end comes first. With `visible`, only the alerts of those clusters.
    pub async fn alert_history(
        &self,
        query: &AlertHistoryQuery,
        visible: Option<&[ClusterId]>,
        before: Option<(DateTime<Utc>, AlertId)>,
        limit: usize,
    ) -> Result<Vec<Alert>> {
        let sql = "
            SELECT * FROM alert
            WHERE resolved_at IS NOT NULL
              AND ($1::uuid[] IS NULL OR cluster_id = ANY($1))
              AND ($2::uuid IS NULL OR cluster_id = $2)
              AND ($3::uuid IS NULL OR rule_id = $3)
              AND ($4::text IS NULL OR strpos(lower(tracked #>> '{alert,subject,name}'), lower(trim($4))) > 0)
              AND ($5::timestamptz IS NULL OR resolved_at >= $5)
              AND ($6::timestamptz IS NULL OR resolved_at < $6)
              AND ($7::timestamptz IS NULL OR (resolved_at, id) < ($7, $8))
            ORDER BY resolved_at DESC, id DESC LIMIT $9";
        let params: Params = &[
            &visible.map(|ids| Vec::from_iter(ids.iter().map(|id| id.0))),
            &query.cluster_id.map(|id| id.0),
            &query.rule_id.map(|id| id.0),
            &given(&query.q).map(storable),
            &query.from,
            &query.to,
            &before.map(|(at, _)| at),
            &before.map(|(_, id)| id.0),
            &(limit as i64),
        ];
        alerts(self.connection().await?.query_afresh(sql, params).await?)
    }
}

impl Change {
    /// `None` takes it back. Gives those that are still open.
    pub async fn alert_acknowledge(
        &self,
        ids: &[AlertId],
        acknowledgement: Option<&Acknowledgement>,
    ) -> Result<Vec<Alert>> {
        let sql = "UPDATE alert SET acknowledgement = $2 WHERE id IN (
                       SELECT id FROM alert WHERE id = ANY($1) AND resolved_at IS NULL ORDER BY id FOR UPDATE
                   ) RETURNING *";
        let ids = Vec::from_iter(ids.iter().map(|id| id.0));
        alerts(self.transaction.query(sql, &[&ids, &acknowledgement.map(Json)]).await?)
    }
}

fn alerts(rows: Vec<Row>) -> Result<Vec<Alert>> {
    rows.iter().map(|row| Ok(tracked(row)?.alert)).collect()
}

fn tracked(row: &Row) -> Result<Tracked> {
    let Json::<Tracked>(mut tracked) = row.try_get("tracked")?;
    tracked.alert.acknowledgement = row.try_get::<_, Option<Json<_>>>("acknowledgement")?.map(|json| json.0);
    Ok(tracked)
}
