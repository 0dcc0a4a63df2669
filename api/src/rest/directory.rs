use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{delete, get, patch, post};
use brokerdeck_model::access::{
    AccessRole, Group, GroupMapping, NewRole, NewUser, PermissionInfo, RolePatch, Token, User, UserPatch,
    UserQuery,
};
use brokerdeck_model::change::{Outcome, Preview};
use brokerdeck_model::id::{GroupId, TokenId, UserId};
use brokerdeck_model::page::Page;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, DryRun};
use crate::service::{
    CreateRole, CreateUser, DeleteGroup, DeleteRole, DeleteUser, EditRole, EditUser, MapGroup, RevokeToken,
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(list_users).service(get_user).service(create_user).service(edit_user).service(delete_user);
    config.service(list_user_tokens).service(revoke_user_token).service(list_permissions);
    config.service(list_roles).service(create_role).service(edit_role).service(delete_role);
    config.service(list_groups).service(map_group).service(delete_group);
}

/// List users
#[utoipa::path(
    tag = "access", params(UserQuery),
    responses((status = OK, body = Page<User>)),
)]
#[get("/users")]
async fn list_users(call: Call<UserQuery>) -> Reply<Json<Page<User>>> {
    Ok(Json(call.services.user_list(&call.context, &call.query).await?))
}

/// Show a user
#[utoipa::path(tag = "access", params(("id" = UserId, Path)), responses((status = OK, body = User)))]
#[get("/users/{id}")]
async fn get_user(call: Call, id: Path<UserId>) -> Reply<Json<User>> {
    Ok(Json(call.services.user_get(&call.context, *id).await?))
}

/// Create a user with a password
#[utoipa::path(
    tag = "access", params(DryRun), request_body = NewUser,
    responses((status = CREATED, body = User), (status = OK, body = Preview)),
)]
#[post("/users")]
async fn create_user(call: Call<DryRun>, body: Body<NewUser>) -> Reply {
    call.run(CreateUser(body.0), StatusCode::CREATED).await
}

/// Change a user's grants or password, or disable them
#[utoipa::path(
    tag = "access", params(("id" = UserId, Path), DryRun), request_body = UserPatch,
    responses((status = OK, body = Outcome<User>)),
)]
#[patch("/users/{id}")]
async fn edit_user(call: Call<DryRun>, id: Path<UserId>, body: Body<UserPatch>) -> Reply {
    call.run(EditUser { id: *id, patch: body.0 }, StatusCode::OK).await
}

/// Delete a user
#[utoipa::path(
    tag = "access", params(("id" = UserId, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[delete("/users/{id}")]
async fn delete_user(call: Call<DryRun>, id: Path<UserId>) -> Reply {
    call.run(DeleteUser(*id), StatusCode::NO_CONTENT).await
}

/// List a user's API tokens
#[utoipa::path(
    tag = "access", params(("id" = UserId, Path)),
    responses((status = OK, body = Page<Token>)),
)]
#[get("/users/{id}/tokens")]
async fn list_user_tokens(call: Call, id: Path<UserId>) -> Reply<Json<Page<Token>>> {
    Ok(Json(call.services.token_list(&call.context, Some(*id)).await?))
}

/// Revoke a user's API token
#[utoipa::path(
    tag = "access", params(("id" = UserId, Path), ("tokenId" = TokenId, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[delete("/users/{id}/tokens/{tokenId}")]
async fn revoke_user_token(call: Call<DryRun>, ids: Path<(UserId, TokenId)>) -> Reply {
    call.run(RevokeToken { user: Some(ids.0), id: ids.1 }, StatusCode::NO_CONTENT).await
}

/// List the permissions that a role can have
#[utoipa::path(
    tag = "access",
    responses((status = OK, body = Page<PermissionInfo>)),
)]
#[get("/permissions")]
async fn list_permissions(call: Call) -> Reply<Json<Page<PermissionInfo>>> {
    Ok(Json(call.services.permission_list(&call.context)?))
}

/// List roles
#[utoipa::path(
    tag = "access",
    responses((status = OK, body = Page<AccessRole>)),
)]
#[get("/roles")]
async fn list_roles(call: Call) -> Reply<Json<Page<AccessRole>>> {
    Ok(Json(call.services.role_list(&call.context).await?))
}

/// Create a role
#[utoipa::path(
    tag = "access", params(DryRun), request_body = NewRole,
    responses((status = CREATED, body = AccessRole), (status = OK, body = Preview)),
)]
#[post("/roles")]
async fn create_role(call: Call<DryRun>, body: Body<NewRole>) -> Reply {
    call.run(CreateRole(body.0), StatusCode::CREATED).await
}

/// Change a role
#[utoipa::path(
    tag = "access", params(("name" = String, Path), DryRun), request_body = RolePatch,
    responses((status = OK, body = Outcome<AccessRole>)),
)]
#[patch("/roles/{name}")]
async fn edit_role(call: Call<DryRun>, name: Path<String>, body: Body<RolePatch>) -> Reply {
    call.run(EditRole { name: name.into_inner(), patch: body.0 }, StatusCode::OK).await
}

/// Delete a role that nobody holds
#[utoipa::path(
    tag = "access", params(("name" = String, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[delete("/roles/{name}")]
async fn delete_role(call: Call<DryRun>, name: Path<String>) -> Reply {
    call.run(DeleteRole(name.into_inner()), StatusCode::NO_CONTENT).await
}

/// List the single sign-on groups that have grants
#[utoipa::path(
    tag = "access",
    responses((status = OK, body = Page<Group>)),
)]
#[get("/groups")]
async fn list_groups(call: Call) -> Reply<Json<Page<Group>>> {
    Ok(Json(call.services.group_list(&call.context).await?))
}

/// Set a group's grants
#[utoipa::path(
    tag = "access", params(DryRun), request_body = GroupMapping,
    responses((status = OK, body = Outcome<Group>)),
)]
#[post("/groups")]
async fn map_group(call: Call<DryRun>, body: Body<GroupMapping>) -> Reply {
    call.run(MapGroup(body.0), StatusCode::OK).await
}

/// Remove a group's grants
#[utoipa::path(
    tag = "access", params(("id" = GroupId, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[delete("/groups/{id}")]
async fn delete_group(call: Call<DryRun>, id: Path<GroupId>) -> Reply {
    call.run(DeleteGroup(*id), StatusCode::NO_CONTENT).await
}
