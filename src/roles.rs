//! The one start-up path of `serve`, `api` and `worker`.

use std::io::Write;
use std::net::{SocketAddr, TcpListener};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Context;
use brokerdeck_api::{Api, ApiConfig, OidcConfig, WorkerTrust};
use brokerdeck_model::channel::public_url;
use brokerdeck_model::proxies::TrustedProxies;
use brokerdeck_model::queue::QueueExport;
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::pem;
use brokerdeck_runtime::keys::SecretKey;
use brokerdeck_runtime::probes::{self, Readiness};
use brokerdeck_store::{Store, within};
use brokerdeck_worker::{ClustersFileConfig, TlsIdentity, Worker, WorkerConfig};
use tokio_util::sync::CancellationToken;

use crate::cli::{ApiFlags, OidcFlags, ProcessFlags, WorkerFlags};
use crate::pool_metrics::observe_pool;
use crate::ports::{advertised, listen};
use crate::{console, database, process, secrets};

/// Shorter than a probe's own patience, so that a hung database gives an answer and not a time-out.
const READINESS_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Installation {
    pub store: Store,
    pub key: SecretKey,
    pub admin_password: Option<Secret>,
}

/// Ports are bound and files read first, so that a mistake there stops the process before it changes anything.
pub struct Roles {
    metrics: Option<TcpListener>,
    api: Option<ApiRole>,
    worker: Option<WorkerRole>,
}

struct ApiRole {
    listener: TcpListener,
    grpc_listener: Option<TcpListener>,
    grpc_tls: Option<TlsIdentity>,
    trusted_proxies: TrustedProxies,
    requests_per_second: NonZeroU32,
    worker_trust: Option<WorkerTrust>,
    oidc: Option<OidcConfig>,
    public_url: Option<String>,
}

struct WorkerRole {
    listener: TcpListener,
    address: String,
    tls: Option<TlsIdentity>,
    dns_server: Option<SocketAddr>,
    clusters_file: Option<ClustersFileConfig>,
    queue_export: QueueExport,
}

impl Roles {
    pub fn bind(
        process: &ProcessFlags,
        api: Option<ApiFlags>,
        worker: Option<WorkerFlags>,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            metrics: process
                .metrics_listen
                .as_deref()
                .map(|address| listen("--metrics-listen", address))
                .transpose()?,
            api: api.map(ApiRole::bind).transpose()?,
            worker: worker.map(WorkerRole::bind).transpose()?,
        })
    }

    /// Runs until `shutdown`, or until any part fails. Probes are answered from before `opening` until the end.
    pub async fn run(
        mut self,
        opening: impl Future<Output = anyhow::Result<Installation>>,
        shutdown: CancellationToken,
    ) -> anyhow::Result<()> {
        let (started, ended) = (Arc::<OnceLock<Store>>::default(), CancellationToken::new());
        let readiness = readiness(started.clone(), shutdown.clone());
        let probes = (self.metrics.take())
            .map(|listener| probes::server(listener, readiness, ended.clone()))
            .transpose()?;
        let roles = async {
            let _stop_probes = ended.clone().drop_guard();
            match shutdown.run_until_cancelled(opening).await {
                Some(installation) => Box::pin(self.run_on(installation?, &started, &shutdown)).await,
                None => Ok(()),
            }
        };
        let (probes, roles) = tokio::join!(run_part(probes, &shutdown), roles);
        roles.and(probes.context("the metrics server failed"))
    }

    async fn run_on(
        self,
        Installation { store, key, admin_password }: Installation,
        started: &OnceLock<Store>,
        shutdown: &CancellationToken,
    ) -> anyhow::Result<()> {
        let _pool_metrics = observe_pool(store.reader());
        database::check_key(&store, &key).await?;
        let process = process::describe();
        let (mut api, mut worker, mut announcement) = (None, None, None);
        if let Some(ApiRole {
            listener,
            grpc_listener,
            grpc_tls,
            trusted_proxies,
            requests_per_second,
            worker_trust,
            oidc,
            public_url,
        }) = self.api
        {
            let grpc = grpc_listener.as_ref().map(TcpListener::local_addr).transpose()?;
            let grpc =
                grpc.map(|address| format!("\nThe client API takes gRPC at {address}")).unwrap_or_default();
            announcement = Some(format!("Brokerdeck is ready at http://{}{grpc}", listener.local_addr()?));
            store.installation_set_public_url(public_url.as_deref()).await?;
            let (store, key) = (store.clone(), key.clone());
            api = Some(
                Api::prepare(ApiConfig {
                    store,
                    key,
                    process: process.clone(),
                    listener,
                    grpc_listener,
                    grpc_tls,
                    console: console::asset,
                    trusted_proxies,
                    requests_per_second,
                    admin_password,
                    worker_trust,
                    oidc,
                })
                .await?,
            );
        }
        if let Some(WorkerRole { listener, address, tls, dns_server, clusters_file, queue_export }) =
            self.worker
        {
            announcement.get_or_insert(format!("Worker is ready at {address}"));
            let listener = tokio::net::TcpListener::from_std(listener)?;
            let config = WorkerConfig {
                store: store.clone(),
                key,
                process,
                listener,
                address,
                tls,
                dns_server,
                clusters_file,
                queue_export,
            };
            worker = Some(Worker::join(config).await?);
        }
        // Unlike `println!`, this does not panic when nobody reads our output.
        writeln!(std::io::stdout(), "{}", announcement.unwrap_or_default()).ok();

        started.get_or_init(|| store.clone());
        let schema =
            async { shutdown.run_until_cancelled(database::outgrown(&store)).await.map_or(Ok(()), Err) };
        // Boxed, since an unoptimized build copies a future at each level and would overflow the stack.
        let (api, worker, schema) = tokio::join!(
            run_part(api.map(|api| Box::pin(api.run(shutdown.clone()))), shutdown),
            run_part(worker.map(|worker| Box::pin(worker.run(shutdown.clone()))), shutdown),
            run_part(Some(schema), shutdown),
        );
        api.and(worker).and(schema.map_err(Into::into))
    }
}

/// When one part ends, for whatever reason, the others are told to stop too.
async fn run_part<E>(
    part: Option<impl Future<Output = Result<(), E>>>,
    shutdown: &CancellationToken,
) -> Result<(), E> {
    let Some(part) = part else { return Ok(()) };
    let _stop_the_others = shutdown.clone().drop_guard();
    part.await
}

/// Brokers play no part in it: when they are down is when Brokerdeck is needed.
fn readiness(started: Arc<OnceLock<Store>>, shutdown: CancellationToken) -> Readiness {
    Arc::new(move || {
        let store = started.get().cloned().ok_or("waiting for the database");
        let store = if shutdown.is_cancelled() { Err("shutting down") } else { store };
        Box::pin(async move {
            within(READINESS_TIMEOUT, store?.ping()).await.map_err(|_| "the database cannot be reached")
        })
    })
}

impl ApiRole {
    fn bind(flags: ApiFlags) -> anyhow::Result<Self> {
        let worker_ca = flags.worker_tls_ca.map(|path| read_pem("--worker-tls-ca", &path)).transpose()?;
        Ok(Self {
            public_url: public_url(flags.oidc.public_url.as_deref().unwrap_or_default())?,
            listener: listen("--listen", &flags.listen)?,
            grpc_listener: flags.grpc_listen.map(|address| listen("--grpc-listen", &address)).transpose()?,
            grpc_tls: read_identity("--grpc-tls", flags.grpc_tls_cert.zip(flags.grpc_tls_key))?,
            trusted_proxies: flags.trusted_proxies.unwrap_or_default(),
            requests_per_second: flags.requests_per_second,
            worker_trust: worker_ca
                .map(|ca_certificate| WorkerTrust { ca_certificate, name: flags.worker_tls_name }),
            oidc: oidc(flags.oidc)?,
        })
    }
}

impl WorkerRole {
    fn bind(flags: WorkerFlags) -> anyhow::Result<Self> {
        let tls = read_identity("--worker-tls", flags.worker_tls_cert.zip(flags.worker_tls_key))?;
        let listener = listen("--worker-listen", &flags.worker_listen)?;
        let authority = advertised(flags.worker_advertise.as_deref(), listener.local_addr()?)?;
        Ok(Self {
            listener,
            address: format!("{}://{authority}", if tls.is_some() { "https" } else { "http" }),
            tls,
            dns_server: flags.dns_server,
            clusters_file: flags.clusters_file.map(|path| ClustersFileConfig {
                path,
                cluster_domain: flags.cluster_domain.trim().trim_matches('.').to_lowercase(),
            }),
            queue_export: flags.queue_metrics.into(),
        })
    }
}

fn oidc(flags: OidcFlags) -> anyhow::Result<Option<OidcConfig>> {
    let Some(issuer) = flags.oidc_issuer.filter(|issuer| !issuer.trim().is_empty()) else { return Ok(None) };
    Ok(Some(OidcConfig {
        name: flags.oidc_name,
        issuer,
        client_id: flags.oidc_client_id.unwrap_or_default().trim().into(),
        client_secret: secrets::read(secrets::OIDC_CLIENT_SECRET)?,
        scopes: flags.oidc_scopes.replace(',', " ").split_whitespace().map(str::to_owned).collect(),
        groups_claim: flags.oidc_groups_claim.trim().into(),
        ca_certificate: flags.oidc_ca.map(|path| read_pem("--oidc-ca", &path)).transpose()?,
        public_url: flags.public_url.unwrap_or_default(),
    }))
}

fn read_identity(flags: &str, files: Option<(PathBuf, PathBuf)>) -> anyhow::Result<Option<TlsIdentity>> {
    let Some((certificate, key)) = files else { return Ok(None) };
    let certificate = read_pem(&format!("{flags}-cert"), &certificate)?;
    Ok(Some(TlsIdentity { certificate, key: read_pem(&format!("{flags}-key"), &key)?.into() }))
}

pub fn read_pem(flag: &str, path: &Path) -> anyhow::Result<String> {
    let text = pem(secrets::read_file(path).context(flag.to_owned())?.expose());
    text.filter(|text| text.contains("-----BEGIN "))
        .with_context(|| format!("{flag}: {} is not PEM", path.display()))
}
