//! Signing in through the provider. The browser carries the attempt, sealed, so any API node can finish it.

use brokerdeck_model::access::{ExternalIdentity, SignInMethods, User};
use brokerdeck_model::audit::{AuditIntent, AuditOutcome, AuditResult};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::excerpt;
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::Auth;
use super::oidc::{Attempt, Provider};
use crate::service::RequestInfo;

const ATTEMPT_LIFETIME: TimeDelta = TimeDelta::minutes(10);
const MAX_NEXT_BYTES: usize = 2000;

/// Providers add parameters of their own, so others are let through.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct SsoCallback {
    code: Option<String>,
    state: Option<String>,
    error: Option<String>,
}

/// All that the browser is told. The cause is in the log and the audit trail.
#[derive(Debug, Clone, Copy)]
pub(crate) enum SsoFailure {
    Expired,
    Denied,
    Disabled,
    Provider,
}

#[derive(Serialize, Deserialize)]
struct Pending {
    attempt: Attempt,
    next: String,
    expires_at: DateTime<Utc>,
}

impl Auth {
    pub fn methods(&self) -> SignInMethods {
        SignInMethods { sso: self.provider.as_ref().map(|provider| provider.config.name.clone()) }
    }

    /// Gives the provider's page, and what the browser must bring back.
    pub async fn sso_begin(&self, next: Option<String>) -> Result<Result<(String, String), SsoFailure>> {
        let (url, attempt) = match self.provider()?.begin().await {
            Ok(begun) => begun,
            Err(fault) => return Ok(Err(logged(&fault, SsoFailure::Provider))),
        };
        let next = next.filter(|path| is_own_path(path)).unwrap_or_else(|| "/".into());
        let pending = serde_json::json!(Pending { attempt, next, expires_at: Utc::now() + ATTEMPT_LIFETIME });
        Ok(Ok((url, self.key.seal_for_browser(&pending.to_string().into())?)))
    }

    /// Gives the path to go on to, and the secret of the new session.
    pub async fn sso_finish(
        &self,
        request: &RequestInfo,
        sealed: Option<&str>,
        SsoCallback { code, state, error }: SsoCallback,
    ) -> Result<Result<(String, Secret), SsoFailure>> {
        let (provider, opened) =
            (self.provider()?, sealed.and_then(|sealed| self.key.open_from_browser(sealed)));
        let pending = opened.and_then(|json| serde_json::from_str::<Pending>(json.expose()).ok());
        let is_current = |pending: &Pending| {
            pending.expires_at > Utc::now() && Some(pending.attempt.state.secret()) == state.as_ref()
        };
        let Some(Pending { attempt, next, .. }) = pending.filter(is_current) else {
            return Ok(Err(SsoFailure::Expired));
        };

        let refuse = async |target: &str, fault: Fault, failure| {
            self.refuse_login::<()>(
                request,
                target,
                Fault { code: ErrorCode::BadCredentials, ..fault.clone() },
            )
            .await
            .ok();
            Ok(Err(logged(&fault, failure)))
        };
        let Some(code) = code else {
            let fault = Fault::invalid(format!(
                "The provider refused: {}.",
                excerpt(&error.unwrap_or_default(), 100)
            ));
            return refuse("single sign-on", fault, SsoFailure::Denied).await;
        };
        let user = match provider.finish(attempt, code).await {
            Ok(identity) => self.external_user(&identity).await?,
            Err(fault) => return refuse("single sign-on", fault, SsoFailure::Provider).await,
        };
        if user.disabled {
            return refuse(&user.username, Fault::invalid("The user is disabled."), SsoFailure::Disabled)
                .await;
        }
        Ok(Ok((next, self.open_session(request, &user, "Signs in through single sign-on.").await?)))
    }

    /// Creates them on their first sign-in, and keeps their groups as the provider has them now.
    async fn external_user(&self, identity: &ExternalIdentity) -> Result<User> {
        let action = match self.store.user_find_external(identity).await? {
            Some(user) if user.groups == identity.groups => return Ok(user),
            Some(_) => "user.edit",
            None => "user.create",
        };
        let change =
            self.audited(&AuditIntent::of_system("single-sign-on", action, &identity.preferred_name)).await?;
        for name in identity.usernames() {
            if let Some(user) = change.user_put_external(&name, identity).await? {
                let summary = format!(
                    "The provider gives {} these groups: {}.",
                    user.username,
                    excerpt(&user.groups.join(", "), 1000)
                );
                change.commit(&AuditResult::new(AuditOutcome::Succeeded, &summary)).await?;
                self.store.streams_wake().await?;
                return Ok(user);
            }
        }
        Err(Fault::new(ErrorCode::Conflict, "Too many users have this name."))
    }

    fn provider(&self) -> Result<&Provider> {
        let is_off = || {
            Fault::new(ErrorCode::FeatureOff, "Single sign-on is not set up.")
                .advise("Start API nodes with --oidc-issuer.")
        };
        self.provider.as_ref().ok_or_else(is_off)
    }
}

fn logged(fault: &Fault, failure: SsoFailure) -> SsoFailure {
    tracing::warn!("single sign-on failed: {}", fault.detail);
    failure
}

/// Browsers read `//host` and `/\host` as other sites.
fn is_own_path(path: &str) -> bool {
    let is_plain =
        path.len() <= MAX_NEXT_BYTES && path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    is_plain && path.starts_with('/') && !path.starts_with("//")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_in_returns_only_to_this_site() {
        assert!(is_own_path("/clusters/1/queues?q=a%20b"));
        for elsewhere in ["//example.com", "/\\example.com", "https://example.com", "/\t/example.com", ""] {
            assert!(!is_own_path(elsewhere), "{elsewhere:?}");
        }
    }
}
