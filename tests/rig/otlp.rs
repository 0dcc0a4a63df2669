//! A stub OTLP collector, which takes HTTP and gRPC on one port and keeps what it is sent.

use std::convert::Infallible;
use std::future::{Ready, poll_fn, ready};
use std::net::Ipv4Addr;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};

use anyhow::Result;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;
use tonic::body::Body;
use tonic::codegen::http::{HeaderMap, Request, Response};
use tonic::codegen::{Body as _, BoxFuture, Service};
use tonic::server::{Grpc, UnaryService};
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;
use tonic_prost::ProstCodec;

use crate::server::Launch;

/// An uncompressed gRPC message of no bytes.
const EMPTY_MESSAGE: &str = "\0\0\0\0\0";

#[derive(Clone)]
pub struct Export {
    pub path: String,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Export {
    /// Protobuf holds text and ids as they are, so they can be found without decoding it.
    pub fn holds(&self, bytes: impl AsRef<[u8]>) -> bool {
        self.body.windows(bytes.as_ref().len()).any(|window| window == bytes.as_ref())
    }
}

pub struct Collector {
    url: String,
    inbox: Inbox,
    _server: AbortOnDropHandle<Result<(), tonic::transport::Error>>,
}

/// Points a process at a collector on loopback, whatever the proxy variables say.
pub fn export_to(launch: Launch, url: &str) -> Launch {
    launch.env("OTEL_EXPORTER_OTLP_ENDPOINT", url).env("NO_PROXY", "127.0.0.1")
}

impl Collector {
    pub async fn start() -> Result<Self> {
        let (listener, inbox) = (TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?, Inbox::default());
        let url = format!("http://{}", listener.local_addr()?);
        let server = Server::builder()
            .accept_http1(true)
            .serve_with_incoming(inbox.clone(), TcpIncoming::from(listener));
        Ok(Self { url, inbox, _server: AbortOnDropHandle::new(tokio::spawn(server)) })
    }

    pub fn receiving(&self, launch: Launch) -> Launch {
        export_to(launch, &self.url)
    }

    pub fn exports(&self) -> Vec<Export> {
        self.inbox.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Those sent as JSON. Each has its `attributes` and its `resource` as plain objects.
    pub fn spans(&self) -> Vec<Value> {
        self.items("Spans", "spans")
    }

    pub fn metrics(&self) -> Vec<Value> {
        self.items("Metrics", "metrics")
    }

    fn items(&self, group: &str, key: &str) -> Vec<Value> {
        let mut items = Vec::new();
        for export in
            self.exports().iter().filter_map(|export| serde_json::from_slice::<Value>(&export.body).ok())
        {
            for resource in each(&export[format!("resource{group}")]) {
                for item in each(&resource[format!("scope{group}")]).flat_map(|scope| each(&scope[key])) {
                    let mut item = item.clone();
                    item["attributes"] = attributes(&item);
                    item["resource"] = attributes(&resource["resource"]);
                    items.push(item);
                }
            }
        }
        items
    }
}

pub fn attributes(owner: &Value) -> Value {
    let plain = |pair: &Value| {
        Some((pair["key"].as_str()?.to_owned(), pair["value"].as_object()?.values().next()?.clone()))
    };
    json!(serde_json::Map::from_iter(each(&owner["attributes"]).filter_map(plain)))
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

#[derive(Clone, Default)]
struct Inbox(Arc<Mutex<Vec<Export>>>);

impl Service<Request<Body>> for Inbox {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<Self::Response, Infallible>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let (inbox, (head, mut frames)) = (self.clone(), request.into_parts());
        Box::pin(async move {
            let mut export = Export { path: head.uri.path().into(), headers: head.headers, body: Vec::new() };
            while let Some(Ok(frame)) = poll_fn(|waker| Pin::new(&mut frames).poll_frame(waker)).await {
                export.body.extend(frame.into_data().unwrap_or_default());
            }
            let is_grpc = export.path.ends_with("/Export");
            inbox.0.lock().unwrap_or_else(PoisonError::into_inner).push(export);
            Ok(if is_grpc {
                Grpc::new(ProstCodec::<(), ()>::new())
                    .unary(Accept, Request::new(EMPTY_MESSAGE.to_owned()))
                    .await
            } else {
                Response::default()
            })
        })
    }
}

struct Accept;

impl UnaryService<()> for Accept {
    type Response = ();
    type Future = Ready<Result<tonic::Response<()>, Status>>;

    fn call(&mut self, _: tonic::Request<()>) -> Self::Future {
        ready(Ok(tonic::Response::new(())))
    }
}
