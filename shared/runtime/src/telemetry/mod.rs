//! Logs, metrics and traces. They are always collected, and leave the process only if asked for:
//! by a scrape of the metrics port, or by the `OTEL_*` variables.

pub mod figures;
pub mod grpc;
mod logs;
mod otlp;
pub mod spans;

use std::sync::LazyLock;
use std::time::Duration;

use opentelemetry::global;
use opentelemetry::metrics::{Counter, Histogram, MeterProvider};
use opentelemetry_sdk::metrics::{SdkMeterProvider, Temporality};
use opentelemetry_sdk::trace::SdkTracerProvider;
use prometheus::{Registry, TextEncoder};
use tokio::sync::mpsc;
use tokio::time::timeout;

use self::figures::{Figure, Observation};
pub use self::logs::{LogFormat, init_logging};
pub use self::otlp::ConfigError;

const SCOPE: &str = "brokerdeck";
/// How long a collector that does not answer may hold up an exit.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);
const DURATION_BUCKETS: [f64; 9] = [0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 30.0];

const BUILD: Figure = Figure::gauge("brokerdeck.build.info", "Always 1; gives the version and the role");

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::new);

pub struct Telemetry {
    tracer: SdkTracerProvider,
    meters: Vec<SdkMeterProvider>,
    _build: Observation,
}

impl Telemetry {
    /// Once in a process, and before any instrument is made, since earlier ones record nothing.
    pub fn start(role: &'static str) -> Result<Self, ConfigError> {
        let resource = otlp::resource(role);
        // Without an exporter it still gives the ids that join the logs of two processes.
        let mut tracer = SdkTracerProvider::builder().with_resource(resource.clone());
        if let Some(exporter) = otlp::span_exporter()? {
            tracer = tracer.with_batch_exporter(exporter);
        }
        let tracer = tracer.build();
        global::set_tracer_provider(tracer.clone());

        let scraped = opentelemetry_prometheus::exporter()
            .with_registry(REGISTRY.clone())
            .without_target_info()
            .scope_info_enabled(false)
            .build()
            .map_err(|error| ConfigError(error.to_string()))?;
        let builder = || SdkMeterProvider::builder().with_resource(resource.clone());
        let (mut instruments, mut meters) = (builder().with_reader(scraped), Vec::new());
        if let Some(exporter) = otlp::metric_exporter(None)? {
            instruments = instruments.with_periodic_exporter(exporter);
        }
        // Figures have a provider of their own, since a scrape reads them without the SDK. As a delta,
        // a broker's whole count would be reported again by each new owner.
        if let Some(exporter) = otlp::metric_exporter(Some(Temporality::Cumulative))? {
            let provider = builder().with_periodic_exporter(exporter).build();
            figures::push_through(provider.meter(SCOPE));
            meters.push(provider);
        }
        let instruments = instruments.build();
        global::set_meter_provider(instruments.clone());
        meters.push(instruments);

        let labels = [("version", env!("CARGO_PKG_VERSION")), ("role", role)];
        let build = figures::observe(&[BUILD], move |sheet| sheet.put(&BUILD, &labels, 1.0));
        Ok(Self { tracer, meters, _build: build })
    }

    /// Sends what is buffered. The SDK blocks for that, so each part gets a thread that can be left behind.
    pub async fn flush(self) {
        let (running, mut all_ended) = mpsc::channel::<()>(1);
        let in_thread = |stop: Box<dyn FnOnce() + Send>| {
            let running = running.clone();
            std::thread::Builder::new().spawn(move || (stop(), drop(running))).ok();
        };
        in_thread(Box::new(move || drop(self.tracer.shutdown())));
        for meter in self.meters {
            in_thread(Box::new(move || drop(meter.shutdown())));
        }
        drop(running);
        if timeout(FLUSH_TIMEOUT, all_ended.recv()).await.is_err() {
            tracing::warn!("the OTLP collector did not take the last traces and metrics in time");
        }
    }
}

/// Every metric, in Prometheus's text format. It blocks.
pub fn render() -> prometheus::Result<String> {
    let mut text = TextEncoder::new().encode_to_string(&REGISTRY.gather())?;
    figures::render(&mut text);
    Ok(text)
}

pub fn counter(name: &'static str, help: &'static str) -> Counter<u64> {
    global::meter(SCOPE).u64_counter(name).with_description(help).build()
}

pub fn durations(name: &'static str, help: &'static str) -> Histogram<f64> {
    (global::meter(SCOPE).f64_histogram(name).with_description(help))
        .with_unit("s")
        .with_boundaries(DURATION_BUCKETS.into())
        .build()
}
