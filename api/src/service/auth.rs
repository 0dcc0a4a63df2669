//! Signing in and out, and recognising callers.

use std::time::Duration;

use brokerdeck_model::access::{Login, Principal};
use brokerdeck_model::audit::{AuditIntent, AuditOutcome, AuditResult};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::UserId;
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::excerpt;
use brokerdeck_runtime::keys::{SecretKey, random_token, token_hash};
use brokerdeck_store::{Change, Store, UserRecord};
use chrono::Utc;

use super::passwords::Passwords;
use super::{Credential, OpContext, RequestInfo};

pub(crate) const SESSION_LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

const FIRST_ADMIN: &str = "admin";
const MIN_PASSWORD_CHARS: usize = 8;
const LOGIN_ACTION: &str = "auth.login";

const THROTTLE_WINDOW: Duration = Duration::from_secs(5 * 60);
/// Counted for each address, so that a stranger's guesses cannot lock a user out.
const FAILURES_PER_USER: i32 = 5;
const FAILURES_PER_ADDRESS: i32 = 30;

pub(crate) struct Auth {
    store: Store,
    key: SecretKey,
    passwords: Passwords,
}

impl Auth {
    pub(super) fn new(store: Store, key: SecretKey) -> Self {
        Self { store, key, passwords: Passwords::default() }
    }

    pub async fn has_users(&self) -> Result<bool> {
        Ok(self.store.user_any_exists().await?)
    }

    pub async fn create_first_admin(&self, password: Secret) -> Result<()> {
        if password.expose().chars().count() < MIN_PASSWORD_CHARS {
            return Err(Fault::invalid(format!(
                "BROKERDECK_ADMIN_PASSWORD needs at least {MIN_PASSWORD_CHARS} characters."
            )));
        }
        let password_hash = self.passwords.turn().await?.hash(password).await?;
        let user = UserRecord { id: UserId::random(), username: FIRST_ADMIN.into(), password_hash };
        let request = RequestInfo { id: "start-up".into(), source_ip: None };
        let change = self.audited(&request.intent("system", "user.create", FIRST_ADMIN)).await?;
        let result = if change.user_create(&user).await? {
            AuditResult::new(AuditOutcome::Succeeded, "Creates the first administrator.")
        } else {
            AuditResult::new(AuditOutcome::Refused, "Another API node created it first.")
        };
        Ok(change.commit(&result).await?)
    }

    /// Returns the user and the secret of the new session.
    pub async fn login(&self, request: &RequestInfo, login: Login) -> Result<(Principal, Secret)> {
        let username = excerpt(login.username.trim(), 100);
        let user = self.store.user_find(&username).await?;
        // A name that is nobody's is never stored, since it is often a password in the wrong field.
        let target = user.as_ref().map_or("an unknown user", |user| &user.username).to_owned();
        let address_key = request.source_ip.map(|ip| ip.to_string()).unwrap_or_default();
        let user_key = format!("{address_key} {}", self.key.blind(&username.to_lowercase()));

        // Counted only once it has a turn, so that honest sign-ins waiting together do not add up.
        let turn = self.passwords.turn().await?;
        self.count_attempt(request, &target, &address_key, FAILURES_PER_ADDRESS).await?;
        self.count_attempt(request, &target, &user_key, FAILURES_PER_USER).await?;
        let is_right =
            turn.verify(login.password, user.as_ref().map(|user| user.password_hash.as_str())).await?;
        let Some(user) = user.filter(|_| is_right) else {
            let fault = Fault::new(ErrorCode::BadCredentials, "The user name or password is wrong.");
            return self.refuse_login(request, &target, fault).await;
        };
        self.store.login_attempts_forgive(&user_key, FAILURES_PER_USER).await?;
        self.store.login_attempts_forgive(&address_key, 1).await?;
        drop(turn);

        let secret = random_token()?;
        let change = self.audited(&request.intent(&user.username, LOGIN_ACTION, &user.username)).await?;
        change.session_create(user.id, &token_hash(&secret), Utc::now() + SESSION_LIFETIME).await?;
        change.commit(&AuditResult::new(AuditOutcome::Succeeded, "Signs in.")).await?;
        Ok((
            Principal { user_id: user.id, username: user.username, token_name: None, grants: None },
            secret.into(),
        ))
    }

    pub async fn logout(&self, context: &OpContext) -> Result<()> {
        let Credential::Session(secret) = &context.credential else {
            return Err(
                Fault::invalid("An API token has no session to end.").advise("Revoke the token instead.")
            );
        };
        let change = self.audited(&context.intent("auth.logout", &context.principal.username)).await?;
        change.session_delete(&token_hash(secret.expose())).await?;
        Ok(change.commit(&AuditResult::new(AuditOutcome::Succeeded, "Signs out.")).await?)
    }

    pub async fn authenticate(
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
            Credential::Token(_) => refusal("The API token is unknown, expired or revoked."),
        })?;
        Ok(OpContext { principal, credential, request })
    }

    /// For a long-lived stream. A database outage is no reason to end one.
    pub async fn is_still_valid(&self, context: &OpContext) -> bool {
        !matches!(self.principal(&context.credential).await, Ok(None))
    }

    async fn principal(&self, credential: &Credential) -> Result<Option<Principal>> {
        Ok(match credential {
            Credential::Session(secret) => self.store.session_principal(&token_hash(secret.expose())).await?,
            Credential::Token(secret) => self.store.token_principal(&token_hash(secret.expose())).await?,
        })
    }

    async fn count_attempt(&self, request: &RequestInfo, target: &str, key: &str, limit: i32) -> Result<()> {
        let counted = self.store.login_attempt_count(key, THROTTLE_WINDOW).await?;
        if counted.attempts <= limit {
            return Ok(());
        }
        let seconds = counted.seconds_to_reset.unsigned_abs();
        let fault = Fault::new(ErrorCode::LoginThrottled, "There have been too many failed sign-ins.");
        let fault = Fault {
            retry_after_seconds: Some(seconds),
            ..fault.advise(format!("Try again in {seconds} seconds."))
        };
        // Only the first is audited, or a flood of guesses would flood the audit trail.
        if counted.attempts == limit + 1 {
            self.refuse_login(request, target, fault).await
        } else {
            Err(fault)
        }
    }

    async fn refuse_login<T>(&self, request: &RequestInfo, target: &str, fault: Fault) -> Result<T> {
        let audit = self.store.audit_begin(&request.intent("anonymous", LOGIN_ACTION, target)).await?;
        self.store.audit_finish(&audit, &AuditResult::of_fault(AuditOutcome::Refused, &fault)).await?;
        Err(fault)
    }

    /// Sessions come and go outside the gate, which needs a caller, but never outside the audit trail.
    async fn audited(&self, intent: &AuditIntent) -> Result<Change> {
        Ok(self.store.change(&self.store.audit_begin(intent).await?).await?)
    }
}
