//! Users, sessions, API tokens and the sign-in throttle. Only hashes of secrets are stored.

use std::time::Duration;

use brokerdeck_model::access::{NewToken, Principal, Token};
use brokerdeck_model::id::{TokenId, UserId};
use chrono::{DateTime, Utc};
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::connect::{Reader, Store};
use crate::error::Result;

#[derive(Debug)]
pub struct UserRecord {
    pub id: UserId,
    pub username: String,
    pub password_hash: String,
}

#[derive(Debug, Clone, Copy)]
pub struct LoginAttempts {
    pub attempts: i32,
    pub seconds_to_reset: i32,
}

impl Reader {
    pub async fn token_list(&self, user: UserId) -> Result<Vec<Token>> {
        let sql = "SELECT * FROM api_token WHERE user_id = $1 ORDER BY created_at DESC";
        self.connection().await?.query(sql, &[&user.0]).await?.iter().map(token).collect()
    }
}

impl Store {
    pub async fn user_any_exists(&self) -> Result<bool> {
        Ok(self.connection().await?.query_opt("SELECT FROM app_user LIMIT 1", &[]).await?.is_some())
    }

    pub async fn user_find(&self, username: &str) -> Result<Option<UserRecord>> {
        let sql = "SELECT id, username, password_hash FROM app_user WHERE lower(username) = lower($1)";
        let Some(row) = self.connection().await?.query_opt(sql, &[&username]).await? else { return Ok(None) };
        Ok(Some(UserRecord {
            id: UserId(row.try_get(0)?),
            username: row.try_get(1)?,
            password_hash: row.try_get(2)?,
        }))
    }

    pub async fn session_principal(&self, secret_hash: &[u8]) -> Result<Option<Principal>> {
        let sql = "SELECT app_user.id, username, NULL::text, NULL::jsonb FROM login_session JOIN app_user ON app_user.id = user_id
                   WHERE secret_hash = $1 AND expires_at > now()";
        self.principal(sql, secret_hash).await
    }

    pub async fn token_principal(&self, secret_hash: &[u8]) -> Result<Option<Principal>> {
        let sql =
            "SELECT app_user.id, username, name, grants FROM api_token JOIN app_user ON app_user.id = user_id
                   WHERE secret_hash = $1 AND (expires_at IS NULL OR expires_at > now())";
        self.principal(sql, secret_hash).await
    }

    async fn principal(&self, sql: &str, secret_hash: &[u8]) -> Result<Option<Principal>> {
        let Some(row) = self.connection().await?.query_opt(sql, &[&secret_hash]).await? else {
            return Ok(None);
        };
        Ok(Some(Principal {
            user_id: UserId(row.try_get(0)?),
            username: row.try_get(1)?,
            token_name: row.try_get(2)?,
            grants: row.try_get::<_, Option<Json<_>>>(3)?.map(|json| json.0),
        }))
    }

    /// Counts an attempt before its password is checked, so that parallel guesses cannot outrun the count.
    pub async fn login_attempt_count(&self, key: &str, window: Duration) -> Result<LoginAttempts> {
        let connection = self.connection().await?;
        connection.execute("DELETE FROM login_throttle WHERE resets_at <= now()", &[]).await?;
        let sql = "INSERT INTO login_throttle (key, attempts, resets_at) VALUES ($1, 1, now() + make_interval(secs => $2))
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
    /// Returns false if the name is taken.
    pub async fn user_create(&self, user: &UserRecord) -> Result<bool> {
        let sql =
            "INSERT INTO app_user (id, username, password_hash) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        Ok(self.transaction.execute(sql, &[&user.id.0, &user.username, &user.password_hash]).await? == 1)
    }

    pub async fn session_create(
        &self,
        user: UserId,
        secret_hash: &[u8],
        expires_at: DateTime<Utc>,
    ) -> Result<()> {
        self.transaction.execute("DELETE FROM login_session WHERE expires_at <= now()", &[]).await?;
        let sql = "INSERT INTO login_session (user_id, secret_hash, expires_at) VALUES ($1, $2, $3)";
        self.transaction.execute(sql, &[&user.0, &secret_hash, &expires_at]).await.map(drop)
    }

    pub async fn session_delete(&self, secret_hash: &[u8]) -> Result<()> {
        self.transaction
            .execute("DELETE FROM login_session WHERE secret_hash = $1", &[&secret_hash])
            .await
            .map(drop)
    }

    pub async fn token_create(&self, user: UserId, new: &NewToken, secret_hash: &[u8]) -> Result<Token> {
        let sql = "INSERT INTO api_token (id, user_id, name, expires_at, grants, secret_hash)
                   VALUES (gen_random_uuid(), $1, $2, $3, $4, $5) RETURNING *";
        token(
            &self
                .transaction
                .query_one(
                    sql,
                    &[&user.0, &new.name, &new.expires_at, &new.grants.as_ref().map(Json), &secret_hash],
                )
                .await?,
        )
    }

    pub async fn token_delete(&self, id: TokenId) -> Result<()> {
        self.transaction.execute("DELETE FROM api_token WHERE id = $1", &[&id.0]).await.map(drop)
    }
}

fn token(row: &Row) -> Result<Token> {
    Ok(Token {
        id: TokenId(row.try_get("id")?),
        name: row.try_get("name")?,
        created_at: row.try_get("created_at")?,
        expires_at: row.try_get("expires_at")?,
        grants: row.try_get::<_, Option<Json<_>>>("grants")?.map(|json| json.0),
    })
}
