//! Traces and metrics over OTLP, and the ids in JSON logs.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use brokerdeck_proto::clients::ListClientsRequest;
use brokerdeck_proto::clients::client_service_client::ClientServiceClient;
use brokerdeck_tests::api::{Api, Reply};
use brokerdeck_tests::cluster::registration;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::otlp::{Collector, attributes, export_to};
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch, Server};
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use crate::deck::watch;
use crate::shared_brokers::sandbox_queue;

const CALLERS_SPAN: &str = "00f067aa0ba902b7";
const API: &str = "brokerdeck-api";

/// The trace's id is this byte 16 times.
fn trace_id(byte: u8) -> String {
    format!("{byte:02x}").repeat(16)
}

fn traceparent(trace: u8) -> String {
    format!("00-{}-{CALLERS_SPAN}-01", trace_id(trace))
}

async fn send_in(trace: u8, request: RequestBuilder) -> Result<Value> {
    Reply::to(request.header("traceparent", traceparent(trace)).header("x-request-id", "ticket-42"))
        .await?
        .success()
}

/// Waits for spans of this trace that fit `chain`, each the child of the one before.
async fn await_chain(collector: &Collector, trace: u8, chain: &[Value]) -> Result<()> {
    wait::until("the trace", async || {
        let spans =
            Vec::from_iter(collector.spans().into_iter().filter(|span| span["traceId"] == trace_id(trace)));
        let mut parents = vec![json!(CALLERS_SPAN)];
        for pattern in chain {
            let children = spans
                .iter()
                .filter(|span| parents.contains(&span["parentSpanId"]) && span.fits(pattern).is_ok());
            parents = children.map(|span| span["spanId"].clone()).collect();
            ensure!(!parents.is_empty(), "{pattern} is not in its place in {}", json!(spans));
        }
        Ok(())
    })
    .await
}

fn log_lines(server: &Server) -> Result<Vec<Value>> {
    server.process.stderr().lines().map(|line| serde_json::from_str(line).context(line.to_owned())).collect()
}

#[tokio::test]
async fn one_trace_runs_from_the_request_through_the_worker_to_the_broker() -> Result<()> {
    let (collector, database) = (Collector::start().await?, Database::create().await?);
    let launch = |role| {
        Launch::on(&database, role).map(|launch| {
            (collector.receiving(launch).flag("--log-format", "json"))
                .env("BROKERDECK_LOG", "warn,brokerdeck=debug")
                .env("OTEL_EXPORTER_OTLP_PROTOCOL", "http/json")
                .env("OTEL_RESOURCE_ATTRIBUTES", "team=shop")
                .env("OTEL_BSP_SCHEDULE_DELAY", "100")
                .env("OTEL_METRIC_EXPORT_INTERVAL", "1000")
        })
    };
    let node = launch("api")?.flag("--grpc-listen", "127.0.0.1:0").start().await?;
    let worker = launch("worker")?
        .env("OTEL_SERVICE_NAME", "poller")
        .flag("--metrics-queues", "traced.*")
        .start()
        .await?;
    let (broker, queue) = sandbox_queue("traced.private-name", 2).await?;
    let api = Api::sign_in(&node.url, ADMIN_PASSWORD).await?;
    let cluster = watch(&api, registration("shop", &[&broker.url])).await?;
    let token = api.new_token(Value::Null).await?;
    let span = |service: &str, name: &str| json!({"name": name, "resource": {"service.name": service, "team": "shop"}});
    let to_broker = |route, method| {
        let method = format!("brokerdeck.worker.v1.Worker/{method}");
        [span(API, route), span(API, &method), span("poller", &method), span("poller", "jolokia")]
    };

    // A change is applied in a task of its own, on both sides.
    let message = json!({"queue": queue.name, "message": {"body": "private-body"}});
    send_in(1, api.request(Method::POST, &cluster.path("/messages/send")).json(&message)).await?;
    await_chain(&collector, 1, &to_broker("POST /api/v1/clusters/{id}/messages/send", "ApplyChange")).await?;
    for server in [&node, &worker] {
        let ids = json!({"request_id": "ticket-42", "trace_id": trace_id(1), "level": "DEBUG"});
        ensure!(log_lines(server)?.iter().any(|line| line.fits(&ids).is_ok()), "{}", server.process.tail());
    }

    send_in(2, api.request(Method::GET, &cluster.path("/messages")).query(&[("queue", &queue.name)])).await?;
    await_chain(&collector, 2, &to_broker("GET /api/v1/clusters/{id}/messages", "Browse")).await?;

    let tool = json!({"name": "browse", "arguments": {"cluster": "shop", "queue": queue.name}});
    let agent = api.with_token(&token).request_at_root(Method::POST, "/mcp");
    let agent = agent
        .header("accept", "application/json, text/event-stream")
        .header("mcp-protocol-version", "2025-11-25");
    send_in(3, agent.json(&json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": tool})))
        .await?;
    await_chain(&collector, 3, &to_broker("POST /mcp", "Browse")).await?;

    let mut call = tonic::Request::new(ListClientsRequest { cluster: "shop".into(), ..Default::default() });
    call.metadata_mut().insert("authorization", format!("Bearer {token}").parse()?);
    call.metadata_mut().insert("traceparent", traceparent(4).parse()?);
    ClientServiceClient::connect(format!("http://{}", node.grpc_address()?))
        .await?
        .list_clients(call)
        .await?;
    await_chain(&collector, 4, &[span(API, "brokerdeck.clients.v1.ClientService/ListClients")]).await?;

    let spans = json!(collector.spans()).to_string();
    for private in ["private-", &token, ADMIN_PASSWORD, &cluster.id] {
        ensure!(!spans.contains(private), "{private} is in a span");
    }
    wait::until("the metrics", async || {
        let metrics = collector.metrics();
        let latest =
            |name: &str| metrics.iter().rfind(|metric| metric["name"] == name).context(name.to_owned());
        latest("brokerdeck.http.request.duration")?.fits(&json!({"resource": {"service.name": API}}))?;
        latest("brokerdeck.queue.messages_added")?.fits(&json!({"sum": {"isMonotonic": true}}))?;
        let depths = &latest("brokerdeck.queue.messages")?["gauge"]["dataPoints"];
        depths.fits(&json!([{"asDouble": 3.0}]))?;
        attributes(&depths[0]).fits(&json!({"cluster": "shop", "queue": queue.name}))
    })
    .await
}

/// Makes one request of an API node and stops it, long before its first export is due.
async fn one_request(mut launch: Launch) -> Result<Server> {
    launch = launch.env("OTEL_BSP_SCHEDULE_DELAY", "600000").env("OTEL_METRIC_EXPORT_INTERVAL", "600000");
    let mut server = launch.start().await?;
    send_in(
        7,
        Api::anonymous(&server.url)?.request(Method::GET, "/openapi.json").header("connection", "close"),
    )
    .await?;
    ensure!(server.process.end(Signal::SIGTERM).await?.success(), "{}", server.process.tail());
    Ok(server)
}

#[tokio::test]
async fn an_exit_sends_what_is_buffered_over_each_protocol() -> Result<()> {
    let database = Database::create().await?;
    for (protocol, content_type) in [("", "application/x-protobuf"), ("grpc", "application/grpc")] {
        let collector = Collector::start().await?;
        let launch = (collector.receiving(Launch::on(&database, "api")?))
            .env("OTEL_EXPORTER_OTLP_PROTOCOL", protocol)
            .env("OTEL_EXPORTER_OTLP_HEADERS", "x-key=collector-secret")
            .env("BROKERDECK_LOG", "warn,opentelemetry=debug");
        let log = one_request(launch).await?.process.stderr();
        ensure!(!log.contains("collector-secret") && !log.contains("ERROR"), "{log}");
        let exports = collector.exports();
        for wanted in [&[7; 16][..], b"brokerdeck.http.request.duration", b"brokerdeck.build.info"] {
            let export = exports.iter().find(|export| export.holds(wanted));
            let headers =
                &export.with_context(|| format!("{} was not sent: {log}", wanted.escape_ascii()))?.headers;
            assert_eq!([&headers["content-type"], &headers["x-key"]], [content_type, "collector-secret"]);
        }
    }
    Ok(())
}

#[tokio::test]
async fn each_signal_can_be_turned_off() -> Result<()> {
    let database = Database::create().await?;
    for (variable, value, paths) in [
        ("OTEL_SDK_DISABLED", "true", &[][..]),
        ("OTEL_METRICS_EXPORTER", "none", &["/v1/traces"]),
        ("OTEL_TRACES_SAMPLER", "always_off", &["/v1/metrics", "/v1/metrics"]),
    ] {
        let collector = Collector::start().await?;
        one_request(collector.receiving(Launch::on(&database, "api")?).env(variable, value)).await?;
        assert_eq!(
            Vec::from_iter(collector.exports().into_iter().map(|export| export.path)),
            paths,
            "{variable}"
        );
    }
    Ok(())
}

#[tokio::test]
async fn a_collector_that_never_answers_holds_up_neither_a_request_nor_the_exit() -> Result<()> {
    let (database, silent) = (Database::create().await?, std::net::TcpListener::bind("127.0.0.1:0")?);
    let launch = export_to(Launch::on(&database, "api")?, &format!("http://{}", silent.local_addr()?));
    let mut server = launch
        .env("OTEL_BSP_SCHEDULE_DELAY", "1")
        .env("OTEL_EXPORTER_OTLP_TIMEOUT", "600000")
        .start()
        .await?;
    let (api, started) = (Api::anonymous(&server.url)?, Instant::now());
    for _ in 0..20 {
        send_in(7, api.request(Method::GET, "/openapi.json").header("connection", "close")).await?;
    }
    ensure!(server.process.end(Signal::SIGTERM).await?.success());
    ensure!(
        started.elapsed() < Duration::from_secs(20) && server.process.stderr().contains("OTLP collector")
    );
    Ok(())
}

#[tokio::test]
async fn a_wrong_variable_stops_the_start_with_a_line_of_json() -> Result<()> {
    let (collector, database) = (Collector::start().await?, Database::create().await?);
    let launch =
        collector.receiving(Launch::on(&database, "worker")?).env("OTEL_EXPORTER_OTLP_PROTOCOL", "udp");
    let ended =
        launch.run(&["--log-format", "json"], "").await?.with(1, "OTEL_EXPORTER_OTLP_PROTOCOL must be")?;
    serde_json::from_str::<Value>(&ended.stderr)?.fits(&json!({"level": "ERROR"}))
}
