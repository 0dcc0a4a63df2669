//! The roles that single sign-on gives to the members of a group.

use brokerdeck_model::access::{Grant, Group, GroupMapping, Permission};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::GroupId;
use brokerdeck_model::page::Page;
use brokerdeck_model::text::label_up_to;

use crate::service::gate::{Action, Command, Permit, Planned};
use crate::service::{OpContext, Services};

/// A directory's distinguished names are long.
const MAX_NAME_CHARS: usize = 500;

impl Services {
    pub async fn group_list(&self, context: &OpContext) -> Result<Page<Group>> {
        context.require_everywhere(Permission::ManageAccess)?;
        Ok(Page::whole(self.store.group_list().await?))
    }
}

pub(crate) struct MapGroup(pub GroupMapping);

impl Command for MapGroup {
    type Plan = (String, Vec<Grant>);
    type Output = Group;

    fn action(&self) -> Action {
        Action::new("group.map", Permission::ManageAccess)
    }

    fn target(&self) -> String {
        self.0.name.clone()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<Self::Plan>> {
        let name = label_up_to(MAX_NAME_CHARS, "name", &self.0.name)?;
        let known = services.store.group_list().await?.into_iter().find(|group| group.name == name);
        let held = known.map(|group| group.grants).unwrap_or_default();
        let grants = services.check_grants(self.0.grants, &held, |_| true).await?;
        let clusters = services.store.cluster_names().await?;
        let summary = format!(
            "Grants the members of {name} {}, in place of {}.",
            Grant::describe_all(&grants, &clusters),
            Grant::describe_all(&held, &clusters)
        );
        Ok(Planned::new((name, grants), summary))
    }

    async fn apply((name, grants): Self::Plan, permit: &mut Permit<'_>) -> Result<Group> {
        Ok(permit.change().await?.group_put(&name, &grants).await?)
    }
}

pub(crate) struct DeleteGroup(pub GroupId);

impl Command for DeleteGroup {
    type Plan = GroupId;
    type Output = ();

    fn action(&self) -> Action {
        Action::new("group.delete", Permission::ManageAccess)
    }

    fn target(&self) -> String {
        self.0.to_string()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<Self::Plan>> {
        let group = services.store.group_list().await?.into_iter().find(|group| group.id == self.0);
        let clusters = services.store.cluster_names().await?;
        let Group { id, name, grants } = group.ok_or_else(|| Fault::not_found("group"))?;
        Ok(Planned::new(
            id,
            format!("Takes {} from the members of {name}.", Grant::describe_all(&grants, &clusters)),
        ))
    }

    async fn apply(id: Self::Plan, permit: &mut Permit<'_>) -> Result<()> {
        Ok(permit.change().await?.group_delete(id).await?)
    }
}
