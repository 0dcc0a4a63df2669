use actix_web::http::StatusCode;
use actix_web::web::Path;
use actix_web::{delete, patch, post};
use brokerdeck_model::change::{Outcome, Preview};
use brokerdeck_model::cluster::{Broker, BrokerPatch, NewBroker};
use brokerdeck_model::id::{BrokerId, ClusterId};
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, DryRun};
use crate::service::{AddBroker, DismissNode, EditBroker, RemoveBroker};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(add_broker).service(edit_broker).service(remove_broker).service(dismiss_node);
}

/// Add a broker to a cluster
#[utoipa::path(
    tag = "brokers", params(("id" = ClusterId, Path), DryRun), request_body = NewBroker,
    responses((status = CREATED, body = Broker), (status = OK, body = Preview)),
)]
#[post("/clusters/{id}/brokers")]
async fn add_broker(call: Call<DryRun>, id: Path<ClusterId>, body: Body<NewBroker>) -> Reply {
    call.run(AddBroker { cluster: *id, request: body.0 }, StatusCode::CREATED).await
}

/// Change a broker's URL, Origin or Core settings
#[utoipa::path(tag = "brokers", params(DryRun), request_body = BrokerPatch, responses((status = OK, body = Outcome<Broker>)))]
#[patch("/clusters/{id}/brokers/{brokerId}")]
async fn edit_broker(
    call: Call<DryRun>,
    path: Path<(ClusterId, BrokerId)>,
    body: Body<BrokerPatch>,
) -> Reply {
    let (cluster, broker) = *path;
    call.run(EditBroker { cluster, broker, patch: body.0 }, StatusCode::OK).await
}

/// Remove a broker
///
/// Removing the last broker of a node also forgets that node's queues.
#[utoipa::path(tag = "brokers", params(DryRun), responses((status = NO_CONTENT), (status = OK, body = Preview)))]
#[delete("/clusters/{id}/brokers/{brokerId}")]
async fn remove_broker(call: Call<DryRun>, path: Path<(ClusterId, BrokerId)>) -> Reply {
    let (cluster, broker) = *path;
    call.run(RemoveBroker { cluster, broker }, StatusCode::NO_CONTENT).await
}

/// Dismiss a node that is gone
///
/// Forgets its brokers, and the queues that it was last seen with.
#[utoipa::path(tag = "brokers", params(DryRun), responses((status = NO_CONTENT), (status = OK, body = Preview)))]
#[delete("/clusters/{id}/nodes/{nodeId}")]
async fn dismiss_node(call: Call<DryRun>, path: Path<(ClusterId, String)>) -> Reply {
    let (cluster, node_id) = path.into_inner();
    call.run(DismissNode { cluster, node_id }, StatusCode::NO_CONTENT).await
}
