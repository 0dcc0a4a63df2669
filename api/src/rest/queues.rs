use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{get, post};
use brokerdeck_model::change::Preview;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::queue::{LiveQueue, QueueDetail, QueueKey, QueuePage, QueueQuery, QueueRefresh};
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, DryRun};
use crate::service::RefreshQueues;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(list_queues).service(get_queue).service(read_queue_live).service(refresh_queues);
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
