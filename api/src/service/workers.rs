//! The gRPC link to workers. A read waits out a takeover. A command that may have been carried out is
//! never sent again.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use brokerdeck_model::capture::{CapturePlan, RingWishes, TapLeftover, TapLeftovers};
use brokerdeck_model::change::{BrokerChange, ChangePlan, ChangeRequest, NodeResult};
use brokerdeck_model::channel::ChannelTest;
use brokerdeck_model::client::{ClientConnection, ClientSession, Consumer, Producer};
use brokerdeck_model::cluster::{Connection, ProbeReport, ProbeTarget};
use brokerdeck_model::fault::{ErrorCode, Fault, Result, root_cause};
use brokerdeck_model::id::{ChannelId, ClusterId};
use brokerdeck_model::live::{LivePage, LiveQuery};
use brokerdeck_model::message::{Browse, DeadLetterQuery, DeadLetters, MessagePage};
use brokerdeck_model::queue::{LiveQueue, QueueKey};
use brokerdeck_model::readiness::{CheckKind, Readiness};
use brokerdeck_model::routing::{Address, Divert};
use brokerdeck_model::run::{RunPlan, RunRequest};
use brokerdeck_model::search::{ScanPlan, ScanReport, ScanRequest};
use brokerdeck_proto::MAX_MESSAGE_BYTES;
use brokerdeck_proto::worker::worker_client::WorkerClient;
use brokerdeck_proto::worker::{
    Answer, ProbeRequest, Question, ReadQueueRequest, RefreshQueuesRequest, TestChannelRequest,
};
use brokerdeck_runtime::backoff::Backoff;
use brokerdeck_runtime::keys::SecretKey;
use brokerdeck_runtime::telemetry::grpc::Observed;
use brokerdeck_store::{LOCK_SESSION_TIMEOUT, Reader};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::runtime::Handle;
use tokio::time::Instant;
use tonic::metadata::AsciiMetadataValue;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint};
use tonic::{Code, Request, Response, Status};

use super::gate::WorkerCommands;

/// Long enough for a frozen owner to lose its locks and another worker to take over.
const TAKEOVER_WAIT: Duration = LOCK_SESSION_TIMEOUT.saturating_mul(2);
const ANY_WORKER_WAIT: Duration = Duration::from_secs(5);
/// A frozen worker still accepts connections, so pings are what reveal it.
const PING_TIMEOUT: Duration = Duration::from_secs(3);
/// A backstop: the worker bounds each broker call itself.
const CALL_TIMEOUT: Duration = Duration::from_secs(600);
const RETRY: Backoff = Backoff::new(Duration::from_millis(100), Duration::from_secs(1));
const MAX_CHANNELS: usize = 64;

type Client = WorkerClient<Observed<Channel>>;

#[derive(Debug, Clone, Copy)]
pub(super) enum Route {
    Owner(ClusterId),
    /// For a cluster that is not registered yet, or a channel.
    AnyWorker,
}

#[derive(Debug, Clone, Copy)]
enum Intent {
    Read,
    Command,
}

impl Intent {
    fn may_repeat(self, status: &Status) -> bool {
        match self {
            Self::Read => status.code() != Code::Unauthenticated,
            // The worker said that it did nothing, as it does while it reloads an edited cluster.
            Self::Command => status.code() == Code::FailedPrecondition,
        }
    }

    fn gave_up(self, status: &Status) -> Fault {
        let fault = unanswered(status);
        if matches!(self, Self::Read) || status.code() == Code::Unauthenticated {
            return fault;
        }
        Fault::new(
            ErrorCode::OutcomeUnknown,
            format!("{} It may have done all, some or none of the change.", fault.detail),
        )
        .advise("Look at the brokers' queues before you repeat it.")
    }
}

pub struct WorkerTrust {
    /// PEM.
    pub ca_certificate: String,
    /// What their certificates name, if not the addresses that they advertise.
    pub name: Option<String>,
}

pub(super) struct Workers {
    store: Reader,
    authorization: AsciiMetadataValue,
    tls: Option<ClientTlsConfig>,
    channels: Mutex<HashMap<String, Channel>>,
    /// Channels are shared, so they must not live on a request thread, which stops as soon as it is idle in a shutdown.
    runtime: Handle,
}

impl Workers {
    pub fn new(store: Reader, key: &SecretKey, trust: Option<WorkerTrust>) -> Result<Self> {
        let mut authorization: AsciiMetadataValue =
            format!("Bearer {}", key.worker_token().expose()).parse().map_err(Fault::internal)?;
        authorization.set_sensitive(true);
        let tls = trust.map(|WorkerTrust { ca_certificate, name }| {
            let tls = ClientTlsConfig::new().ca_certificate(Certificate::from_pem(ca_certificate));
            name.into_iter().fold(tls, ClientTlsConfig::domain_name)
        });
        Ok(Self { store, authorization, tls, channels: Mutex::default(), runtime: Handle::current() })
    }

    /// `cluster` is the id that the connection's secrets are sealed to.
    pub async fn probe(
        &self,
        route: Route,
        cluster: ClusterId,
        connection: &Connection,
        targets: Vec<ProbeTarget>,
    ) -> Result<ProbeReport> {
        let message = ProbeRequest {
            cluster_id: cluster.to_string(),
            connection: Some(connection.clone().into()),
            targets: targets.into_iter().map(Into::into).collect(),
        };
        self.call(Intent::Read, route, message, async |mut client, request| client.probe(request).await).await
    }

    pub async fn read_queue(&self, cluster: ClusterId, key: QueueKey) -> Result<LiveQueue> {
        let message = ReadQueueRequest { cluster_id: cluster.to_string(), queue: Some(key.into()) };
        self.call(Intent::Read, Route::Owner(cluster), message, async |mut client, request| {
            client.read_queue(request).await
        })
        .await
    }

    pub async fn browse(&self, cluster: ClusterId, browse: &Browse) -> Result<MessagePage> {
        self.ask(cluster, browse, async |mut client, request| client.browse(request).await).await
    }

    pub async fn dead_letters(&self, cluster: ClusterId, query: &DeadLetterQuery) -> Result<DeadLetters> {
        self.ask(cluster, query, async |mut client, request| client.list_dead_letters(request).await).await
    }

    pub async fn addresses(&self, cluster: ClusterId, query: &LiveQuery) -> Result<LivePage<Address>> {
        self.ask(cluster, query, async |mut client, request| client.list_addresses(request).await).await
    }

    pub async fn diverts(&self, cluster: ClusterId, query: &LiveQuery) -> Result<LivePage<Divert>> {
        self.ask(cluster, query, async |mut client, request| client.list_diverts(request).await).await
    }

    pub async fn connections(
        &self,
        cluster: ClusterId,
        query: &LiveQuery,
    ) -> Result<LivePage<ClientConnection>> {
        self.ask(cluster, query, async |mut client, request| client.list_connections(request).await).await
    }

    pub async fn sessions(&self, cluster: ClusterId, query: &LiveQuery) -> Result<LivePage<ClientSession>> {
        self.ask(cluster, query, async |mut client, request| client.list_sessions(request).await).await
    }

    pub async fn consumers(&self, cluster: ClusterId, query: &LiveQuery) -> Result<LivePage<Consumer>> {
        self.ask(cluster, query, async |mut client, request| client.list_consumers(request).await).await
    }

    pub async fn producers(&self, cluster: ClusterId, query: &LiveQuery) -> Result<LivePage<Producer>> {
        self.ask(cluster, query, async |mut client, request| client.list_producers(request).await).await
    }

    pub async fn plan_change(&self, cluster: ClusterId, change: &ChangeRequest) -> Result<ChangePlan> {
        self.ask(cluster, change, async |mut client, request| client.plan_change(request).await).await
    }

    pub async fn plan_run(&self, cluster: ClusterId, run: &RunRequest) -> Result<RunPlan> {
        self.ask(cluster, run, async |mut client, request| client.plan_run(request).await).await
    }

    pub async fn check_node(&self, cluster: ClusterId, check: CheckKind, node: &str) -> Result<Readiness> {
        self.ask(cluster, &(check, node), async |mut client, request| client.check_node(request).await).await
    }

    pub async fn plan_capture(&self, cluster: ClusterId, wishes: &RingWishes) -> Result<CapturePlan> {
        self.ask(cluster, wishes, async |mut client, request| client.plan_capture(request).await).await
    }

    pub async fn tap_leftovers(&self, cluster: ClusterId) -> Result<TapLeftovers> {
        self.ask(cluster, &[(); 0], async |mut client, request| client.sweep_taps(request).await).await
    }

    pub async fn plan_search(&self, cluster: ClusterId, queues: &str) -> Result<ScanPlan> {
        self.ask(cluster, &queues, async |mut client, request| client.plan_search(request).await).await
    }

    pub async fn scan_queue(&self, cluster: ClusterId, scan: &ScanRequest) -> Result<ScanReport> {
        self.ask(cluster, scan, async |mut client, request| client.scan_queue(request).await).await
    }

    async fn ask<T: DeserializeOwned>(
        &self,
        cluster: ClusterId,
        request: &impl Serialize,
        call: impl AsyncFn(Client, Request<Question>) -> Result<Response<Answer>, Status>,
    ) -> Result<T> {
        self.call(Intent::Read, Route::Owner(cluster), Question::new(cluster, request)?, call).await
    }

    async fn call<M: Clone, T: DeserializeOwned>(
        &self,
        intent: Intent,
        route: Route,
        message: M,
        call: impl AsyncFn(Client, Request<M>) -> Result<Response<Answer>, Status>,
    ) -> Result<T> {
        let deadline =
            Instant::now() + if matches!(route, Route::Owner(_)) { TAKEOVER_WAIT } else { ANY_WORKER_WAIT };
        let mut backoff = RETRY;
        loop {
            let fault = match self.channel(route).await? {
                None => no_worker(),
                Some(channel) => match call(client(channel), self.request(message.clone())).await {
                    Ok(answer) => return answer.into_inner().into_result(),
                    Err(status) if intent.may_repeat(&status) => unanswered(&status),
                    Err(status) => return Err(intent.gave_up(&status)),
                },
            };
            if let Route::Owner(cluster) = route
                && self.store.cluster_is_retired(cluster).await?
            {
                return Err(Fault::new(
                    ErrorCode::ClusterDeclared,
                    "This cluster has left the clusters file, so its brokers are not contacted.",
                )
                .advise("Declare it again to use them."));
            }
            if Instant::now() >= deadline {
                return Err(fault);
            }
            backoff.wait().await;
        }
    }

    fn request<M>(&self, message: M) -> Request<M> {
        let mut request = Request::new(message);
        request.metadata_mut().insert("authorization", self.authorization.clone());
        request
    }

    async fn channel(&self, route: Route) -> Result<Option<Channel>> {
        let address = match route {
            Route::Owner(cluster) => self.store.claim_address(cluster).await?,
            Route::AnyWorker => self.store.worker_any_address().await?,
        };
        let Some(address) = address else { return Ok(None) };
        let mut channels = self.channels.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(channel) = channels.get(&address) {
            return Ok(Some(channel.clone()));
        }
        // Workers come and go. Channels that are still wanted reopen by themselves.
        if channels.len() >= MAX_CHANNELS {
            channels.clear();
        }
        let _entered = self.runtime.enter();
        let channel = self.endpoint(&address)?.connect_lazy();
        channels.insert(address, channel.clone());
        Ok(Some(channel))
    }

    fn endpoint(&self, address: &str) -> Result<Endpoint> {
        let unusable =
            |why: &str| Fault::new(ErrorCode::WorkerUnavailable, format!("The worker at {address} {why}."));
        let endpoint = Endpoint::from_shared(address.to_owned())
            .map_err(|_| unusable("advertises an invalid address"))?
            .connect_timeout(PING_TIMEOUT)
            .timeout(CALL_TIMEOUT)
            .http2_keep_alive_interval(PING_TIMEOUT / 3)
            .keep_alive_timeout(PING_TIMEOUT);
        match (&self.tls, address.starts_with("https:")) {
            (None, false) => Ok(endpoint),
            (Some(tls), true) => {
                endpoint.tls_config(tls.clone()).map_err(|error| Fault::internal(root_cause(&error)))
            }
            (None, true) => Err(unusable("uses TLS").advise("Give API nodes --worker-tls-ca.")),
            (Some(_), false) => {
                Err(unusable("does not use TLS")
                    .advise("Give workers --worker-tls-cert and --worker-tls-key."))
            }
        }
    }
}

impl WorkerCommands<'_> {
    pub async fn refresh_queues(&self, cluster: ClusterId, queues: Vec<QueueKey>) -> Result<()> {
        let queues = queues.into_iter().map(Into::into).collect();
        let message = RefreshQueuesRequest { cluster_id: cluster.to_string(), queues };
        let send = async |mut client: Client, request| client.refresh_queues(request).await;
        self.link().call(Intent::Command, Route::Owner(cluster), message, send).await
    }

    pub async fn test_channel(&self, channel: ChannelId) -> Result<ChannelTest> {
        let message = TestChannelRequest { channel_id: channel.to_string() };
        let send = async |mut client: Client, request| client.test_channel(request).await;
        let tested = self.link().call(Intent::Command, Route::AnyWorker, message, send).await;
        tested.map_err(|fault| match fault.code {
            ErrorCode::OutcomeUnknown => Fault::new(
                fault.code,
                "The worker did not answer, so the test may or may not have been sent.",
            ),
            _ if fault == no_worker() => {
                Fault { detail: "No worker is available to send it.".into(), ..fault }
            }
            _ => fault,
        })
    }

    /// Gives those that are still there.
    pub async fn remove_taps(&self, cluster: ClusterId, taps: &[TapLeftover]) -> Result<TapLeftovers> {
        let send = async |mut client: Client, request| client.sweep_taps(request).await;
        self.link().call(Intent::Command, Route::Owner(cluster), Question::new(cluster, &taps)?, send).await
    }

    pub async fn apply_change(
        &self,
        cluster: ClusterId,
        change: &BrokerChange,
        plan: &ChangePlan,
    ) -> Result<Vec<NodeResult>> {
        let send = async |mut client: Client, request| client.apply_change(request).await;
        self.link()
            .call(Intent::Command, Route::Owner(cluster), Question::new(cluster, &(change, plan))?, send)
            .await
    }
}

fn client(channel: Channel) -> Client {
    WorkerClient::new(Observed::client(channel)).max_decoding_message_size(MAX_MESSAGE_BYTES)
}

fn no_worker() -> Fault {
    Fault::new(ErrorCode::WorkerUnavailable, "No worker is available to reach the brokers.")
        .advise("Start one with `brokerdeck worker`, or use `brokerdeck serve`.")
}

fn unanswered(status: &Status) -> Fault {
    let cause = std::error::Error::source(status).map_or_else(|| status.message().to_owned(), root_cause);
    Fault::new(ErrorCode::WorkerUnavailable, format!("The worker did not answer: {cause}.")).advise(
        "Try again shortly. If it lasts, check that API nodes can reach the workers' advertised address.",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_repeated_only_if_the_worker_turned_it_away() {
        let (turned_away, lost) = (Status::failed_precondition(""), Status::unavailable(""));
        assert!(Intent::Command.may_repeat(&turned_away) && !Intent::Command.may_repeat(&lost));
        assert!(Intent::Read.may_repeat(&turned_away) && Intent::Read.may_repeat(&lost));
    }
}
