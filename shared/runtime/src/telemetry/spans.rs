//! The trace and the request id of the work in hand.
//!
//! Spans are made only on purpose, and hold only what is set on them. They are apart from the log, so
//! neither a library nor an error's text can put a secret or a message into one.

use std::sync::{Arc, OnceLock};

use opentelemetry::propagation::{Extractor, TextMapPropagator};
pub use opentelemetry::trace::FutureExt;
use opentelemetry::trace::{SpanKind, TraceContextExt, Tracer};
use opentelemetry::{Context, KeyValue, global};
use opentelemetry_sdk::propagation::TraceContextPropagator;

use super::SCOPE;

/// Empty until the edge has checked the caller's id, or made one.
#[derive(Default)]
struct RequestId(OnceLock<Arc<str>>);

/// Starts the span of a request, in the caller's trace if its headers name one.
pub fn serve<'a>(header: impl Fn(&str) -> Option<&'a str>) -> Context {
    let parent = TraceContextPropagator::new().extract_with_context(&Context::new(), &Headers(&header));
    start(SpanKind::Server, &parent.with_value(RequestId::default()))
}

/// The span is named when it ends, since only then is it known that the route or method exists.
pub(super) fn start(kind: SpanKind, parent: &Context) -> Context {
    let tracer = global::tracer(SCOPE);
    parent.with_span(tracer.span_builder("request").with_kind(kind).start_with_context(&tracer, parent))
}

/// Gives the request in hand its id, for its span, its log lines and the calls that it makes.
pub fn identify_request(id: &str) {
    let context = Context::current();
    if context.get::<RequestId>().is_some_and(|known| known.0.set(id.into()).is_ok()) {
        context.span().set_attribute(KeyValue::new("brokerdeck.request_id", id.to_owned()));
    }
}

pub(super) fn request_id(context: &Context) -> Option<&str> {
    context.get::<RequestId>()?.0.get().map(AsRef::as_ref)
}

struct Headers<'h, 'a>(&'h dyn Fn(&str) -> Option<&'a str>);

impl Extractor for Headers<'_, '_> {
    fn get(&self, name: &str) -> Option<&str> {
        self.0(name)
    }

    fn keys(&self) -> Vec<&str> {
        vec!["traceparent", "tracestate"]
    }
}
