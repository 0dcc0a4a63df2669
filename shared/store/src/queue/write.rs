//! The owner's side of the queue tables. It sends only rows that changed, as arrays.

use brokerdeck_model::id::{ClusterId, QueueId, SourceId};
use brokerdeck_model::queue::{Cell, Grid, GridChanges, QueueKey, Rollup, RoutingType, Source, StoredQueue};
use tokio_postgres::types::Json;

use super::{COLUMNS, FRESHNESS, JOIN_CELLS, group};
use crate::claim::Fenced;
use crate::connect::Reader;
use crate::connect::{Params, Store};
use crate::error::Result;
use crate::facts::SOURCES_JSON;

/// Bounds the size of one statement and of one reply.
const BATCH_ROWS: usize = 5000;

#[derive(Debug)]
pub struct StoredGrid {
    /// Includes the dismissed ones.
    pub sources: Vec<Source>,
    pub dismissed: Vec<SourceId>,
    pub queues: Vec<(QueueId, StoredQueue)>,
    pub last_id: QueueId,
}

impl Store {
    pub async fn source_next_id(&self) -> Result<SourceId> {
        let row =
            self.connection().await?.query_one("SELECT nextval('queue_source_id_seq')::int", &[]).await?;
        Ok(SourceId(row.try_get(0)?))
    }
}

impl Reader {
    /// Only the owner writes these rows, so for the owner they hold still between batches.
    pub async fn grid_load(&self, cluster: ClusterId) -> Result<StoredGrid> {
        let connection = self.connection().await?;
        let sql = format!(
            "SELECT ({SOURCES_JSON}), array(SELECT id FROM queue_source WHERE cluster_id = $1 AND dismissed),
                    number::bigint << 40, last_queue_id
             FROM cluster JOIN cluster_state ON cluster_state.cluster_id = cluster.id WHERE id = $1"
        );
        let row = connection.query_one(&sql, &[&cluster.0]).await?;
        let mut grid = StoredGrid {
            sources: row.try_get::<_, Json<_>>(0)?.0,
            dismissed: row.try_get::<_, Vec<i32>>(1)?.into_iter().map(SourceId).collect(),
            queues: Vec::new(),
            last_id: QueueId(row.try_get(3)?),
        };
        let sql = format!(
            "SELECT {COLUMNS} FROM (SELECT * FROM queue WHERE id > $1 AND id <= $2 ORDER BY id LIMIT {BATCH_ROWS}) queue
             {JOIN_CELLS} ORDER BY queue.id, cell.source_id"
        );
        let mut after: i64 = row.try_get(2)?;
        loop {
            let batch = group(&connection.query(&sql, &[&after, &grid.last_id.0]).await?, |id, _| Ok(id))?;
            let Some((last, _)) = batch.last() else { return Ok(grid) };
            after = last.0;
            grid.queues.extend(batch);
        }
    }
}

impl Fenced {
    pub async fn source_put(&self, source: &Source) -> Result<()> {
        let sql = "INSERT INTO queue_source
                       (id, cluster_id, broker_id, node_id, broker_name, read_at, swept_at, queue_count, message_count, consumer_count)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
                   ON CONFLICT (id) DO UPDATE SET
                       (broker_name, read_at, swept_at, queue_count, message_count, consumer_count) = ($5, $6, $7, $8, $9, $10)";
        let Source { id, broker_id, broker_name, node_id, read_at, swept_at, totals } = source;
        let params: Params = &[
            &id.0,
            &self.cluster.0,
            &broker_id.map(|id| id.0),
            node_id,
            broker_name,
            read_at,
            swept_at,
            &totals.queue_count,
            &totals.message_count,
            &totals.consumer_count,
        ];
        self.transaction.execute(sql, params).await.map(drop)
    }

    /// Their cells go with them.
    pub async fn source_delete(&self, sources: &[SourceId]) -> Result<()> {
        if !sources.is_empty() {
            let ids = column(sources, |id| id.0);
            self.transaction.execute("DELETE FROM queue_source WHERE id = ANY($1)", &[&ids]).await?;
        }
        Ok(())
    }

    pub async fn grid_write(&self, grid: &Grid, changes: &GridChanges) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        for batch in changes.rows.chunks(BATCH_ROWS) {
            self.rows_put(batch).await?;
        }
        for batch in changes.cells.chunks(BATCH_ROWS) {
            self.cells_put(batch).await?;
        }
        for batch in changes.removed_cells.chunks(BATCH_ROWS) {
            let sql = "DELETE FROM queue_snapshot WHERE (source_id, queue_id) IN (SELECT * FROM unnest($1::int[], $2::bigint[]))";
            self.transaction
                .execute(sql, &[&column(batch, |(id, _)| id.0), &column(batch, |(_, id)| id.0)])
                .await?;
        }
        for batch in changes.removed_rows.chunks(BATCH_ROWS) {
            self.transaction
                .execute("DELETE FROM queue WHERE id = ANY($1)", &[&column(batch, |id| id.0)])
                .await?;
        }
        let sql = "UPDATE cluster_state SET queue_count = $2, last_queue_id = $3
                   WHERE cluster_id = $1 AND (queue_count, last_queue_id) <> ($2, $3)";
        let queue_count = grid.queue_count() as i64;
        self.transaction.execute(sql, &[&self.cluster.0, &queue_count, &grid.last_id().0]).await.map(drop)
    }

    async fn rows_put(&self, rows: &[(QueueId, QueueKey, Rollup)]) -> Result<()> {
        let sql = "
            INSERT INTO queue (cluster_id, id, name, address, multicast, search_text,
                message_count, delivering_count, scheduled_count, consumer_count, in_rate, out_rate, paused, temporary, internal)
            SELECT $1, * FROM unnest($2::bigint[], $3::text[], $4::text[], $5::bool[], $6::text[],
                $7::bigint[], $8::bigint[], $9::bigint[], $10::bigint[], $11::real[], $12::real[], $13::bool[], $14::bool[], $15::bool[])
            ON CONFLICT (id) DO UPDATE SET
                message_count = excluded.message_count, delivering_count = excluded.delivering_count,
                scheduled_count = excluded.scheduled_count, consumer_count = excluded.consumer_count,
                in_rate = excluded.in_rate, out_rate = excluded.out_rate,
                paused = excluded.paused, temporary = excluded.temporary, internal = excluded.internal";
        let (keys, totals) = (column(rows, |(_, key, _)| key), column(rows, |(_, _, totals)| totals));
        let params: Params = &[
            &self.cluster.0,
            &column(rows, |(id, ..)| id.0),
            &column(&keys, |key| &key.name),
            &column(&keys, |key| &key.address),
            &column(&keys, |key| key.routing_type == RoutingType::Multicast),
            &column(&keys, |key| key.search_text()),
            &column(&totals, |totals| totals.message_count),
            &column(&totals, |totals| totals.delivering_count),
            &column(&totals, |totals| totals.scheduled_count),
            &column(&totals, |totals| totals.consumer_count),
            &column(&totals, |totals| totals.in_rate),
            &column(&totals, |totals| totals.out_rate),
            &column(&totals, |totals| totals.paused),
            &column(&totals, |totals| totals.temporary),
            &column(&totals, |totals| totals.internal),
        ];
        self.transaction.execute(sql, params).await.map(drop)
    }

    async fn cells_put(&self, cells: &[(SourceId, QueueId, Cell)]) -> Result<()> {
        let sql = "
            INSERT INTO queue_snapshot (source_id, queue_id, message_count, delivering_count, scheduled_count, consumer_count,
                messages_added, messages_acknowledged, messages_expired, messages_killed,
                durable, paused, temporary, internal, in_rate, out_rate, freshness)
            SELECT * FROM unnest($1::int[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[],
                $7::bigint[], $8::bigint[], $9::bigint[], $10::bigint[],
                $11::bool[], $12::bool[], $13::bool[], $14::bool[], $15::real[], $16::real[], $17::smallint[])
            ON CONFLICT (queue_id, source_id) DO UPDATE SET
                message_count = excluded.message_count, delivering_count = excluded.delivering_count,
                scheduled_count = excluded.scheduled_count, consumer_count = excluded.consumer_count,
                messages_added = excluded.messages_added, messages_acknowledged = excluded.messages_acknowledged,
                messages_expired = excluded.messages_expired, messages_killed = excluded.messages_killed,
                durable = excluded.durable, paused = excluded.paused, temporary = excluded.temporary,
                internal = excluded.internal, in_rate = excluded.in_rate, out_rate = excluded.out_rate,
                freshness = excluded.freshness";
        let readings = column(cells, |(.., cell)| &cell.reading);
        let freshness =
            |cell: &Cell| FRESHNESS.iter().position(|known| *known == cell.freshness).map(|code| code as i16);
        let params: Params = &[
            &column(cells, |(source, ..)| source.0),
            &column(cells, |(_, queue, _)| queue.0),
            &column(&readings, |reading| reading.message_count),
            &column(&readings, |reading| reading.delivering_count),
            &column(&readings, |reading| reading.scheduled_count),
            &column(&readings, |reading| reading.consumer_count),
            &column(&readings, |reading| reading.messages_added),
            &column(&readings, |reading| reading.messages_acknowledged),
            &column(&readings, |reading| reading.messages_expired),
            &column(&readings, |reading| reading.messages_killed),
            &column(&readings, |reading| reading.durable),
            &column(&readings, |reading| reading.paused),
            &column(&readings, |reading| reading.temporary),
            &column(&readings, |reading| reading.internal),
            &column(cells, |(.., cell)| cell.rates.map(|rates| rates.incoming)),
            &column(cells, |(.., cell)| cell.rates.map(|rates| rates.outgoing)),
            &column(cells, |(.., cell)| freshness(cell)),
        ];
        self.transaction.execute(sql, params).await.map(drop)
    }
}

fn column<'a, R, T>(rows: &'a [R], value: impl Fn(&'a R) -> T) -> Vec<T> {
    rows.iter().map(value).collect()
}
