//! Checking a password, under a throttle that all API nodes share.

use std::time::Duration;

use brokerdeck_model::access::{Login, Principal, User};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::excerpt;

use super::Auth;
use crate::service::{Credential, OpContext, RequestInfo};

const THROTTLE_WINDOW: Duration = Duration::from_secs(5 * 60);
/// Counted for each address, so that a stranger's guesses cannot lock a user out.
const FAILURES_PER_USER: i32 = 5;
const FAILURES_PER_ADDRESS: i32 = 30;

impl Auth {
    /// Returns the user and the secret of the new session.
    pub async fn login(&self, request: &RequestInfo, login: Login) -> Result<(Principal, Secret)> {
        let user = match self.verify(request, &excerpt(login.username.trim(), 100), login.password).await? {
            Ok(user) => user,
            Err(target) => {
                let fault = Fault::new(ErrorCode::BadCredentials, "The user name or password is wrong.");
                return self.refuse_login(request, &target, fault).await;
            }
        };
        let secret = self.open_session(request, &user, "Signs in.").await?;
        Ok((
            self.authenticate(request.clone(), Some(Credential::Session(secret.clone()))).await?.principal,
            secret,
        ))
    }

    pub(in crate::service) async fn confirm_password(
        &self,
        context: &OpContext,
        password: Secret,
    ) -> Result<()> {
        let verified = self.verify(&context.request, &context.principal.username, password).await?;
        verified.map(drop).map_err(|_| Fault::invalid("`currentPassword` is wrong."))
    }

    /// If it is wrong, gives what the audit trail may say of the user.
    async fn verify(
        &self,
        request: &RequestInfo,
        username: &str,
        password: Secret,
    ) -> Result<Result<User, String>> {
        let account = self.store.account_find(username).await?;
        // A name that is nobody's is never stored, since it is often a password in the wrong field.
        let target = account.as_ref().map_or("an unknown user", |account| &account.user.username).to_owned();
        let address_key = request.source_ip.map(|ip| ip.to_string()).unwrap_or_default();
        let user_key = format!("{address_key} {}", self.key.blind(&username.to_lowercase()));
        // Counted only once it has a turn, so that honest sign-ins waiting together do not add up.
        let turn = self.passwords.turn().await?;
        self.count_attempt(request, &target, &address_key, FAILURES_PER_ADDRESS).await?;
        self.count_attempt(request, &target, &user_key, FAILURES_PER_USER).await?;

        let is_right = turn
            .verify(password, account.as_ref().and_then(|account| account.password_hash.as_deref()))
            .await?;
        let Some(account) = account.filter(|account| is_right && !account.user.disabled) else {
            return Ok(Err(target));
        };
        self.store.login_attempts_forgive(&user_key, FAILURES_PER_USER).await?;
        self.store.login_attempts_forgive(&address_key, 1).await?;
        Ok(Ok(account.user))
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
}
