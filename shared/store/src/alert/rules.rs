//! Rules and silences, which users write.

use brokerdeck_model::alert::{AlertRule, RuleDefinition, Silence};
use brokerdeck_model::id::{AlertRuleId, SilenceId};
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::connect::{Connection, Params, Reader};
use crate::error::Result;

impl Reader {
    pub async fn alert_rule_list(&self) -> Result<Vec<AlertRule>> {
        list(&self.connection().await?).await
    }

    /// Those in force and the latest `ended` of the rest, by their end, last first.
    pub async fn silence_list(&self, ended: u32) -> Result<Vec<Silence>> {
        silences(&self.connection().await?, ended).await
    }

    pub async fn silence_find(&self, id: SilenceId) -> Result<Option<Silence>> {
        let sql = "SELECT silence FROM alert_silence WHERE id = $1";
        self.connection().await?.query_opt(sql, &[&id.0]).await?.as_ref().map(silence).transpose()
    }
}

impl Change {
    /// With no id it is a new one. Gives `None` if the rule has been deleted meanwhile.
    pub async fn alert_rule_put(
        &self,
        id: Option<AlertRuleId>,
        definition: &RuleDefinition,
        by: &str,
    ) -> Result<Option<AlertRule>> {
        let sql = match id {
            Some(_) => {
                "UPDATE alert_rule SET definition = $2, updated_by = $3, updated_at = now() WHERE id = $1 RETURNING *"
            }
            None => "INSERT INTO alert_rule (id, definition, updated_by) VALUES ($1, $2, $3) RETURNING *",
        };
        let params: Params = &[&id.unwrap_or_else(AlertRuleId::random).0, &Json(definition), &by];
        self.transaction.query_opt(sql, params).await?.as_ref().map(rule).transpose()
    }

    pub async fn alert_rule_delete(&self, id: AlertRuleId) -> Result<()> {
        self.transaction.execute("DELETE FROM alert_rule WHERE id = $1", &[&id.0]).await.map(drop)
    }

    pub async fn silence_put(&self, silence: &Silence) -> Result<()> {
        let sql = "INSERT INTO alert_silence VALUES ($1, $2, $3, $4)
                   ON CONFLICT (id) DO UPDATE SET ends_at = $3, silence = $4";
        let cluster = silence.scope.cluster_id.map(|id| id.0);
        self.transaction
            .execute(sql, &[&silence.id.0, &cluster, &silence.ends_at, &Json(silence)])
            .await
            .map(drop)
    }
}

pub(super) async fn list(connection: &Connection) -> Result<Vec<AlertRule>> {
    let sql = "SELECT * FROM alert_rule ORDER BY lower(definition ->> 'name'), id";
    connection.query(sql, &[]).await?.iter().map(rule).collect()
}

pub(super) async fn silences(connection: &Connection, ended: u32) -> Result<Vec<Silence>> {
    let sql = "SELECT silence, ends_at FROM alert_silence WHERE ends_at > now()
               UNION ALL (SELECT silence, ends_at FROM alert_silence WHERE ends_at <= now() ORDER BY ends_at DESC LIMIT $1)
               ORDER BY ends_at DESC";
    connection.query(sql, &[&i64::from(ended)]).await?.iter().map(silence).collect()
}

fn rule(row: &Row) -> Result<AlertRule> {
    Ok(AlertRule {
        id: AlertRuleId(row.try_get("id")?),
        definition: row.try_get::<_, Json<_>>("definition")?.0,
        updated_at: row.try_get("updated_at")?,
        updated_by: row.try_get("updated_by")?,
        manageable: true,
    })
}

fn silence(row: &Row) -> Result<Silence> {
    Ok(row.try_get::<_, Json<_>>(0)?.0)
}
