use actix_web::get;
use actix_web::web::{Json, Path};
use brokerdeck_model::history::{
    NodeHistory, QueueHistory, QueueHistoryQuery, RangeQuery, SparklineQuery, Sparklines,
};
use brokerdeck_model::id::ClusterId;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::Call;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(get_queue_history).service(get_node_history).service(list_sparklines);
}

/// Chart a queue's depth, rates, consumers and messages in flight
///
/// A temporary queue has no history.
#[utoipa::path(
    tag = "history", params(("id" = ClusterId, Path), QueueHistoryQuery),
    responses((status = OK, body = QueueHistory)),
)]
#[get("/clusters/{id}/history/queue")]
async fn get_queue_history(call: Call<QueueHistoryQuery>, id: Path<ClusterId>) -> Reply<Json<QueueHistory>> {
    Ok(Json(call.services.queue_history(&call.context, *id, &call.query).await?))
}

/// Chart each node's memory and disk
#[utoipa::path(
    tag = "history", params(("id" = ClusterId, Path), RangeQuery),
    responses((status = OK, body = NodeHistory)),
)]
#[get("/clusters/{id}/history/nodes")]
async fn get_node_history(call: Call<RangeQuery>, id: Path<ClusterId>) -> Reply<Json<NodeHistory>> {
    Ok(Json(call.services.node_history(&call.context, *id, &call.query).await?))
}

/// Show the depth of several queues over the last half hour
#[utoipa::path(
    tag = "history", params(("id" = ClusterId, Path), SparklineQuery),
    responses((status = OK, body = Sparklines)),
)]
#[get("/clusters/{id}/history/sparklines")]
async fn list_sparklines(call: Call<SparklineQuery>, id: Path<ClusterId>) -> Reply<Json<Sparklines>> {
    Ok(Json(call.services.sparklines(&call.context, *id, &call.query).await?))
}
