//! The figures of the connection pool, which both roles of a process share.

use brokerdeck_runtime::telemetry::figures::{Figure, Observation, observe};
use brokerdeck_store::Reader;

const CONNECTIONS: Figure =
    Figure::gauge("brokerdeck.database.pool.connections", "Open connections of the pool");
const LIMIT: Figure = Figure::gauge("brokerdeck.database.pool.limit", "Connections that the pool may open");
const WAITING: Figure = Figure::gauge("brokerdeck.database.pool.waiting", "Tasks that wait for a connection");

pub fn observe_pool(store: Reader) -> Observation {
    observe(&[CONNECTIONS, LIMIT, WAITING], move |sheet| {
        let pool = store.pool_usage();
        sheet.put(&CONNECTIONS, &[("state", "used")], pool.used as f64);
        sheet.put(&CONNECTIONS, &[("state", "idle")], pool.idle as f64);
        sheet.put(&LIMIT, &[], pool.limit as f64);
        sheet.put(&WAITING, &[], pool.waiting as f64);
    })
}
