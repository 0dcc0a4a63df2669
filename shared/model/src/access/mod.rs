//! Who is calling, and what they may do.

mod directory;
mod rights;
mod role;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::directory::{
    ExternalIdentity, Group, GroupMapping, NewUser, PasswordChange, User, UserPatch, UserQuery,
    check_password, username,
};
pub use self::rights::{Grant, Rights, Scope, environment};
pub use self::role::{ADMIN_ROLE, AccessRole, NewRole, Permission, PermissionInfo, RolePatch};
use crate::id::{TokenId, UserId};
use crate::secret::Secret;

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Login {
    pub username: String,
    pub password: Secret,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SignInMethods {
    /// The name of the single sign-on provider. Null if there is none.
    pub sso: Option<String>,
}

/// The authenticated caller.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Principal {
    pub user_id: UserId,
    pub username: String,
    /// The user signs in through single sign-on, and has no password.
    pub sso: bool,
    /// Set when the caller used an API token instead of signing in.
    pub token_name: Option<String>,
    /// Null unless the caller's token is narrowed to these.
    pub grants: Option<Vec<Grant>>,
    /// What the caller may do everywhere. `GET /clusters` gives it for each cluster.
    pub permissions: Vec<Permission>,
    /// What the caller may do in at least one environment or cluster.
    pub permissions_somewhere: Vec<Permission>,
    #[serde(skip)]
    pub rights: Rights,
}

impl Principal {
    pub fn new(
        user_id: UserId,
        username: String,
        sso: bool,
        token_name: Option<String>,
        rights: Rights,
    ) -> Self {
        Self {
            grants: rights.token.clone(),
            permissions: rights.within(Scope::Everywhere),
            permissions_somewhere: Permission::ALL
                .into_iter()
                .filter(|each| rights.allows_somewhere(*each))
                .collect(),
            user_id,
            username,
            sso,
            token_name,
            rights,
        }
    }
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewToken {
    pub name: String,
    /// Left out, the token lasts until it is revoked.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub expires_at: Option<DateTime<Utc>>,
    /// Left out, it may do all that you may. It can never do more than you may at the time.
    pub grants: Option<Vec<Grant>>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Token {
    pub id: TokenId,
    pub name: String,
    pub created_at: DateTime<Utc>,
    pub expires_at: Option<DateTime<Utc>>,
    /// To within a minute.
    pub last_used_at: Option<DateTime<Utc>>,
    pub grants: Option<Vec<Grant>>,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedToken {
    #[serde(flatten)]
    pub details: Token,
    /// Shown only here. Send it as `Authorization: Bearer bd_…`.
    pub token: String,
}
