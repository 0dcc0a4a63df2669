use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{get, post};
use brokerdeck_model::change::{ChangeReport, Outcome};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::live::{LivePage, LiveQuery};
use brokerdeck_model::routing::{Address, Divert, Named, NewAddress, NewDivert};
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, DryRun};
use crate::service::ChangeBrokers;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(list_addresses).service(create_address).service(delete_address);
    config.service(list_diverts).service(create_divert).service(delete_divert);
}

/// List addresses
#[utoipa::path(
    tag = "routing", params(("id" = ClusterId, Path), LiveQuery),
    responses((status = OK, body = LivePage<Address>)),
)]
#[get("/clusters/{id}/addresses")]
async fn list_addresses(call: Call<LiveQuery>, id: Path<ClusterId>) -> Reply<Json<LivePage<Address>>> {
    Ok(Json(call.services.address_list(&call.context, *id, &call.query).await?))
}

/// Create an address
#[utoipa::path(
    tag = "routing", params(("id" = ClusterId, Path), DryRun), request_body = NewAddress,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/addresses")]
async fn create_address(call: Call<DryRun>, id: Path<ClusterId>, body: Body<NewAddress>) -> Reply {
    call.run(ChangeBrokers::create_address(*id, body.0), StatusCode::OK).await
}

/// Delete an address
///
/// It must have no queues and no diverts.
#[utoipa::path(
    tag = "routing", params(("id" = ClusterId, Path), DryRun), request_body = Named,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/addresses/delete")]
async fn delete_address(call: Call<DryRun>, id: Path<ClusterId>, body: Body<Named>) -> Reply {
    call.run(ChangeBrokers::delete_address(*id, body.0), StatusCode::OK).await
}

/// List diverts
#[utoipa::path(
    tag = "routing", params(("id" = ClusterId, Path), LiveQuery),
    responses((status = OK, body = LivePage<Divert>)),
)]
#[get("/clusters/{id}/diverts")]
async fn list_diverts(call: Call<LiveQuery>, id: Path<ClusterId>) -> Reply<Json<LivePage<Divert>>> {
    Ok(Json(call.services.divert_list(&call.context, *id, &call.query).await?))
}

/// Create a divert
#[utoipa::path(
    tag = "routing", params(("id" = ClusterId, Path), DryRun), request_body = NewDivert,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/diverts")]
async fn create_divert(call: Call<DryRun>, id: Path<ClusterId>, body: Body<NewDivert>) -> Reply {
    call.run(ChangeBrokers::create_divert(*id, body.0), StatusCode::OK).await
}

/// Delete a divert
#[utoipa::path(
    tag = "routing", params(("id" = ClusterId, Path), DryRun), request_body = Named,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/diverts/delete")]
async fn delete_divert(call: Call<DryRun>, id: Path<ClusterId>, body: Body<Named>) -> Reply {
    call.run(ChangeBrokers::delete_divert(*id, body.0), StatusCode::OK).await
}
