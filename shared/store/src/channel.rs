//! Where notifications go.

use std::collections::BTreeMap;

use brokerdeck_model::id::ChannelId;

use crate::connect::Reader;
use crate::error::Result;

impl Reader {
    pub async fn channel_names(&self) -> Result<BTreeMap<ChannelId, String>> {
        let rows = self.connection().await?.query("SELECT id, name FROM channel", &[]).await?;
        rows.iter().map(|row| Ok((ChannelId(row.try_get(0)?), row.try_get(1)?))).collect()
    }
}
