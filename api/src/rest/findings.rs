use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{delete, get, put};
use brokerdeck_model::change::Outcome;
use brokerdeck_model::diagnosis::{AcceptFinding, Finding, FindingPage, FindingQuery, LossEntry, LossQuery};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::page::Page;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, DryRun};
use crate::service::Accept;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(list_findings).service(accept_finding).service(reopen_finding).service(list_losses);
}

/// List what is wrong, and why
///
/// Answered from the owner's latest diagnosis, so it never calls a broker.
#[utoipa::path(tag = "diagnosis", params(("id" = ClusterId, Path), FindingQuery), responses((status = OK, body = FindingPage)))]
#[get("/clusters/{id}/findings")]
async fn list_findings(call: Call<FindingQuery>, id: Path<ClusterId>) -> Reply<Json<FindingPage>> {
    Ok(Json(call.services.finding_list(&call.context, *id, &call.query).await?))
}

/// Accept a finding, with a reason
///
/// It is still listed, but is no longer an incident, even if it ends and comes back.
#[utoipa::path(
    tag = "diagnosis", params(("id" = ClusterId, Path), ("findingId" = String, Path), DryRun), request_body = AcceptFinding,
    responses((status = OK, body = Outcome<Finding>)),
)]
#[put("/clusters/{id}/findings/{findingId}/acceptance")]
async fn accept_finding(
    call: Call<DryRun>,
    path: Path<(ClusterId, String)>,
    body: Body<AcceptFinding>,
) -> Reply {
    let (cluster, finding) = path.into_inner();
    call.run(Accept { cluster, finding, reason: Some(body.0.reason) }, StatusCode::OK).await
}

/// Stop accepting a finding
#[utoipa::path(
    tag = "diagnosis", params(("id" = ClusterId, Path), ("findingId" = String, Path), DryRun),
    responses((status = OK, body = Outcome<Finding>)),
)]
#[delete("/clusters/{id}/findings/{findingId}/acceptance")]
async fn reopen_finding(call: Call<DryRun>, path: Path<(ClusterId, String)>) -> Reply {
    let (cluster, finding) = path.into_inner();
    call.run(Accept { cluster, finding, reason: None }, StatusCode::OK).await
}

/// List the messages that left without being processed, newest first
#[utoipa::path(tag = "diagnosis", params(("id" = ClusterId, Path), LossQuery), responses((status = OK, body = Page<LossEntry>)))]
#[get("/clusters/{id}/losses")]
async fn list_losses(call: Call<LossQuery>, id: Path<ClusterId>) -> Reply<Json<Page<LossEntry>>> {
    Ok(Json(call.services.loss_list(&call.context, *id, &call.query).await?))
}
