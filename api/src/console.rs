//! Serves the console's files. Any other page path gets `index.html`, where the console routes it.

use std::borrow::Cow;

use actix_web::http::Method;
use actix_web::http::header::CACHE_CONTROL;
use actix_web::{HttpRequest, HttpResponse};

use crate::rest::{Reply, no_such_route};

pub struct Asset {
    pub bytes: Cow<'static, [u8]>,
    pub content_type: String,
}

/// Looks up a built file by its path. The binary embeds them, so that this crate builds without them.
pub type Assets = fn(&str) -> Option<Asset>;

pub(crate) async fn serve(request: HttpRequest, assets: Assets) -> Reply {
    let path = request.path().trim_start_matches('/');
    // These have a hash in their names, so they never change, and a page is no substitute for one.
    let is_hashed = path.starts_with("assets/");
    let is_page_request = [Method::GET, Method::HEAD].contains(request.method()) && !path.starts_with("api/");
    let asset = assets(path).or_else(|| assets("index.html").filter(|_| !is_hashed));
    let Some(asset) = asset.filter(|_| is_page_request) else { return no_such_route(request).await };
    let cache = if is_hashed { "public, max-age=31536000, immutable" } else { "no-cache" };
    Ok(HttpResponse::Ok()
        .content_type(asset.content_type)
        .insert_header((CACHE_CONTROL, cache))
        .body(asset.bytes))
}
