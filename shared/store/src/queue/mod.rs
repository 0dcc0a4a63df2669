//! The queue tables: `queue` holds a row of the grid, and `queue_snapshot` its cell on each broker.

mod flow;
mod read;
mod write;

use brokerdeck_model::id::{QueueId, SourceId};
use brokerdeck_model::queue::{Cell, Freshness, QueueKey, QueueReading, Rates, RoutingType, StoredQueue};
use tokio_postgres::Row;

pub use self::read::GridPage;
pub use self::write::StoredGrid;
use crate::error::Result;

/// The position in this list is what `queue_snapshot.freshness` stores.
pub(crate) const FRESHNESS: [Freshness; 3] = [Freshness::Swept, Freshness::Watched, Freshness::Missing];

/// Read by `group`, from `queue` joined to `cell`. Further columns start at `EXTRA_COLUMN`.
const COLUMNS: &str = "
    queue.id, queue.name, queue.address, queue.multicast,
    cell.source_id, cell.message_count, cell.delivering_count, cell.scheduled_count, cell.consumer_count,
    cell.messages_added, cell.messages_acknowledged, cell.messages_expired, cell.messages_killed,
    cell.durable, cell.paused, cell.temporary, cell.internal, cell.in_rate, cell.out_rate, cell.freshness";
const EXTRA_COLUMN: usize = 20;

/// `OFFSET 0` keeps this an index lookup for each row, even before the tables have statistics.
const JOIN_CELLS: &str =
    "CROSS JOIN LATERAL (SELECT * FROM queue_snapshot WHERE queue_id = queue.id OFFSET 0) cell";

/// Folds each run of rows with one queue id into a queue. `extra` reads its further columns.
fn group<T>(rows: &[Row], extra: impl Fn(QueueId, &Row) -> Result<T>) -> Result<Vec<(T, StoredQueue)>> {
    let mut queues = Vec::<(T, StoredQueue)>::new();
    let mut last_id = None;
    for row in rows {
        let id = QueueId(row.try_get(0)?);
        let cell = (SourceId(row.try_get(4)?), cell(row)?);
        match queues.last_mut().filter(|_| last_id == Some(id)) {
            Some((_, queue)) => queue.cells.push(cell),
            None => queues.push((extra(id, row)?, StoredQueue { key: key(row)?, cells: vec![cell] })),
        }
        last_id = Some(id);
    }
    Ok(queues)
}

fn key(row: &Row) -> Result<QueueKey> {
    let routing_type = if row.try_get(3)? { RoutingType::Multicast } else { RoutingType::Anycast };
    Ok(QueueKey { name: row.try_get(1)?, address: row.try_get(2)?, routing_type })
}

fn cell(row: &Row) -> Result<Cell> {
    let rates = Option::zip(row.try_get(17)?, row.try_get(18)?);
    let freshness = FRESHNESS.get(row.try_get::<_, i16>(19)? as usize);
    Ok(Cell {
        reading: QueueReading {
            message_count: row.try_get(5)?,
            delivering_count: row.try_get(6)?,
            scheduled_count: row.try_get(7)?,
            consumer_count: row.try_get(8)?,
            messages_added: row.try_get(9)?,
            messages_acknowledged: row.try_get(10)?,
            messages_expired: row.try_get(11)?,
            messages_killed: row.try_get(12)?,
            durable: row.try_get(13)?,
            paused: row.try_get(14)?,
            temporary: row.try_get(15)?,
            internal: row.try_get(16)?,
        },
        rates: rates.map(|(incoming, outgoing)| Rates { incoming, outgoing }),
        freshness: freshness.copied().unwrap_or(Freshness::Missing),
    })
}
