use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{delete, get, patch, post};
use brokerdeck_model::change::{Outcome, Preview};
use brokerdeck_model::channel::{
    ChannelList, ChannelName, ChannelRequest, ChannelTest, Delivery, DeliveryQuery, SavedChannel,
};
use brokerdeck_model::id::ChannelId;
use brokerdeck_model::page::Page;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, DryRun};
use crate::service::{DeleteChannel, SaveChannel, TestChannel};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(list_channels).service(list_channel_names).service(list_deliveries);
    config.service(create_channel).service(edit_channel).service(delete_channel).service(test_channel);
}

/// List the channels, without their secrets
#[utoipa::path(tag = "channels", responses((status = OK, body = ChannelList)))]
#[get("/channels")]
async fn list_channels(call: Call) -> Reply<Json<ChannelList>> {
    Ok(Json(call.services.channel_list(&call.context).await?))
}

/// List the channels that a rule may name
#[utoipa::path(tag = "channels", responses((status = OK, body = Page<ChannelName>)))]
#[get("/channels/names")]
async fn list_channel_names(call: Call) -> Reply<Json<Page<ChannelName>>> {
    Ok(Json(call.services.channel_names(&call.context).await?))
}

/// Add a channel
#[utoipa::path(
    tag = "channels", params(DryRun), request_body = ChannelRequest,
    responses((status = CREATED, body = SavedChannel), (status = OK, body = Preview)),
)]
#[post("/channels")]
async fn create_channel(call: Call<DryRun>, body: Body<ChannelRequest>) -> Reply {
    call.run(SaveChannel { id: None, request: body.0 }, StatusCode::CREATED).await
}

/// Change a channel, or disable it
#[utoipa::path(
    tag = "channels", params(("id" = ChannelId, Path), DryRun), request_body = ChannelRequest,
    responses((status = OK, body = Outcome<SavedChannel>)),
)]
#[patch("/channels/{id}")]
async fn edit_channel(call: Call<DryRun>, id: Path<ChannelId>, body: Body<ChannelRequest>) -> Reply {
    call.run(SaveChannel { id: Some(*id), request: body.0 }, StatusCode::OK).await
}

/// Delete a channel that no rule names
#[utoipa::path(
    tag = "channels", params(("id" = ChannelId, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[delete("/channels/{id}")]
async fn delete_channel(call: Call<DryRun>, id: Path<ChannelId>) -> Reply {
    call.run(DeleteChannel(*id), StatusCode::NO_CONTENT).await
}

/// Have a worker send a test notification, and say whether it was accepted
#[utoipa::path(
    tag = "channels", params(("id" = ChannelId, Path), DryRun),
    responses((status = OK, body = Outcome<ChannelTest>)),
)]
#[post("/channels/{id}/test")]
async fn test_channel(call: Call<DryRun>, id: Path<ChannelId>) -> Reply {
    call.run(TestChannel(*id), StatusCode::OK).await
}

/// List the notifications sent and waiting, newest first
#[utoipa::path(tag = "channels", params(DeliveryQuery), responses((status = OK, body = Page<Delivery>)))]
#[get("/deliveries")]
async fn list_deliveries(call: Call<DeliveryQuery>) -> Reply<Json<Page<Delivery>>> {
    Ok(Json(call.services.delivery_list(&call.context, &call.query).await?))
}
