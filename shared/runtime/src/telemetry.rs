//! Logs, and the metrics port with its probes.

use std::io::IsTerminal;
use std::net::TcpListener;
use std::pin::Pin;
use std::sync::Arc;

use actix_web::{App, HttpResponse, HttpServer, web};
use opentelemetry_sdk::metrics::SdkMeterProvider;
use prometheus::{Registry, TextEncoder};
use tokio_util::sync::CancellationToken;
use tracing_subscriber::EnvFilter;

const DEFAULT_LOG_FILTER: &str = "warn,deadpool=error,brokerdeck=info";

pub type Readiness = Arc<dyn Fn() -> Pin<Box<dyn Future<Output = bool>>> + Send + Sync>;

/// Logs go to standard error, filtered by `BROKERDECK_LOG`.
pub fn init_logging() {
    let filter = EnvFilter::try_from_env("BROKERDECK_LOG").unwrap_or_else(|_| DEFAULT_LOG_FILTER.into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_target(false)
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .init();
}

/// Starts collecting at once, so that instruments made later are recorded. The future serves
/// `/livez`, `/readyz` and `/metrics` until `shutdown`.
pub fn metrics_server(
    listener: TcpListener,
    is_ready: Readiness,
    shutdown: CancellationToken,
) -> std::io::Result<impl Future<Output = std::io::Result<()>>> {
    let registry = Registry::new();
    let exporter = opentelemetry_prometheus::exporter()
        .with_registry(registry.clone())
        .without_target_info()
        .scope_info_enabled(false);
    let exporter = exporter.build().map_err(std::io::Error::other)?;
    opentelemetry::global::set_meter_provider(SdkMeterProvider::builder().with_reader(exporter).build());

    let app = move || {
        App::new()
            .app_data(web::Data::new(registry.clone()))
            .app_data(web::Data::new(is_ready.clone()))
            .route("/livez", web::get().to(async || "ok\n"))
            .route("/readyz", web::get().to(ready))
            .route("/metrics", web::get().to(metrics))
    };
    let server =
        HttpServer::new(app).workers(1).shutdown_timeout(1).shutdown_signal(shutdown.cancelled_owned());
    Ok(server.listen(listener)?.run())
}

async fn ready(is_ready: web::Data<Readiness>) -> HttpResponse {
    if is_ready().await {
        HttpResponse::Ok().body("ok\n")
    } else {
        HttpResponse::ServiceUnavailable().body("the database cannot be reached\n")
    }
}

async fn metrics(registry: web::Data<Registry>) -> HttpResponse {
    match TextEncoder::new().encode_to_string(&registry.gather()) {
        Ok(text) => HttpResponse::Ok().content_type(prometheus::TEXT_FORMAT).body(text),
        Err(error) => HttpResponse::InternalServerError().body(error.to_string()),
    }
}
