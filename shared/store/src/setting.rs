use brokerdeck_model::settings::{SettingChoice, Settings};
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::connect::Reader;
use crate::error::Result;

pub(crate) const SETTINGS_JSON: &str = "SELECT coalesce(json_object_agg(key, value), '{}') FROM setting";

impl Reader {
    pub async fn settings(&self) -> Result<Settings> {
        let Json(settings) = self.connection().await?.query_one(SETTINGS_JSON, &[]).await?.try_get(0)?;
        Ok(settings)
    }
}

impl Change {
    /// `None` returns the setting to its default. Gives the settings as they now stand.
    pub async fn setting_put(&self, key: &str, value: Option<&SettingChoice>) -> Result<Settings> {
        let upsert = "INSERT INTO setting VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET value = $2";
        match value {
            Some(value) => self.transaction.execute(upsert, &[&key, &Json(value)]).await?,
            None => self.transaction.execute("DELETE FROM setting WHERE key = $1", &[&key]).await?,
        };
        let Json(settings) = self.transaction.query_one(SETTINGS_JSON, &[]).await?.try_get(0)?;
        Ok(settings)
    }
}
