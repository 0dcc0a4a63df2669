//! Who is asking. Every service call takes this explicitly, and only authentication can make one.

use std::net::IpAddr;

use brokerdeck_model::access::{Permission, Principal, Scope};
use brokerdeck_model::audit::AuditIntent;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::secret::Secret;
use brokerdeck_runtime::keys::token_hash;
use uuid::Uuid;

const MAX_REQUEST_ID_BYTES: usize = 128;

#[derive(Debug, Clone)]
pub(crate) struct RequestInfo {
    pub id: String,
    pub source_ip: Option<IpAddr>,
}

#[derive(Debug, Clone)]
pub(crate) enum Credential {
    Session(Secret),
    Token(Secret),
}

#[derive(Debug, Clone)]
pub(crate) struct OpContext {
    pub(super) principal: Principal,
    pub(super) credential: Credential,
    pub(super) request: RequestInfo,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Need {
    Permission(Permission),
    /// In at least one environment or cluster. The feature must then check the place itself.
    Somewhere(Permission),
    /// For what would let a token outlive its expiry.
    Session,
    /// For the user's own affairs: a session, or a token that is not narrowed.
    WholeUser,
}

impl From<Permission> for Need {
    fn from(permission: Permission) -> Self {
        Self::Permission(permission)
    }
}

impl Credential {
    /// What it is stored as.
    pub(super) fn hash(&self) -> Vec<u8> {
        let (Self::Session(secret) | Self::Token(secret)) = self;
        token_hash(secret.expose())
    }

    /// From an `Authorization` header.
    pub fn bearer(header: &str) -> Option<Self> {
        let (_, token) =
            header.trim().split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))?;
        Some(Self::Token(token.trim().to_owned().into()))
    }
}

impl RequestInfo {
    /// Takes the caller's id if it is usable, and otherwise makes one.
    pub fn new(given_id: Option<&str>, source_ip: Option<IpAddr>) -> Self {
        let given = given_id.filter(|id| (1..=MAX_REQUEST_ID_BYTES).contains(&id.len()));
        Self { id: given.map_or_else(|| Uuid::new_v4().to_string(), str::to_owned), source_ip }
    }

    pub(super) fn intent(&self, actor: &str, action: &str, target: &str) -> AuditIntent {
        let source_ip = self.source_ip.map(|ip| ip.to_string());
        AuditIntent { actor: actor.to_owned(), source_ip, ..AuditIntent::of_system(&self.id, action, target) }
    }
}

impl OpContext {
    pub fn principal(&self) -> &Principal {
        &self.principal
    }

    pub(super) fn require(&self, permission: Permission, cluster: ClusterId) -> Result<()> {
        self.meets(permission.into(), Scope::Cluster(cluster))
    }

    pub(super) fn require_everywhere(&self, permission: Permission) -> Result<()> {
        self.meets(permission.into(), Scope::Everywhere)
    }

    pub(super) fn require_to_see_settings(&self) -> Result<()> {
        if self.principal.rights.allows_somewhere(Permission::Read) {
            return Ok(());
        }
        self.require_everywhere(Permission::ManageSettings)
    }

    pub fn may_read(&self, cluster: ClusterId) -> bool {
        self.principal.rights.allows(Permission::Read, Scope::Cluster(cluster))
    }

    pub(super) fn meets(&self, need: Need, scope: Scope) -> Result<()> {
        let forbidden =
            |detail: &str| Err(Fault::new(ErrorCode::Forbidden, detail).advise("Sign in to the console."));
        match need {
            Need::Somewhere(permission) if self.principal.rights.allows_somewhere(permission) => Ok(()),
            Need::Permission(permission) | Need::Somewhere(permission) => {
                self.principal.rights.require(permission, scope)
            }
            Need::Session if self.principal.token_name.is_some() => {
                forbidden("An API token may not do this.")
            }
            Need::WholeUser if self.principal.grants.is_some() => {
                forbidden("A narrowed API token may not do this.")
            }
            Need::Session | Need::WholeUser => Ok(()),
        }
    }

    pub(super) fn intent(&self, action: &str, target: &str) -> AuditIntent {
        let token_name = self.principal.token_name.clone();
        AuditIntent { token_name, ..self.request.intent(&self.principal.username, action, target) }
    }
}
