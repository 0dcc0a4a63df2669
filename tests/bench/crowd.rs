//! A hundred users against one: how long each waits, and what the brokers are asked.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::proxy::Proxy;
use reqwest::Method;
use tokio::task::spawn_blocking;

use crate::caller::Caller;
use crate::large_pair::{LargePair, serve};
use crate::timings::Timings;
use crate::verdict::Verdict;

const USERS: u32 = 100;
/// A whole number of every kind of poll but the sweep.
const WINDOW: Duration = Duration::from_secs(60);
/// The most often that a console reads again.
const PACE: Duration = Duration::from_secs(1);
const SCREENS: [&str; 3] = ["Grid", "Name search", "Overview"];

pub async fn run(binary: &Path, pair: &LargePair, verdict: &mut Verdict) -> Result<()> {
    println!("\nOne user and then {USERS}, for {WINDOW:?} each...");
    let (_server, api) = serve(binary).await?;
    let proxies = [Proxy::to(&pair.brokers[0]).await?, Proxy::to(&pair.brokers[1]).await?];
    let cluster = Cluster::register(&api, registration("bench", &[&proxies[0].url, &proxies[1].url])).await?;
    cluster.await_complete().await?;
    // The calls that follow a registration are over by then.
    crowd(&cluster, 1, WINDOW / 3).await?;

    let mut results = Vec::new();
    for users in [1, USERS] {
        let calls = || proxies.iter().map(|proxy| proxy.count("")).sum::<usize>();
        let before = calls();
        results.push((crowd(&cluster, users, WINDOW).await?, calls() - before));
    }
    let ((alone, calls_alone), (together, calls_together)) = (&results[0], &results[1]);
    for (screen, (alone, together)) in SCREENS.iter().zip(alone.iter().zip(together)) {
        println!("{screen}, one user: {alone}; {USERS} users: {together}");
        verdict.below(&format!("{screen}, p95 of {USERS} users, in ms"), together.percentile(95), 50.0);
        verdict.below("    as a multiple of one user's", together.percentile(95) / alone.percentile(95), 5.0);
    }
    // A poll at either edge of a window may fall on either side.
    let most = calls_alone + proxies.len();
    verdict.at_most(
        &format!("Broker calls, against {calls_alone} with one user"),
        *calls_together as f64,
        most as f64,
    );
    Ok(())
}

/// Each user asks for one screen after another, on a connection of their own.
async fn crowd(cluster: &Cluster, users: u32, time: Duration) -> Result<[Timings; 3]> {
    let connect = |user: u32| {
        let search = format!("/queues?limit=100&q=events.{:03}", user * 7 % 100);
        let paths = [cluster.path("/queues?limit=100"), cluster.path(&search), "/clusters".into()];
        paths
            .iter()
            .map(|path| Caller::connect(cluster.api.request(Method::GET, path)))
            .collect::<Result<Vec<_>>>()
    };
    let callers = (0..users).map(connect).collect::<Result<Vec<_>>>()?;
    spawn_blocking(move || {
        let start = Instant::now();
        let threads = Vec::from_iter(
            (0..)
                .zip(callers)
                .map(|(user, callers)| thread::spawn(move || browse(user, callers, start, time))),
        );
        let mut timings: [Timings; 3] = Default::default();
        for thread in threads {
            for (screen, took) in thread.join().map_err(|_| anyhow!("a user panicked"))?? {
                timings[screen].add(took);
            }
        }
        Ok(timings)
    })
    .await?
}

/// A request is timed from when it was due, so that a slow answer cannot hide the wait of the next.
fn browse(
    user: u32,
    mut callers: Vec<Caller>,
    start: Instant,
    time: Duration,
) -> Result<Vec<(usize, Duration)>> {
    let mut taken = Vec::new();
    for round in 0..time.as_secs() as u32 {
        // Anywhere in its second, so that users also collide.
        let offset = (user * 7919 + round * 104_729).wrapping_mul(2_654_435_761) >> 22;
        let (due, screen) =
            (start + PACE * round + PACE * offset / 1024, (user + round) as usize % SCREENS.len());
        thread::sleep(due.saturating_duration_since(Instant::now()));
        callers[screen].call()?;
        taken.push((screen, due.elapsed()));
    }
    thread::sleep(time.saturating_sub(start.elapsed()));
    Ok(taken)
}
