//! The REST edge, and the OpenAPI document that is collected from its routes.

mod access;
mod alerts;
mod brokers;
mod captures;
mod channels;
mod clients;
mod clusters;
mod directory;
mod extract;
mod findings;
mod guard;
mod history;
mod message_changes;
mod messages;
mod openapi;
mod problem;
mod queues;
mod routing;
mod runs;
mod sampled;
mod sso;
mod system;
mod traces;

use actix_web::http::header::ALLOW;
use actix_web::middleware::from_fn;
use actix_web::{HttpRequest, ResponseError, web};
use brokerdeck_model::fault::{ErrorCode, Fault};
use brokerdeck_model::text::excerpt;
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

pub(crate) use self::extract::{Call, invalid};
pub(crate) use self::guard::{authenticate_token, envelope};
pub(crate) use self::openapi::Contract;
use self::problem::ApiError;
pub(crate) use self::problem::Reply;

const PREFIX: &str = "/api/v1";
/// The only routes that need no caller.
const PUBLIC_PATHS: [&str; 5] =
    ["/auth/login", "/auth/methods", "/auth/oidc/start", "/auth/oidc/callback", "/openapi.json"];

pub(crate) fn routes(config: &mut ServiceConfig) {
    let bad_id = |_, _: &HttpRequest| {
        ApiError::from(Fault::new(ErrorCode::NotFound, "An id is not a whole UUID.")).into()
    };
    let api = scope(PREFIX)
        .app_data(web::PathConfig::default().error_handler(bad_id))
        .configure(access::routes)
        .configure(sso::routes)
        .configure(directory::routes)
        .configure(alerts::routes)
        .configure(clusters::routes)
        .configure(brokers::routes)
        .configure(queues::routes)
        .configure(findings::routes)
        .configure(history::routes)
        .configure(messages::routes)
        .configure(message_changes::routes)
        .configure(runs::routes)
        .configure(captures::routes)
        .configure(traces::routes)
        .configure(routing::routes)
        .configure(clients::routes)
        .configure(sampled::routes)
        .configure(channels::routes)
        .configure(system::routes)
        .service(crate::sse::stream_signals)
        .map(|scope| scope.wrap(from_fn(guard::authenticate)));
    config.service(api);
}

pub(crate) async fn no_such_route(request: HttpRequest) -> Reply {
    let (method, path) = (request.method(), excerpt(request.path(), 200));
    let contract = request.app_data::<web::Data<Contract>>();
    let allowed = contract.map(|contract| contract.methods_at(request.path())).unwrap_or_default().join(", ");
    if allowed.is_empty() {
        let fault = Fault::new(ErrorCode::NotFound, format!("There is no route {method} {path}."));
        return Err(fault.advise(format!("{PREFIX}/openapi.json lists the routes.")).into());
    }
    let fault = Fault::new(ErrorCode::MethodNotAllowed, format!("{path} takes {allowed}, and not {method}."));
    let mut response = ApiError::from(fault).error_response();
    response.headers_mut().insert(ALLOW, allowed.try_into().map_err(Fault::internal)?);
    Ok(response)
}
