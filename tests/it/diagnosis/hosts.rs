//! Faults of the machine under a broker.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use serde_json::json;

use super::{await_end, await_finding, diagnosing, evidence};

#[tokio::test]
async fn a_skewed_clock_is_reported_until_it_is_set_right_which_is_no_restart() -> Result<()> {
    let (mut broker, orders) = (Broker::create_solo("hasty").await?, Queue::anycast("orders"));
    broker.skew_clock(3630)?;
    broker.start().await?;
    broker.jolokia.stage([(orders.clone(), 3)]).await?;
    let (_deck, cluster) = diagnosing(&[&broker.url]).await?;
    let skew =
        await_finding(&cluster, "clockSkew", "The clock of hasty is 60 min ahead of Brokerdeck's").await?;

    broker.skew_clock(-150)?;
    await_finding(&cluster, "clockSkew", "The clock of hasty is 2 min behind Brokerdeck's").await?;
    broker.skew_clock(0)?;
    await_end(&cluster, &skew).await?;
    ensure!(broker.jolokia.attribute("UptimeMillis").await?.as_i64() < Some(0));
    broker.jolokia.send(&orders, 2).await?;
    cluster.await_row(&orders, json!({"messageCount": 5, "stale": false})).await?;
    cluster.get("/losses").await?["items"].fits(&json!([]))
}

#[tokio::test]
async fn a_disk_that_fills_is_reported_with_the_time_that_is_left() -> Result<()> {
    let mut broker = Broker::create_solo("hoarder").await?;
    let disk = broker.use_small_disk()?;
    // The journal files take their space as it first starts.
    broker.start().await?;
    broker.stop().await?;
    let limit = disk.used_percent()?.ceil() + 10.0;
    broker.edit("broker.xml", "<max-disk-usage>100<", &format!("<max-disk-usage>{limit}<"))?;
    broker.start().await?;
    let (_deck, cluster) = diagnosing(&[&broker.url]).await?;

    let filling = async {
        let mut ballast = Vec::new();
        for _ in 0..70 {
            ballast.push(disk.take_percent(0.1)?);
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        bail!("it rose by 7 points with no finding")
    };
    let outlook = format!("will reach its limit of {limit}% in about");
    let finding = tokio::select! {
        found = await_finding(&cluster, "diskFilling", &outlook) => found?,
        ended = filling => ended?,
    };
    assert_eq!(finding["severity"], "critical");
    // A tenth of a point a second leaves about 90 seconds, or more on a crowded machine.
    let summary = finding["summary"].text()?;
    let mut likely = (60..120).map(|s| format!("{s} s")).chain((2..=4).map(|min| format!("{min} min")));
    assert!(likely.any(|left| summary.contains(&format!("about {left},"))), "{summary}");
    assert!(evidence(&finding, "Rise")?.contains("points in"));
    await_end(&cluster, &finding).await
}
