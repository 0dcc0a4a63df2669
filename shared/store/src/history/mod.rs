//! The history tables. The database's clock times every row, so that owners need not agree on the time.

mod partitions;
mod read;
mod write;

use brokerdeck_model::history::Span;
use brokerdeck_model::id::{BrokerId, SourceId};
use tokio_postgres::Row;

pub use self::write::{Departed, SourceRead};
use crate::error::Result;

fn span(row: &Row) -> Result<Span> {
    Ok(Span {
        source: SourceId(row.try_get("source_id")?),
        of_sweeps: row.try_get("of_sweeps")?,
        first_at: row.try_get("first_at")?,
        last_at: row.try_get("last_at")?,
        is_open: row.try_get("is_open")?,
        run_started_at: row.try_get("run_started_at")?,
        node_id: row.try_get("node_id")?,
        broker_id: BrokerId(row.try_get("broker_id")?),
        broker_name: row.try_get("broker_name")?,
    })
}
