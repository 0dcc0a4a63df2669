//! The span and the figures of each HTTP request. Both go by the route's pattern, since a path or a query
//! may hold anything.

use std::sync::LazyLock;
use std::time::Instant;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use brokerdeck_runtime::telemetry::{durations, spans};
use opentelemetry::metrics::Histogram;
use opentelemetry::trace::{FutureExt, Status, TraceContextExt};
use opentelemetry::{Context, KeyValue};

const METHODS: [&str; 6] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"];
const OTHER: &str = "other";
/// What proxies log for a caller that went away before the answer.
const ABANDONED: u16 = 499;

static DURATION: LazyLock<Histogram<f64>> = LazyLock::new(|| {
    durations("brokerdeck.http.request.duration", "Time from a request to the headers of its reply")
});

pub(crate) async fn observe(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let mut exchange = Exchange {
        context: spans::serve(|name| request.headers().get(name)?.to_str().ok()),
        method: METHODS.into_iter().find(|known| *known == request.method().as_str()).unwrap_or(OTHER),
        route: request.match_pattern().unwrap_or_else(|| OTHER.into()),
        started: Instant::now(),
        status: ABANDONED,
    };
    let result = async move { next.call(request).await }.with_context(exchange.context.clone()).await;
    exchange.answered(&result);
    result
}

/// Recorded when dropped, so that an abandoned request counts too.
struct Exchange {
    context: Context,
    method: &'static str,
    route: String,
    started: Instant,
    status: u16,
}

impl Exchange {
    fn answered(&mut self, result: &actix_web::Result<ServiceResponse>) {
        let status =
            result.as_ref().map_or_else(|error| error.as_response_error().status_code(), |it| it.status());
        self.status = status.as_u16();
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        let (method, route, status) = (self.method, &self.route, i64::from(self.status));
        let seconds = self.started.elapsed().as_secs_f64();
        let attributes = |[method_key, route_key, status_key]: [&'static str; 3]| {
            [
                KeyValue::new(method_key, method),
                KeyValue::new(route_key, route.clone()),
                KeyValue::new(status_key, status),
            ]
        };
        DURATION.record(seconds, &attributes(["method", "route", "status"]));
        let _current = self.context.clone().attach();
        tracing::debug!(method, route, status, seconds, "answered a request");

        let span = self.context.span();
        span.update_name(format!("{method} {route}"));
        span.set_attributes(attributes(["http.request.method", "http.route", "http.response.status_code"]));
        if status >= 500 {
            span.set_status(Status::error(""));
        }
        span.end();
    }
}
