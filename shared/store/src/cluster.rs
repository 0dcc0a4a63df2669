//! Cluster registrations.

use std::collections::BTreeMap;

use brokerdeck_model::broker::BrokerUrl;
use brokerdeck_model::cluster::{ClusterRecord, Connection, CoreSettings};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::secret::Sealed;
use brokerdeck_model::text::storable;
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::broker::BROKERS_JSON;
use crate::connect::{self, Reader};
use crate::error::Result;

impl Reader {
    pub async fn cluster_find(&self, id: ClusterId) -> Result<Option<ClusterRecord>> {
        find(&self.connection().await?, id).await
    }

    pub async fn cluster_list(&self) -> Result<Vec<ClusterRecord>> {
        let sql = format!("SELECT *, ({BROKERS_JSON}) AS brokers FROM cluster ORDER BY number");
        self.connection().await?.query(&sql, &[]).await?.iter().map(record).collect()
    }

    pub async fn cluster_names(&self) -> Result<BTreeMap<ClusterId, String>> {
        let rows = self.connection().await?.query("SELECT id, name FROM cluster", &[]).await?;
        rows.iter().map(|row| Ok((ClusterId(row.try_get(0)?), row.try_get(1)?))).collect()
    }

    pub async fn cluster_id_named(&self, name: &str) -> Result<Option<ClusterId>> {
        let sql = "SELECT id FROM cluster WHERE lower(name) = lower($1)";
        let row = self.connection().await?.query_opt(sql, &[&name]).await?;
        row.map(|row| Ok(ClusterId(row.try_get(0)?))).transpose()
    }

    pub async fn cluster_using(&self, url: &BrokerUrl) -> Result<Option<(ClusterId, String)>> {
        let sql = "SELECT cluster.id, name FROM cluster JOIN broker ON broker.cluster_id = cluster.id WHERE url = $1";
        let row = self.connection().await?.query_opt(sql, &[&url.to_string()]).await?;
        row.map(|row| Ok((ClusterId(row.try_get(0)?), row.try_get(1)?))).transpose()
    }

    /// By its id, or by its name in any case. An id wins over a name that looks like one.
    pub async fn cluster_id_find(&self, id_or_name: &str) -> Result<Option<ClusterId>> {
        let sql = "SELECT id FROM cluster WHERE id::text = lower($1) OR lower(name) = lower($1) ORDER BY id::text = lower($1)";
        let row = self.connection().await?.query_opt(sql, &[&storable(id_or_name.trim())]).await?;
        Ok(row.map(|row| row.try_get(0).map(ClusterId)).transpose()?)
    }
}

impl Change {
    pub async fn cluster_find(&self, id: ClusterId) -> Result<Option<ClusterRecord>> {
        find(&self.transaction, id).await
    }

    pub async fn cluster_create(&self, id: ClusterId, name: &str, connection: &Connection) -> Result<()> {
        let sql = "WITH created AS (
                       INSERT INTO cluster (id, name, username, sealed_password) VALUES ($1, $2, '', '') RETURNING number
                   ), claim AS (
                       INSERT INTO cluster_claim (cluster_id) VALUES ($1)
                   )
                   INSERT INTO cluster_state (cluster_id, last_queue_id) SELECT $1, number::bigint << 40 FROM created";
        self.transaction.execute(sql, &[&id.0, &name]).await?;
        self.cluster_set_connection(id, connection).await
    }

    /// Fences the owner until it has reloaded the registration. Returns false if the cluster is gone.
    ///
    /// It must come first in a change, so that locks are taken in the same order as by the owner.
    pub async fn cluster_revise(&self, id: ClusterId) -> Result<bool> {
        let sql = "UPDATE cluster_claim SET revision = revision + 1 WHERE cluster_id = $1";
        Ok(self.transaction.execute(sql, &[&id.0]).await? == 1)
    }

    pub async fn cluster_rename(&self, id: ClusterId, name: &str) -> Result<()> {
        self.transaction
            .execute("UPDATE cluster SET name = $2 WHERE id = $1", &[&id.0, &name])
            .await
            .map(drop)
    }

    pub async fn cluster_set_connection(&self, id: ClusterId, connection: &Connection) -> Result<()> {
        let sql = "UPDATE cluster SET username = $2, sealed_password = $3, origin = $4,
                       ca_certificate = $5, client_certificate = $6, sealed_client_key = $7, server_name = $8
                   WHERE id = $1";
        let Connection {
            username,
            password,
            origin,
            ca_certificate,
            client_certificate,
            client_key,
            server_name,
        } = connection;
        let client_key = client_key.as_ref().map(|key| &key.0);
        let params: connect::Params = &[
            &id.0,
            username,
            &password.0,
            origin,
            ca_certificate,
            client_certificate,
            &client_key,
            server_name,
        ];
        self.transaction.execute(sql, params).await.map(drop)
    }

    pub async fn cluster_set_environment(&self, id: ClusterId, environment: Option<&str>) -> Result<()> {
        self.transaction
            .execute("UPDATE cluster SET environment = $2 WHERE id = $1", &[&id.0, &environment])
            .await
            .map(drop)
    }

    pub async fn cluster_set_core(&self, id: ClusterId, core: &CoreSettings) -> Result<()> {
        let sql = "UPDATE cluster SET core = $2 WHERE id = $1";
        self.transaction.execute(sql, &[&id.0, &Json(core)]).await.map(drop)
    }

    pub async fn cluster_delete(&self, id: ClusterId) -> Result<()> {
        self.transaction.execute("DELETE FROM cluster WHERE id = $1", &[&id.0]).await.map(drop)
    }
}

async fn find(connection: &connect::Connection, id: ClusterId) -> Result<Option<ClusterRecord>> {
    let sql = format!("SELECT *, ({BROKERS_JSON}) AS brokers FROM cluster WHERE id = $1");
    connection.query_opt(&sql, &[&id.0]).await?.as_ref().map(record).transpose()
}

fn record(row: &Row) -> Result<ClusterRecord> {
    Ok(ClusterRecord {
        id: ClusterId(row.try_get("id")?),
        declared: row.try_get::<_, Option<Json<_>>>("declared")?.map(|declared| declared.0),
        name: row.try_get("name")?,
        environment: row.try_get("environment")?,
        created_at: row.try_get("created_at")?,
        connection: Connection {
            username: row.try_get("username")?,
            password: Sealed(row.try_get("sealed_password")?),
            origin: row.try_get("origin")?,
            ca_certificate: row.try_get("ca_certificate")?,
            client_certificate: row.try_get("client_certificate")?,
            client_key: row.try_get::<_, Option<_>>("sealed_client_key")?.map(Sealed),
            server_name: row.try_get("server_name")?,
        },
        core: row.try_get::<_, Json<_>>("core")?.0,
        brokers: row.try_get::<_, Json<_>>("brokers")?.0,
    })
}
