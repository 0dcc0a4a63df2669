use brokerdeck_model::access::{
    Grant, NewUser, PasswordChange, Permission, User, UserPatch, UserQuery, check_password, username,
};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::UserId;
use brokerdeck_model::page::{Page, parse_cursor, parse_limit};
use brokerdeck_model::text::count;

use super::keep_an_administrator;
use crate::service::context::Need;
use crate::service::gate::{Action, Command, Permit, Planned};
use crate::service::{OpContext, Services};

impl Services {
    pub async fn user_list(&self, context: &OpContext, query: &UserQuery) -> Result<Page<User>> {
        context.require_everywhere(Permission::ManageAccess)?;
        let (after, limit) =
            (parse_cursor::<String>(query.cursor.as_deref())?.unwrap_or_default(), parse_limit(query.limit)?);
        let users = self.store.user_list(query.q.as_deref().unwrap_or_default(), &after, limit + 1).await?;
        Ok(Page::cut(users, limit, |user| user.username.clone()))
    }

    pub async fn user_get(&self, context: &OpContext, id: UserId) -> Result<User> {
        context.require_everywhere(Permission::ManageAccess)?;
        self.user(id).await
    }

    async fn user(&self, id: UserId) -> Result<User> {
        self.store.user_find(id).await?.ok_or_else(|| Fault::not_found("user"))
    }
}

fn name_is_taken() -> Fault {
    Fault::new(ErrorCode::Conflict, "Another user has this name.")
}

fn has_no_password(name: &str) -> Fault {
    Fault::invalid(format!("{name} signs in through single sign-on, and has no password here."))
}

pub(crate) struct CreateUser(pub NewUser);

impl Command for CreateUser {
    type Plan = (String, String, Vec<Grant>);
    type Output = User;

    fn action(&self) -> Action {
        Action::new("user.create", Permission::ManageAccess)
    }

    fn target(&self) -> String {
        self.0.username.clone()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<Self::Plan>> {
        let name = username(&self.0.username)?;
        check_password("`password`", &self.0.password)?;
        if services.store.user_name_is_taken(&name).await? {
            return Err(name_is_taken());
        }
        let grants = services.check_grants(self.0.grants, &[], |_| true).await?;
        let clusters = services.store.cluster_names().await?;
        let summary = format!("Creates the user {name}, with {}.", Grant::describe_all(&grants, &clusters));
        Ok(Planned::new((name, services.auth.hash(self.0.password).await?, grants), summary))
    }

    async fn apply((name, hash, grants): Self::Plan, permit: &mut Permit<'_>) -> Result<User> {
        permit.change().await?.user_create(&name, &hash, &grants).await?.ok_or_else(name_is_taken)
    }
}

pub(crate) struct EditUser {
    pub id: UserId,
    pub patch: UserPatch,
}

pub(crate) struct UserEdit {
    id: UserId,
    password_hash: Option<String>,
    grants: Option<Vec<Grant>>,
    disabled: Option<bool>,
}

impl Command for EditUser {
    type Plan = UserEdit;
    type Output = User;

    fn action(&self) -> Action {
        Action::new("user.edit", Permission::ManageAccess)
    }

    fn target(&self) -> String {
        self.id.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let (Self { id, patch }, mut changes) = (self, Vec::new());
        let user = services.user(id).await?;
        let mut edit = UserEdit { id, password_hash: None, grants: None, disabled: patch.disabled };
        if let Some(password) = patch.password {
            if user.sso {
                return Err(has_no_password(&user.username));
            }
            if id == context.principal.user_id {
                return Err(Fault::new(
                    ErrorCode::Forbidden,
                    "Your own password cannot be set without the current one.",
                )
                .advise("Change it in the console's account menu, or with POST /auth/password."));
            }
            check_password("`password`", &password)?;
            edit.password_hash = Some(services.auth.hash(password).await?);
            changes.push("sets their password and signs them out".to_owned());
        }
        if let Some(grants) = patch.grants {
            let clusters = services.store.cluster_names().await?;

            let grants = edit.grants.insert(services.check_grants(grants, &user.grants, |_| true).await?);
            changes.push(format!(
                "grants {}, in place of {}",
                Grant::describe_all(grants, &clusters),
                Grant::describe_all(&user.grants, &clusters)
            ));
        }
        changes.extend(
            patch.disabled.map(|disabled| {
                if disabled { "disables them and their tokens" } else { "enables them" }.into()
            }),
        );

        let roles = services.store.role_list().await?;
        let mut managing = roles.iter().filter(|role| role.permissions.contains(&Permission::ManageAccess));
        let is_granted = managing.any(|role| {
            edit.grants.as_ref().unwrap_or(&user.grants).contains(&Grant::everywhere(&role.name))
        });
        if !is_granted || patch.disabled.unwrap_or(user.disabled) {
            services.check_administrator_remains(|other, _| other != id).await?;
        }
        let changes = if changes.is_empty() { "changes nothing".into() } else { changes.join("; ") };
        Ok(Planned::new(edit, format!("For {}, {changes}.", user.username)))
    }

    async fn apply(
        UserEdit { id, password_hash, grants, disabled }: Self::Plan,
        permit: &mut Permit<'_>,
    ) -> Result<User> {
        let change = permit.change().await?;
        change.access_lock().await?;
        let user = change.user_update(id, password_hash.as_deref(), grants.as_deref(), disabled).await?;
        if password_hash.is_some() || disabled == Some(true) {
            change.session_delete_all(id, None).await?;
        }
        keep_an_administrator(change).await?;
        user.ok_or_else(|| Fault::not_found("user"))
    }
}

pub(crate) struct DeleteUser(pub UserId);

impl Command for DeleteUser {
    type Plan = UserId;
    type Output = ();

    fn action(&self) -> Action {
        Action::new("user.delete", Permission::ManageAccess)
    }

    fn target(&self) -> String {
        self.0.to_string()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<Self::Plan>> {
        let User { id, username, sso, .. } = services.user(self.0).await?;
        services.check_administrator_remains(|other, _| other != id).await?;
        let tokens = count(services.store.token_list(id).await?.len() as i64, "API token");
        let remark =
            if sso { " Single sign-on will create them again; disable them to prevent that." } else { "" };
        Ok(Planned::new(id, format!("Deletes the user {username}, with {tokens}.{remark}")))
    }

    async fn apply(id: Self::Plan, permit: &mut Permit<'_>) -> Result<()> {
        let change = permit.change().await?;
        change.access_lock().await?;
        change.user_delete(id).await?;
        keep_an_administrator(change).await
    }
}

pub(crate) struct ChangePassword(pub PasswordChange);

impl Command for ChangePassword {
    type Plan = (UserId, String, Vec<u8>);
    type Output = ();

    fn action(&self) -> Action {
        Action::new("auth.password", Need::Session)
    }

    fn target(&self) -> String {
        "their own password".into()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        if context.principal.sso {
            return Err(has_no_password(&context.principal.username));
        }
        check_password("`newPassword`", &self.0.new_password)?;
        services.auth.confirm_password(context, self.0.current_password).await?;
        let plan = (
            context.principal.user_id,
            services.auth.hash(self.0.new_password).await?,
            context.credential.hash(),
        );
        Ok(Planned::new(plan, "Changes the password, and ends the user's other sessions."))
    }

    async fn apply((id, password_hash, session): Self::Plan, permit: &mut Permit<'_>) -> Result<()> {
        let change = permit.change().await?;
        change.user_update(id, Some(&password_hash), None, None).await?;
        Ok(change.session_delete_all(id, Some(&session)).await?)
    }
}
