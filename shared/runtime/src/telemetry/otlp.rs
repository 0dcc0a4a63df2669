//! Which OTLP exporters the standard variables ask for. The SDK itself reads the rest of them: endpoints,
//! headers, time-outs, the sampler and the intervals.

use opentelemetry::{Key, KeyValue};
use opentelemetry_otlp::tonic_types::transport::ClientTlsConfig;
use opentelemetry_otlp::{
    ExporterBuildError, MetricExporter, Protocol, SpanExporter, WithExportConfig, WithTonicConfig,
};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::metrics::Temporality;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(pub(super) String);

impl From<ExporterBuildError> for ConfigError {
    fn from(error: ExporterBuildError) -> Self {
        Self(format!("cannot export over OTLP: {error}"))
    }
}

#[derive(Debug, PartialEq)]
enum Transport {
    Http(Protocol),
    Grpc { may_use_tls: bool },
}

pub(super) fn span_exporter() -> Result<Option<SpanExporter>, ConfigError> {
    let Some(transport) = transport("TRACES", variable)? else { return Ok(None) };
    let builder = SpanExporter::builder();
    Ok(Some(match transport {
        Transport::Http(protocol) => builder.with_http().with_protocol(protocol).build()?,
        Transport::Grpc { may_use_tls } => builder.with_tonic().with_tls_config(tls(may_use_tls)).build()?,
    }))
}

pub(super) fn metric_exporter(
    temporality: Option<Temporality>,
) -> Result<Option<MetricExporter>, ConfigError> {
    let Some(transport) = transport("METRICS", variable)? else { return Ok(None) };
    let builder =
        temporality.into_iter().fold(MetricExporter::builder(), |builder, it| builder.with_temporality(it));
    Ok(Some(match transport {
        Transport::Http(protocol) => builder.with_http().with_protocol(protocol).build()?,
        Transport::Grpc { may_use_tls } => builder.with_tonic().with_tls_config(tls(may_use_tls)).build()?,
    }))
}

/// Left to itself, the gRPC exporter trusts no authority at all. Loading them fails on a host that has none.
fn tls(may_use_tls: bool) -> ClientTlsConfig {
    if may_use_tls { ClientTlsConfig::new().with_native_roots() } else { ClientTlsConfig::new() }
}

/// What the variables say wins over these defaults.
pub(super) fn resource(role: &str) -> Resource {
    let given = Resource::builder().build();
    let is_missing = |default: &KeyValue| {
        given.get(&default.key).is_none_or(|value| value.as_str().starts_with("unknown_service"))
    };
    let name = if role == "serve" { "brokerdeck".to_owned() } else { format!("brokerdeck-{role}") };
    let defaults = [
        ("service.name", name),
        ("service.version", env!("CARGO_PKG_VERSION").to_owned()),
        ("service.instance.id", format!("{:016x}", fastrand::u64(..))),
    ];
    let defaults = defaults.map(|(key, value)| KeyValue::new(Key::from_static_str(key), value));
    Resource::builder().with_attributes(defaults.into_iter().filter(is_missing)).build()
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok()
}

/// `None` if this signal is not exported.
fn transport(signal: &str, read: impl Fn(&str) -> Option<String>) -> Result<Option<Transport>, ConfigError> {
    let get = |name: String| {
        let value = read(&name)?.trim().to_ascii_lowercase();
        (!value.is_empty()).then_some((name, value))
    };
    let option = |name: &str| {
        get(format!("OTEL_EXPORTER_OTLP_{signal}_{name}"))
            .or_else(|| get(format!("OTEL_EXPORTER_OTLP_{name}")))
    };
    let refusal = |name: &str, allowed: &str| Err(ConfigError(format!("{name} must be {allowed}")));
    if get("OTEL_SDK_DISABLED".into()).is_some_and(|(_, value)| value == "true") {
        return Ok(None);
    }
    let endpoint = option("ENDPOINT");
    let is_on = match get(format!("OTEL_{signal}_EXPORTER")) {
        None => endpoint.is_some(),
        Some((name, list)) => {
            let mut exporters = list.split(',').map(str::trim);
            // The metrics port serves Prometheus whatever this says.
            let is_known = |it| matches!((it, signal), ("otlp" | "none", _) | ("prometheus", "METRICS"));
            if !exporters.clone().all(is_known) {
                return refusal(&name, "otlp or none");
            }
            exporters.any(|exporter| exporter == "otlp")
        }
    };
    if !is_on {
        return Ok(None);
    }
    let is_http = |url: &str| url.starts_with("http://");
    let protocol = match option("PROTOCOL").as_ref().map(|(name, value)| (name, value.as_str())) {
        // The standard's default, which is not the library's.
        None | Some((_, "http/protobuf")) => Protocol::HttpBinary,
        Some((_, "http/json")) => Protocol::HttpJson,
        Some((_, "grpc")) => {
            return Ok(Some(Transport::Grpc {
                may_use_tls: endpoint.is_some_and(|(_, url)| !is_http(&url)),
            }));
        }
        Some((name, _)) => return refusal(name, "http/protobuf, http/json or grpc"),
    };
    match endpoint {
        Some((name, url)) if !is_http(&url) && !url.starts_with("https://") => {
            refusal(&name, "a URL that starts with http:// or https://")
        }
        _ => Ok(Some(Transport::Http(protocol))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes `NAME=value` pairs, without `OTEL_` and with `~` for `EXPORTER_OTLP_`.
    fn traces(given: &str) -> Result<Option<Transport>, ConfigError> {
        let given = given.replace('~', "EXPORTER_OTLP_");
        let pairs = given.split(' ').filter_map(|pair| pair.split_once('='));
        transport("TRACES", |name| Some(pairs.clone().find(|(key, _)| *key == &name[5..])?.1.to_owned()))
    }

    #[test]
    fn export_is_off_unless_asked_for() {
        for given in [
            "",
            "~ENDPOINT= ~PROTOCOL=grpc",
            "~METRICS_ENDPOINT=http://c",
            "~ENDPOINT=http://c TRACES_EXPORTER=none",
            "~ENDPOINT=http://c SDK_DISABLED=TRUE",
        ] {
            assert_eq!(traces(given), Ok(None), "{given}");
        }
    }

    #[test]
    fn a_signals_own_variable_wins_and_protobuf_is_the_default() {
        for (given, expected) in [
            ("TRACES_EXPORTER=otlp", Transport::Http(Protocol::HttpBinary)),
            (
                "~ENDPOINT=http://c ~PROTOCOL=grpc ~TRACES_PROTOCOL=http/json",
                Transport::Http(Protocol::HttpJson),
            ),
            ("~TRACES_ENDPOINT=http://c ~PROTOCOL=grpc", Transport::Grpc { may_use_tls: false }),
            ("~ENDPOINT=c:4317 ~PROTOCOL=grpc", Transport::Grpc { may_use_tls: true }),
        ] {
            assert_eq!(traces(given), Ok(Some(expected)), "{given}");
        }
    }

    #[test]
    fn a_mistake_names_its_variable() {
        for (given, name) in [
            ("TRACES_EXPORTER=zipkin", "OTEL_TRACES_EXPORTER"),
            ("~ENDPOINT=c:4318", "OTEL_EXPORTER_OTLP_ENDPOINT"),
            ("~ENDPOINT=http://c ~PROTOCOL=http", "OTEL_EXPORTER_OTLP_PROTOCOL"),
        ] {
            assert!(traces(given).unwrap_err().0.starts_with(name), "{given}");
        }
    }
}
