//! The first administrator, and the way back in for whoever has the database and its key.

use brokerdeck_model::access::{ADMIN_ROLE, Grant, check_password, username};
use brokerdeck_model::audit::{AuditIntent, AuditOutcome, AuditResult};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::secret::Secret;

use super::Auth;

const FIRST_ADMIN: &str = "admin";

impl Auth {
    pub async fn has_users(&self) -> Result<bool> {
        Ok(self.store.user_any_exists().await?)
    }

    pub async fn create_first_admin(&self, password: Secret) -> Result<()> {
        check_password("BROKERDECK_ADMIN_PASSWORD", &password)?;
        let hash = self.hash(password).await?;
        let change = self.audited(&AuditIntent::of_system("start-up", "user.create", FIRST_ADMIN)).await?;
        let result = match change.user_create(FIRST_ADMIN, &hash, &[Grant::everywhere(ADMIN_ROLE)]).await? {
            Some(_) => AuditResult::new(AuditOutcome::Succeeded, "Creates the first administrator."),
            None => AuditResult::new(AuditOutcome::Refused, "Another API node created it first."),
        };
        Ok(change.commit(&result).await?)
    }

    /// Makes the user an enabled administrator with this password, whether or not they exist.
    pub async fn recover_admin(&self, typed_name: &str, password: Secret) -> Result<()> {
        let (name, grants) = (username(typed_name)?, [Grant::everywhere(ADMIN_ROLE)]);
        check_password("BROKERDECK_ADMIN_PASSWORD", &password)?;
        let (hash, known) =
            (self.hash(password).await?, self.store.account_find(&name).await?.map(|account| account.user));
        if known.as_ref().is_some_and(|user| user.sso) {
            return Err(Fault::invalid(format!("{name} signs in through single sign-on."))
                .advise("Give another --username."));
        }
        let change = self.audited(&AuditIntent::of_system("command-line", "user.recover", &name)).await?;
        if let Some(user) = known {
            change.user_update(user.id, Some(&hash), Some(&grants), Some(false)).await?;
            change.session_delete_all(user.id, None).await?;
        } else {
            change.user_create(&name, &hash, &grants).await?;
        }
        change.login_attempts_clear().await?;
        change
            .commit(&AuditResult::new(
                AuditOutcome::Succeeded,
                &format!("Makes {name} an administrator, with a new password."),
            ))
            .await?;
        Ok(self.store.streams_wake().await?)
    }
}
