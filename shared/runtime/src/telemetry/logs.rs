//! The log, on standard error.

use std::fmt;
use std::io::IsTerminal;

use opentelemetry::Context;
use opentelemetry::trace::TraceContextExt;
use serde_json::{Map, Value};
use tracing::field::{Field, Visit};
use tracing::{Event, Level, Metadata, Subscriber};
use tracing_subscriber::filter::{LevelFilter, filter_fn};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::time::{FormatTime, SystemTime};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;
use tracing_subscriber::{EnvFilter, registry};

use super::spans::request_id;

const DEFAULT_FILTER: &str = "warn,deadpool=error,brokerdeck=info";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LogFormat {
    Text,
    Json,
}

/// It is filtered by `BROKERDECK_LOG`.
pub fn init_logging(format: LogFormat) {
    let wanted = parse_filter(&std::env::var("BROKERDECK_LOG").unwrap_or_default());
    let complaint = wanted.as_ref().err().cloned();
    let filter = wanted.unwrap_or_else(|_| DEFAULT_FILTER.into());
    // The exporters' debug lines hold their headers, and so the collector's credentials.
    let is_safe = filter_fn(|event| !is_from_sdk(event) || *event.level() <= Level::WARN);
    let (log, lines) = (
        registry().with(filter).with(is_safe),
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr),
    );
    match format {
        LogFormat::Text => {
            log.with(lines.with_target(false).with_ansi(std::io::stderr().is_terminal())).init()
        }
        LogFormat::Json => log.with(lines.event_format(JsonLine)).init(),
    }
    if let Some(complaint) = complaint {
        tracing::warn!("BROKERDECK_LOG is ignored: {complaint}. Write it as in `warn,brokerdeck=debug`");
    }
}

fn parse_filter(text: &str) -> Result<EnvFilter, String> {
    let text = text.to_lowercase().replace("warning", "warn").replace(' ', "");
    // Any other bare word would be read as a module, and silence all the rest.
    let is_understood = |part: &&str| {
        part.is_empty()
            || part.contains('=')
            || part.starts_with("brokerdeck")
            || part.parse::<LevelFilter>().is_ok()
    };
    if let Some(word) = text.split(',').find(|part| !is_understood(part)) {
        return Err(format!("`{word}` is no level"));
    }
    EnvFilter::try_new(if text.is_empty() { DEFAULT_FILTER } else { &text })
        .map_err(|error| error.to_string())
}

fn is_from_sdk(event: &Metadata) -> bool {
    event.target().starts_with("opentelemetry")
}

/// The stock JSON format knows nothing of traces.
struct JsonLine;

impl<S, N> FormatEvent<S, N> for JsonLine
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(&self, _: &FmtContext<'_, S, N>, mut out: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        let (mut line, mut timestamp) = (Fields::default(), String::new());
        SystemTime.format_time(&mut Writer::new(&mut timestamp))?;
        line.set("timestamp", timestamp);
        line.set("level", event.metadata().level().as_str());
        line.set("target", event.metadata().target());
        event.record(&mut line);
        // The SDK may log while it has the current context borrowed.
        if !is_from_sdk(event.metadata()) {
            line.set_ids(&Context::current());
        }
        writeln!(out, "{}", Value::Object(line.0))
    }
}

#[derive(Default)]
struct Fields(Map<String, Value>);

impl Fields {
    fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.0.insert(name.to_owned(), value.into());
    }

    fn set_ids(&mut self, context: &Context) {
        if let Some(id) = request_id(context) {
            self.set("request_id", id);
        }
        let span = context.span();
        if span.span_context().is_valid() {
            self.set("trace_id", span.span_context().trace_id().to_string());
            self.set("span_id", span.span_context().span_id().to_string());
        }
    }
}

impl Visit for Fields {
    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.set(field.name(), format!("{value:?}"));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.set(field.name(), value);
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.set(field.name(), value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.set(field.name(), value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.set(field.name(), value);
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.set(field.name(), value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_is_read_as_people_write_it_or_refused() {
        for (text, most) in [
            ("WARNING", Some(LevelFilter::WARN)),
            ("warn, brokerdeck=debug", Some(LevelFilter::DEBUG)),
            ("", Some(LevelFilter::INFO)),
            ("verbose", None),
            ("brokerdeck=loud", None),
        ] {
            assert_eq!(parse_filter(text).ok().and_then(|filter| filter.max_level_hint()), most, "{text}");
        }
    }
}
