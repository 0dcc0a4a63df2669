use actix_web::http::StatusCode;
use actix_web::web::{Path, Payload};
use actix_web::{post, web};
use brokerdeck_model::change::{ChangeReport, Outcome};
use brokerdeck_model::fault::Fault;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::message::{MessageAction, MessageImport, MessageSelection, SendMessage};
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, Capped, DryRun, read_body};
use crate::service::ChangeBrokers;

const MAX_UPLOAD_MEBIBYTES: usize = 64;

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .service(send_message)
        .service(import_messages)
        .service(move_messages)
        .service(retry_messages)
        .service(delete_messages)
        .service(expire_messages)
        .service(purge_messages);
}

/// Send a message to one queue
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), DryRun), request_body = SendMessage,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/messages/send")]
async fn send_message(
    call: Call<DryRun>,
    id: Path<ClusterId>,
    body: Body<SendMessage, MAX_UPLOAD_MEBIBYTES>,
) -> Reply {
    call.run(ChangeBrokers::send(*id, body.0), StatusCode::OK).await
}

/// Send the messages in a JSON Lines file
///
/// Each line is a `NewMessage`, or a line of an export. The whole file is checked before any is sent.
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), MessageImport),
    request_body(content = String, content_type = "application/x-ndjson"),
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/messages/import")]
async fn import_messages(call: Call<MessageImport>, id: Path<ClusterId>, payload: Payload) -> Reply {
    let file = read_body(payload, MAX_UPLOAD_MEBIBYTES).await?;
    let (queue, node) = (call.query.queue.clone(), call.query.node.clone());
    let import = web::block(move || ChangeBrokers::import(*id, queue, node, &file)).await;
    call.run(import.map_err(Fault::internal)?, StatusCode::OK).await
}

/// Move messages to another queue on their node
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), Capped), request_body = MessageSelection,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/messages/move")]
async fn move_messages(call: Call<Capped>, id: Path<ClusterId>, body: Body<MessageSelection>) -> Reply {
    call.run(ChangeBrokers::messages(*id, MessageAction::Move, body.0), StatusCode::OK).await
}

/// Return dead letters to the queues that they came from
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), Capped), request_body = MessageSelection,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/messages/retry")]
async fn retry_messages(call: Call<Capped>, id: Path<ClusterId>, body: Body<MessageSelection>) -> Reply {
    call.run(ChangeBrokers::messages(*id, MessageAction::Retry, body.0), StatusCode::OK).await
}

/// Delete messages
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), Capped), request_body = MessageSelection,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/messages/delete")]
async fn delete_messages(call: Call<Capped>, id: Path<ClusterId>, body: Body<MessageSelection>) -> Reply {
    call.run(ChangeBrokers::messages(*id, MessageAction::Delete, body.0), StatusCode::OK).await
}

/// Send messages to their queue's expiry address
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), Capped), request_body = MessageSelection,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/messages/expire")]
async fn expire_messages(call: Call<Capped>, id: Path<ClusterId>, body: Body<MessageSelection>) -> Reply {
    call.run(ChangeBrokers::messages(*id, MessageAction::Expire, body.0), StatusCode::OK).await
}

/// Delete every message of a queue
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), Capped), request_body = MessageSelection,
    responses((status = OK, body = Outcome<ChangeReport>)),
)]
#[post("/clusters/{id}/messages/purge")]
async fn purge_messages(call: Call<Capped>, id: Path<ClusterId>, body: Body<MessageSelection>) -> Reply {
    call.run(ChangeBrokers::messages(*id, MessageAction::Purge, body.0), StatusCode::OK).await
}
