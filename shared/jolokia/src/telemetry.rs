//! The span and the figures of a call to a broker.
//!
//! A span names operations but not their MBeans or arguments, which hold filters and message bodies.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

use brokerdeck_model::broker::BrokerUrl;
use brokerdeck_model::fault::Fault;
use opentelemetry::metrics::{Counter, Histogram};
use opentelemetry::trace::{FutureExt, SpanKind, Status, TraceContextExt, Tracer};
use opentelemetry::{Context, KeyValue, global};

use crate::limiter::Priority;
use crate::request::Request;

const SCOPE: &str = "brokerdeck";

static CALLS: LazyLock<Counter<u64>> = LazyLock::new(|| {
    let meter = global::meter(SCOPE);
    meter.u64_counter("brokerdeck.broker.calls").with_description("HTTP calls made to brokers").build()
});

static WAITS: LazyLock<Histogram<f64>> = LazyLock::new(|| {
    (global::meter(SCOPE).f64_histogram("brokerdeck.broker.call.wait"))
        .with_description("Time that a call waited for its slot under the broker's ceiling")
        .with_unit("s")
        .with_boundaries(vec![0.01, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0])
        .build()
});

pub(crate) fn count_call(was_answered: bool) {
    CALLS.add(1, &[KeyValue::new("outcome", if was_answered { "answered" } else { "failed" })]);
}

pub(crate) fn record_wait(priority: Priority, wait: Duration) {
    let priority = match priority {
        Priority::HaPoll => "ha",
        Priority::Interactive | Priority::Inspection => "read",
        Priority::Scrape => "scrape",
        Priority::Change => "change",
    };
    WAITS.record(wait.as_secs_f64(), &[KeyValue::new("priority", priority)]);
    Context::current()
        .span()
        .set_attribute(KeyValue::new("brokerdeck.slot_wait_seconds", wait.as_secs_f64()));
}

/// Polling belongs to no request and has no span: its traces would bury the rest.
pub(crate) async fn traced<T>(
    url: &BrokerUrl,
    requests: &[Request],
    call: impl Future<Output = Result<T, Fault>>,
) -> Result<T, Fault> {
    let parent = Context::current();
    if !parent.span().is_recording() {
        return call.await;
    }
    let operations = Vec::from_iter(BTreeSet::from_iter(requests.iter().map(operation)));
    let tracer = global::tracer(SCOPE);
    let span = tracer.span_builder("jolokia").with_kind(SpanKind::Client).with_attributes([
        KeyValue::new("server.address", url.host().to_owned()),
        KeyValue::new("server.port", i64::from(url.port())),
        KeyValue::new("jolokia.operations", operations.join(",")),
        KeyValue::new("jolokia.requests", requests.len() as i64),
    ]);
    let context = parent.with_span(span.start_with_context(&tracer, &parent));
    let result = call.with_context(context.clone()).await;
    if let Err(fault) = &result {
        context.span().set_status(Status::error(fault.code.name()));
    }
    context.span().end();
    result
}

fn operation(request: &Request) -> &'static str {
    match request {
        Request::Search { .. } => "search",
        Request::Read { .. } | Request::ReadPart { .. } => "read",
        Request::Exec { operation, .. } => operation.split('(').next().unwrap_or(operation),
    }
}
