//! Makes, packs and drops partitions.
//!
//! `CREATE TABLE … PARTITION OF` and a plain `DROP` would lock the parent against every scrape. Attaching, and
//! detaching concurrently, do not. Each step can be repeated, so a worker may die between any two.

use std::time::Duration;

use chrono::{DateTime, DurationRound, NaiveDateTime, TimeDelta, Utc};
use tokio_postgres::Client;

use crate::claim::PARTITION_LOCK;
use crate::connect::{Store, answered};
use crate::error::Result;
use crate::retention::Janitor;

const HOURS_AHEAD: i32 = 2;
/// No transaction that began in an hour is still open this long after it.
const SETTLING: TimeDelta = TimeDelta::minutes(2);
/// An hour is packed in 2 to the power of this many statements, so that none runs long.
const SLICE_BITS: u32 = 4;

#[derive(Clone, Copy)]
struct Parent {
    name: &'static str,
    period: TimeDelta,
}

const SAMPLES: Parent = Parent { name: "metric_sample", period: TimeDelta::hours(1) };
const BLOCKS: Parent = Parent { name: "metric_block", period: TimeDelta::days(1) };

impl Parent {
    /// The name of the partition that holds `time`, and where it begins.
    fn partition(self, time: DateTime<Utc>) -> (String, DateTime<Utc>) {
        let start = time.duration_trunc(self.period).unwrap_or(time);
        (format!("{}_{}", self.name, start.format("%Y%m%d_%H%M")), start)
    }

    async fn create(self, client: &Client, time: DateTime<Utc>) -> Result<()> {
        let (Self { name: parent, period }, (name, start)) = (self, self.partition(time));
        let (from, to) = (start.to_rfc3339(), (start + period).to_rfc3339());
        let sql = format!(
            "DO $$ BEGIN
                 IF to_regclass('{name}') IS NOT NULL THEN RETURN; END IF;
                 SET LOCAL lock_timeout = '5s';
                 PERFORM pg_advisory_xact_lock({PARTITION_LOCK}, 0);
                 CREATE TABLE {name} (LIKE {parent});
                 ALTER TABLE {parent} ATTACH PARTITION {name} FOR VALUES FROM ('{from}') TO ('{to}');
             EXCEPTION WHEN duplicate_table THEN NULL;
             END $$"
        );
        answered(client.batch_execute(&sql)).await
    }

    /// Where those begin that ended before `time`, oldest first. It includes any that were detached but not dropped.
    async fn ended(self, client: &Client, time: DateTime<Utc>) -> Result<Vec<DateTime<Utc>>> {
        let sql = "SELECT relname::text FROM pg_class
                   WHERE relkind = 'r' AND starts_with(relname, $1) AND pg_table_is_visible(oid) ORDER BY 1";
        let format = format!("{}_%Y%m%d_%H%M", self.name);
        let rows = answered(client.query(sql, &[&self.name])).await?;
        let starts =
            rows.iter().filter_map(|row| NaiveDateTime::parse_from_str(row.try_get(0).ok()?, &format).ok());
        Ok(starts.map(|start| start.and_utc()).filter(|start| *start + self.period <= time).collect())
    }

    async fn remove(self, client: &Client, start: DateTime<Utc>) -> Result<()> {
        let (name, _) = self.partition(start);
        let sql = "SELECT inhdetachpending FROM pg_inherits WHERE inhrelid = to_regclass($1)";
        if let Some(attached) = answered(client.query_opt(sql, &[&name])).await? {
            let how = if attached.try_get(0)? { "FINALIZE" } else { "CONCURRENTLY" };
            answered(
                client.batch_execute(&format!("ALTER TABLE {} DETACH PARTITION {name} {how}", self.name)),
            )
            .await?;
        }
        answered(client.batch_execute(&format!("DROP TABLE {name}"))).await
    }
}

async fn now(client: &Client) -> Result<DateTime<Utc>> {
    Ok(answered(client.query_one("SELECT now()", &[])).await?.try_get(0)?)
}

async fn prepare(client: &Client) -> Result<DateTime<Utc>> {
    let now = now(client).await?;
    for hours in 0..=HOURS_AHEAD {
        SAMPLES.create(client, now + SAMPLES.period * hours).await?;
    }
    Ok(now)
}

impl Store {
    /// Makes room for the next samples. After a long stop, a new owner may be there before the retention job.
    pub async fn history_prepare(&self) -> Result<()> {
        prepare(&self.connection().await?.0).await.map(drop)
    }
}

impl Janitor {
    /// Moves each hour that is over into blocks. Gives how many hours.
    pub(crate) async fn samples_pack(&self) -> Result<u64> {
        let client = self.client();
        let hours = SAMPLES.ended(client, prepare(client).await? - SETTLING).await?;
        for hour in &hours {
            BLOCKS.create(client, *hour).await?;
            let sql = format!(
                "INSERT INTO metric_block
                 SELECT series, $1, source_id, array_agg(round(date_part('epoch', at - $1) * 1000)::int),
                        array_agg(message_count), array_agg(delivering_count), array_agg(consumer_count),
                        array_agg(in_rate), array_agg(out_rate), array_agg(freshness)
                 FROM (SELECT * FROM {} WHERE series BETWEEN $2 AND $3 ORDER BY series, source_id, at) samples
                 GROUP BY series, source_id ON CONFLICT DO NOTHING",
                SAMPLES.partition(*hour).0
            );
            for slice in 0..1i64 << SLICE_BITS {
                let lowest = slice << (i64::BITS - SLICE_BITS);
                let highest = lowest | (u64::MAX >> SLICE_BITS).cast_signed();
                answered(client.execute(&sql, &[hour, &lowest, &highest])).await?;
            }
            SAMPLES.remove(client, *hour).await?;
        }
        Ok(hours.len() as u64)
    }

    /// Drops the days that ended more than `keep` ago. Gives how many.
    pub(crate) async fn blocks_expire(&self, keep: Duration) -> Result<u64> {
        let days = BLOCKS.ended(self.client(), now(self.client()).await? - keep).await?;
        for day in &days {
            BLOCKS.remove(self.client(), *day).await?;
        }
        Ok(days.len() as u64)
    }
}
