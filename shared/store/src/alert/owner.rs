//! What the evaluation of a cluster's alerts reads and writes.

use std::collections::{BTreeMap, HashMap};

use brokerdeck_model::alert::{AlertRule, Group, Silence};
use brokerdeck_model::id::{AlertRuleId, ChannelId, ClusterId};
use futures_util::try_join;
use tokio_postgres::types::Json;

use super::{rules, tracked};
use crate::claim::Fenced;
use crate::connect::{Connection, Reader, Store};
use crate::error::Result;

pub struct AlertInputs {
    pub groups: BTreeMap<AlertRuleId, Group>,
    pub rules: Vec<AlertRule>,
    pub silences: Vec<Silence>,
    /// Those that are on, and whether each is a default.
    pub channels: BTreeMap<ChannelId, bool>,
}

impl Reader {
    pub async fn alert_inputs(&self, cluster: ClusterId) -> Result<AlertInputs> {
        let connection = self.connection().await?;
        let (groups, rules, silences, channels) = try_join!(
            groups(&connection, cluster),
            rules::list(&connection),
            rules::silences(&connection, 0),
            connection.query("SELECT id, is_default FROM channel WHERE is_enabled", &[]),
        )?;
        let channels = channels.iter().map(|row| Ok((ChannelId(row.try_get(0)?), row.try_get(1)?)));
        Ok(AlertInputs { groups, rules, silences, channels: channels.collect::<Result<_>>()? })
    }
}

impl Store {
    /// The write that ends the alerts of one removed or retired cluster, which has no owner to do it. Gives its
    /// groups, and whether it is only retired.
    pub async fn alert_orphans(&self) -> Result<Option<(Fenced, Vec<Group>, bool)>> {
        const ORPHANED: &str = "NOT EXISTS (
            SELECT FROM cluster WHERE id = alert_group.cluster_id AND declared ->> 'retiredAt' IS NULL)";
        let sql = format!("SELECT cluster_id FROM alert_group WHERE {ORPHANED} LIMIT 1");
        let Some(row) = self.connection().await?.query_opt(&sql, &[]).await? else { return Ok(None) };
        let (cluster, transaction) = (ClusterId(row.try_get(0)?), self.transaction().await?);
        // The first lock keeps the cluster from being declared again meanwhile, and the second keeps other workers out.
        let sql = "SELECT FROM cluster_claim WHERE cluster_id = $1 FOR SHARE";
        let is_retired = transaction.query_opt(sql, &[&cluster.0]).await?.is_some();
        let sql = format!(
            "SELECT FROM alert_group WHERE cluster_id = $1 AND {ORPHANED} ORDER BY rule_id FOR UPDATE"
        );
        if transaction.query(&sql, &[&cluster.0]).await?.is_empty() {
            return transaction.commit().await.map(|()| None);
        }
        let groups = groups(&transaction, cluster).await?.into_values().collect();
        Ok(Some((Fenced { transaction, cluster }, groups, is_retired)))
    }
}

impl Fenced {
    /// Writes the alerts that differ from those of `stored`.
    pub async fn alert_group_put(&self, stored: &Group, group: &Group) -> Result<()> {
        let (cluster, rule) = (&self.cluster.0, &group.rule_id.0);
        let mut before = HashMap::<_, _>::from_iter(stored.alerts.iter().map(|old| (old.alert.id, old)));
        let changed = group.alerts.iter().filter(|new| before.remove(&new.alert.id) != Some(new));
        let changed = Vec::from_iter(changed.map(Json));
        let dropped = Vec::from_iter(before.keys().map(|id| id.0));
        // In the order that an acknowledgement takes them, so that the two cannot deadlock.
        let sql = "SELECT FROM alert WHERE cluster_id = $1 AND resolved_at IS NULL ORDER BY id FOR UPDATE";
        self.transaction.execute(sql, &[cluster]).await?;
        let sql = "
            WITH dropped AS (DELETE FROM alert WHERE id = ANY($4)),
                 grouped AS (INSERT INTO alert_group VALUES ($1, $2, $5)
                             ON CONFLICT (cluster_id, rule_id) DO UPDATE SET state = $5 WHERE alert_group.state <> $5)
            INSERT INTO alert (id, cluster_id, rule_id, resolved_at, tracked)
            SELECT (tracked #>> '{alert,id}')::uuid, $1, $2, (tracked #>> '{alert,resolvedAt}')::timestamptz, tracked
            FROM unnest($3::jsonb[]) AS tracked
            ON CONFLICT (id) DO UPDATE SET resolved_at = excluded.resolved_at, tracked = excluded.tracked";
        self.transaction
            .execute(sql, &[cluster, rule, &changed, &dropped, &Json(&group.state)])
            .await
            .map(drop)
    }

    pub async fn alert_group_delete(&self, rule: AlertRuleId) -> Result<()> {
        let sql = "DELETE FROM alert_group WHERE cluster_id = $1 AND rule_id = $2";
        self.transaction.execute(sql, &[&self.cluster.0, &rule.0]).await.map(drop)
    }
}

async fn groups(connection: &Connection, cluster: ClusterId) -> Result<BTreeMap<AlertRuleId, Group>> {
    let mut groups = BTreeMap::new();
    let sql = "SELECT rule_id, state FROM alert_group WHERE cluster_id = $1";
    for row in connection.query(sql, &[&cluster.0]).await? {
        let (rule, Json(state)) = (AlertRuleId(row.try_get(0)?), row.try_get(1)?);
        groups.insert(rule, Group { state, ..Group::new(cluster, rule) });
    }
    let sql = "SELECT * FROM alert WHERE cluster_id = $1 AND resolved_at IS NULL";
    for row in connection.query(sql, &[&cluster.0]).await? {
        let tracked = tracked(&row)?;
        let rule = tracked.alert.rule_id;
        groups.entry(rule).or_insert_with(|| Group::new(cluster, rule)).alerts.push(tracked);
    }
    Ok(groups)
}
