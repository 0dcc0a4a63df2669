//! The features, in terms of the model alone. Reads are methods of [`Services`]; changes are
//! commands, which only the gate can run.

mod access;
mod agent;
mod alerts;
mod audit;
mod auth;
mod broker_changes;
mod captures;
mod channels;
mod checks;
mod client_directory;
mod clusters;
mod context;
mod demand;
mod events;
mod findings;
mod flow;
mod gate;
mod grid_pages;
mod history;
mod inquiries;
mod live;
mod messages;
mod queues;
mod runs;
mod search;
mod settings;
mod signals;
mod status;
mod traces;
mod workers;

use std::num::NonZeroU32;

use brokerdeck_model::fault::Result;
use brokerdeck_model::process::Process;
use brokerdeck_runtime::keys::SecretKey;
use brokerdeck_store::{Reader, Store};
use tokio::sync::watch;

pub(crate) use self::access::{
    ChangePassword, CreateRole, CreateToken, CreateUser, DeleteGroup, DeleteRole, DeleteUser, EditRole,
    EditUser, MapGroup, RevokeToken,
};
pub(crate) use self::agent::AgentRules;
pub(crate) use self::alerts::{AcknowledgeAlerts, CreateSilence, DeleteAlertRule, EndSilence, PutAlertRule};
pub use self::auth::OidcConfig;
pub(crate) use self::auth::{Auth, SESSION_LIFETIME, SsoCallback, SsoFailure};
pub(crate) use self::broker_changes::ChangeBrokers;
pub(crate) use self::captures::{EndCapture, RemoveLeftovers, StartCapture};
pub(crate) use self::channels::{DeleteChannel, SaveChannel, TestChannel};
pub(crate) use self::clusters::{
    AddBroker, DismissNode, EditBroker, EditCluster, RegisterCluster, RemoveBroker, RemoveCluster,
    RetryCluster,
};
pub(crate) use self::context::{Credential, OpContext, RequestInfo};
use self::demand::Demand;
pub(crate) use self::events::{EventTail, Tailed};
pub(crate) use self::findings::Accept;
use self::gate::Gate;
pub(crate) use self::gate::{Command, Mode};
use self::grid_pages::GridPages;
pub(crate) use self::inquiries::{TraceAnswer, TraceQuestion};
pub(crate) use self::queues::RefreshQueues;
pub(crate) use self::runs::{EmptyTrash, StartRun, SteerRun};
pub(crate) use self::settings::PutSetting;
use self::signals::Subscribers;
pub(crate) use self::traces::{CreateExpectation, DeleteExpectation};
pub use self::workers::WorkerTrust;
use self::workers::Workers;

/// Features see only a `Reader`. The means to write are private to `gate`, `auth` and `demand`.
pub(crate) struct Services {
    pub auth: Auth,
    allowance: auth::Allowance,
    store: Reader,
    key: SecretKey,
    process: Process,
    gate: Gate,
    demand: Demand,
    grid_pages: GridPages,
    workers: Workers,
    subscribers: Subscribers,
    access_changes: watch::Sender<()>,
}

impl Services {
    pub fn new(
        store: Store,
        key: SecretKey,
        process: Process,
        worker_trust: Option<WorkerTrust>,
        oidc: Option<OidcConfig>,
        requests_per_second: NonZeroU32,
    ) -> Result<Self> {
        Ok(Self {
            auth: Auth::new(store.clone(), key.clone(), oidc)?,
            allowance: auth::Allowance::new(requests_per_second),
            store: store.reader(),
            workers: Workers::new(store.reader(), &key, worker_trust)?,
            demand: Demand::new(store.clone()),
            gate: Gate::new(store),
            grid_pages: GridPages::default(),
            key,
            process,
            subscribers: Subscribers::default(),
            access_changes: watch::Sender::default(),
        })
    }

    /// Where every request with a caller starts, on every edge.
    pub async fn admit(&self, request: RequestInfo, credential: Option<Credential>) -> Result<OpContext> {
        credential.iter().try_for_each(|credential| self.allowance.take(credential))?;
        self.auth.authenticate(request, credential).await
    }
}
