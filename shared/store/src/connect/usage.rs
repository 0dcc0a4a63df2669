//! How near the database's limits this process is.

use super::Reader;
use crate::error::Result;

pub struct PoolUsage {
    pub used: usize,
    pub idle: usize,
    pub limit: usize,
    /// Tasks that wait for a connection.
    pub waiting: usize,
}

impl Reader {
    pub fn pool_usage(&self) -> PoolUsage {
        let pool = self.pool.status();
        let used = pool.size.saturating_sub(pool.available);
        PoolUsage { used, idle: pool.available, limit: pool.max_size, waiting: pool.waiting }
    }

    /// From 0 to 1, at which NOTIFY fails. A listener that has stopped reading makes it grow.
    pub async fn notification_queue_usage(&self) -> Result<f64> {
        Ok(self
            .connection()
            .await?
            .query_one("SELECT pg_notification_queue_usage()", &[])
            .await?
            .try_get(0)?)
    }
}
