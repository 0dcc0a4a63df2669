//! Who is asking. Every service call takes this explicitly, and only authentication can make one.

use std::net::IpAddr;

use brokerdeck_model::access::{Permission, Principal};
use brokerdeck_model::audit::AuditIntent;
use brokerdeck_model::fault::Result;
use brokerdeck_model::secret::Secret;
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

impl Credential {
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
        AuditIntent {
            actor: actor.to_owned(),
            token_name: None,
            source_ip: self.source_ip.map(|ip| ip.to_string()),
            request_id: self.id.clone(),
            action: action.to_owned(),
            cluster_id: None,
            target: target.to_owned(),
            dry_run: false,
        }
    }
}

impl OpContext {
    pub fn principal(&self) -> &Principal {
        &self.principal
    }

    pub(super) fn require_read(&self) -> Result<()> {
        self.principal.require(Permission::Read, None)
    }

    pub(super) fn intent(&self, action: &str, target: &str) -> AuditIntent {
        let token_name = self.principal.token_name.clone();
        AuditIntent { token_name, ..self.request.intent(&self.principal.username, action, target) }
    }
}
