//! How a call reaches a worker. A read waits out a takeover. A command that may have been carried out is
//! never sent again.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use brokerdeck_model::fault::{ErrorCode, Fault, Result, root_cause};
use brokerdeck_model::id::ClusterId;
use brokerdeck_proto::MAX_MESSAGE_BYTES;
use brokerdeck_proto::worker::worker_client::WorkerClient;
use brokerdeck_proto::worker::{Answer, Question};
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

/// Long enough for a frozen owner to lose its locks and another worker to take over.
const TAKEOVER_WAIT: Duration = LOCK_SESSION_TIMEOUT.saturating_mul(2);
const ANY_WORKER_WAIT: Duration = Duration::from_secs(5);
/// A frozen worker still accepts connections, so pings are what reveal it.
const PING_TIMEOUT: Duration = Duration::from_secs(3);
/// A backstop: the worker bounds each broker call itself.
const CALL_TIMEOUT: Duration = Duration::from_secs(600);
const RETRY: Backoff = Backoff::new(Duration::from_millis(100), Duration::from_secs(1));
const MAX_CHANNELS: usize = 64;

pub(super) type Client = WorkerClient<Observed<Channel>>;

#[derive(Debug, Clone, Copy)]
pub(in crate::service) enum Route {
    Owner(ClusterId),
    /// For a cluster that is not registered yet, or a channel.
    AnyWorker,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Intent {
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

pub(in crate::service) struct Workers {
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

    pub(super) async fn ask<T: DeserializeOwned>(
        &self,
        cluster: ClusterId,
        request: &impl Serialize,
        call: impl AsyncFn(Client, Request<Question>) -> Result<Response<Answer>, Status>,
    ) -> Result<T> {
        self.call(Intent::Read, Route::Owner(cluster), Question::new(cluster, request)?, call).await
    }

    pub(super) async fn call<M: Clone, T: DeserializeOwned>(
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

fn client(channel: Channel) -> Client {
    WorkerClient::new(Observed::client(channel)).max_decoding_message_size(MAX_MESSAGE_BYTES)
}

pub(super) fn no_worker() -> Fault {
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
