//! Serves the console's files. Any other page path gets `index.html`, where the console routes it.

use std::borrow::Cow;

use actix_web::http::Method;
use actix_web::http::header::{AcceptEncoding, CACHE_CONTROL, ContentEncoding, Encoding, VARY};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};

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
    let mut response = HttpResponse::Ok();
    response.content_type(asset.content_type).insert_header((CACHE_CONTROL, cache));
    Ok(match assets(&format!("{path}.gz")).filter(|_| takes_gzip(&request)) {
        Some(packed) => response
            .insert_header(ContentEncoding::Gzip)
            .insert_header((VARY, "accept-encoding"))
            .body(packed.bytes),
        None => response.body(asset.bytes),
    })
}

fn takes_gzip(request: &HttpRequest) -> bool {
    let (gzip, accepted) = (Encoding::gzip(), request.get_header::<AcceptEncoding>());
    accepted.and_then(|accepted| accepted.negotiate([&gzip].into_iter())).is_some_and(|chosen| chosen == gzip)
}
