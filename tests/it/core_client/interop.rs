use anyhow::Result;
use brokerdeck_core_client::{Content, Message, Properties, Value};
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::jolokia::Queue;

use super::{browse_all, connect, java_peer, noise, text};
use crate::shared_brokers::{sandbox, sandbox_queue};

const UNICODE: &str = "注文 😀";
const LARGE_BYTES: usize = 5 << 20;

fn named<const N: usize>(values: [(&str, Value); N]) -> Properties {
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn typed_properties() -> Properties {
    named([
        ("bool", Value::Bool(true)),
        ("byte", Value::Byte(-8)),
        ("short", Value::Short(-16)),
        ("int", Value::Int(-32)),
        ("long", Value::Long(9_007_199_254_740_993)),
        ("float", Value::Float(1.5)),
        ("double", Value::Double(-2.25)),
        ("string", Value::String("é\"".into())),
    ])
}

fn map() -> Content {
    Content::Map(named([
        ("char", Value::Char(0xe9)),
        ("bytes", Value::Bytes(vec![1, 255])),
        ("null", Value::Null),
    ]))
}

/// It has a string in each of the three encodings.
fn stream() -> Content {
    let strings = ["short".to_owned(), format!("medium: {UNICODE} \0"), "x".repeat(5000)].map(Value::String);
    Content::Stream(strings.into_iter().chain([Value::Null, Value::Long(-1)]).collect())
}

async fn reads_what_java_sends(broker: &Broker) -> Result<()> {
    let queue = Queue::anycast("core.from-java");
    broker.jolokia.stage([(queue.clone(), 0)]).await?;
    java_peer("every-type", broker, &queue).await?;

    let deliveries = browse_all(&mut connect(broker).await?, &queue, None).await?;
    let contents: Vec<_> = deliveries.iter().map(|delivery| delivery.message.content()).collect();
    let serialized = Content::Object(b"\xac\xed\0\x05t\0\x06opaque"[..].into());
    let (no_object, no_body) = (Content::Object(Default::default()), Content::Raw(Default::default()));
    let expected = [
        Content::Text(Some(UNICODE.into())),
        noise(LARGE_BYTES),
        map(),
        stream(),
        no_object,
        serialized,
        no_body,
    ];
    assert_eq!(contents.len(), expected.len());
    for (index, (content, expected)) in contents.iter().zip(&expected).enumerate() {
        assert!(content == expected, "message {index} is {:.300}", format!("{content:?}"));
    }
    for (name, value) in typed_properties() {
        assert_eq!(deliveries[0].message.properties.get(&name), Some(&value));
    }
    assert!(deliveries.iter().all(|delivery| !delivery.is_truncated && delivery.message.user_id.is_some()));
    assert_eq!(broker.jolokia.depth(&queue).await?, 7);
    Ok(())
}

async fn sends_what_java_reads(broker: &Broker) -> Result<()> {
    let queue = Queue::anycast("core.to-java");
    broker.jolokia.stage([(queue.clone(), 0)]).await?;
    let mut session = connect(broker).await?;
    session.send(&Message { properties: typed_properties(), ..text(&queue, UNICODE) }).await?;
    for content in [noise(2048), noise(LARGE_BYTES), map(), stream()] {
        session.send(&Message::new(&queue.address, &content)).await?;
    }
    session.send(&text(&queue, "end")).await?;
    session.close().await?;

    let expected = [
        "text <6ce8><6587> <d83d><de00> {bool=Boolean:true, byte=Byte:-8, double=Double:-2.25, float=Float:1.5, \
         int=Integer:-32, long=Long:9007199254740993, short=Short:-16, string=String:<e9>\"}",
        "bytes 2048 intact=true {}",
        "bytes 5242880 intact=true {}",
        "map Character:<e9> 01ff {}",
        "stream short medium: <6ce8><6587> <d83d><de00> <0> 5000 null -1 {}",
        "text end {}",
    ];
    assert_eq!(java_peer("describe", broker, &queue).await?.lines().collect::<Vec<_>>(), expected);
    Ok(())
}

#[tokio::test]
async fn every_message_type_travels_both_ways() -> Result<()> {
    reads_what_java_sends(sandbox().await?).await?;
    sends_what_java_reads(sandbox().await?).await
}

#[tokio::test]
async fn every_message_type_travels_both_ways_on_a_recent_release() -> Result<()> {
    let broker = Broker::embedded("recent-core").await?;
    reads_what_java_sends(&broker).await?;
    sends_what_java_reads(&broker).await
}

#[tokio::test]
async fn compressed_messages_are_inflated() -> Result<()> {
    let (broker, queue) = sandbox_queue("core.compressed", 0).await?;
    java_peer("compressed", broker, &queue).await?;

    let deliveries = browse_all(&mut connect(broker).await?, &queue, None).await?;
    let contents: Vec<_> = deliveries.iter().map(|delivery| delivery.message.content()).collect();
    assert!(contents == [Content::Text(Some("ab".repeat(200_000))), noise(1 << 20)]);
    assert!(
        deliveries.iter().all(|delivery| !delivery.message.properties.contains_key("_AMQ_LARGE_COMPRESSED"))
    );
    Ok(())
}
