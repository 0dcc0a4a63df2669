use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{delete, get, patch, post};
use brokerdeck_model::change::{Outcome, Preview};
use brokerdeck_model::cluster::{Cluster, ClusterPatch, NewCluster};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::page::Page;
use brokerdeck_model::topology::{Capability, ClusterSummary, Topology};
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, DryRun};
use crate::service::{EditCluster, RegisterCluster, RemoveCluster, RetryCluster};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(list_clusters).service(register_cluster);
    config.service(get_cluster).service(edit_cluster).service(remove_cluster).service(retry_cluster);
    config.service(get_topology).service(list_capabilities);
}

/// List clusters, worst first
#[utoipa::path(tag = "clusters", responses((status = OK, body = Page<ClusterSummary>)))]
#[get("/clusters")]
async fn list_clusters(call: Call) -> Reply<Json<Page<ClusterSummary>>> {
    Ok(Json(call.services.cluster_list(&call.context).await?))
}

/// Register a cluster
///
/// Tests every URL first. A dry run returns that test, with the other members that the brokers know of.
#[utoipa::path(
    tag = "clusters", params(DryRun), request_body = NewCluster,
    responses((status = CREATED, body = Cluster), (status = OK, body = Preview)),
)]
#[post("/clusters")]
async fn register_cluster(call: Call<DryRun>, body: Body<NewCluster>) -> Reply {
    call.run(RegisterCluster::new(body.0), StatusCode::CREATED).await
}

/// Show a cluster's registration
#[utoipa::path(
    tag = "clusters", params(("id" = ClusterId, Path)),
    responses((status = OK, body = Cluster)),
)]
#[get("/clusters/{id}")]
async fn get_cluster(call: Call, id: Path<ClusterId>) -> Reply<Json<Cluster>> {
    Ok(Json(call.services.cluster_get(&call.context, *id).await?))
}

/// Edit a cluster
#[utoipa::path(
    tag = "clusters", params(("id" = ClusterId, Path), DryRun), request_body = ClusterPatch,
    responses((status = OK, body = Outcome<Cluster>)),
)]
#[patch("/clusters/{id}")]
async fn edit_cluster(call: Call<DryRun>, id: Path<ClusterId>, body: Body<ClusterPatch>) -> Reply {
    call.run(EditCluster { id: *id, patch: body.0 }, StatusCode::OK).await
}

/// Remove a cluster
#[utoipa::path(
    tag = "clusters", params(("id" = ClusterId, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[delete("/clusters/{id}")]
async fn remove_cluster(call: Call<DryRun>, id: Path<ClusterId>) -> Reply {
    call.run(RemoveCluster(*id), StatusCode::NO_CONTENT).await
}

/// Resume polling after credentials were refused
#[utoipa::path(
    tag = "clusters", params(("id" = ClusterId, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[post("/clusters/{id}/retry")]
async fn retry_cluster(call: Call<DryRun>, id: Path<ClusterId>) -> Reply {
    call.run(RetryCluster(*id), StatusCode::NO_CONTENT).await
}

/// Show nodes, roles and split brain
#[utoipa::path(
    tag = "clusters", params(("id" = ClusterId, Path)),
    responses((status = OK, body = Topology)),
)]
#[get("/clusters/{id}/topology")]
async fn get_topology(call: Call, id: Path<ClusterId>) -> Reply<Json<Topology>> {
    Ok(Json(call.services.topology(&call.context, *id).await?))
}

/// Show the capability ledger
#[utoipa::path(
    tag = "clusters", params(("id" = ClusterId, Path)),
    responses((status = OK, body = Page<Capability>)),
)]
#[get("/clusters/{id}/capabilities")]
async fn list_capabilities(call: Call, id: Path<ClusterId>) -> Reply<Json<Page<Capability>>> {
    Ok(Json(call.services.capability_list(&call.context, *id).await?))
}
