//! What a real Alertmanager and a real mail server make of what they are sent.

use anyhow::Result;
use brokerdeck_tests::alertmanager::Alertmanager;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::smtp::{MAIL_PASSWORD, MailServer};
use serde_json::json;

use super::{Outbox, await_log, path, test};
use crate::deck::Deck;

const HOSTILE: &str = "注文 \"}<b>\r\nBcc: thief@example.test\r\n.\r\n";

#[tokio::test]
async fn alertmanager_holds_an_alert_for_as_long_as_it_fires_even_through_a_restart() -> Result<()> {
    let (deck, mut manager) = (Deck::start().await?, Alertmanager::reserve()?);
    let outbox = Outbox::of(&deck.database, "shop").await?;
    let channel =
        deck.api.post("/channels", json!({"name": "am", "kind": "alertmanager", "url": manager.url})).await?;
    test(&deck.api, &channel).await?["error"].mentions("cannot be reached: Connection refused")?;
    manager.start().await?;
    let alert = |queue: &str| json!({"labels": {"alertname": "stuck", "cluster": "shöp", "queue": queue}});

    outbox.say(&[&channel], "stuck", &["orders", HOSTILE], &[]).await?;
    manager.await_active(json!([alert("orders"), alert(HOSTILE)])).await?;
    await_log(&deck.api, &channel, json!([{"state": "delivered"}])).await?;
    manager.start().await?;
    // A minute passes.
    deck.database.sql.batch_execute("UPDATE delivery SET due_at = due_at - interval '1 min'").await?;
    manager.await_active(json!([alert("orders"), alert(HOSTILE)])).await?;

    // As when one is silenced.
    outbox.say(&[&channel], "stuck", &["orders"], &[]).await?;
    manager.await_active(json!([alert("orders")])).await?;
    outbox.say(&[&channel], "stuck", &[], &["orders"]).await?;
    manager.await_active(json!([])).await?;
    await_log(&deck.api, &channel, json!(vec![json!({"state": "delivered", "attempts": 1}); 3])).await?;
    let reminders = "SELECT FROM delivery WHERE due_at IS NOT NULL OR closed_at IS NULL";
    assert!(deck.database.sql.query(reminders, &[]).await?.is_empty());

    test(&deck.api, &channel).await?.fits(&json!({"delivered": true}))?;
    manager.await_active(json!([{"labels": {"alertname": "Test notification"}}])).await
}

#[tokio::test]
async fn mail_arrives_under_each_kind_of_security_and_refusals_are_told_as_they_are() -> Result<()> {
    let deck = Deck::start().await?;
    let (api, outbox) = (&deck.api, Outbox::of(&deck.database, "shop").await?);
    for security in ["starttls", "tls", "none"] {
        let mut server = MailServer::reserve(security)?;
        server.start().await?;
        let channel = api.post("/channels", server.channel()).await?;
        test(api, &channel).await?.fits(&json!({"delivered": true, "error": null}))?;
        server.mails()?.fits(&json!([{"signedIn": true, "recipients": ["oncall@example.test"]}]))?;
        let edit = async |patch| api.patch(&path(&channel)?, patch).await;
        if security != "none" {
            edit(json!({"caCertificate": "", "password": MAIL_PASSWORD})).await?;
            test(api, &channel).await?["error"].mentions("UnknownIssuer")?;
            continue;
        }

        outbox.say(&[&channel], HOSTILE, &[HOSTILE], &[]).await?;
        await_log(api, &channel, json!([{"state": "delivered"}])).await?;
        let (mail, name) = (server.mails()?[1].take(), HOSTILE.replace("\r\n", "  "));
        assert_eq!(mail["headers"]["Subject"], format!("[CRITICAL] {name} on shöp: 1 firing"));
        assert!(mail["headers"]["Bcc"].is_null() && mail["recipients"] == json!(["oncall@example.test"]));
        assert!(mail["text"].text()?.contains(&format!("• {name}: Nobody consumes it.")), "{mail}");

        edit(json!({"to": ["nobody@example.test"]})).await?;
        outbox.say(&[&channel], "stuck", &["orders"], &[]).await?;
        let refused =
            json!({"state": "failed", "lastError": "The mail server answered 550: 5.1.1 No such user"});
        await_log(api, &channel, json!([refused, {}])).await?;
        edit(json!({"password": "wrong"})).await?;
        test(api, &channel).await?["error"].mentions("535")?;
        edit(json!({"security": "starttls", "password": MAIL_PASSWORD})).await?;
        test(api, &channel).await?["error"].mentions("STARTTLS is not supported")?;
    }
    Ok(())
}
