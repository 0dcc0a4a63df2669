use brokerdeck_model::access::{AccessRole, NewRole, Permission, PermissionInfo, RolePatch, Scope};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::page::Page;
use brokerdeck_model::text::some_of;

use super::keep_an_administrator;
use crate::service::context::Need;
use crate::service::gate::{Action, Command, Permit, Planned};
use crate::service::{OpContext, Services};

impl Services {
    /// Any user may see them, to narrow a token.
    pub async fn role_list(&self, context: &OpContext) -> Result<Page<AccessRole>> {
        context.meets(Need::WholeUser, Scope::Everywhere)?;
        Ok(Page::whole(self.store.role_list().await?))
    }

    pub fn permission_list(&self, context: &OpContext) -> Result<Page<PermissionInfo>> {
        context.meets(Need::WholeUser, Scope::Everywhere)?;
        Ok(Page::whole(Permission::ALL.map(Permission::info).into()))
    }

    async fn custom_role(&self, name: &str) -> Result<AccessRole> {
        match self.store.role_list().await?.into_iter().find(|role| role.name == name) {
            None => Err(Fault::not_found("role")),
            Some(role) if role.built_in => {
                Err(Fault::new(ErrorCode::Conflict, format!("{name} is built in, and cannot be changed."))
                    .advise("Create a role of your own."))
            }
            Some(role) => Ok(role),
        }
    }
}

fn permission_names(role: &AccessRole) -> String {
    Vec::from_iter(role.permissions.iter().map(|permission| permission.name())).join(", ")
}

async fn put(role: AccessRole, permit: &mut Permit<'_>) -> Result<AccessRole> {
    let change = permit.change().await?;
    change.access_lock().await?;
    change.role_put(&role).await?;
    keep_an_administrator(change).await.map(|()| role)
}

pub(crate) struct CreateRole(pub NewRole);

impl Command for CreateRole {
    type Plan = AccessRole;
    type Output = AccessRole;

    fn action(&self) -> Action {
        Action::new("role.create", Permission::ManageAccess)
    }

    fn target(&self) -> String {
        self.0.name.clone()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<Self::Plan>> {
        let role = self.0.check()?;
        if services.store.role_list().await?.iter().any(|known| known.name == role.name) {
            return Err(Fault::new(ErrorCode::Conflict, "Another role has this name."));
        }
        let summary = format!("Creates the role {}, with {}.", role.name, permission_names(&role));
        Ok(Planned::new(role, summary))
    }

    async fn apply(role: Self::Plan, permit: &mut Permit<'_>) -> Result<AccessRole> {
        put(role, permit).await
    }
}

pub(crate) struct EditRole {
    pub name: String,
    pub patch: RolePatch,
}

impl Command for EditRole {
    type Plan = AccessRole;
    type Output = AccessRole;

    fn action(&self) -> Action {
        Action::new("role.edit", Permission::ManageAccess)
    }

    fn target(&self) -> String {
        self.name.clone()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<Self::Plan>> {
        let role = services.custom_role(&self.name).await?.patched(self.patch)?;
        if !role.permissions.contains(&Permission::ManageAccess) {
            services.check_administrator_remains(|_, other| other != role.name).await?;
        }
        let summary =
            format!("Gives the role {} {}, at once for all who hold it.", role.name, permission_names(&role));
        Ok(Planned::new(role, summary))
    }

    async fn apply(role: Self::Plan, permit: &mut Permit<'_>) -> Result<AccessRole> {
        put(role, permit).await
    }
}

pub(crate) struct DeleteRole(pub String);

impl Command for DeleteRole {
    type Plan = String;
    type Output = ();

    fn action(&self) -> Action {
        Action::new("role.delete", Permission::ManageAccess)
    }

    fn target(&self) -> String {
        self.0.clone()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<Self::Plan>> {
        let name = services.custom_role(&self.0).await?.name;
        let holders = services.store.role_holders(&name).await?;
        if !holders.is_empty() {
            let detail = format!("{name} is granted to {}.", some_of(holders.iter().map(String::as_str)));
            return Err(Fault::new(ErrorCode::Conflict, detail).advise("Take it from them first."));
        }
        Ok(Planned::new(self.0, format!("Deletes the role {name}.")))
    }

    async fn apply(name: Self::Plan, permit: &mut Permit<'_>) -> Result<()> {
        let change = permit.change().await?;
        change.access_lock().await?;
        change.role_delete(&name).await?;
        keep_an_administrator(change).await
    }
}
