//! Traces and times unary gRPC calls, on either side, and carries the trace and request id between them.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::task::{self, Poll};
use std::time::Instant;

use opentelemetry::metrics::Histogram;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{FutureExt, SpanKind, Status, TraceContextExt};
use opentelemetry::{Context, KeyValue};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use tonic::Code;
use tonic::codegen::http::{HeaderMap, HeaderName, Request, Response};
use tonic::codegen::{BoxFuture, Service};
use tonic::server::NamedService;

use super::{durations, spans};

pub const REQUEST_ID: &str = "x-request-id";

static SERVED: LazyLock<Histogram<f64>> =
    LazyLock::new(|| durations("brokerdeck.grpc.server.duration", "Time to answer a gRPC call"));
static MADE: LazyLock<Histogram<f64>> =
    LazyLock::new(|| durations("brokerdeck.grpc.client.duration", "Time for a worker to answer a call"));

#[derive(Clone)]
pub struct Observed<S> {
    inner: S,
    is_server: bool,
}

impl<S> Observed<S> {
    pub fn server(inner: S) -> Self {
        Self { inner, is_server: true }
    }

    pub fn client(inner: S) -> Self {
        Self { inner, is_server: false }
    }
}

impl<S: NamedService> NamedService for Observed<S> {
    const NAME: &'static str = S::NAME;
}

impl<S, In, Out> Service<Request<In>> for Observed<S>
where
    S: Service<Request<In>, Response = Response<Out>, Future: Send> + Clone + Send + 'static,
    In: Send + 'static,
{
    type Response = S::Response;
    type Error = S::Error;
    type Future = BoxFuture<S::Response, S::Error>;

    fn poll_ready(&mut self, waker: &mut task::Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(waker)
    }

    fn call(&mut self, mut request: Request<In>) -> Self::Future {
        // Only the one that was polled is ready.
        let spare = self.inner.clone();
        let (mut inner, is_server) = (std::mem::replace(&mut self.inner, spare), self.is_server);
        Box::pin(async move {
            let context = if is_server {
                spans::serve(|name| request.headers().get(name)?.to_str().ok())
            } else {
                start_call(request.headers_mut())
            };
            let method = request.uri().path().trim_start_matches('/').to_owned();
            let mut call =
                Call { context, is_server, method, started: Instant::now(), code: Code::Cancelled };
            let result = async move { inner.call(request).await }.with_context(call.context.clone()).await;
            call.ended(result.as_ref().ok().map(Response::headers));
            result
        })
    }
}

fn start_call(headers: &mut HeaderMap) -> Context {
    let context = spans::start(SpanKind::Client, &Context::current());
    let mut carried = HashMap::new();
    TraceContextPropagator::new().inject_context(&context, &mut carried);
    carried.extend(spans::request_id(&context).map(|id| (REQUEST_ID.to_owned(), id.to_owned())));
    for (name, value) in carried.into_iter().filter(|(_, value)| !value.is_empty()) {
        if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), value.try_into()) {
            headers.insert(name, value);
        }
    }
    context
}

/// Recorded when dropped, so that a call whose caller went away counts too.
struct Call {
    context: Context,
    is_server: bool,
    method: String,
    started: Instant,
    code: Code,
}

impl Call {
    /// A unary call that fails has its status in its headers.
    fn ended(&mut self, headers: Option<&HeaderMap>) {
        self.code = headers.map_or(Code::Unavailable, |headers| {
            headers.get("grpc-status").map_or(Code::Ok, |status| Code::from_bytes(status.as_bytes()))
        });
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        // These can come before routing, and so with any method that a caller cares to make up.
        let is_unchecked = self.is_server && matches!(self.code, Code::Unimplemented | Code::Unauthenticated);
        let method = if is_unchecked { "other".to_owned() } else { std::mem::take(&mut self.method) };
        let (code, seconds) = (format!("{:?}", self.code), self.started.elapsed().as_secs_f64());
        let histogram = if self.is_server { &SERVED } else { &MADE };
        histogram
            .record(seconds, &[KeyValue::new("method", method.clone()), KeyValue::new("code", code.clone())]);
        if self.is_server {
            let _current = self.context.clone().attach();
            tracing::debug!(method, code, seconds, "answered a gRPC call");
        }

        let span = self.context.span();
        span.set_attributes([
            KeyValue::new("rpc.system", "grpc"),
            KeyValue::new("rpc.grpc.status_code", self.code as i64),
        ]);
        let is_our_fault = matches!(self.code, Code::Unknown | Code::Internal | Code::Unavailable);
        if is_our_fault || (!self.is_server && self.code != Code::Ok) {
            span.set_status(Status::error(code));
        }
        span.update_name(method);
        span.end();
    }
}
