use actix_web::http::StatusCode;
use actix_web::web::{Json, Path};
use actix_web::{delete, get, post, put};
use brokerdeck_model::alert::{
    Alert, AlertHistoryQuery, AlertPage, AlertQuery, AlertRule, AlertSelection, NewSilence, RuleDefinition,
    RulePreview, RulePreviewQuery, Silence,
};
use brokerdeck_model::change::{Outcome, Preview};
use brokerdeck_model::id::{AlertRuleId, ClusterId, SilenceId};
use brokerdeck_model::page::Page;
use utoipa_actix_web::service_config::ServiceConfig;

use super::Reply;
use super::extract::{Body, Call, DryRun};
use crate::service::{AcknowledgeAlerts, CreateSilence, DeleteAlertRule, EndSilence, PutAlertRule};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(list_alerts).service(list_alert_history);
    config.service(acknowledge_alerts).service(unacknowledge_alerts);
    config.service(list_alert_rules).service(create_alert_rule).service(replace_alert_rule);
    config.service(delete_alert_rule).service(preview_alert_rule);
    config.service(list_silences).service(create_silence).service(end_silence);
}

/// List the alerts that are firing or pending, worst first
#[utoipa::path(tag = "alerts", params(AlertQuery), responses((status = OK, body = AlertPage)))]
#[get("/alerts")]
async fn list_alerts(call: Call<AlertQuery>) -> Reply<Json<AlertPage>> {
    Ok(Json(call.services.alert_list(&call.context, &call.query).await?))
}

/// List the alerts that have ended, latest first
#[utoipa::path(tag = "alerts", params(AlertHistoryQuery), responses((status = OK, body = Page<Alert>)))]
#[get("/alerts/history")]
async fn list_alert_history(call: Call<AlertHistoryQuery>) -> Reply<Json<Page<Alert>>> {
    Ok(Json(call.services.alert_history(&call.context, &call.query).await?))
}

/// Acknowledge alerts, which stops their reminders
#[utoipa::path(
    tag = "alerts", params(("id" = ClusterId, Path), DryRun), request_body = AlertSelection,
    responses((status = OK, body = Outcome<Page<Alert>>)),
)]
#[post("/clusters/{id}/alerts/acknowledge")]
async fn acknowledge_alerts(call: Call<DryRun>, id: Path<ClusterId>, body: Body<AlertSelection>) -> Reply {
    call.run(AcknowledgeAlerts { cluster: *id, selection: body.0, is_undo: false }, StatusCode::OK).await
}

/// Take an acknowledgement back
#[utoipa::path(
    tag = "alerts", params(("id" = ClusterId, Path), DryRun), request_body = AlertSelection,
    responses((status = OK, body = Outcome<Page<Alert>>)),
)]
#[post("/clusters/{id}/alerts/unacknowledge")]
async fn unacknowledge_alerts(call: Call<DryRun>, id: Path<ClusterId>, body: Body<AlertSelection>) -> Reply {
    call.run(AcknowledgeAlerts { cluster: *id, selection: body.0, is_undo: true }, StatusCode::OK).await
}

/// List alert rules
#[utoipa::path(tag = "alerts", responses((status = OK, body = Page<AlertRule>)))]
#[get("/alerts/rules")]
async fn list_alert_rules(call: Call) -> Reply<Json<Page<AlertRule>>> {
    Ok(Json(call.services.alert_rule_list(&call.context).await?))
}

/// Create an alert rule
#[utoipa::path(
    tag = "alerts", params(DryRun), request_body = RuleDefinition,
    responses((status = CREATED, body = AlertRule), (status = OK, body = Preview)),
)]
#[post("/alerts/rules")]
async fn create_alert_rule(call: Call<DryRun>, body: Body<RuleDefinition>) -> Reply {
    call.run(PutAlertRule { id: None, definition: body.0 }, StatusCode::CREATED).await
}

/// Replace an alert rule's definition
#[utoipa::path(
    tag = "alerts", params(("id" = AlertRuleId, Path), DryRun), request_body = RuleDefinition,
    responses((status = OK, body = Outcome<AlertRule>)),
)]
#[put("/alerts/rules/{id}")]
async fn replace_alert_rule(call: Call<DryRun>, id: Path<AlertRuleId>, body: Body<RuleDefinition>) -> Reply {
    call.run(PutAlertRule { id: Some(*id), definition: body.0 }, StatusCode::OK).await
}

/// Delete an alert rule, and end its alerts
#[utoipa::path(
    tag = "alerts", params(("id" = AlertRuleId, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[delete("/alerts/rules/{id}")]
async fn delete_alert_rule(call: Call<DryRun>, id: Path<AlertRuleId>) -> Reply {
    let command = DeleteAlertRule::of(&call.services, &call.context, *id).await;
    call.run(command, StatusCode::NO_CONTENT).await
}

/// Show what a rule, saved or not, would match now
#[utoipa::path(tag = "alerts", params(RulePreviewQuery), responses((status = OK, body = RulePreview)))]
#[get("/alerts/preview")]
async fn preview_alert_rule(call: Call<RulePreviewQuery>) -> Reply<Json<RulePreview>> {
    Ok(Json(call.services.alert_rule_preview(&call.context, &call.query).await?))
}

/// List the silences in force, and the last 100 that ended
#[utoipa::path(tag = "alerts", responses((status = OK, body = Page<Silence>)))]
#[get("/alerts/silences")]
async fn list_silences(call: Call) -> Reply<Json<Page<Silence>>> {
    Ok(Json(call.services.silence_list(&call.context).await?))
}

/// Hold back notifications for a while
#[utoipa::path(
    tag = "alerts", params(DryRun), request_body = NewSilence,
    responses((status = CREATED, body = Silence), (status = OK, body = Preview)),
)]
#[post("/alerts/silences")]
async fn create_silence(call: Call<DryRun>, body: Body<NewSilence>) -> Reply {
    call.run(CreateSilence(body.0), StatusCode::CREATED).await
}

/// End a silence now
#[utoipa::path(
    tag = "alerts", params(("id" = SilenceId, Path), DryRun),
    responses((status = NO_CONTENT), (status = OK, body = Preview)),
)]
#[delete("/alerts/silences/{id}")]
async fn end_silence(call: Call<DryRun>, id: Path<SilenceId>) -> Reply {
    let command = EndSilence::of(&call.services, &call.context, *id).await;
    call.run(command, StatusCode::NO_CONTENT).await
}
