//! Who is calling, and what they may do.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::id::{TokenId, UserId};
use crate::secret::Secret;

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Login {
    pub username: String,
    pub password: Secret,
}

/// The authenticated caller.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Principal {
    pub user_id: UserId,
    pub username: String,
    /// Set when the caller used an API token instead of signing in.
    pub token_name: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Permission {
    ManageClusters,
    RefreshQueues,
    ChangeMessages,
    SendMessages,
    ManageQueues,
    ManageSettings,
    CreateTokens,
    RevokeTokens,
}

impl Principal {
    /// Every user is an administrator. A token cannot create tokens, or it could outlive its expiry.
    pub fn may(&self, permission: Permission) -> bool {
        permission != Permission::CreateTokens || self.token_name.is_none()
    }
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewToken {
    pub name: String,
    /// Left out, the token lasts until it is revoked.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub expires_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Token {
    pub id: TokenId,
    pub name: String,
    pub created_at: DateTime<Utc>,
    pub expires_at: Option<DateTime<Utc>>,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedToken {
    #[serde(flatten)]
    pub details: Token,
    /// Shown only here. Send it as `Authorization: Bearer bd_…`.
    pub token: String,
}
