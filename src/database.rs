//! Opening the database, and watching that this program may go on using it.

use std::time::Duration;

use anyhow::bail;
use brokerdeck_runtime::backoff::Backoff;
use brokerdeck_runtime::keys::SecretKey;
use brokerdeck_store::{DatabaseAccess, Error, Store};

use crate::secrets;

const RETRY: Backoff = Backoff::new(Duration::from_millis(500), Duration::from_secs(5));
const SCHEMA_CHECK_INTERVAL: Duration = Duration::from_secs(5);

/// If it `waits`, only an outage is waited out: a wrong password or a newer schema still ends the start.
pub async fn migrated_store(access: &DatabaseAccess, waits: bool) -> anyhow::Result<Store> {
    let mut backoff = RETRY;
    loop {
        let opened = async {
            let store = Store::open(access).await?;
            store.migrate().await.map(|()| store)
        };
        match opened.await {
            Err(error @ Error::Unavailable(_)) if waits => tracing::warn!("waiting: {error}"),
            opened => return Ok(opened?),
        }
        backoff.wait().await;
    }
}

pub async fn check_key(store: &Store, key: &SecretKey) -> anyhow::Result<()> {
    if !store.installation_adopt_key(&key.fingerprint()).await? {
        bail!("{} is not the key that this database was set up with", secrets::SECRET_KEY);
    }
    Ok(())
}

/// Returns when a later release migrates the database past what this one can use.
pub async fn outgrown(store: &Store) -> Error {
    loop {
        tokio::time::sleep(SCHEMA_CHECK_INTERVAL).await;
        if let Err(error @ Error::NewerSchema { .. }) = store.schema_check().await {
            return error;
        }
    }
}
