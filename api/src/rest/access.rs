use actix_web::cookie::{Cookie, SameSite, time};
use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{HttpRequest, HttpResponse, delete, get, post};
use brokerdeck_model::access::{IssuedToken, Login, NewToken, PasswordChange, Principal, Token};
use brokerdeck_model::change::Preview;
use brokerdeck_model::id::TokenId;
use brokerdeck_model::page::Page;
use utoipa_actix_web::service_config::ServiceConfig;

use super::extract::{self, Body, Call, DryRun, NoQuery};
use super::guard::{SESSION_COOKIE, is_https, request_info};
use super::{PREFIX, Reply};
use crate::service::{ChangePassword, CreateToken, RevokeToken, SESSION_LIFETIME};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(login).service(logout).service(get_me).service(change_password);
    config.service(list_tokens).service(create_token).service(revoke_token);
}

/// Sign in
///
/// Sets a session cookie that lasts 24 hours.
#[utoipa::path(tag = "access", request_body = Login, responses((status = OK, body = Principal)))]
#[post("/auth/login")]
async fn login(request: HttpRequest, body: Body<Login>) -> Reply {
    let NoQuery {} = extract::query(&request)?;
    let (principal, secret) =
        extract::services(&request)?.auth.login(&request_info(&request)?, body.0).await?;
    Ok(HttpResponse::Ok()
        .cookie(session_cookie(&request, secret.expose(), SESSION_LIFETIME.as_secs()))
        .json(principal))
}

/// Sign out
#[utoipa::path(tag = "access", responses((status = NO_CONTENT)))]
#[post("/auth/logout")]
async fn logout(request: HttpRequest, call: Call) -> Reply {
    call.services.auth.logout(&call.context).await?;
    Ok(HttpResponse::NoContent().cookie(session_cookie(&request, "", 0)).finish())
}

pub(super) fn session_cookie<'a>(request: &HttpRequest, secret: &'a str, seconds: u64) -> Cookie<'a> {
    Cookie::build(SESSION_COOKIE, secret)
        .path(PREFIX)
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(is_https(request))
        .max_age(time::Duration::seconds(seconds as i64))
        .finish()
}

/// Show the caller
#[utoipa::path(tag = "access", responses((status = OK, body = Principal)))]
#[get("/auth/me")]
async fn get_me(call: Call) -> Json<Principal> {
    Json(call.context.principal().clone())
}

/// Change your password
///
/// It ends your other sessions, and keeps your tokens.
#[utoipa::path(
    tag = "access", params(DryRun), request_body = PasswordChange,
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[post("/auth/password")]
async fn change_password(call: Call<DryRun>, body: Body<PasswordChange>) -> Reply {
    call.run(ChangePassword(body.0), StatusCode::NO_CONTENT).await
}

/// List your API tokens
#[utoipa::path(tag = "access", responses((status = OK, body = Page<Token>)))]
#[get("/tokens")]
async fn list_tokens(call: Call) -> Reply<Json<Page<Token>>> {
    Ok(Json(call.services.token_list(&call.context, None).await?))
}

/// Create an API token
#[utoipa::path(
    tag = "access", params(DryRun), request_body = NewToken,
    responses((status = CREATED, body = IssuedToken), (status = OK, body = Preview)),
)]
#[post("/tokens")]
async fn create_token(call: Call<DryRun>, body: Body<NewToken>) -> Reply {
    call.run(CreateToken(body.0), StatusCode::CREATED).await
}

/// Revoke an API token
#[utoipa::path(
    tag = "access", params(("id" = TokenId, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[delete("/tokens/{id}")]
async fn revoke_token(call: Call<DryRun>, id: Path<TokenId>) -> Reply {
    call.run(RevokeToken { user: None, id: *id }, StatusCode::NO_CONTENT).await
}
