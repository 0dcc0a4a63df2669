//! A simulated Jolokia, for estates that two cores cannot run. Its replies have the shape of Artemis 2.40.0's.
//!
//! One queue in fifty changes all the time, and one in twenty holds a message that never moves.

use std::fmt::Write as _;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crate::proxy::read_call;
use anyhow::Result;
use chrono::Utc;
use serde_json::{Map, Value, json};
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::task::{JoinSet, spawn_blocking};
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use crate::api::Api;
use crate::cluster::{Cluster, registration};

const MBEAN: &str = r#"org.apache.activemq.artemis:broker="simulated""#;
const SETTINGS: &str = r#"{"addressFullMessagePolicy":"PAGE","maxSizeBytes":-1,"deadLetterAddress":"DLQ","expiryAddress":"ExpiryQueue"}"#;
/// The fields of a listed queue that Brokerdeck does not read, which still have to be sent and parsed.
const UNREAD: &str = r#"\"filter\":\"\",\"maxConsumers\":\"-1\",\"purgeOnNoConsumers\":\"false\",\"user\":\"\",\"autoCreated\":\"false\",\"exclusive\":\"false\",\"lastValue\":\"false\",\"lastValueKey\":\"\",\"directDeliver\":\"false\",\"groupRebalance\":\"false\",\"groupRebalancePauseDispatch\":\"false\",\"groupBuckets\":\"-1\",\"groupFirstKey\":\"\",\"enabled\":\"true\",\"ringSize\":\"-1\",\"consumersBeforeDispatch\":\"0\",\"delayBeforeDispatch\":\"-1\",\"autoDelete\":\"false\""#;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tier {
    Ha,
    /// A sweep stands for the busy tick that it falls on.
    Busy,
    Sweep,
}

pub struct Simulator {
    pub url: String,
    node: Arc<Node>,
    _acceptor: AbortOnDropHandle<()>,
}

struct Node {
    id: String,
    queues: usize,
    started_at: Instant,
    polls: Mutex<Vec<(Tier, Instant)>>,
}

/// Depth, consumers, added.
type Figures = (u64, u64, u64);

impl Simulator {
    pub fn start(queues: usize) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let url = format!("http://{}/console/jolokia", listener.local_addr()?);
        let node = Node {
            id: Uuid::new_v4().to_string(),
            queues,
            started_at: Instant::now(),
            polls: Mutex::default(),
        };
        let (listener, node) = (tokio::net::TcpListener::from_std(listener)?, Arc::new(node));
        let served = node.clone();
        let acceptor = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((socket, _)) = listener.accept().await {
                connections.spawn(served.clone().serve(socket));
            }
        });
        Ok(Self { url, node, _acceptor: AbortOnDropHandle::new(acceptor) })
    }

    /// When each poll of this tier arrived.
    pub fn polls(&self, tier: Tier) -> Vec<Instant> {
        let polls = self.node.polls.lock().unwrap_or_else(PoisonError::into_inner);
        polls.iter().filter(|(kind, _)| *kind == tier).map(|(_, at)| *at).collect()
    }
}

fn name(number: usize) -> String {
    format!("tenant-{:04}.events.{number:06}", number / 100)
}

impl Node {
    async fn serve(self: Arc<Self>, socket: TcpStream) -> Result<()> {
        socket.set_nodelay(true)?;
        let mut connection = BufReader::new(socket);
        loop {
            let (call, node) = (read_call(&mut connection).await?, self.clone());
            let body = spawn_blocking(move || node.answer_all(&call.body, call.arrived)).await??;
            let head = format!(
                "HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: {}\r\n\r\n",
                body.len()
            );
            connection.write_all((head + &body).as_bytes()).await?;
        }
    }

    fn answer_all(&self, body: &str, arrived: Instant) -> Result<String> {
        let is_sweep = body.contains(r#"\"sortColumn\":\"id\""#) && !body.contains("LESS_THAN");
        let is_busy = is_sweep || (body.contains("listQueues") && body.contains("consumerCount"));
        let tiers =
            [(Tier::Ha, body.contains("ReplicaSync")), (Tier::Busy, is_busy), (Tier::Sweep, is_sweep)];
        let polled = tiers.into_iter().filter(|(_, is)| *is).map(|(tier, _)| (tier, arrived));
        self.polls.lock().unwrap_or_else(PoisonError::into_inner).extend(polled);

        let entry = |request: &Value| match self.answer(request) {
            Some(value) => format!(r#"{{"value":{value},"status":200}}"#),
            None => r#"{"error":"javax.management.InstanceNotFoundException","status":404}"#.into(),
        };
        Ok(format!(
            "[{}]",
            Vec::from_iter(serde_json::from_str::<Vec<Value>>(body)?.iter().map(entry)).join(",")
        ))
    }

    /// As JSON. `None` for an MBean that it does not have.
    fn answer(&self, request: &Value) -> Option<String> {
        let (mbean, operation) =
            (request["mbean"].as_str()?, request["operation"].as_str().unwrap_or_default());
        let value = match operation.split('(').next()? {
            "" if request["type"] == "search" => json!([MBEAN]),
            "" => {
                let number = mbean.rsplit_once(".events.").and_then(|(_, rest)| rest.get(..6)?.parse().ok());
                let is_queue = mbean.contains("subcomponent=queues");
                let read = |attribute: &str| match number {
                    Some(number) if is_queue => Some(self.of_queue(number, attribute)),
                    Some(_) => Some(of_address(attribute)),
                    None => (mbean == MBEAN).then(|| self.of_broker(attribute)),
                };
                let attributes = request["attribute"].as_array()?.iter().filter_map(Value::as_str);
                attributes
                    .map(|name| Some((name.to_owned(), read(name)?)))
                    .collect::<Option<Map<_, _>>>()?
                    .into()
            }
            "listQueues" => return self.list(&request["arguments"]),
            "listNetworkTopology" | "listBrokerConnections" => json!("[]"),
            "getAddressSettingsAsJSON" => json!(SETTINGS),
            "canInvoke" => json!(true),
            listing if listing.starts_with("list") => json!(r#"{"data":[],"count":0}"#),
            _ => return None,
        };
        Some(value.to_string())
    }

    fn figures(&self, number: usize) -> Figures {
        let seconds = self.started_at.elapsed().as_secs();
        match number {
            _ if number.is_multiple_of(50) => {
                (2 + (seconds * 7 + number as u64 / 50) % 997, 1, 1000 + seconds * 100)
            }
            _ if number % 20 == 1 => (1, 0, 1),
            _ => (0, 0, 0),
        }
    }

    fn of_broker(&self, attribute: &str) -> Value {
        match attribute {
            "Name" => json!(format!("node-{}", &self.id[..8])),
            "NodeID" => json!(self.id),
            "Version" => json!("2.40.0"),
            "HAPolicy" => json!("Primary Only"),
            "UptimeMillis" => json!(3_600_000 + self.started_at.elapsed().as_millis() as u64),
            "CurrentTimeMillis" => json!(Utc::now().timestamp_millis()),
            "Active" | "PersistenceEnabled" | "SecurityEnabled" => json!(true),
            "Backup" | "SharedStore" | "ReplicaSync" => json!(false),
            "AddressNames" => (0..self.queues).map(name).collect(),
            "GlobalMaxSize" => json!(1 << 30),
            "DiskStoreUsage" => json!(0.2),
            "MaxDiskUsage" => json!(90),
            _ => json!(0),
        }
    }

    fn of_queue(&self, number: usize, attribute: &str) -> Value {
        let (depth, consumers, added) = self.figures(number);
        match attribute {
            "MessageCount" => json!(depth),
            "ConsumerCount" | "DeliveringCount" => json!(consumers),
            "MessagesAdded" => json!(added),
            "MessagesAcknowledged" => json!(added - depth),
            "Durable" => json!(true),
            "Paused" | "Temporary" | "InternalQueue" | "LastValue" => json!(false),
            "RingSize" => json!(-1),
            "LastValueKey" | "FirstMessageAge" => Value::Null,
            _ => json!(0),
        }
    }

    /// The broker gives this as JSON inside a string, so it is written with its quotes escaped.
    fn list(&self, arguments: &Value) -> Option<String> {
        let (options, limit): (Value, _) =
            (serde_json::from_str(arguments[0].as_str()?).ok()?, arguments[2].as_u64()?);
        let below = options["value"].as_str()?.parse().ok().filter(|_| options["field"] == "id");
        let mut rows = Vec::from_iter(
            (0..below.unwrap_or(self.queues)).rev().map(|number| (number, self.figures(number))),
        );
        if let Some(field @ ("messageCount" | "consumerCount")) = options["field"].as_str() {
            let figure =
                |(depth, consumers, _): Figures| if field == "messageCount" { depth } else { consumers };
            rows.retain(|(_, figures)| figure(*figures) > 0);
            rows.sort_by_key(|(_, figures)| std::cmp::Reverse(figure(*figures)));
        }
        let mut listing = format!(r#""{{\"count\":{},\"data\":["#, rows.len());
        for (place, (number, (depth, consumers, added))) in rows.into_iter().take(limit as usize).enumerate()
        {
            let (joint, name, acknowledged) =
                (if place == 0 { "" } else { "," }, name(number), added - depth);
            write!(
                listing,
                r#"{joint}{{\"id\":\"{number}\",\"name\":\"{name}\",\"address\":\"{name}\",\"routingType\":\"ANYCAST\",\"durable\":\"true\",\"paused\":\"false\",\"temporary\":\"false\",\"internalQueue\":\"false\",\"consumerCount\":\"{consumers}\",\"messageCount\":\"{depth}\",\"messagesAdded\":\"{added}\",\"messagesAcked\":\"{acknowledged}\",\"messagesExpired\":\"0\",\"messagesKilled\":\"0\",\"deliveringCount\":\"{consumers}\",\"scheduledCount\":\"0\",{UNREAD}}}"#
            )
            .ok()?;
        }
        Some(listing + r#"]}""#)
    }
}

fn of_address(attribute: &str) -> Value {
    if attribute == "Paging" { json!(false) } else { json!(0) }
}

/// Keep the simulators for as long as the cluster is needed.
pub async fn simulate(
    api: &Api,
    name: &str,
    nodes: usize,
    queues: usize,
) -> Result<(Cluster, Vec<Simulator>)> {
    let simulators = (0..nodes).map(|_| Simulator::start(queues)).collect::<Result<Vec<_>>>()?;
    let mut request = registration(name, &Vec::from_iter(simulators.iter().map(|node| &node.url)));
    request["core"] = json!({"transport": "off"});
    Ok((Cluster::register(api, request).await?, simulators))
}
