use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{get, patch, post};
use brokerdeck_model::change::{ChangeReport, Outcome, Preview};
use brokerdeck_model::depth::{DepthQuery, QueueDepth};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::queue::{
    LiveQueue, NewQueue, QueueDeletion, QueueDetail, QueueKey, QueuePage, QueuePatch, QueueQuery,
    QueueRefresh, QueueTarget,
};
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, Capped, DryRun};
use crate::service::{ChangeBrokers, RefreshQueues};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(list_queues).service(get_queue).service(read_queue_live).service(refresh_queues);
    config.service(create_queue).service(update_queue).service(delete_queue);
    config.service(pause_queue).service(resume_queue).service(get_queue_depth);
}

/// List queues across all nodes, deepest first
///
/// Answered from stored figures, so it never calls a broker.
#[utoipa::path(
    tag = "queues", params(("id" = ClusterId, Path), QueueQuery),
    responses((status = OK, body = QueuePage)),
)]
#[get("/clusters/{id}/queues")]
async fn list_queues(call: Call<QueueQuery>, id: Path<ClusterId>) -> Reply<Json<QueuePage>> {
    Ok(Json(call.services.queue_list(&call.context, *id, &call.query).await?))
}

/// Show one row of the grid
#[utoipa::path(
    tag = "queues", params(("id" = ClusterId, Path), QueueKey),
    responses((status = OK, body = QueueDetail)),
)]
#[get("/clusters/{id}/queues/detail")]
async fn get_queue(call: Call<QueueKey>, id: Path<ClusterId>) -> Reply<Json<QueueDetail>> {
    Ok(Json(call.services.queue_detail(&call.context, *id, &call.query).await?))
}

/// Show a queue's cluster-wide depth, for an autoscaler
///
/// Answered from stored figures. It fails with `figures-stale` rather than give a number that may be too low.
#[utoipa::path(tag = "queues", params(DepthQuery), responses((status = OK, body = QueueDepth)))]
#[get("/queue-depth")]
async fn get_queue_depth(call: Call<DepthQuery>) -> Reply<Json<QueueDepth>> {
    Ok(Json(call.services.queue_depth(&call.context, &call.query).await?))
}

/// Read one queue from its brokers
#[utoipa::path(
    tag = "queues", params(("id" = ClusterId, Path), QueueKey),
    responses((status = OK, body = LiveQueue)),
)]
#[get("/clusters/{id}/queues/live")]
async fn read_queue_live(call: Call<QueueKey>, id: Path<ClusterId>) -> Reply<Json<LiveQueue>> {
    Ok(Json(call.services.queue_live(&call.context, *id, call.query).await?))
}

/// Read queues again now
///
/// Returns before the read. A `queues` event follows if anything has changed.
#[utoipa::path(
    tag = "queues", params(("id" = ClusterId, Path), DryRun), request_body = QueueRefresh,
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[post("/clusters/{id}/queues/refresh")]
async fn refresh_queues(call: Call<DryRun>, id: Path<ClusterId>, body: Body<QueueRefresh>) -> Reply {
    call.run(RefreshQueues { cluster: *id, refresh: body.0 }, StatusCode::NO_CONTENT).await
}

/// Create a queue
#[utoipa::path(
    tag = "queues", params(("id" = ClusterId, Path), DryRun), request_body = NewQueue,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/queues")]
async fn create_queue(call: Call<DryRun>, id: Path<ClusterId>, body: Body<NewQueue>) -> Reply {
    call.run(ChangeBrokers::create_queue(*id, body.0), StatusCode::OK).await
}

/// Change a queue's options
#[utoipa::path(
    tag = "queues", params(("id" = ClusterId, Path), Capped), request_body = QueuePatch,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[patch("/clusters/{id}/queues")]
async fn update_queue(call: Call<Capped>, id: Path<ClusterId>, body: Body<QueuePatch>) -> Reply {
    call.run(ChangeBrokers::update_queue(*id, body.0), StatusCode::OK).await
}

/// Pause a queue
///
/// It still takes messages, but delivers none. A durable queue stays paused across restarts.
#[utoipa::path(
    tag = "queues", params(("id" = ClusterId, Path), DryRun), request_body = QueueTarget,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/queues/pause")]
async fn pause_queue(call: Call<DryRun>, id: Path<ClusterId>, body: Body<QueueTarget>) -> Reply {
    call.run(ChangeBrokers::pause_queue(*id, body.0, true), StatusCode::OK).await
}

/// Resume a queue
#[utoipa::path(
    tag = "queues", params(("id" = ClusterId, Path), DryRun), request_body = QueueTarget,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/queues/resume")]
async fn resume_queue(call: Call<DryRun>, id: Path<ClusterId>, body: Body<QueueTarget>) -> Reply {
    call.run(ChangeBrokers::pause_queue(*id, body.0, false), StatusCode::OK).await
}

/// Delete a queue with its messages
#[utoipa::path(
    tag = "queues", params(("id" = ClusterId, Path), Capped), request_body = QueueDeletion,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/queues/delete")]
async fn delete_queue(call: Call<Capped>, id: Path<ClusterId>, body: Body<QueueDeletion>) -> Reply {
    call.run(ChangeBrokers::delete_queue(*id, body.0), StatusCode::OK).await
}
