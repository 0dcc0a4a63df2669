//! Custom roles, and the grants of groups.

use brokerdeck_model::access::{AccessRole, Grant, Group};
use brokerdeck_model::id::GroupId;
use serde_json::json;
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::connect::Reader;
use crate::error::Result;

impl Reader {
    /// The built-in ones first.
    pub async fn role_list(&self) -> Result<Vec<AccessRole>> {
        let mut roles = Vec::from(AccessRole::built_ins());
        for row in self
            .connection()
            .await?
            .query("SELECT name, description, permissions FROM role ORDER BY name", &[])
            .await?
        {
            let (name, description, Json(permissions)) = (row.try_get(0)?, row.try_get(1)?, row.try_get(2)?);
            roles.push(AccessRole { name, description, permissions, built_in: false });
        }
        Ok(roles)
    }

    /// Such as "the user sam".
    pub async fn role_holders(&self, role: &str) -> Result<Vec<String>> {
        let sql = "SELECT 'the user ' || username FROM app_user WHERE grants @> $1
                   UNION ALL SELECT 'the group ' || name FROM user_group WHERE grants @> $1
                   UNION ALL SELECT 'the token ' || name || ' of ' || username FROM api_token JOIN app_user ON app_user.id = user_id
                             WHERE api_token.grants @> $1";
        let rows = self.connection().await?.query(sql, &[&json!([{"role": role}])]).await?;
        rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    pub async fn group_list(&self) -> Result<Vec<Group>> {
        self.connection()
            .await?
            .query("SELECT * FROM user_group ORDER BY name", &[])
            .await?
            .iter()
            .map(group)
            .collect()
    }
}

impl Change {
    pub async fn role_put(&self, role: &AccessRole) -> Result<()> {
        let sql = "INSERT INTO role VALUES ($1, $2, $3) ON CONFLICT (name) DO UPDATE SET description = $2, permissions = $3";
        self.transaction
            .execute(sql, &[&role.name, &role.description, &Json(&role.permissions)])
            .await
            .map(drop)
    }

    pub async fn role_delete(&self, name: &str) -> Result<()> {
        self.transaction.execute("DELETE FROM role WHERE name = $1", &[&name]).await.map(drop)
    }

    pub async fn group_put(&self, name: &str, grants: &[Grant]) -> Result<Group> {
        let sql = "INSERT INTO user_group VALUES (gen_random_uuid(), $1, $2) ON CONFLICT (name) DO UPDATE SET grants = $2 RETURNING *";
        group(&self.transaction.query_one(sql, &[&name, &Json(grants)]).await?)
    }

    pub async fn group_delete(&self, id: GroupId) -> Result<()> {
        self.transaction.execute("DELETE FROM user_group WHERE id = $1", &[&id.0]).await.map(drop)
    }
}

fn group(row: &Row) -> Result<Group> {
    Ok(Group {
        id: GroupId(row.try_get("id")?),
        name: row.try_get("name")?,
        grants: row.try_get::<_, Json<_>>("grants")?.0,
    })
}
