//! The features, in terms of the model alone. Reads are methods of [`Services`]; changes are
//! commands, which only the gate can run.

mod audit;
mod auth;
mod clusters;
mod context;
mod gate;
mod passwords;
mod queues;
mod settings;
mod signals;
mod tokens;
mod workers;

use brokerdeck_model::fault::Result;
use brokerdeck_runtime::keys::SecretKey;
use brokerdeck_store::Store;

pub(crate) use self::auth::SESSION_LIFETIME;
pub(crate) use self::clusters::{
    AddBroker, DismissNode, EditBroker, EditCluster, RegisterCluster, RemoveBroker, RemoveCluster,
    RetryCluster,
};
pub(crate) use self::context::{Credential, OpContext, RequestInfo};
pub(crate) use self::gate::{Command, Mode};
use self::passwords::Passwords;
pub(crate) use self::queues::RefreshQueues;
pub(crate) use self::settings::PutSetting;
use self::signals::Subscribers;
pub(crate) use self::tokens::{CreateToken, RevokeToken};
use self::workers::Workers;

pub(crate) struct Services {
    store: Store,
    key: SecretKey,
    workers: Workers,
    passwords: Passwords,
    subscribers: Subscribers,
}

impl Services {
    pub fn new(store: Store, key: SecretKey, worker_ca: Option<String>) -> Result<Self> {
        let workers = Workers::new(store.clone(), &key, worker_ca)?;
        Ok(Self { store, key, workers, passwords: Passwords::default(), subscribers: Subscribers::default() })
    }
}
