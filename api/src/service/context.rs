//! Who is asking. Every service call takes this explicitly, and only authentication can make one.

use std::net::IpAddr;

use brokerdeck_model::access::Principal;
use brokerdeck_model::audit::AuditIntent;
use brokerdeck_model::secret::Secret;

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

impl RequestInfo {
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

    pub(super) fn intent(&self, action: &str, target: &str) -> AuditIntent {
        let token_name = self.principal.token_name.clone();
        AuditIntent { token_name, ..self.request.intent(&self.principal.username, action, target) }
    }
}
