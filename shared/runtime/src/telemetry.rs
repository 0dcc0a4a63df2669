//! Logs and metrics.

use std::io::IsTerminal;

use opentelemetry_sdk::metrics::SdkMeterProvider;
use prometheus::{Registry, TextEncoder};
use tracing_subscriber::EnvFilter;

const DEFAULT_LOG_FILTER: &str = "warn,deadpool=error,brokerdeck=info";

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

pub struct Metrics(Registry);

impl Metrics {
    /// Only instruments that are made after this are recorded.
    pub fn install() -> std::io::Result<Self> {
        let registry = Registry::new();
        let exporter = opentelemetry_prometheus::exporter()
            .with_registry(registry.clone())
            .without_target_info()
            .scope_info_enabled(false);
        let exporter = exporter.build().map_err(std::io::Error::other)?;
        opentelemetry::global::set_meter_provider(SdkMeterProvider::builder().with_reader(exporter).build());
        Ok(Self(registry))
    }

    /// In Prometheus's text format.
    pub fn render(&self) -> prometheus::Result<String> {
        TextEncoder::new().encode_to_string(&self.0.gather())
    }
}
