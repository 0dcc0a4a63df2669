use anyhow::Result;
use brokerdeck_core_client::{Error, Limits, Message, Mode, Options, Refusal, Session, Value};
use serde_json::json;

use super::{browse_all, connect, java_peer, noise, options, text, texts};
use crate::shared_brokers::sandbox_queue;

#[tokio::test]
async fn a_queue_far_larger_than_the_window_is_read_whole_and_left_unchanged() -> Result<()> {
    let (broker, queue) = sandbox_queue("core.deep", 3000).await?;
    let options = options(broker, Mode::AutoCommit);
    let limits = Limits { window_bytes: 2048, ..options.limits };
    let mut session = Session::connect(&Options { limits, ..options }).await?;

    let ids: Vec<_> =
        browse_all(&mut session, &queue, None).await?.iter().map(|delivery| delivery.message.id).collect();
    assert_eq!(ids.len(), 3000);
    assert!(ids.is_sorted_by(|a, b| a < b));
    assert_eq!(broker.jolokia.depth(&queue).await?, 3000);
    Ok(())
}

#[tokio::test]
async fn a_long_body_is_cut_and_says_so() -> Result<()> {
    let (broker, queue) = sandbox_queue("core.cut", 0).await?;
    let options = options(broker, Mode::AutoCommit);
    let limits = Limits { max_body_bytes: 1000, window_bytes: 50_000, ..options.limits };
    let mut session = Session::connect(&Options { limits, ..options }).await?;
    for message in
        [text(&queue, "before"), Message::new(&queue.address, &noise(1 << 20)), text(&queue, "after")]
    {
        session.send(&message).await?;
    }

    let deliveries = browse_all(&mut session, &queue, None).await?;
    assert_eq!(texts(&deliveries), ["before", "not text", "after"]);
    assert_eq!((deliveries[1].is_truncated, deliveries[1].body_bytes), (true, Some(1 << 20)));
    assert_eq!(deliveries[1].message.content(), noise(1000));
    Ok(())
}

#[tokio::test]
async fn a_filter_selects_and_mistakes_leave_the_session_usable() -> Result<()> {
    let (broker, queue) = sandbox_queue("core.filtered", 0).await?;
    let mut session = connect(broker).await?;
    for number in 0..4 {
        let properties = [("n".to_owned(), Value::Int(number))].into();
        session.send(&Message { properties, ..text(&queue, &number.to_string()) }).await?;
    }

    let refusal = |result: Result<_, Error>| result.err().and_then(|error| error.refusal());
    assert_eq!(refusal(session.browse(&queue.name, Some("n >")).await.map(drop)), Some(Refusal::BadFilter));
    assert_eq!(refusal(session.browse("core.absent", None).await.map(drop)), Some(Refusal::NoSuchQueue));
    assert_eq!(session.queue_info("core.absent").await?, None);
    assert_eq!(texts(&browse_all(&mut session, &queue, Some("n >= 2")).await?), ["2", "3"]);
    Ok(())
}

#[tokio::test]
async fn a_message_that_looks_like_the_brokers_marker_is_still_listed() -> Result<()> {
    let (broker, queue) = sandbox_queue("core.marker", 0).await?;
    let mut session = connect(broker).await?;
    let properties = [("_hornetq.forced.delivery.seq".to_owned(), Value::Long(0))].into();
    session.send(&Message { properties, ..text(&queue, "real") }).await?;
    assert_eq!(texts(&browse_all(&mut session, &queue, None).await?), ["real"]);
    Ok(())
}

#[tokio::test]
async fn amqp_messages_that_core_cannot_hold_are_passed_and_not_harmed() -> Result<()> {
    let (broker, queue) = sandbox_queue("core.amqp", 0).await?;
    java_peer("amqp", broker, &queue).await?;

    assert_eq!(texts(&browse_all(&mut connect(broker).await?, &queue, None).await?), ["first", "last"]);
    assert_eq!(broker.jolokia.depth(&queue).await?, 4);
    Ok(())
}

#[tokio::test]
async fn no_browser_is_opened_where_closing_it_would_purge_the_queue() -> Result<()> {
    let (broker, queue) = sandbox_queue("core.purging", 5).await?;
    broker.jolokia.update(&queue, json!({"purge-on-no-consumers": true})).await?;

    let mut session = connect(broker).await?;
    assert!(matches!(session.browse(&queue.name, None).await, Err(Error::Unsafe(_))));
    session.close().await?;
    assert_eq!(broker.jolokia.depth(&queue).await?, 5);
    Ok(())
}
