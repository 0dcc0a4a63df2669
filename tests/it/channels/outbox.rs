//! Retries, order, leases and the log.

use std::time::Duration;

use anyhow::Result;
use brokerdeck_tests::api::Api;
use brokerdeck_tests::inbox::{Answer, Inbox};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::prometheus::Target;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use nix::sys::signal::Signal;
use serde_json::json;

use super::{Outbox, await_log, path, webhook};
use crate::deck::Deck;

#[tokio::test]
async fn each_channel_is_retried_in_order_and_holds_up_no_other() -> Result<()> {
    let database = Database::create().await?;
    let target = Target::start(Launch::on(&database, "serve")?).await?;
    let api = &Api::sign_in(&target.server.url, ADMIN_PASSWORD).await?;
    let (outbox, elsewhere) = (Outbox::of(&database, "shop").await?, Outbox::of(&database, "other").await?);
    let hung = Inbox::start([Answer::Never]).await?;
    let flaky = Inbox::start([Answer::With("503 Busy", "")]).await?;
    let throttling = Inbox::start([Answer::With("429 Slow\r\nretry-after: 3", "")]).await?;
    let refusing =
        Inbox::start([Answer::With("307 Moved\r\nlocation: /new", ""), Answer::With("410 Gone", "archived")])
            .await?;
    let (to_hung, to_flaky) = (webhook(api, "hung", &hung).await?, webhook(api, "flaky", &flaky).await?);
    let (to_throttling, to_refusing) =
        (webhook(api, "throttling", &throttling).await?, webhook(api, "refusing", &refusing).await?);

    let all = [&to_hung, &to_flaky, &to_throttling, &to_refusing];
    assert_eq!(outbox.say(&all, "stuck", &["orders"], &[]).await?, 4);
    // Whoever heard that it fired hears the end, chosen or not.
    assert_eq!(outbox.say(&[&to_flaky], "stuck", &[], &["orders"]).await?, 4);
    elsewhere.say(&[&to_throttling], "deep", &["invoices"], &[]).await?;

    let [refused, firing, resolved] = flaky.await_all().await?;
    assert_eq!([&firing.json["type"], &resolved.json["type"]], ["alert.firing", "alert.resolved"]);
    assert_eq!(
        (&refused.headers["webhook-id"], &refused.text),
        (&firing.headers["webhook-id"], &firing.text)
    );
    let delivered = |attempts| json!({"state": "delivered", "attempts": attempts, "lastError": null});
    await_log(api, &to_flaky, json!([delivered(1), delivered(2)])).await?;
    let [throttled, next, _, _] = throttling.await_all().await?;
    assert!(next.at - throttled.at >= Duration::from_secs(3), "the wait holds for every rule");
    let gone = json!({"state": "failed", "attempts": 1, "lastError": "The receiver answered 410: archived"});
    await_log(api, &to_refusing, json!([gone, {"state": "failed", "attempts": 1}])).await?[1]
        .mentions("never followed")?;
    assert!(refusing.received().iter().all(|request| request.path == "/"));
    let waiting = json!([{"state": "pending", "attempts": 0, "nextAttemptAt": null}, {"state": "pending"}]);
    await_log(api, &to_hung, waiting).await?;
    let failures = ("brokerdeck_delivery_attempts_total", "failed", &[2.0][..]);
    target.await_values(&[failures, ("brokerdeck_deliveries_pending", "", &[2.0])]).await?;

    let grant = json!([{"role": "viewer", "clusterId": elsewhere.cluster}]);
    let viewer = api.with_token(&api.new_token(grant).await?);
    viewer.get("/deliveries").await?["items"].fits(&json!([{"ruleName": "deep"}]))?;
    let first = api.get("/deliveries?state=failed&limit=1").await?;
    let second =
        api.query("/deliveries", &[("state", "failed"), ("cursor", first["nextCursor"].text()?)]).await?;
    second.fits(&json!({"items": [{"channelName": "refusing", "firingCount": 1}], "nextCursor": null}))?;

    api.delete(&format!("{}?dryRun=true", path(&to_hung)?))
        .await?
        .mentions("2 waiting notifications will not")?;
    api.delete(&path(&to_hung)?).await?;
    let cancelled = json!({"channelId": null, "channelName": "hung"});
    api.get("/deliveries?state=cancelled").await?["items"].fits(&json!([cancelled, cancelled]))?;
    // It would wait for the hung receiver.
    target.server.process.signal(Signal::SIGKILL)
}

#[tokio::test]
async fn what_a_killed_worker_was_sending_is_sent_by_another_once_its_lease_ends() -> Result<()> {
    let mut deck = Deck::start().await?;
    let (outbox, inbox) = (Outbox::of(&deck.database, "shop").await?, Inbox::start([Answer::Never]).await?);
    let (channel, off) =
        (webhook(&deck.api, "default", &inbox).await?, webhook(&deck.api, "off", &inbox).await?);
    assert_eq!(outbox.say(&[], "stuck", &["orders"], &[]).await?, 0);
    deck.api.patch(&path(&channel)?, json!({"default": true})).await?;
    deck.api.patch(&path(&off)?, json!({"default": true, "enabled": false})).await?;
    assert_eq!(outbox.say(&[], "stuck", &["orders"], &[]).await?, 1);
    inbox.await_all::<1>().await?;
    deck.server.process.end(Signal::SIGKILL).await?;

    let server = Launch::on(&deck.database, "serve")?.start().await?;
    let api = deck.api.at(&server.url);
    await_log(&api, &channel, json!([{"state": "pending", "attempts": 1}])).await?;
    // Its 20 seconds pass.
    deck.database.sql.batch_execute("UPDATE channel SET lease_until = lease_until - interval '20 s'").await?;
    await_log(&api, &channel, json!([{"state": "delivered", "attempts": 2}])).await?;
    let [lost, sent] = inbox.await_all().await?;
    assert_eq!(lost.headers["webhook-id"], sent.headers["webhook-id"]);
    Ok(())
}
