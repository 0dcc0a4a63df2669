use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{delete, get, post};
use brokerdeck_model::change::{Outcome, Preview};
use brokerdeck_model::id::{ClusterId, RunId};
use brokerdeck_model::page::Page;
use brokerdeck_model::readiness::{CheckKind, CheckQuery, Readiness};
use brokerdeck_model::run::{NewRun, RestoreTrash, Run, RunDetail, RunQuery, Wish};
use brokerdeck_model::trash::TrashEntry;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, Capped, DryRun, ModeQuery};
use crate::service::{EmptyTrash, StartRun, SteerRun};

type RunPath = Path<(ClusterId, RunId)>;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(list_runs).service(start_run).service(get_run);
    config.service(pause_run).service(resume_run).service(stop_run);
    config.service(list_trash).service(get_trash).service(restore_trash).service(empty_trash);
    config.service(check_restart).service(check_scale_down);
}

/// List runs, newest first
#[utoipa::path(tag = "runs", params(("id" = ClusterId, Path), RunQuery), responses((status = OK, body = Page<Run>)))]
#[get("/clusters/{id}/runs")]
async fn list_runs(call: Call<RunQuery>, id: Path<ClusterId>) -> Reply<Json<Page<Run>>> {
    Ok(Json(call.services.run_list(&call.context, *id, &call.query).await?))
}

/// Start a run: a paced move, retry, deletion or purge, a canary replay, a park, or a pause or resume of many queues
///
/// Its messages are chosen before this answers, and those that come later are never touched. Follow it until it has an `endedAt`.
#[utoipa::path(
    tag = "runs", params(("id" = ClusterId, Path), Capped), request_body = NewRun,
    responses((status = CREATED, body = Run), (status = OK, body = Preview)),
)]
#[post("/clusters/{id}/runs")]
async fn start_run(call: Call<Capped>, id: Path<ClusterId>, body: Body<NewRun>) -> Reply {
    let command = StartRun::new(*id, body.0, call.query.mode());
    call.run(command, StatusCode::CREATED).await
}

/// Get a run, with its lanes
#[utoipa::path(tag = "runs", params(("id" = ClusterId, Path), ("runId" = RunId, Path)), responses((status = OK, body = RunDetail)))]
#[get("/clusters/{id}/runs/{runId}")]
async fn get_run(call: Call, path: RunPath) -> Reply<Json<RunDetail>> {
    Ok(Json(call.services.run_get(&call.context, path.0, path.1).await?))
}

/// Pause a run after its current batch
#[utoipa::path(tag = "runs", params(("id" = ClusterId, Path), ("runId" = RunId, Path), DryRun), responses((status = OK, body = Outcome<Run>)))]
#[post("/clusters/{id}/runs/{runId}/pause")]
async fn pause_run(call: Call<DryRun>, path: RunPath) -> Reply {
    steer(call, path, Wish::Pause).await
}

/// Resume a paused run
#[utoipa::path(tag = "runs", params(("id" = ClusterId, Path), ("runId" = RunId, Path), DryRun), responses((status = OK, body = Outcome<Run>)))]
#[post("/clusters/{id}/runs/{runId}/resume")]
async fn resume_run(call: Call<DryRun>, path: RunPath) -> Reply {
    steer(call, path, Wish::Go).await
}

/// Stop a run for good, after its current batch
///
/// What it has done stays done.
#[utoipa::path(tag = "runs", params(("id" = ClusterId, Path), ("runId" = RunId, Path), DryRun), responses((status = OK, body = Outcome<Run>)))]
#[post("/clusters/{id}/runs/{runId}/stop")]
async fn stop_run(call: Call<DryRun>, path: RunPath) -> Reply {
    steer(call, path, Wish::Stop).await
}

async fn steer(call: Call<DryRun>, path: RunPath, wish: Wish) -> Reply {
    let command = SteerRun::new(&call.services, &call.context, path.0, path.1, wish).await;
    call.run(command, StatusCode::OK).await
}

/// List what is parked in the trash, newest first
#[utoipa::path(tag = "trash", params(("id" = ClusterId, Path)), responses((status = OK, body = Page<TrashEntry>)))]
#[get("/clusters/{id}/trash")]
async fn list_trash(call: Call, id: Path<ClusterId>) -> Reply<Json<Page<TrashEntry>>> {
    Ok(Json(call.services.trash_list(&call.context, *id).await?))
}

/// Get a trash entry
#[utoipa::path(tag = "trash", params(("id" = ClusterId, Path), ("trashId" = RunId, Path)), responses((status = OK, body = TrashEntry)))]
#[get("/clusters/{id}/trash/{trashId}")]
async fn get_trash(call: Call, path: RunPath) -> Reply<Json<TrashEntry>> {
    Ok(Json(call.services.trash_get(&call.context, path.0, path.1).await?))
}

/// Start a run that restores parked messages
#[utoipa::path(
    tag = "trash", params(("id" = ClusterId, Path), ("trashId" = RunId, Path), Capped), request_body = RestoreTrash,
    responses((status = CREATED, body = Run), (status = OK, body = Preview)),
)]
#[post("/clusters/{id}/trash/{trashId}/restore")]
async fn restore_trash(call: Call<Capped>, path: RunPath, body: Body<RestoreTrash>) -> Reply {
    let command = StartRun::restore(path.0, path.1, body.0, call.query.mode());
    call.run(command, StatusCode::CREATED).await
}

/// Delete a trash entry's messages for good
///
/// The entry stays listed, as `emptying`, until its holding queues are gone from every node.
#[utoipa::path(
    tag = "trash", params(("id" = ClusterId, Path), ("trashId" = RunId, Path), Capped),
    responses((status = OK, body = Outcome<TrashEntry>)),
)]
#[delete("/clusters/{id}/trash/{trashId}")]
async fn empty_trash(call: Call<Capped>, path: RunPath) -> Reply {
    call.run(EmptyTrash { cluster: path.0, id: path.1, agent: None }, StatusCode::OK).await
}

/// Check whether a broker may be restarted now
///
/// It answers 200 either way: read `safe`.
#[utoipa::path(tag = "checks", params(("id" = ClusterId, Path), CheckQuery), responses((status = OK, body = Readiness)))]
#[get("/clusters/{id}/checks/restart")]
async fn check_restart(call: Call<CheckQuery>, id: Path<ClusterId>) -> Reply<Json<Readiness>> {
    Ok(Json(call.services.node_check(&call.context, *id, CheckKind::Restart, call.query).await?))
}

/// Check whether a node may be removed for good
///
/// It answers 200 either way: read `safe`.
#[utoipa::path(tag = "checks", params(("id" = ClusterId, Path), CheckQuery), responses((status = OK, body = Readiness)))]
#[get("/clusters/{id}/checks/scale-down")]
async fn check_scale_down(call: Call<CheckQuery>, id: Path<ClusterId>) -> Reply<Json<Readiness>> {
    Ok(Json(call.services.node_check(&call.context, *id, CheckKind::ScaleDown, call.query).await?))
}
