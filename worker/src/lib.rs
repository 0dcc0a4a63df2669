//! The worker role: it claims clusters, polls their brokers, and answers API nodes over gRPC.
//! No other part of Brokerdeck dials a broker or a channel, or opens a stored credential.

mod claims;
mod cluster;
mod context;
mod declared;
mod delivery;
mod metrics;
mod orphaned_alerts;
mod probe;
mod retention;
mod server;

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Context as _;
use brokerdeck_jolokia::Dns;
use brokerdeck_model::process::Process;
use brokerdeck_model::queue::QueueExport;
use brokerdeck_proto::GrpcPort;
pub use brokerdeck_proto::TlsIdentity;
use brokerdeck_runtime::keys::SecretKey;
use brokerdeck_runtime::shutdown::DRAIN_TIMEOUT;
use brokerdeck_runtime::telemetry::figures::Observation;
use brokerdeck_store::Store;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use self::context::Context;
pub use self::declared::ClustersFileConfig;

pub struct WorkerConfig {
    pub store: Store,
    pub key: SecretKey,
    pub process: Process,
    pub listener: TcpListener,
    /// The URL at which API nodes reach `listener`.
    pub address: String,
    pub tls: Option<TlsIdentity>,
    pub dns_server: Option<SocketAddr>,
    pub clusters_file: Option<ClustersFileConfig>,
    pub queue_export: QueueExport,
}

pub struct Worker {
    context: Arc<Context>,
    claims: claims::Claims,
    port: GrpcPort,
    clusters_file: Option<ClustersFileConfig>,
    _metrics: [Observation; 3],
}

impl Worker {
    /// Once this returns, API nodes can find the worker.
    pub async fn join(config: WorkerConfig) -> anyhow::Result<Self> {
        let context =
            Arc::new(Context::new(config.store, config.key, config.process, Dns::new(config.dns_server)));
        let port = GrpcPort::new(config.listener, config.tls)
            .context("the worker's TLS certificate and key cannot be used")?;
        let claims =
            claims::Claims::join(context.clone(), config.address).await.context("cannot join the workers")?;
        let _metrics = claims.standing.export(&context, config.queue_export);
        Ok(Self { context, claims, port, clusters_file: config.clusters_file, _metrics })
    }

    /// Runs until `shutdown`, then hands its clusters over at once. Calls in progress are let finish.
    pub async fn run(self, shutdown: CancellationToken) -> anyhow::Result<()> {
        let serving = async {
            let _stop_claims_too = shutdown.clone().drop_guard();
            self.port
                .serve(server::routes(self.context.clone()), &shutdown, DRAIN_TIMEOUT)
                .await
                .context("the worker's gRPC server failed")
        };
        let worker = self.claims.worker();
        let declaring =
            Box::pin(declared::run(&self.context, worker, self.clusters_file.as_ref(), &shutdown));
        let expiring = shutdown.run_until_cancelled(Box::pin(retention::run(&self.context)));
        let delivering = Box::pin(delivery::run(&self.context, &shutdown));
        let closing = shutdown.run_until_cancelled(Box::pin(orphaned_alerts::run(&self.context.store)));
        tokio::join!(serving, self.claims.run(&shutdown), closing, declaring, expiring, delivering).0
    }
}
