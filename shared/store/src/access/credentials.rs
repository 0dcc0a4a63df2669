//! Sessions and API tokens, and the rights that each request's credential has at that moment.

use brokerdeck_model::access::{NewToken, Principal, Token};
use brokerdeck_model::id::{TokenId, UserId};
use chrono::{DateTime, Utc};
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::connect::{Params, Reader, Store};
use crate::error::Result;

impl Reader {
    pub async fn token_list(&self, user: UserId) -> Result<Vec<Token>> {
        let sql = "SELECT * FROM api_token WHERE user_id = $1 ORDER BY created_at DESC";
        self.connection().await?.query(sql, &[&user.0]).await?.iter().map(token).collect()
    }
}

impl Store {
    pub async fn session_principal(&self, secret_hash: &[u8]) -> Result<Option<Principal>> {
        let credential = "SELECT user_id, NULL::text AS name, NULL::jsonb AS grants, false AS is_due
                          FROM login_session WHERE secret_hash = $1 AND expires_at > now()";
        Ok(self.principal(credential, secret_hash).await?.map(|(principal, _)| principal))
    }

    /// Also notes the use, but at most once a minute, so that a read stays a read.
    pub async fn token_principal(&self, secret_hash: &[u8]) -> Result<Option<Principal>> {
        let credential = "SELECT user_id, name, grants, coalesce(last_used_at < now() - interval '1 minute', true) AS is_due
                          FROM api_token WHERE secret_hash = $1 AND (expires_at IS NULL OR expires_at > now())";
        let Some((principal, is_due)) = self.principal(credential, secret_hash).await? else {
            return Ok(None);
        };
        if is_due {
            let sql = "UPDATE api_token SET last_used_at = now() WHERE secret_hash = $1";
            self.connection().await?.execute(sql, &[&secret_hash]).await?;
        }
        Ok(Some(principal))
    }

    async fn principal(&self, credential: &str, secret_hash: &[u8]) -> Result<Option<(Principal, bool)>> {
        let sql = format!(
            "SELECT app_user.id, username, issuer IS NOT NULL, credential.name, is_due, json_build_object(
                 'owner', owner.grants, 'token', credential.grants,
                 'roles', (SELECT coalesce(json_object_agg(name, permissions), '{{}}') FROM role WHERE name = ANY(named.roles)),
                 'environments', (
                     SELECT coalesce(json_object_agg(id, environment), '{{}}') FROM cluster WHERE environment = ANY(named.environments)
                 )
             )
             FROM ({credential}) credential JOIN app_user ON app_user.id = user_id AND NOT disabled,
             LATERAL (
                 SELECT app_user.grants || coalesce(jsonb_agg(one ORDER BY one), '[]') AS grants
                 FROM user_group, jsonb_array_elements(user_group.grants) AS one WHERE user_group.name = ANY(app_user.groups)
             ) owner,
             LATERAL (
                 SELECT array_agg(one ->> 'role') AS roles, array_agg(one ->> 'environment') AS environments
                 FROM jsonb_array_elements(owner.grants || coalesce(credential.grants, '[]')) AS one
             ) named"
        );
        let Some(row) = self.connection().await?.query_opt(&sql, &[&secret_hash]).await? else {
            return Ok(None);
        };
        let (user, Json(rights)) = (UserId(row.try_get(0)?), row.try_get(5)?);
        Ok(Some((
            Principal::new(user, row.try_get(1)?, row.try_get(2)?, row.try_get(3)?, rights),
            row.try_get(4)?,
        )))
    }
}

impl Change {
    pub async fn session_create(
        &self,
        user: UserId,
        secret_hash: &[u8],
        expires_at: DateTime<Utc>,
    ) -> Result<()> {
        self.transaction.execute("DELETE FROM login_session WHERE expires_at <= now()", &[]).await?;
        let sql = "WITH noted AS (UPDATE app_user SET last_sign_in_at = now() WHERE id = $1)
                   INSERT INTO login_session (user_id, secret_hash, expires_at) VALUES ($1, $2, $3)";
        self.transaction.execute(sql, &[&user.0, &secret_hash, &expires_at]).await.map(drop)
    }

    pub async fn session_delete(&self, secret_hash: &[u8]) -> Result<()> {
        self.transaction
            .execute("DELETE FROM login_session WHERE secret_hash = $1", &[&secret_hash])
            .await
            .map(drop)
    }

    pub async fn session_delete_all(&self, user: UserId, but_hash: Option<&[u8]>) -> Result<()> {
        let sql = "DELETE FROM login_session WHERE user_id = $1 AND secret_hash IS DISTINCT FROM $2";
        self.transaction.execute(sql, &[&user.0, &but_hash]).await.map(drop)
    }

    pub async fn token_create(&self, user: UserId, new: &NewToken, secret_hash: &[u8]) -> Result<Token> {
        let sql = "INSERT INTO api_token (id, user_id, name, expires_at, grants, secret_hash)
                   VALUES (gen_random_uuid(), $1, $2, $3, $4, $5) RETURNING *";
        let params: Params =
            &[&user.0, &new.name, &new.expires_at, &new.grants.as_ref().map(Json), &secret_hash];
        token(&self.transaction.query_one(sql, params).await?)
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
        last_used_at: row.try_get("last_used_at")?,
        grants: row.try_get::<_, Option<Json<_>>>("grants")?.map(|json| json.0),
    })
}
