//! Signing in and out, and recognising callers.
//!
//! These come before there is a caller, so they happen outside the gate, but never outside the audit trail.

mod administrator;
mod allowance;
mod login;
mod oidc;
mod passwords;
mod sso;

use std::time::Duration;

use brokerdeck_model::access::{Principal, User};
use brokerdeck_model::audit::{AuditIntent, AuditOutcome, AuditResult};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::secret::Secret;
use brokerdeck_runtime::keys::{SecretKey, random_token, token_hash};
use brokerdeck_store::{Change, Store};
use chrono::Utc;

pub(crate) use self::allowance::Allowance;
pub use self::oidc::OidcConfig;
use self::oidc::Provider;
use self::passwords::Passwords;
pub(crate) use self::sso::{SsoCallback, SsoFailure};
use super::{Credential, OpContext, RequestInfo};

pub(crate) const SESSION_LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);
const LOGIN_ACTION: &str = "auth.login";

pub(crate) struct Auth {
    store: Store,
    key: SecretKey,
    passwords: Passwords,
    provider: Option<Provider>,
}

impl Auth {
    pub fn new(store: Store, key: SecretKey, oidc: Option<OidcConfig>) -> Result<Self> {
        Ok(Self {
            store,
            key,
            passwords: Passwords::default(),
            provider: oidc.map(Provider::new).transpose()?,
        })
    }

    pub async fn logout(&self, context: &OpContext) -> Result<()> {
        let Credential::Session(_) = &context.credential else {
            return Err(
                Fault::invalid("An API token has no session to end.").advise("Revoke the token instead.")
            );
        };
        let change = self.audited(&context.intent("auth.logout", &context.principal.username)).await?;
        change.session_delete(&context.credential.hash()).await?;
        change.commit(&AuditResult::new(AuditOutcome::Succeeded, "Signs out.")).await?;
        Ok(self.store.streams_wake().await?)
    }

    pub(super) async fn authenticate(
        &self,
        request: RequestInfo,
        credential: Option<Credential>,
    ) -> Result<OpContext> {
        let refusal = |detail| {
            Fault::new(ErrorCode::Unauthenticated, detail)
                .advise("Sign in, or send `Authorization: Bearer` with an API token.")
        };
        let credential = credential.ok_or_else(|| refusal("You are not signed in."))?;
        let principal = self.principal(&credential).await?.ok_or_else(|| match credential {
            Credential::Session(_) => refusal("Your session has ended."),
            Credential::Token(_) => {
                refusal("The API token is unknown, expired or revoked, or its user is disabled.")
            }
        })?;
        Ok(OpContext { principal, credential, request })
    }

    /// The same caller with the rights that they have now, for work that outlasts a request.
    pub async fn refreshed(&self, context: &OpContext) -> Result<OpContext> {
        self.authenticate(context.request.clone(), Some(context.credential.clone())).await
    }

    pub(super) async fn hash(&self, password: Secret) -> Result<String> {
        self.passwords.turn().await?.hash(password).await
    }

    async fn principal(&self, credential: &Credential) -> Result<Option<Principal>> {
        Ok(match credential {
            Credential::Session(_) => self.store.session_principal(&credential.hash()).await?,
            Credential::Token(_) => self.store.token_principal(&credential.hash()).await?,
        })
    }

    /// Gives the secret of the new session.
    async fn open_session(&self, request: &RequestInfo, user: &User, summary: &str) -> Result<Secret> {
        let secret = random_token()?;
        let change = self.audited(&request.intent(&user.username, LOGIN_ACTION, &user.username)).await?;
        change.session_create(user.id, &token_hash(&secret), Utc::now() + SESSION_LIFETIME).await?;
        change.commit(&AuditResult::new(AuditOutcome::Succeeded, summary)).await?;
        Ok(secret.into())
    }

    async fn refuse_login<T>(&self, request: &RequestInfo, target: &str, fault: Fault) -> Result<T> {
        let audit = self.store.audit_begin(&request.intent("anonymous", LOGIN_ACTION, target)).await?;
        self.store.audit_finish(&audit, &AuditResult::of_fault(AuditOutcome::Refused, &fault)).await?;
        Err(fault)
    }

    async fn audited(&self, intent: &AuditIntent) -> Result<Change> {
        Ok(self.store.change(&self.store.audit_begin(intent).await?).await?)
    }
}
