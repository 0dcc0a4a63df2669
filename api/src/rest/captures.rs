use actix_web::http::StatusCode;
use actix_web::web::{Bytes, Json, Path};
use actix_web::{HttpResponse, delete, get, post};
use brokerdeck_model::capture::{
    Capture, CaptureList, CapturedMessage, CapturedPage, CapturedQuery, NewCapture, Resend, TapLeftovers,
};
use brokerdeck_model::change::{ChangeReport, Outcome, Preview};
use brokerdeck_model::fault::Fault;
use brokerdeck_model::id::{CaptureId, ClusterId};
use brokerdeck_model::search::{SearchQuery, SearchResult};
use futures_util::StreamExt;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, DryRun};
use crate::service::{ChangeBrokers, EndCapture, RemoveLeftovers, StartCapture};

type CapturePath = Path<(ClusterId, CaptureId)>;

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .service(list_captures)
        .service(start_capture)
        .service(get_capture)
        .service(stop_capture)
        .service(delete_capture);
    config.service(list_captured).service(get_captured).service(resend_captured);
    config.service(list_leftover_taps).service(remove_leftover_taps).service(search).service(stream_search);
}

/// List captures, with the health of their taps
#[utoipa::path(tag = "captures", params(("id" = ClusterId, Path)), responses((status = OK, body = CaptureList)))]
#[get("/clusters/{id}/captures")]
async fn list_captures(call: Call, id: Path<ClusterId>) -> Reply<Json<CaptureList>> {
    Ok(Json(call.services.capture_list(&call.context, *id).await?))
}

/// Start a capture
///
/// Its taps are installed within seconds. A dry run gives them in `taps`, and fails if they would not be safe or not fit.
#[utoipa::path(
    tag = "captures", params(("id" = ClusterId, Path), DryRun), request_body = NewCapture,
    responses((status = CREATED, body = Capture), (status = OK, body = Preview)),
)]
#[post("/clusters/{id}/captures")]
async fn start_capture(call: Call<DryRun>, id: Path<ClusterId>, body: Body<NewCapture>) -> Reply {
    call.run(StartCapture(*id, body.0), StatusCode::CREATED).await
}

/// Get a capture
#[utoipa::path(tag = "captures", params(("id" = ClusterId, Path), ("captureId" = CaptureId, Path)), responses((status = OK, body = Capture)))]
#[get("/clusters/{id}/captures/{captureId}")]
async fn get_capture(call: Call, path: CapturePath) -> Reply<Json<Capture>> {
    Ok(Json(call.services.capture_get(&call.context, path.0, path.1).await?))
}

/// Stop a capture, and keep its messages
#[utoipa::path(
    tag = "captures", params(("id" = ClusterId, Path), ("captureId" = CaptureId, Path), DryRun),
    responses((status = OK, body = Outcome<Capture>)),
)]
#[post("/clusters/{id}/captures/{captureId}/stop")]
async fn stop_capture(call: Call<DryRun>, path: CapturePath) -> Reply {
    call.run(EndCapture { cluster: path.0, id: path.1, deletes: false }, StatusCode::OK).await
}

/// Delete a capture, with its taps and its messages
#[utoipa::path(
    tag = "captures", params(("id" = ClusterId, Path), ("captureId" = CaptureId, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[delete("/clusters/{id}/captures/{captureId}")]
async fn delete_capture(call: Call<DryRun>, path: CapturePath) -> Reply {
    call.run(EndCapture { cluster: path.0, id: path.1, deletes: true }, StatusCode::NO_CONTENT).await
}

/// List a capture's messages, newest first
#[utoipa::path(
    tag = "captures", params(("id" = ClusterId, Path), ("captureId" = CaptureId, Path), CapturedQuery),
    responses((status = OK, body = CapturedPage)),
)]
#[get("/clusters/{id}/captures/{captureId}/messages")]
async fn list_captured(call: Call<CapturedQuery>, path: CapturePath) -> Reply<Json<CapturedPage>> {
    Ok(Json(call.services.captured_list(&call.context, path.0, path.1, &call.query).await?))
}

/// Read one captured message
#[utoipa::path(
    tag = "captures", params(("id" = ClusterId, Path), ("captureId" = CaptureId, Path), ("messageId" = String, Path)),
    responses((status = OK, body = CapturedMessage)),
)]
#[get("/clusters/{id}/captures/{captureId}/messages/{messageId}")]
async fn get_captured(
    call: Call,
    path: Path<(ClusterId, CaptureId, String)>,
) -> Reply<Json<CapturedMessage>> {
    // No message has the id 0.
    let message = path.2.parse().unwrap_or(0);
    Ok(Json(call.services.captured_get(&call.context, path.0, path.1, message).await?))
}

/// Send captured messages to a queue
///
/// Each is a new Core message with the same body and properties, and no expiry. One that is stored cut is refused.
#[utoipa::path(
    tag = "captures", params(("id" = ClusterId, Path), ("captureId" = CaptureId, Path), DryRun), request_body = Resend,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/captures/{captureId}/resend")]
async fn resend_captured(call: Call<DryRun>, path: CapturePath, body: Body<Resend>) -> Reply {
    let command = ChangeBrokers::resend(&call.services, &call.context, path.0, path.1, body.0).await;
    call.run(command, StatusCode::OK).await
}

/// List this installation's taps that belong to no capture
#[utoipa::path(tag = "captures", params(("id" = ClusterId, Path)), responses((status = OK, body = TapLeftovers)))]
#[get("/clusters/{id}/leftover-taps")]
async fn list_leftover_taps(call: Call, id: Path<ClusterId>) -> Reply<Json<TapLeftovers>> {
    Ok(Json(call.services.tap_leftover_list(&call.context, *id).await?))
}

/// Remove the leftover taps
///
/// It answers with those that are still there.
#[utoipa::path(tag = "captures", params(("id" = ClusterId, Path), DryRun), responses((status = OK, body = Outcome<TapLeftovers>)))]
#[delete("/clusters/{id}/leftover-taps")]
async fn remove_leftover_taps(call: Call<DryRun>, id: Path<ClusterId>) -> Reply {
    call.run(RemoveLeftovers(*id), StatusCode::OK).await
}

/// Search captured messages and live queues
///
/// Read `coverage` before you conclude that a message is not there.
#[utoipa::path(tag = "search", params(("id" = ClusterId, Path), SearchQuery), responses((status = OK, body = SearchResult)))]
#[get("/clusters/{id}/search")]
async fn search(call: Call<SearchQuery>, id: Path<ClusterId>) -> Reply<Json<SearchResult>> {
    Ok(Json(call.services.into_inner().search(call.context, *id, call.query).await?))
}

/// The same search, as JSON Lines
///
/// Each line is a `SearchResult` with the hits that are new or have changed. Closing the connection stops the search.
#[utoipa::path(
    tag = "search", params(("id" = ClusterId, Path), SearchQuery),
    responses((status = OK, content_type = "application/x-ndjson", body = String)),
)]
#[get("/clusters/{id}/search/stream")]
async fn stream_search(call: Call<SearchQuery>, id: Path<ClusterId>) -> Reply {
    let results = call.services.into_inner().search_stream(call.context, *id, call.query).await?;
    let lines = results.map(|result| {
        serde_json::to_string(&result?).map(|line| Bytes::from(line + "\n")).map_err(Fault::internal)
    });
    // A proxy or a compressor would hold lines back.
    let mut response = HttpResponse::Ok();
    response.insert_header(("x-accel-buffering", "no")).insert_header(("content-encoding", "identity"));
    Ok(response.content_type("application/x-ndjson").streaming(lines))
}
