//! Grants, and what they allow. Grants are stored as JSON.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::role::role_name;
use super::{AccessRole, Permission};
use crate::fault::{ErrorCode, Fault, Result};
use crate::id::ClusterId;
use crate::text::{excerpt, label, some_of};

const MAX_GRANTS: usize = 100;

/// A role in one environment, on one cluster, or with neither, everywhere.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Grant {
    pub role: String,
    pub environment: Option<String>,
    pub cluster_id: Option<ClusterId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope<'a> {
    Everywhere,
    Environment(&'a str),
    Cluster(ClusterId),
}

/// All that decides what one caller may do, as it stood when their request arrived.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub struct Rights {
    /// The user's own, and those of their groups.
    pub owner: Vec<Grant>,
    pub token: Option<Vec<Grant>>,
    /// Custom roles.
    pub roles: BTreeMap<String, Vec<Permission>>,
    /// The clusters of each environment that a grant names.
    pub environments: BTreeMap<ClusterId, String>,
}

/// An environment's label. Blank is none.
pub fn environment(typed: &str) -> Result<Option<String>> {
    (!typed.trim().is_empty()).then(|| label("environment", &typed.to_lowercase())).transpose()
}

impl Grant {
    pub fn everywhere(role: &str) -> Self {
        Self { role: role.into(), environment: None, cluster_id: None }
    }

    /// Tidied, sorted, and with every role known.
    pub fn check_all(grants: Vec<Self>, roles: &[AccessRole]) -> Result<Vec<Self>> {
        if grants.len() > MAX_GRANTS {
            return Err(Fault::invalid(format!("`grants` has more than {MAX_GRANTS} entries.")));
        }
        let mut grants = grants.into_iter().map(|grant| grant.check(roles)).collect::<Result<Vec<_>>>()?;
        grants.sort();
        grants.dedup();
        Ok(grants)
    }

    /// "operator in prod, viewer everywhere", for the audit trail.
    pub fn describe_all(grants: &[Self], cluster_names: &BTreeMap<ClusterId, String>) -> String {
        let words =
            grants.iter().map(|Self { role, environment, cluster_id }| match (environment, cluster_id) {
                (Some(environment), _) => format!("{role} in {environment}"),
                (_, Some(cluster)) => format!(
                    "{role} on {}",
                    cluster_names.get(cluster).map_or("a removed cluster", String::as_str)
                ),
                _ => format!("{role} everywhere"),
            });
        words.reduce(|all, next| format!("{all}, {next}")).unwrap_or_else(|| "no role".into())
    }

    fn check(self, roles: &[AccessRole]) -> Result<Self> {
        let role = role_name(&self.role);
        if roles.iter().all(|known| known.name != role) {
            let names = some_of(roles.iter().map(|role| role.name.as_str()));
            return Err(Fault::invalid(format!("There is no role {}.", excerpt(&role, 100)))
                .advise(format!("The roles are {names}.")));
        }
        // A script's unset variable must not widen a grant to everywhere.
        let environment =
            self.environment.map(|typed| label("environment", &typed.to_lowercase())).transpose()?;
        if environment.is_some() && self.cluster_id.is_some() {
            return Err(Fault::invalid("A grant takes `environment` or `clusterId`, not both."));
        }
        Ok(Self { role, environment, ..self })
    }
}

impl Rights {
    /// A token may do only what both it and its owner may.
    pub fn allows(&self, permission: Permission, scope: Scope) -> bool {
        let (environment, cluster) = match scope {
            _ if permission.is_global() => (None, None),
            Scope::Everywhere => (None, None),
            Scope::Environment(name) => (Some(name), None),
            Scope::Cluster(id) => (self.environments.get(&id).map(String::as_str), Some(id)),
        };
        let gives = |grant: &Grant| {
            grant.environment.as_deref().is_none_or(|own| Some(own) == environment)
                && grant.cluster_id.is_none_or(|own| Some(own) == cluster)
                && self.permissions_of(&grant.role).contains(&permission)
        };
        self.owner.iter().any(gives) && self.token.as_ref().is_none_or(|grants| grants.iter().any(gives))
    }

    /// A cluster that the caller may not see looks absent.
    pub fn require(&self, permission: Permission, scope: Scope) -> Result<()> {
        let place = match scope {
            Scope::Cluster(id)
                if !self.knows_of(id)
                    || (permission.needs_read() && !self.allows(Permission::Read, scope)) =>
            {
                return Err(Fault::not_found("cluster"));
            }
            _ if self.allows(permission, scope) => return Ok(()),
            Scope::Cluster(_) => "on this cluster".to_owned(),
            Scope::Environment(name) => format!("in {name}"),
            Scope::Everywhere => "in a grant for everywhere".to_owned(),
        };
        let is_the_token = Self { token: None, ..self.clone() }.allows(permission, scope);
        Err(Fault::new(
            ErrorCode::Forbidden,
            format!("This needs the permission {} {place}.", permission.name()),
        )
        .advise(if is_the_token {
            "This API token is narrowed to less. Ask its owner for one that may."
        } else {
            "Ask an administrator for a role that has it."
        }))
    }

    pub fn knows_of(&self, cluster: ClusterId) -> bool {
        self.within(Scope::Cluster(cluster)).iter().any(|permission| !permission.is_global())
    }

    pub fn within(&self, scope: Scope) -> Vec<Permission> {
        Permission::ALL.into_iter().filter(|permission| self.allows(*permission, scope)).collect()
    }

    pub fn allows_somewhere(&self, permission: Permission) -> bool {
        let mut environments = self.grants().filter_map(|grant| grant.environment.as_deref());
        self.clusters_with(permission).is_none_or(|clusters| !clusters.is_empty())
            || environments.any(|name| self.allows(permission, Scope::Environment(name)))
    }

    /// `None` is everywhere.
    pub fn clusters_with(&self, permission: Permission) -> Option<Vec<ClusterId>> {
        let named =
            self.grants().filter_map(|grant| grant.cluster_id).chain(self.environments.keys().copied());
        (!self.allows(permission, Scope::Everywhere))
            .then(|| named.filter(|id| self.allows(permission, Scope::Cluster(*id))).collect())
    }

    fn grants(&self) -> impl Iterator<Item = &Grant> {
        self.owner.iter().chain(self.token.iter().flatten())
    }

    fn permissions_of(&self, role: &str) -> &[Permission] {
        static BUILT_IN: LazyLock<[AccessRole; 5]> = LazyLock::new(AccessRole::built_ins);
        let built_in = BUILT_IN.iter().find(|known| known.name == role).map(|known| &known.permissions);
        built_in.or_else(|| self.roles.get(role)).map_or(&[], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Permission::*;
    use super::*;
    use crate::fixtures::seeded;

    fn cluster(number: u128) -> ClusterId {
        ClusterId(uuid::Uuid::from_u128(number))
    }

    /// Cluster 1 is in prod, 2 in test, and 3 in none.
    fn rights(owner: Vec<Grant>, token: Option<Vec<Grant>>) -> Rights {
        let environments = [(cluster(1), "prod".into()), (cluster(2), "test".into())].into();
        Rights { owner, token, roles: [("purger".into(), vec![Read, ChangeMessages])].into(), environments }
    }

    fn any_grant() -> impl Strategy<Value = Grant> {
        let role =
            prop::sample::select(vec!["viewer", "operator", "admin", "client-lister", "purger", "gone"]);
        (role, 0..6u128).prop_map(|(role, place)| Grant {
            environment: ["prod", "test"].get((place as usize).wrapping_sub(4)).map(|name| name.to_string()),
            cluster_id: (1..4).contains(&place).then(|| cluster(place)),
            ..Grant::everywhere(role)
        })
    }

    #[test]
    fn a_grant_reaches_its_environment_or_cluster_and_hides_the_rest() {
        let owner = vec![
            Grant { environment: Some("test".into()), ..Grant::everywhere("admin") },
            Grant { cluster_id: Some(cluster(1)), ..Grant::everywhere("viewer") },
        ];
        let rights = rights(owner, None);
        let code = |permission, scope| rights.require(permission, scope).err().map(|fault| fault.code);
        let on = |number| Scope::Cluster(cluster(number));
        assert_eq!(
            [1, 2, 3].map(|number| code(ReadMessages, on(number))),
            [Some(ErrorCode::Forbidden), None, Some(ErrorCode::NotFound)]
        );
        assert_eq!(code(ManageClusters, Scope::Environment("test")), None);
        assert_eq!(
            [on(2), Scope::Everywhere].map(|scope| code(ManageAccess, scope)),
            [Some(ErrorCode::Forbidden); 2]
        );
        assert_eq!(rights.clusters_with(ReadAudit), Some(vec![cluster(2)]));
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn a_token_never_exceeds_its_owner_or_its_grants(owner in prop::collection::vec(any_grant(), 0..4), token in prop::collection::vec(any_grant(), 0..4)) {
            let (narrowed, bounds) = (rights(owner.clone(), Some(token.clone())), [rights(owner, None), rights(token, None)]);
            for permission in Permission::ALL {
                for id in [1, 2, 3].map(cluster) {
                    let is_allowed = narrowed.allows(permission, Scope::Cluster(id));
                    prop_assert_eq!(is_allowed, bounds.iter().all(|bound| bound.allows(permission, Scope::Cluster(id))));
                    prop_assert_eq!(is_allowed, narrowed.clusters_with(permission).is_none_or(|clusters| clusters.contains(&id)));
                }
            }
        }
    }
}
