//! Users, and the groups that single sign-on puts them in.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Grant;
use crate::fault::{Fault, Result};
use crate::id::{GroupId, UserId};
use crate::secret::Secret;
use crate::text::label;

const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 8..=1000;
/// The audit trail gives these a meaning of their own.
const RESERVED_NAMES: [&str; 2] = ["system", "anonymous"];

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct User {
    pub id: UserId,
    pub username: String,
    /// They sign in through single sign-on, and have no password.
    pub sso: bool,
    /// As the provider gave them at their last sign-in.
    pub groups: Vec<String>,
    /// Their own, without those of their groups.
    pub grants: Vec<Grant>,
    /// They cannot sign in, and their tokens do not work.
    pub disabled: bool,
    pub created_at: DateTime<Utc>,
    pub last_sign_in_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct UserQuery {
    /// Part of a name, in any case.
    pub q: Option<String>,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewUser {
    pub username: String,
    /// At least 8 characters.
    pub password: Secret,
    #[serde(default)]
    pub grants: Vec<Grant>,
}

/// A field that is left out is kept.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UserPatch {
    /// Setting it signs them out.
    pub password: Option<Secret>,
    /// Replaces them all.
    pub grants: Option<Vec<Grant>>,
    pub disabled: Option<bool>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PasswordChange {
    pub current_password: Secret,
    pub new_password: Secret,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Group {
    pub id: GroupId,
    pub name: String,
    pub grants: Vec<Grant>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupMapping {
    /// Exactly as the provider gives it.
    pub name: String,
    /// Replaces those that the group has.
    pub grants: Vec<Grant>,
}

/// Whom a single sign-on provider vouched for. Only the issuer and the subject identify them.
#[derive(Debug, Clone)]
pub struct ExternalIdentity {
    pub issuer: String,
    pub subject: String,
    pub preferred_name: String,
    pub groups: Vec<String>,
}

pub fn username(typed: &str) -> Result<String> {
    let name = label("username", typed)?;
    if RESERVED_NAMES.contains(&name.to_lowercase().as_str()) {
        return Err(Fault::invalid(format!("The name {name} is reserved.")));
    }
    Ok(name)
}

pub fn check_password(field: &str, password: &Secret) -> Result<()> {
    if PASSWORD_CHARS.contains(&password.expose().chars().count()) {
        return Ok(());
    }
    Err(Fault::invalid(format!(
        "{field} needs at least {} characters, and at most {}.",
        PASSWORD_CHARS.start(),
        PASSWORD_CHARS.end()
    )))
}

impl ExternalIdentity {
    /// The names to try in turn. A name that is taken is never joined to its holder, whom anyone could name.
    pub fn usernames(&self) -> impl Iterator<Item = String> {
        let printable: String =
            self.preferred_name.chars().filter(|sign| !sign.is_control()).take(80).collect();
        let base = label("name", &printable).unwrap_or_else(|_| "user".into());
        let numbered = Vec::from_iter((2..100).map(|number| format!("{base} ({number})")));
        username(&base).into_iter().chain(numbered)
    }
}
