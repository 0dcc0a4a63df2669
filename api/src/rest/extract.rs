//! Turns requests into typed values. Every error names the field, and an unknown field is an error.

use std::future::{Ready, ready};
use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::http::StatusCode;
use actix_web::{FromRequest, HttpMessage, HttpRequest, HttpResponse, web};
use brokerdeck_model::change::Outcome;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::message::MessageImport;
use brokerdeck_model::text::excerpt;
use futures_util::future::LocalBoxFuture;
use opentelemetry::trace::FutureExt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::problem::{ApiError, Reply};
use crate::service::{Command, Mode, OpContext, Services};

const BODY_TIMEOUT: Duration = Duration::from_secs(300);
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

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(crate) struct Capped {
    /// Check everything and return a preview, but change nothing.
    dry_run: Option<bool>,
    /// Go ahead even if it affects more messages than `safety.bulk-cap`.
    #[serde(rename = "override")]
    lifts_cap: Option<bool>,
    /// With `override`, still refuse if it affects more than this many, as when the queue has grown since a preview.
    up_to: Option<u32>,
}

/// A query string that says how to run a command.
pub(crate) trait ModeQuery {
    fn mode(&self) -> Mode;
}

impl ModeQuery for Capped {
    fn mode(&self) -> Mode {
        Mode::new(self.dry_run == Some(true), self.lifts_cap == Some(true), self.up_to)
    }
}

impl ModeQuery for DryRun {
    fn mode(&self) -> Mode {
        Capped { dry_run: self.dry_run, lifts_cap: None, up_to: None }.mode()
    }
}

impl ModeQuery for MessageImport {
    fn mode(&self) -> Mode {
        DryRun { dry_run: self.dry_run }.mode()
    }
}

impl<Q: ModeQuery> Call<Q> {
    /// Answers with `status` if the command ran, and with 200 for a preview.
    pub async fn run<C: Command<Output: Serialize> + 'static>(self, command: C, status: StatusCode) -> Reply {
        let (mode, Self { services, context, .. }) = (self.query.mode(), self);
        // As a task of its own, it records its outcome even if the caller hangs up.
        let running = actix_web::rt::spawn(
            async move { services.run(&context, command, mode).await }.with_current_context(),
        );
        Ok(match running.await.map_err(Fault::internal)?? {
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
pub(super) struct Body<T, const MAX_MEBIBYTES: usize = 1>(pub T);

impl<T: DeserializeOwned, const MAX_MEBIBYTES: usize> FromRequest for Body<T, MAX_MEBIBYTES> {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, Reply<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let payload = web::Payload::from_request(request, payload);
        Box::pin(async move {
            Ok(Self(parse_json(&read_body(payload.await.map_err(unreadable)?, MAX_MEBIBYTES).await?)?))
        })
    }
}

pub(super) async fn read_body(payload: web::Payload, max_mebibytes: usize) -> Result<web::Bytes> {
    let too_large =
        |_| Fault::new(ErrorCode::RequestTooLarge, format!("The body is larger than {max_mebibytes} MiB."));
    let too_slow =
        |_| Fault::invalid(format!("The body took more than {} seconds to arrive.", BODY_TIMEOUT.as_secs()));
    let read = tokio::time::timeout(BODY_TIMEOUT, payload.to_bytes_limited(max_mebibytes << 20));
    read.await.map_err(too_slow)?.map_err(too_large)?.map_err(unreadable)
}

fn unreadable(error: actix_web::Error) -> Fault {
    Fault::invalid(format!("The body could not be read: {error}."))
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

pub(crate) fn invalid(part: &str, error: &serde_path_to_error::Error<impl std::fmt::Display>) -> Fault {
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

    #[tokio::test(start_paused = true)]
    async fn a_body_that_stalls_is_given_up() {
        let request = actix_web::test::TestRequest::post().to_http_request();
        let mut stalled: Payload = Payload::Stream { payload: Box::pin(futures_util::stream::pending()) };
        let payload = web::Payload::from_request(&request, &mut stalled).await.unwrap();
        let fault = read_body(payload, 1).await.unwrap_err();
        assert_eq!(fault.detail, "The body took more than 300 seconds to arrive.");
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
