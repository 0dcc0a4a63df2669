//! The API role. It holds no state that matters, so any number can run.
//!
//! `service` has the features and the command gate. `rest`, `sse`, `grpc`, `mcp` and `console` are edges:
//! they parse a request, call one service function, and map the result.

mod console;
mod grpc;
mod mcp;
mod rest;
mod service;
mod sse;
mod telemetry;

use std::net::TcpListener;
use std::num::NonZeroU32;
use std::sync::Arc;

use actix_web::middleware::{Compress, from_fn};
use actix_web::{App, HttpServer, web};
use anyhow::{Context, bail};
use brokerdeck_model::process::Process;
use brokerdeck_model::proxies::TrustedProxies;
use brokerdeck_model::secret::Secret;
use brokerdeck_proto::{GrpcPort, TlsIdentity};
use brokerdeck_runtime::keys::SecretKey;
use brokerdeck_runtime::shutdown::DRAIN_TIMEOUT;
use brokerdeck_store::Store;
use tokio_util::sync::CancellationToken;
use utoipa_actix_web::AppExt;

pub use self::console::{Asset, Assets};
use self::service::{Auth, Services};
pub use self::service::{OidcConfig, WorkerTrust};

pub struct ApiConfig {
    pub store: Store,
    pub key: SecretKey,
    pub process: Process,
    pub listener: TcpListener,
    /// For the client API.
    pub grpc_listener: Option<TcpListener>,
    pub grpc_tls: Option<TlsIdentity>,
    pub console: Assets,
    pub trusted_proxies: TrustedProxies,
    /// Used only if there is no user yet.
    pub admin_password: Option<Secret>,
    /// With it, workers are called over TLS only.
    pub worker_trust: Option<WorkerTrust>,
    pub oidc: Option<OidcConfig>,
    /// For each token or session.
    pub requests_per_second: NonZeroU32,
}

pub struct Api {
    services: Arc<Services>,
    grpc: Option<GrpcPort>,
    listener: TcpListener,
    console: Assets,
    trusted_proxies: TrustedProxies,
}

impl Api {
    pub async fn prepare(config: ApiConfig) -> anyhow::Result<Self> {
        let listener = config.grpc_listener.map(tokio::net::TcpListener::from_std).transpose()?;
        let grpc = listener.map(|listener| GrpcPort::new(listener, config.grpc_tls)).transpose();
        let grpc = grpc.context("--grpc-tls-cert and --grpc-tls-key cannot be used")?;
        let services = Services::new(
            config.store,
            config.key,
            config.process,
            config.worker_trust,
            config.oidc,
            config.requests_per_second,
        )?;
        if !services.auth.has_users().await? {
            let Some(password) = config.admin_password else {
                bail!("there is no user yet: set BROKERDECK_ADMIN_PASSWORD to create the first");
            };
            services.auth.create_first_admin(password).await.context("cannot create the first user")?;
        } else if config.admin_password.is_some() {
            tracing::info!("BROKERDECK_ADMIN_PASSWORD is not used, since the first user already exists");
        }
        Ok(Self {
            services: Arc::new(services),
            grpc,
            listener: config.listener,
            console: config.console,
            trusted_proxies: config.trusted_proxies,
        })
    }

    pub async fn run(self, shutdown: CancellationToken) -> anyhow::Result<()> {
        let (services, console) = (web::Data::from(self.services.clone()), self.console);
        let document = web::Data::new(rest::Contract::new()?);
        let proxies = web::Data::new(self.trusted_proxies);
        let agents = mcp::Agents::new(self.services.clone());
        let app = move || {
            (App::new().into_utoipa_app().configure(rest::routes).into_app())
                .service(
                    web::scope("/mcp")
                        .wrap(from_fn(rest::authenticate_token))
                        .service(agents.transport().scope()),
                )
                .app_data(services.clone())
                .app_data(document.clone())
                .app_data(proxies.clone())
                .default_service(web::to(move |request| console::serve(request, console)))
                .wrap(from_fn(rest::envelope))
                .wrap(from_fn(telemetry::observe))
                .wrap(Compress::default())
        };
        let server = HttpServer::new(app)
            .tcp_nodelay(true)
            .shutdown_timeout(DRAIN_TIMEOUT.as_secs())
            .shutdown_signal(shutdown.clone().cancelled_owned())
            .listen(self.listener)?
            .run();
        let serving = async {
            let _stop_signals_too = shutdown.clone().drop_guard();
            server.await.context("the HTTP server failed")
        };
        let grpc = async {
            let Some(port) = self.grpc else { return Ok(()) };
            let _stop_http_too = shutdown.clone().drop_guard();
            grpc::serve(port, self.services.clone(), &shutdown).await.context("the gRPC server failed")
        };
        let (http, grpc, ()) = tokio::join!(serving, grpc, self.services.relay_signals(&shutdown));
        http.and(grpc)
    }
}

/// Makes a user an enabled administrator with this password. No API node need be running.
pub async fn recover_admin(
    store: Store,
    key: SecretKey,
    username: &str,
    password: Secret,
) -> anyhow::Result<()> {
    Ok(Auth::new(store, key, None)?.recover_admin(username, password).await?)
}
