use actix_web::cookie::{Cookie, SameSite};
use actix_web::http::header::LOCATION;
use actix_web::web::Json;
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, get};
use brokerdeck_model::access::SignInMethods;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::access::session_cookie;
use super::extract::{self, NoQuery};
use super::guard::{is_https, request_info};
use super::{PREFIX, Reply};
use crate::service::{SESSION_LIFETIME, SsoCallback, SsoFailure};

const ATTEMPT_COOKIE: &str = "brokerdeck_sso";

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(get_sign_in_methods).service(start_sso).service(finish_sso);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct SsoStart {
    /// The console's path to return to.
    next: Option<String>,
}

/// Show the ways to sign in
#[utoipa::path(tag = "access", responses((status = OK, body = SignInMethods)))]
#[get("/auth/methods")]
async fn get_sign_in_methods(request: HttpRequest) -> Reply<Json<SignInMethods>> {
    let NoQuery {} = extract::query(&request)?;
    Ok(Json(extract::services(&request)?.auth.methods()))
}

/// Send a browser to the single sign-on provider
#[utoipa::path(tag = "access", params(SsoStart), responses((status = SEE_OTHER)))]
#[get("/auth/oidc/start")]
async fn start_sso(request: HttpRequest) -> Reply {
    let SsoStart { next } = extract::query(&request)?;
    Ok(match extract::services(&request)?.auth.sso_begin(next).await? {
        Ok((url, attempt)) => see(&url).cookie(attempt_cookie(&request, &attempt)).finish(),
        Err(failure) => see(&sign_in_page(failure)).finish(),
    })
}

/// Take a browser back from the provider
///
/// A failure leads to `/?signInError=` and one of `expired`, `denied`, `disabled` and `provider`.
#[utoipa::path(tag = "access", params(SsoCallback), responses((status = SEE_OTHER)))]
#[get("/auth/oidc/callback")]
async fn finish_sso(request: HttpRequest) -> Reply {
    let (services, attempt) = (extract::services(&request)?, request.cookie(ATTEMPT_COOKIE));
    let (info, callback) = (request_info(&request)?, extract::query(&request)?);
    let mut spent = attempt_cookie(&request, "");
    spent.make_removal();
    Ok(match services.auth.sso_finish(&info, attempt.as_ref().map(Cookie::value), callback).await? {
        Ok((next, secret)) => see(&next)
            .cookie(spent)
            .cookie(session_cookie(&request, secret.expose(), SESSION_LIFETIME.as_secs()))
            .finish(),
        Err(failure) => see(&sign_in_page(failure)).cookie(spent).finish(),
    })
}

fn see(location: &str) -> HttpResponseBuilder {
    let mut response = HttpResponse::SeeOther();
    response.insert_header((LOCATION, location));
    response
}

fn sign_in_page(failure: SsoFailure) -> String {
    format!("/?signInError={}", format!("{failure:?}").to_lowercase())
}

/// Lax, since it must come back with a navigation from the provider's site.
fn attempt_cookie<'a>(request: &HttpRequest, value: &'a str) -> Cookie<'a> {
    let cookie = Cookie::build(ATTEMPT_COOKIE, value).path(format!("{PREFIX}/auth/oidc"));
    cookie.http_only(true).same_site(SameSite::Lax).secure(is_https(request)).finish()
}
