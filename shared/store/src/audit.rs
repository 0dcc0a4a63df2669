//! The audit trail. A row is committed before its action runs, as `unknown`, so a crash leaves an
//! honest record. A change to our own tables commits in the transaction that closes the row.

use brokerdeck_model::audit::{AuditEntry, AuditFacets, AuditIntent, AuditQuery, AuditResult};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::text::{excerpt, storable};
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::claim::Fenced;
use crate::connect::{Connection, Params, Reader, Store};
use crate::error::Result;
use crate::transaction::Transaction;

pub(crate) const MAX_TARGET_CHARS: usize = 300;

/// Proof that an audit row has been committed.
#[derive(Debug)]
pub struct OpenAudit {
    id: i64,
}

/// An audited change to our own tables. It is rolled back unless committed.
pub struct Change {
    pub(crate) transaction: Transaction,
    audit_id: i64,
}

impl Reader {
    /// Newest first. With `visible`, only the entries of those clusters.
    pub async fn audit_list(
        &self,
        query: &AuditQuery,
        visible: Option<&[ClusterId]>,
        before: Option<i64>,
        limit: usize,
    ) -> Result<Vec<AuditEntry>> {
        let sql = "
            SELECT *, to_json(outcome) AS outcome_json, to_json(error_code) AS error_code_json FROM audit
            WHERE id < $1
              AND ($2::uuid IS NULL OR cluster_id = $2)
              AND ($3::text IS NULL OR lower(actor) = lower($3))
              AND ($4::text IS NULL OR action = $4 OR starts_with(action, $4 || '.'))
              AND ($5::json IS NULL OR outcome = $5 #>> '{}')
              AND ($6::timestamptz IS NULL OR started_at >= $6)
              AND ($7::timestamptz IS NULL OR started_at < $7)
              AND ($9::uuid[] IS NULL OR cluster_id = ANY($9))
            ORDER BY id DESC LIMIT $8";
        let text = |typed: &Option<String>| {
            typed.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(storable)
        };
        let params: Params = &[
            &before.unwrap_or(i64::MAX),
            &query.cluster_id.map(|id| id.0),
            &text(&query.actor),
            &text(&query.action),
            &query.outcome.map(Json),
            &query.from,
            &query.to,
            &(limit as i64),
            &visible.map(|ids| Vec::from_iter(ids.iter().map(|id| id.0))),
        ];
        self.connection().await?.query(sql, params).await?.iter().map(entry).collect()
    }

    pub async fn audit_facets(&self, visible: Option<&[ClusterId]>) -> Result<AuditFacets> {
        let sql = "WITH recent AS (
                       SELECT actor, action FROM audit WHERE $1::uuid[] IS NULL OR cluster_id = ANY($1) ORDER BY id DESC LIMIT 10000
                   )
                   SELECT array(SELECT DISTINCT actor FROM recent ORDER BY 1),
                          array(SELECT DISTINCT action FROM recent ORDER BY 1)";
        let row = self
            .connection()
            .await?
            .query_one(sql, &[&visible.map(|ids| Vec::from_iter(ids.iter().map(|id| id.0)))])
            .await?;
        Ok(AuditFacets { actors: row.try_get(0)?, actions: row.try_get(1)? })
    }
}

impl Store {
    pub async fn audit_begin(&self, intent: &AuditIntent) -> Result<OpenAudit> {
        begin(&self.connection().await?, intent).await
    }

    /// Notes what is about to be tried, so that a row which a crash leaves open still says it.
    pub async fn audit_note(&self, audit: &OpenAudit, summary: &str, affected_count: i64) -> Result<()> {
        let sql = "UPDATE audit SET summary = $2, affected_count = $3 WHERE id = $1";
        self.connection()
            .await?
            .execute(sql, &[&audit.id, &storable(summary), &affected_count])
            .await
            .map(drop)
    }

    pub async fn audit_finish(&self, audit: &OpenAudit, result: &AuditResult) -> Result<()> {
        finish(&self.connection().await?, audit.id, result).await
    }

    pub async fn change(&self, audit: &OpenAudit) -> Result<Change> {
        Ok(Change { transaction: self.transaction().await?, audit_id: audit.id })
    }
}

impl Change {
    pub async fn commit(self, result: &AuditResult) -> Result<()> {
        finish(&self.transaction, self.audit_id, result).await?;
        self.transaction.commit().await
    }
}

impl Fenced {
    /// For what the owner does to our own tables with no caller. It commits together with that.
    pub async fn audit_record(&self, intent: AuditIntent, result: &AuditResult) -> Result<()> {
        let audit =
            begin(&self.transaction, &AuditIntent { cluster_id: Some(self.cluster), ..intent }).await?;
        finish(&self.transaction, audit.id, result).await
    }
}

async fn begin(connection: &Connection, intent: &AuditIntent) -> Result<OpenAudit> {
    let sql =
        "INSERT INTO audit (actor, token_name, source_ip, request_id, action, cluster_id, target, dry_run)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id";
    let AuditIntent { actor, token_name, source_ip, request_id, action, cluster_id, target, dry_run } =
        intent;
    let (cluster_id, target) = (cluster_id.map(|id| id.0), excerpt(target, MAX_TARGET_CHARS));
    let row = connection
        .query_one(sql, &[actor, token_name, source_ip, request_id, action, &cluster_id, &target, dry_run])
        .await?;
    Ok(OpenAudit { id: row.try_get(0)? })
}

/// Only the first result counts: a commit whose reply was lost has already recorded its success.
async fn finish(connection: &Connection, id: i64, result: &AuditResult) -> Result<()> {
    let sql = "UPDATE audit
               SET finished_at = clock_timestamp(), outcome = $2::json #>> '{}', error_code = $3::json #>> '{}',
                   summary = $4, affected_count = coalesce($5, affected_count)
               WHERE id = $1 AND finished_at IS NULL";
    let summary = result.summary.as_deref().map(storable);
    let params: Params =
        &[&id, &Json(result.outcome), &Json(result.error_code), &summary, &result.affected_count];
    connection.execute(sql, params).await.map(drop)
}

pub(crate) fn entry(row: &Row) -> Result<AuditEntry> {
    Ok(AuditEntry {
        id: row.try_get("id")?,
        started_at: row.try_get("started_at")?,
        finished_at: row.try_get("finished_at")?,
        intent: AuditIntent {
            actor: row.try_get("actor")?,
            token_name: row.try_get("token_name")?,
            source_ip: row.try_get("source_ip")?,
            request_id: row.try_get("request_id")?,
            action: row.try_get("action")?,
            cluster_id: row.try_get::<_, Option<_>>("cluster_id")?.map(ClusterId),
            target: row.try_get("target")?,
            dry_run: row.try_get("dry_run")?,
        },
        result: AuditResult {
            outcome: row.try_get::<_, Json<_>>("outcome_json")?.0,
            summary: row.try_get("summary")?,
            affected_count: row.try_get("affected_count")?,
            error_code: row.try_get::<_, Option<Json<_>>>("error_code_json")?.map(|code| code.0),
        },
    })
}
