use actix_web::get;
use actix_web::web::{Json, Path};
use brokerdeck_model::client::{ClientDescriptions, ClientLookup, ClientPage, ClientQuery};
use brokerdeck_model::flow::{Flow, FlowQuery};
use brokerdeck_model::id::ClusterId;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::Call;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(get_flow).service(list_clients).service(describe_client);
}

/// Show the flow from producers to consumers
///
/// Each read keeps the brokers being sampled for a minute. Rates need two samples.
#[utoipa::path(tag = "clients", params(("id" = ClusterId, Path), FlowQuery), responses((status = OK, body = Flow)))]
#[get("/clusters/{id}/flow")]
async fn get_flow(call: Call<FlowQuery>, id: Path<ClusterId>) -> Reply<Json<Flow>> {
    Ok(Json(call.services.flow(&call.context, *id, &call.query).await?))
}

/// List clients of every protocol
#[utoipa::path(tag = "clients", params(("id" = ClusterId, Path), ClientQuery), responses((status = OK, body = ClientPage)))]
#[get("/clusters/{id}/clients")]
async fn list_clients(call: Call<ClientQuery>, id: Path<ClusterId>) -> Reply<Json<ClientPage>> {
    Ok(Json(call.services.client_list(&call.context, *id, &call.query).await?))
}

/// Describe a client
#[utoipa::path(
    tag = "clients", params(("id" = ClusterId, Path), ClientLookup),
    responses((status = OK, body = ClientDescriptions)),
)]
#[get("/clusters/{id}/clients/detail")]
async fn describe_client(call: Call<ClientLookup>, id: Path<ClusterId>) -> Reply<Json<ClientDescriptions>> {
    Ok(Json(call.services.client_describe(&call.context, *id, &call.query).await?))
}
