use actix_web::http::StatusCode;
use actix_web::http::header::ContentType;
use actix_web::web::{Data, Json, Path};
use actix_web::{HttpResponse, get, put};
use brokerdeck_model::audit::{AuditEntry, AuditFacets, AuditQuery};
use brokerdeck_model::change::Outcome;
use brokerdeck_model::page::Page;
use brokerdeck_model::settings::{Setting, SettingValue};
use brokerdeck_model::status::Status;
use utoipa_actix_web::service_config::ServiceConfig;

use super::extract::{Body, Call, DryRun};
use super::{Contract, Reply};
use crate::service::PutSetting;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(list_settings).service(put_setting).service(get_openapi);
    config.service(list_audit).service(get_audit_facets).service(get_status);
}

/// Show the workers, who owns each cluster, and the settings in force
#[utoipa::path(tag = "system", responses((status = OK, body = Status)))]
#[get("/status")]
async fn get_status(call: Call) -> Reply<Json<Status>> {
    Ok(Json(call.services.status(&call.context).await?))
}

/// List the run-time settings
#[utoipa::path(tag = "system", responses((status = OK, body = Page<Setting>)))]
#[get("/settings")]
async fn list_settings(call: Call) -> Reply<Json<Page<Setting>>> {
    Ok(Json(call.services.setting_list(&call.context).await?))
}

/// Change a setting, with no restart
#[utoipa::path(tag = "system", params(DryRun), request_body = SettingValue, responses((status = OK, body = Outcome<Setting>)))]
#[put("/settings/{key}")]
async fn put_setting(call: Call<DryRun>, key: Path<String>, body: Body<SettingValue>) -> Reply {
    call.run(PutSetting { key: key.into_inner(), value: body.0 }, StatusCode::OK).await
}

/// List the audit trail, newest first
#[utoipa::path(tag = "system", params(AuditQuery), responses((status = OK, body = Page<AuditEntry>)))]
#[get("/audit")]
async fn list_audit(call: Call<AuditQuery>) -> Reply<Json<Page<AuditEntry>>> {
    Ok(Json(call.services.audit_list(&call.context, &call.query).await?))
}

/// List the users and actions in the recent audit trail
#[utoipa::path(tag = "system", responses((status = OK, body = AuditFacets)))]
#[get("/audit/facets")]
async fn get_audit_facets(call: Call) -> Reply<Json<AuditFacets>> {
    Ok(Json(call.services.audit_facets(&call.context).await?))
}

/// Show this document
#[utoipa::path(tag = "system", responses((status = OK, body = Object)))]
#[get("/openapi.json")]
async fn get_openapi(document: Data<Contract>) -> HttpResponse {
    HttpResponse::Ok().content_type(ContentType::json()).body(document.json.clone())
}
