//! A copy of the few facts that we need from one kind of object, kept current by a watch.

use std::collections::BTreeMap;
use std::pin::pin;
use std::time::Duration;

use brokerdeck_model::fault::{ErrorCode, Fault, Result, root_cause};
use brokerdeck_model::text::excerpt;
use brokerdeck_runtime::backoff::Backoff;
use futures_util::TryStreamExt;
use kube::api::DynamicObject;
use kube::runtime::watcher::{self, Config, Event, watcher};
use kube::{Api, ResourceExt};
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};
use tokio_util::task::AbortOnDropHandle;

const RELIST: Backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(15));
const FIRST_LIST_WAIT: Duration = Duration::from_secs(3);
/// Whole objects are held only a page at a time.
const PAGE_SIZE: u32 = 100;

/// By namespace and name.
pub(super) type Objects<T> = BTreeMap<(String, String), T>;

enum State<T> {
    Listing,
    Current(Objects<T>),
    /// The API server does not know the kind.
    NotInstalled,
    Failed(Fault),
}

pub(super) struct Mirror<T> {
    subject: String,
    state: watch::Receiver<State<T>>,
    patient_until: Instant,
    _task: AbortOnDropHandle<()>,
}

impl<T: Send + Sync + 'static> Mirror<T> {
    /// `subject` is such as "pods in shop".
    pub fn start(
        api: Api<DynamicObject>,
        selector: &str,
        subject: String,
        read: fn(&DynamicObject) -> T,
    ) -> Self {
        let (sender, state) = watch::channel(State::Listing);
        let config = Config::default().page_size(PAGE_SIZE);
        let config = if selector.is_empty() { config } else { config.labels(selector) };
        let task = tokio::spawn(keep_current(api, config, subject.clone(), read, sender));
        Self {
            subject,
            state,
            patient_until: Instant::now() + FIRST_LIST_WAIT,
            _task: AbortOnDropHandle::new(task),
        }
    }

    pub async fn await_first_list(&mut self) {
        timeout_at(self.patient_until, self.state.wait_for(|state| !matches!(state, State::Listing)))
            .await
            .ok();
    }

    /// `None` if the kind is not installed.
    pub fn view<V>(&self, view: impl FnOnce(&Objects<T>) -> V) -> Result<Option<V>> {
        match &*self.state.borrow() {
            State::Current(objects) => Ok(Some(view(objects))),
            State::NotInstalled => Ok(None),
            State::Failed(fault) => Err(fault.clone()),
            State::Listing => Err(Fault::new(
                ErrorCode::DiscoveryFailed,
                format!("Kubernetes has not yet listed {}.", self.subject),
            )),
        }
    }
}

async fn keep_current<T>(
    api: Api<DynamicObject>,
    config: Config,
    subject: String,
    read: fn(&DynamicObject) -> T,
    state: watch::Sender<State<T>>,
) {
    let mut backoff = RELIST;
    loop {
        // A new list follows every failure, since only that proves that the copy is current again.
        match follow(api.clone(), config.clone(), read, &state).await {
            Err(watcher::Error::InitialListFailed(kube::Error::Api(status))) if status.code == 404 => {
                state.send_replace(State::NotInstalled);
            }
            Err(watcher::Error::InitialListFailed(error) | watcher::Error::WatchStartFailed(error)) => {
                state.send_replace(State::Failed(failure(&format!("watch {subject}"), &error)));
            }
            Err(watcher::Error::WatchError(status)) if status.code == 403 => {}
            _ => backoff = RELIST,
        }
        backoff.wait().await;
    }
}

async fn follow<T>(
    api: Api<DynamicObject>,
    config: Config,
    read: fn(&DynamicObject) -> T,
    state: &watch::Sender<State<T>>,
) -> watcher::Result<()> {
    let key = |object: &DynamicObject| (object.namespace().unwrap_or_default(), object.name_any());
    let put = |object: &DynamicObject, value: Option<T>| {
        state.send_modify(|state| match (state, value) {
            (State::Current(objects), Some(value)) => drop(objects.insert(key(object), value)),
            (State::Current(objects), None) => drop(objects.remove(&key(object))),
            _ => {}
        });
    };
    let (mut events, mut listed) = (pin!(watcher(api, config)), Objects::new());
    while let Some(event) = events.try_next().await? {
        match event {
            Event::Init => listed.clear(),
            Event::InitApply(object) => drop(listed.insert(key(&object), read(&object))),
            Event::InitDone => drop(state.send_replace(State::Current(std::mem::take(&mut listed)))),
            Event::Apply(object) => put(&object, Some(read(&object))),
            Event::Delete(object) => put(&object, None),
        }
    }
    Ok(())
}

pub(super) fn failure(attempt: &str, error: &kube::Error) -> Fault {
    let fault = |cause: &str| {
        Fault::new(
            ErrorCode::DiscoveryFailed,
            format!("Cannot {attempt}: {}.", excerpt(cause.trim_end_matches('.'), 300)),
        )
    };
    match error {
        kube::Error::Api(status) if status.code == 403 => {
            fault("Kubernetes forbids it").advise("Grant that to the workers' service account.")
        }
        kube::Error::Api(status) => fault(&status.message),
        _ => fault(&root_cause(error)),
    }
}
