//! Users, roles, groups and tokens.

mod groups;
mod roles;
mod tokens;
mod users;

use brokerdeck_model::access::Grant;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::{ClusterId, UserId};
use brokerdeck_store::Change;

pub(crate) use self::groups::{DeleteGroup, MapGroup};
pub(crate) use self::roles::{CreateRole, DeleteRole, EditRole};
pub(crate) use self::tokens::{CreateToken, RevokeToken};
pub(crate) use self::users::{ChangePassword, CreateUser, DeleteUser, EditUser};
use super::Services;

impl Services {
    /// Those in `held` may name a cluster that has been removed since.
    async fn check_grants(
        &self,
        grants: Vec<Grant>,
        held: &[Grant],
        is_visible: impl Fn(ClusterId) -> bool,
    ) -> Result<Vec<Grant>> {
        let grants = Grant::check_all(grants, &self.store.role_list().await?)?;
        for cluster in
            grants.iter().filter(|grant| !held.contains(grant)).filter_map(|grant| grant.cluster_id)
        {
            if !is_visible(cluster) || self.store.cluster_find(cluster).await?.is_none() {
                return Err(Fault::invalid(format!(
                    "A grant names the cluster {cluster}, which does not exist."
                )));
            }
        }
        Ok(grants)
    }

    /// For a plan. `survives` is given each administrator, with a role that makes them one.
    async fn check_administrator_remains(&self, survives: impl Fn(UserId, &str) -> bool) -> Result<()> {
        let administrators = self.store.administrator_list().await?;
        administrators
            .iter()
            .any(|(user, role)| survives(*user, role))
            .then_some(())
            .ok_or_else(last_administrator)
    }
}

/// The same check inside the change, for one that raced with another.
async fn keep_an_administrator(change: &Change) -> Result<()> {
    if change.administrator_list().await?.is_empty() { Err(last_administrator()) } else { Ok(()) }
}

fn last_administrator() -> Fault {
    Fault::new(ErrorCode::Conflict, "This would leave no administrator.")
        .advise("First grant admin everywhere to another user.")
}
