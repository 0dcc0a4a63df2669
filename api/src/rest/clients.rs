use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{get, post};
use brokerdeck_model::change::{ChangeReport, Outcome};
use brokerdeck_model::client::{
    ClientConnection, ClientKind, ClientSession, CloseClient, Consumer, Producer,
};
use brokerdeck_model::event::{EventPage, EventQuery};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::live::{LivePage, LiveQuery};
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, Capped};
use crate::service::ChangeBrokers;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(list_connections).service(list_sessions).service(list_consumers).service(list_producers);
    config.service(close_connection).service(close_session).service(close_consumer).service(list_events);
}

/// List connections
#[utoipa::path(
    tag = "clients", params(("id" = ClusterId, Path), LiveQuery),
    responses((status = OK, body = LivePage<ClientConnection>)),
)]
#[get("/clusters/{id}/connections")]
async fn list_connections(
    call: Call<LiveQuery>,
    id: Path<ClusterId>,
) -> Reply<Json<LivePage<ClientConnection>>> {
    Ok(Json(call.services.connection_list(&call.context, *id, &call.query).await?))
}

/// List sessions
#[utoipa::path(
    tag = "clients", params(("id" = ClusterId, Path), LiveQuery),
    responses((status = OK, body = LivePage<ClientSession>)),
)]
#[get("/clusters/{id}/sessions")]
async fn list_sessions(call: Call<LiveQuery>, id: Path<ClusterId>) -> Reply<Json<LivePage<ClientSession>>> {
    Ok(Json(call.services.session_list(&call.context, *id, &call.query).await?))
}

/// List consumers
#[utoipa::path(
    tag = "clients", params(("id" = ClusterId, Path), LiveQuery),
    responses((status = OK, body = LivePage<Consumer>)),
)]
#[get("/clusters/{id}/consumers")]
async fn list_consumers(call: Call<LiveQuery>, id: Path<ClusterId>) -> Reply<Json<LivePage<Consumer>>> {
    Ok(Json(call.services.consumer_list(&call.context, *id, &call.query).await?))
}

/// List producers
#[utoipa::path(
    tag = "clients", params(("id" = ClusterId, Path), LiveQuery),
    responses((status = OK, body = LivePage<Producer>)),
)]
#[get("/clusters/{id}/producers")]
async fn list_producers(call: Call<LiveQuery>, id: Path<ClusterId>) -> Reply<Json<LivePage<Producer>>> {
    Ok(Json(call.services.producer_list(&call.context, *id, &call.query).await?))
}

/// Close a connection
#[utoipa::path(
    tag = "clients", params(("id" = ClusterId, Path), Capped), request_body = CloseClient,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/connections/close")]
async fn close_connection(call: Call<Capped>, id: Path<ClusterId>, body: Body<CloseClient>) -> Reply {
    call.run(ChangeBrokers::close(*id, ClientKind::Connection, body.0), StatusCode::OK).await
}

/// Close a session
#[utoipa::path(
    tag = "clients", params(("id" = ClusterId, Path), Capped), request_body = CloseClient,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/sessions/close")]
async fn close_session(call: Call<Capped>, id: Path<ClusterId>, body: Body<CloseClient>) -> Reply {
    call.run(ChangeBrokers::close(*id, ClientKind::Session, body.0), StatusCode::OK).await
}

/// Close a consumer
#[utoipa::path(
    tag = "clients", params(("id" = ClusterId, Path), Capped), request_body = CloseClient,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/consumers/close")]
async fn close_consumer(call: Call<Capped>, id: Path<ClusterId>, body: Body<CloseClient>) -> Reply {
    call.run(ChangeBrokers::close(*id, ClientKind::Consumer, body.0), StatusCode::OK).await
}

/// List broker events, newest first
#[utoipa::path(
    tag = "clients", params(("id" = ClusterId, Path), EventQuery),
    responses((status = OK, body = EventPage)),
)]
#[get("/clusters/{id}/events")]
async fn list_events(call: Call<EventQuery>, id: Path<ClusterId>) -> Reply<Json<EventPage>> {
    Ok(Json(call.services.event_list(&call.context, *id, call.query).await?))
}
