//! Turns requests into typed values. Every error names the field, and an unknown field is an error.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::http::StatusCode;
use actix_web::{FromRequest, HttpMessage, HttpRequest, HttpResponse, web};
use brokerdeck_model::change::Outcome;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::text::excerpt;
use futures_util::future::LocalBoxFuture;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::problem::{ApiError, Reply};
use crate::service::{Command, Mode, OpContext, Services};

const MAX_BODY_BYTES: usize = 1024 * 1024;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// An authenticated request with its query string.
pub(crate) struct Call<Q = NoQuery> {
    pub services: web::Data<Services>,
    pub context: OpContext,
    pub query: Q,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NoQuery {}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(crate) struct DryRun {
    /// Check everything and return a preview, but change nothing.
    dry_run: Option<bool>,
}

impl Call<DryRun> {
    /// Answers with `status` if the command ran, and with 200 for a preview.
    pub async fn run<C: Command<Output: Serialize>>(&self, command: C, status: StatusCode) -> Reply {
        let mode = if self.query.dry_run == Some(true) { Mode::DryRun } else { Mode::Apply };
        Ok(match self.services.run(&self.context, command, mode).await? {
            Outcome::Previewed(preview) => HttpResponse::Ok().json(preview),
            Outcome::Done(_) if status == StatusCode::NO_CONTENT => HttpResponse::new(status),
            Outcome::Done(output) => HttpResponse::build(status).json(output),
        })
    }
}

impl<Q: DeserializeOwned> FromRequest for Call<Q> {
    type Error = ApiError;
    type Future = Ready<Reply<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let call = || -> Result<Self> {
            let context = request
                .extensions()
                .get()
                .cloned()
                .ok_or_else(|| Fault::internal("a route has no caller"))?;
            Ok(Self { services: services(request)?, context, query: query(request)? })
        };
        ready(call().map_err(ApiError::from))
    }
}

pub(super) fn services(request: &HttpRequest) -> Result<web::Data<Services>> {
    request.app_data().cloned().ok_or_else(|| Fault::internal("the services are not configured"))
}

pub(super) fn query<Q: DeserializeOwned>(request: &HttpRequest) -> Result<Q> {
    let pairs = url::form_urlencoded::parse(request.query_string().as_bytes());
    serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs))
        .map_err(|error| invalid("query", &error))
}

/// A JSON body, whatever its content type claims: `curl -d` calls it a form.
pub(super) struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Body<T> {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, Reply<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let payload = web::Payload::from_request(request, payload);
        Box::pin(async move {
            let unreadable = |error| Fault::invalid(format!("The body could not be read: {error}."));
            let bytes = payload.await.map_err(unreadable)?.to_bytes_limited(MAX_BODY_BYTES).await;
            let bytes = bytes
                .map_err(|_| Fault::new(ErrorCode::RequestTooLarge, "The body is larger than 1 MiB."))?;
            Ok(Self(parse_json(&bytes.map_err(unreadable)?)?))
        })
    }
}

fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let json = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    let json = if json.trim_ascii().is_empty() { b"{}" } else { json };
    // Serde would also fill a struct from an array, and quote a bare string in its error.
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err(Fault::invalid("The body is not a JSON object in UTF-8."));
    }
    let mut deserializer = serde_json::Deserializer::from_slice(json);
    let value =
        serde_path_to_error::deserialize(&mut deserializer).map_err(|error| invalid("body", &error))?;
    deserializer.end().map_err(|error| Fault::invalid(format!("The body is not valid: {error}.")))?;
    Ok(value)
}

fn invalid(part: &str, error: &serde_path_to_error::Error<impl std::fmt::Display>) -> Fault {
    let place = match error.path().to_string().as_str() {
        "." | "?" => String::new(),
        path => format!(" at `{}`", excerpt(path, 100)),
    };
    Fault::invalid(format!(
        "The {part} is not valid{place}: {}.",
        excerpt(&error.inner().to_string().replace("there are no fields", "this route takes none"), 300)
    ))
}

#[cfg(test)]
mod tests {
    use brokerdeck_model::cluster::NewCluster;

    use super::*;

    fn detail(json: &str) -> String {
        parse_json::<NewCluster>(json.as_bytes()).unwrap_err().detail
    }

    #[test]
    fn a_body_saved_by_a_windows_editor_is_read() {
        let cluster: NewCluster =
            parse_json("\u{feff}{\r\n\"name\": \"a\",\r\n\"urls\": \"b\"\r\n}\r\n".as_bytes()).unwrap();
        assert_eq!(cluster.urls, ["b"]);
    }

    #[test]
    fn errors_name_the_field() {
        assert!(detail(r#"{"name":"a","urls":[],"tls":{"ca":"x"}}"#).contains("`tls.ca`: unknown field"));
        assert!(
            detail(r#"{"name":"a","urls":[],"password":1234}"#).contains("`password`: expected a string")
        );
        assert!(detail("").contains("missing field `name`"));
        assert!(detail(r#"["a",["b"]]"#).contains("not a JSON object"));
    }
}
