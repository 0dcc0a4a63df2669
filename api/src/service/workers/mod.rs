//! The calls to workers. Reads are open to every feature. Commands take the gate's [`WorkerCommands`].

mod link;

use brokerdeck_model::capture::{CapturePlan, RingWishes, TapLeftover, TapLeftovers};
use brokerdeck_model::change::{BrokerChange, ChangePlan, ChangeRequest, NodeResult};
use brokerdeck_model::channel::ChannelTest;
use brokerdeck_model::client::{ClientConnection, ClientSession, Consumer, Producer};
use brokerdeck_model::cluster::{Connection, ProbeReport, ProbeTarget};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::{ChannelId, ClusterId};
use brokerdeck_model::live::{LivePage, LiveQuery};
use brokerdeck_model::message::{Browse, DeadLetterQuery, DeadLetters, MessagePage};
use brokerdeck_model::queue::{LiveQueue, QueueKey};
use brokerdeck_model::readiness::{CheckKind, Readiness};
use brokerdeck_model::routing::{Address, Divert};
use brokerdeck_model::run::{RunPlan, RunRequest};
use brokerdeck_model::search::{ScanPlan, ScanReport, ScanRequest};
use brokerdeck_proto::worker::{
    ProbeRequest, Question, ReadQueueRequest, RefreshQueuesRequest, TestChannelRequest,
};

pub use self::link::WorkerTrust;
use self::link::{Client, Intent, no_worker};
pub(super) use self::link::{Route, Workers};
use super::gate::WorkerCommands;

impl Workers {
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
