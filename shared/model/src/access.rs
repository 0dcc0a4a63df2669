//! Who is calling, and what they may do.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::fault::{ErrorCode, Fault, Result};
use crate::id::{ClusterId, TokenId, UserId};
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
    /// Null unless the caller's token is narrowed to these.
    pub grants: Option<Vec<Grant>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Grant {
    #[schema(inline)]
    pub role: GrantedRole,
    /// Left out, every cluster.
    pub cluster_id: Option<ClusterId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum GrantedRole {
    /// May list clients.
    ClientLister,
    /// May list and describe them.
    ClientReader,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Permission {
    Read,
    ListClients,
    GetClients,
    ManageClusters,
    RefreshQueues,
    ChangeMessages,
    SendMessages,
    ManageQueues,
    CloseClients,
    ManageSettings,
    CreateTokens,
    RevokeTokens,
}

impl Principal {
    /// Every user is an administrator. A token cannot create tokens, or it could outlive its expiry.
    pub fn require(&self, permission: Permission, cluster: Option<ClusterId>) -> Result<()> {
        let forbidden =
            |detail: &str, advice: &str| Err(Fault::new(ErrorCode::Forbidden, detail).advise(advice));
        let allows = |grant: &Grant| grant.covers(cluster) && grant.role.has(permission);
        if self.grants.as_ref().is_some_and(|grants| !grants.iter().any(allows)) {
            return forbidden(
                "The API token's grants do not allow this.",
                "Use a token with a role that does.",
            );
        }
        if permission == Permission::CreateTokens && self.token_name.is_some() {
            return forbidden("An API token may not create tokens.", "Sign in with a password.");
        }
        Ok(())
    }

    /// A cluster on which the caller has no grant must look absent.
    pub fn knows_of(&self, cluster: ClusterId) -> bool {
        self.grants.as_ref().is_none_or(|grants| grants.iter().any(|grant| grant.covers(Some(cluster))))
    }
}

impl Grant {
    fn covers(&self, cluster: Option<ClusterId>) -> bool {
        self.cluster_id.is_none() || self.cluster_id == cluster
    }
}

impl GrantedRole {
    fn has(self, permission: Permission) -> bool {
        permission == Permission::ListClients
            || (self, permission) == (Self::ClientReader, Permission::GetClients)
    }
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewToken {
    pub name: String,
    /// Left out, the token lasts until it is revoked.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub expires_at: Option<DateTime<Utc>>,
    /// Left out, it may do all that you may.
    pub grants: Option<Vec<Grant>>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Token {
    pub id: TokenId,
    pub name: String,
    pub created_at: DateTime<Utc>,
    pub expires_at: Option<DateTime<Utc>>,
    pub grants: Option<Vec<Grant>>,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedToken {
    #[serde(flatten)]
    pub details: Token,
    /// Shown only here. Send it as `Authorization: Bearer bd_…`.
    pub token: String,
}
