use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{delete, get, post};
use brokerdeck_model::change::Preview;
use brokerdeck_model::history::RangeQuery;
use brokerdeck_model::id::{CaptureId, ClusterId};
use brokerdeck_model::page::Page;
use brokerdeck_model::trace::{
    Expectation, FlowDetail, FlowListQuery, NewExpectation, TraceSample, TraceSummary, TracedFlow,
};
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, DryRun};
use crate::service::{CreateExpectation, DeleteExpectation};

type ExpectationPath = Path<(ClusterId, CaptureId)>;

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .service(list_expectations)
        .service(create_expectation)
        .service(get_expectation)
        .service(delete_expectation);
    config
        .service(summarize_flows)
        .service(list_traced_flows)
        .service(get_traced_flow)
        .service(sample_requests);
}

/// List what is traced, with recent figures and what keeps flows from being seen
#[utoipa::path(tag = "tracing", params(("id" = ClusterId, Path)), responses((status = OK, body = Page<Expectation>)))]
#[get("/clusters/{id}/expectations")]
async fn list_expectations(call: Call, id: Path<ClusterId>) -> Reply<Json<Page<Expectation>>> {
    Ok(Json(call.services.expectation_list(&call.context, *id).await?))
}

/// Trace the calls to an address
#[utoipa::path(
    tag = "tracing", params(("id" = ClusterId, Path), DryRun), request_body = NewExpectation,
    responses((status = CREATED, body = Expectation), (status = OK, body = Preview)),
)]
#[post("/clusters/{id}/expectations")]
async fn create_expectation(call: Call<DryRun>, id: Path<ClusterId>, body: Body<NewExpectation>) -> Reply {
    call.run(CreateExpectation(*id, body.0), StatusCode::CREATED).await
}

/// Get an expectation
#[utoipa::path(
    tag = "tracing", params(("id" = ClusterId, Path), ("expectationId" = CaptureId, Path)), responses((status = OK, body = Expectation)),
)]
#[get("/clusters/{id}/expectations/{expectationId}")]
async fn get_expectation(call: Call, path: ExpectationPath) -> Reply<Json<Expectation>> {
    Ok(Json(call.services.expectation_get(&call.context, path.0, path.1).await?))
}

/// Delete an expectation, with its taps and its flows
#[utoipa::path(
    tag = "tracing", params(("id" = ClusterId, Path), ("expectationId" = CaptureId, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[delete("/clusters/{id}/expectations/{expectationId}")]
async fn delete_expectation(call: Call<DryRun>, path: ExpectationPath) -> Reply {
    call.run(DeleteExpectation(path.0, path.1), StatusCode::NO_CONTENT).await
}

/// Outcome counts and latency percentiles over time
#[utoipa::path(
    tag = "tracing", params(("id" = ClusterId, Path), ("expectationId" = CaptureId, Path), RangeQuery),
    responses((status = OK, body = TraceSummary)),
)]
#[get("/clusters/{id}/expectations/{expectationId}/summary")]
async fn summarize_flows(call: Call<RangeQuery>, path: ExpectationPath) -> Reply<Json<TraceSummary>> {
    Ok(Json(call.services.trace_summary(&call.context, path.0, path.1, &call.query).await?))
}

/// List flows, newest first
#[utoipa::path(
    tag = "tracing", params(("id" = ClusterId, Path), ("expectationId" = CaptureId, Path), FlowListQuery),
    responses((status = OK, body = Page<TracedFlow>)),
)]
#[get("/clusters/{id}/expectations/{expectationId}/flows")]
async fn list_traced_flows(
    call: Call<FlowListQuery>,
    path: ExpectationPath,
) -> Reply<Json<Page<TracedFlow>>> {
    Ok(Json(call.services.trace_flow_list(&call.context, path.0, path.1, &call.query).await?))
}

/// Get a flow, with its timeline
#[utoipa::path(
    tag = "tracing", params(("id" = ClusterId, Path), ("expectationId" = CaptureId, Path), ("flowId" = i64, Path)),
    responses((status = OK, body = FlowDetail)),
)]
#[get("/clusters/{id}/expectations/{expectationId}/flows/{flowId}")]
async fn get_traced_flow(call: Call, path: Path<(ClusterId, CaptureId, String)>) -> Reply<Json<FlowDetail>> {
    // No flow has the id 0.
    let flow = path.2.parse().unwrap_or(0);
    Ok(Json(call.services.trace_flow_get(&call.context, path.0, path.1, flow).await?))
}

/// Browse the requests that are waiting now
///
/// It needs no taps, and is only a sample.
#[utoipa::path(
    tag = "tracing", params(("id" = ClusterId, Path), ("expectationId" = CaptureId, Path)), responses((status = OK, body = TraceSample)),
)]
#[get("/clusters/{id}/expectations/{expectationId}/sample")]
async fn sample_requests(call: Call, path: ExpectationPath) -> Reply<Json<TraceSample>> {
    Ok(Json(call.services.trace_sample(&call.context, path.0, path.1).await?))
}
