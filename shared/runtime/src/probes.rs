//! The metrics port: `/livez`, `/readyz` and `/metrics`.

use std::net::TcpListener;
use std::pin::Pin;
use std::sync::Arc;

use actix_web::{App, HttpResponse, HttpServer, web};
use tokio_util::sync::CancellationToken;

use crate::telemetry;

/// Gives why the process is not ready.
pub type Readiness = Arc<dyn Fn() -> Pin<Box<dyn Future<Output = Result<(), &'static str>>>> + Send + Sync>;

pub fn server(
    listener: TcpListener,
    readiness: Readiness,
    stop: CancellationToken,
) -> std::io::Result<impl Future<Output = std::io::Result<()>>> {
    let app = move || {
        App::new()
            .app_data(web::Data::new(readiness.clone()))
            .route("/livez", web::get().to(async || "ok\n"))
            .route("/readyz", web::get().to(ready))
            .route("/metrics", web::get().to(scrape))
    };
    let server = HttpServer::new(app).workers(1).shutdown_timeout(1).shutdown_signal(stop.cancelled_owned());
    Ok(server.listen(listener)?.run())
}

async fn ready(readiness: web::Data<Readiness>) -> HttpResponse {
    match readiness().await {
        Ok(()) => HttpResponse::Ok().body("ok\n"),
        Err(why) => HttpResponse::ServiceUnavailable().body(format!("{why}\n")),
    }
}

/// Off the port's one thread, so that a large scrape never delays a probe.
async fn scrape() -> actix_web::Result<HttpResponse> {
    Ok(match web::block(telemetry::render).await? {
        Ok(text) => HttpResponse::Ok().content_type(prometheus::TEXT_FORMAT).body(text),
        Err(error) => HttpResponse::InternalServerError().body(error.to_string()),
    })
}
