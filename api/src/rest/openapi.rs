//! The OpenAPI document. A copy is committed, so that a change to the contract shows in review.

use actix_web::App;
use actix_web::dev::ResourceDef;
use actix_web::web::Bytes;
use utoipa::OpenApi;
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, RefOr, ResponseBuilder};
use utoipa_actix_web::AppExt;

use super::guard::SESSION_COOKIE;
use super::problem::{PROBLEM_JSON, ProblemDocument};
use super::{PREFIX, PUBLIC_PATHS};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Brokerdeck",
        description = "One API for every Apache ActiveMQ Artemis cluster that a team runs.",
        license(name = "Apache-2.0", identifier = "Apache-2.0"),
    ),
    components(schemas(ProblemDocument)),
    security(("token" = []), ("session" = [])),
)]
struct Base;

pub(crate) struct Contract {
    pub(super) json: Bytes,
    routes: Vec<(ResourceDef, &'static str)>,
}

impl Contract {
    pub fn new() -> serde_json::Result<Self> {
        let (_, mut document) =
            App::new().into_utoipa_app().openapi(Base::openapi()).configure(super::routes).split_for_parts();
        let components = document.components.get_or_insert_default();
        components.add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
        components.add_security_scheme(
            "session",
            SecurityScheme::ApiKey(ApiKey::Cookie(ApiKeyValue::new(SESSION_COOKIE))),
        );

        let content = Content::new(Some(Ref::from_schema_name("ProblemDocument")));
        let problem = ResponseBuilder::new()
            .description("A problem, with a stable code")
            .content(PROBLEM_JSON, content)
            .build();
        let mut routes = Vec::new();
        for (path, item) in &mut document.paths.paths {
            let is_public = path.strip_prefix(PREFIX).is_some_and(|path| PUBLIC_PATHS.contains(&path));
            let operations =
                [&mut item.get, &mut item.post, &mut item.put, &mut item.patch, &mut item.delete];
            for (method, operation) in ["GET", "POST", "PUT", "PATCH", "DELETE"].into_iter().zip(operations) {
                let Some(operation) = operation else { continue };
                routes.push((ResourceDef::new(path), method));
                for (status, response) in &mut operation.responses.responses {
                    if let RefOr::T(response) = response {
                        response.description = meaning(status).into();
                    }
                }
                operation.responses.responses.insert("default".into(), problem.clone().into());
                operation.security = is_public.then(Vec::new);
            }
        }
        Ok(Self { json: (document.to_pretty_json()? + "\n").into(), routes })
    }

    pub(super) fn methods_at(&self, path: &str) -> Vec<&'static str> {
        self.routes.iter().filter(|(route, _)| route.is_match(path)).map(|(_, method)| *method).collect()
    }
}

fn meaning(status: &str) -> &'static str {
    match status {
        "201" => "Created",
        "204" => "Done",
        "303" => "A redirect, for a browser",
        _ => "The result, or the preview of a dry run",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_document_is_current() {
        let (path, current) =
            (concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.json"), Contract::new().unwrap().json);
        if std::env::var_os("UPDATE_OPENAPI").is_some() {
            std::fs::write(path, &current).unwrap();
        }
        assert!(
            std::fs::read(path).unwrap() == current,
            "api/openapi.json is out of date: run `make openapi`"
        );
    }

    #[test]
    fn every_placeholder_in_a_path_is_declared() {
        let document: serde_json::Value = serde_json::from_slice(&Contract::new().unwrap().json).unwrap();
        for (path, operations) in document["paths"].as_object().unwrap() {
            for operation in operations.as_object().unwrap().values() {
                let parameters = operation["parameters"].as_array().into_iter().flatten();
                let declared = parameters.filter(|parameter| parameter["in"] == "path").count();
                assert_eq!(declared, path.matches('{').count(), "{path}");
            }
        }
    }
}
