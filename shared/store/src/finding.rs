//! Findings, which the owner writes, and their acceptances, which users do.

use std::collections::HashMap;

use brokerdeck_model::diagnosis::{Acceptance, DiagnosisState, Finding};
use brokerdeck_model::id::ClusterId;
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::claim::Fenced;
use crate::connect::{Params, Reader};
use crate::error::Result;

impl Reader {
    /// Without their acceptances.
    pub async fn finding_list(&self, cluster: ClusterId) -> Result<Vec<Finding>> {
        let sql = "SELECT finding FROM finding WHERE cluster_id = $1";
        let rows = self.connection().await?.query(sql, &[&cluster.0]).await?;
        // One of a kind that a later release wrote is left out, and the rest still read.
        Ok(rows.iter().filter_map(|row| Some(row.try_get::<_, Json<_>>(0).ok()?.0)).collect())
    }

    /// By finding id.
    pub async fn acceptance_list(&self, cluster: ClusterId) -> Result<HashMap<String, Acceptance>> {
        let sql = "SELECT finding_id, reason, accepted_by, accepted_at FROM finding_acceptance WHERE cluster_id = $1";
        let rows = self.connection().await?.query(sql, &[&cluster.0]).await?;
        let accepted = |row: &tokio_postgres::Row| {
            Ok((
                row.try_get(0)?,
                Acceptance { reason: row.try_get(1)?, by: row.try_get(2)?, at: row.try_get(3)? },
            ))
        };
        rows.iter().map(accepted).collect()
    }

    /// Each diagnosed cluster's worst, with how many it has in all.
    pub async fn incident_list_by_cluster(
        &self,
        limit: usize,
    ) -> Result<HashMap<ClusterId, (Vec<Finding>, usize)>> {
        let sql = "SELECT cluster_id, finding, coalesce(total, 0) FROM diagnosis_state state LEFT JOIN LATERAL (
                       SELECT finding, count(*) OVER () AS total FROM finding
                       WHERE cluster_id = state.cluster_id AND is_incident AND NOT EXISTS (
                           SELECT FROM finding_acceptance WHERE cluster_id = state.cluster_id AND finding_id = finding.id)
                       ORDER BY weight DESC, since, id COLLATE \"C\" LIMIT $1
                   ) worst ON true";
        let mut incidents = HashMap::<_, (Vec<_>, _)>::new();
        for row in self.connection().await?.query(sql, &[&(limit as i64)]).await? {
            let (worst, total) = incidents.entry(ClusterId(row.try_get(0)?)).or_default();
            worst.extend(row.try_get::<_, Json<_>>(1).ok().map(|finding| finding.0));
            *total = row.try_get::<_, i64>(2)? as usize;
        }
        Ok(incidents)
    }

    pub async fn diagnosis_state(&self, cluster: ClusterId) -> Result<Option<DiagnosisState>> {
        let sql = "SELECT state FROM diagnosis_state WHERE cluster_id = $1";
        let row = self.connection().await?.query_opt(sql, &[&cluster.0]).await?;
        row.map(|row| Ok(row.try_get::<_, Json<_>>(0)?.0)).transpose()
    }
}

impl Fenced {
    /// Leaves only the findings in `ids`, of which `changed` are written.
    pub async fn diagnosis_put(
        &self,
        state: &DiagnosisState,
        ids: &[&str],
        changed: &[&Finding],
    ) -> Result<()> {
        let sql = "
            WITH state AS (
                INSERT INTO diagnosis_state VALUES ($1, $2) ON CONFLICT (cluster_id) DO UPDATE SET state = $2
            ), ended AS (
                DELETE FROM finding WHERE cluster_id = $1 AND id <> ALL($3)
            )
            INSERT INTO finding (cluster_id, id, since, is_incident, weight, finding)
            SELECT $1, finding ->> 'id', (finding ->> 'since')::timestamptz, is_incident, weight, finding
            FROM unnest($4::jsonb[], $5::bool[], $6::smallint[]) AS given (finding, is_incident, weight)
            ON CONFLICT (cluster_id, id) DO UPDATE SET
                (since, is_incident, weight, finding) = (excluded.since, excluded.is_incident, excluded.weight, excluded.finding)";
        let params: Params = &[
            &self.cluster.0,
            &Json(state),
            &ids,
            &Vec::from_iter(changed.iter().map(Json)),
            &Vec::from_iter(changed.iter().map(|finding| finding.is_incident())),
            &Vec::from_iter(changed.iter().map(|finding| finding.weight())),
        ];
        self.transaction.execute(sql, params).await.map(drop)
    }
}

impl Change {
    pub async fn acceptance_put(
        &self,
        cluster: ClusterId,
        finding: &str,
        Acceptance { reason, by, at }: &Acceptance,
    ) -> Result<()> {
        let sql = "INSERT INTO finding_acceptance (cluster_id, finding_id, reason, accepted_by, accepted_at) VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT (cluster_id, finding_id) DO UPDATE SET (reason, accepted_by, accepted_at) = ($3, $4, $5)";
        self.transaction.execute(sql, &[&cluster.0, &finding, reason, by, at]).await.map(drop)
    }

    pub async fn acceptance_delete(&self, cluster: ClusterId, finding: &str) -> Result<()> {
        let sql = "DELETE FROM finding_acceptance WHERE cluster_id = $1 AND finding_id = $2";
        self.transaction.execute(sql, &[&cluster.0, &finding]).await.map(drop)
    }
}
