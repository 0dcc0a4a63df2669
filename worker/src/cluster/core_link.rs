//! Core connections to one broker, and the job that keeps their status known.
//!
//! A session lasts for one request. After a failure requests fall back at once, instead of each waiting
//! for its own time-out. After a refused password nothing is tried again, so no account is locked.

use std::sync::Arc;
use std::time::Duration;

use brokerdeck_core_client::{Error, Limits, Mode, Options, Refusal, Session};
use brokerdeck_jolokia::{BrokerClient, CoreAcceptor, Dns};
use brokerdeck_model::broker::{BrokerRecord, fixes};
use brokerdeck_model::cluster::{ClusterRecord, CoreSettings, CoreStatus, CoreTransport};
use brokerdeck_model::fault::{ErrorCode, Fault, Result, root_cause};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::text::excerpt;
use chrono::{TimeDelta, Utc};
use tokio::sync::{Mutex, watch};
use tokio::time::{sleep, timeout};

use super::OwnedCluster;
use crate::context::Context;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const TRUST_FAILURE_FOR: TimeDelta = TimeDelta::seconds(30);
const TRUST_SUCCESS_FOR: TimeDelta = TimeDelta::minutes(10);
const LOOK_INTERVAL: Duration = Duration::from_secs(5);
const STOCK_ACCEPTOR: CoreAcceptor = CoreAcceptor { port: 61616, tls: false };

pub(super) struct CoreLink {
    context: Arc<Context>,
    cluster: ClusterId,
    settings: CoreSettings,
    host: String,
    /// What last worked. The lock makes attempts take turns.
    options: Mutex<Option<Options>>,
    status: watch::Sender<Option<CoreStatus>>,
}

pub(super) async fn run(cluster: Arc<OwnedCluster>, index: usize) -> brokerdeck_store::Result<()> {
    let broker = &cluster.brokers[index];
    let (mut records, mut statuses) = (cluster.records.subscribe(), broker.core.status.subscribe());
    let (mut checked_spell, mut stored) = (None, broker.core.status.borrow().clone());
    loop {
        let spell = records.borrow_and_update()[index].state.active.map(|spell| spell.since);
        if spell.is_some() {
            let is_new_spell = std::mem::replace(&mut checked_spell, spell) != spell;
            // A failure is recorded in the status.
            let _ = broker.core.working_options(&broker.client, is_new_spell).await;
        }
        let latest = statuses.borrow_and_update().clone();
        if let Some(status) = latest.filter(|latest| Some(latest) != stored.as_ref()) {
            let write = cluster.fenced().await?;
            write.broker_core_status_put(broker.id, &status).await?;
            write.commit().await?;
            stored = Some(status);
        }
        tokio::select! {
            _ = records.changed() => {}
            _ = statuses.changed() => {}
            () = sleep(LOOK_INTERVAL) => {}
        }
    }
}

impl CoreLink {
    pub fn new(context: &Arc<Context>, cluster: &ClusterRecord, broker: &BrokerRecord) -> Self {
        let settings = broker.core.clone().or(cluster.core.clone()).or(cluster.connection.clone().into());
        Self {
            context: context.clone(),
            cluster: cluster.id,
            host: settings.address.host.clone().unwrap_or_else(|| broker.url.host().to_owned()),
            settings,
            options: Mutex::default(),
            status: watch::Sender::new(broker.core_status.clone()),
        }
    }

    pub async fn check(&self, client: &BrokerClient) -> Result<()> {
        self.working_options(client, false).await.map(drop)
    }

    pub async fn open(&self, client: &BrokerClient, mode: Mode, limits: Limits) -> Result<Session> {
        let options = Options { mode, limits, ..self.working_options(client, false).await? };
        connect(&self.context.dns, &options)
            .await
            .inspect_err(|fault| self.record(Some(&options), Some(fault.clone())))
    }

    async fn working_options(&self, client: &BrokerClient, is_forced: bool) -> Result<Options> {
        let mut known = self.options.lock().await;
        if let Some(status) = self.status.borrow().clone() {
            let is_within = |limit| !is_forced && Utc::now() - status.checked_at < limit;
            match (&status.fault, known.as_ref()) {
                (Some(fault), _) if status.refusal().is_some() || is_within(TRUST_FAILURE_FOR) => {
                    return Err(fault.clone());
                }
                (None, Some(options)) if is_within(TRUST_SUCCESS_FOR) => return Ok(options.clone()),
                _ => {}
            }
        }
        let options = self
            .work_out_options(client)
            .await?
            .inspect_err(|fault| self.record(None, Some(fault.clone())))?;
        let tried = async {
            let session = connect(&self.context.dns, &options).await?;
            let verdict = verify(client, &session).await;
            // It has done nothing, so a failure to end it politely loses nothing.
            let _ = session.close().await;
            verdict
        };
        let result = tried.await;
        self.record(Some(&options), result.clone().err());
        *known = result.is_ok().then(|| options.clone());
        result.map(|()| options)
    }

    /// The outer error is Jolokia's, and says nothing about Core.
    async fn work_out_options(&self, client: &BrokerClient) -> Result<Result<Options>> {
        if self.settings.transport == CoreTransport::Off {
            return Ok(Err(Fault::new(ErrorCode::CoreUnavailable, "Core is turned off for this broker.")
                .advise("Turn it on in the cluster's settings.")));
        }
        match client.core_acceptors().await {
            Ok(acceptors) => Ok(self.options_for(&acceptors)),
            Err(fault) if matches!(fault.code, ErrorCode::BrokerAccessDenied | ErrorCode::BrokerError) => {
                Ok(self.options_for(&[STOCK_ACCEPTOR]))
            }
            Err(fault) => Err(fault),
        }
    }

    fn options_for(&self, acceptors: &[CoreAcceptor]) -> Result<Options> {
        let CoreSettings { address, transport, username, password, .. } = &self.settings;
        let wants_tls = (*transport != CoreTransport::Auto).then_some(*transport == CoreTransport::Tls);
        let fits = |acceptor: &&CoreAcceptor| {
            address.port.map_or(wants_tls.is_none_or(|tls| tls == acceptor.tls), |port| port == acceptor.port)
        };
        let acceptor = acceptors.iter().find(fits).or(acceptors.first());
        let port = address.port.or(acceptor.map(|acceptor| acceptor.port)).ok_or_else(|| {
            Fault::new(ErrorCode::CoreUnavailable, "The broker has no acceptor for the Core protocol.")
                .with_fix(fixes::accept_core())
        })?;
        let tls = wants_tls.unwrap_or(acceptor.is_some_and(|acceptor| acceptor.tls));
        let tls = tls
            .then(|| self.context.tls(self.cluster, &self.settings)?.client_config().map(Arc::new))
            .transpose()?;
        let password =
            (!username.is_empty()).then(|| self.context.key.open(self.cluster, password)).transpose()?;
        let credentials = password.map(|password| (username.clone(), password));
        Ok(Options {
            host: self.host.clone(),
            port,
            tls,
            credentials,
            mode: Mode::AutoCommit,
            limits: Limits::default(),
        })
    }

    fn record(&self, options: Option<&Options>, fault: Option<Fault>) {
        self.status.send_replace(Some(CoreStatus {
            address: options.map(|options| format!("{}:{}", options.host, options.port)),
            tls: options.is_some_and(|options| options.tls.is_some()),
            fault,
            checked_at: Utc::now(),
        }));
    }
}

/// Fails if the session is on another broker, as it may be behind a proxy or a load balancer.
pub(super) async fn verify(client: &BrokerClient, session: &Session) -> Result<()> {
    match client.sessions(Some(("id", session.name()))).await {
        Ok(listed) if listed.rows.is_empty() => {
            Err(Fault::new(ErrorCode::CoreUnavailable, "The Core address leads to another broker.")
                .advise("Give this broker's own Core address in the cluster's settings."))
        }
        // A role that may not list sessions, or a listing that failed, proves nothing.
        _ => Ok(()),
    }
}

async fn connect(dns: &Dns, options: &Options) -> Result<Session> {
    let connecting = async {
        let addresses =
            dns.addresses(&options.host, options.port).await.map_err(|error| match error.downcast() {
                Ok(refusal) => Error::AddressRefused(*refusal),
                Err(error) => std::io::Error::other(root_cause(&*error)).into(),
            })?;
        Session::connect_at(addresses, options).await
    };
    let connected = timeout(CONNECT_TIMEOUT, connecting).await.unwrap_or(Err(Error::Timeout));
    connected.map_err(|error| match error {
        Error::AddressRefused(fault) => fault,
        _ if error.refusal() == Some(Refusal::Security) => Fault::new(
            ErrorCode::BrokerCredentialsRefused,
            "The broker refused the user name or password for Core.",
        )
        .advise(
            "Give Core a user of its own in the cluster's settings. Brokerdeck does not try again by itself.",
        ),
        _ => Fault::new(
            ErrorCode::CoreUnavailable,
            format!("Cannot connect over Core to {}:{}: {}.", options.host, options.port, cause(&error)),
        )
        .advise(
            "Open that port to Brokerdeck, or correct the Core address and TLS in the cluster's settings.",
        ),
    })
}

/// A failure of a session that did connect. `permissions` are those that it needed on the address, the main one first.
pub(super) fn session_fault(error: &Error, permissions: &[&str], address: &str) -> Fault {
    if error.refusal() == Some(Refusal::Security) {
        let detail = format!(
            "The broker user lacks a permission on {address}, where it needs {}.",
            permissions.join(", ")
        );
        return Fault::new(ErrorCode::BrokerAccessDenied, detail)
            .with_fix(fixes::grant_on_address(permissions, address));
    }
    Fault::new(
        ErrorCode::CoreUnavailable,
        format!("Core cannot {} here: {}.", permissions.first().unwrap_or(&"work"), cause(error)),
    )
}

fn cause(error: &Error) -> String {
    excerpt(root_cause(error).trim_end_matches('.'), 300)
}
