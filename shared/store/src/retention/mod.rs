//! Removes what is past its time. It belongs to no cluster, so a lock of its own picks the worker that does it.

mod rules;

use std::time::Duration;

use brokerdeck_model::settings::Settings;
use tokio_postgres::Client;

pub use self::rules::RULES;
use crate::claim::{LOCK_SESSION_TIMEOUT, RETENTION_LOCK};
use crate::connect::{Dedicated, Store, answered};
use crate::error::Result;

/// Each batch is a transaction of its own, so that none holds its locks for long.
const BATCH_ROWS: u64 = 5000;

#[derive(Debug, Clone, Copy)]
pub struct Rule {
    pub table: &'static str,
    pub limit: Limit,
}

#[derive(Debug, Clone, Copy)]
pub enum Limit {
    /// A row is deleted once the time in `column` is older than `keep`. While that is null, it stays.
    Aged { column: &'static str, keep: Keep },
    /// Each hour of samples is moved into blocks once it is over, and its partition dropped.
    Packed,
    /// A day of blocks is dropped once all of it is older than this.
    DroppedByDay(Keep),
    /// Something else limits it, which this names.
    Bounded(&'static str),
}

#[derive(Debug, Clone, Copy)]
pub enum Keep {
    Days(u64),
    Setting(fn(&Settings) -> Duration),
}

impl Rule {
    const fn aged(table: &'static str, column: &'static str, keep: Keep) -> Self {
        Self { table, limit: Limit::Aged { column, keep } }
    }

    const fn bounded(table: &'static str, by: &'static str) -> Self {
        Self { table, limit: Limit::Bounded(by) }
    }
}

impl Keep {
    pub fn under(self, settings: &Settings) -> Duration {
        match self {
            Self::Days(days) => Duration::from_hours(24 * days),
            Self::Setting(read) => read(settings),
        }
    }
}

/// The right to apply the rules. Dropping it lets another worker.
pub struct Janitor(Dedicated);

impl Store {
    /// `None` while another worker is at it.
    pub async fn retention_begin(&self) -> Result<Option<Janitor>> {
        let session = self.dedicated().await?;
        let idle_ms = LOCK_SESSION_TIMEOUT.as_millis();
        let timeouts = format!(
            "SET idle_session_timeout = {idle_ms}; SET statement_timeout = '14s'; SET lock_timeout = '5s'"
        );
        answered(session.client.batch_execute(&timeouts)).await?;
        let lock = "SELECT pg_try_advisory_lock($1, 0)";
        let is_ours: bool = answered(session.client.query_one(lock, &[&RETENTION_LOCK])).await?.try_get(0)?;
        Ok(is_ours.then_some(Janitor(session)))
    }
}

impl Janitor {
    /// Gives how much it removed.
    pub async fn apply(&self, rule: &Rule, settings: &Settings) -> Result<u64> {
        match rule.limit {
            Limit::Aged { column, keep } => self.rows_expire(rule.table, column, keep.under(settings)).await,
            Limit::Packed => self.samples_pack().await,
            Limit::DroppedByDay(keep) => self.blocks_expire(keep.under(settings)).await,
            Limit::Bounded(_) => Ok(0),
        }
    }

    pub(crate) fn client(&self) -> &Client {
        &self.0.client
    }

    async fn rows_expire(&self, table: &str, column: &str, keep: Duration) -> Result<u64> {
        let sql = format!(
            "DELETE FROM {table} WHERE ctid = ANY(array(
                 SELECT ctid FROM {table} WHERE {column} < now() - make_interval(secs => $1)
                 LIMIT {BATCH_ROWS} FOR UPDATE SKIP LOCKED))"
        );
        let mut removed = 0;
        loop {
            let batch = answered(self.0.client.execute(&sql, &[&keep.as_secs_f64()])).await?;
            removed += batch;
            if batch < BATCH_ROWS {
                return Ok(removed);
            }
        }
    }
}
