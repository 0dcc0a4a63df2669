//! From a queue on a broker to the people on call.

use anyhow::Result;
use brokerdeck_tests::alertmanager::Alertmanager;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::smtp::MailServer;
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use serde_json::json;

use super::{Rule, start};
use crate::shared_brokers::sandbox_queue;

#[tokio::test]
async fn an_alert_reaches_alertmanager_and_a_mailbox_though_its_worker_dies_after_it_fires() -> Result<()> {
    let ((broker, queue), mut deck) = tokio::try_join!(sandbox_queue("alerts.<b>delivered", 3), start())?;
    deck.api.set("diagnosis.window-seconds", 1).await?;
    // Neither listens yet, so nothing can be delivered before the kill.
    let (mut manager, mut mail) = (Alertmanager::reserve()?, MailServer::reserve("starttls")?);
    let mut channels = Vec::new();
    for channel in [json!({"name": "am", "kind": "alertmanager", "url": manager.url}), mail.channel()] {
        channels.push(deck.api.post("/channels", channel).await?["id"].take());
    }
    deck.watch(&[&broker.url]).await?;
    let condition = json!({"type": "finding", "kinds": ["noConsumer"]});
    let rule =
        json!({"name": "Unattended", "condition": condition, "queues": queue.name, "channelIds": channels});
    Rule::create(&deck.api, rule).await?.await_told(&deck, &[(1, 0), (1, 0)]).await?;

    deck.server.process.end(Signal::SIGKILL).await?;
    tokio::try_join!(manager.start(), mail.start())?;
    deck.restart().await?;
    manager.await_active(json!([{"labels": {"alertname": "Unattended", "queue": queue.name}}])).await?;
    let await_mails = async |count: usize| {
        wait::until("the mail", async || {
            let mails = mail.mails()?;
            mails.fits(&json!(vec![json!({}); count])).map(|()| mails)
        })
        .await
    };
    let text = await_mails(1).await?[0]["text"].take();
    text.mentions("alerts.<b>delivered holds 3 messages and has no consumer.")?;

    broker.jolokia.drain(&queue).await?;
    manager.await_active(json!([])).await?;
    await_mails(2).await?[1]["headers"]["Subject"].mentions("[RESOLVED] Unattended")
}
