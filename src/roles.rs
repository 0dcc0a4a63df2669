//! The one start-up path of `serve`, `api` and `worker`.

use std::io::Write;
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use brokerdeck_api::{Api, ApiConfig, OidcConfig};
use brokerdeck_model::proxies::TrustedProxies;
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::pem;
use brokerdeck_runtime::keys::SecretKey;
use brokerdeck_runtime::telemetry::{self, Readiness};
use brokerdeck_store::Store;
use brokerdeck_worker::{TlsIdentity, Worker, WorkerConfig};
use tokio_util::sync::CancellationToken;

use crate::cli::{ApiFlags, OidcFlags, ProcessFlags, WorkerFlags};
use crate::{console, secrets};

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
    worker_ca: Option<String>,
    oidc: Option<OidcConfig>,
}

struct WorkerRole {
    listener: TcpListener,
    address: String,
    tls: Option<TlsIdentity>,
}

pub async fn migrated_store(url: &Secret) -> anyhow::Result<Store> {
    let store = Store::new(url.expose())?;
    store.migrate().await?;
    Ok(store)
}

pub async fn check_key(store: &Store, key: &SecretKey) -> anyhow::Result<()> {
    if !store.installation_adopt_key(&key.fingerprint()).await? {
        bail!("{} is not the key that this database was set up with", secrets::SECRET_KEY);
    }
    Ok(())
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

    /// Runs until `shutdown`, or until any part fails.
    pub async fn run(
        self,
        store: Store,
        key: SecretKey,
        admin_password: Option<Secret>,
        shutdown: CancellationToken,
    ) -> anyhow::Result<()> {
        check_key(&store, &key).await?;
        let metrics = self
            .metrics
            .map(|listener| telemetry::metrics_server(listener, readiness(&store), shutdown.clone()));
        let metrics = metrics.transpose()?;

        let (mut api, mut worker, mut announcement) = (None, None, None);
        if let Some(ApiRole { listener, grpc_listener, grpc_tls, trusted_proxies, worker_ca, oidc }) =
            self.api
        {
            let grpc = grpc_listener.as_ref().map(TcpListener::local_addr).transpose()?;
            let grpc =
                grpc.map(|address| format!("\nThe client API takes gRPC at {address}")).unwrap_or_default();
            announcement = Some(format!("Brokerdeck is ready at http://{}{grpc}", listener.local_addr()?));
            let (store, key) = (store.clone(), key.clone());
            api = Some(
                Api::prepare(ApiConfig {
                    store,
                    key,
                    listener,
                    grpc_listener,
                    grpc_tls,
                    console: console::asset,
                    trusted_proxies,
                    admin_password,
                    worker_ca,
                    oidc,
                })
                .await?,
            );
        }
        if let Some(WorkerRole { listener, address, tls }) = self.worker {
            announcement.get_or_insert(format!("Worker is ready at {address}"));
            let listener = tokio::net::TcpListener::from_std(listener)?;
            worker = Some(Worker::join(WorkerConfig { store, key, listener, address, tls }).await?);
        }
        // Unlike `println!`, this does not panic when nobody reads our output.
        writeln!(std::io::stdout(), "{}", announcement.unwrap_or_default()).ok();

        let (api, worker, metrics) = tokio::join!(
            run_part(api.map(|api| api.run(shutdown.clone())), &shutdown),
            run_part(worker.map(|worker| worker.run(shutdown.clone())), &shutdown),
            run_part(metrics, &shutdown),
        );
        api.and(worker).and(metrics.context("the metrics server failed"))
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

fn readiness(store: &Store) -> Readiness {
    let store = store.clone();
    Arc::new(move || {
        let store = store.clone();
        Box::pin(async move { store.ping().await.is_ok() })
    })
}

impl ApiRole {
    fn bind(flags: ApiFlags) -> anyhow::Result<Self> {
        let worker_ca = flags.worker_tls_ca.map(|path| read_pem("--worker-tls-ca", &path)).transpose()?;
        Ok(Self {
            listener: listen("--listen", &flags.listen)?,
            grpc_listener: flags.grpc_listen.map(|address| listen("--grpc-listen", &address)).transpose()?,
            grpc_tls: read_identity("--grpc-tls", flags.grpc_tls_cert.zip(flags.grpc_tls_key))?,
            trusted_proxies: flags.trusted_proxies.unwrap_or_default(),
            worker_ca,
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
        })
    }
}

fn listen(flag: &str, typed: &str) -> anyhow::Result<TcpListener> {
    let address = typed.trim().trim_start_matches("http://").trim_end_matches('/');
    // A port alone stays on loopback, like the default.
    let port_alone = address.trim_start_matches(':').parse::<u16>();
    let listener =
        port_alone.map_or_else(|_| TcpListener::bind(address), |port| TcpListener::bind(("127.0.0.1", port)));
    let listener = listener.with_context(|| format!("cannot listen on {typed} ({flag})"))?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

/// The `host:port` that API nodes are told to dial.
fn advertised(typed: Option<&str>, bound: SocketAddr) -> anyhow::Result<String> {
    let Some(typed) = typed.map(str::trim).filter(|typed| !typed.is_empty()) else {
        if bound.ip().is_unspecified() {
            bail!("--worker-listen is {bound}, which other hosts cannot dial: set --worker-advertise too");
        }
        return Ok(bound.to_string());
    };
    let authority = typed.split_once("://").map_or(typed, |(_, rest)| rest).trim_end_matches('/');
    Ok(match authority.parse() {
        Ok(ip) => SocketAddr::new(ip, bound.port()).to_string(),
        Err(_) if authority.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok()) => {
            authority.to_owned()
        }
        Err(_) => format!("{authority}:{}", bound.port()),
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_advertises_an_address_that_can_be_dialled() {
        let everywhere = "0.0.0.0:7000".parse().unwrap();
        assert!(advertised(None, everywhere).unwrap_err().to_string().contains("--worker-advertise"));
        for (typed, expected) in [
            ("10.0.0.5", "10.0.0.5:7000"),
            ("fd00::5", "[fd00::5]:7000"),
            ("worker-0", "worker-0:7000"),
            ("https://worker-0:443/", "worker-0:443"),
        ] {
            assert_eq!(advertised(Some(typed), everywhere).unwrap(), expected);
        }
    }
}
