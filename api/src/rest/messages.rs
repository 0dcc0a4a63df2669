use actix_web::http::header::ContentDisposition;
use actix_web::web::{Bytes, Json, Path};
use actix_web::{HttpResponse, get};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::message::{
    DeadLetterQuery, DeadLetters, Message, MessageExport, MessageLookup, MessagePage, MessageQuery,
};
use futures_util::TryStreamExt;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{Call, Reply};

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .service(list_messages)
        .service(get_message)
        .service(download_body)
        .service(export_messages)
        .service(list_dead_letters);
}

/// Browse a queue's messages
///
/// It changes nothing on the queue.
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), MessageQuery),
    responses((status = OK, body = MessagePage)),
)]
#[get("/clusters/{id}/messages")]
async fn list_messages(call: Call<MessageQuery>, id: Path<ClusterId>) -> Reply<Json<MessagePage>> {
    Ok(Json(call.services.message_list(&call.context, *id, call.query).await?))
}

/// Read one ready message
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), MessageLookup),
    responses((status = OK, body = Message)),
)]
#[get("/clusters/{id}/messages/detail")]
async fn get_message(call: Call<MessageLookup>, id: Path<ClusterId>) -> Reply<Json<Message>> {
    Ok(Json(call.services.message_get(&call.context, *id, call.query).await?))
}

/// Download a message's body
///
/// Text is given as UTF-8. A body that cannot be read whole is refused.
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), MessageLookup),
    responses((status = OK, content_type = "application/octet-stream", body = String)),
)]
#[get("/clusters/{id}/messages/body")]
async fn download_body(call: Call<MessageLookup>, id: Path<ClusterId>) -> Reply {
    let message = call.services.message_get(&call.context, *id, call.query).await?;
    let file = ContentDisposition::attachment(format!("message-{}", message.id));
    Ok(HttpResponse::Ok()
        .content_type("application/octet-stream")
        .insert_header(file)
        .body(message.body_bytes()?))
}

/// Export a queue's ready messages as JSON Lines
///
/// Each line is a `Message`. If a node fails part of the way through, the connection is cut.
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), MessageExport),
    responses((status = OK, content_type = "application/x-ndjson", body = String)),
)]
#[get("/clusters/{id}/messages/export")]
async fn export_messages(call: Call<MessageExport>, id: Path<ClusterId>) -> Reply {
    let file = ContentDisposition::attachment(file_name(&call.query.queue));
    let lines = call.services.into_inner().message_export(call.context, *id, call.query).await?;
    Ok(HttpResponse::Ok()
        .content_type("application/x-ndjson")
        .insert_header(file)
        .streaming(lines.map_ok(Bytes::from)))
}

/// List dead-letter queues, with their messages grouped by origin
#[utoipa::path(
    tag = "messages", params(("id" = ClusterId, Path), DeadLetterQuery),
    responses((status = OK, body = DeadLetters)),
)]
#[get("/clusters/{id}/dlq")]
async fn list_dead_letters(call: Call<DeadLetterQuery>, id: Path<ClusterId>) -> Reply<Json<DeadLetters>> {
    Ok(Json(call.services.dead_letter_list(&call.context, *id, &call.query).await?))
}

fn file_name(queue: &str) -> String {
    let safe = queue
        .chars()
        .take(100)
        .map(|sign| if sign.is_ascii_alphanumeric() || ".-".contains(sign) { sign } else { '_' });
    format!("{}.jsonl", String::from_iter(safe).trim_start_matches('.'))
}
