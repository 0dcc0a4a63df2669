//! What goes on during a fault: viewers on both API nodes, a captured producer, and runs that move messages to and fro.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::api::Reply;
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::wait;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::{AbortOnDropHandle, LocalPoolHandle};

use crate::capture::Capture;

pub const STILL: u64 = 25;
const MOVED: usize = 150;
const MAX_PRODUCED: usize = 5000;
const PAUSE: Duration = Duration::from_millis(300);

pub struct Load {
    /// Its depth never changes, so any other figure for it is false.
    pub still: Queue,
    shared: Arc<Shared>,
    capture: Capture,
    task: AbortOnDropHandle<Result<()>>,
    _thread: LocalPoolHandle,
}

struct Shared {
    broker: &'static Broker,
    cluster: Cluster,
    flowing: Queue,
    ends: [Queue; 2],
    produced: AtomicUsize,
    stop: CancellationToken,
}

impl Load {
    pub async fn start(
        prefix: &str,
        broker: &'static Broker,
        cluster: &Cluster,
        other_node: &str,
    ) -> Result<Self> {
        let [still, flowing, here, there] =
            ["still", "flowing", "here", "there"].map(|name| Queue::anycast(format!("{prefix}.{name}")));
        let depths = [(&still, STILL as usize), (&flowing, 0), (&here, 0), (&there, 0)];
        broker.jolokia.stage(depths.map(|(queue, depth)| (queue.clone(), depth))).await?;
        broker.produce(Protocol::Core, &here, &Message::numbered(0..MOVED)).await?;
        cluster.await_row(&still, json!({"messageCount": STILL})).await?;
        let capture = Capture::start(cluster, json!({"pattern": flowing.name, "ringBytes": 8 << 20})).await?;

        let (produced, stop) = Default::default();
        let shared = Arc::new(Shared {
            broker,
            cluster: cluster.clone(),
            flowing,
            ends: [here, there],
            produced,
            stop,
        });
        let (working, watched) = (shared.clone(), still.clone());
        let elsewhere = Cluster { api: cluster.api.at(other_node), id: cluster.id.clone() };
        let thread = LocalPoolHandle::new(1);
        let task = AbortOnDropHandle::new(thread.spawn_pinned(|| async move {
            let (one, other) = (working.view(&working.cluster, &watched), working.view(&elsewhere, &watched));
            tokio::try_join!(one, other, working.produce(), working.keep_moving()).map(drop)
        }));
        let load = Self { still, shared, capture, task, _thread: thread };
        load.await_progress().await.map(|()| load)
    }

    /// Waits until more has been both captured and moved.
    pub async fn await_progress(&self) -> Result<()> {
        let figures = async || {
            let (cluster, capture) = (&self.shared.cluster, &self.capture.path);
            let runs = cluster.get("/runs?limit=1000").await?["items"].take();
            let moved = runs.list()?.iter().filter_map(|run| run["counts"]["done"].as_u64()).sum::<u64>();
            anyhow::Ok((moved, cluster.get(capture).await?["capturedCount"].as_u64()))
        };
        let before = wait::until("the API", figures).await?;
        wait::until("the work to go on", async || {
            let now = figures().await?;
            ensure!(
                self.task.is_finished() || (now.0 > before.0 && now.1 > before.1),
                "{before:?} has become {now:?}"
            );
            Ok(())
        })
        .await
    }

    pub async fn finish(self) -> Result<()> {
        let Shared { broker, cluster, flowing, ends, produced, stop } = &*self.shared;
        stop.cancel();
        self.task.await??;
        cluster.await_fit("/runs?open=true", json!({"items": []})).await?;
        for run in cluster.get("/runs?limit=1000").await?["items"].list()? {
            run.fits(&json!({"state": "completed", "counts": {"selected": MOVED, "done": MOVED}}))?;
        }
        let held = [broker.jolokia.numbers(&ends[0]).await?, broker.jolokia.numbers(&ends[1]).await?];
        assert_eq!(held.concat(), Vec::from_iter(0..MOVED));

        let produced = produced.load(Ordering::SeqCst);
        cluster.await_row(flowing, json!({"messageCount": produced, "stale": false})).await?;
        self.capture.shows(json!({"capturedCount": produced, "storedCount": produced})).await?;
        let (mut numbers, mut cursor) = (Vec::new(), String::new());
        for _ in 0..produced.div_ceil(1000) {
            let page = cluster.get(&format!("{}/messages?limit=1000{cursor}", self.capture.path)).await?;
            numbers
                .extend(page["items"].list()?.iter().map(|item| item["message"]["properties"]["n"].clone()));
            cursor = format!("&cursor={}", page["nextCursor"].as_str().unwrap_or_default());
        }
        numbers.sort_by_key(Value::as_u64);
        assert!(
            json!(numbers) == json!(Vec::from_iter(0..produced)),
            "some were captured twice, and others not"
        );
        self.capture.stop().await?;
        self.capture.shows(json!({"state": "ended"})).await.map(drop)
    }
}

impl Shared {
    /// A node that is down or says so is no fault. A wrong answer is.
    async fn view(&self, cluster: &Cluster, still: &Queue) -> Result<()> {
        while !self.stop.is_cancelled() {
            let request =
                cluster.api.request(Method::GET, &cluster.path("/queues")).query(&[("q", &still.name)]);
            match timeout(Duration::from_secs(2), Reply::to(request)).await {
                Ok(Ok(reply)) if reply.status.is_success() => reply.body["items"]
                    .fits(&json!([{"messageCount": STILL}]))
                    .context("a viewer was misled")?,
                Ok(Ok(reply)) => drop(reply.problem("database-unavailable")?),
                _ => {}
            }
            sleep(PAUSE).await;
        }
        Ok(())
    }

    async fn produce(&self) -> Result<()> {
        while let next @ ..MAX_PRODUCED = self.produced.load(Ordering::SeqCst)
            && !self.stop.is_cancelled()
        {
            self.broker.produce(Protocol::Core, &self.flowing, &Message::numbered(next..next + 10)).await?;
            self.produced.store(next + 10, Ordering::SeqCst);
            sleep(2 * PAUSE).await;
        }
        Ok(())
    }

    async fn keep_moving(&self) -> Result<()> {
        while !self.stop.is_cancelled() {
            // A start that a fault refuses is tried again. What matters is how those that did start end.
            let _ = timeout(Duration::from_secs(30), self.start_run()).await;
            sleep(PAUSE).await;
        }
        Ok(())
    }

    async fn start_run(&self) -> Result<Value> {
        self.cluster.get("/runs?open=true").await?["items"].fits(&json!([]))?;
        let from = usize::from(self.broker.jolokia.depth(&self.ends[0]).await? == 0);
        let (queue, target) = (&self.ends[from].name, &self.ends[1 - from].name);
        let run = json!({"kind": "move", "queue": queue, "all": true, "target": target, "perSecond": 25});
        self.cluster.change("/runs", &run).await
    }
}
