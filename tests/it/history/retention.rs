//! No table may grow for ever.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use brokerdeck_store::retention::{Limit, RULES};
use tokio_postgres::Client;

use super::{await_count, count};
use crate::deck::Deck;

const AUDIT_RETENTION: &str = "audit.retention-days";

async fn texts(sql: &Client, query: &str) -> Result<Vec<String>> {
    Ok(sql.query(query, &[]).await?.iter().map(|row| row.get(0)).collect())
}

/// Inserts a row that has `time` in `column`, and whatever its types allow in the others.
async fn plant(sql: &Client, table: &str, column: &str, time: &str) -> Result<()> {
    let checks = format!(
        "SELECT format('ALTER TABLE {table} DROP CONSTRAINT %I', conname) FROM pg_constraint
         WHERE conrelid = '{table}'::regclass AND contype = 'c'"
    );
    sql.batch_execute(&texts(sql, &checks).await?.join(";")).await?;
    sql.batch_execute(&format!("ALTER TABLE {table} ALTER {column} DROP EXPRESSION IF EXISTS")).await?;
    let insert = format!(
        "SELECT format('INSERT INTO {table} (%s) VALUES (%s)', string_agg(quote_ident(attname), ','), string_agg(CASE
             WHEN attname = '{column}' THEN $${time}$$
             WHEN typcategory = 'D' THEN 'clock_timestamp()'
             WHEN typcategory = 'N' THEN '1 + random() * 30000'
             WHEN typcategory = 'B' THEN 'false'
             WHEN typcategory = 'A' OR typname = 'jsonb' THEN $$'{{}}'$$
             ELSE 'gen_random_uuid()::text::' || typname END, ','))
         FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
         WHERE attrelid = '{table}'::regclass AND attnum > 0
           AND (attname = '{column}' OR attnotnull AND NOT atthasdef AND attidentity = '')"
    );
    // Replica mode leaves foreign keys unchecked.
    let insert = format!("SET session_replication_role = replica; {}", texts(sql, &insert).await?.concat());
    sql.batch_execute(&insert).await.with_context(|| format!("cannot plant a row in {table}"))
}

#[tokio::test]
async fn every_table_has_a_rule_or_a_bound_and_each_rule_removes_only_what_is_old() -> Result<()> {
    let deck = Deck::start().await?;
    let sql = &deck.database.sql;
    let tables = "SELECT relname::text FROM pg_class
                  WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition";
    let tables = BTreeSet::from_iter(texts(sql, tables).await?);
    let listed = BTreeSet::from_iter(RULES.iter().map(|rule| rule.table.to_owned()));
    let odd = Vec::from_iter(tables.symmetric_difference(&listed));
    assert!(odd.is_empty(), "shared/store/src/retention/rules.rs and the schema disagree on {odd:?}");

    let mut planted = Vec::new();
    for rule in RULES {
        let Limit::Aged { column, keep } = rule.limit else { continue };
        let edge = format!("now() - interval '{} seconds'", keep.under(&Default::default()).as_secs());
        plant(sql, rule.table, column, &format!("{edge} - interval '1 hour'")).await?;
        plant(sql, rule.table, column, &format!("{edge} + interval '1 hour'")).await?;
        let young = format!("{column} BETWEEN {edge} + interval '50 minutes' AND {edge} + interval '1 hour'");
        planted.push((rule.table, format!("{column} < {edge}"), young));
    }
    // Any change of a setting starts a pass.
    deck.api.set("safety.bulk-cap", 7).await?;
    for (table, old, young) in &planted {
        await_count(sql, table, old, 0).await?;
        assert_eq!(count(sql, table, young).await?, 1, "{table}");
    }

    // A shorter retention applies at once, and to more than one batch.
    let backlog = "INSERT INTO audit (started_at, dry_run, actor, request_id, action, target)
                   SELECT now() - interval '40 days', false, 'old', '', '', '' FROM generate_series(1, 12000)";
    sql.batch_execute(backlog).await?;
    deck.api.set(AUDIT_RETENTION, 30).await?;
    await_count(sql, "audit", "started_at < now() - interval '1 day'", 0).await?;
    assert!(count(sql, "audit", "actor = 'admin'").await? > 0);
    Ok(())
}
