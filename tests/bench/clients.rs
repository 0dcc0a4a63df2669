//! `ListClients` through gRPC, with every combination of its filters, while a writer churns the clients.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use brokerdeck_proto::clients::client_service_client::ClientServiceClient;
use brokerdeck_proto::clients::{Client, ClientFilter, ListClientsRequest, ListClientsResponse, Role};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use chrono::DateTime;
use clap::Args;
use prost_types::Timestamp;
use serde_json::{Value, json};
use tonic::Request;
use tonic::transport::Channel;

use crate::population;
use crate::timings::Timings;
use crate::verdict::Verdict;

const FILTERS: usize = 8;
const PAGES_FOLLOWED: usize = 3;

#[derive(Args)]
pub struct ClientOptions {
    /// Stored clients
    #[arg(long, default_value_t = 1_000_000)]
    clients: i32,
    /// Passes over every combination of filters
    #[arg(long, default_value_t = 8)]
    rounds: usize,
}

struct Reader {
    grpc: ClientServiceClient<Channel>,
    token: String,
    timings: Timings,
    slowest: (Duration, ClientFilter),
    empty_replies: usize,
}

pub async fn run(
    binary: &Path,
    ClientOptions { clients, rounds }: ClientOptions,
    verdict: &mut Verdict,
) -> Result<()> {
    let database = Database::create().await?;
    let server = Launch::of(binary, &database, "api").flag("--grpc-listen", "127.0.0.1:0").start().await?;
    let request = json!({"name": "bench", "grants": [{"role": "client-lister"}]});
    let issued = Api::sign_in(&server.url, ADMIN_PASSWORD).await?.post("/tokens", request).await?;
    println!("\nStoring {clients} clients...");
    population::store(&database, clients).await?;
    let examples = population::examples(&database, (rounds * (FILTERS << FILTERS)) as i64).await?;

    let mut reader = Reader {
        grpc: ClientServiceClient::connect(format!("http://{}", server.grpc_address()?)).await?,
        token: format!("Bearer {}", issued["token"].text()?),
        timings: Timings::default(),
        slowest: Default::default(),
        empty_replies: 0,
    };
    // There is no worker, so this waits out the time that a first call allows for a sample.
    reader.call(ListClientsRequest { cluster: "fleet".into(), ..Default::default() }).await?;
    println!("Timing {rounds} rounds of {} combinations of filters...", 1 << FILTERS);
    let (written, start) = (AtomicUsize::new(0), Instant::now());
    tokio::select! {
        churned = population::churn(&database, clients, &written) => match churned? {},
        read = reader.read(&examples) => read?,
    }

    let Reader { timings, slowest, empty_replies, .. } = reader;
    let (p99, worst) = (timings.percentile(99), timings.percentile(100));
    println!();
    println!("ListClients, {} calls     {timings}", timings.count());
    println!("The slowest call had {:?}", slowest.1);
    println!("Replies with no client      {empty_replies}");
    println!(
        "Rows churned a second       {:.0}",
        written.load(Ordering::Relaxed) as f64 / start.elapsed().as_secs_f64()
    );
    verdict.below("ListClients, p99, in ms", p99, 250.0);
    verdict.below("The slowest call, in ms", worst, 1000.0);
    Ok(())
}

impl Reader {
    /// Even rounds take all of a filter's values from one client, so that something matches. Odd rounds take
    /// each from another, so that little does. Page sizes alternate every two rounds.
    async fn read(&mut self, examples: &[Value]) -> Result<()> {
        for (number, examples) in examples.chunks_exact(FILTERS).enumerate() {
            let (round, combination) = (number >> FILTERS, number % (1 << FILTERS));
            let is_of_one = round.is_multiple_of(2);
            let filter = filter(|index| {
                (combination >> index & 1 == 1).then(|| &examples[if is_of_one { 0 } else { index }])
            });
            let page_size = if round % 4 < 2 { 100 } else { 1000 };
            let mut request = ListClientsRequest {
                cluster: "fleet".into(),
                filter: Some(filter.clone()),
                page_size,
                ..Default::default()
            };
            for _ in 0..PAGES_FOLLOWED {
                let start = Instant::now();
                let page = self.call(request.clone()).await?;
                self.record(start.elapsed(), &filter, &page);
                ensure!(
                    page.clients.iter().all(|client| fits(client, &filter)),
                    "a client does not match {filter:?}"
                );
                ensure!(!page.clients.is_empty() || !is_of_one, "nothing was found with {filter:?}");
                if page.next_token.is_empty() {
                    break;
                }
                ensure!(page.clients.len() == page_size as usize, "a page was short with {filter:?}");
                request.next_token = page.next_token;
            }
        }
        Ok(())
    }

    async fn call(&mut self, message: ListClientsRequest) -> Result<ListClientsResponse> {
        let mut request = Request::new(message);
        request.metadata_mut().insert("authorization", self.token.parse()?);
        Ok(self.grpc.list_clients(request).await?.into_inner())
    }

    fn record(&mut self, took: Duration, filter: &ClientFilter, page: &ListClientsResponse) {
        self.timings.add(took);
        self.empty_replies += usize::from(page.clients.is_empty());
        if took > self.slowest.0 {
            self.slowest = (took, filter.clone());
        }
    }
}

/// `source` gives the client whose value the nth filter takes, if that filter is set.
fn filter<'a>(source: impl Fn(usize) -> Option<&'a Value>) -> ClientFilter {
    let text = |index, pointer| {
        source(index).and_then(|client| client.pointer(pointer)?.as_str()).unwrap_or_default().to_owned()
    };
    let address = [text(1, "/subscriptions/0/address"), text(1, "/publications/0/address")].into_iter().max();
    let role = source(3)
        .map(|client| if client["publications"][0].is_null() { Role::Consumer } else { Role::Producer });
    let connected = DateTime::parse_from_rfc3339(&text(4, "/connectedAt")).ok();
    ClientFilter {
        queue: text(0, "/subscriptions/0/queue"),
        address: address.unwrap_or_default(),
        // Seven characters take in every sensor, and every worker.
        client_id_prefix: text(2, "/clientId").chars().take(7).collect(),
        role: role.unwrap_or_default().into(),
        connected_after: connected.map(|time| Timestamp { seconds: time.timestamp() - 1, nanos: 0 }),
        protocol: text(5, "/protocol"),
        user: text(6, "/user"),
        node: text(7, "/node"),
        language: String::new(),
    }
}

fn fits(client: &Client, filter: &ClientFilter) -> bool {
    let is = |wanted: &String, own: &str| wanted.is_empty() || wanted == own;
    let has = |wanted: &String, own: &[String]| wanted.is_empty() || own.contains(wanted);
    let seconds = |time: Option<Timestamp>| time.map(|time| time.seconds);
    has(&filter.queue, &client.queues)
        && has(&filter.address, &client.addresses)
        && client.client_id().starts_with(&filter.client_id_prefix)
        && (filter.role() == Role::Unspecified || client.roles.contains(&filter.role))
        && seconds(client.connect_time) > seconds(filter.connected_after)
        && is(&filter.protocol, client.protocol())
        && is(&filter.user, client.user())
        && is(&filter.node, &client.node)
}
