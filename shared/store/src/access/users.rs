//! Users.

use brokerdeck_model::access::{ADMIN_ROLE, ExternalIdentity, Grant, Permission, User};
use brokerdeck_model::id::UserId;
use brokerdeck_model::text::storable;
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::claim::ACCESS_LOCK;
use crate::connect::{Connection, Params, Reader, Store};
use crate::error::Result;

#[derive(Debug)]
pub struct Account {
    pub user: User,
    pub password_hash: Option<String>,
}

impl Reader {
    /// By name, after the one that is given.
    pub async fn user_list(&self, text: &str, after: &str, limit: usize) -> Result<Vec<User>> {
        let sql = "SELECT * FROM app_user WHERE strpos(lower(username), lower($1)) > 0 AND lower(username) > lower($2)
                   ORDER BY lower(username) LIMIT $3";
        let params: Params = &[&storable(text.trim()), &storable(after), &(limit as i64)];
        self.connection().await?.query(sql, params).await?.iter().map(user).collect()
    }

    pub async fn user_find(&self, id: UserId) -> Result<Option<User>> {
        self.connection()
            .await?
            .query_opt("SELECT * FROM app_user WHERE id = $1", &[&id.0])
            .await?
            .as_ref()
            .map(user)
            .transpose()
    }

    pub async fn user_name_is_taken(&self, username: &str) -> Result<bool> {
        let sql = "SELECT FROM app_user WHERE lower(username) = lower($1)";
        Ok(self.connection().await?.query_opt(sql, &[&username]).await?.is_some())
    }

    pub async fn administrator_list(&self) -> Result<Vec<(UserId, String)>> {
        administrators(&self.connection().await?).await
    }
}

impl Store {
    pub async fn user_any_exists(&self) -> Result<bool> {
        Ok(self.connection().await?.query_opt("SELECT FROM app_user LIMIT 1", &[]).await?.is_some())
    }

    pub async fn account_find(&self, username: &str) -> Result<Option<Account>> {
        let sql = "SELECT * FROM app_user WHERE lower(username) = lower($1)";
        let Some(row) = self.connection().await?.query_opt(sql, &[&username]).await? else { return Ok(None) };
        Ok(Some(Account { user: user(&row)?, password_hash: row.try_get("password_hash")? }))
    }

    pub async fn user_find_external(&self, identity: &ExternalIdentity) -> Result<Option<User>> {
        let sql = "SELECT * FROM app_user WHERE issuer = $1 AND subject = $2";
        self.connection()
            .await?
            .query_opt(sql, &[&identity.issuer, &identity.subject])
            .await?
            .as_ref()
            .map(user)
            .transpose()
    }
}

impl Change {
    /// Makes changes to users and roles take turns, or two could each remove the other's administrator.
    pub async fn access_lock(&self) -> Result<()> {
        self.transaction.execute("SELECT pg_advisory_xact_lock($1, 0)", &[&ACCESS_LOCK]).await.map(drop)
    }

    pub async fn administrator_list(&self) -> Result<Vec<(UserId, String)>> {
        administrators(&self.transaction).await
    }

    /// `None` if the name is taken.
    pub async fn user_create(
        &self,
        username: &str,
        password_hash: &str,
        grants: &[Grant],
    ) -> Result<Option<User>> {
        let sql = "INSERT INTO app_user (id, username, password_hash, grants) VALUES (gen_random_uuid(), $1, $2, $3)
                   ON CONFLICT DO NOTHING RETURNING *";
        self.transaction
            .query_opt(sql, &[&username, &password_hash, &Json(grants)])
            .await?
            .as_ref()
            .map(user)
            .transpose()
    }

    /// Updates the groups of one who exists. `None` if they do not, and the name is taken.
    pub async fn user_put_external(
        &self,
        username: &str,
        identity: &ExternalIdentity,
    ) -> Result<Option<User>> {
        let sql = "WITH known AS (UPDATE app_user SET groups = $4 WHERE issuer = $2 AND subject = $3 RETURNING *),
                   created AS (
                       INSERT INTO app_user (id, username, issuer, subject, groups)
                       SELECT gen_random_uuid(), $1, $2, $3, $4 WHERE NOT EXISTS (TABLE known) ON CONFLICT DO NOTHING RETURNING *
                   )
                   TABLE known UNION ALL TABLE created";
        let params: Params = &[&username, &identity.issuer, &identity.subject, &identity.groups];
        self.transaction.query_opt(sql, params).await?.as_ref().map(user).transpose()
    }

    /// What is `None` is kept. `None` if the user is gone.
    pub async fn user_update(
        &self,
        id: UserId,
        password_hash: Option<&str>,
        grants: Option<&[Grant]>,
        disabled: Option<bool>,
    ) -> Result<Option<User>> {
        let sql = "UPDATE app_user
                   SET password_hash = coalesce($2, password_hash), grants = coalesce($3, grants), disabled = coalesce($4, disabled)
                   WHERE id = $1 RETURNING *";
        self.transaction
            .query_opt(sql, &[&id.0, &password_hash, &grants.map(Json), &disabled])
            .await?
            .as_ref()
            .map(user)
            .transpose()
    }

    pub async fn user_delete(&self, id: UserId) -> Result<()> {
        self.transaction.execute("DELETE FROM app_user WHERE id = $1", &[&id.0]).await.map(drop)
    }
}

/// Each user who can manage access by a grant of their own, with its role. Groups do not count, since the
/// provider can take them away.
async fn administrators(connection: &Connection) -> Result<Vec<(UserId, String)>> {
    let sql = r#"SELECT id, held.role FROM app_user, jsonb_to_recordset(grants) AS held (role text, environment text, "clusterId" text)
                 WHERE NOT disabled AND environment IS NULL AND "clusterId" IS NULL
                   AND (held.role = $1 OR held.role IN (SELECT name FROM role WHERE permissions @> $2))"#;
    let rows = connection.query(sql, &[&ADMIN_ROLE, &Json([Permission::ManageAccess])]).await?;
    rows.iter().map(|row| Ok((UserId(row.try_get(0)?), row.try_get(1)?))).collect()
}

fn user(row: &Row) -> Result<User> {
    Ok(User {
        id: UserId(row.try_get("id")?),
        username: row.try_get("username")?,
        sso: row.try_get::<_, Option<&str>>("issuer")?.is_some(),
        groups: row.try_get("groups")?,
        grants: row.try_get::<_, Json<_>>("grants")?.0,
        disabled: row.try_get("disabled")?,
        created_at: row.try_get("created_at")?,
        last_sign_in_at: row.try_get("last_sign_in_at")?,
    })
}
