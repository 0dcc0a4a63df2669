//! The one path to a broker.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use brokerdeck_model::broker::{BrokerUrl, CallUse};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::settings::Settings;
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use crate::faults;
use crate::limiter::{Limiter, Limiters, Priority};
use crate::reply::{Entry, Reply};
use crate::request::Request;
use crate::telemetry::{count_call, record_wait, traced};
use crate::transport::{Bounds, Transport};

/// A broker may ask us to stay away for a day, but restarting it lifts the lock at once.
const MAX_THROTTLE_PAUSE: Duration = Duration::from_secs(60);

const CHANGE_TIMEOUT: Duration = Duration::from_secs(480);

#[derive(Debug)]
pub struct BrokerClient {
    url: BrokerUrl,
    pub(crate) transport: Transport,
    limiter: Arc<Limiter>,
    settings: watch::Receiver<Settings>,
    memory: Mutex<Memory>,
}

/// What has been learnt from the broker.
#[derive(Debug)]
struct Memory {
    /// In the order to try them; the last one accepted comes first.
    origins: Vec<String>,
    mbean: Option<String>,
    pause: Option<Pause>,
}

#[derive(Debug)]
struct Pause {
    fault: Fault,
    /// `None` lasts as long as the client.
    until: Option<Instant>,
}

impl BrokerClient {
    /// Without an `origin`, it tries the ones that a stock broker may allow.
    pub fn new(
        url: BrokerUrl,
        origin: Option<String>,
        transport: Transport,
        limiters: &Limiters,
        settings: watch::Receiver<Settings>,
    ) -> Self {
        let origins = origin.map_or_else(|| stock_origins(&url), |origin| vec![origin]);
        let memory = Mutex::new(Memory { origins, mbean: None, pause: None });
        Self { limiter: limiters.of(&url), url, transport, settings, memory }
    }

    /// Makes every call fail with `refusal`, without reaching the broker.
    pub fn stop(&self, refusal: Fault) {
        self.memory().pause = Some(Pause { fault: refusal, until: None });
    }

    /// Tries this Origin first, if it is one of the candidates.
    pub fn prefer_origin(&self, accepted: &str) {
        self.memory().origins.sort_by_key(|origin| origin != accepted);
    }

    /// Counts every client of this URL in this process, since they share the ceiling.
    pub fn call_use(&self) -> CallUse {
        self.limiter.usage()
    }

    pub(crate) fn origin(&self) -> String {
        self.memory().origins.first().cloned().unwrap_or_default()
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings.borrow().clone()
    }

    /// The broker's MBean name, searched for once.
    pub(crate) async fn mbean(&self, priority: Priority) -> Result<String> {
        if let Some(mbean) = &self.memory().mbean {
            return Ok(mbean.clone());
        }
        let [found] = self.call(priority, [Request::Search { mbean: "*:broker=*" }]).await?;
        let mbean = found.value::<Vec<String>>()?.into_iter().min().ok_or_else(faults::starting)?;
        self.memory().mbean = Some(mbean.clone());
        Ok(mbean)
    }

    /// The broker may come back under another name.
    pub(crate) fn forget_mbean(&self) {
        self.memory().mbean = None;
    }

    pub(crate) async fn call<const N: usize>(
        &self,
        priority: Priority,
        requests: [Request; N],
    ) -> Result<[Entry; N]> {
        exactly(self.call_many(priority, &requests).await?)
    }

    /// The broker's MBean name, for a call that someone is waiting on.
    pub(crate) async fn broker(&self) -> Result<String> {
        self.mbean(Priority::Interactive).await
    }

    /// Reads from a broker that stays active, so that a missing MBean means a missing thing.
    pub(crate) async fn inspect_many(&self, requests: Vec<Request>) -> Result<Vec<Entry>> {
        Ok(self.call_while_active(Priority::Inspection, &self.broker().await?, requests).await?.1)
    }

    pub(crate) async fn inspect<const N: usize>(&self, requests: [Request; N]) -> Result<[Entry; N]> {
        exactly(self.inspect_many(requests.into()).await?)
    }

    /// Fails with `outcome-unknown` unless it is certain that the broker ran none of it.
    pub(crate) async fn change_many(&self, requests: &[Request]) -> Result<Vec<Entry>> {
        self.call_many(Priority::Change, requests).await.map_err(faults::unless_refused_unknown)
    }

    pub(crate) async fn change(&self, request: Request) -> Result<()> {
        let [entry] = exactly(self.change_many(&[request]).await?)?;
        entry.changed::<serde::de::IgnoredAny>().map(drop)
    }

    /// One POST, with an entry for each request in the same order.
    pub(crate) async fn call_many(&self, priority: Priority, requests: &[Request]) -> Result<Vec<Entry>> {
        traced(&self.url, requests, self.try_origins(priority, requests)).await
    }

    async fn try_origins(&self, priority: Priority, requests: &[Request]) -> Result<Vec<Entry>> {
        let json = serde_json::to_vec(requests).map_err(Fault::internal)?;
        let origins = self.memory().origins.clone();
        // The broker checks the Origin after the password and before it runs anything, so trying
        // the next one neither locks the account nor repeats an operation.
        for origin in &origins {
            let body = self.post(priority, origin, json.clone()).await?;
            if let Reply::Entries(entries) = Reply::parse(&body, requests.len())? {
                self.prefer_origin(origin);
                return Ok(entries);
            }
        }
        Err(faults::origin_refused(&origins))
    }

    async fn post(&self, priority: Priority, origin: &str, json: Vec<u8>) -> Result<Vec<u8>> {
        let settings = self.settings();
        let limit = match priority {
            Priority::HaPoll | Priority::Interactive => settings.ha_timeout(),
            Priority::Scrape | Priority::Inspection => settings.timeout(),
            Priority::Change => CHANGE_TIMEOUT,
        };
        let (asked_at, spacing) = (Instant::now(), settings.call_spacing());
        let slot = timeout(limit + spacing * 2, self.limiter.wait(priority, spacing)).await;
        record_wait(priority, asked_at.elapsed());
        slot.map_err(|_| faults::ceiling_reached())?;
        // After the wait, since a call ahead of this one may just have been refused.
        if let Some(pause) = &self.memory().pause
            && pause.until.is_none_or(|until| Instant::now() < until)
        {
            return Err(pause.fault.clone());
        }

        let bounds = Bounds { timeout: limit, max_bytes: settings.max_reply_bytes() };
        let result = self.transport.post(&self.url, origin, json, bounds).await;
        count_call(result.is_ok());
        result.map_err(|mut fault| {
            // It counts down, and would make each poll look like a new fault.
            let retry_after =
                fault.retry_after_seconds.take().map(|seconds| Duration::from_secs(seconds.into()));
            match fault.code {
                ErrorCode::BrokerCredentialsRefused => self.stop(fault.clone()),
                ErrorCode::BrokerThrottled => {
                    let pause = retry_after.map_or(MAX_THROTTLE_PAUSE, |asked| asked.min(MAX_THROTTLE_PAUSE));
                    self.memory().pause =
                        Some(Pause { fault: fault.clone(), until: Some(Instant::now() + pause) });
                }
                _ => {}
            }
            fault
        })
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn exactly<const N: usize>(entries: Vec<Entry>) -> Result<[Entry; N]> {
    entries.try_into().map_err(|_| faults::incomplete())
}

/// A stock broker allows the host that its console was told to bind, whatever URL reaches it.
fn stock_origins(url: &BrokerUrl) -> Vec<String> {
    let mut origins = Vec::new();
    for host in [url.host(), "localhost", "0.0.0.0", "127.0.0.1"] {
        let origin = format!("{}://{host}", url.as_url().scheme());
        if !origins.contains(&origin) {
            origins.push(origin);
        }
    }
    // Behind a proxy that ends TLS, the broker sees plain HTTP and refuses an https Origin.
    let plain: Vec<_> = origins
        .iter()
        .filter_map(|origin| origin.strip_prefix("https"))
        .map(|rest| format!("http{rest}"))
        .collect();
    origins.extend(plain);
    origins
}
