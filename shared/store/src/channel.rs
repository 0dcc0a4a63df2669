//! Where notifications go.

use std::collections::BTreeMap;

use brokerdeck_model::channel::{ChannelActivity, ChannelRecord};
use brokerdeck_model::id::ChannelId;
use brokerdeck_model::secret::Sealed;
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::connect::{Connection, Params, Reader};
use crate::error::Result;

impl Reader {
    pub async fn channel_names(&self) -> Result<BTreeMap<ChannelId, String>> {
        let rows = self.connection().await?.query("SELECT id, name FROM channel", &[]).await?;
        rows.iter().map(|row| Ok((ChannelId(row.try_get(0)?), row.try_get(1)?))).collect()
    }

    pub async fn channel_list(&self) -> Result<Vec<ChannelRecord>> {
        let sql = "SELECT * FROM channel ORDER BY lower(name)";
        self.connection().await?.query(sql, &[]).await?.iter().map(record).collect()
    }

    pub async fn channel_find(&self, id: ChannelId) -> Result<Option<ChannelRecord>> {
        let sql = "SELECT * FROM channel WHERE id = $1";
        self.connection().await?.query_opt(sql, &[&id.0]).await?.as_ref().map(record).transpose()
    }

    pub async fn channel_activity(&self, id: ChannelId) -> Result<ChannelActivity> {
        activity(&self.connection().await?, id).await
    }
}

impl Change {
    pub async fn channel_activity(&self, id: ChannelId) -> Result<ChannelActivity> {
        activity(&self.transaction, id).await
    }

    pub async fn channel_create(&self, channel: &ChannelRecord) -> Result<()> {
        let sql =
            "INSERT INTO channel (id, name, is_enabled, is_default, destination, sealed_url, sealed_secret)
                   VALUES ($1, $2, $3, $4, $5, $6, $7)";
        self.channel_write(sql, channel).await
    }

    /// What waits is tried at once, since the edit may be its cure. False if the channel is gone.
    pub async fn channel_update(&self, channel: &ChannelRecord) -> Result<bool> {
        let exists = self.channel_lock(channel.id).await?;
        let sql = "UPDATE channel
                   SET name = $2, is_enabled = $3, is_default = $4, destination = $5, sealed_url = $6, sealed_secret = $7,
                       lease_until = CASE WHEN lease_id IS NULL THEN now() ELSE lease_until END
                   WHERE id = $1";
        self.channel_write(sql, channel).await?;
        if channel.is_enabled {
            let sql = "UPDATE delivery SET due_at = now() WHERE channel_id = $1 AND due_at > now()";
            self.transaction.execute(sql, &[&channel.id.0]).await?;
        } else {
            self.delivery_cancel(channel.id).await?;
        }
        Ok(exists)
    }

    pub async fn channel_delete(&self, id: ChannelId) -> Result<()> {
        self.channel_lock(id).await?;
        self.delivery_cancel(id).await?;
        self.transaction.execute("DELETE FROM channel WHERE id = $1", &[&id.0]).await.map(drop)
    }

    /// Waits for notifications that are being enqueued.
    async fn channel_lock(&self, id: ChannelId) -> Result<bool> {
        Ok(self.transaction.execute("SELECT FROM channel WHERE id = $1 FOR UPDATE", &[&id.0]).await? == 1)
    }

    async fn channel_write(&self, sql: &str, channel: &ChannelRecord) -> Result<()> {
        let ChannelRecord { id, name, is_enabled, is_default, destination, url, secret } = channel;
        let [url, secret] = [url, secret].map(|sealed| sealed.as_ref().map(|sealed| &sealed.0));
        let params: Params = &[&id.0, name, is_enabled, is_default, &Json(destination), &url, &secret];
        self.transaction.execute(sql, params).await.map(drop)
    }

    async fn delivery_cancel(&self, channel: ChannelId) -> Result<()> {
        let sql = "UPDATE delivery
                   SET is_open = false, due_at = NULL, finished_at = coalesce(finished_at, now()),
                       state = CASE state WHEN 'pending' THEN 'cancelled' ELSE state END
                   WHERE channel_id = $1 AND (is_open OR state = 'pending')";
        self.transaction.execute(sql, &[&channel.0]).await.map(drop)
    }
}

async fn activity(connection: &Connection, id: ChannelId) -> Result<ChannelActivity> {
    let sql = "
        SELECT (SELECT count(*) FROM delivery WHERE channel_id = $1 AND state = 'pending'),
               (SELECT count(*) FROM delivery WHERE channel_id = $1 AND is_open),
               (SELECT finished_at FROM delivery WHERE channel_id = $1 AND state = 'delivered' ORDER BY id DESC LIMIT 1),
               (SELECT last_error FROM delivery WHERE channel_id = $1 AND (state = 'delivered' OR last_error IS NOT NULL)
                ORDER BY id DESC LIMIT 1)";
    let row = connection.query_one(sql, &[&id.0]).await?;
    Ok(ChannelActivity {
        pending_count: row.try_get(0)?,
        open_count: row.try_get(1)?,
        last_delivered_at: row.try_get(2)?,
        last_error: row.try_get(3)?,
    })
}

pub(crate) fn record(row: &Row) -> Result<ChannelRecord> {
    Ok(ChannelRecord {
        id: ChannelId(row.try_get("id")?),
        name: row.try_get("name")?,
        is_enabled: row.try_get("is_enabled")?,
        is_default: row.try_get("is_default")?,
        destination: row.try_get::<_, Json<_>>("destination")?.0,
        url: row.try_get::<_, Option<_>>("sealed_url")?.map(Sealed),
        secret: row.try_get::<_, Option<_>>("sealed_secret")?.map(Sealed),
    })
}
