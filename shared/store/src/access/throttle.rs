//! The sign-in throttle, which all API nodes share.

use std::time::Duration;

use crate::audit::Change;
use crate::connect::Store;
use crate::error::Result;

#[derive(Debug, Clone, Copy)]
pub struct LoginAttempts {
    pub attempts: i32,
    pub seconds_to_reset: i32,
}

impl Store {
    /// Counts an attempt before its password is checked, so that parallel guesses cannot outrun the count.
    pub async fn login_attempt_count(&self, key: &str, window: Duration) -> Result<LoginAttempts> {
        let connection = self.connection().await?;
        connection.execute("DELETE FROM login_throttle WHERE resets_at <= now()", &[]).await?;
        let sql = "INSERT INTO login_throttle (key, attempts, resets_at)
                   VALUES ($1, 1, now() + make_interval(secs => $2))
                   ON CONFLICT (key) DO UPDATE SET attempts = login_throttle.attempts + 1
                   RETURNING attempts, ceil(extract(epoch FROM resets_at - now()))::int";
        let row = connection.query_one(sql, &[&key, &window.as_secs_f64()]).await?;
        Ok(LoginAttempts { attempts: row.try_get(0)?, seconds_to_reset: row.try_get(1)? })
    }

    pub async fn login_attempts_forgive(&self, key: &str, attempts: i32) -> Result<()> {
        let sql = "UPDATE login_throttle SET attempts = greatest(attempts - $2, 0) WHERE key = $1";
        self.connection().await?.execute(sql, &[&key, &attempts]).await.map(drop)
    }
}

impl Change {
    pub async fn login_attempts_clear(&self) -> Result<()> {
        self.transaction.execute("DELETE FROM login_throttle", &[]).await.map(drop)
    }
}
