//! What every request passes through: a request id, security headers, and authentication.

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use actix_web::middleware::Next;
use actix_web::{HttpMessage, HttpRequest, web};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::proxies::TrustedProxies;
use brokerdeck_runtime::telemetry::spans::identify_request;

use super::problem::ApiError;
use super::{PREFIX, PUBLIC_PATHS, extract};
use crate::service::{Credential, RequestInfo};

pub(super) const SESSION_COOKIE: &str = "brokerdeck_session";
const REQUEST_ID: &str = "x-request-id";

const DEFAULT_HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
         object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub(crate) async fn envelope(
    proxies: web::Data<TrustedProxies>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    // A line that is not text stays in the list as a gap, so that nothing before it is believed.
    let hops: Vec<_> =
        request.headers().get_all("x-forwarded-for").map(|line| line.to_str().unwrap_or_default()).collect();
    let source_ip = request.peer_addr().map(|peer| proxies.client(peer.ip(), &hops.join(",")));
    let info = RequestInfo::new(text(request.headers(), REQUEST_ID), source_ip);
    let id = info.id.clone();
    identify_request(&id);
    request.extensions_mut().insert(info);

    let mut response = next.call(request).await?;
    let headers = response.headers_mut();
    headers.insert(HeaderName::from_static(REQUEST_ID), id.try_into()?);
    for (name, value) in DEFAULT_HEADERS {
        if !headers.contains_key(name) {
            headers.insert(HeaderName::from_static(name), HeaderValue::from_static(value));
        }
    }
    Ok(response)
}

/// Wraps the whole API, so that a new route is private unless it is listed as public.
pub(super) async fn authenticate(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let admission = admit(request.request()).await;
    pass(admission, request, next).await
}

/// For MCP. With no cookie accepted, neither another site nor a rebound host name can act as the user.
pub(crate) async fn authenticate_token(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let admission = identify(request.request(), bearer(request.headers())).await;
    pass(admission, request, next).await
}

async fn pass(
    admission: Result<()>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    match admission {
        Ok(()) => next.call(request).await,
        Err(fault) => Ok(request.error_response(ApiError::from(fault))),
    }
}

fn bearer(headers: &HeaderMap) -> Option<Credential> {
    text(headers, "authorization").and_then(Credential::bearer)
}

async fn admit(request: &HttpRequest) -> Result<()> {
    let token = bearer(request.headers());
    // Another site cannot attach a token, but it can make a browser send its cookie.
    if token.is_none() && !request.method().is_safe() && is_cross_site(request.headers()) {
        return Err(Fault::new(ErrorCode::CrossSiteRequest, "The request came from another site.").advise(
            "Use the console at its own address, or an API token. A proxy must pass the Host header on.",
        ));
    }
    if request.path().strip_prefix(PREFIX).is_some_and(|path| PUBLIC_PATHS.contains(&path)) {
        return Ok(());
    }
    let session =
        || request.cookie(SESSION_COOKIE).map(|cookie| Credential::Session(cookie.value().to_owned().into()));
    identify(request, token.or_else(session)).await
}

async fn identify(request: &HttpRequest, credential: Option<Credential>) -> Result<()> {
    let context = extract::services(request)?.admit(request_info(request)?, credential).await?;
    request.extensions_mut().insert(context);
    Ok(())
}

pub(super) fn request_info(request: &HttpRequest) -> Result<RequestInfo> {
    request.extensions().get().cloned().ok_or_else(|| Fault::internal("a request has no id"))
}

/// Browsers set these headers themselves, and pages cannot forge them. Other clients send neither.
fn is_cross_site(headers: &HeaderMap) -> bool {
    if let Some(site) = text(headers, "sec-fetch-site") {
        return !matches!(site, "same-origin" | "none");
    }
    let origin_host =
        text(headers, "origin").and_then(|origin| Some(origin.split_once("://")?.1.to_ascii_lowercase()));
    let host = text(headers, "host").map(str::to_ascii_lowercase);
    headers.contains_key(header::ORIGIN) && (host.is_none() || origin_host != host)
}

/// Whether the browser reached us over TLS, which a proxy ends.
pub(super) fn is_https(request: &HttpRequest) -> bool {
    text(request.headers(), "origin").is_some_and(|origin| origin.starts_with("https:"))
        || request.connection_info().scheme() == "https"
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_browser_on_another_site_is_cross_site() {
        for (given, expected) in [
            (&[][..], false),
            (&[("origin", "https://Deck:8080")], false),
            (&[("origin", "http://deck:9090")], true),
            (&[("origin", "null")], true),
            (&[("sec-fetch-site", "same-site")], true),
            (&[("sec-fetch-site", "same-origin"), ("origin", "https://public.example")], false),
        ] {
            let mut headers = HeaderMap::new();
            for (name, value) in given.iter().chain(&[("host", "deck:8080")]) {
                headers.insert(HeaderName::from_static(name), HeaderValue::from_static(value));
            }
            assert_eq!(is_cross_site(&headers), expected, "{given:?}");
        }
    }
}
